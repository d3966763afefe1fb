// Everything that the hand can do on the plane, by keys. The list that users see is in words.py.

/** @import { Kind, XY } from "../types.js" */
/** @import { Stage } from "./stage.js" */
import { fill, nameOf } from "../dom.js";
import { moved, placesOf, relabelled, removed } from "../state/edits.js";

/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 16; // pixels
const SMALL_STEP = 2;

export class Keyboard {
  /** @type {{ kind: Kind, index: number } | null} */
  selected = null;
  /** @type {XY | null} */
  #cursor = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Where the selection or the cursor is; null while the keyboard is not in use. */
  get place() {
    const place = this.selected && placesOf(this.stage.store.scene, this.selected.kind)[this.selected.index];
    if (!place) this.selected = null;
    return place ?? this.#cursor;
  }

  rest() {
    [this.selected, this.#cursor] = [null, null];
  }

  /** A key on a plane. Returns whether it was ours. @param {KeyboardEvent} event */
  press({ key, shiftKey }) {
    const { stage } = this;
    const { viewport } = stage.planes[0];
    const place = this.place ?? viewport.place([viewport.size[0] / 2, viewport.size[1] / 2]);
    const classes = stage.store.scene.classes.length;
    /** @type {Record<string, () => void>} */
    const actions = {
      enter: () => this.#put("add", "points", place),
      " ": () => this.#put("add", "points", place),
      t: () => this.#put("test", "test", place),
      p: () => this.#put("probe", "probes", place),
      a: () => this.#put("note", "annotations", place),
      w: () => this.#weigh(shiftKey ? 0.5 : 2),
      n: () => this.#select(shiftKey ? -1 : 1),
      delete: () => this.#remove(place),
      backspace: () => this.#remove(place),
      l: () => this.#relabel(),
      escape: () => this.#goTo(null, place),
      "[": () => stage.hand.chooseClass((stage.hand.code + classes - 1) % classes),
      "]": () => stage.hand.chooseClass((stage.hand.code + 1) % classes),
      "+": () => stage.hand.zoomBy(1.4),
      "=": () => stage.hand.zoomBy(1.4),
      "-": () => stage.hand.zoomBy(1 / 1.4),
      f: () => stage.hand.fit(),
      "?": () => stage.help.showModal(),
    };
    if (key in ARROWS) this.#nudge(place, ARROWS[key], shiftKey ? SMALL_STEP : STEP);
    else if (/^\d$/.test(key)) stage.hand.chooseClass((Number(key) + 9) % 10);
    else if (Object.hasOwn(actions, key.toLowerCase())) actions[key.toLowerCase()]();
    else return false;
    stage.repaint();
    return true;
  }

  /** Holding an arrow key down is one gesture. */
  release() {
    if (!this.place) return;
    this.stage.store.finish();
  }

  /** @param {XY} place @param {XY} direction @param {number} step */
  #nudge(place, direction, step) {
    const { store, planes } = this.stage;
    const { viewport } = planes[0];
    const [x, y] = viewport.toPixels(place);
    const [newX, newY] = viewport.place([x + step * direction[0], y + step * direction[1]]);
    /** @type {XY} */
    const to = direction[0] ? [newX, place[1]] : [place[0], newY];
    if (this.selected) store.draft(moved(store.scene, this.selected, to));
    this.#goTo(this.selected, to);
  }

  /** @param {string} tool @param {"points" | "test" | "probes" | "annotations"} kind @param {XY} place */
  #put(tool, kind, place) {
    const { stage } = this;
    if (!stage.hand.may(tool) || !stage.hand.add(kind, place)) return;
    stage.store.finish();
    this.#goTo({ kind, index: stage.store.scene[kind].length - 1 }, place);
    if (tool === "note") stage.editNote();
    else if (tool !== "probe") this.selected = null; // so that the arrows go on to the next place
  }

  /** @param {number} factor */
  #weigh(factor) {
    const { hand } = this.stage;
    if (this.selected?.kind !== "points" || !hand.may("weigh")) return;
    hand.weigh(this.selected.index, hand.weightOf(this.selected.index), factor);
  }

  /** @param {number} by */
  #select(by) {
    const { scene } = this.stage.store;
    const all = this.stage.hand.movable.flatMap((kind) =>
      placesOf(scene, kind).flatMap((at, index) => (Number.isNaN(at[0]) ? [] : { kind, index, at })),
    );
    const now = all.findIndex(({ kind, index }) => kind === this.selected?.kind && index === this.selected.index);
    const next = all.at(now < 0 ? Math.min(0, by) : (now + by) % all.length);
    if (!next) return;
    if (next.kind === "probes") this.stage.explain(next.index);
    this.#goTo(next, next.at);
  }

  /** Remove the selection, or else what lies under the cursor. @param {XY} place */
  #remove(place) {
    const { store, planes, words } = this.stage;
    const thing = this.selected ?? (this.#cursor && planes[0].pick(planes[0].viewport.toPixels(place), STEP));
    if (!thing || !this.stage.hand.may("erase")) return;
    store.edit(removed(store.scene, thing));
    this.#goTo(null, place);
    this.stage.announce(words.removed);
  }

  #relabel() {
    const { selected, stage } = this;
    if ((selected?.kind !== "points" && selected?.kind !== "test") || !stage.hand.may("relabel")) return;
    const chosen = stage.store.scene[selected.kind][selected.index];
    stage.store.edit(relabelled(stage.store.scene, (point) => point === chosen, stage.hand.label));
  }

  /** Move the cursor, keep it in view, and say where it is. @param {Keyboard["selected"]} thing @param {XY} place */
  #goTo(thing, place) {
    const { store, planes, words } = this.stage;
    const { viewport } = planes[0];
    [this.selected, this.#cursor] = [thing, place];
    const pixel = viewport.toPixels(place);
    const inside = viewport.clamp(pixel);
    if (String(inside) !== String(pixel)) store.draft({ view: viewport.moved(pixel, inside) });
    const name =
      thing?.kind === "points" || thing?.kind === "test" ? nameOf(store.scene[thing.kind][thing.index][2]) : "";
    this.stage.announce(fill(words.at[thing?.kind ?? "cursor"], { name, place: place.join(", ") }));
  }
}
