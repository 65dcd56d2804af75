// Reading the arrays that Python sends.
/** @import {Curve, Scene, Tensor} from "../scene.js" */
/** @import {Packed} from "../types.js" */

/** @type {Record<string, new (buffer: ArrayBuffer) => Tensor["values"]>} */
const TYPES = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Packed} packed @returns {Scene} */
export function unpack({ scene, arrays }) {
  const tensors = arrays.map(([type, shape, base64]) => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return { values: new TYPES[type](bytes.buffer), shape };
  });
  return JSON.parse(scene, (_, value) => (value?.$ === undefined ? value : tensors[value.$]));
}

/**
 * The row for this moment: between two steps a mixture, and past the end the last.
 * @param {{values: ArrayLike<number>, shape: number[]}} tensor @param {number} time
 */
export function rowAt({ values, shape }, time) {
  const size = values.length / shape[0];
  const before = Math.min(Math.floor(time), shape[0] - 1);
  const part = before < shape[0] - 1 ? time - before : 0;
  const row = new Float64Array(size);
  for (let j = 0; j < size; j++) {
    const here = values[before * size + j];
    row[j] = part ? here + part * (values[(before + 1) * size + j] - here) : here;
  }
  return row;
}

/** A curve's value at x, held level beyond its ends. @param {Curve} curve @param {number} at */
export function lookUp({ x: { values: x }, y: { values: y } }, at) {
  let low = 0;
  let high = x.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (x[middle] > at) high = middle;
    else low = middle;
  }
  return y[low] + (y[high] - y[low]) * clamp((at - x[low]) / (x[high] - x[low]), 0, 1);
}
