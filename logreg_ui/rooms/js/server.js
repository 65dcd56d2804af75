// The rooms' plugin for the Streamlit host. Its Python side is server/service.py.

import { attempt, randomName } from "./ballots.js";
import { RoomPanel } from "./panel.js";
import { showLinkToRoom, roomLink } from "./exploring.js";

/** @import {Plugin, StreamlitHost} from "../../hosts/streamlit/js/main.js" */

/** A secret that a browser gets when it opens a room, so that its other tabs can resume that. */
const LECTURER = "logreg-lecturer";

/** @param {StreamlitHost} host @returns {Plugin} */
export function attach(host) {
  const roomPanel = new RoomPanel(host);
  /** Where the room was last told that playback stands. */
  let sent = "";
  showLinkToRoom();
  return {
    fields: () => ({
      browser: attempt(() => localStorage.getItem(LECTURER)),
      exploring: Boolean(roomLink()),
    }),
    onSend({ kind }) {
      if (kind === "OpenRoom")
        attempt(() => localStorage.getItem(LECTURER) || localStorage.setItem(LECTURER, randomName()));
    },
    onDelivery: ({ panel }) => roomPanel.show(panel),
    onConnection: (connected) => roomPanel.reach(connected),
    // Phones stop where the lecturer's picture does.
    onRest() {
      const seek = { kind: "Seek", cue: host.drawn?.cue.id, ...host.playback };
      const [before, moved] = [sent, host.playback.at !== host.drawn?.cue.at];
      sent = JSON.stringify(seek);
      const changed = before !== sent && (moved || JSON.parse(before || "{}").cue === seek.cue);
      if (changed && roomPanel.socket && !host.behind) host.connection.send(seek);
    },
    // Presses that waited for the server's return would close a vote before phones could answer.
    blocksClicker: () => roomPanel.away,
  };
}
