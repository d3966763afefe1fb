// Present mode: the stage on the whole screen, revealed step by step, with a QR code for the class.

/** @import { Stage } from "./stage.js" */
import { button, dialog, element, icon, refill, setText } from "../dom.js";

/** What clickers send. @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const SAME_PRESS = 500; // milliseconds between a dialog's closing and the end of full screen, when one Esc does both
const WHOLE = 999; // more stages than any build-up has
const QUIET_ZONE = 4; // squares around a QR code

export class Presenter {
  on = false;
  #reveal = 0;
  #arrival = 0;
  #closed = -Infinity;
  /** Whether the focus last moved by the Tab key. */
  #tabbed = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { words } = stage;
    this.caption = element("p", { class: "caption", "data-testid": "caption", "aria-live": "polite" });
    this.count = element("span", { class: "count" });
    this.code = element("div", { class: "code" });
    this.address = element("select", { "aria-label": words.address });
    this.address.onchange = () => stage.refresh();
    this.dialog = stage.element.appendChild(dialog(words.qr, words.close, this.code, this.address));
    this.dialog.onclose = () => {
      this.#closed = performance.now();
      stage.refresh();
    };
    const controls = [
      button(words.back, () => this.step(-1), icon("back")),
      this.count,
      button(words.next, () => this.step(1), icon("next")),
      Object.assign(
        button(words.qr, () => this.#showCode(), icon("qr")),
        { className: "qr" },
      ),
      button(words.leave, () => this.stop(), icon("close")),
    ];
    this.element = element(
      "div",
      { class: "presenter" },
      this.caption,
      element("div", { class: "actions" }, ...controls),
    );
    stage.element.addEventListener("pointerdown", () => {
      this.#tabbed = false;
    });
    stage.element.onfullscreenchange = () => {
      if (document.fullscreenElement) return;
      // Firefox and WebKit take Esc to leave full screen, even when it was meant for the QR code.
      if (this.dialog.open || performance.now() - this.#closed < SAME_PRESS) this.dialog.close();
      else this.stop();
    };
  }

  /** What this adds to the request for a frame. A lesson's step has its own address; a scene goes in a link. */
  get display() {
    const { staged, addressed } = this.stage.data;
    const page = () => (addressed ? location.href : new URL("embed", this.stage.host.root ?? location.href).href);
    return {
      reveal: this.on && staged ? this.#reveal : null,
      qr: this.dialog.open ? [page(), !addressed, Math.max(0, this.address.selectedIndex)] : null,
    };
  }

  start() {
    this.#reveal = 0;
    this.#switch(true);
    this.#fillScreen();
    this.stage.planes[0].canvas.focus();
  }

  /** Where full screen is refused, as on some phones, the stage still covers the window. */
  #fillScreen() {
    if (!document.fullscreenElement) this.stage.element.requestFullscreen?.().catch(() => {});
  }

  stop() {
    if (document.fullscreenElement) document.exitFullscreen();
    this.dialog.close();
    this.#switch(false);
  }

  /** @param {boolean} on */
  #switch(on) {
    const { element: root, keyboard } = this.stage;
    this.on = on;
    keyboard.rest();
    root.classList.toggle("presenting", on);
    this.stage.update();
  }

  /** @param {number} by */
  step(by) {
    this.#fillScreen();
    const { data, frame, host } = this.stage;
    const last = data.staged ? Math.max(...(frame?.panels ?? []).map((panel) => panel.reveal?.count ?? WHOLE)) - 1 : 0;
    const wanted = Math.min(this.#reveal, last) + by;
    if (wanted >= 0 && wanted <= last) this.#reveal = wanted;
    else if (data.stepped) {
      this.#arrival = by > 0 ? 0 : WHOLE;
      host.step?.(by);
    }
    this.stage.refresh();
  }

  /** Another scene has come: at its first stage, or at its last on the way back. */
  arrive() {
    this.#reveal = this.#arrival;
  }

  /**
   * Returns whether the key was ours. A control that was merely clicked does not get the arrows, as a clicker sends them.
   * @param {KeyboardEvent} event @param {HTMLElement} target
   */
  press({ key }, target) {
    if (!this.on || this.stage.element.querySelector("dialog[open]")) return false;
    const popover = /** @type {HTMLElement | null} */ (this.stage.element.querySelector(":popover-open"));
    if (key === "Tab") this.#tabbed = true;
    const inControl = target.matches("[data-typed]") || (this.#tabbed && target.matches("input, select"));
    const taken = key.startsWith("Arrow") && (inControl || this.stage.keyboard.selected);
    if (key in STEPS && !taken) {
      popover?.hidePopover();
      this.step(STEPS[key]);
    } else if (key === "Escape" && !popover && !this.stage.keyboard.selected) this.stop();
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
    const title = [data.title, reveal?.title].filter(Boolean).join(" · ");
    const parts = () => [title, data.caption].map((text, i) => this.stage.write(element(i ? "span" : "b"), text));
    refill(this.caption, [this.on, title, data.caption, this.stage.formulas], () => (this.on ? parts() : []));
    const stages = reveal ? `${reveal.number + 1} / ${reveal.count}` : "";
    setText(this.count, data.counter && stages ? `${data.counter} (${stages})` : data.counter || stages);
    const qr = frame?.qr;
    if (!qr) return;
    refill(this.code, qr, () => [qr.refusal ? element("p", {}, qr.refusal) : this.#squares(qr.rows)]);
    refill(this.address, qr.addresses, () => qr.addresses.map((address) => new Option(address)));
    this.address.hidden = !qr.addresses.length;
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
