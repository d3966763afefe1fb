// JSON values in the browser's storage. What cannot be stored is held for as long as the page lives.

export const PREFIX = "svmviz:2:";
const VERSION_1_PREFIX = "svmviz:1:";
// All the static sites on one host share My scenes and the language.
const KEYS_OF_ALL_SITES = ["shelf:", "lecture:", "memory:language"];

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

/**
 * Return how the keys of a static site's own work begin.
 *
 * A browser has one storage for each host, and a host may carry the sites of several courses. The first site that is
 * visited takes the usual keys, with all that they already hold. Each of the others has its path in its keys.
 * @param {JsonStorage} shared the storage of all tabs, with the usual keys
 * @param {string} path of the site on its host
 */
export function prefixOfSite(shared, path) {
  if (shared.read("first-site") === null) shared.write("first-site", path);
  if (shared.read("first-site") === path) return PREFIX;
  return `${PREFIX}site:${encodeURIComponent(path)}:`;
}

export class JsonStorage {
  /**
   * The texts that found no room, by their full keys.
   * @type {Map<string, string>}
   */
  #unstored = new Map();
  /** @type {Storage | null} */
  #area = null;
  #prefix;

  /**
   * @param {() => Storage} getArea returns `localStorage` or `sessionStorage`
   * @param {string} prefix see `prefixOfSite`
   */
  constructor(getArea, prefix = PREFIX) {
    this.#prefix = prefix;
    try {
      this.#area = getArea();
    } catch {
      // Storage is switched off.
    }
    if (prefix === PREFIX) this.#migrate();
  }

  /**
   * Return the key under which the browser holds a value.
   * @param {string} key
   */
  fullKey(key) {
    return this.#prefixOf(key) + key;
  }

  /** @param {string} key */
  #prefixOf(key) {
    const isOfAllSites = KEYS_OF_ALL_SITES.some((start) => key.startsWith(start));
    return isOfAllSites ? PREFIX : this.#prefix;
  }

  /**
   * Return the value under a key, or null if there is none or it is damaged.
   * @param {string} key
   */
  read(key, prefix = this.#prefixOf(key)) {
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
    return this.#store(this.fullKey(key), JSON.stringify(value));
  }

  /**
   * Store a text, and return whether that worked. If it did not, the text is kept in memory.
   * @type {(fullKey: string, text: string) => boolean}
   */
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
    return !this.#unstored.has(this.fullKey(key));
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
    this.#unstored.delete(this.fullKey(key));
    this.#area?.removeItem(this.fullKey(key));
    for (const [fullKey, text] of [...this.#unstored]) this.#store(fullKey, text);
  }

  /**
   * Return the keys that begin with this text.
   * @param {string} start
   */
  keys(start, prefix = this.#prefixOf(start)) {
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
