// Reads a packed scene, a step and some points, and prints what the player makes of the shaded model.
import { readFileSync } from "node:fs";
import { predicted, scorer, softmax } from "../../logreg_ui/player/js/draw/models.js";
import { unpack } from "../../logreg_ui/player/js/draw/tensors.js";

const { scene, step, points } = JSON.parse(readFileSync(0, "utf8"));
const { model } = unpack(scene).columns[0].panels[0].marks.find(({ kind }) => kind === "Shade");
const score = scorer(model, step);
const rows = points.map(([x, y]) => score(x, y).slice());
const answer = {
  scores: rows.map((row) => [...row]),
  softmax: rows.map((row) => [...softmax(row, row.slice())]),
  predicted: rows.map((row) => predicted(row, model.cut)),
};
console.log(JSON.stringify(answer));
