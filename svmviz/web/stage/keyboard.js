// Everything that the mouse can do on the plane, by keys. The list that users see is in svmviz/live/words.py.

/** @import { Kind, Setup, Thing, XY } from "../types.js" */
/** @import { Actions } from "./actions.js" */
/** @import { StageState } from "./state.js" */
/** @import { ToolState } from "./tools.js" */
import { fill, nameOf } from "../dom.js";
import { moved, placesOf, relabelled, removed } from "../state/edits.js";

/** @typedef {{ kind: Kind, index: number }} Selection */
/**
 * @typedef {object} Helpers
 * @property {(pixel: XY, reach: number) => Thing | null} pick
 * @property {(text: string) => void} announce
 * @property {() => void} onNewNote
 * @property {() => void} onHelp
 */

/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 16; // pixels
const SMALL_STEP = 2;
const ZOOM = 1.4;

export class Keyboard {
  /** @type {Selection | null} */
  selected = null;
  /** @type {XY | null} */
  #cursorPlace = null;
  #state;
  #tools;
  #actions;
  #words;
  #helpers;

  /**
   * @param {object} parts
   * @param {StageState} parts.state
   * @param {ToolState} parts.tools
   * @param {Actions} parts.actions
   * @param {Setup["words"]} parts.words
   * @param {Helpers} parts.helpers
   */
  constructor({ state, tools, actions, words, helpers }) {
    this.#state = state;
    this.#tools = tools;
    this.#actions = actions;
    this.#words = words;
    this.#helpers = helpers;
  }

  get #store() {
    return this.#state.store;
  }

  /** Where the selection or the cursor is. It is null while the keyboard is not in use. */
  get cursor() {
    const selectedPlace = this.selected && placesOf(this.#store.scene, this.selected.kind)[this.selected.index];
    if (!selectedPlace) this.selected = null; // Another edit has removed it.
    const place = selectedPlace ?? this.#cursorPlace;
    return place && { place, isSelection: Boolean(this.selected) };
  }

  /** Drop the selection and the cursor. */
  reset() {
    this.selected = null;
    this.#cursorPlace = null;
  }

  /**
   * Act on a key that was pressed on a plane. Returns whether it has a meaning here.
   * @param {KeyboardEvent} event
   */
  press({ key, shiftKey }) {
    const { viewport } = this.#state;
    const place = this.cursor?.place ?? viewport.place(viewport.middle);
    /** @type {Record<string, () => void>} */
    const commands = {
      enter: () => this.#add("add", "points", place),
      " ": () => this.#add("add", "points", place),
      t: () => this.#add("test", "test", place),
      p: () => this.#putProbe(place),
      a: () => this.#add("note", "annotations", place),
      w: () => this.#weigh(shiftKey ? 0.5 : 2),
      n: () => this.#selectNext(shiftKey ? -1 : 1),
      delete: () => this.#remove(place),
      backspace: () => this.#remove(place),
      l: () => this.#relabel(),
      escape: () => this.#goTo(null, place),
      "[": () => this.#chooseNextClass(-1),
      "]": () => this.#chooseNextClass(1),
      "+": () => this.#actions.zoomBy(ZOOM),
      "=": () => this.#actions.zoomBy(ZOOM),
      "-": () => this.#actions.zoomBy(1 / ZOOM),
      f: () => this.#actions.fit(),
      "?": () => this.#helpers.onHelp(),
    };
    if (key in ARROWS) this.#nudge(place, ARROWS[key], shiftKey ? SMALL_STEP : STEP);
    else if (/^\d$/.test(key)) this.#tools.chooseClass(key === "0" ? 9 : Number(key) - 1);
    else if (Object.hasOwn(commands, key.toLowerCase())) commands[key.toLowerCase()]();
    else return false;
    return true;
  }

  /** End the gesture when a key comes up, so that holding an arrow key is one undo step. */
  release() {
    if (this.cursor) this.#store.finish();
  }

  /** @param {number} direction 1 or −1 */
  #chooseNextClass(direction) {
    const count = this.#store.scene.classes.length;
    this.#tools.chooseClass((this.#tools.code + direction + count) % count);
  }

  /**
   * Move the cursor, and what is selected, by `step` pixels in a direction.
   * @type {(place: XY, direction: XY, step: number) => void}
   */
  #nudge(place, [right, down], step) {
    const { viewport, store } = this.#state;
    const [across, below] = viewport.toPixels(place);
    const [x, y] = viewport.place([across + step * right, below + step * down]);
    // The other coordinate keeps all its digits.
    /** @type {XY} */
    const target = right ? [x, place[1]] : [place[0], y];
    if (this.selected) store.draft(moved(store.scene, this.selected, target));
    this.#goTo(this.selected, target);
  }

  /**
   * Add a point or an annotation at the cursor, if that tool is allowed.
   * @type {(tool: string, kind: "points" | "test" | "annotations", place: XY) => void}
   */
  #add(tool, kind, place) {
    if (!this.#tools.allows(tool) || !this.#actions.add(kind, place)) return;
    this.#store.finish();
    this.#goTo({ kind, index: this.#store.scene[kind].length - 1 }, place);
    if (kind === "annotations") this.#helpers.onNewNote();
    // A new point is not kept selected, so that the arrows go on to the place of the next one.
    if (kind === "points" || kind === "test") this.selected = null;
  }

  /** @param {XY} place */
  #putProbe(place) {
    const index = this.#tools.allows("probe") ? this.#actions.putProbe(place) : null;
    if (index === null) return;
    this.#store.finish();
    this.#goTo({ kind: "probes", index }, place);
  }

  /** @param {number} factor */
  #weigh(factor) {
    if (this.selected?.kind !== "points" || !this.#tools.allows("weigh")) return;
    const { index } = this.selected;
    this.#actions.weigh(index, this.#actions.weightOf(index), factor);
  }

  /**
   * Select the next thing that can be moved, or the previous one if `direction` is −1.
   * @param {number} direction 1 or −1
   */
  #selectNext(direction) {
    const { scene } = this.#store;
    const things = this.#tools.movable
      .flatMap((kind) => placesOf(scene, kind).map((place, index) => ({ kind, index, place })))
      .filter(({ place }) => !Number.isNaN(place[0])); // A note without an arrow has no tip.
    const current = things.findIndex(
      ({ kind, index }) => kind === this.selected?.kind && index === this.selected.index,
    );
    const first = direction > 0 ? 0 : -1;
    const next = things.at(current < 0 ? first : (current + direction) % things.length);
    if (!next) return;
    if (next.kind === "probes") this.#state.explain(next.index);
    this.#goTo(next, next.place);
  }

  /**
   * Remove the selection, or else what lies under the cursor.
   * @param {XY} place
   */
  #remove(place) {
    const { viewport, store } = this.#state;
    const thing = this.selected ?? (this.#cursorPlace && this.#helpers.pick(viewport.toPixels(place), STEP));
    if (!thing || !this.#tools.allows("erase")) return;
    store.edit(removed(store.scene, thing));
    this.#goTo(null, place);
    this.#helpers.announce(this.#words.removed);
  }

  #relabel() {
    const selectedPoint = this.#selectedPoint;
    if (!selectedPoint || !this.#tools.allows("relabel")) return;
    this.#store.edit(relabelled(this.#store.scene, (point) => point === selectedPoint, this.#tools.label));
  }

  /** The training or test point that is selected, if one is. */
  get #selectedPoint() {
    const { selected } = this;
    if (selected?.kind !== "points" && selected?.kind !== "test") return null;
    return this.#store.scene[selected.kind][selected.index];
  }

  /**
   * Move the cursor, keep it in view, and tell a screen reader where it is.
   * @param {Selection | null} selection
   * @param {XY} place
   */
  #goTo(selection, place) {
    const { viewport, store } = this.#state;
    this.selected = selection;
    this.#cursorPlace = place;
    const pixel = viewport.toPixels(place);
    const inside = viewport.clamp(pixel);
    if (String(inside) !== String(pixel)) store.draft({ view: viewport.moved(pixel, inside) });
    const point = this.#selectedPoint;
    const sentence = this.#words.at[selection?.kind ?? "cursor"];
    this.#helpers.announce(fill(sentence, { name: point ? nameOf(point[2]) : "", place: place.join(", ") }));
  }
}
