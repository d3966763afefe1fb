// The edits that the mouse, the keys and the buttons share.

/** @import { Setup, XY } from "../types.js" */
/** @import { StageState } from "./state.js" */
/** @import { ToolState } from "./tools.js" */
import { fill } from "../dom.js";
import { added, moved, placesOf, withLayer } from "../state/edits.js";
import { fingerprint } from "../state/store.js";

const LIGHTEST = 0.1; // A smaller weight becomes 0, which leaves the point out.
const HEAVIEST = 1000;

export class Actions {
  #state;
  #tools;
  #setup;
  #say;

  /**
   * @param {object} parts
   * @param {StageState} parts.state
   * @param {ToolState} parts.tools
   * @param {Setup} parts.setup
   * @param {(text: string) => void} parts.say
   */
  constructor({ state, tools, setup, say }) {
    this.#state = state;
    this.#tools = tools;
    this.#setup = setup;
    this.#say = say;
  }

  get #store() {
    return this.#state.store;
  }

  /**
   * Ask for one of the edits in svmviz/live/controls/actions.py. Returns whether it was made.
   * @param {string} name
   * @param {string} [value]
   */
  async askPython(name, value) {
    const reply = await this.#state.editor.edit({ names: ["actions"], name, value });
    this.#say(reply?.error ?? reply?.note ?? "");
    return Boolean(reply?.changes);
  }

  async addClass() {
    const wasAdded = await this.askPython("add_class");
    if (wasAdded) this.#tools.chooseClass(this.#store.scene.classes.length - 1);
  }

  /** Put the class names of an example, or of an attempt at a lesson, into the current language. */
  async followLanguage() {
    const { editor, store, options } = this.#state;
    // In a notebook or a course page, the scene is its author's, and has no switch of language.
    if (options.embedded) return;
    const { language } = this.#setup;
    const { scene, source } = store;
    const hasWords = scene.classes.some((label) => typeof label === "string") || Boolean(scene.x_name);
    if (!hasWords || source.language === language) return;
    const wasEdited = store.edited;
    // A lesson's scene that was not edited comes anew from Python, in the right language.
    if (!source.example && !(options.stepped && wasEdited)) return;
    await editor.edit({ names: ["actions"], name: "translate" });
    if (store.scene === scene || store.source !== source) return;
    store.edit({}, { ...source, language, fingerprint: wasEdited ? source.fingerprint : fingerprint(store.scene) });
  }

  /**
   * Draft one more thing, and switch on the layer that shows it. Returns whether the scene had room for it.
   * @param {"points" | "test" | "probes" | "annotations"} kind
   * @param {XY} place
   */
  add(kind, place) {
    const store = this.#store;
    const count = store.scene[kind].length;
    const limit = this.#setup.limits[kind];
    if (count >= limit) {
      this.#say(fill(this.#setup.words.tooMany, { count: limit }));
      return false;
    }
    if (kind === "probes") this.#state.probe = count;
    if (kind !== "annotations" && !store.scene.layers.includes(kind)) store.draft(withLayer(store.scene, kind, true));
    if (!store.scene.classes.length) store.draft({ classes: [1] });
    store.draft(added(store.scene, kind, this.#newRow(kind, place)));
    return true;
  }

  /**
   * Draft a probe. Returns its index, or null if the scene has no room for it.
   * @param {XY} place
   */
  putProbe(place) {
    const store = this.#store;
    if (this.#state.options.one_probe && store.scene.probes.length) {
      store.draft(moved(store.scene, { kind: "probes", index: 0 }, place));
      return 0;
    }
    return this.add("probes", place) ? store.scene.probes.length - 1 : null;
  }

  /**
   * @param {string} kind
   * @param {XY} place
   */
  #newRow(kind, place) {
    if (kind === "probes") return place;
    if (kind === "annotations") return { text: this.#setup.words.newNote, at: place, to: null };
    return [...place, this.#tools.label];
  }

  addProbeInTheMiddle() {
    const { viewport } = this.#state;
    this.add("probes", viewport.place(viewport.middle));
    this.#store.finish();
  }

  /** @param {number} index of a training point */
  weightOf(index) {
    return this.#store.scene.sample_weight?.[index] ?? 1;
  }

  /**
   * Draft a point's new weight.
   * @param {number} index of a training point
   * @param {number} start its weight when the gesture began
   * @param {number} factor
   */
  weigh(index, start, factor) {
    // A weight of 0 counts as just under the lightest, so that doubling it brings the point back.
    const wanted = (start || LIGHTEST / 1.6) * factor;
    const capped = Math.min(wanted, Math.max(start, HEAVIEST));
    const weight = wanted < LIGHTEST ? 0 : Number(capped.toPrecision(2));
    const { scene } = this.#store;
    const weights = scene.sample_weight ?? scene.points.map(() => 1);
    this.#store.draft({ sample_weight: weights.with(index, weight) });
    const { words } = this.#setup;
    this.#say(fill(weight ? words.weight : words.leftOut, { weight }));
  }

  /** @param {number} factor more than 1 zooms in */
  zoomBy(factor) {
    const { viewport } = this.#state;
    this.#store.edit({ view: viewport.moved(viewport.middle, viewport.middle, factor) });
  }

  /** Move the view so that it holds every point and probe. */
  fit() {
    const kinds = /** @type {const} */ (["points", "test", "probes"]);
    const places = kinds.flatMap((kind) => placesOf(this.#store.scene, kind));
    this.#store.edit({ view: this.#state.viewport.around(places) });
  }
}
