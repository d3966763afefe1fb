// Edits that Python works out, made one after another on one store.

/** @import { Edit, Host, Reply } from "../types.js" */
/** @import { Store } from "../state/store.js" */
import { fingerprint, same } from "../state/store.js";

/**
 * @typedef {object} EditOptions
 * @property {() => object} [context] gives more fields of the message, when its turn has come
 * @property {(progress: number[]) => void} [hear]
 * @property {AbortSignal} [signal]
 */

export class Editor {
  /** @type {{ edit: Edit, options: EditOptions, settle: (reply: Reply | null) => void }[]} */
  #queue = [];
  #running = false;

  /**
   * @param {Store} store
   * @param {Host} host
   */
  constructor(store, host) {
    this.store = store;
    this.host = host;
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /**
   * Ask about the scene as it is now.
   * @param {object} message
   * @param {Parameters<Host["transport"]["request"]>[1]} [options]
   */
  request(message, options) {
    const { scene, source } = this.store;
    const about = { scene, example: source.example ?? null, language: this.host.setup.language };
    return this.host.transport.request({ ...about, ...message }, options);
  }

  /**
   * Returns Python's reply, once it is applied; null if the edit was undone first, or is on its way already.
   * @param {Edit} edit @param {EditOptions} options @returns {Promise<Reply | null>}
   */
  edit(edit, options = {}) {
    return new Promise((settle) => {
      // A button that is pressed again because nothing has happened yet would act on the next row.
      if (edit.value === null && this.#queue.some((waiting) => same(waiting.edit, edit))) return settle(null);
      this.#queue.push({ edit, options, settle });
      if (!this.#running) this.#run();
    });
  }

  undo() {
    if (this.busy) this.#queue.pop()?.settle(null);
    else this.store.undo();
  }

  /** Send the queued edits to Python one at a time, and apply each reply when no gesture is under way. */
  async #run() {
    const { store } = this;
    this.#running = true;
    while (this.busy) {
      const next = this.#queue[0];
      const asked = store.scene;
      const { context, ...options } = next.options;
      const reply = await this.request({ kind: "edit", ...next.edit, ...context?.() }, options);
      while (store.inGesture) await this.#nextChange();
      if (next !== this.#queue[0]) continue;
      // Nothing is merged: if the hand has changed the scene meanwhile, Python is asked again.
      if (asked !== store.scene && !options.signal?.aborted) continue;
      this.#queue.shift();
      this.#apply(reply);
      next.settle(reply);
    }
    this.#running = false;
  }

  /**
   * Carry out Python's reply to an edit: open a new scene, or change the current one.
   * @param {Reply} reply
   */
  #apply(reply) {
    if (reply.source) {
      const scene = { ...this.store.scene, ...reply.changes };
      // Without a fingerprint a scene counts as edited, and so goes to My scenes when it is replaced.
      const { onlyCopy, ...source } = reply.source;
      this.host.replace(scene, onlyCopy ? source : { ...source, fingerprint: fingerprint(scene) });
    } else if (reply.changes) this.store.edit(reply.changes);
    this.host.carryOut?.(reply);
  }

  /**
   * Return a promise that is fulfilled when the scene next changes.
   * @returns {Promise<void>}
   */
  #nextChange() {
    return new Promise((resolve) => {
      const once = () => {
        this.store.listeners.delete(once);
        resolve();
      };
      this.store.listeners.add(once);
    });
  }
}
