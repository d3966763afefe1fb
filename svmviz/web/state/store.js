// The one owner of a scene, with its undo history. A scene is never changed in place.

/** @import { Scene, Source, Step, Work } from "../types.js" */

const MOST_UNDOS = 200;
/** These fields only say how the scene is looked at. Changing them is no edit, and no undo step. */
const VIEWING_FIELDS = ["view", "focus", "show_panels"];
/** Of these long lists an undo step holds only the rows that differ, so that the history is small enough to store. */
const LONG_LISTS = ["points", "test", "sample_weight"];

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * Return a short text that is equal for two scenes that differ only in how they are looked at.
 * It is made of two 32-bit hashes in the manner of FNV-1a.
 * @param {Scene} scene
 */
export function fingerprint(scene) {
  const fields = Object.entries(scene).filter(([name]) => !VIEWING_FIELDS.includes(name));
  fields.sort(([a], [b]) => (a < b ? -1 : 1));
  let high = 0x811c9dc5;
  let low = 0x01000193;
  for (const byte of new TextEncoder().encode(JSON.stringify(fields))) {
    high = Math.imul(high ^ byte, 0x01000193);
    low = Math.imul(low ^ byte, 0x5bd1e995);
  }
  return `${high >>> 0}-${low >>> 0}`;
}

/**
 * Return the step that leads from one scene to another.
 * @param {Scene} from
 * @param {Scene} to
 * @param {string[]} names of the fields that differ
 * @returns {Step}
 */
function stepBetween(from, to, names) {
  /** @type {Step} */
  const step = { fields: {}, splices: {} };
  for (const name of names) {
    const old = from[name];
    const wanted = to[name];
    if (LONG_LISTS.includes(name) && Array.isArray(old) && Array.isArray(wanted)) {
      step.splices[name] = spliceBetween(old, wanted);
    } else step.fields[name] = wanted;
  }
  return step;
}

/**
 * Return how one list becomes another: where to start, how many rows to remove, and the rows to put there.
 * @param {unknown[]} from
 * @param {unknown[]} to
 * @returns {[number, number, unknown[]]}
 */
function spliceBetween(from, to) {
  const shorter = Math.min(from.length, to.length);
  let sameAtStart = 0;
  while (sameAtStart < shorter && same(from[sameAtStart], to[sameAtStart])) sameAtStart++;
  let sameAtEnd = 0;
  while (sameAtStart + sameAtEnd < shorter && same(from.at(-1 - sameAtEnd), to.at(-1 - sameAtEnd))) sameAtEnd++;
  return [sameAtStart, from.length - sameAtStart - sameAtEnd, to.slice(sameAtStart, to.length - sameAtEnd)];
}

export class Store {
  /**
   * During a gesture, the scene as it was when the gesture began. Otherwise null.
   * @type {Scene | null}
   */
  beforeGesture = null;
  /**
   * These are called after every change, drafts too.
   * @type {Set<() => void>}
   */
  listeners = new Set();

  /**
   * @param {Work} work
   * @param {() => void} onFinish called when a change is complete
   */
  constructor({ scene, source, undos = [], redos = [] }, onFinish = () => {}) {
    this.scene = scene;
    this.source = source;
    this.undos = undos;
    this.redos = redos;
    this.onFinish = onFinish;
  }

  /**
   * What is worth keeping: everything but an unfinished gesture.
   * @returns {Work}
   */
  get work() {
    return { scene: this.beforeGesture ?? this.scene, source: this.source, undos: this.undos, redos: this.redos };
  }

  /** Whether the scene differs from what can be had again from its source. */
  get edited() {
    return this.source.fingerprint !== fingerprint(this.scene);
  }

  /** Whether a drag is under way. */
  get inGesture() {
    return this.beforeGesture !== null;
  }

  /**
   * Return what a field held before its last change. Returns null if it has not changed since the scene was opened.
   * @param {string} name
   */
  earlierValue(name) {
    const step = this.undos.findLast(({ fields, source }) => source || name in fields);
    return step && !step.source ? step.fields[name] : null;
  }

  /**
   * Make a change in the middle of a gesture.
   * @param {Partial<Scene>} changes
   */
  draft(changes) {
    this.beforeGesture ??= this.scene;
    this.scene = { ...this.scene, ...changes };
    this.#announce();
  }

  /**
   * End the gesture, and make it one undo step.
   * @param {Source} [source] given if the scene now comes from elsewhere
   */
  finish(source) {
    const { beforeGesture: before, scene } = this;
    if (!before) return;
    const changed = Object.keys(scene).filter((name) => !same(scene[name], before[name]));
    if (changed.some((name) => !VIEWING_FIELDS.includes(name))) {
      const step = stepBetween(scene, before, changed);
      if (source) step.source = this.source;
      this.undos = [...this.undos, step].slice(-MOST_UNDOS);
      this.redos = [];
    }
    this.beforeGesture = null;
    if (source) this.source = source;
    if (changed.length || source) this.onFinish();
    this.#announce();
  }

  /** End the gesture, and take back all that it drafted. */
  abandon() {
    this.scene = this.beforeGesture ?? this.scene;
    this.beforeGesture = null;
    this.#announce();
  }

  /**
   * Make a change that is an undo step of its own.
   * @param {Partial<Scene>} changes
   * @param {Source} [source] given if the scene now comes from elsewhere
   */
  edit(changes, source) {
    this.finish();
    this.beforeGesture = this.scene;
    this.scene = { ...this.scene, ...changes };
    this.finish(source);
  }

  undo() {
    this.finish();
    this.#takeStep(this.undos, this.redos);
  }

  redo() {
    this.finish();
    this.#takeStep(this.redos, this.undos);
  }

  /**
   * Apply the last step of one list, and put its opposite on the other.
   * @param {Step[]} steps
   * @param {Step[]} opposites
   */
  #takeStep(steps, opposites) {
    const step = steps.pop();
    if (!step) return;
    const { scene, source } = this;
    const changes = { ...step.fields };
    for (const [name, [start, count, rows]] of Object.entries(step.splices)) {
      changes[name] = /** @type {unknown[]} */ (scene[name]).toSpliced(start, count, ...rows);
    }
    this.scene = { ...scene, ...changes };
    const opposite = stepBetween(this.scene, scene, Object.keys(changes));
    if (step.source) {
      this.source = step.source;
      opposite.source = source;
    }
    opposites.push(opposite);
    this.onFinish();
    this.#announce();
  }

  #announce() {
    for (const listener of [...this.listeners]) listener();
  }
}
