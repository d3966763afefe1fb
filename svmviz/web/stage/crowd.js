// The points and test points of one plane, where the stage's own scene has them.

/** @import { Marks, Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Viewport } from "./viewport.js" */
import { element, nameOf } from "../dom.js";
import { Painter } from "./painter.js";

// Among more points than this, those that a gesture leaves alone are painted once, on a sheet that is copied after.
const MANY = 200;

export class Crowd {
  #sheet;
  /** All that the sheet depends on. @type {{ before: unknown, rest: string } | null} */
  #painted = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.#sheet = new Painter(element("canvas"), stage.setup.outlines);
  }

  /** @param {Painter} painter @param {Marks[]} styles one for each class of each kind @param {Viewport} viewport */
  paint(painter, styles, viewport) {
    const { scene, before } = this.stage.store;
    const rows = [...scene.test, ...scene.points];
    if (!before || before.view !== scene.view || rows.length <= MANY) {
      this.#draw(painter, styles, viewport, () => true);
      return;
    }
    const earlier = [...before.test, ...before.points];
    const changed = [...rows.keys()].filter((i) => rows[i] !== earlier[i]);
    const moving = new Set(changed.map((i) => rows[i]));
    const rest = JSON.stringify([styles, viewport, painter.density, rows.length, changed]);
    if (this.#painted?.before !== before || this.#painted.rest !== rest) {
      this.#sheet.begin(viewport.size, this.stage.zoom);
      this.#draw(this.#sheet, styles, viewport, (point) => !moving.has(point));
      this.#painted = { before, rest };
    }
    painter.copy(this.#sheet);
    this.#draw(painter, styles, viewport, (point) => moving.has(point));
  }

  /** @param {Painter} painter @param {Marks[]} styles @param {Viewport} viewport @param {(point: Point) => boolean} chosen */
  #draw(painter, styles, viewport, chosen) {
    for (const style of styles) {
      const rows = /** @type {Point[]} */ (this.stage.store.scene[style.role]);
      /** @param {Point} point */
      const own = (point) => nameOf(point[2]) === style.name;
      const scales =
        style.scales && rows.filter(own).flatMap((point, i) => (chosen(point) ? (style.scales?.[i] ?? 1) : []));
      const at = rows.filter((point) => chosen(point) && own(point)).flatMap((point) => viewport.toPixels(point));
      painter.marks({ ...style, scales }, at);
    }
  }
}
