// What the user is holding, a tool and a class, and the actions that mouse, keys and buttons share.

/** @import { Kind, Label, XY } from "../types.js" */
/** @import { Stage } from "./stage.js" */
import { fill } from "../dom.js";
import { added, placesOf, withLayer } from "../state/edits.js";

const LIGHTEST = 0.1; // below this a weight is 0, which leaves the point out
const HEAVIEST = 1000;

export class Hand {
  /** The chosen class is found by its name, and after a renaming by its place. @type {{ label?: Label, code: number }} */
  #chosen = { code: 0 };
  #tool = "add";

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  get store() {
    return this.stage.store;
  }

  /** The kinds of thing that can be dragged. @returns {Kind[]} */
  get movable() {
    const { layers } = this.stage.shown;
    const allowed = {
      points: layers.includes("points") && (this.may("add") || this.may("move")),
      test: layers.includes("test") && this.may("test"),
      probes: layers.includes("probes"),
      lines: true,
      annotations: this.may("note"),
      tips: this.may("note"),
    };
    const kinds = /** @type {Kind[]} */ (Object.keys(allowed));
    return kinds.filter((kind) => allowed[kind] && !(kind in this.stage.data.show));
  }

  get tool() {
    return this.may(this.#tool) ? this.#tool : (this.stage.data.tools[0] ?? "move");
  }

  /** The class to draw with: its place, and its label. */
  get code() {
    const { classes } = this.store.scene;
    const found = classes.indexOf(this.#chosen.label ?? "");
    const code = found >= 0 ? found : Math.max(0, Math.min(this.#chosen.code, classes.length - 1));
    this.#chosen = { label: classes[code], code };
    return code;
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
    this.stage.flash("");
    this.stage.repaint();
  }

  /** @param {number} code */
  chooseClass(code) {
    if (!(code < this.store.scene.classes.length)) return;
    this.#chosen = { code };
    this.chooseTool(["spray", "relabel", "test"].includes(this.tool) ? this.tool : "add");
  }

  /** An edit that Python works out. Returns whether it was made. @param {string} name @param {string} [value] */
  async edit(name, value) {
    const reply = await this.stage.editor.edit({ names: ["actions"], name, value });
    this.stage.flash(reply?.error ?? reply?.note ?? "");
    return Boolean(reply?.changes);
  }

  async addClass() {
    if (await this.edit("add_class")) this.chooseClass(this.store.scene.classes.length - 1);
  }

  /** Draft one more thing, on a layer that shows it. Returns whether there was room. @param {"points" | "test" | "probes" | "annotations"} kind @param {XY} place */
  add(kind, place) {
    const { store, stage } = this;
    const [count, most] = [store.scene[kind].length, stage.setup.limits[kind]];
    if (count >= most) {
      stage.flash(fill(stage.words.tooMany, { count: most }));
      return false;
    }
    if (kind === "probes") stage.probe = count;
    if (kind !== "annotations" && !store.scene.layers.includes(kind)) store.draft(withLayer(store.scene, kind, true));
    if (!store.scene.classes.length) store.draft({ classes: [1] });
    const rows = { probes: place, annotations: { text: stage.words.newNote, at: place, to: null } };
    store.draft(added(store.scene, kind, kind === "points" || kind === "test" ? [...place, this.label] : rows[kind]));
    return true;
  }

  /** @param {number} index */
  weightOf(index) {
    return this.store.scene.sample_weight?.[index] ?? 1;
  }

  /** Draft a point's weight, some factor from what it was. @param {number} index @param {number} from @param {number} factor */
  weigh(index, from, factor) {
    const wanted = (from || LIGHTEST / 1.6) * factor;
    const weight = wanted < LIGHTEST ? 0 : Number(Math.min(wanted, Math.max(from, HEAVIEST)).toPrecision(2));
    const { sample_weight, points } = this.store.scene;
    this.store.draft({ sample_weight: (sample_weight ?? points.map(() => 1)).with(index, weight) });
    this.stage.flash(fill(weight ? this.stage.words.weight : this.stage.words.leftOut, { weight }));
  }

  /** @param {number} zoom */
  zoomBy(zoom) {
    /** @type {XY} */
    const middle = [this.stage.size[0] / 2, this.stage.size[1] / 2];
    this.store.edit({ view: this.stage.planes[0].viewport.moved(middle, middle, zoom) });
  }

  fit() {
    const places = /** @type {const} */ (["points", "test", "probes"]).flatMap((kind) =>
      placesOf(this.store.scene, kind),
    );
    this.store.edit({ view: this.stage.planes[0].viewport.around(places) });
  }

  /** Put a probe in the middle of the plane. */
  probeMiddle() {
    const { size, planes } = this.stage;
    this.add("probes", planes[0].viewport.place([size[0] / 2, size[1] / 2]));
    this.store.finish();
  }
}
