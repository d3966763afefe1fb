// The stage: puts the parts together, asks for a frame whenever anything changes, and paints what comes back.

/** @import { Component, Frame, StageData, XY } from "./types.js" */
import { button, element, icon, setText } from "./dom.js";
import { Footer } from "./footer.js";
import { Gestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { keeper } from "./keeper.js";
import { Keyboard } from "./keyboard.js";
import { arrange, readTheme } from "./layout.js";
import { swatch } from "./painter.js";
import { Plane } from "./plane.js";
import { Presenter } from "./presenter.js";
import { Side } from "./side.js";
import { Solver } from "./solver.js";
import { Toolbar } from "./toolbar.js";

const FLASH = 4000; // milliseconds
const TELL_AFTER = 120;
const PATIENCE = 500; // before a wait for a frame is shown
// In a gesture the words change this often. Nobody reads faster, and laying them out costs as much as the picture.
const WORDS_EVERY = 100;

export class Stage {
  /** @type {Frame | null} */
  frame = null;
  /** @type {Plane[]} */
  planes = [];
  /** Of each plane, in the picture's pixels; on the screen it is `zoom` times as large. @type {XY} */
  size = [720, 540];
  zoom = 1;
  palette = "light";
  ink = "#000";
  paper = "#fff";
  font = "sans-serif";
  probe = 0;
  /** The machine that the pointer rests on, and where its label is. @type {{ name: string, at?: XY } | null} */
  #pointed = null;
  #painted = 0;
  #unpainted = false;
  #impatient = false;
  #animation = 0;
  #worded = 0;
  #timers = { flash: 0, tell: 0, waiting: 0, words: 0 };
  #leaving = new AbortController();

  /** @param {ShadowRoot} parent @param {StageData} data */
  constructor(parent, data) {
    this.data = data;
    this.words = data.words;
    this.store = keeper.receive(data.report);
    this.root = element("div", { class: "stage", "data-testid": "stage", "data-frame": "0", "data-busy": "true" });
    this.hand = new Hand(this);
    this.keyboard = new Keyboard(this);
    this.presenter = new Presenter(this);
    this.toolbar = new Toolbar(this);
    this.footer = new Footer(this);
    this.side = new Side(this);
    this.help = this.dialog(this.words.keys, this.#shortcuts());
    this.hint = element("p", { class: "hint" });
    this.message = element("p", { class: "message", role: "alert" });
    this.waiting = element("p", { class: "waiting", role: "status" });
    this.spoken = element("p", { class: "unseen", "aria-live": "polite" });
    this.described = element("p", { class: "unseen", "aria-live": "polite", "data-testid": "description" });
    this.grid = element("div", { class: "planes" });
    const board = element("div", { class: "board" }, this.grid, this.message, this.waiting);
    const zoom = element(
      "div",
      { class: "zoom" },
      button(this.words.zoomOut, () => this.hand.zoomBy(1 / 1.5), icon("minus")),
      button(this.words.zoomIn, () => this.hand.zoomBy(1.5), icon("plus")),
      button(this.words.fit, () => this.hand.fit(), icon("fit")),
    );
    const main = element(
      "div",
      { class: "main" },
      element("div", { class: "strip" }, this.hint, zoom),
      board,
      this.footer.element,
    );
    this.root.append(
      this.presenter.element,
      this.toolbar.element,
      main,
      this.side.element,
      this.spoken,
      this.described,
    );
    parent.append(this.root);

    this.solver = new Solver({
      request: () => ({ scene: this.store.scene, ask: this.#ask }),
      onFrame: (frame) => this.#show(frame),
      onError: (message) => this.flash(message),
      onState: () => this.#connection(),
    });
    const { signal } = this.#leaving;
    this.observer = new ResizeObserver(() => this.layOut());
    for (const watched of [this.grid, this.side.body]) this.observer.observe(watched);
    addEventListener("resize", () => this.layOut(), { signal });
    document.addEventListener("keydown", (event) => this.#press(event), { signal, capture: true });
    this.grid.onkeyup = () => this.keyboard.release();
    this.grid.addEventListener("focusout", () => this.repaint());
    keeper.listeners.add(this.repaint);
  }

  /** @param {StageData} data */
  update(data) {
    const sent = data.frame !== this.data.frame || !this.frame;
    this.store.listeners.delete(this.refresh);
    this.data = data;
    this.store = keeper.receive(data.report);
    this.store.listeners.add(this.refresh);
    if (data.frame && sent && this.solver.state !== "open") this.#show(JSON.parse(data.frame));
    this.layOut();
  }

  close() {
    this.store.finish();
    this.store.listeners.delete(this.refresh);
    keeper.listeners.delete(this.repaint);
    this.#leaving.abort();
    this.observer.disconnect();
    this.solver.close();
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.root.remove();
  }

  layOut() {
    const count = this.data.compare ? this.store.scene.panels.length || this.data.panels : 1;
    while (this.planes.length < count) this.planes.push(new Gestures(new Plane(this)).plane);
    if (this.planes.splice(count).length || this.grid.children.length !== count) {
      this.grid.replaceChildren(...this.planes.map((plane) => plane.element));
    }
    Object.assign(this, readTheme(this.root), arrange(this));
    this.refresh();
  }

  /** Something changed that the frame depends on. */
  refresh = () => {
    this.solver.ask();
    this.repaint();
    clearTimeout(this.#timers.tell);
    this.#timers.tell = setTimeout(() => this.#tell(), TELL_AFTER);
  };

  repaint = () => {
    this.root.dataset.busy = "true";
    this.#animation ||= requestAnimationFrame(() => this.#paint());
  };

  get #ask() {
    const pointed = this.#pointed;
    const positions = pointed?.at && {
      label_positions: { ...this.store.scene.label_positions, [pointed.name]: pointed.at },
    };
    return {
      size: this.size,
      palette: this.palette,
      language: this.data.language,
      live: this.store.before !== null && this.solver.state === "open",
      compare: this.data.compare,
      side: this.data.side ? Math.max(100, Math.round(this.side.body.clientWidth / this.zoom)) : null,
      probe: this.probe,
      show: { ...this.data.show, ...(pointed && { focus: pointed.name }), ...positions },
      ...this.presenter.ask,
    };
  }

  /** Streamlit needs our size, to export what is shown; and without the socket it draws our frames. */
  #tell() {
    const offline = this.solver.state === "down";
    const { slot } = this.data.report;
    const ask = offline ? this.#ask : { size: this.size, compare: this.data.compare };
    this.#timers.tell = 0;
    if (offline !== keeper.offline || JSON.stringify(ask) !== JSON.stringify(keeper.asks[slot])) {
      Object.assign(keeper, { offline, asks: { ...keeper.asks, [slot]: ask } }).commit();
    }
    this.#markBusy();
  }

  #connection() {
    if ((this.solver.state === "down") !== keeper.offline) this.refresh();
    else this.repaint();
  }

  /** @param {Frame} frame */
  #show(frame) {
    [this.frame, this.#unpainted] = [frame, true];
    this.repaint();
  }

  #paint() {
    const { frame, root } = this;
    this.#animation = 0;
    this.planes.forEach((plane, i) => {
      plane.panel = frame?.panels[i] ?? null;
      plane.paint();
    });
    this.#showWords();
    this.#showWaiting();
    if (this.#unpainted && frame) {
      if (!frame.panels.every((panel) => panel.problem)) root.dataset.frame = String(++this.#painted);
      if (!frame.live) setText(this.described, frame.description);
    }
    this.#unpainted = false;
    root.dataset.points = String(this.store.scene.points.length);
    this.#markBusy();
  }

  #showWords() {
    clearTimeout(this.#timers.words);
    const early = this.#worded + WORDS_EVERY - performance.now();
    if (this.store.before && early > 0) {
      this.#timers.words = setTimeout(this.repaint, early);
      return;
    }
    this.#worded = performance.now();
    for (const part of [this.toolbar, this.footer, this.presenter]) part.update();
    if (this.data.side) this.side.update();
    setText(this.hint, this.solver.state === "down" ? this.words.offline : this.data.hint);
    this.hint.title = this.hint.textContent ?? "";
  }

  #showWaiting() {
    const { solver } = this;
    const solving = solver.busy || (solver.state === "down" && !keeper.settled);
    if (!solving || this.#unpainted) {
      clearTimeout(this.#timers.waiting);
      [this.#timers.waiting, this.#impatient] = [0, false];
    }
    if (solving) {
      this.#timers.waiting ||= setTimeout(() => {
        this.#impatient = true;
        this.#showWaiting();
      }, PATIENCE);
    }
    const count = solver.progress && solver.progress[1] > 1 ? ` ${solver.progress.join(" / ")}` : "";
    setText(this.waiting, this.#impatient ? this.words.solving + count : "");
  }

  /** `data-busy` is false once what is painted and what Streamlit holds have both caught up. */
  #markBusy() {
    const { solver } = this;
    const waiting = solver.busy || !this.frame || this.#animation || this.#timers.tell || this.store.before;
    this.root.dataset.busy = String(Boolean(waiting) || !keeper.settled);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const typing = target.isContentEditable || target.matches("input, textarea, select");
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (!["z", "y"].includes(key) || (typing && !target.matches("[type=range], [type=checkbox]"))) return;
      if (key === "y" || event.shiftKey) this.store.redo();
      else this.store.undo();
    } else {
      const onPlane = this.grid.contains(target);
      if (event.altKey || !(this.presenter.press(event, typing) || (onPlane && this.keyboard.press(event)))) return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #shortcuts() {
    const rows = /** @type {string[][]} */ (this.words.shortcuts).map(([keys, meaning]) =>
      element("tr", {}, element("th", { scope: "row" }, keys), element("td", {}, meaning)),
    );
    return element("table", {}, ...rows);
  }

  /** @param {string} title @param {Node} content */
  dialog(title, content) {
    const close = button(this.words.close, () => made.close(), icon("close"));
    const heading = element("div", { class: "heading" }, element("h2", {}, title), close);
    const made = element("dialog", { "aria-label": title }, heading, content);
    this.root.append(made);
    return made;
  }

  /** A class's marker, to stand beside text. @param {number} code */
  marker(code) {
    const { markers, colours, outlines } = this.data;
    const style = { marker: markers[code], fill: colours[this.palette][code], stroke: null, size: 11.5, width: 0 };
    return swatch([{ kind: "Marks", role: "points", name: "", at: [], ...style }], outlines);
  }

  /** @param {string} text */
  flash(text) {
    setText(this.message, text);
    clearTimeout(this.#timers.flash);
    this.#timers.flash = setTimeout(() => setText(this.message, ""), FLASH);
  }

  /** Say something to a screen reader. @param {string} text */
  announce(text) {
    setText(this.spoken, text);
  }

  /** The scene as the page wants it drawn. */
  get shown() {
    return { ...this.store.scene, ...this.data.show };
  }

  /** @param {number} probe */
  explain(probe) {
    this.probe = probe;
    this.refresh();
  }

  /** Show one machine alone for as long as it is pointed at. @param {string | null} name @param {XY} [at] */
  pointAt(name, at) {
    if (name === (this.#pointed?.name ?? null)) return;
    this.#pointed = name ? { name, at } : null;
    this.refresh();
  }

  /** Keep one machine alone; the same again shows all. @param {string | null} name */
  pin(name) {
    this.#pointed = null;
    this.store.edit({ focus: name === this.store.scene.focus ? null : name });
  }
}

/** @type {WeakMap<ShadowRoot, Stage>} */
const stages = new WeakMap();

/** Streamlit calls this again whenever the data or the theme changes. @param {Component<StageData>} component */
export function mount({ data, parentElement }) {
  let stage = stages.get(parentElement);
  if (stage?.data.language !== data.language) {
    stage?.close();
    stage = undefined;
  }
  stage ??= new Stage(parentElement, data);
  stages.set(parentElement, stage);
  stage.update(data);
  return () => {
    if (parentElement.isConnected) return; // Streamlit also cleans up after a call that newer data overtook
    stages.get(parentElement)?.close();
    stages.delete(parentElement);
  };
}
