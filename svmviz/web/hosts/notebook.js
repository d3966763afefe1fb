// The host of the stage and the controls in a notebook. Its other half is svmviz/notebook/widget.py.

/** @import { Scene, Setup, Source } from "../types.js" */
/** @import { Layout } from "./playground.js" */
/** @import { Stage } from "../stage/stage.js" */
import { element, setText } from "../dom.js";
import { Transport } from "../net/transport.js";
import { Editor } from "../panels/editor.js";
import { Store } from "../state/store.js";
import { Playground } from "./playground.js";

/**
 * @typedef {{ scene: Scene, example: unknown[] | null, revision: number }} Copy the scene as Python has it
 * @typedef {Copy & Layout & { setup: Setup, silent: string, still: string }} Welcome
 * @typedef {Welcome & { kind: string, page?: string, json: string }} Heard each kind has some of these
 */
/**
 * @typedef {object} WidgetModel the part of anywidget's model that is used here
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: Heard) => void) => void} on
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 */

const REST = 1000; // milliseconds after the last change, until the saved picture is drawn again
const SILENCE = 2000; // without a word from the kernel, until that is said

export class Notebook {
  transport = new Transport();
  /** Whether the kernel has left a message unanswered for long. */
  silent = false;
  /** A scene from Python, which waits until the hand lets go. @type {Copy | null} */
  #incoming = null;
  #timers = { rest: 0, silence: 0 };
  /** Of the plane last used. */
  #size = [720, 540];
  #revision = 0;
  /** @type {(message: object) => void} */
  #send;

  /** Every page that shows the notebook hears all that the kernel says, so each has a name. @param {WidgetModel} model @returns {Promise<Notebook>} */
  static join(model) {
    const page = String(crypto.getRandomValues(new Uint32Array(2)));
    const send = (/** @type {object} */ message) => {
      try {
        model.send({ ...message, page });
      } catch {
        // The kernel has gone, which its silence will show.
      }
    };
    /** @type {Notebook | undefined} */
    let host;
    return new Promise((resolve) => {
      model.on("msg:custom", (message) => {
        const own = message.page === page;
        if (host && own && message.kind === "scene") {
          // marimo runs the cells that read the widget when the page changes the widget's state, and only then.
          model.set("revision", message.revision);
          model.save_changes();
        }
        if (host) host.#hear(message, own);
        else if (own && message.kind === "welcome") {
          host = new Notebook(message, send);
          resolve(host);
        }
      });
      send({ kind: "join", language: navigator.language });
    });
  }

  /** @param {Welcome} welcome @param {(message: object) => void} send */
  constructor(welcome, send) {
    const { scene, example, revision, setup } = welcome;
    this.#revision = revision;
    this.#send = (message) => send({ ...message, revision: this.#revision, size: this.#size });
    this.welcome = welcome;
    this.setup = setup;
    this.store = new Store({ scene, source: { name: "", example } }, () => this.#commit());
    this.editor = new Editor(this.store, this);
    this.store.listeners.add(() => this.#catchUpSoon());
    this.transport.use((message) => this.#ask(message), true);
  }

  /** Show the widget in one more output. Returns what closes it. @param {HTMLElement} parent */
  show(parent) {
    const { still, silent } = this.welcome;
    // The saved picture is hidden, but not in a copy of the notebook that is open on the same page.
    const hiding = `.${still}:not(.jp-OutputArea:not(:has(.${still}-live)) *) { display: none !important; }`;
    parent.replaceChildren(element("style", { class: `${still}-live` }, hiding));
    const view = new Playground(parent, this.editor, this.welcome, "in-notebook");
    const tell = () => setText(view.notice, this.silent ? silent : "");
    this.transport.listeners.add(tell);
    view.root.addEventListener("focusin", () => this.resized(view.stage));
    return () => {
      this.transport.listeners.delete(tell);
      view.close();
    };
  }

  get busy() {
    return this.#incoming !== null;
  }

  /** @param {Scene} scene @param {Source} source */
  replace(scene, source) {
    this.store.edit(scene, source);
  }

  /** @param {Stage} stage */
  resized(stage) {
    this.#size = stage.size;
  }

  /** @param {{ kind?: string }} message */
  #ask(message) {
    if (message.kind === "cancel") return; // a kernel reads nothing until it has finished
    this.#watchSilence();
    this.#send({ kind: "ask", message });
  }

  /** @param {Heard} message @param {boolean} own */
  #hear(message, own) {
    if (message.kind === "scene" && !own) this.#incoming = message;
    if (message.kind === "reply" && own) {
      const reply = JSON.parse(message.json);
      this.transport.receive(reply);
      // Python has taken this edit as made. It must hear if it was undone on its way.
      if (reply.changes) setTimeout(() => this.editor.busy || this.#commit());
    }
    clearTimeout(this.#timers.silence);
    [this.#timers.silence, this.silent] = [0, false];
    if (this.transport.pending.size) this.#watchSilence();
    this.#catchUpSoon();
  }

  #watchSilence() {
    this.#timers.silence ||= setTimeout(() => {
      this.silent = true;
      this.transport.announce();
    }, SILENCE);
  }

  /** At once, and not as widget state, which is throttled: the next cell to run must come after it. */
  #commit() {
    const { scene, source } = this.store.work;
    if (this.#incoming) return; // that scene is about to take this one's place, or has just done so
    this.#send({ kind: "commit", scene, example: source.example ?? null });
  }

  /** Once the change that called this has had its consequences. */
  #catchUpSoon() {
    if (this.#incoming) setTimeout(() => this.#catchUp());
    clearTimeout(this.#timers.rest);
    this.#timers.rest = setTimeout(() => this.store.before || this.#send({ kind: "rest" }), REST);
  }

  #catchUp() {
    if (!this.#incoming || this.store.before || this.editor.busy) return;
    const { scene, example, revision } = this.#incoming;
    this.replace(scene, { name: "", example });
    [this.#incoming, this.#revision] = [null, revision];
    this.transport.announce();
  }
}
