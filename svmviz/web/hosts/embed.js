// The host of the page /embed: the playground alone, over the app's socket, keeping nothing. See svmviz/ui/embed.py.

/** @import { Scene, Setup, Source } from "../types.js" */
/** @import { Layout } from "./playground.js" */
import { download, element, setText } from "../dom.js";
import { connect, Transport } from "../net/transport.js";
import { Editor } from "../panels/editor.js";
import { Store } from "../state/store.js";
import { Playground } from "./playground.js";

/** @typedef {Layout & { setup: Setup, scene: Scene, example: unknown[] | null, words: Record<string, string> }} Given */

class Embed {
  transport = new Transport();
  busy = false;

  /** @param {Given} given */
  constructor({ setup, scene, example, words, ...layout }) {
    /** @type {Setup} */
    this.setup = { ...setup, words: { ...setup.words, offline: "" } }; // there is no slow way here
    this.words = words;
    this.store = new Store({ scene, source: { name: "", example } }, () => this.#pointLink());
    this.editor = new Editor(this.store, this);
    connect(this.transport, new URL("_svmviz/socket", location.href), () => {});
    this.view = new Playground(document.body, this.editor, layout, "alone");
    this.link = this.view.folds.appendChild(element("a", { target: "_blank", "data-testid": "full-app" }));
    this.transport.listeners.add(() => setText(this.view.notice, this.transport.live === false ? words.silent : ""));
    this.#pointLink();
  }

  /** @param {Scene} scene @param {Source} source */
  replace(scene, source) {
    this.store.edit(scene, source);
  }

  /** It leads to the full app, with the scene as it now is. One that is too large for a link is offered as a file. */
  async #pointLink() {
    const { scene } = this.store;
    const { link } = await this.editor.request({ kind: "link" });
    if (scene !== this.store.work.scene) return;
    const save = (/** @type {Event} */ event) => {
      event.preventDefault();
      download("scene.json", JSON.stringify({ ...this.setup.header, ...scene }));
    };
    Object.assign(this.link, {
      href: new URL(link ? `./?scene=${link}` : ".", location.href),
      textContent: link ? this.words.open : this.setup.words.shelf.downloadScene,
      onclick: link ? null : save,
    });
  }
}

new Embed(JSON.parse(document.querySelector("#given")?.textContent ?? ""));
