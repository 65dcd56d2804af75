// The rooms' plugin for the Streamlit host. Its Python side is server/service.py.

import { attempt, randomName } from "./ballots.js";
import { Projector } from "./projector.js";
import { offerTheWayBack, wayBack } from "./wandering.js";

/** @import {Plugin, StreamlitHost} from "../../hosts/streamlit/js/main.js" */

/** A secret that a browser gets when it opens a room, so that its other tabs can resume that. */
const LECTURER = "logreg-lecturer";

/** @param {StreamlitHost} host @returns {Plugin} */
export function attach(host) {
  const projector = new Projector(host);
  /** Where the room was last told that playback stands. */
  let sent = "";
  offerTheWayBack();
  return {
    fields: () => ({ browser: attempt(() => localStorage.getItem(LECTURER)), wandering: Boolean(wayBack()) }),
    onSend({ kind }) {
      if (kind === "OpenRoom")
        attempt(() => localStorage.getItem(LECTURER) || localStorage.setItem(LECTURER, randomName()));
    },
    onDelivery: ({ rail }) => projector.show(rail),
    onConnection: (connected) => projector.reach(connected),
    // Phones stop where the lecturer's picture does.
    onRest() {
      const seek = { kind: "Seek", cue: host.drawn?.cue.id, ...host.playback };
      const [before, moved] = [sent, host.playback.at !== host.drawn?.cue.at];
      sent = JSON.stringify(seek);
      const changed = before !== sent && (moved || JSON.parse(before || "{}").cue === seek.cue);
      if (changed && projector.line && !host.behind) host.connection.send(seek);
    },
    // Presses that waited for the server's return would close a vote before phones could answer.
    blocksClicker: () => projector.away,
  };
}
