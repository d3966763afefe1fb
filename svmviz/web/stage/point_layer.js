// The training and test points of one plane. They are drawn from the browser's own scene, so they follow a drag at once.

/** @import { Marks, Point } from "../types.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Viewport } from "./viewport.js" */
import { element, nameOf } from "../dom.js";
import { Painter } from "./painter.js";

// With more points than this, those that a gesture leaves alone are painted once, and then copied into each frame.
const CACHE_ABOVE = 200;

export class PointLayer {
  #cache;
  /**
   * All that the cached picture depends on.
   * @type {{ before: unknown, key: string } | null}
   */
  #cached = null;

  /** @param {Record<string, number[]>} outlines of the markers */
  constructor(outlines) {
    this.#cache = new Painter(element("canvas"), outlines);
  }

  /**
   * Paint the points in their classes' styles. During a drag in a large scene, the points that stay still are painted
   * once on a hidden canvas, which is then copied.
   * @param {Painter} painter
   * @param {Store} store
   * @param {Marks[]} styles one for each class's training points, and one for its test points
   * @param {Viewport} viewport
   */
  paint(painter, { scene, beforeGesture: before }, styles, viewport) {
    /** @type {(target: Painter, isChosen: (point: Point) => boolean) => void} */
    const draw = (target, isChosen) => {
      for (const style of styles) {
        drawClass(target, style, /** @type {Point[]} */ (scene[style.role]), isChosen, viewport);
      }
    };
    const points = [...scene.test, ...scene.points];
    if (!before || before.view !== scene.view || points.length <= CACHE_ABOVE) {
      draw(painter, () => true);
      return;
    }
    const earlier = [...before.test, ...before.points];
    // An edit replaces only the points that it moves, so the others are the same objects as before.
    const changed = [...points.keys()].filter((i) => points[i] !== earlier[i]);
    const moving = new Set(changed.map((i) => points[i]));
    const key = JSON.stringify([styles, viewport, painter.density, points.length, changed]);
    if (this.#cached?.before !== before || this.#cached.key !== key) {
      this.#cache.begin(viewport.size, painter.density / devicePixelRatio);
      draw(this.#cache, (point) => !moving.has(point));
      this.#cached = { before, key };
    }
    painter.copy(this.#cache);
    draw(painter, (point) => moving.has(point));
  }
}

/**
 * Draw the chosen points of the class that this style is for.
 * @param {Painter} painter
 * @param {Marks} style
 * @param {Point[]} points of all the classes
 * @param {(point: Point) => boolean} isChosen
 * @param {Viewport} viewport
 */
function drawClass(painter, style, points, isChosen, viewport) {
  /** @type {number[]} */
  const pixels = [];
  /** @type {number[]} */
  const scales = [];
  const ofThisClass = points.filter((point) => nameOf(point[2]) === style.name);
  ofThisClass.forEach((point, i) => {
    if (!isChosen(point)) return;
    pixels.push(...viewport.toPixels(point));
    scales.push(style.scales?.[i] ?? 1);
  });
  painter.marks({ ...style, scales }, pixels);
}
