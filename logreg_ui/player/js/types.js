// What Python sends (see logreg_ui/scene/marks.py), and what the drawing code passes around.

/** @typedef {{values: ArrayLike<number> & Record<number, number>, shape: number[]}} Tensor */
/** @typedef {{x: Tensor, y: Tensor}} Table A function, as its values at rising x. */
/** @typedef {string | (string | {values: Tensor, style: string})[]} Words */
/** @typedef {Record<string, string>} Changes Settings, under their names in links. */

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {number[]} range
 * @property {"linear" | "log" | "steps"} scale
 * @property {boolean} [percent]
 * @property {boolean} [whole]
 * @property {boolean} [bare] Drawn without numbers or a label.
 * @property {[number, string][]} [ticks]
 */

/** @typedef {{kind: string, cut: number} & Record<string, any>} Model */
/** @typedef {{kind: string} & Record<string, any>} Layer */

/**
 * @typedef {object} PanelSpec
 * @property {Words} title
 * @property {string} [titleColour]
 * @property {Axis} x
 * @property {Axis} y
 * @property {Layer[]} layers
 * @property {{text: string, colour: string, dash?: number[], width?: number}[]} [legend]
 * @property {string} [note]
 * @property {boolean} [equal] Both axes have one scale.
 * @property {number} [tallest] At least as tall as wide, and at most this many times.
 * @property {boolean} [plain] No grid.
 * @property {boolean} [blank] No axes at all.
 * @property {boolean} [solid] In three dimensions.
 * @property {boolean} [timeline] x is the step, so a click seeks.
 * @property {string[]} [probe] Class names; hovering reads the shaded model.
 * @property {{key: string, at: number[], limit: number}[]} [handles] Points that a click moves.
 */

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string} detail
 * @property {string} colour
 * @property {number[]} dash
 * @property {[string, Words][]} figures
 * @property {boolean} [chosen]
 * @property {Changes} [choose]
 * @property {string} [tag]
 * @property {{name: string, tone: string, sentence: string}} [verdict]
 * @property {{label: string, set: Changes}} [cure]
 */

/** @typedef {{key: string, label: string, value: string, options?: string[][]}} Tool */

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {number} steps
 * @property {boolean} [blind] Show nothing ahead of the cursor.
 * @property {Card[]} cards
 * @property {Tool[]} tools
 * @property {{grow: number, panels: PanelSpec[]}[]} columns
 */

/**
 * @typedef {object} Delivery
 * @property {string} id
 * @property {string} scene
 * @property {[string, number[], string][]} arrays
 * @property {{id: string, at: number, speed: string, play: boolean}} cue Obeyed when its id is new.
 * @property {string} [ack] The last request that the server has dealt with.
 */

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
 * @typedef {object} Frame One panel at one moment.
 * @property {Pen} pen
 * @property {Box} box
 * @property {Scale} x
 * @property {Scale} y
 * @property {(x: number, y: number, z?: number) => number[]} place From data to pixels.
 * @property {(name: string) => string} colour
 * @property {number} time Between two steps while playing.
 * @property {number} step
 * @property {boolean} blind
 * @property {boolean} solid
 * @property {string[]} notes Remarks that layers leave for the reader.
 * @property {Map<unknown, any>} shared Work that one layer leaves for the next.
 */

/** @typedef {{moves: boolean, free?: boolean, paint: (frame: Frame) => void}} Painter */

export {};
