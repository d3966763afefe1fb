// JSON values in the browser's storage. What cannot be stored is held for as long as the page lives.

export const PREFIX = "svmviz:2:";
const FIRST_PREFIX = "svmviz:1:";

export class JsonStorage {
  /** @type {Map<string, string>} */
  #unstored = new Map();
  /** @type {Storage | null} */
  #area = null;

  /** @param {() => Storage} area even naming it throws where storage is switched off */
  constructor(area) {
    try {
      this.#area = area();
    } catch {}
    this.#migrate();
  }

  /** @param {string} key */
  read(key, prefix = PREFIX) {
    try {
      return JSON.parse(this.#unstored.get(prefix + key) ?? this.#area?.getItem(prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** Returns whether it will outlast the page. @param {string} key @param {unknown} value */
  write(key, value) {
    const text = JSON.stringify(value);
    this.#unstored.set(PREFIX + key, text);
    try {
      this.#area?.setItem(PREFIX + key, text);
    } catch {
      return false;
    }
    return this.#area !== null && this.#unstored.delete(PREFIX + key);
  }

  /** Whether all that was written will outlast the page. */
  get safe() {
    return this.#unstored.size === 0;
  }

  /** What found no room before may now. @param {string} key */
  remove(key) {
    this.#unstored.delete(PREFIX + key);
    this.#area?.removeItem(PREFIX + key);
    for (const [waiting, text] of [...this.#unstored]) this.write(waiting.slice(PREFIX.length), JSON.parse(text));
  }

  /** The keys that begin so. @param {string} start */
  keys(start, prefix = PREFIX) {
    const stored = Array.from({ length: this.#area?.length ?? 0 }, (_each, i) => this.#area?.key(i) ?? "");
    const all = new Set([...stored, ...this.#unstored.keys()]);
    return [...all].filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
  }

  /** Version 1 had all facts under "memory", and each scene without a history under "scene:<slot>". */
  #migrate() {
    if (this.read("migrated") || !this.keys("", FIRST_PREFIX).length) return;
    const { example = null, ...facts } = this.read("memory", FIRST_PREFIX) ?? {};
    const values = Object.entries(facts).map(([name, value]) => [`memory:${name}`, value]);
    for (const key of this.keys("scene:", FIRST_PREFIX)) {
      const { scene, origin } = this.read(key, FIRST_PREFIX) ?? {};
      // A lesson's slot ended in a hash of its first scene, which cannot be compared with today's origins.
      const [slot, main] = [key.slice("scene:".length).replace(/:[0-9a-f]{8}$/, ""), key === "scene:main"];
      const work = { scene, source: { name: "", example: main ? example : null }, origin: main ? origin : null };
      if (scene) values.push([`work:${slot}`, work]);
    }
    const written = values.map(([key, value]) => value === null || this.read(key) !== null || this.write(key, value));
    if (written.every(Boolean)) this.write("migrated", true);
  }
}
