// My scenes: scenes kept by name, and lectures. Each has a key of its own, so that tabs cannot overwrite each other's.

/** @import { Entry, Lecture, Scene, Slide } from "../types.js" */
/** @import { JsonStorage } from "./storage.js" */
import { askToPersist } from "./storage.js";
import { fingerprint } from "./store.js";

const NUMBER_AT_END = / \(\d+\)$/;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Return the name if it is not taken, or else the name with the first number that makes it new: "Week 3 (2)".
 * @param {string} name
 * @param {string[]} taken
 */
export function numbered(name, taken) {
  if (!name || !taken.includes(name)) return name;
  const stem = name.replace(NUMBER_AT_END, "");
  let number = 2;
  while (taken.includes(`${stem} (${number})`)) number += 1;
  return `${stem} (${number})`;
}

export class Shelf {
  #storage;
  #blank;
  #onChange;

  /**
   * @param {JsonStorage} storage
   * @param {Scene} blank has every field, which a scene stored by an earlier release may lack
   * @param {() => void} onChange
   */
  constructor(storage, blank, onChange) {
    this.#storage = storage;
    this.#blank = blank;
    this.#onChange = onChange;
  }

  /**
   * The saved scenes, the newest first.
   * @returns {Entry[]}
   */
  get entries() {
    return this.#newestFirst("shelf:");
  }

  /**
   * The lectures, the one last worked on first.
   * @returns {Lecture[]}
   */
  get lectures() {
    return this.#newestFirst("lecture:");
  }

  /** @param {string} start of the keys */
  #newestFirst(start) {
    const found = this.#storage.keys(start).flatMap((key) => this.#storage.read(key) ?? []);
    return found.sort((a, b) => b.saved - a.saved);
  }

  /** @type {(id: string) => Entry | null} */
  get(id) {
    return this.#storage.read(`shelf:${id}`);
  }

  /**
   * Add an entry, or change one. Returns the entry.
   * @param {Entry} entry
   */
  put(entry) {
    this.#storage.write(`shelf:${entry.id}`, entry);
    this.#onChange();
    return entry;
  }

  /** @param {string} id */
  remove(id) {
    this.#storage.remove(`shelf:${id}`);
    this.#onChange();
  }

  /**
   * Return whether an entry or a lecture found room in the browser's storage, and so will outlast the page.
   * @param {Entry | Lecture} item
   */
  isStored(item) {
    return this.#storage.isStored(`${"slides" in item ? "lecture" : "shelf"}:${item.id}`);
  }

  /**
   * Return this name, with a number if another entry has it.
   * @param {string} name
   * @param {string} [id] of the entry that is to have it
   */
  unusedName(name, id) {
    const taken = this.entries.filter((entry) => entry.id !== id).map((entry) => entry.name);
    return numbered(name, taken);
  }

  /**
   * Keep a copy that the user did not ask for, unless the scene is here already. Returns its entry.
   * @param {Scene} scene
   * @param {string} name
   */
  keep(scene, name) {
    const [existing] = this.#entriesOf(scene);
    if (existing) return this.put({ ...existing, displaced: false });
    return this.put({ id: newId(), name: this.unusedName(name), saved: Date.now(), scene });
  }

  /**
   * Save a scene under the user's name, and return its entry. No other scene is overwritten: if the name is taken,
   * this one gets a number. The same scene is not saved twice under one name.
   * @param {Scene} scene
   * @param {string} name
   */
  save(scene, name, saved = Date.now()) {
    askToPersist();
    const copies = this.#entriesOf(scene).filter((entry) => isComparison(entry.scene) === isComparison(scene));
    const sameName = copies.find((entry) => entry.name === name || entry.name.replace(NUMBER_AT_END, "") === name);
    const existing = sameName ?? copies.find((entry) => !entry.named);
    const id = existing?.id ?? newId();
    return this.put({ id, name: sameName?.name ?? this.unusedName(name, id), named: true, saved, scene });
  }

  /** @param {Scene} scene */
  #entriesOf(scene) {
    const wanted = this.#contentOf(scene);
    // Counting the points is much quicker than comparing them.
    const candidates = this.entries.filter((entry) => entry.scene.points.length === scene.points.length);
    return candidates.filter((entry) => this.#contentOf(entry.scene) === wanted);
  }

  /**
   * Return a fingerprint that is the same before and after Python has read the scene.
   * @param {Scene} scene
   */
  #contentOf(scene) {
    const whole = { ...this.#blank, ...scene };
    const hasWeights = whole.sample_weight?.some((weight) => weight !== 1);
    const sample_weight = hasWeights ? whole.sample_weight : null;
    return fingerprint({ ...whole, layers: whole.layers.toSorted(), sample_weight });
  }

  /**
   * Add a lecture, or change one. One that holds nothing is removed.
   * @param {Lecture} lecture
   */
  putLecture(lecture) {
    askToPersist();
    if (lecture.slides.length || lecture.title) this.#storage.write(`lecture:${lecture.id}`, lecture);
    else this.#storage.remove(`lecture:${lecture.id}`);
    this.#onChange();
  }

  /**
   * Add a lecture from a file, unless the same one is here already. Returns the one on the shelf.
   * @param {{ title: string, slides: Slide[] }} lecture
   */
  addLecture({ title, slides }) {
    const wanted = this.#contentOfSlides(slides);
    const existing = this.lectures.find(
      (other) => other.title === title && this.#contentOfSlides(other.slides) === wanted,
    );
    if (existing) return existing;
    const lecture = { id: newId(), title, saved: Date.now(), slides };
    this.putLecture(lecture);
    return lecture;
  }

  /**
   * Return a text that is equal for two lectures exactly when their slides are the same.
   * @param {Slide[]} slides
   */
  #contentOfSlides(slides) {
    const contents = slides.map(
      ({ scene, title, caption, staged, formulas = [], beside = null, text_only = false }) => {
        const picture = [this.#contentOf(scene), scene.view, scene.focus, isComparison(scene)];
        return [picture, title, caption, staged, formulas, beside, text_only];
      },
    );
    return JSON.stringify(contents);
  }
}

/**
 * Return whether a saved scene is shown as the panels of a comparison.
 * @param {Scene} scene
 */
export function isComparison(scene) {
  return scene.show_panels ?? scene.panels?.length > 0;
}
