// What svmviz/export/browser_figure.py and html.py write.

import type { Picture, Run, Shape, XY } from "../types.js";

/** Literal strings, and the numbers of formulas in the list `formulas`. */
export type TextParts = (string | number)[];

export interface Figure {
  picture: Picture;
  legend: { text: TextParts; samples: Shape[] }[];
  title: TextParts;
  x_name: TextParts;
  y_name: TextParts;
  credit: string;
  axes: boolean;
  ink: string;
  background: string;
  outlines: Record<string, number[]>;
}

/** x, y, 1 if a probe or a point is there, and then the lines of its explanation. */
export type Place = [number, number, number, ...TextParts[]];

export interface HtmlFile extends Figure {
  caption: string;
  formulas: Run[];
  small_picture: Picture;
  places: Place[];
  /** The page's size in pixels, or null to fill the window. */
  size: XY | null;
  transparent: boolean;
  style: {
    font: string | null;
    font_size: number | null;
    frame: string;
    frame_width: number | null;
    ticks: boolean;
    grid: boolean;
    legend: string;
  };
  words: Record<"hint" | "plane" | "closer" | "further" | "whole", string>;
}

/** What the static site paints as a PNG: see svmviz/live/pages/export/preview.py. */
export interface Sheet {
  figures: Figure[];
  title: TextParts;
  caption: string;
  formulas: Run[];
}
