// The controls of the views (svmviz/live/pages/views), and the little of Plotly that they use.

import type { Control } from "../types.js";

interface PlotlyFigure {
  data: object[];
  layout: { font: object };
}
export interface Figure extends PlotlyFigure {
  /** For screen readers. */
  label: string;
  /** A flat drawing of a three-dimensional figure, for a browser without WebGL. */
  still?: PlotlyFigure;
}
export interface ChartControl extends Control {
  figures: Figure[];
  columns: number;
  plotHeight: number;
  clickable: boolean;
  notes: { failed: string; still: string };
}

/** The results of long work so far, and whether it is stopped. */
export interface Saved {
  problem_id: string;
  stopped: boolean;
  resumed: boolean;
}
export interface WorkControl extends Control {
  value: Saved;
  done: number;
  total: number;
  words: Record<"measuring" | "stopped" | "stop" | "resume", string>;
}
export interface PlayerControl extends Control {
  value: { problem_id: string; step: number };
  last: number;
  words: Record<"reset" | "back" | "play" | "pause" | "step", string>;
}

export interface Plotly {
  react(element: HTMLElement, figure: object): Promise<unknown>;
  purge(element: HTMLElement): void;
}
export interface PlotlyElement extends HTMLDivElement {
  on(name: "plotly_click", listener: (event: { points: { x: number; y: number }[] }) => void): void;
}
