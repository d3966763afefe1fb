// The small facts that pages remember, such as the language and a lesson's progress.
// Each has a key of its own, so that a tab cannot write back what another has changed.

/** @import { JsonStorage } from "../state/storage.js" */
import { same } from "../state/store.js";

const KEY = "memory:";
const OF_THIS_TAB = "tab:";

export class Memory {
  /**
   * @param {JsonStorage} shared by all tabs
   * @param {JsonStorage} ofThisTab
   */
  constructor(shared, ofThisTab) {
    this.shared = shared;
    this.ofThisTab = ofThisTab;
  }

  /** @param {string} name */
  #storageOf(name) {
    return name.startsWith(OF_THIS_TAB) ? this.ofThisTab : this.shared;
  }

  /**
   * Returns null if there is no such fact.
   * @param {string} name
   * @returns {unknown}
   */
  recall(name) {
    return this.#storageOf(name).read(KEY + name);
  }

  /**
   * The facts whose names begin in one of these ways.
   * @param {string[]} beginnings
   */
  facts(beginnings) {
    const keys = beginnings.flatMap((beginning) => this.#storageOf(beginning).keys(KEY + beginning));
    const names = keys.sort().map((key) => key.slice(KEY.length));
    const facts = names.map((name) => [name, this.recall(name)]);
    return Object.fromEntries(facts.filter(([, value]) => value !== null));
  }

  /**
   * Keep these facts; null removes one. Returns whether any has changed.
   * @param {Record<string, unknown>} facts
   */
  remember(facts) {
    const changed = Object.entries(facts).filter(([name, value]) => !same(this.recall(name), value));
    for (const [name, value] of changed) {
      if (value === null) this.#storageOf(name).remove(KEY + name);
      else this.#storageOf(name).write(KEY + name, value);
    }
    return changed.length > 0;
  }
}
