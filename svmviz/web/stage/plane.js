// One drawing surface: the last solved picture, with the points and probes where the hand has them now.

import { element, refill, setText } from "../dom.js";
import { placesOf } from "../state/edits.js";
/** @import { Marks, Panel, Thing, XY } from "../types.js" */
/** @import { Stage } from "./stage.js" */
import { Crowd } from "./crowd.js";
import { Painter } from "./painter.js";
import { gap, ticks, Viewport } from "./viewport.js";

export class Plane {
  /** @type {Panel | null} */
  panel = null;
  /** Where the spray or the eraser is, and how far it reaches. @type {{ at: XY, radius: number } | null} */
  brush = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const label = stage.words.plane;
    this.canvas = element("canvas", {
      "data-testid": "plane",
      tabindex: "0",
      role: "application",
      "aria-label": label,
    });
    this.painter = new Painter(this.canvas, stage.setup.outlines, true);
    this.crowd = new Crowd(stage);
    this.problem = element("p", { class: "problem", role: "status" });
    this.surface = element("div", { class: "surface" }, this.canvas, this.problem);
    this.title = element("div", { class: "title" });
    this.verdict = element("div", { class: "panel-verdict" });
    this.element = element("div", { class: "plane" }, this.title, this.surface, this.verdict);
  }

  get viewport() {
    return new Viewport(this.stage.store.scene, this.stage.size);
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {XY} */
  pixel({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = this.stage.size;
    return [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
  }

  /** What lies under a pixel: the nearest thing within reach, or else a label. @param {XY} pixel @param {number} reach @returns {Thing | null} */
  pick([x, y], reach) {
    const { viewport } = this;
    /** @type {Thing | null} */
    let nearest = null;
    let least = reach;
    const { movable } = this.stage.hand;
    for (const kind of movable) {
      placesOf(this.stage.store.scene, kind).forEach((place, index) => {
        const [across, down] = viewport.toPixels(place);
        const distance = Math.hypot(across - x, down - y) - (kind === "points" || kind === "test" ? 0 : 4);
        if (distance <= least) [nearest, least] = [{ kind, index }, distance];
      });
    }
    if (nearest) return nearest;
    for (const shape of this.panel?.picture.shapes ?? []) {
      if (shape.kind !== "Text" || !shape.name) continue;
      const [across, down] = this.painter.moved(shape.at);
      if (Math.abs(across - x) < shape.box[0] / 2 && Math.abs(down - y) < shape.box[1] / 2) {
        if (shape.role === "annotation") {
          return movable.includes("annotations") ? { kind: "annotations", index: Number(shape.name) } : null;
        }
        const machine = Boolean(this.panel?.why?.rows.some((row) => row.name === shape.name));
        return { kind: "label", name: shape.name, at: viewport.toData([across, down]), machine };
      }
    }
    return null;
  }

  /** The machine whose boundary passes under a pixel. @param {XY} pixel @param {number} reach */
  lineAt(pixel, reach) {
    const lines = (this.panel?.picture.shapes ?? []).filter((shape) => shape.kind === "Line");
    const under = lines.findLast(({ role, paths }) => {
      /** @param {number[]} path */
      const passes = (path) =>
        path.some((_x, i) => i % 2 === 0 && i > 0 && gap(pixel, path.slice(i - 2, i), path.slice(i, i + 2)) < reach);
      return ["boundary", "idle"].includes(role) && paths.some((path) => passes(this.painter.moved(path)));
    });
    return under?.name;
  }

  paint() {
    const { painter, viewport, stage } = this;
    const picture = this.panel?.picture;
    painter.font = stage.font;
    painter.begin(viewport.size, stage.zoom, stage.paper);
    this.canvas.dataset.view = viewport.view.join(",");
    this.#words();
    if (!picture) return;
    const [x0, x1, y0, y1] = picture.view;
    const [[left, top], [right, bottom]] = [viewport.toPixels([x0, y1]), viewport.toPixels([x1, y0])];
    painter.map = [(right - left) / picture.size[0], (bottom - top) / picture.size[1], left, top];
    for (const shape of picture.shapes) if (shape.kind === "Area") painter.paint(shape);
    this.#axes(viewport);
    const crowd = /** @type {Marks[]} */ (picture.shapes.filter(({ role }) => role === "test" || role === "points"));
    for (const shape of picture.shapes) {
      if (shape === crowd[0]) this.crowd.paint(painter, crowd, viewport);
      if (shape.kind === "Area" || shape.role === "test" || shape.role === "points") continue;
      const held = this.#held(shape.role)?.flatMap((place) => viewport.toPixels(place));
      if (held && shape.kind === "Marks") painter.marks(shape, held);
      else painter.paint(shape);
    }
    this.#cursors(viewport);
  }

  /** Where the stage's own scene has the marks of this role, if the hand moves them. @param {string} role */
  #held(role) {
    const scene = this.stage.shown;
    if (role === "probes") return scene.probes;
    return role === "handles" ? placesOf(scene, "lines") : null;
  }

  #words() {
    const { panel, stage } = this;
    setText(this.problem, panel?.problem ?? "");
    stage.write(this.title, panel?.title ?? "");
    const why = stage.data.compare && panel?.why?.place ? panel.why : null;
    refill(this.verdict, [why?.verdict, why?.winner, stage.looks], () =>
      why ? [stage.marker(why.winner ?? 0), stage.write(element("span"), why.verdict)] : [],
    );
  }

  /** Ticks stand inside the frame, so that the plane keeps all the room. @param {Viewport} viewport */
  #axes(viewport) {
    const { context } = this.painter;
    const { view, unit, size } = viewport;
    const { x_name, y_name } = this.stage.shown;
    context.fillStyle = this.stage.ink;
    context.font = `11px ${this.stage.font}`;
    const digits = Math.max(...ticks(view[0], view[1], 50 * unit[0]).map(([, text]) => text.length));
    const gap = Math.max(50, 8 * digits + 14);
    /** @type {(text: string, x: number, y: number, align: CanvasTextAlign) => void} */
    const write = (text, x, y, align) => {
      Object.assign(context, { textAlign: align, textBaseline: "middle", globalAlpha: 0.72 });
      context.fillText(text, x, y);
      context.globalAlpha = 0.4;
    };
    for (const [value, text] of ticks(view[0], view[1], gap * unit[0])) {
      const [x] = viewport.toPixels([value, 0]);
      if (x < 30 || x > size[0] - 14) continue;
      write(text, x, size[1] - 12, "center");
      context.fillRect(Math.round(x) - 0.5, size[1] - 5, 1, 5);
    }
    for (const [value, text] of ticks(view[2], view[3], 50 * unit[1])) {
      const [, y] = viewport.toPixels([0, value]);
      if (y < (y_name ? 30 : 10) || y > size[1] - 24) continue;
      write(text, 8, y, "left");
      context.fillRect(0, Math.round(y) - 0.5, 5, 1);
    }
    context.globalAlpha = 0.72;
    if (x_name) this.painter.caption(this.stage.runs(`${x_name} →`), [size[0] - 8, size[1] - 25], 1);
    if (y_name) this.painter.caption(this.stage.runs(`↑ ${y_name}`), [8, 17], 0);
    context.globalAlpha = 1;
  }

  /** The brush, and the keyboard's cursor or selection. @param {Viewport} viewport */
  #cursors(viewport) {
    const { context } = this.painter;
    const focused = this.canvas.matches(":focus") && this.stage.keyboard.place;
    const ring = this.brush ?? (focused && { at: viewport.toPixels(focused), radius: 15 });
    if (!ring) return;
    context.beginPath();
    context.arc(...ring.at, ring.radius, 0, 2 * Math.PI);
    context.fillStyle = this.stage.ink;
    context.fillRect(ring.at[0] - 1, ring.at[1] - 1, 2, 2);
    Object.assign(context, { strokeStyle: this.stage.ink, lineWidth: 1.5 });
    context.setLineDash(this.brush || !this.stage.keyboard.selected ? [4, 3] : []);
    context.stroke();
    context.setLineDash([]);
  }
}
