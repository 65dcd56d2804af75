// Double clicks and double taps. A browser counts them on neither pointer events nor every touch.

const MILLISECONDS = 500;
const PIXELS = { mouse: 5, finger: 24 };

export class DoubleClicks {
  constructor() {
    /** @type {MouseEvent | undefined} */
    this.first = undefined;
  }

  /** Note a press, and say whether it is the second of a pair. @param {MouseEvent} event */
  isSecond(event) {
    const { first } = this;
    const reach = "pointerType" in event && event.pointerType === "mouse" ? PIXELS.mouse : PIXELS.finger;
    const second =
      first !== undefined &&
      event.timeStamp - first.timeStamp < MILLISECONDS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < reach;
    this.first = second ? undefined : event;
    return second;
  }

  forget() {
    this.first = undefined;
  }
}
