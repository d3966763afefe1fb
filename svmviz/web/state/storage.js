// JSON values in the browser's storage. What cannot be stored is held for as long as the page lives.

export const PREFIX = "svmviz:2:";
const VERSION_1_PREFIX = "svmviz:1:";

let hasAskedToPersist = false;

/**
 * Ask the browser not to erase this site's storage. Safari otherwise may, after seven days without a visit.
 * Firefox asks the user in turn, so this waits until there is something worth keeping.
 */
export function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // A page that is served without HTTPS has no `navigator.storage`.
  globalThis.navigator?.storage?.persist();
}

export class JsonStorage {
  /**
   * The texts that found no room, by their full keys.
   * @type {Map<string, string>}
   */
  #unstored = new Map();
  /** @type {Storage | null} */
  #area = null;

  /** @param {() => Storage} getArea returns `localStorage` or `sessionStorage` */
  constructor(getArea) {
    try {
      this.#area = getArea();
    } catch {
      // Storage is switched off.
    }
    this.#migrate();
  }

  /**
   * Return the value under a key, or null if there is none or it is damaged.
   * @param {string} key
   */
  read(key, prefix = PREFIX) {
    try {
      return JSON.parse(this.#unstored.get(prefix + key) ?? this.#area?.getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * Keep a value. Returns whether it will outlast the page.
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    return this.#store(PREFIX + key, JSON.stringify(value));
  }

  /** @type {(fullKey: string, text: string) => boolean} */
  #store(fullKey, text) {
    this.#unstored.set(fullKey, text);
    if (!this.#area) return false;
    try {
      this.#area.setItem(fullKey, text);
    } catch {
      return false; // The storage is full.
    }
    this.#unstored.delete(fullKey);
    return true;
  }

  /**
   * Return whether the value under this key will outlast the page.
   * @param {string} key
   */
  isStored(key) {
    return !this.#unstored.has(PREFIX + key);
  }

  /** Whether all that was written will outlast the page. */
  get safe() {
    return this.#unstored.size === 0;
  }

  /**
   * Remove a value, and use the room for those that found none.
   * @param {string} key
   */
  remove(key) {
    this.#unstored.delete(PREFIX + key);
    this.#area?.removeItem(PREFIX + key);
    for (const [fullKey, text] of [...this.#unstored]) this.#store(fullKey, text);
  }

  /**
   * Return the keys that begin with this text.
   * @param {string} start
   */
  keys(start, prefix = PREFIX) {
    const stored = Array.from({ length: this.#area?.length ?? 0 }, (_entry, i) => this.#area?.key(i) ?? "");
    const all = new Set([...stored, ...this.#unstored.keys()]);
    return [...all].filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
  }

  /** Copy across what version 1 stored. Nothing that is here already is overwritten. */
  #migrate() {
    if (this.read("migrated") || !this.keys("", VERSION_1_PREFIX).length) return;
    let isComplete = true;
    for (const [key, value] of this.#version1Values()) {
      if (value === null || this.read(key) !== null) continue;
      if (!this.write(key, value)) isComplete = false;
    }
    if (isComplete) this.write("migrated", true);
  }

  /**
   * Return what version 1 stored, under today's keys.
   * It had all facts under "memory", and each scene, without a history, under "scene:" and the name of its slot.
   */
  #version1Values() {
    const { example = null, ...facts } = this.read("memory", VERSION_1_PREFIX) ?? {};
    const values = Object.entries(facts).map(([name, value]) => [`memory:${name}`, value]);
    for (const key of this.keys("scene:", VERSION_1_PREFIX)) {
      const { scene, origin } = this.read(key, VERSION_1_PREFIX) ?? {};
      if (!scene) continue;
      const isMain = key === "scene:main";
      // A lesson's slot ended in a hash of its first scene, which cannot be compared with today's origins.
      const slot = key.slice("scene:".length).replace(/:[0-9a-f]{8}$/, "");
      const source = { name: "", example: isMain ? example : null };
      values.push([`work:${slot}`, { scene, source, origin: isMain ? origin : null }]);
    }
    return values;
  }
}
