// What a link with its own settings shows until Python has computed it: the layout and the text of
// the page, without the results of its usual settings. page.css hides the controls' values and the notes.
/** @import {Scene} from "../../../player/js/scene.js" */
/** @import {Shown} from "./main.js" */

/** @type {Shown} */
export const EMPTY = {
  ...{ page: "", query: "", full: "", title: "", scene: null, undo: "", turns: false },
  ...{ place: null, links: [], playsFirst: false },
  cue: { id: -1, at: 0, speed: "1", play: false },
  html: { above: "", main: "", side: "", dialog: "" },
};

/** @param {Shown} usual @returns {Shown} */
export function placeholder(usual) {
  const { scene } = usual;
  const empty = scene && { ...scene, id: "", scene: JSON.stringify(withoutResults(JSON.parse(scene.scene))) };
  return { ...usual, scene: empty, cue: EMPTY.cue };
}

/** @param {Scene} scene @returns {Scene} */
function withoutResults(scene) {
  const blank = {
    title: "",
    marks: [],
    legend: [],
    note: "",
    handles: [],
    look: /** @type {const} */ ("blank"),
  };
  return {
    ...scene,
    about: "",
    hint: "",
    cards: [],
    tools: [],
    formula: [],
    controls: scene.controls.filter(({ kind }) => kind !== "Caption"),
    columns: scene.columns.map((column) => ({
      grow: column.grow,
      panels: column.panels.map((panel) => ({ ...panel, ...blank })),
    })),
  };
}
