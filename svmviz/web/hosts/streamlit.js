// The host of the stage and the controls in the app. It outlives the components, which each page mounts anew.
// Streamlit gets a copy of what the workspace holds, and sends commands: see svmviz/ui/state.py.

import { connect, Transport } from "../net/transport.js";
import { Header } from "../pages/header.js";
/** @import { BridgeData, Component, PartData, Scene, Source } from "../types.js" */
/** @import { Store } from "../state/store.js" */
import { Controls, undoKey } from "../panels/controls.js";
import { Editor } from "../panels/editor.js";
import { readTheme } from "../stage/layout.js";
import { Stage } from "../stage/stage.js";
import { JsonStorage, PREFIX } from "../state/storage.js";
import { fingerprint } from "../state/store.js";
import { MAIN, TALK, Workspace } from "../state/workspace.js";

const AFTER_FRAME = 100; // milliseconds: the copy waits, since its rerun would compete with the frame
const PATIENCE = 2500; // a copy that is not acknowledged is sent again, and then ever more rarely

export class App {
  transport = new Transport();
  /** The components on the page. @type {Map<ShadowRoot, { data: PartData, given: PartData, view?: Stage | Controls }>} */
  parts = new Map();
  /** @type {WeakMap<Store, Editor>} */
  #editors = new WeakMap();
  /** The copy last sent, the one that Streamlit has, and the one whose page it has finished. */
  #revisions = { sent: 0, held: 0, drawn: 0 };
  /** Of the main scene's plane. @type {number[] | null} */
  #size = null;
  /** How the slots of a lecture begin, which is to be presented as soon as its stage is there. */
  #presenting = "";
  #styles = new CSSStyleSheet();
  #steps = 0;
  #session = "";
  /** Controls that grow push a stage down, and it must still end with the window. */
  #growing = new ResizeObserver(() => {
    for (const { view } of this.parts.values()) if (view instanceof Stage) view.layOut();
  });
  #unsent = false;
  #timer = 0;
  /** @type {(name: string, value: unknown) => void} */
  #post = () => {};

  /** @param {BridgeData} data */
  constructor({ setup, css }) {
    this.#styles.replaceSync(css);
    this.setup = setup;
    this.header = new Header(this);
    this.workspace = new Workspace(new JsonStorage(() => localStorage), new JsonStorage(() => sessionStorage), {
      blank: setup.blank,
      onChange: () => {
        this.header.tellSafety();
        this.#sendCopy();
      },
      say: (text) => this.header.tell("refused", text),
      onShelved: (entry) => this.header.tellShelved(entry),
    });
    connect(this.transport, new URL("../../socket", import.meta.url), () => this.#sendCopy(0));
    this.transport.listeners.add(() => this.header.element.setAttribute("data-busy", String(this.#behind)));
    document.addEventListener("keydown", (event) => this.#press(event), { capture: true });
    document.addEventListener("click", (event) => this.#holdDownload(event), { capture: true });
    addEventListener("storage", ({ key, newValue }) => {
      if (newValue === null && key?.startsWith(`${PREFIX}work:lesson:`)) this.workspace.forget("lesson:");
      if (key?.startsWith(`${PREFIX}memory:`)) this.#sendCopy();
    });
    addEventListener("pageshow", (event) => event.persisted && location.reload()); // or it would hold old work
  }

  /** A message that is not about a store's scene. @param {object} message @param {{ signal?: AbortSignal }} [options] */
  request(message, options) {
    return this.transport.request({ language: this.setup.language, ...message }, options);
  }

  /** The store of the scene that the user sees: a lesson's, or else the main one. */
  get inHand() {
    const lesson = [...this.parts.values()].find(({ data }) => data.stage?.stepped);
    return lesson?.view?.editor.store ?? this.workspace.main;
  }

  get stopped() {
    return this.header.stopped;
  }

  get busy() {
    return this.#unsent || this.#revisions.held < this.#revisions.sent;
  }

  /** Whether the page has yet to be drawn from the newest copy. */
  get #behind() {
    return this.transport.pending.size > 0 || this.#unsent || this.#revisions.drawn < this.#revisions.sent;
  }

  /** @param {Store} store */
  #editorOf(store) {
    if (!this.#editors.has(store)) this.#editors.set(store, new Editor(store, this));
    return /** @type {Editor} */ (this.#editors.get(store));
  }

  /** The bridge comes before each page, so that a slow page cannot hold it up, and again after. @param {Component<BridgeData>} component */
  bridge({ data, parentElement, setStateValue }) {
    if (data.setup) {
      const rebuild = data.setup.language !== this.setup.language || !parentElement.contains(this.header.element);
      [this.setup, this.#post] = [data.setup, setStateValue];
      this.workspace.open(data.start);
      parentElement.adoptedStyleSheets = [this.#styles];
      if (rebuild) this.header.build(parentElement);
      for (const [parent, part] of rebuild ? [...this.parts] : []) {
        this.unmount(parent);
        this.mount(parent, part.given);
        const { view } = this.parts.get(parent) ?? {};
        if (view instanceof Stage && part.view instanceof Stage) view.takeOver(part.view);
      }
    }
    this.workspace.apply(data.session, data.commands);
    // A link is applied once. Left in the history, Back or a reload would apply it again.
    const address = new URL(location.href);
    address.searchParams.delete("scene");
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    for (const reply of data.replies ?? []) this.transport.receive(JSON.parse(reply));
    this.#revisions[data.setup ? "held" : "drawn"] = data.revision;
    if (data.session !== this.#session) this.#sendCopy(0);
    this.#session = data.session;
    // A slide that was shown ahead gives way if the page, once it has caught up, has not asked for it.
    for (const [parent, part] of this.#unsent || this.#revisions.drawn < this.#revisions.sent ? [] : this.parts) {
      if (part.data !== part.given) this.mount(parent, part.given);
    }
    readTheme(this.header.element);
    this.transport.announce();
  }

  /** @param {ShadowRoot} parent @param {PartData} data @param {PartData} given what the page last asked for */
  mount(parent, data, given = data) {
    const editor = this.#editorOf(data.start ? this.workspace.open(data.start) : this.workspace.main);
    const last = this.parts.get(parent);
    let view = last?.view;
    if (!last) parent.adoptedStyleSheets = [this.#styles];
    if (data.stage) {
      view ??= new Stage(parent, editor, data.stage);
      const stage = /** @type {Stage} */ (view);
      stage.update(data.stage, editor);
      if (this.#presenting && data.start?.slot.startsWith(this.#presenting)) {
        this.#presenting = "";
        stage.presenter.start();
      }
    } else {
      view ??= new Controls(editor, `svmviz ${data.layout}`, (text) => this.header.tell("said", text));
      /** @type {Controls} */ (view).update(data.names ?? [], editor);
      readTheme(last ? view.element : parent.appendChild(view.element));
      if (!last) this.#growing.observe(view.element);
    }
    this.parts.set(parent, { data, given, view });
    if (data.start?.slot !== last?.data.start?.slot) this.#sendCopy(0);
  }

  /** @param {ShadowRoot} parent */
  unmount(parent) {
    const view = this.parts.get(parent)?.view;
    view?.close();
    view?.element.remove();
    if (view) this.#growing.unobserve(view.element);
    this.parts.delete(parent);
    if (view instanceof Stage && view.data.compare) this.#sendCopy();
  }

  #sendCopy(delay = AFTER_FRAME, patience = PATIENCE) {
    clearTimeout(this.#timer);
    this.#unsent = true;
    this.#timer = setTimeout(() => {
      const { slots, memory, applied } = this.workspace;
      const shown = [MAIN, ...[...this.parts.values()].map(({ data }) => data.start?.slot)];
      const scenes = [...slots].flatMap(([slot, { store, origin }]) =>
        shown.includes(slot) ? [[slot, { scene: store.work.scene, origin }]] : [],
      );
      const messages = this.transport.live === false ? [...this.transport.pending.values()] : [];
      this.#unsent = false;
      this.#post("copy", {
        revision: ++this.#revisions.sent,
        slots: Object.fromEntries(scenes),
        size: this.#size,
        memory,
        applied,
        steps: this.#steps,
        panelsPainted: [...this.parts.values()].some(
          ({ view }) => view instanceof Stage && view.data.compare && view.frame,
        ),
        messages: messages.map(({ message }) => message),
      });
      this.#timer = setTimeout(() => this.busy && this.#sendCopy(0, 2 * patience), patience);
    }, delay);
    this.transport.announce();
  }

  /** @param {Scene} scene @param {Source} source */
  replace(scene, source) {
    this.workspace.replace(scene, source);
  }

  /** Returns the reason, if Python refuses it. @param {{ name: string, scene: Scene }} entry */
  async openEntry({ name, scene: kept }) {
    const { scene, error } = await this.request({ kind: "read", scene: { ...this.setup.header, ...kept } });
    if (scene) this.replace(scene, { name, fingerprint: fingerprint(scene) });
    const showsIt = [...this.parts.values()].some(({ data }) => !data.start);
    if (scene && !showsIt) this.#go("");
    return error;
  }

  /** Play a lesson file from its first step, in present mode. @param {string} text @param {string} id */
  present(text, id) {
    this.workspace.forget(TALK);
    this.workspace.remember("file:talk", text);
    this.#presenting = `${TALK}${id}:`;
    this.#sendCopy(0);
    const go = () => this.busy || (this.transport.listeners.delete(go) && this.#go(`lessons?lesson=${id}&step=1`));
    this.transport.listeners.add(go);
    for (const [parent, { data }] of this.parts)
      if (data.start?.slot.startsWith(`${TALK}${id}:1:`)) this.mount(parent, data);
  }

  /** To a page of the app, without loading it anew. @param {string} path */
  #go(path) {
    history.pushState(null, "", new URL(`../../../${path}`, import.meta.url));
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** An export shows what the stage shows, so Streamlit needs its size. @param {Stage} stage */
  resized({ store, size }) {
    if (store !== this.workspace.main || String(this.#size) === String(size)) return;
    this.#size = size;
    this.#sendCopy();
  }

  /** Compare's tables and charts wait for its planes. @param {Stage} stage */
  begun(stage) {
    if (stage.data.compare) this.#sendCopy();
  }

  /** Forward or back in a presented lesson. @param {number} by */
  step(by) {
    this.#steps += by;
    // What comes next was sent ahead, and need not wait for the page.
    for (const [parent, { data, given }] of this.parts) {
      if (by > 0 && data.stage?.ahead) this.mount(parent, data.stage.ahead, given);
    }
    this.#sendCopy(0);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.header.element.querySelector("dialog[open]")) return;
    const views = [...this.parts.values()].flatMap(({ view }) => view ?? []);
    const stage = views.find((view) => view instanceof Stage);
    const view = views.find(({ element }) => event.composedPath().includes(element)) ?? views[0];
    if (!(view && undoKey(event, view.editor)) && !stage?.press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** A download is made from Streamlit's copy, so a click waits until the page is drawn from the newest. @param {MouseEvent} event */
  async #holdDownload(event) {
    const all = () => [...document.querySelectorAll("[data-testid=stDownloadButton] button")];
    const place = all().findIndex((each) => event.composedPath().includes(each));
    if (place < 0 || !event.isTrusted || !this.#behind) return;
    event.stopPropagation();
    while (this.#behind) await new Promise(requestAnimationFrame);
    /** @type {HTMLElement | undefined} */ (all()[place])?.click();
  }
}

/** @type {App | undefined} */
let app;
/** Parts that were mounted before the bridge. @type {Map<ShadowRoot, PartData>} */
const early = new Map();

/** Streamlit calls this again whenever the data or the theme changes. @param {Component<BridgeData & PartData>} component */
export function mount(component) {
  const { data, parentElement } = component;
  if (data.session) {
    app ??= data.setup && new App(data);
    app?.bridge(component);
  } else early.set(parentElement, data);
  for (const [parent, given] of early) if (app && early.delete(parent)) app.mount(parent, given);
  // Streamlit also cleans up after a call that newer data overtook.
  return () => parentElement.isConnected || app?.unmount(parentElement);
}
