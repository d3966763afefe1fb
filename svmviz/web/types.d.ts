// The shapes of what Python sends (see svmviz/live), and of what the browser keeps.

import type { Transport } from "./net/transport.js";
import type { Controls } from "./panels/controls.js";
import type { Stage } from "./stage/stage.js";

export type Label = string | number | boolean;
export type XY = [number, number];
export type View = [number, number, number, number];
export type Point = [number, number, Label];

export interface Scene {
  points: Point[];
  test: Point[];
  sample_weight: number[] | null;
  classes: Label[];
  colours: (number | string)[];
  markers: (number | string)[];
  annotations: { text: string; at: XY; to: XY | null }[];
  title: string;
  view: View;
  aspect: number;
  layers: string[];
  probes: XY[];
  lines: number[][];
  focus: string | null;
  label_positions: Record<string, XY>;
  panels: object[];
  show_panels: boolean | null;
  x_name: string;
  y_name: string;
  credit: string;
  [setting: string]: unknown;
}

/** Where a scene came from. It is edited if its fingerprint is no longer this one. */
export interface Source {
  name: string;
  example?: unknown[] | null;
  fingerprint?: string;
  /** The language of an example's class names and texts. */
  language?: string;
}
/** What to put back: whole fields, and in long lists [start, count, rows]. */
export interface Step {
  fields: Partial<Scene>;
  splices: Record<string, [number, number, unknown[]]>;
  source?: Source;
}
export interface Work {
  scene: Scene;
  source: Source;
  undos?: Step[];
  redos?: Step[];
}
export interface Entry {
  id: string;
  name: string;
  saved: number;
  scene: Scene;
  named?: boolean; // by the user
  displaced?: boolean; // from the shared storage, by another tab
}

export interface Slide {
  scene: Scene;
  title: string;
  caption: string;
  staged: boolean;
  // These come from a lesson file, and go back into one.
  formulas?: string[];
  beside?: string | null;
  text_only?: boolean;
  id?: string | null;
}
export interface Lecture {
  id: string;
  title: string;
  saved: number;
  slides: Slide[];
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
  scales?: number[] | null;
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
  italic: boolean;
  runs: Run[];
  box: XY;
}
/** Literal text, or a formula's outlines in ems. */
export interface Run {
  text: string;
  math?: boolean;
  width?: number;
  ascent?: number;
  descent?: number;
  rings?: number[][];
}
export type Shape = Area | Line | Marks | Text;
export interface Picture {
  view: View;
  size: XY;
  shapes: Shape[];
}

export interface Row {
  name: string;
  caption: string;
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
  alone?: { name: string; caption: string } | null;
  accuracies?: string;
  working?: string;
  notes?: string[];
  remarks?: string[];
  /** Whether there may be advice on how to get a better picture. */
  poor?: boolean;
  numbers?: [string, string][];
  why?: Why;
  diagram?: Picture | null;
  reveal?: { title: string; number: number; count: number };
}
export interface Frame {
  live: boolean;
  terse: boolean;
  panels: Panel[];
  legend: { text: string; samples: Shape[] }[];
  named: boolean;
  idle: string[];
  probes: string[];
  formulas: Record<string, Run>;
  hint?: string;
  description: string;
  qr: { rows: string[]; addresses: string[]; refusal: string } | null;
}

export interface Control {
  kind: string;
  name: string;
  of?: unknown;
  label: string;
  spoken?: string;
  help?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each kind has its own
  value?: any;
  options?: [string, string][];
  placeholder?: string;
  icon?: string;
  disabled?: boolean;
  local?: boolean;
  span?: XY;
  position?: number;
  endless?: boolean;
  note?: string;
  controls?: Control[];
  look?: string;
  testid?: string;
  share?: number;
  // Of buttons and boxes.
  go?: Address;
  repeats?: boolean;
  recalls?: boolean;
  current?: boolean;
  submits?: string;
  lines?: number;
  accept?: string;
  // Of what a page shows: see svmviz/live/pages/content.py.
  level?: number;
  copy?: string;
  clickable?: boolean;
  tips?: [number, number, string][];
  headings?: string[];
  chosen?: number | null;
  height?: number;
  // Of what a page is built of: see svmviz/live/pages/structure.py.
  names?: string[];
  query?: Record<string, unknown>;
  remembers?: string[];
  start?: Start | null;
  stage?: StageData;
  about?: string;
}
export interface Span {
  text: string;
  style: string;
  tip: [string, string] | null;
}
export interface Cell {
  text: string;
  look?: string;
  colour?: string;
}
export interface PagePicture extends Picture {
  axes: boolean;
  background: string;
  ink: string;
  title: string;
  x_name: string;
  y_name: string;
  legend: Frame["legend"];
  runs: Record<string, Run[]>;
}
export interface Address {
  page: string;
  query?: Record<string, string>;
  replace?: boolean;
}
/** The parts of an edit's outcome that the app carries out. */
export interface Effects {
  remember?: Record<string, unknown>;
  forget?: string;
  go?: Address;
  download?: { name: string; base64: string };
}
export type Maker = (
  send: (value: unknown) => void,
  panel: Controls,
) => {
  root: HTMLElement;
  input?: HTMLElement;
  /** The controls inside this one are put here, and then `filled` is called. */
  holder?: HTMLElement;
  show(control: Control): void;
  filled?(): void;
  close?(): void;
};
export type Made = ReturnType<Maker> & { control: Control };

export interface Edit {
  names: string[];
  local?: object;
  name: string;
  of?: unknown;
  value?: unknown;
}
export interface Message {
  id: number;
  kind?: string;
}
export interface Reply extends Effects {
  id: number;
  error?: string;
  progress?: number[];
  frame?: Frame;
  controls?: Control[];
  picture?: Picture;
  scene?: Scene;
  link?: string;
  text?: string;
  lesson?: string;
  base64?: string;
  lecture?: Lecture;
  changes?: Partial<Scene>;
  source?: Source & { onlyCopy?: boolean };
  close?: boolean;
  note?: string;
  focus?: string;
  local?: Record<string, unknown>;
}

export interface Setup {
  language: string;
  languages: Record<string, string>;
  // biome-ignore lint/suspicious/noExplicitAny: a table of strings and lists of strings, see words.py
  words: Record<string, any>;
  blank: Scene;
  header: { format: string; version: number };
  cleared: string[];
  panels: number;
  outlines: Record<string, number[]>;
  markers: string[];
  colours: Record<string, string[]>;
  limits: Record<string, number>;
}
/** What the stage and the controls need of the page that they are on. */
export interface Host {
  setup: Setup;
  transport: Transport;
  busy: boolean;
  stopped?: boolean;
  /** The address of the first page. */
  root?: URL;
  replace(scene: Scene, source: Source): void;
  resized?(stage: Stage): void;
  step?(by: number): Promise<void>;
  // The rest is for the panels of svmviz/live/pages. See pages/app.js.
  makers?: Record<string, Maker>;
  listeners?: Set<() => void>;
  edition?: number;
  plotlyUrl?: string;
  context?(remembers: string[]): object;
  carryOut?(effects: Effects): void;
}
/** The options of a stage: see STAGE in svmviz/live/setup.py. */
export interface StageData {
  hint: string | null;
  compare: boolean;
  side: boolean;
  status: boolean;
  notes: boolean;
  history: boolean;
  working: string | null;
  tools: string[];
  sliders: string[];
  controls: string[];
  show: Partial<Scene>;
  caption: string;
  stepped: boolean;
  staged: boolean;
  addressed: boolean;
  title: string;
  counter: string;
  /** The next step of a lesson, or the next slide, whose frame is made in advance. */
  ahead?: { scene: Scene; stage: StageData } | null;
  embedded: boolean;
  height: number | null;
  below: number;
  one_probe: boolean;
  formulas: string[];
  text_only: boolean;
  beside: string[];
  presented?: Partial<StageData>;
}

export interface Start {
  slot: string;
  scene: Scene;
  origin: string;
  name?: string;
  example?: unknown[] | null;
}

export type Kind = "points" | "test" | "probes" | "lines" | "annotations" | "tips";
/** Something on the plane that can be picked up. `index` counts among its kind. */
export type Thing = { kind: Kind; index: number } | { kind: "label"; name: string; at: XY; machine: boolean };
