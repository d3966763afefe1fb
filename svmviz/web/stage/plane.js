// One drawing surface: the last solved picture, with the points and probes where the user has them now.

/** @import { Kind, Marks, Panel, Picture, Setup, Shape, Thing, XY } from "../types.js" */
/** @import { StageState } from "./state.js" */
/** @import { Typesetter } from "./typesetter.js" */
/** @import { Viewport } from "./viewport.js" */
import { element, refill, setText } from "../dom.js";
import { placesOf } from "../state/edits.js";
import { paintAxes } from "./axes.js";
import { Painter } from "./painter.js";
import { PointLayer } from "./point_layer.js";
import { distanceToSegment } from "./viewport.js";

/** @typedef {{ place: XY, isSelection: boolean }} Cursor where the keyboard works */

const HANDLE_BONUS = 4; // pixels: a probe or a handle is picked before a point that is about as near
const CURSOR_RADIUS = 15;

/** @param {Shape} shape */
const isPoints = (shape) => shape.role === "points" || shape.role === "test";

export class Plane {
  /** @type {Panel | null} */
  panel = null;
  /**
   * Where the spray or the eraser is, and how far it reaches.
   * @type {{ at: XY, radius: number } | null}
   */
  brush = null;
  #state;
  #typesetter;
  #painter;
  #points;

  /**
   * @param {StageState} state
   * @param {Typesetter} typesetter
   * @param {Setup} setup
   */
  constructor(state, typesetter, setup) {
    this.#state = state;
    this.#typesetter = typesetter;
    this.canvas = element("canvas", {
      "data-testid": "plane",
      tabindex: "0",
      role: "application",
      "aria-label": setup.words.plane,
    });
    this.#painter = new Painter(this.canvas, setup.outlines, true);
    this.#points = new PointLayer(setup.outlines);
    this.problem = element("p", { class: "problem", role: "status" });
    this.surface = element("div", { class: "surface" }, this.canvas, this.problem);
    this.title = element("div", { class: "title" });
    this.verdict = element("div", { class: "panel-verdict" });
    this.element = element("div", { class: "plane" }, this.title, this.surface, this.verdict);
  }

  /**
   * Return the pixel of the picture at which an event happened.
   * @param {{ clientX: number, clientY: number }} event
   * @returns {XY}
   */
  pixel({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = this.#state.size;
    return [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
  }

  /**
   * Return what lies under a pixel: the nearest thing within reach, or else a label.
   * @param {XY} pixel
   * @param {number} reach in pixels
   * @param {Kind[]} kinds those that can be picked up
   * @returns {Thing | null}
   */
  pick(pixel, reach, kinds) {
    return this.#nearest(pixel, reach, kinds) ?? this.#labelAt(pixel, kinds);
  }

  /**
   * Return the nearest thing of these kinds within `reach` pixels of a pixel, or null.
   * @type {(pixel: XY, reach: number, kinds: Kind[]) => Thing | null}
   */
  #nearest([x, y], reach, kinds) {
    const { viewport, store } = this.#state;
    /** @type {Thing | null} */
    let nearest = null;
    let leastDistance = reach;
    for (const kind of kinds) {
      const bonus = kind === "points" || kind === "test" ? 0 : HANDLE_BONUS;
      placesOf(store.scene, kind).forEach((place, index) => {
        const [across, down] = viewport.toPixels(place);
        const distance = Math.hypot(across - x, down - y) - bonus;
        if (distance <= leastDistance) {
          nearest = { kind, index };
          leastDistance = distance;
        }
      });
    }
    return nearest;
  }

  /**
   * Return the named label or the note that covers a pixel, or null. A note counts only if it is among `kinds`.
   * @type {(pixel: XY, kinds: Kind[]) => Thing | null}
   */
  #labelAt([x, y], kinds) {
    for (const shape of this.panel?.picture.shapes ?? []) {
      if (shape.kind !== "Text" || !shape.name) continue;
      const [across, down] = this.#painter.moved(shape.at);
      const [width, height] = shape.box;
      if (Math.abs(across - x) >= width / 2 || Math.abs(down - y) >= height / 2) continue;
      if (shape.role === "annotation") {
        return kinds.includes("annotations") ? { kind: "annotations", index: Number(shape.name) } : null;
      }
      const machine = Boolean(this.panel?.why?.rows.some((row) => row.name === shape.name));
      return { kind: "label", name: shape.name, at: this.#state.viewport.toData([across, down]), machine };
    }
    return null;
  }

  /**
   * Return the name of the machine whose boundary passes under a pixel.
   * @param {XY} pixel
   * @param {number} reach in pixels
   */
  boundaryAt(pixel, reach) {
    /** @param {number[]} path x, y, x, y, … */
    const isNear = (path) => {
      for (let i = 2; i < path.length; i += 2) {
        if (distanceToSegment(pixel, path.slice(i - 2, i), path.slice(i, i + 2)) < reach) return true;
      }
      return false;
    };
    const lines = (this.panel?.picture.shapes ?? []).filter((shape) => shape.kind === "Line");
    const boundaries = lines.filter(({ role }) => role === "boundary" || role === "idle");
    return boundaries.findLast(({ paths }) => paths.some((path) => isNear(this.#painter.moved(path))))?.name;
  }

  /**
   * Paint the whole plane: the picture, and then the ring of the brush or of the keyboard's cursor.
   * @param {Cursor | null} cursor
   */
  paint(cursor) {
    const { viewport, theme, zoom } = this.#state;
    this.#painter.font = theme.font;
    this.#painter.begin(viewport.size, zoom, theme.paper);
    this.canvas.dataset.view = viewport.view.join(",");
    this.#showWords();
    if (!this.panel) return;
    this.#paintPicture(this.panel.picture, viewport);
    if (this.brush) this.#paintRing(this.brush.at, this.brush.radius, false);
    else if (cursor && this.canvas.matches(":focus")) {
      this.#paintRing(viewport.toPixels(cursor.place), CURSOR_RADIUS, cursor.isSelection);
    }
  }

  /**
   * Paint Python's picture in the current view. Points, probes and handles are painted where they are now, so that
   * they follow the pointer without waiting for Python.
   * @type {(picture: Picture, viewport: Viewport) => void}
   */
  #paintPicture(picture, viewport) {
    const painter = this.#painter;
    const { store, shown, theme } = this.#state;

    // The picture may have been made for another view or size, as during a pan.
    const [x0, x1, y0, y1] = picture.view;
    const [left, top] = viewport.toPixels([x0, y1]);
    const [right, bottom] = viewport.toPixels([x1, y0]);
    painter.map = [(right - left) / picture.size[0], (bottom - top) / picture.size[1], left, top];

    // The axes lie over the regions, which come first, and under everything else.
    const firstOther = picture.shapes.findIndex((shape) => shape.kind !== "Area");
    const regionCount = firstOther < 0 ? picture.shapes.length : firstOther;
    for (const shape of picture.shapes.slice(0, regionCount)) painter.paint(shape);
    paintAxes(painter, viewport, theme.ink, {
      x: shown.x_name ? this.#typesetter.runs(`${shown.x_name} →`) : null,
      y: shown.y_name ? this.#typesetter.runs(`↑ ${shown.y_name}`) : null,
    });

    /** @param {XY[]} places */
    const toPixels = (places) => places.flatMap((place) => viewport.toPixels(place));
    const pointStyles = /** @type {Marks[]} */ (picture.shapes.filter(isPoints));
    for (const shape of picture.shapes.slice(regionCount)) {
      if (shape === pointStyles[0]) this.#points.paint(painter, store, pointStyles, viewport);
      if (isPoints(shape)) continue;
      if (shape.kind === "Marks" && shape.role === "probes") painter.marks(shape, toPixels(shown.probes));
      else if (shape.kind === "Marks" && shape.role === "handles") {
        painter.marks(shape, toPixels(placesOf(shown, "lines")));
      } else painter.paint(shape);
    }
  }

  /** Show the panel's title, any reason why it has no model, and in a comparison its answer at the probe. */
  #showWords() {
    const typesetter = this.#typesetter;
    setText(this.problem, this.panel?.problem ?? "");
    typesetter.write(this.title, this.panel?.title ?? "");
    const why = this.#state.options.compare && this.panel?.why?.place ? this.panel.why : null;
    refill(this.verdict, [why?.verdict, why?.winner, typesetter.dependencies], () =>
      why ? [typesetter.marker(why.winner ?? 0), typesetter.write(element("span"), why.verdict)] : [],
    );
  }

  /**
   * Draw a ring with a dot at its centre. Lengths are in pixels.
   * @type {(centre: XY, radius: number, isSolid: boolean) => void}
   */
  #paintRing([x, y], radius, isSolid) {
    const { context } = this.#painter;
    context.fillStyle = this.#state.theme.ink;
    context.fillRect(x - 1, y - 1, 2, 2);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.strokeStyle = this.#state.theme.ink;
    context.lineWidth = 1.5;
    context.setLineDash(isSolid ? [] : [4, 3]);
    context.stroke();
    context.setLineDash([]);
  }
}
