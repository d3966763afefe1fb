// The one owner of a scene, with its undo history. Scenes are never changed in place.

/** @import { Scene, Source, Step, Work } from "../types.js" */

const MOST_UNDOS = 200;
/** Looking around is no edit, and no step of its own. */
const LOOKING = ["view", "focus"];
/** Of these long lists a step holds only the rows that differ, so that the history is small enough to store. */
const LISTS = ["points", "test", "sample_weight"];

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Equal for two scenes that differ only in where they look (a 64-bit FNV-1a hash). @param {Scene} scene */
export function fingerprint(scene) {
  const fields = Object.entries(scene).filter(([name]) => !LOOKING.includes(name));
  let [high, low] = [0x811c9dc5, 0x01000193];
  for (const byte of new TextEncoder().encode(JSON.stringify(fields.sort(([a], [b]) => (a < b ? -1 : 1))))) {
    [high, low] = [Math.imul(high ^ byte, 0x01000193), Math.imul(low ^ byte, 0x5bd1e995)];
  }
  return `${high >>> 0}-${low >>> 0}`;
}

/** The step that leads from one scene to another, in these fields. @type {(from: Scene, to: Scene, names: string[]) => Step} */
function stepBetween(from, to, names) {
  /** @type {Step} */
  const step = { fields: {}, splices: {} };
  for (const name of names) {
    const [a, b] = [from[name], to[name]];
    if (LISTS.includes(name) && Array.isArray(a) && Array.isArray(b)) {
      const shared = Math.min(a.length, b.length);
      let [head, tail] = [0, 0];
      while (head < shared && same(a[head], b[head])) head++;
      while (head + tail < shared && same(a.at(-1 - tail), b.at(-1 - tail))) tail++;
      step.splices[name] = [head, a.length - head - tail, b.slice(head, b.length - tail)];
    } else step.fields[name] = b;
  }
  return step;
}

export class Store {
  /** The scene as it was when the gesture in hand began. @type {Scene | null} */
  before = null;
  /** Called after every change, drafts too. @type {Set<() => void>} */
  listeners = new Set();

  /** @param {Work} work @param {() => void} onFinish called when a change is complete */
  constructor({ scene, source, undos = [], redos = [] }, onFinish = () => {}) {
    this.scene = scene;
    this.source = source;
    this.undos = undos;
    this.redos = redos;
    this.onFinish = onFinish;
  }

  /** What is worth keeping: all but an unfinished gesture. @returns {Work} */
  get work() {
    return { scene: this.before ?? this.scene, source: this.source, undos: this.undos, redos: this.redos };
  }

  /** Whether the scene differs from what can be had again from its source. */
  get edited() {
    return this.source.fingerprint !== fingerprint(this.scene);
  }

  /** A change in the middle of a gesture. @param {Partial<Scene>} changes */
  draft(changes) {
    this.before ??= this.scene;
    this.scene = { ...this.scene, ...changes };
    this.#announce();
  }

  /** End the gesture as one undo step. @param {Source} [source] given if the scene now comes from elsewhere */
  finish(source) {
    const { before, scene } = this;
    if (!before) return;
    const names = Object.keys(scene).filter((name) => !same(scene[name], before[name]));
    if (names.some((name) => !LOOKING.includes(name))) {
      const step = { ...stepBetween(scene, before, names), ...(source && { source: this.source }) };
      [this.undos, this.redos] = [[...this.undos.slice(1 - MOST_UNDOS), step], []];
    }
    [this.before, this.source] = [null, source ?? this.source];
    if (names.length || source) this.onFinish();
    this.#announce();
  }

  abandon() {
    [this.scene, this.before] = [this.before ?? this.scene, null];
    this.#announce();
  }

  /** @param {Partial<Scene>} changes @param {Source} [source] */
  edit(changes, source) {
    this.finish();
    [this.before, this.scene] = [this.scene, { ...this.scene, ...changes }];
    this.finish(source);
  }

  undo() {
    this.finish();
    this.#take(this.undos, this.redos);
  }

  redo() {
    this.finish();
    this.#take(this.redos, this.undos);
  }

  /** @param {Step[]} from @param {Step[]} to */
  #take(from, to) {
    const [step, { scene, source }] = [from.pop(), this];
    if (!step) return;
    const changes = { ...step.fields };
    for (const [name, [at, count, rows]] of Object.entries(step.splices)) {
      changes[name] = /** @type {unknown[]} */ (scene[name]).toSpliced(at, count, ...rows);
    }
    [this.scene, this.source] = [{ ...scene, ...changes }, step.source ?? source];
    to.push({ ...stepBetween(this.scene, scene, Object.keys(changes)), ...(step.source && { source }) });
    this.onFinish();
    this.#announce();
  }

  #announce() {
    for (const listener of [...this.listeners]) listener();
  }
}
