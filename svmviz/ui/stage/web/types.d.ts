// The shapes of what Python sends: see svmviz/scene/scene.py, and component.py, frames.py and wire.py here.

export type Label = string | number;
export type XY = [number, number];
export type View = [number, number, number, number];
export type Point = [number, number, Label];

export interface Scene {
  points: Point[];
  classes: Label[];
  view: View;
  aspect: number;
  layers: string[];
  probes: XY[];
  lines: number[][];
  focus: string | null;
  label_positions: Record<string, XY>;
  panels: object[];
  x_name: string;
  y_name: string;
  credit: string;
  tree: unknown;
  order: Label[] | null;
  [setting: string]: unknown;
}

export interface Report {
  session: string;
  revision: number;
  slot: string;
  scene: Scene;
  version: number;
  origin: string;
  insists: boolean;
}

interface Styled {
  role: string;
  name: string;
  opacity?: number;
}
export interface Area extends Styled {
  kind: "Area";
  rings: number[][];
  fill: string | null;
  hatch: string;
  hatch_colour: string;
}
export interface Line extends Styled {
  kind: "Line";
  paths: number[][];
  colour: string;
  width: number;
  dash: number[];
  heads: number;
}
export interface Marks extends Styled {
  kind: "Marks";
  at: number[];
  marker: string;
  size: number;
  fill: string | null;
  stroke: string | null;
  width: number;
}
export interface Text extends Styled {
  kind: "Text";
  at: number[];
  text: string;
  sub: string;
  tail: string;
  colour: string;
  size: number;
  background: string | null;
  border: string | null;
  bold: boolean;
  box: XY;
}
export type Shape = Area | Line | Marks | Text;
export interface Picture {
  view: View;
  size: XY;
  shapes: Shape[];
}

export interface Row {
  name: string;
  says: string;
  code?: number | null;
  value?: string;
  distance?: string;
  idle?: boolean;
  fixed?: boolean;
}
export interface Why {
  place?: string;
  winner?: number;
  ambiguous?: boolean;
  verdict: string;
  votes?: XY[] | null;
  rows: Row[];
}
export interface Panel {
  title: string;
  picture: Picture;
  problem?: string;
  ambiguity?: string;
  visit?: View | null;
  ambiguous?: boolean;
  alone?: string | null;
  notes?: string[];
  numbers?: [string, string][];
  why?: Why;
  diagram?: Picture | null;
  reveal?: { title: string; number: number; count: number };
}
export interface Frame {
  live: boolean;
  panels: Panel[];
  legend: { text: string; samples: Shape[] }[];
  sliders: string[];
  sigma: string;
  description: string;
  qr: { rows: string[]; text: string } | null;
}

export interface StageData {
  report: Report;
  language: string;
  hint: string;
  compare: boolean;
  panels: number;
  side: boolean;
  status: boolean;
  tools: string[];
  sliders: string[];
  show: Partial<Scene>;
  caption: string;
  stepped: boolean;
  height: number | null;
  usualGamma: number;
  // biome-ignore lint/suspicious/noExplicitAny: a table of strings and lists of strings, see words.py
  words: Record<string, any>;
  frame: string | null;
  outlines: Record<string, number[]>;
  markers: string[];
  colours: Record<string, string[]>;
  limits: { points: number; classes: number; probes: number };
}

export interface KeeperData {
  commits: boolean;
  report: Report;
  memory: Record<string, unknown>;
  language: string;
}

export interface Component<Data> {
  data: Data;
  parentElement: ShadowRoot;
  setStateValue(name: string, value: unknown): void;
}

/** Something on the plane that can be picked up. `index` counts within the scene's field. */
export type Thing =
  { kind: "points" | "probes" | "lines"; index: number } | { kind: "label"; name: string; at: XY; machine: boolean };
