// The arithmetic of looking: between data and pixels, and panning, zooming and fitting a view.

/** @import { Scene, View, XY } from "../types.js" */
import { clamp } from "../clamp.js";

// These are the bounds of svmviz/scene/view.py, with room to spare.
const FINEST = 1e-10; // the least width of a view, as a share of its coordinates
const SMALLEST = 1e-110;
const LARGEST = 1e100;
const PADDING = 0.1; // around fitted points, as a share of their extent

export class Viewport {
  /**
   * The scene's view, grown to fill this many pixels at equal scale.
   * @param {Pick<Scene, "view" | "aspect">} scene
   * @param {XY} size
   */
  constructor({ view: [x0, x1, y0, y1], aspect }, size) {
    const unit = Math.max((x1 - x0) / size[0], (y1 - y0) / aspect / size[1]);
    const centreX = (x0 + x1) / 2;
    const centreY = (y0 + y1) / 2;
    const width = unit * size[0];
    const height = unit * size[1] * aspect;
    this.size = size;
    /** The data units in one pixel, along each axis. */
    this.unit = [unit, unit * aspect];
    /** @type {View} */
    this.view = [centreX - width / 2, centreX + width / 2, centreY - height / 2, centreY + height / 2];
  }

  /**
   * The pixel in the middle.
   * @returns {XY}
   */
  get middle() {
    return [this.size[0] / 2, this.size[1] / 2];
  }

  /**
   * @param {readonly unknown[]} place its first two entries are x and y
   * @returns {XY}
   */
  toPixels([x, y]) {
    return [(Number(x) - this.view[0]) / this.unit[0], (this.view[3] - Number(y)) / this.unit[1]];
  }

  /**
   * @param {XY} pixel
   * @returns {XY}
   */
  toData([across, down]) {
    return [this.view[0] + across * this.unit[0], this.view[3] - down * this.unit[1]];
  }

  /**
   * Return a pixel's coordinates in the data, with no more digits than a pixel can tell apart.
   * @param {XY} pixel
   * @returns {XY}
   */
  place(pixel) {
    const [x, y] = this.toData(pixel).map((value, axis) => {
      const power = Math.floor(Math.log10(this.unit[axis]));
      const rounded = Number(`${Math.round(value / 10 ** power)}e${power}`);
      return clamp(rounded, -LARGEST, LARGEST);
    });
    return [x, y];
  }

  /**
   * Return the nearest pixel that lies on the plane.
   * @param {XY} pixel
   * @returns {XY}
   */
  clamp([across, down]) {
    return [clamp(across, 0, this.size[0]), clamp(down, 0, this.size[1])];
  }

  /**
   * Return the view in which what was at the pixel `from` is at `to`, and `zoom` times as large.
   * If that view could not be drawn, return the present one.
   * @param {XY} from
   * @param {XY} to
   * @returns {View}
   */
  moved(from, to, zoom = 1) {
    const [x, y] = this.toData(from);
    const [unitX, unitY] = this.unit.map((unit) => unit / zoom);
    const left = x - to[0] * unitX;
    const top = y + to[1] * unitY;
    const right = left + this.size[0] * unitX;
    const bottom = top - this.size[1] * unitY;
    return isDrawable(left, right) && isDrawable(bottom, top) ? [left, right, bottom, top] : this.view;
  }

  /**
   * Return a view that holds all these places. Around a single place, it is about as large as the present view.
   * @param {XY[]} places
   * @returns {View}
   */
  around(places) {
    if (!places.length) return [-8, 8, -8, 8];
    const xs = places.map(([x]) => x);
    const ys = places.map(([, y]) => y);
    const left = Math.min(...xs);
    const right = Math.max(...xs);
    const bottom = Math.min(...ys);
    const top = Math.max(...ys);
    const extent = Math.max((right - left) / this.unit[0], (top - bottom) / this.unit[1]);
    const padding = extent ? PADDING * extent : this.size[1] / 2;
    const padX = Math.max(padding * this.unit[0], FINEST * Math.abs(right), SMALLEST);
    const padY = Math.max(padding * this.unit[1], FINEST * Math.abs(top), SMALLEST);
    return [left - padX, right + padX, bottom - padY, top + padY];
  }
}

/**
 * Return whether a view may reach from low to high along one axis.
 * @param {number} low
 * @param {number} high
 */
function isDrawable(low, high) {
  const isWideEnough = high - low > Math.max(FINEST * Math.abs(low), SMALLEST);
  return isWideEnough && Math.max(Math.abs(low), Math.abs(high)) < 100 * LARGEST;
}

/**
 * Return the distance from a pixel to the segment between two others.
 * @param {XY} pixel
 * @param {readonly number[]} from
 * @param {readonly number[]} to
 */
export function distanceToSegment([x, y], from, to) {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const squaredLength = dx * dx + dy * dy || 1;
  const along = clamp(((x - from[0]) * dx + (y - from[1]) * dy) / squaredLength, 0, 1);
  return Math.hypot(x - from[0] - along * dx, y - from[1] - along * dy);
}

/**
 * Return round numbers between low and high that are at least `gap` apart, each with its label.
 * @param {number} low
 * @param {number} high
 * @param {number} gap
 * @returns {[number, string][]}
 */
export function ticks(low, high, gap) {
  const power = Math.floor(Math.log10(gap));
  const multiple = [1, 2, 5, 10].find((candidate) => candidate * 10 ** power >= gap) ?? 10;
  const step = multiple * 10 ** power;
  const first = Math.ceil(low / step);
  const count = Math.max(0, Math.floor(high / step) - first + 1);
  return Array.from({ length: count }, (_entry, i) => {
    // Read from its digits, 3 × 0.1 is exactly 0.3.
    const value = Number(`${(first + i) * multiple}e${power}`);
    const text = Math.abs(value) >= 1e7 ? value.toExponential() : String(value);
    return [value, text.replace("e+", "e").replaceAll("-", "−")];
  });
}
