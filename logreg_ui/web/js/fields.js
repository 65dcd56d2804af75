// What has been entered in the controls that fields.py writes.
import { typedNumber } from "../../player/js/controls/numbers.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Box */

/** @param {File} file @returns {Promise<string>} */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(new RangeError("The browser could not read that file."));
    reader.readAsDataURL(file.slice());
  });

/** As a request holds it. @param {File} file */
export const upload = async (file) => ({ name: file.name, content: await base64(file) });

/** @param {HTMLInputElement} box @param {File} file */
async function chosen(box, file) {
  box.value = ""; // so that the same file can be chosen again
  if (file.size > Number(box.dataset.most)) throw new RangeError(box.dataset.refusal);
  return upload(file);
}

/** Throws a RangeError, whose message is for the user. A file comes as a promise. @param {Box} box */
export function entered(box) {
  if (!(box instanceof HTMLInputElement)) return box.value;
  const { low, high, whole, of } = box.dataset;
  if (box.files?.length) return chosen(box, box.files[0]);
  if (box.type === "radio") return JSON.parse(box.value);
  if (of) {
    const boxes = [...(box.closest("fieldset")?.querySelectorAll("input") ?? [])];
    return boxes.filter((each) => each.checked).map((each) => JSON.parse(each.value));
  }
  if (box.type === "checkbox") return box.checked;
  if (!low) return box.value;
  const typed = typedNumber(box.value, { low: Number(low), high: Number(high), whole: whole !== undefined });
  if (typeof typed === "string") throw new RangeError(typed);
  return typed;
}

/** Make a box show what the HTML says. @param {Box} box */
export function reset(box) {
  if (box instanceof HTMLSelectElement)
    box.selectedIndex = Math.max(
      [...box.options].findIndex((each) => each.defaultSelected),
      0,
    );
  else if (box instanceof HTMLInputElement && /checkbox|radio/.test(box.type))
    box.checked = box.defaultChecked;
  else if (box.type !== "file" && box.value !== box.defaultValue) box.value = box.defaultValue;
}
