// The plane of an HTML export: a finished picture with numbered axes, which can be enlarged and moved.

/** @import { View, XY } from "../types.js" */
/** @import { HtmlFile, Place } from "./types.js" */
import { clamp } from "../clamp.js";
import { element } from "../dom.js";
import { Painter } from "../stage/painter.js";
import { ticks } from "../stage/viewport.js";

const MOST_ZOOM = 32;
/** The least distance between two ticks, in pixels. */
const TICK_SPACING = 44;
/** A point this near to the pointer, in pixels, is explained in place of the grid's nearest crossing. */
const REACH = 9;

export class StillPlane {
  zoom = 1;
  /**
   * The place that is being explained.
   * @type {Place | null}
   */
  chosen = null;

  /** @param {HtmlFile} file */
  constructor(file) {
    this.file = file;
    /** @type {View} */
    this.view = file.picture.view;
    this.canvas = element("canvas", { id: "plane", tabindex: "0", role: "img", "aria-label": file.words.plane });
    this.painter = new Painter(this.canvas, file.outlines);
    this.xTicks = element("div", { class: "x-ticks", "aria-hidden": "true" });
    this.yTicks = element("div", { class: "y-ticks", "aria-hidden": "true" });
  }

  /** @returns {XY} */
  get size() {
    const box = this.canvas.getBoundingClientRect();
    return [box.width, box.height];
  }

  /**
   * Give the canvas this width in pixels, and the height that goes with it.
   * @param {number} width
   */
  resize(width) {
    const drawn = this.file.picture.size;
    this.canvas.style.width = `${width}px`;
    this.canvas.style.height = `${(width * drawn[1]) / drawn[0]}px`;
    this.paint();
  }

  /**
   * Return the canvas's pixel for a place in the data.
   * @param {number} x
   * @param {number} y
   * @returns {XY}
   */
  toPixel(x, y, size = this.size) {
    const [x0, x1, y0, y1] = this.view;
    return [((x - x0) / (x1 - x0)) * size[0], ((y1 - y) / (y1 - y0)) * size[1]];
  }

  /**
   * Return the explained place that is nearest to a pixel.
   * @param {XY} pixel
   */
  placeAt(pixel) {
    const { size } = this;
    let nearest = this.file.places[0];
    let least = Infinity;
    for (const place of this.file.places) {
      const [across, down] = this.toPixel(place[0], place[1], size);
      let distance = Math.hypot(across - pixel[0], down - pixel[1]);
      if (place[2] && distance < REACH) distance -= REACH;
      if (distance < least) {
        nearest = place;
        least = distance;
      }
    }
    return nearest;
  }

  /**
   * Enlarge the view by a factor, and move what was at the pixel `from` to the pixel `to`.
   * The view never leaves the picture.
   * @param {number} factor
   * @param {XY} from
   * @param {XY} to
   */
  move(factor, from, to = from) {
    const [width, height] = this.size;
    const whole = this.file.picture.view;
    const x = this.view[0] + (from[0] / width) * (this.view[1] - this.view[0]);
    const y = this.view[3] - (from[1] / height) * (this.view[3] - this.view[2]);
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const xSpan = (whole[1] - whole[0]) / this.zoom;
    const ySpan = (whole[3] - whole[2]) / this.zoom;
    const x0 = clamp(x - (to[0] / width) * xSpan, whole[0], whole[1] - xSpan);
    const y1 = clamp(y + (to[1] / height) * ySpan, whole[2] + ySpan, whole[3]);
    this.view = this.zoom === 1 ? whole : [x0, x0 + xSpan, y1 - ySpan, y1];
    this.paint();
  }

  /** Paint whichever of the file's two pictures is nearer to the canvas's size, at the current zoom. */
  paint() {
    const { file, painter, size } = this;
    const middleWidth = Math.sqrt(file.picture.size[0] * file.small_picture.size[0]);
    const [smaller, larger] = [file.picture, file.small_picture].sort((a, b) => a.size[0] - b.size[0]);
    const picture = size[0] < middleWidth ? smaller : larger;
    const [left, top] = this.toPixel(picture.view[0], picture.view[3]);
    const [right, bottom] = this.toPixel(picture.view[1], picture.view[2]);
    painter.font = getComputedStyle(this.canvas).fontFamily;
    painter.begin(size);
    painter.map = [(right - left) / picture.size[0], (bottom - top) / picture.size[1], left, top];

    const firstLine = picture.shapes.findIndex((shape) => shape.kind !== "Area");
    const areaCount = firstLine < 0 ? picture.shapes.length : firstLine;
    for (const shape of picture.shapes.slice(0, areaCount)) painter.paint(shape);
    this.#paintTicks();
    for (const shape of picture.shapes.slice(areaCount)) painter.paint(shape);
    this.#paintChosen();
    this.canvas.dataset.view = this.view.join(",");
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
  }

  /** Write the axes' numbers beside the canvas, and draw the grid if the style has one. */
  #paintTicks() {
    const { context } = this.painter;
    const { style, ink } = this.file;
    const [width, height] = this.size;
    const [x0, x1, y0, y1] = this.view;
    const xUnit = (x1 - x0) / width;
    const longest = Math.max(...ticks(x0, x1, TICK_SPACING * xUnit).map(([, text]) => text.length));
    const xTicks = ticks(x0, x1, Math.max(TICK_SPACING, 8 * longest + 12) * xUnit);
    const yTicks = ticks(y0, y1, (TICK_SPACING * (y1 - y0)) / height);
    const acrosses = xTicks.map(([x]) => this.toPixel(x, y0)[0]);
    const downs = yTicks.map(([y]) => this.toPixel(x0, y)[1]);
    if (style.ticks) {
      this.xTicks.replaceChildren(...xTicks.map(([, text], i) => tickLabel(text, `left: ${acrosses[i]}px`)));
      this.yTicks.replaceChildren(...yTicks.map(([, text], i) => tickLabel(text, `top: ${downs[i]}px`)));
    }
    if (style.grid) {
      context.fillStyle = ink;
      context.globalAlpha = 0.2;
      for (const across of acrosses) context.fillRect(across - 0.35, 0, 0.7, height);
      for (const down of downs) context.fillRect(0, down - 0.35, width, 0.7);
      context.globalAlpha = 1;
    }
  }

  /** Draw a ring at the position that is being explained. It is larger around a training point. */
  #paintChosen() {
    if (!this.chosen) return;
    const { context } = this.painter;
    const [across, down] = this.toPixel(this.chosen[0], this.chosen[1]);
    context.beginPath();
    context.arc(across, down, this.chosen[2] ? 11 : 4, 0, 2 * Math.PI);
    context.strokeStyle = this.file.ink;
    context.lineWidth = 1.5;
    context.stroke();
  }
}

/**
 * @param {string} text
 * @param {string} style
 */
function tickLabel(text, style) {
  return element("span", { style }, text);
}
