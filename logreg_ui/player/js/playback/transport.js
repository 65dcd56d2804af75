// The bar under the picture.
import { rangeInput } from "../controls/range.js";
import { dropDown, element, icon, iconButton, setText } from "../dom.js";
/** @import {Clock} from "./clock.js" */

const SPEEDS = ["0.25", "0.5", "1", "2", "4"].map((speed) => [speed, `${speed}×`]);
const NOTCHES = 2000;

export class Transport {
  /** @param {Clock} clock */
  constructor(clock) {
    this.clock = clock;
    this.play = element("button", { class: "lp-play", onclick: () => clock.toggle() });
    this.scrub = rangeInput({ max: NOTCHES, "aria-label": "Step" }, (notch) => clock.scrub(notch / NOTCHES));
    this.unit = element("span");
    this.step = element("b");
    this.total = element("span");
    this.speed = dropDown("Speed", SPEEDS, clock.speed, (speed) => clock.setSpeed(speed));
    this.root = element(
      "div",
      { class: "lp-transport" },
      this.play,
      iconButton("Restart", () => clock.seek(0)),
      iconButton("Step back", () => clock.hop(-1)),
      iconButton("Step forward", () => clock.hop(1)),
      this.scrub,
      element("span", { class: "lp-count" }, this.unit, " ", this.step, this.total),
      this.speed,
    );
  }

  /** @param {string} unit What is counted. */
  draw(unit) {
    const { playing, position, step, steps, speed } = this.clock;
    const name = playing ? "Pause" : "Play";
    if (this.play.textContent !== name) this.play.replaceChildren(icon(name), name);
    if (this.speed.value !== speed) this.speed.value = speed;
    this.scrub.valueAsNumber = Math.round(position * NOTCHES);
    this.scrub.setAttribute("aria-valuetext", `${step} of ${steps}`);
    setText(this.unit, unit);
    setText(this.step, String(step));
    setText(this.total, ` / ${steps}`);
  }
}
