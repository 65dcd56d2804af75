// What the player and its host pass around. The parts of a scene are in scene.d.ts.
/** @import {Axis} from "./scene.js" */

/** @typedef {Record<string, string>} Changes Settings, under their names in links. */

/** @typedef {{id: string, scene: string, arrays: [string, number[], string][]}} Packed See scene/packing.py. */
/** @typedef {{id: number, at: number, speed: string, play: boolean, forced?: boolean}} Cue Applied when its id is new. */

/**
 * The requests of one press, drag and release share a `gesture`, and each replaces the one before.
 * All but the last are `live`. A new point has no `id`, and a deleted one no `label`.
 * @typedef {{kind: "Change", values: Changes, gesture?: string, live?: boolean}
 *   | {kind: "EditPoint", id: number | null, label: number | null, place: number[] | null, gesture: string, live: boolean}
 *   | {kind: "ApplyCure", run: number, values: Changes}
 *   | {kind: "Undo"}
 *   | {kind: string, value?: string | number | boolean | number[], gesture?: string, live?: boolean}
 *   | {kind: "ShowDialog", name: "share" | "save"}} Request
 */
/** @typedef {(request: Request) => void} Send */

/**
 * @typedef {object} Style
 * @property {string} colour
 * @property {number} [width]
 * @property {number[]} [dash]
 * @property {number} [opacity]
 * @property {number} [fill] The opacity of a path's inside.
 * @property {boolean} [hollow]
 * @property {string} [edge] A marker's outline, or the halo round text.
 * @property {number} [size]
 * @property {number} [weight]
 * @property {CanvasTextAlign} [align]
 * @property {boolean} [upright]
 */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/**
 * @typedef {object} Pen
 * @property {(points: number[], style: Style) => void} path x, y, x, y...; NaN lifts the pen.
 * @property {(shape: number, x: number, y: number, r: number, style: Style) => void} marker
 * @property {(words: string, x: number, y: number, style: Style) => void} text
 * @property {(source: HTMLCanvasElement, box: Box) => void} image
 * @property {(box: Box, draw: () => void) => void} clipped
 */

/**
 * @typedef {object} Scale
 * @property {Axis} axis
 * @property {number} low
 * @property {number} high
 * @property {(value: number) => number} pixel
 * @property {(pixel: number) => number} value
 */

/**
 * @typedef {object} Layout
 * @property {Box} box Inside the axes.
 * @property {Scale} x
 * @property {Scale} y
 * @property {number} width Of the whole panel.
 * @property {number} titleHeight
 * @property {boolean} bare Whether the x axis has no numbers or label.
 * @property {number} smallest The least size of text.
 */

/** @typedef {Layout & Drawing} Frame One panel at one moment. */

/**
 * @typedef {object} Drawing
 * @property {Pen} pen
 * @property {number[][]} curves Those drawn so far, which labels avoid.
 * @property {Box[]} taken Where labels have been put, so that the next can avoid them.
 * @property {(x: number, y: number, z?: number) => number[]} place From data to pixels.
 * @property {(name: string) => string} colour
 * @property {number} time Between two steps while playing.
 * @property {number} step
 * @property {boolean} blind
 * @property {boolean} solid
 * @property {string[]} notes Remarks that marks leave for the reader.
 * @property {Map<unknown, ScoreGrid>} grids Work that one mark leaves for the next.
 */

/** @typedef {{columns: number, rows: number, planes: Float64Array[]}} ScoreGrid */
/** @typedef {{moves: boolean, free?: boolean, paint: (frame: Frame) => void}} Painter */

export {};
