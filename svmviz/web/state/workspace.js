// All that one tab holds: a store for each slot, the shelf, and the small facts that pages remember.
// The tab's own storage brings its work back after a reload. The shared storage gives a new tab the latest of any.

/** @import { Command, Entry, Scene, Source, Start, Work } from "../types.js" */
/** @import { JsonStorage } from "./storage.js" */
import { newId, Shelf } from "../library/shelf.js";
import { fingerprint, Store, same } from "./store.js";

export const MAIN = "main";
/** Slots named so are never stored: what is dragged during a talk does not change the lecture. */
export const TALK = "talk:";
const MOST_HISTORY = 500_000; // characters stored with one scene; browsers allow about ten times that in all

/**
 * @typedef {object} Owner
 * @property {Scene} blank has every field, which a scene stored by an earlier release may lack
 * @property {() => void} onChange
 * @property {(text: string) => void} say
 * @property {(entry: Entry) => void} onShelved
 */

export class Workspace {
  /** `stamp` names the stored state that this one follows on from. @type {Map<string, { store: Store, origin: string, stamp?: string }>} */
  slots = new Map();
  /** The number of the last command applied, for each of the server's sessions. @type {Record<string, number>} */
  applied = {};

  /** @param {JsonStorage} shared @param {JsonStorage} own @param {Owner} owner */
  constructor(shared, own, owner) {
    this.shared = shared;
    this.own = own;
    this.owner = owner;
    this.shelf = new Shelf(shared, owner.onChange);
  }

  get main() {
    return /** @type {Store} */ (this.slots.get(MAIN)?.store);
  }

  /** The store of a slot. Work that began from another origin gives way to the start. @param {Start} start */
  open({ slot, scene, origin, name = "", example = null }) {
    const source = { name, example, fingerprint: fingerprint(scene) };
    const held = this.slots.get(slot) ?? this.#load(slot, { scene, source }, origin);
    const { store } = held;
    const moved = held.origin !== origin;
    held.origin = origin;
    if (slot === MAIN) {
      if (moved) this.replace(scene, source);
    } else if (moved || (!store.edited && store.source.fingerprint !== source.fingerprint)) {
      Object.assign(store, { scene, source, before: null, undos: [], redos: [] });
      store.edit({}, source);
    }
    return store;
  }

  /** @param {string} slot @param {Work} first @param {string} origin */
  #load(slot, first, origin) {
    const saved = this.#read(this.own, slot) ?? this.#read(this.shared, slot);
    const store = new Store(saved ?? first, () => this.#save(slot));
    const held = { store, origin: saved?.origin ?? origin, stamp: saved?.stamp };
    this.slots.set(slot, held);
    return held;
  }

  /** @param {JsonStorage} storage @param {string} slot @returns {(Work & { origin: string | null, stamp?: string }) | null} */
  #read(storage, slot) {
    const saved = storage.read(`work:${slot}`);
    return saved?.scene && saved.source ? { ...saved, scene: { ...this.owner.blank, ...saved.scene } } : null;
  }

  /** @param {string} slot */
  #save(slot) {
    const held = this.slots.get(slot);
    if (!held || slot.startsWith(TALK)) return this.owner.onChange();
    if (slot === MAIN) this.#spareOtherTab(held.stamp);
    held.stamp = newId();
    const { scene, source, undos = [], redos = [] } = held.store.work;
    const bare = { scene, source, origin: held.origin, stamp: held.stamp };
    let room = MOST_HISTORY;
    const [near, ahead] = [undos, redos].map((steps) => {
      const cut = steps.findLastIndex((step) => {
        room -= JSON.stringify(step).length;
        return room < 0;
      });
      return steps.slice(cut + 1);
    });
    for (const storage of [this.own, this.shared]) {
      if (!storage.write(`work:${slot}`, { ...bare, undos: near, redos: ahead })) storage.write(`work:${slot}`, bare);
    }
    this.owner.onChange();
  }

  /** Another tab's work goes on the shelf before ours takes its place, until that tab carries on. @param {string} [stamp] */
  #spareOtherTab(stamp) {
    const latest = this.#read(this.shared, MAIN);
    if (!latest || latest.stamp === stamp) return;
    if (stamp && this.shelf.get(stamp)?.displaced) this.shelf.remove(stamp);
    if (!new Store(latest).edited || same(latest.scene, this.main.scene)) return;
    const { scene, source } = latest;
    this.shelf.put({ id: latest.stamp ?? newId(), name: source.name, saved: Date.now(), scene, displaced: true });
  }

  /** Put another scene in place of the main one, which is shelved first if it was edited. @param {Scene} scene @param {Source} source */
  replace(scene, source) {
    const { main } = this;
    main.finish();
    const shelved = main.edited && fingerprint(main.scene) !== fingerprint(scene);
    const entry = shelved && this.shelf.add(main.scene, main.scene.title || main.source.name);
    main.edit(scene, source);
    if (entry) this.owner.onShelved(entry);
  }

  /** Put a store's scene on the shelf. For the main one, that is its source from now on. @param {string} name */
  saveAs(name, store = this.main) {
    this.shelf.add(store.scene, name, { named: true });
    if (store === this.main) store.edit({}, { ...store.source, name, fingerprint: fingerprint(store.scene) });
  }

  /** Each fact has a key of its own, so that a tab cannot write back what another has changed. */
  get memory() {
    const keys = this.shared.keys("memory:");
    return Object.fromEntries(keys.map((key) => [key.slice("memory:".length), this.shared.read(key)]));
  }

  /** @param {string} key @param {unknown} value */
  remember(key, value) {
    this.shared.write(`memory:${key}`, value);
    this.owner.onChange();
  }

  /** Drop the facts and the slots whose names begin so. @param {string} start */
  forget(start) {
    for (const storage of [this.shared, this.own]) {
      for (const key of [...storage.keys(`memory:${start}`), ...storage.keys(`work:${start}`)]) storage.remove(key);
    }
    for (const slot of this.slots.keys()) if (slot.startsWith(start)) this.slots.delete(slot);
    this.owner.onChange();
  }

  /** The server repeats its commands until it hears that they were applied. @param {string} session @param {Command[]} commands */
  apply(session, commands) {
    for (const command of commands) {
      if (command.number <= (this.applied[session] ?? 0)) continue;
      this.applied[session] = command.number;
      if (command.kind === "change") this.slots.get(command.name)?.store.edit(command.value);
      else if (command.kind === "remember") this.remember(command.name, command.value);
      else if (command.kind === "say") this.owner.say(command.name);
      else if (command.kind === "forget") this.forget(command.name);
      else {
        // A link or a figure can be had again. What was read from a file may have taken work to get right.
        const again = command.kind === "visit" ? fingerprint(command.value) : undefined;
        this.replace(command.value, { name: command.name, fingerprint: again });
      }
      this.owner.onChange();
    }
  }
}
