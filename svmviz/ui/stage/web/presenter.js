// Present mode: the stage on the whole screen, revealed step by step, with a QR code for the class.

/** @import { Stage } from "./stage.js" */
import { button, element, icon, refill, setText } from "./dom.js";
import { keeper } from "./keeper.js";

/** What clickers send. @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const QUIET_ZONE = 4; // squares around a QR code

export class Presenter {
  on = false;
  #reveal = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { words } = stage;
    this.caption = element("p", { class: "caption", "data-testid": "caption", "aria-live": "polite" });
    this.count = element("span", { class: "count" });
    this.code = element("div", { class: "code" });
    this.dialog = stage.dialog(words.qr, this.code);
    this.dialog.onclose = () => stage.refresh();
    const controls = [
      button(words.back, () => this.step(-1), icon("back")),
      this.count,
      button(words.next, () => this.step(1), icon("next")),
      button(words.qr, () => this.#showCode(), icon("qr")),
      button(words.leave, () => this.stop(), icon("close")),
    ];
    this.element = element(
      "div",
      { class: "presenter" },
      this.caption,
      element("div", { class: "actions" }, ...controls),
    );
    stage.root.onfullscreenchange = () => document.fullscreenElement || this.stop();
  }

  /** What this adds to the request for a frame. A lesson's step has its own address; a scene goes in the link. */
  get ask() {
    const { stepped } = this.stage.data;
    const address = stepped ? location.href : location.origin + location.pathname;
    return { reveal: this.on && !stepped ? this.#reveal : null, qr: this.dialog.open ? [address, !stepped] : null };
  }

  start() {
    this.#reveal = 0;
    this.#switch(true);
    // Where full screen is refused, as on some phones, the stage still covers the window.
    this.stage.root.requestFullscreen?.().catch(() => {});
    this.stage.planes[0].canvas.focus();
  }

  stop() {
    if (document.fullscreenElement) document.exitFullscreen();
    this.dialog.close();
    this.#switch(false);
  }

  /** @param {boolean} on */
  #switch(on) {
    const { root, keyboard } = this.stage;
    this.on = on;
    keyboard.rest();
    root.classList.toggle("presenting", on);
    this.stage.layOut();
  }

  /** @param {number} by */
  step(by) {
    if (this.stage.data.stepped) return keeper.step(by);
    const counts = this.stage.frame?.panels.map((panel) => panel.reveal?.count ?? Infinity) ?? [];
    this.#reveal = Math.max(0, Math.min(Math.max(...counts) - 1, this.#reveal + by));
    this.stage.refresh();
  }

  /** Returns whether the key was ours. Arrows belong to a point while the keyboard has one selected. @param {KeyboardEvent} event */
  press({ key }, typing = false) {
    if (!this.on || this.dialog.open || this.stage.help.open) return false;
    const taken = key.startsWith("Arrow") && (typing || this.stage.keyboard.selected);
    if (key in STEPS && !taken) this.step(STEPS[key]);
    else if (key === "Escape" && !this.stage.keyboard.selected) this.stop();
    else return false;
    return true;
  }

  #showCode() {
    this.dialog.showModal();
    this.stage.refresh();
  }

  update() {
    const { frame, data } = this.stage;
    const reveals = frame?.panels.flatMap((panel) => panel.reveal ?? []) ?? [];
    const [reveal] = reveals.toSorted((a, b) => b.count - a.count);
    setText(this.caption, this.on ? data.caption || (reveal?.title ?? "") : "");
    this.caption.classList.toggle("long", Boolean(data.caption));
    setText(this.count, reveal ? `${reveal.number + 1} / ${reveal.count}` : "");
    const qr = frame?.qr;
    refill(this.code, qr, () =>
      qr ? [...(qr.rows.length ? [this.#squares(qr.rows)] : []), element("p", {}, qr.text)] : [],
    );
  }

  /** @param {string[]} rows */
  #squares(rows) {
    const side = rows.length + 2 * QUIET_ZONE;
    const canvas = element("canvas", {
      width: `${side}`,
      height: `${side}`,
      role: "img",
      "aria-label": this.stage.words.qr,
    });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.fillStyle = "#fff";
    context.fillRect(0, 0, side, side);
    context.fillStyle = "#000";
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) if (row[x] === "1") context.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
    });
    return canvas;
  }
}
