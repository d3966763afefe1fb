// The playground alone on a page, which is often a frame in a course page. It keeps nothing.

/** @import { Scene, Setup, Source } from "../types.js" */
/** @import { Transport } from "../net/transport.js" */
/** @import { Layout } from "./playground.js" */
import { download, element, setText } from "../dom.js";
import { Editor } from "../panels/editor.js";
import { Store } from "../state/store.js";
import { Playground } from "./playground.js";

/**
 * @typedef {Layout & { setup: Setup, scene: Scene, example: unknown[] | null, words: Record<string, string> }} PageData
 *   see `embed_data` in svmviz/live/playground.py
 */

export class Embed {
  busy = false;
  stopped = false;
  /** Panels are asked for again when this changes. */
  edition = 0;
  #link = element("a", { target: "_blank", "data-testid": "full-app" });
  #words;

  /**
   * @param {PageData} pageData
   * @param {Transport} transport
   * @param {URL} root the address of the full app
   */
  constructor({ setup, scene, example, words, ...layout }, transport, root) {
    /**
     * The stage's own words for a lost connection promise a slower picture, which this page does not have.
     * @type {Setup}
     */
    this.setup = { ...setup, words: { ...setup.words, offline: "" } };
    this.transport = transport;
    this.root = root;
    this.#words = words;
    this.store = new Store({ scene, source: { name: "", example } }, () => this.#updateLink());
    this.editor = new Editor(this.store, this);
    this.view = new Playground(document.body, this.editor, layout, "alone");
    this.view.folds.append(this.#link);
    transport.listeners.add(() => setText(this.view.notice, transport.live === false ? words.silent : ""));
    this.#updateLink();
  }

  /** @type {(scene: Scene, source: Source) => void} */
  replace(scene, source) {
    this.store.edit(scene, source);
  }

  /** Ask again for all that is shown, as when the answers so far were prepared ones. */
  refresh() {
    this.edition += 1;
    this.view.refresh();
    this.#updateLink();
  }

  /** The link opens the scene, as it now is, in the full app. A scene too large for a link is offered as a file. */
  async #updateLink() {
    const { scene } = this.store;
    const { link } = await this.editor.request({ kind: "link" });
    if (scene !== this.store.work.scene) return;
    const saveAsFile = (/** @type {Event} */ event) => {
      event.preventDefault();
      download("scene.json", JSON.stringify({ ...this.setup.header, ...scene }));
    };
    this.#link.href = new URL(link ? `?scene=${link}` : "", this.root).href;
    this.#link.textContent = link ? this.#words.open : this.setup.words.shelf.downloadScene;
    this.#link.onclick = link ? null : saveAsFile;
  }
}
