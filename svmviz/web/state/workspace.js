// All the scenes of one tab. Each has a slot: "main", or the name of a lesson's step.
// The tab's own storage brings its work back after a reload. The shared storage gives a new tab the latest of any tab.

/** @import { Entry, Scene, Source, Start, Step, Work } from "../types.js" */
/** @import { JsonStorage } from "./storage.js" */
import { newId, Shelf } from "./shelf.js";
import { askToPersist } from "./storage.js";
import { fingerprint, Store, same } from "./store.js";

export const MAIN = "main";
/** Slots whose names begin so are never stored: what is dragged during a talk does not change the lecture. */
export const TALK = "talk:";
const MOST_HISTORY = 500_000; // characters stored with one scene; browsers allow about ten times that in all

/**
 * @typedef {object} Owner
 * @property {Scene} blank has every field, which a scene stored by an earlier release may lack
 * @property {() => void} onChange
 * @property {(entry: Entry) => void} onShelved
 */
/**
 * @typedef {object} Slot
 * @property {Store} store
 * @property {string} origin names the scene that the work began from
 * @property {string} [stamp] names the stored state that the work follows on from
 */
/** @typedef {Work & { origin: string | null, stamp?: string, compared?: boolean }} SavedWork */

/** @param {Work} work */
const isEdited = ({ scene, source }) => source.fingerprint !== fingerprint(scene);

export class Workspace {
  /** @type {Map<string, Slot>} */
  slots = new Map();
  /**
   * Whether the main scene was last seen as the panels of a comparison. It is undefined if that is not known.
   * @type {boolean | undefined}
   */
  compared;
  /**
   * The main work as this tab last saved or loaded it.
   * @type {Work | null}
   */
  #lastSaved = null;
  /**
   * The main work as this tab took it over from another tab, which may still show it.
   * @type {Work | null}
   */
  #inherited = null;

  /**
   * @param {JsonStorage} shared by all tabs
   * @param {JsonStorage} ofThisTab
   * @param {Owner} owner
   */
  constructor(shared, ofThisTab, owner) {
    this.shared = shared;
    this.ofThisTab = ofThisTab;
    this.owner = owner;
    this.shelf = new Shelf(shared, owner.blank, owner.onChange);
  }

  get main() {
    return /** @type {Store} */ (this.slots.get(MAIN)?.store);
  }

  /**
   * Return the store of a slot. Work that began from another origin gives way to this start.
   * @param {Start} start
   */
  open({ slot: slotName, scene, origin, name = "", example = null }) {
    const source = { name, example, fingerprint: fingerprint(scene) };
    const slot = this.slots.get(slotName) ?? this.#load(slotName, { scene, source }, origin);
    const { store } = slot;
    const hasNewOrigin = slot.origin !== origin;
    slot.origin = origin;
    if (slotName === MAIN) {
      if (hasNewOrigin) this.replace(scene, source);
      return store;
    }
    // A step that was not edited follows its start, whose words change with the language.
    const hasNewWords = !store.edited && store.source.fingerprint !== source.fingerprint;
    if (hasNewOrigin || hasNewWords) {
      Object.assign(store, { scene, source, before: null, undos: [], redos: [] });
      store.edit({}, source);
    }
    return store;
  }

  /**
   * Open a slot and return it. It holds this tab's work, or else the work that all tabs share, or else `first`.
   * @param {string} slotName
   * @param {Work} first the work to begin with, if none is stored
   * @param {string} origin
   */
  #load(slotName, first, origin) {
    const ownWork = this.#read(this.ofThisTab, slotName);
    const saved = ownWork ?? this.#read(this.shared, slotName);
    if (slotName === MAIN) {
      this.#lastSaved = saved;
      this.compared = saved?.compared;
      this.#inherited = ownWork ? null : saved;
    }
    const store = new Store(saved ?? first, () => this.#save(slotName));
    const slot = { store, origin: saved?.origin ?? origin, stamp: saved?.stamp };
    this.slots.set(slotName, slot);
    return slot;
  }

  /** @type {(storage: JsonStorage, slotName: string) => SavedWork | null} */
  #read(storage, slotName) {
    const saved = storage.read(`work:${slotName}`);
    if (!saved?.scene || !saved.source) return null;
    return { ...saved, scene: { ...this.owner.blank, ...saved.scene } };
  }

  /**
   * Store a slot's scene in the browser. Work that this would overwrite goes to My scenes first.
   * @param {string} slotName
   */
  #save(slotName) {
    const slot = this.slots.get(slotName);
    if (slot && !slotName.startsWith(TALK)) {
      if (slotName === MAIN) {
        this.#shelveOtherTabsWork(slot.stamp);
        this.#shelveErasedWork(slot.store.work);
      } else if (slot.store.undos.length) askToPersist(); // A student has begun to work on a lesson.
      slot.stamp = newId();
      this.#write(slotName, slot);
    }
    this.owner.onChange();
  }

  /**
   * Store a slot's work. Where there is no room for its history, store the scene alone.
   * @type {(slotName: string, slot: Slot) => void}
   */
  #write(slotName, { store, origin, stamp }) {
    const { scene, source } = store.work;
    const withoutHistory = { scene, source, origin, stamp, compared: slotName === MAIN ? this.compared : undefined };
    const undos = newestSteps(store.undos, MOST_HISTORY);
    const redos = newestSteps(store.redos, MOST_HISTORY - JSON.stringify(undos).length);
    for (const storage of [this.ofThisTab, this.shared]) {
      const fits = storage.write(`work:${slotName}`, { ...withoutHistory, undos, redos });
      if (!fits) storage.write(`work:${slotName}`, withoutHistory);
    }
  }

  /**
   * Another tab's work goes on the shelf before ours takes its place. It stays there until that tab carries on.
   * @param {string} [stamp] of our own last save
   */
  #shelveOtherTabsWork(stamp) {
    const latest = this.#read(this.shared, MAIN);
    if (!latest || latest.stamp === stamp) return;
    if (stamp && this.shelf.get(stamp)?.displaced) this.shelf.remove(stamp);
    if (!isEdited(latest) || same(latest.scene, this.main.scene)) return;
    const scene = asLastSeen(latest.scene, latest.compared);
    const name = this.shelf.unusedName(latest.source.name);
    this.shelf.put({ id: latest.stamp ?? newId(), name, saved: Date.now(), scene, displaced: true });
  }

  /**
   * A drawing goes on the shelf when it is cleared. So does another tab's drawing, once most of it has been erased here.
   * @param {Work} work as it is now
   */
  #shelveErasedWork(work) {
    const count = work.scene.points.length;
    const previous = this.#lastSaved;
    const inherited = this.#inherited;
    this.#lastSaved = work;
    const wasUndone = Boolean(work.redos?.length);
    if (previous && count === 0 && previous.scene.points.length > 1 && !wasUndone) this.#shelve(previous);
    if (inherited && 2 * count < inherited.scene.points.length) {
      this.#inherited = null;
      this.#shelve(inherited);
    }
  }

  /**
   * Put work on the shelf, unless it can be had again from its source. Returns its entry.
   * @param {Work} work
   */
  #shelve(work) {
    if (!isEdited(work)) return null;
    return this.shelf.keep(asLastSeen(work.scene, this.compared), work.scene.title || work.source.name);
  }

  /**
   * Put another scene in place of the main one, which is shelved first if it was edited.
   * @param {Scene} scene
   * @param {Source} source
   */
  replace(scene, source) {
    const { main } = this;
    main.finish();
    const entry = fingerprint(main.scene) !== fingerprint(scene) && this.#shelve(main.work);
    this.#inherited = null;
    main.edit(scene, source);
    if (entry) this.owner.onShelved(entry);
  }

  /**
   * Put a store's scene on the shelf under the user's name, and return its entry.
   * @param {string} name
   * @param {Store} store
   * @param {boolean} isComparison whether the user sees it as the panels of a comparison
   */
  saveAs(name, store = this.main, isComparison = false) {
    const entry = this.shelf.save(asShown(store.scene, isComparison), name);
    // The main scene can now be had again from the shelf, so it no longer counts as edited.
    if (store === this.main) {
      store.edit({}, { ...store.source, name: entry.name, fingerprint: fingerprint(store.scene) });
    }
    return entry;
  }

  /**
   * Drop the facts and the slots whose names begin with this text.
   * @param {string} start
   */
  forget(start) {
    for (const storage of [this.shared, this.ofThisTab]) {
      for (const key of [...storage.keys(`memory:${start}`), ...storage.keys(`work:${start}`)]) storage.remove(key);
    }
    for (const slotName of this.slots.keys()) {
      if (slotName.startsWith(start)) this.slots.delete(slotName);
    }
    this.owner.onChange();
  }
}

/**
 * Return the scene, marked so that it is shown again as the user sees it now: as one plane, or as panels.
 * @param {Scene} scene
 * @param {boolean} isComparison
 * @returns {Scene}
 */
export function asShown(scene, isComparison) {
  // An unmarked scene is shown as panels if it has any.
  const needsMark = isComparison || scene.panels.length > 0;
  return { ...scene, show_panels: needsMark ? isComparison : null };
}

/**
 * Return the scene for an automatic copy: marked as it was last seen, if that is known.
 * @param {Scene} scene
 * @param {boolean | undefined} compared
 */
function asLastSeen(scene, compared) {
  return compared === undefined ? scene : asShown(scene, compared);
}

/**
 * Return the last steps of a history, as many as fit in so many characters.
 * @param {Step[]} steps
 * @param {number} room
 */
function newestSteps(steps, room) {
  let length = 0;
  let first = steps.length;
  while (first > 0) {
    length += JSON.stringify(steps[first - 1]).length;
    if (length > room) break;
    first -= 1;
  }
  return steps.slice(first);
}
