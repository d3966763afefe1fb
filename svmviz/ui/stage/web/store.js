// The browser's copy of one scene, with its undo history. It outlives the stage, which each page mounts anew.
// Scenes are never changed in place. How edits are merged is told in svmviz/ui/desk.py.

/** @import { Report, Scene } from "./types.js" */
import { keep, recall } from "./storage.js";

const MOST_UNDOS = 200;
/** Looking around is no step of its own. */
const LOOKING = ["view", "focus"];

/** @param {Scene} a @param {Scene} b */
function differences(a, b) {
  return Object.keys(b).filter((name) => a[name] !== b[name] && JSON.stringify(a[name]) !== JSON.stringify(b[name]));
}

/** @param {Scene} scene @param {string[]} names @returns {Partial<Scene>} */
function only(scene, names) {
  return Object.fromEntries(names.map((name) => [name, scene[name]]));
}

export class Store {
  /** @param {Report} report @param {() => void} commit sends all pending edits */
  constructor(report, commit) {
    this.commit = commit;
    this.key = `scene:${report.slot}`;
    this.origin = report.origin;
    /** @type {Scene} */
    this.scene = report.scene;
    this.seen = report;
    /** The revision in which each field was last edited, until the server has it. @type {Record<string, number>} */
    this.edited = {};
    /** The scene as it was when the gesture in hand began. @type {Scene | null} */
    this.before = null;
    /** Each step holds the fields to put back. @type {Partial<Scene>[]} */
    this.undos = [];
    /** @type {Partial<Scene>[]} */
    this.redos = [];
    /** @type {Set<() => void>} */
    this.listeners = new Set();

    const saved = recall(this.key);
    const earlier = saved && { ...report.scene, ...saved.scene };
    if (earlier && saved.origin === report.origin && !report.insists) {
      this.scene = earlier;
      this.claimAll();
    } else {
      if (earlier) this.#record(earlier); // the work that this scene replaces is one Undo away
      if (report.insists) this.#save();
    }
  }

  /** A new session of the server knows nothing of this scene: every field is ours to send. */
  claimAll() {
    for (const name of Object.keys(this.scene)) this.edited[name] = 0;
  }

  /** Stamp the edits that are leaving with their revision. @param {number} revision */
  outgoing(revision) {
    for (const name of Object.keys(this.edited)) this.edited[name] ||= revision;
    return Object.keys(this.edited).length ? { scene: this.before ?? this.scene, edited: { ...this.edited } } : null;
  }

  /** Whether there are edits that no commit has carried yet. */
  get unsent() {
    return Object.values(this.edited).includes(0);
  }

  /** Take the server's scene, but for the fields that were edited here since it last heard. @param {Report} report */
  receive(report) {
    const last = this.seen;
    if (report.session !== last.session) {
      this.seen = report;
      this.claimAll();
      return;
    }
    if (report.revision <= last.revision && report.version <= last.version) return;
    this.seen = report;
    for (const [name, revision] of Object.entries(this.edited)) {
      if (revision && revision <= report.revision) delete this.edited[name];
    }
    const held = this.before ? differences(this.before, this.scene) : [];
    const theirs = differences(this.scene, report.scene).filter(
      (name) => !(name in this.edited || held.includes(name)),
    );
    if (!theirs.length) return;
    const previous = this.scene;
    this.scene = { ...this.scene, ...only(report.scene, theirs) };
    if (this.before) this.before = { ...this.before, ...only(report.scene, theirs) };
    if (report.version > last.version) this.#record(previous);
    this.#save();
    this.#announce();
  }

  /** A change in the middle of a gesture. @param {Partial<Scene>} changes */
  draft(changes) {
    this.before ??= this.scene;
    this.scene = { ...this.scene, ...changes };
    this.#announce();
  }

  /** End the gesture: one undo step, one commit. */
  finish() {
    const before = this.before;
    if (!before) return;
    this.before = null;
    this.#record(before);
    this.#send(differences(before, this.scene));
  }

  abandon() {
    this.scene = this.before ?? this.scene;
    this.before = null;
    this.#announce();
  }

  /** @param {Partial<Scene>} changes */
  edit(changes) {
    this.draft(changes);
    this.finish();
  }

  undo() {
    this.#step(this.undos, this.redos);
  }

  redo() {
    this.#step(this.redos, this.undos);
  }

  /** @param {Partial<Scene>[]} from @param {Partial<Scene>[]} to */
  #step(from, to) {
    this.finish();
    const step = from.pop();
    if (!step) return;
    to.push(only(this.scene, Object.keys(step)));
    this.scene = { ...this.scene, ...step };
    this.#send(Object.keys(step));
  }

  /** @param {Scene} before */
  #record(before) {
    const names = differences(this.scene, before);
    if (names.every((name) => LOOKING.includes(name))) return;
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), only(before, names)];
    this.redos = [];
  }

  /** @param {string[]} names */
  #send(names) {
    for (const name of names) this.edited[name] = 0;
    if (names.length) {
      this.#save();
      this.commit();
    }
    this.#announce();
  }

  #save() {
    keep(this.key, { scene: this.before ?? this.scene, origin: this.origin });
  }

  #announce() {
    for (const listener of this.listeners) listener();
  }
}
