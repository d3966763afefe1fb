// My scenes: scenes kept by name, and lectures. Each has a key of its own, so that tabs cannot overwrite each other's.

/** @import { Entry, Lecture, Scene } from "../types.js" */
/** @import { JsonStorage } from "../state/storage.js" */
import { fingerprint } from "../state/store.js";

export const FILE_FORMAT = { format: "svmviz-shelf", version: 1 };

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Shelf {
  /** @param {JsonStorage} storage @param {() => void} onChange */
  constructor(storage, onChange) {
    this.storage = storage;
    this.onChange = onChange;
  }

  /** The newest first. @returns {Entry[]} */
  get entries() {
    return this.#newestFirst("shelf:");
  }

  /** Add an entry, or change one. @param {Entry} entry */
  put(entry) {
    this.storage.write(`shelf:${entry.id}`, entry);
    this.onChange();
    return entry;
  }

  /**
   * Keep a scene, unless it is here already: under this name, or under any if the name is not the user's.
   * @param {Scene} scene @param {string} name @param {{ named?: boolean, saved?: number }} options
   */
  add(scene, name, { named = false, saved = Date.now() } = {}) {
    const own = fingerprint(scene);
    const twins = this.entries.filter((entry) => fingerprint(entry.scene) === own);
    const twin = twins.find((entry) => !named || !entry.named || entry.name === name);
    if (twin && !named) return this.put({ ...twin, displaced: false });
    return this.put({ id: twin?.id ?? newId(), name, named, saved, scene });
  }

  /** The last one worked on first. @returns {Lecture[]} */
  get lectures() {
    return this.#newestFirst("lecture:");
  }

  /** One that holds nothing is not kept. @param {Lecture} lecture */
  putLecture(lecture) {
    if (lecture.slides.length || lecture.title) this.storage.write(`lecture:${lecture.id}`, lecture);
    else this.storage.remove(`lecture:${lecture.id}`);
    this.onChange();
  }

  /** @param {string} start */
  #newestFirst(start) {
    const found = this.storage.keys(start).flatMap((key) => this.storage.read(key) ?? []);
    return found.sort((a, b) => b.saved - a.saved);
  }

  /** @param {string} id @returns {Entry | null} */
  get(id) {
    return this.storage.read(`shelf:${id}`);
  }

  /** @param {string} id */
  remove(id) {
    this.storage.remove(`shelf:${id}`);
    this.onChange();
  }
}
