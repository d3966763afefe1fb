// What the user is holding, a tool and a class, and the actions that mouse, keys and buttons share.

/** @import { XY } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { withLayer, withNewClass } from "./edits.js";
import { placesOf } from "./plane.js";

export class Hand {
  #code = 0;
  #tool = "add";

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  get store() {
    return this.stage.store;
  }

  /** The fields of the scene whose places can be dragged. @returns {("points" | "probes" | "lines")[]} */
  get movable() {
    const { layers } = this.stage.shown;
    /** @type {("points" | "probes" | "lines")[]} */
    const kinds = ["points", "probes", "lines"];
    const allowed = { points: this.may("add") || this.may("move"), probes: true, lines: true };
    return kinds.filter(
      (kind) => allowed[kind] && !(kind in this.stage.data.show) && (kind === "lines" || layers.includes(kind)),
    );
  }

  get tool() {
    return this.may(this.#tool) ? this.#tool : (this.stage.data.tools[0] ?? "move");
  }

  /** The class to draw with: its place, and its label. */
  get code() {
    return Math.max(0, Math.min(this.#code, this.store.scene.classes.length - 1));
  }

  get label() {
    return this.store.scene.classes[this.code];
  }

  /** @param {string} tool */
  may(tool) {
    return this.stage.data.tools.includes(tool);
  }

  /** @param {string} tool */
  chooseTool(tool) {
    this.#tool = tool;
    this.stage.repaint();
  }

  /** @param {number} code */
  chooseClass(code) {
    if (!(code < this.store.scene.classes.length)) return;
    this.#code = code;
    this.chooseTool(["spray", "relabel"].includes(this.tool) ? this.tool : "add");
  }

  addClass() {
    this.store.edit(withNewClass(this.store.scene));
    this.chooseClass(this.store.scene.classes.length - 1);
  }

  /** Draft a point of the chosen class. Returns whether there was room. @param {XY} place */
  addPoint(place) {
    if (this.store.scene.points.length >= this.stage.data.limits.points)
      return this.stage.flash(this.stage.words.tooManyPoints);
    if (!this.store.scene.classes.length) this.store.draft(withNewClass(this.store.scene));
    this.#reveal("points");
    this.store.draft({ points: [...this.store.scene.points, [...place, this.label]] });
    return true;
  }

  /** @param {XY} place */
  addProbe(place) {
    const { probes } = this.store.scene;
    if (probes.length >= this.stage.data.limits.probes) return this.stage.flash(this.stage.words.tooManyProbes);
    this.stage.probe = probes.length;
    this.#reveal("probes");
    this.store.draft({ probes: [...probes, place] });
    return true;
  }

  /** Nothing is added unseen. @param {string} layer */
  #reveal(layer) {
    if (!this.store.scene.layers.includes(layer)) this.store.draft(withLayer(this.store.scene, layer, true));
  }

  clear() {
    this.store.edit({ points: [], probes: [], lines: [], label_positions: {}, focus: null, credit: "" });
    this.stage.flash(this.stage.words.cleared);
  }

  /** @param {number} zoom */
  zoomBy(zoom) {
    /** @type {XY} */
    const middle = [this.stage.size[0] / 2, this.stage.size[1] / 2];
    this.store.edit({ view: this.stage.planes[0].viewport.moved(middle, middle, zoom) });
  }

  fit() {
    const { scene } = this.store;
    this.store.edit({ view: this.stage.planes[0].viewport.around([...placesOf(scene, "points"), ...scene.probes]) });
  }

  /** Put a probe in the middle of the plane. */
  probeMiddle() {
    const { size, planes } = this.stage;
    this.addProbe(planes[0].viewport.place([size[0] / 2, size[1] / 2]));
    this.store.finish();
  }
}
