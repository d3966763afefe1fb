// All the pages, for any host. Python describes each (svmviz/live/pages), and one panel of controls shows it.

/** @import { Address, Effects, Scene, Setup, Source, Start } from "../types.js" */
/** @import { Transport } from "../net/transport.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Store } from "../state/store.js" */
import { download, element } from "../dom.js";
import { Controls, undoKey } from "../panels/controls.js";
import { Editor } from "../panels/editor.js";
import { MAKERS } from "../panels/makers.js";
import { readTheme } from "../stage/layout.js";
import { JsonStorage } from "../state/storage.js";
import { fingerprint } from "../state/store.js";
import { TALK, Workspace } from "../state/workspace.js";
import { Header } from "./header.js";
import { Memory } from "./memory.js";
import { Router } from "./router.js";

/**
 * @typedef {object} Startup see svmviz/live/pages/startup.py
 * @property {Record<string, { setup: Setup, start: Start, titles: Record<string, string[]> }>} languages
 * @property {Record<string, string[]>} remembers for each page, how the names of the facts that it needs begin
 */
/**
 * @typedef {object} HostOptions
 * @property {Transport} transport
 * @property {URL} root the address of the first page, ending in a slash
 * @property {string} plotlyUrl
 * @property {boolean} [folders] whether the address of a page ends in a slash
 * @property {string} [storagePrefix] how the keys in the browser's storage begin, if not in the usual way
 * @property {string} [look] CSS classes
 * @property {() => void} [onPage] called when the app has gone to another page by itself
 * @property {(language: string) => void} [onLanguage]
 */

export class App {
  makers = MAKERS;
  /**
   * Called when anything changes that a panel may depend on, other than its scene.
   * @type {Set<() => void>}
   */
  listeners = new Set();
  /**
   * The stage on the page, if it has one.
   * @type {Stage | null}
   */
  stage = null;
  /** Whether the server has stopped answering. The host sets it. */
  stopped = false;
  /** Panels are asked for again when this changes. */
  edition = 0;
  /** @type {WeakMap<Store, Editor>} */
  #editors = new WeakMap();
  #palette = "light";
  /**
   * Of the main scene's plane.
   * @type {number[] | null}
   */
  #planeSize = null;
  /** How the slots of a lecture begin, which is to be presented as soon as its stage is there. */
  #presenting = "";
  /**
   * The panel that holds the stage.
   * @type {Controls | null}
   */
  #stagePanel = null;
  /** A clicker's presses are taken one after another. */
  #steps = Promise.resolve();
  /** How many of those, and of links, are being worked on. */
  #underWay = 0;

  /**
   * @param {ShadowRoot} parent it has the style sheets already
   * @param {Startup} startup
   * @param {HostOptions} options
   */
  constructor(parent, startup, options) {
    this.startup = startup;
    this.options = options;
    this.transport = options.transport;
    this.root = options.root;
    this.plotlyUrl = options.plotlyUrl;
    this.router = new Router(options.root, Object.keys(startup.remembers), options.folders ?? false);
    this.header = new Header(this);
    const shared = new JsonStorage(() => localStorage, options.storagePrefix);
    const ofThisTab = new JsonStorage(() => sessionStorage, options.storagePrefix);
    this.workspace = new Workspace(shared, ofThisTab, {
      blank: startup.languages.en.setup.blank,
      onChange: () => this.#onStorageChange(),
      onShelved: (entry) => this.header.tellShelved(entry),
    });
    this.memory = new Memory(shared, ofThisTab);
    const { setup, start } = startup.languages[this.#language];
    /** @type {Setup} */
    this.setup = setup;
    this.element = element("div", { class: `svmviz app ${options.look ?? ""}` }, this.header.bar);
    parent.append(this.element);
    this.header.build();
    this.page = new Controls(this.editorOf(start), "column page", (text) => this.header.tell("said", text));
    this.element.append(this.page.element);
    this.#listen();
    this.#palette = readTheme(this.element).palette;
    options.onLanguage?.(setup.language);
    this.followAddress();
  }

  /** Follow the keys, the window's size, the address, and what other tabs store. */
  #listen() {
    this.transport.listeners.add(() => this.#showBusy());
    document.addEventListener("keydown", (event) => this.#press(event), { capture: true });
    // A panel in a fold or a popover is asked for when that opens.
    this.element.addEventListener("toggle", () => this.refreshPanels(), { capture: true });
    addEventListener("resize", () => this.refreshPanels());
    addEventListener("popstate", () => this.followAddress());
    const { shared } = this.workspace;
    addEventListener("storage", ({ key, newValue }) => {
      const isUnder = (/** @type {string} */ start) => key?.startsWith(shared.fullKey(start));
      if (newValue === null && isUnder("work:lesson:")) this.workspace.forget("lesson:");
      // The language is the one fact that all the sites on a host share.
      if (isUnder("memory:") || isUnder("memory:language")) this.#onStorageChange();
    });
    // A page that comes back from the browser's cache would hold old work.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    // Controls that grow push the stage down, and it must still end with the window.
    new ResizeObserver(() => this.stage?.layOut()).observe(this.element);
  }

  /** The visitor's choice, or else the browser's. */
  get #language() {
    const wanted = this.memory.recall("language") ?? navigator.language.toLowerCase().split("-")[0];
    return Object.hasOwn(this.startup.languages, String(wanted)) ? String(wanted) : "en";
  }

  /** Something that the browser keeps has changed. */
  #onStorageChange() {
    if (!this.page) return;
    if (this.#language !== this.setup.language) {
      this.setup = this.startup.languages[this.#language].setup;
      this.header.build();
      this.options.onLanguage?.(this.setup.language);
    }
    this.header.warnIfUnsaved();
    this.refreshPanels();
  }

  /** Let each panel ask Python again, if what it depends on has changed. */
  refreshPanels() {
    for (const listener of [...this.listeners]) listener();
  }

  /** Ask again for all that is shown, as when the answers so far were prepared ones. */
  refresh() {
    this.edition += 1;
    this.refreshPanels();
    this.stage?.frames.cancel();
    this.stage?.layOut();
  }

  /** The host calls this when its theme may have changed. */
  followTheme() {
    this.#palette = readTheme(this.element).palette;
    this.stage?.layOut();
    this.refreshPanels();
  }

  /** Show the page that the browser's address names. */
  async followAddress() {
    const link = this.router.takeLink();
    if (link !== null) await this.#whileBusy(() => this.#openLink(link));
    const { page, query } = this.router.current;
    this.header.markPage(page);
    if (this.page.names[0] !== `${page}.page`) this.#leavePage();
    Object.assign(this.page.surroundings, { query, remembers: this.startup.remembers[page] });
    this.page.update([`${page}.page`]);
  }

  /** A dialog that is open when the user goes Back belongs to the page that is left. */
  #leavePage() {
    this.page.local = {};
    for (const dialog of this.page.element.querySelectorAll("dialog")) dialog.close();
  }

  /** @param {string} link */
  async #openLink(link) {
    const { scene, error } = await this.request({ kind: "read_link", link });
    if (scene) this.replace(scene, { name: this.setup.words.page.fromLink, fingerprint: fingerprint(scene) });
    else this.header.tell("refused", error);
  }

  /**
   * To a page of the app, without loading it anew.
   * @param {Address} address
   */
  go(address) {
    const lastPage = this.router.current.page;
    this.router.go(address);
    this.followAddress();
    if (address.page !== lastPage) this.options.onPage?.();
    if (!address.replace) this.element.scrollIntoView();
  }

  /**
   * What a panel of live/pages is told of the app.
   * @param {string[]} remembers
   */
  context(remembers) {
    return {
      page: this.router.current.page,
      memory: this.memory.facts(remembers),
      palette: this.#palette,
      root: this.root.href,
      plane_size: this.#planeSize,
    };
  }

  /**
   * The parts of an edit's outcome that are not about the scene.
   * @param {Effects} effects
   */
  carryOut({ forget, remember, download: file, go }) {
    if (forget) this.workspace.forget(forget);
    const changed = remember && this.memory.remember(remember);
    if (file)
      download(
        file.name,
        Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0)),
      );
    if (go) this.go(go);
    if (changed) this.#onStorageChange();
  }

  /**
   * A message that is not about a store's scene.
   * @param {object} message
   * @param {Parameters<Transport["request"]>[1]} [options]
   */
  request(message, options) {
    return this.transport.request({ language: this.setup.language, ...message }, options);
  }

  /** @param {Start} start */
  editorOf(start) {
    const store = this.workspace.open(start);
    const editor = this.#editors.get(store) ?? new Editor(store, this);
    this.#editors.set(store, editor);
    return editor;
  }

  /** The store of the scene that the user sees: a lesson's, or else the main one. */
  get currentWork() {
    return this.stage?.data.stepped ? this.stage.store : this.workspace.main;
  }

  /** Whether the current scene is shown as the panels of a comparison. */
  get comparing() {
    return Boolean(this.stage?.data.compare);
  }

  get busy() {
    return this.#underWay > 0;
  }

  /** @param {() => Promise<void>} work */
  async #whileBusy(work) {
    this.#underWay += 1;
    await work();
    this.#underWay -= 1;
    setTimeout(() => this.transport.announce());
  }

  #showBusy() {
    this.header.element.dataset.busy = String(
      this.busy || this.transport.pending.size > 0 || this.transport.live === null,
    );
  }

  /**
   * @param {Scene} scene
   * @param {Source} source
   */
  replace(scene, source) {
    this.workspace.replace(scene, source);
  }

  /**
   * Open a scene from My scenes. Returns the reason, if Python refuses it.
   * @param {{ name: string, scene: Scene }} entry
   */
  async openEntry({ name, scene: kept }) {
    const { scene, error } = await this.request({ kind: "read", scene: { ...this.setup.header, ...kept } });
    if (!scene) return error;
    this.replace(scene, { name, fingerprint: fingerprint(scene) });
    const { page } = this.router.current;
    if (scene.show_panels && page !== "compare") this.go({ page: "compare" });
    const showsIt = ["playground", "inside"].includes(page) || (page === "compare" && scene.show_panels !== false);
    if (!scene.show_panels && !showsIt) this.go({ page: "playground" });
  }

  /**
   * Play a lesson file from its first step, in present mode.
   * @param {string} text
   * @param {string} id
   */
  present(text, id) {
    this.#presenting = `${TALK}${id}:`;
    this.memory.remember({ "file:talk": text });
    this.workspace.forget(TALK);
    this.edition += 1;
    this.go({ page: "lessons", query: { lesson: id, talk: "1" } });
  }

  /**
   * Note which stage is on the page, and start present mode if that was waiting for it.
   * @param {Stage} stage it has just been put on the page, or been given another scene
   * @param {Controls} panel that holds it
   */
  showsStage(stage, panel) {
    this.stage = stage;
    this.#stagePanel = panel;
    if (stage.store === this.workspace.main) this.workspace.compared = this.comparing;
    const [slot] = [...this.workspace.slots].find(([, { store }]) => store === stage.store) ?? [];
    if (!this.#presenting || !slot?.startsWith(this.#presenting)) return;
    this.#presenting = "";
    stage.presenter.start();
  }

  /**
   * An export shows what the stage shows, so Python needs its size.
   * @param {Stage} stage
   */
  resized({ store, size }) {
    if (store === this.workspace.main) this.#planeSize = size;
  }

  /**
   * Forward or back in a presented lesson. It is settled when the next page is shown.
   * @param {number} by
   */
  step(by) {
    const earlier = this.#steps;
    this.#steps = this.#whileBusy(async () => {
      await earlier;
      await this.page.send({ kind: "text", name: "step", label: "" }, String(by));
      await this.page.shown();
      await this.#stagePanel?.shown();
    });
    return this.#steps;
  }

  /**
   * Pass a key to Undo or to the stage. A key that neither uses is left to the browser.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    if (this.header.element.querySelector("dialog[open]")) return;
    const inDialog = this.page.element.querySelector(".dialog > dialog[open]");
    // Undo is for the scene on the stage, which need not be the main one.
    const editor = this.stage && !inDialog ? this.stage.editor : this.page.editor;
    const undoable = this.stage || this.page.element.querySelector("[data-name=sidebar]");
    const taken = (undoable && undoKey(event, editor)) || (!inDialog && this.stage?.press(event));
    if (!taken) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
