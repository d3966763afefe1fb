// The host of the playground in a notebook. Its other half is svmviz/notebook/widget.py, which lists the messages.

/** @import { Scene, Setup, Source } from "../types.js" */
/** @import { Layout } from "./playground.js" */
/** @import { Stage } from "../stage/stage.js" */
import { button, element, setText } from "../dom.js";
import { Transport } from "../net/transport.js";
import { Editor } from "../panels/editor.js";
import { Store } from "../state/store.js";
import { Playground } from "./playground.js";

/**
 * @typedef {{ scene: Scene, example: unknown[] | null, revision: number }} Copy the scene as Python has it
 * @typedef {{ setup: Setup, words: Record<string, string>, still: string, earlier: Scene | null }} Extras
 * @typedef {Copy & Layout & Extras} Welcome
 * @typedef {Welcome & { kind: string, page?: string, json: string }} KernelMessage each kind has some of these fields
 */
/**
 * @typedef {object} WidgetModel the part of anywidget's model that is used here
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (message: KernelMessage) => void) => void} on
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 */

const REDRAW_STILL_AFTER_MS = 1000; // The saved picture is drawn again this long after the last change.
const SILENT_AFTER_MS = 2000; // A kernel that has said nothing for this long is reported to the user.

export class Notebook {
  transport = new Transport();
  #isSilent = false;
  /**
   * A scene from Python, which waits until the user's gesture has ended.
   * @type {Copy | null}
   */
  #incoming = null;
  #stillTimer = 0;
  #silenceTimer = 0;
  /** The size of the plane that was used last. */
  #size = [720, 540];
  #revision;
  #welcome;
  #sendToKernel;

  /**
   * Introduce this page to the kernel, and return the host once the kernel has answered.
   * @param {WidgetModel} model
   * @returns {Promise<Notebook>}
   */
  static join(model) {
    // Every page that shows the notebook hears all that the kernel says, so each page has a name.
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
        const isOurs = message.page === page;
        if (host && isOurs && message.kind === "scene") {
          // marimo runs the cells that read the widget when the page changes the widget's state, and only then.
          model.set("revision", message.revision);
          model.save_changes();
        }
        if (host) host.#hear(message, isOurs);
        else if (isOurs && message.kind === "welcome") {
          host = new Notebook(message, send);
          resolve(host);
        }
      });
      send({ kind: "join", language: navigator.language });
    });
  }

  /**
   * @param {Welcome} welcome
   * @param {(message: object) => void} sendToKernel
   */
  constructor(welcome, sendToKernel) {
    const { scene, example, revision, setup } = welcome;
    this.#revision = revision;
    this.#welcome = welcome;
    this.#sendToKernel = sendToKernel;
    this.setup = setup;
    this.store = new Store({ scene, source: { name: "", example } }, () => this.#commit());
    this.editor = new Editor(this.store, this);
    this.store.listeners.add(() => this.#afterChange());
    this.transport.use((message) => this.#ask(message), true);
  }

  /**
   * Show the widget in one more output. Returns a function that closes it.
   * @param {HTMLElement} parent
   */
  show(parent) {
    const { still, words, earlier } = this.#welcome;
    // The saved picture is hidden, but not in a copy of the notebook that is open on the same page.
    const hiding = `.${still}:not(.jp-OutputArea:not(:has(.${still}-live)) *) { display: none !important; }`;
    parent.replaceChildren(element("style", { class: `${still}-live` }, hiding));
    const view = new Playground(parent, this.editor, this.#welcome, "in-notebook");
    if (earlier) view.root.prepend(this.#offer(earlier, view.stage));
    const showSilence = () => setText(view.notice, this.#isSilent ? words.silent : "");
    this.transport.listeners.add(showSilence);
    view.root.addEventListener("focusin", () => this.resized(view.stage));
    return () => {
      this.transport.listeners.delete(showSilence);
      view.close();
    };
  }

  /**
   * Return a button that brings back what was drawn before the cell was run again.
   * @param {Scene} drawing
   * @param {Stage} stage
   */
  #offer(drawing, stage) {
    const bringBack = () => {
      offer.remove();
      stage.planes[0].canvas.focus();
      this.store.edit(drawing);
    };
    const offer = element("div", { class: "svmviz earlier" }, button(this.#welcome.words.bringBack, bringBack));
    return offer;
  }

  get busy() {
    return this.#incoming !== null;
  }

  /** @type {(scene: Scene, source: Source) => void} */
  replace(scene, source) {
    this.store.edit(scene, source);
  }

  /** @param {Stage} stage */
  resized(stage) {
    this.#size = stage.size;
  }

  /** @param {object} message */
  #send(message) {
    this.#sendToKernel({ ...message, revision: this.#revision, size: this.#size });
  }

  /** @param {{ kind?: string }} message */
  #ask(message) {
    if (message.kind === "cancel") return; // A kernel reads nothing until it has finished.
    this.#watchForSilence();
    this.#send({ kind: "ask", message });
  }

  /**
   * Take in a message from the kernel, which also shows that the kernel is alive. `isOurs` says that it is about this
   * page.
   * @type {(message: KernelMessage, isOurs: boolean) => void}
   */
  #hear(message, isOurs) {
    if (message.kind === "scene" && !isOurs) this.#incoming = message;
    if (message.kind === "reply" && isOurs) {
      const reply = JSON.parse(message.json);
      this.transport.receive(reply);
      // Python has taken this edit as made. If it was undone on its way, the commit says so.
      if (reply.changes) setTimeout(() => this.#commitIfIdle());
    }
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    this.#isSilent = false;
    if (this.transport.pending.size) this.#watchForSilence();
    this.#afterChange();
  }

  #watchForSilence() {
    this.#silenceTimer ||= setTimeout(() => {
      this.#isSilent = true;
      this.transport.announce();
    }, SILENT_AFTER_MS);
  }

  #commitIfIdle() {
    if (!this.editor.busy) this.#commit();
  }

  /** Send the scene to Python. It goes as a message, since widget state is throttled, and the next cell needs it. */
  #commit() {
    if (this.#incoming) return; // That scene is about to take this one's place, or has just done so.
    const { scene, source } = this.store.work;
    this.#send({ kind: "commit", scene, example: source.example ?? null });
  }

  /** Soon take Python's scene if one is waiting, and later have the saved picture drawn again. */
  #afterChange() {
    if (this.#incoming) setTimeout(() => this.#takeIncoming());
    clearTimeout(this.#stillTimer);
    this.#stillTimer = setTimeout(() => {
      if (!this.store.inGesture) this.#send({ kind: "rest" });
    }, REDRAW_STILL_AFTER_MS);
  }

  /** Show the scene that Python has sent, unless the user is in the middle of a drag or an edit. */
  #takeIncoming() {
    if (!this.#incoming || this.store.inGesture || this.editor.busy) return;
    const { scene, example, revision } = this.#incoming;
    this.replace(scene, { name: "", example });
    this.#incoming = null;
    this.#revision = revision;
    this.transport.announce();
  }
}
