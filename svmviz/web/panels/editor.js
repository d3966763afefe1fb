// Edits that Python works out, made one after another on one store.

/** @import { Edit, Host, Reply } from "../types.js" */
/** @import { Store } from "../state/store.js" */
import { fingerprint, same } from "../state/store.js";

export class Editor {
  /** @type {{ edit: Edit, settle: (reply: Reply | null) => void }[]} */
  #queue = [];
  #running = false;

  /** @param {Store} store @param {Host} host */
  constructor(store, host) {
    this.store = store;
    this.host = host;
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** Ask about the scene as it is now. @param {object} message @param {Parameters<Host["transport"]["request"]>[1]} [options] */
  request(message, options) {
    const { scene, source } = this.store;
    const about = { scene, example: source.example ?? null, language: this.host.setup.language };
    return this.host.transport.request({ ...about, ...message }, options);
  }

  /** Python's reply, once it is applied; null if it was undone first, or is on its way already. @param {Edit} edit @returns {Promise<Reply | null>} */
  edit(edit) {
    return new Promise((settle) => {
      // A button that is pressed again because nothing has happened yet would act on the next row.
      if (edit.value === null && this.#queue.some((waiting) => same(waiting.edit, edit))) return settle(null);
      this.#queue.push({ edit, settle });
      if (!this.#running) this.#run();
    });
  }

  undo() {
    if (this.busy) this.#queue.pop()?.settle(null);
    else this.store.undo();
  }

  async #run() {
    const { store } = this;
    this.#running = true;
    while (this.busy) {
      const [next, asked] = [this.#queue[0], store.scene];
      const reply = await this.request({ kind: "edit", ...next.edit });
      while (store.before) await this.#change();
      // Nothing is merged: if the hand has changed the scene meanwhile, Python is asked again.
      if (next !== this.#queue[0] || asked !== store.scene) continue;
      this.#queue.shift();
      const scene = { ...asked, ...reply.changes };
      if (reply.source) this.host.replace(scene, { ...reply.source, fingerprint: fingerprint(scene) });
      else if (reply.changes) store.edit(reply.changes);
      next.settle(reply);
    }
    this.#running = false;
  }

  /** @returns {Promise<void>} */
  #change() {
    return new Promise((resolve) => {
      const once = () => this.store.listeners.delete(once) && resolve();
      this.store.listeners.add(once);
    });
  }
}
