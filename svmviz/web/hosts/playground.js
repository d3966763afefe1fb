// The stage with menus over it and folds under it, as a guest on another's page: a notebook, or a course page.

/** @import { StageData } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */
import { element, setText } from "../dom.js";
import { Controls, undoKey } from "../panels/controls.js";
import { FINGER } from "../stage/gestures.js";
import { readTheme } from "../stage/layout.js";
import { Stage } from "../stage/stage.js";

/** @typedef {{ stage: StageData, folds: [string, string[]][], css: string }} Layout see svmviz/live/playground.py */

const CHECK_THEME_EVERY_MS = 300; // The hosts have no event in common that tells of a new theme.
const FOLD_FILLED_AFTER_MS = 250; // A fold's controls have usually come by then.

export class Playground {
  element = element("div", { "data-testid": "playground" });
  /** The host says here why nothing answers. */
  notice = element("p", { class: "waiting silent", role: "status" });
  folds = element("div", { class: "svmviz controls folds" });
  /** @type {Controls[]} */
  #panels = [];
  #theme = "";
  #themeTimer = 0;
  #touchMayScroll = false;

  /**
   * @param {HTMLElement} parent
   * @param {Editor} editor
   * @param {Layout} layout
   * @param {string} look a CSS class that names the host
   */
  constructor(parent, editor, layout, look) {
    const say = (/** @type {string} */ text) => this.stage.flash(text);
    const menus = new Controls(editor, "svmviz row menus", say);
    const advanced = new Controls(editor, "", say);
    const upper = element("div", { class: "upper" }, menus.element);
    this.root = element("div", { class: `playground ${look}`, lang: editor.host.setup.language }, upper, this.folds);
    parent.append(this.element);
    this.element.attachShadow({ mode: "open" }).append(element("style", {}, layout.css), this.root);
    this.stage = new Stage(upper, editor, layout.stage);
    this.stage.messages.waiting.before(this.notice);
    for (const [title, names] of layout.folds) this.#addFold(title, names);
    this.folds.append(advanced.element);
    this.#panels.push(menus.update(["example", "settings"]), advanced.update(["advanced"]));

    this.#listen();
    this.#followTheme();
    this.#themeTimer = setInterval(() => this.#followTheme(), CHECK_THEME_EVERY_MS);
    this.stage.update();
  }

  close() {
    this.stage.close();
    for (const panel of this.#panels) panel.close();
    clearInterval(this.#themeTimer);
  }

  /** Ask again for the frame and for every panel. */
  refresh() {
    for (const panel of [...this.#panels, ...Object.values(this.stage.controls)]) panel.refresh();
    this.stage.frames.cancel();
    this.stage.layOut();
  }

  /** Listen for keys, touches and folds, so that the plane works inside a page that scrolls. */
  #listen() {
    const { grid } = this.stage;
    this.root.onkeydown = (event) => this.#press(event);
    this.root.oncontextmenu = (event) => {
      if (event.defaultPrevented) event.stopPropagation();
    };
    grid.addEventListener("touchstart", (event) => this.#touch(event), { passive: false });
    // A swipe pans the plane a little before the browser takes it for scrolling. That pan is taken back.
    const takeBack = () => {
      if (this.#touchMayScroll) this.stage.store.abandon();
    };
    grid.addEventListener("pointercancel", takeBack, { capture: true });
    this.folds.addEventListener("toggle", ({ target }) => scrollToFold(target), { capture: true });
  }

  /**
   * A fold's controls are asked for only while it is open.
   * @param {string} title
   * @param {string[]} names
   */
  #addFold(title, names) {
    const said = element("p", { class: "said", role: "alert" });
    const controls = new Controls(this.stage.editor, "column", (text) => setText(said, text));
    const fold = element("details", { class: "fold" }, element("summary", {}, title), controls.element, said);
    fold.ontoggle = () => controls.update(fold.open ? names : []);
    this.folds.append(fold);
    this.#panels.push(controls);
  }

  /** Switch to the light or the dark colours if the surrounding page has changed its own. */
  #followTheme() {
    const { color, backgroundColor } = getComputedStyle(this.root);
    if (!color || this.#theme === color + backgroundColor) return;
    this.#theme = color + backgroundColor;
    const { palette } = readTheme(this.root);
    for (const part of this.root.querySelectorAll(".svmviz")) part.setAttribute("data-palette", palette);
    this.stage.layOut();
  }

  /**
   * A plain key that is typed here must not cut or convert a notebook's cell. Running and saving stay the page's.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const { stage } = this;
    const coversThePage = stage.presenter.on || this.root.querySelector("dialog[open], :popover-open");
    if (!coversThePage && event.key === "Enter" && event.shiftKey) return;
    if (!coversThePage && event.key === "Escape" && !stage.keyboard.selected) {
      this.#giveKeysBack(event);
      return;
    }
    if (undoKey(event, stage.editor) || stage.press(event)) event.preventDefault();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain || event.defaultPrevented) event.stopPropagation();
  }

  /**
   * Move the focus out to what holds the playground, such as its notebook cell.
   * @param {KeyboardEvent} event
   */
  #giveKeysBack(event) {
    this.stage.keyboard.reset();
    /** @type {HTMLElement} */ (event.target).blur();
    const holder = this.element.closest(".jp-Cell") ?? this.element.closest("[tabindex]");
    if (holder instanceof HTMLElement) holder.focus({ preventScroll: true });
  }

  /**
   * A finger scrolls the page, unless it has work on the plane.
   * @param {TouchEvent} event
   */
  #touch(event) {
    const { planes, tools, presenter } = this.stage;
    const [plane] = planes;
    const touchesAThing = plane.pick(plane.pixel(event.touches[0]), FINGER.reach, tools.movable);
    const toolNeedsDrags = tools.tool !== "add" && tools.tool !== "test";
    const hasWork = touchesAThing || event.touches.length > 1 || toolNeedsDrags || presenter.on;
    this.#touchMayScroll = !hasWork;
    if (hasWork && event.cancelable) event.preventDefault();
  }
}

/**
 * An opened fold takes a row of its own, which may be out of sight.
 * @param {EventTarget | null} fold
 */
function scrollToFold(fold) {
  if (!(fold instanceof HTMLDetailsElement && fold.open)) return;
  setTimeout(() => fold.scrollIntoView({ block: "nearest" }), FOLD_FILLED_AFTER_MS);
}
