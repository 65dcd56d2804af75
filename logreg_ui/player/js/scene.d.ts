// Written by `python -m logreg_ui.scene.declarations`, from the classes in logreg_ui/scene.

export type Tensor = { values: Uint8Array | Float32Array | Float64Array; shape: number[] };
export type Words = string | (string | Live)[];
export type Mark = Line | Trace | Dots | Label | Milestone | Bars | Rule | Cursor | HeightMap | Shade | Boundary | Guesses | Points;
export type Model = LinearModel | NetworkModel | GridModel;
export type Placement = SizedByScore | OnCurve | Projection;
export type PlayerControl = Slider | Chooser | Checkbox | PushButton | Caption | TextBox | Typeset | ErrorSpan;

export interface Live {
  values: Tensor;
  style: "figure" | "term" | "percent" | "count";
}

export interface Curve {
  x: Tensor;
  y: Tensor;
}

export interface LinearModel {
  kind: "LinearModel";
  weights: Tensor;
  powers: number[][];
  cut: number;
}

export interface NetworkModel {
  kind: "NetworkModel";
  weights: Tensor;
  hidden: number;
  cut: number;
}

export interface GridModel {
  kind: "GridModel";
  scores: Tensor;
  x: [number, number];
  y: [number, number];
  cut: number;
}

export interface Line {
  kind: "Line";
  x: Tensor;
  y: Tensor;
  colour: string;
  width: number;
  dash: number[];
  fill: number;
  arrow: boolean;
}

export interface Trace {
  kind: "Trace";
  x: Tensor;
  y: Tensor;
  colour: string;
  z?: Tensor;
  width: number;
  dash: number[];
  head: boolean;
  stairs: boolean;
}

export interface Dots {
  kind: "Dots";
  x: Tensor;
  y: Tensor;
  colour: string;
  z?: Tensor;
  size: Tensor;
  shape: number;
  hollow: boolean;
}

export interface Label {
  kind: "Label";
  x: number;
  y: number;
  words: Words;
  colour: string;
  z?: number;
  size: number;
  align: "left" | "center" | "right";
  dx: number;
  dy: number;
  room?: number;
}

export interface Milestone {
  kind: "Milestone";
  step: number;
  y: number;
  label: string;
  shortLabel: string;
  colour: string;
}

export interface Bars {
  kind: "Bars";
  names: string[];
  values: Tensor;
  reach: number;
  colour: string;
}

export interface Rule {
  kind: "Rule";
  axis: "x" | "y";
  value: number;
  label: string;
  colour: string;
  below: boolean;
}

export interface Cursor {
  kind: "Cursor";
}

export interface HeightMap {
  kind: "HeightMap";
  z: Tensor;
  x: [number, number];
  y: [number, number];
  rings: number[];
}

export interface Shade {
  kind: "Shade";
  model: Model;
  probable: boolean;
  tones?: Curve;
  faint: boolean;
  clear: boolean;
}

export interface Boundary {
  kind: "Boundary";
  model: Model;
  colour: string;
  width: number;
  dash: number[];
  level?: number;
  name: string;
  divergedAt?: number;
}

export interface Guesses {
  kind: "Guesses";
  lines: Tensor;
  colour: string;
}

export interface SizedByScore {
  kind: "SizedByScore";
  model: Model;
  curves: Curve[];
  reach: Tensor;
}

export interface OnCurve {
  kind: "OnCurve";
  model: Model;
  curves: Curve[];
  margin: boolean;
}

export interface Projection {
  kind: "Projection";
  model: NetworkModel;
  matrices: Tensor;
}

export interface Editing {
  ids: Tensor;
  stretch: number[];
  shift: number;
  classes: number;
}

export interface Tints {
  colours: string[];
  index: Tensor;
}

export interface Points {
  kind: "Points";
  x: Tensor;
  y: Tensor;
  labels: Tensor;
  placement?: Placement;
  judge?: Model;
  editing?: Editing;
  faint: boolean;
  held?: Tensor;
  tints?: Tints;
}

export interface Options {
  main: [string, string][];
  groups: [string, [string, string][]][];
}

export interface Slider {
  kind: "Slider";
  name: string;
  label: string;
  request: string;
  value: number;
  stops: number[];
  low: number;
  high: number;
  whole: boolean;
  disabled: boolean;
  help: string;
  secondary: boolean;
}

export interface Chooser {
  kind: "Chooser";
  name: string;
  label: string;
  request: string;
  value: string;
  options: Options;
}

export interface Checkbox {
  kind: "Checkbox";
  name: string;
  label: string;
  request: string;
  value: boolean;
}

export interface PushButton {
  kind: "PushButton";
  name: string;
  label: string;
  request: string;
  disabled: boolean;
}

export interface Caption {
  kind: "Caption";
  name: string;
  label: string;
  heading: boolean;
  colour: string;
}

export interface TextBox {
  kind: "TextBox";
  name: string;
  label: string;
  request: string;
  value: string;
}

export interface Typeset {
  kind: "Typeset";
  name: string;
  label: string;
  mathml: string;
}

export interface ErrorSpan {
  kind: "ErrorSpan";
  name: string;
  label: string;
  before: string;
  culprit: string;
  after: string;
}

export interface Axis {
  label: string;
  range: [number, number];
  scale: "linear" | "log" | "steps";
  ticks?: [number, string][];
  percent: boolean;
  whole: boolean;
  bare: boolean;
}

export interface LegendEntry {
  text: string;
  colour: string;
  dash?: number[];
  width: number;
}

export interface Handle {
  key: string;
  at: number[];
  limit: number;
  colour: string;
  label: string;
  choose?: Record<string, string>;
}

export interface Sketch {
  request: string;
  line: number[];
}

export interface Panel {
  title: Words;
  x: Axis;
  y: Axis;
  marks: Mark[];
  titleColour: string;
  legend: LegendEntry[];
  note: string;
  look: "grid" | "plain" | "blank" | "solid";
  equal: boolean;
  tallest?: number;
  timeline: boolean;
  probe: string[];
  handles: Handle[];
  optional: boolean;
  sketch?: Sketch;
}

export interface Opener {
  test: string;
  run: number;
}

export interface Cell {
  words: string;
  detail: string;
  colour: string;
  opens?: Opener;
  choose?: Record<string, string>;
  chosen: boolean;
}

export interface Column {
  panels: Panel[];
  grow: number;
  table?: Cell[][];
}

export interface Ending {
  name: string;
  tone: string;
  sentence: string;
  step: number;
  count: string;
}

export interface CureButton {
  label: string;
  run: number;
  values: Record<string, string>;
}

export interface Card {
  name: string;
  detail: string;
  colour: string;
  dash: number[];
  figures: [string, Words][];
  tag: string;
  chosen: boolean;
  choose?: Record<string, string>;
  progress: Words;
  ending?: Ending;
  cure?: CureButton;
}

export interface Tool {
  key: string;
  label: string;
  value: string;
  options?: Options;
}

export interface Definition {
  term: string;
  text: string;
}

export interface Scene {
  title: string;
  columns: Column[];
  cards: Card[];
  tools: Tool[];
  steps: number;
  countsEpochs: boolean;
  blind: boolean;
  about: string;
  hint: string;
  controls: PlayerControl[];
  formula: PlayerControl[];
  onward?: PushButton;
  keep?: PushButton;
  slide: boolean;
  compact: boolean;
  definitions: Record<string, Definition>;
}
