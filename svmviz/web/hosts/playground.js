// The stage with menus over it and folds under it, as a guest on another's page: a notebook, or a course page.

import { element, setText } from "../dom.js";
/** @import { StageData } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */
import { Controls, undoKey } from "../panels/controls.js";
import { readTheme } from "../stage/layout.js";
import { Stage } from "../stage/stage.js";

/** @typedef {{ stage: StageData, folds: [string, string[]][], css: string }} Layout see svmviz/live/playground.py */

const THEME_EVERY = 300; // milliseconds: the hosts have no event in common that tells of a new theme
const FILLED = 250; // a fold's controls have usually come by then
const FINGER = 20; // pixels

/** An opened fold takes a row of its own, which may be out of sight. @param {EventTarget | null} fold */
function reveal(fold) {
  if (fold instanceof HTMLDetailsElement && fold.open)
    setTimeout(() => fold.scrollIntoView({ block: "nearest" }), FILLED);
}

export class Playground {
  element = element("div", { "data-testid": "playground" });
  /** For the host to say why nothing answers. */
  notice = element("p", { class: "waiting silent", role: "status" });
  folds = element("div", { class: "svmviz controls folds" });
  #theme = "";
  #mayScroll = false;

  /** @param {HTMLElement} parent @param {Editor} editor @param {Layout} layout @param {string} place a class for the CSS */
  constructor(parent, editor, { stage, folds, css }, place) {
    const say = (/** @type {string} */ text) => this.stage.flash(text);
    const [menus, advanced] = [new Controls(editor, "svmviz row menus", say), new Controls(editor, "", say)];
    const upper = element("div", { class: "upper" }, menus.element);
    const shadow = parent.appendChild(this.element).attachShadow({ mode: "open" });
    this.root = element("div", { class: `playground ${place}`, lang: editor.host.setup.language }, upper, this.folds);
    shadow.append(element("style", {}, css), this.root);
    this.stage = new Stage(shadow, editor, stage);
    upper.append(this.stage.element);
    this.stage.waiting.before(this.notice);
    this.panels = folds.map((each) => this.#fold(...each));
    this.panels.push(menus.update(["example", "settings"]), advanced.update(["advanced"]));
    this.folds.append(advanced.element);

    this.root.onkeydown = (event) => this.#press(event);
    this.root.oncontextmenu = (event) => event.defaultPrevented && event.stopPropagation();
    this.stage.grid.addEventListener("touchstart", (event) => this.#touch(event), { passive: false });
    // A swipe pans the plane a little before the browser takes it for scrolling.
    this.stage.grid.addEventListener("pointercancel", () => this.#mayScroll && editor.store.abandon(), true);
    this.folds.addEventListener("toggle", ({ target }) => reveal(target), { capture: true });
    this.#followTheme();
    this.timer = setInterval(() => this.#followTheme(), THEME_EVERY);
    this.stage.update();
  }

  close() {
    for (const part of [this.stage, ...this.panels]) part.close();
    clearInterval(this.timer);
  }

  /** Its controls are asked for only while it is open. @param {string} title @param {string[]} names */
  #fold(title, names) {
    const said = element("p", { class: "said", role: "alert" });
    const controls = new Controls(this.stage.editor, "column", (text) => setText(said, text));
    const fold = element("details", { class: "fold" }, element("summary", {}, title), controls.element, said);
    fold.ontoggle = () => controls.update(fold.open ? names : []);
    this.folds.append(fold);
    return controls;
  }

  #followTheme() {
    const { color, backgroundColor } = getComputedStyle(this.root);
    if (!color || this.#theme === color + backgroundColor) return;
    this.#theme = color + backgroundColor;
    const { palette } = readTheme(this.root);
    for (const part of this.root.querySelectorAll(".svmviz")) part.setAttribute("data-palette", palette);
    this.stage.layOut();
  }

  /** A plain key typed here must not cut or convert a cell. Running, saving and the like stay the page's. @param {KeyboardEvent} event */
  #press(event) {
    const { stage } = this;
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    const inside = stage.presenter.on || this.root.querySelector("dialog[open], :popover-open");
    const runs = event.key === "Enter" && event.shiftKey;
    const leaves = event.key === "Escape" && !stage.keyboard.selected;
    if ((runs || leaves) && !inside) return;
    if (undoKey(event, stage.editor) || stage.press(event)) event.preventDefault();
    if (plain || event.defaultPrevented) event.stopPropagation();
  }

  /** The page scrolls, unless the finger has work: a thing to drag, a tool that does more than add, or a pinch. @param {TouchEvent} event */
  #touch(event) {
    const { planes, hand, presenter } = this.stage;
    const held = planes[0].pick(planes[0].pixel(event.touches[0]), FINGER);
    const working = held || event.touches.length > 1 || !["add", "test"].includes(hand.tool) || presenter.on;
    this.#mayScroll = !working;
    if (working && event.cancelable) event.preventDefault();
  }
}
