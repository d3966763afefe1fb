// The arithmetic of looking: between data and pixels, and panning, zooming and fitting a view.

/** @import { Scene, View, XY } from "../types.js" */

/** The bounds of svmviz/scene/view.py, with room to spare. */
const FINEST = 1e-10;
const SMALLEST = 1e-110;
const LARGEST = 1e100;

export class Viewport {
  /** The scene's view, grown to fill this many pixels at equal scale. @param {Scene} scene @param {XY} size */
  constructor({ view: [x0, x1, y0, y1], aspect }, size) {
    const unit = Math.max((x1 - x0) / size[0], (y1 - y0) / aspect / size[1]);
    this.size = size;
    /** Data units in one pixel, along each axis. */
    this.unit = [unit, unit * aspect];
    const [x, y, width, height] = [(x0 + x1) / 2, (y0 + y1) / 2, unit * size[0], unit * size[1] * aspect];
    /** @type {View} */
    this.view = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  }

  /** @param {readonly unknown[]} place x and y come first @returns {XY} */
  toPixels([x, y]) {
    return [(Number(x) - this.view[0]) / this.unit[0], (this.view[3] - Number(y)) / this.unit[1]];
  }

  /** @param {XY} pixel @returns {XY} */
  toData([across, down]) {
    return [this.view[0] + across * this.unit[0], this.view[3] - down * this.unit[1]];
  }

  /** The place of a pixel, with no more digits than a pixel can tell apart. @param {XY} pixel @returns {XY} */
  place(pixel) {
    const [x, y] = this.toData(pixel).map((value, axis) => {
      const power = Math.floor(Math.log10(this.unit[axis]));
      return Math.max(-LARGEST, Math.min(LARGEST, Number(`${Math.round(value / 10 ** power)}e${power}`)));
    });
    return [x, y];
  }

  /** @param {XY} pixel @returns {XY} */
  clamp([across, down]) {
    return [Math.max(0, Math.min(this.size[0], across)), Math.max(0, Math.min(this.size[1], down))];
  }

  /**
   * The view in which what was at the pixel `from` is at `to`, and `zoom` times as large.
   * @param {XY} from @param {XY} to @returns {View}
   */
  moved(from, to, zoom = 1) {
    const [x, y] = this.toData(from);
    const [across, up] = this.unit.map((unit) => unit / zoom);
    const [x0, y1] = [x - to[0] * across, y + to[1] * up];
    /** @type {View} */
    const view = [x0, x0 + this.size[0] * across, y1 - this.size[1] * up, y1];
    const drawable = [0, 2].every((i) => view[i + 1] - view[i] > Math.max(FINEST * Math.abs(view[i]), SMALLEST));
    return drawable && view.every((edge) => Math.abs(edge) < 100 * LARGEST) ? view : this.view;
  }

  /** A view of all these places, at the present scale if they are only one. @param {XY[]} places @returns {View} */
  around(places) {
    if (!places.length) return [-8, 8, -8, 8];
    const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
    const [x0, x1, y0, y1] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const pixels = Math.max((x1 - x0) / this.unit[0], (y1 - y0) / this.unit[1]) || 5 * this.size[1];
    const [across, up] = [x1, y1].map((edge, i) =>
      Math.max(0.1 * pixels * this.unit[i], FINEST * Math.abs(edge), SMALLEST),
    );
    return [x0 - across, x1 + across, y0 - up, y1 + up];
  }
}

/** The distance from a pixel to a segment. @type {(pixel: XY, from: readonly number[], to: readonly number[]) => number} */
export function gap([x, y], from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = Math.max(0, Math.min(1, ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - from[0] - along * dx, y - from[1] - along * dy);
}

/** Round numbers between low and high, at least `gap` apart, with their labels. @type {(low: number, high: number, gap: number) => [number, string][]} */
export function ticks(low, high, gap) {
  const power = Math.floor(Math.log10(gap));
  const multiple = [1, 2, 5, 10].find((each) => each * 10 ** power >= gap) ?? 10;
  const step = multiple * 10 ** power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.max(0, Math.floor(high / step) - first + 1) }, (_each, i) => {
    const value = Number(`${(first + i) * multiple}e${power}`);
    const text = Math.abs(value) >= 1e7 ? value.toExponential() : String(value);
    return [value, text.replace("e+", "e").replaceAll("-", "−")];
  });
}
