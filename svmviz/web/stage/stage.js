// The stage: puts the parts together, asks for a frame whenever anything changes, and paints what comes back.

import { button, dialog, element, icon, refill, setText } from "../dom.js";
import { Frames } from "../net/frames.js";
/** @import { Frame, Run, StageData, XY } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */
import { Controls } from "../panels/controls.js";
import { Footer } from "./footer.js";
import { Gestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { arrange, readTheme } from "./layout.js";
import { formula, marker } from "./painter.js";
import { Plane } from "./plane.js";
import { Presenter } from "./presenter.js";
import { Side } from "./side.js";
import { Toolbar } from "./toolbar.js";

const FLASH = 4000; // milliseconds
const PATIENCE = 500; // before a wait for a frame is shown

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
  #shape = "";
  #sideWidth = 0;
  #painted = 0;
  #unpainted = false;
  #unwritten = false;
  #impatient = false;
  #animation = 0;
  #timers = { flash: 0, waiting: 0 };

  /** @param {ShadowRoot} parent @param {Editor} editor @param {StageData} data */
  constructor(parent, editor, data) {
    this.data = data;
    this.editor = editor;
    this.host = editor.host;
    this.setup = this.host.setup;
    this.words = this.setup.words;
    this.frames = new Frames(this);
    this.element = element("div", {
      class: "svmviz stage",
      "data-testid": "stage",
      "data-frame": "0",
      "data-busy": "true",
    });
    this.hand = new Hand(this);
    this.keyboard = new Keyboard(this);
    this.presenter = new Presenter(this);
    this.toolbar = new Toolbar(this);
    this.footer = new Footer(this);
    this.side = new Side(this);
    this.besidePanels = new Controls(editor, "column", (text) => this.flash(text));
    this.beside = element("section", { class: "beside", "data-testid": "beside" }, this.besidePanels.element);
    this.help = dialog(this.words.keys, this.words.close, this.#shortcuts());
    this.notes = new Controls(editor, "column", (text) => this.flash(text));
    this.noting = dialog(this.words.notes, this.words.close, this.notes.element);
    this.noting.className = "noting";
    this.noting.onclose = () => this.notes.update([]);
    this.noting.onkeydown = ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) setTimeout(() => this.noting.close()); // once the text has been sent
    };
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
    this.element.append(
      this.presenter.element,
      this.toolbar.element,
      main,
      this.side.element,
      this.spoken,
      this.described,
      this.help,
      this.noting,
    );
    parent.append(this.element);

    this.observer = new ResizeObserver(this.layOut);
    for (const watched of [this.grid, this.side.body]) this.observer.observe(watched);
    addEventListener("resize", this.layOut);
    this.grid.onkeyup = () => this.keyboard.release();
    this.grid.addEventListener("focusout", this.repaint);
    this.host.transport.listeners.add(this.#showState);
  }

  get store() {
    return this.editor.store;
  }

  update(data = this.data, editor = this.editor) {
    this.store.listeners.delete(this.refresh);
    if (editor !== this.editor) {
      this.presenter.arrive();
      const ready = this.frames.changeTo(editor.store.scene);
      if (ready) this.show(ready);
      else for (const panel of this.frame?.panels ?? []) panel.reveal = undefined;
    }
    [this.data, this.editor] = [data, editor];
    this.store.listeners.add(this.refresh);
    this.footer.sliders.update(data.sliders, editor);
    this.besidePanels.update(data.beside ?? [], editor);
    if (data.beside?.length) this.side.element.after(...(this.beside.parentNode ? [] : [this.beside]));
    else this.beside.remove();
    this.toolbar.controls.update(this.presenter.on ? data.controls : [], editor);
    this.layOut();
  }

  /** Carry on from the stage that stood here in another language. @param {Stage} last */
  takeOver(last) {
    this.hand.chooseClass(last.hand.code);
    this.hand.chooseTool(last.hand.tool);
    if (last.presenter.on) this.presenter.start();
  }

  close() {
    this.store.finish();
    this.store.listeners.delete(this.refresh);
    this.host.transport.listeners.delete(this.#showState);
    for (const controls of [this.footer.sliders, this.toolbar.controls, this.notes, this.besidePanels]) controls.close();
    removeEventListener("resize", this.layOut);
    this.observer.disconnect();
    this.frames.cancel();
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
  }

  layOut = () => {
    const count = this.data.compare ? this.store.scene.panels.length || this.setup.panels : 1;
    while (this.planes.length < count) this.planes.push(new Gestures(new Plane(this)).plane);
    if (this.planes.splice(count).length || this.grid.children.length !== count) {
      this.grid.replaceChildren(...this.planes.map((plane) => plane.element));
    }
    Object.assign(this, readTheme(this.element), arrange(this));
    this.#sideWidth = this.side.body.clientWidth;
    this.host.resized?.(this);
    this.refresh();
  };

  /** Something changed that the frame depends on. */
  refresh = () => {
    // In a comparison, the number of panels and the room for their verdicts belong to the scene.
    const { panels, probes } = this.store.scene;
    const [last, shape] = [this.#shape, String(this.data.compare && [panels.length, probes.length > 0])];
    this.#shape = shape;
    if (shape !== last) this.layOut();
    this.frames.request();
    this.repaint();
  };

  repaint = () => {
    this.element.dataset.busy = "true";
    this.#animation ||= requestAnimationFrame(() => this.#paint());
  };

  /** How the scene is to be drawn: see svmviz/live/messages.py. */
  get display() {
    const pointed = this.#pointed;
    const positions = pointed?.at && {
      label_positions: { ...this.store.scene.label_positions, [pointed.name]: pointed.at },
    };
    return {
      size: this.size,
      palette: this.palette,
      live: this.store.before !== null,
      compare: this.data.compare,
      side: this.data.side ? Math.max(100, Math.round(this.#sideWidth / this.zoom)) : null,
      probe: this.probe,
      working: this.data.working,
      notes: this.data.notes,
      texts: [this.data.title, this.data.caption],
      show: { ...this.data.show, ...(pointed && { focus: pointed.name }), ...positions },
      ...this.presenter.display,
    };
  }

  /** @param {Frame} frame */
  show(frame) {
    if (!this.frame) this.host.begun?.(this);
    // A terse frame leaves the words as they are.
    const kept = frame.terse ? (this.frame?.panels ?? []) : [];
    const panels = frame.panels.map((panel, i) => (panel.problem ? panel : { ...kept[i], problem: "", ...panel }));
    [this.frame, this.#unpainted] = [{ ...this.frame, ...frame, panels }, true];
    this.#unwritten ||= !frame.terse;
    this.repaint();
  }

  #paint() {
    const { frame, element: root } = this;
    this.#animation = 0;
    this.planes.forEach((plane, i) => {
      plane.panel = frame?.panels[i] ?? null;
      plane.paint();
    });
    if (this.#unwritten || !this.store.before) this.#showWords();
    this.#showWaiting();
    if (this.#unpainted && frame) {
      if (!frame.panels.every((panel) => panel.problem)) root.dataset.frame = String(++this.#painted);
      if (!frame.live) setText(this.described, frame.description);
    }
    this.#unpainted = false;
    root.dataset.points = String(this.store.scene.points.length);
    this.#showState();
  }

  #showWords() {
    this.#unwritten = false;
    for (const part of [this.toolbar, this.footer, this.presenter]) part.update();
    if (this.data.side) this.side.update();
  }

  #showWaiting() {
    const { busy: solving, progress } = this.frames;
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
    const count = progress && progress[1] > 1 ? ` ${progress.join(" / ")}` : "";
    setText(this.waiting, this.#impatient && !this.host.stopped ? this.words.solving + count : "");
  }

  /** The hint, and `data-busy`, which is false once the picture, the controls and the host have all caught up. */
  #showState = () => {
    const { host, hand, data, words } = this;
    if (this.store.before && host.transport.live) this.frames.request(); // the socket may have come back
    const first = hand.tool === data.tools[0] || !data.tools.length;
    const hint = first ? (data.hint ?? this.frame?.hint ?? "") : words.tool[hand.tool][1];
    setText(this.hint, host.transport.live === false ? words.offline : hint);
    this.hint.title = this.hint.textContent ?? "";
    const waiting = host.busy || host.transport.pending.size || !this.frame || this.#animation || this.store.before;
    this.element.dataset.busy = String(Boolean(waiting));
  };

  /** A key anywhere on the host's page. Returns whether it was ours. @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    return this.presenter.press(event, target) || (this.grid.contains(target) && this.keyboard.press(event));
  }

  /** Let the user type the text of the newest annotation. */
  editNote() {
    this.store.finish();
    this.notes.focusLast("annotation");
    this.notes.update(["newest_annotation"], this.editor);
    this.noting.showModal();
  }

  #shortcuts() {
    const rows = /** @type {string[][]} */ (this.words.shortcuts).map(([keys, meaning]) =>
      element("tr", {}, element("th", { scope: "row" }, keys), element("td", {}, meaning)),
    );
    return element("table", {}, ...rows);
  }

  /** All that a class's marker or a typeset text depends on, to tell when they must be made anew. */
  get looks() {
    return [this.palette, this.store.scene.colours, this.store.scene.markers, this.formulas];
  }

  /** A class's marker, to stand beside text. @param {number} code */
  marker(code) {
    const { setup } = this;
    const [colour, shape] = [this.store.scene.colours[code] ?? code, this.store.scene.markers[code] ?? code];
    const fill = typeof colour === "number" ? setup.colours[this.palette][colour] : colour;
    return marker(setup.outlines[typeof shape === "number" ? setup.markers[shape] : shape], fill);
  }

  /** The formulas in the user's texts, as typed. */
  get formulas() {
    return Object.keys(this.frame?.formulas ?? {});
  }

  /** A text as literal runs and the formulas that Python has set. @param {string} text @returns {Run[]} */
  runs(text) {
    const found = this.formulas.find((typed) => text.includes(typed));
    if (!found || !this.frame) return [{ text }];
    const at = text.indexOf(found);
    return [...this.runs(text.slice(0, at)), this.frame.formulas[found], ...this.runs(text.slice(at + found.length))];
  }

  /** Fill an element with a text that may hold the user's mathematics. @template {Element} Parent @param {Parent} parent @param {string} text */
  write(parent, text) {
    const nodes = () => this.runs(text).flatMap((run) => (run.math ? formula(run) : run.text || []));
    refill(parent, [text, this.formulas], nodes);
    return parent;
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
