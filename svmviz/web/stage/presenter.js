// Present mode: the stage fills the screen, and a clicker reveals the picture and goes through the slides.

/** @import { Setup } from "../types.js" */
/** @import { StageState } from "./state.js" */
/** @import { Typesetter } from "./typesetter.js" */
import { element, refill, setText } from "../dom.js";
import { leaveButton, namedButton } from "./buttons.js";
import { isStaged } from "./display.js";
import { QrDialog } from "./qr_dialog.js";

/**
 * @typedef {object} Helpers
 * @property {() => void} onSwitch called when present mode begins or ends
 * @property {() => void} onChange called when a new frame is needed
 * @property {() => void} focusPlane
 * @property {() => boolean} hasSelection whether the keyboard has selected something on the plane
 */

/**
 * The keys that clickers send, each with its direction.
 * @type {Record<string, number>}
 */
const CLICKER_KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
// If a dialog closes and full screen ends within this time, one press of Esc has done both.
const SAME_PRESS_MS = 500;
const LAST_REVEAL = 999; // more than any build-up has

export class Presenter {
  /** How much of the picture is revealed: an index into the build-up. */
  #reveal = 0;
  #revealOnArrival = 0;
  /**
   * The clicks that wait for their turn.
   * @type {number[]}
   */
  #waitingSteps = [];
  #qrClosedAt = -Infinity;
  #focusMovedByTab = false;
  #caption = element("p", { class: "caption", "data-testid": "caption", "aria-live": "polite" });
  #formulas = element("div", { class: "formulas" });
  #counter = element("span", { class: "count" });
  #qr;
  #root;
  #state;
  #typesetter;
  #helpers;

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.root the element that fills the screen
   * @param {StageState} parts.state
   * @param {Typesetter} parts.typesetter
   * @param {Setup["words"]} parts.words
   * @param {Helpers} parts.helpers
   */
  constructor({ root, state, typesetter, words, helpers }) {
    this.#root = root;
    this.#state = state;
    this.#typesetter = typesetter;
    this.#helpers = helpers;
    this.#qr = new QrDialog(words, helpers.onChange);
    this.#qr.element.addEventListener("close", () => {
      this.#qrClosedAt = performance.now();
    });
    root.append(this.#qr.element);

    const qrButton = namedButton(words.qr, "qr", () => this.#qr.open());
    qrButton.classList.add("qr");
    const leave = leaveButton(words, () => this.stop());
    const buttons = element(
      "div",
      { class: "actions" },
      namedButton(words.back, "back", () => this.step(-1)),
      this.#counter,
      namedButton(words.next, "next", () => this.step(1)),
      qrButton,
      leave,
    );
    const slide = element("div", { class: "slide" }, this.#caption, this.#formulas);
    this.element = element("div", { class: "presenter", tabindex: "-1" }, slide, buttons);

    root.addEventListener("pointerdown", () => {
      this.#focusMovedByTab = false;
    });
    root.onfullscreenchange = () => {
      if (document.fullscreenElement) return;
      // Firefox and WebKit leave full screen at Esc, even when the key was meant for the QR code.
      const wasForTheCode = this.#qr.element.open || performance.now() - this.#qrClosedAt < SAME_PRESS_MS;
      if (wasForTheCode) this.#qr.element.close();
      else this.stop();
    };
  }

  get on() {
    return this.#state.presenting;
  }

  /** What present mode adds to the request for a frame. */
  get display() {
    const { options, editor } = this.#state;
    return {
      reveal: this.on && isStaged(options) ? this.#reveal : null,
      qr: this.#qr.request(options.addressed, editor.host.root),
    };
  }

  start() {
    this.#reveal = 0;
    this.#revealOnArrival = 0;
    this.#switch(true);
    this.#fillScreen();
    this.#takeFocus();
  }

  /** A slide without a plane has only the caption to hold the focus. */
  #takeFocus() {
    if (this.#state.options.text_only) this.element.focus();
    else this.#helpers.focusPlane();
  }

  stop() {
    if (document.fullscreenElement) document.exitFullscreen();
    this.#qr.element.close();
    this.#waitingSteps = [];
    this.#switch(false);
  }

  /** @param {boolean} on */
  #switch(on) {
    this.#state.presenting = on;
    this.#root.classList.toggle("presenting", on);
    this.#helpers.onSwitch();
  }

  /** Where full screen is refused, as on some phones, the stage still covers the window. */
  #fillScreen() {
    if (!document.fullscreenElement) this.#root.requestFullscreen?.().catch(() => {});
  }

  /**
   * Go forward or back. A value that was typed belongs to the present slide, so it is applied first.
   * @param {number} direction 1 or −1
   */
  step(direction) {
    this.#fillScreen();
    // A box sends its text when it loses the focus.
    if (this.#root.querySelector("[data-typed]")) this.#takeFocus();
    this.#waitingSteps.push(direction);
    this.takeWaitingSteps();
  }

  /** Take the steps that were asked for, unless an edit or another slide is still on its way. */
  takeWaitingSteps() {
    while (!this.#state.editor.busy && !this.#state.editor.host.busy) {
      const direction = this.#waitingSteps.shift();
      if (!direction) return;
      this.#takeStep(direction);
    }
  }

  /**
   * Reveal one more part of the picture (+1) or one less (−1). Past either end, go to the next or the previous slide.
   * @param {number} direction
   */
  #takeStep(direction) {
    const { options, frame, editor } = this.#state;
    const counts = frame?.panels.map((panel) => panel.reveal?.count ?? LAST_REVEAL) ?? [LAST_REVEAL];
    const last = isStaged(options) ? Math.max(...counts) - 1 : 0;
    const wanted = Math.min(this.#reveal, last) + direction;
    if (wanted >= 0 && wanted <= last) this.#reveal = wanted;
    else if (options.stepped) {
      this.#revealOnArrival = direction > 0 ? 0 : LAST_REVEAL;
      editor.host.step?.(direction);
    }
    this.#helpers.onChange();
  }

  /** Another slide has come. It starts unrevealed, or fully revealed on the way back. */
  arrive() {
    this.#reveal = this.#revealOnArrival;
  }

  /**
   * Act on a key. Returns whether it has a meaning here.
   * @param {KeyboardEvent} event
   * @param {HTMLElement} target the element with the focus
   */
  press({ key }, target) {
    if (!this.on || this.#root.querySelector("dialog[open]")) return false;
    if (key === "Tab") this.#focusMovedByTab = true;
    const popover = /** @type {HTMLElement | null} */ (this.#root.querySelector(":popover-open"));
    if (key in CLICKER_KEYS && !(key.startsWith("Arrow") && this.#needsArrows(target))) {
      popover?.hidePopover();
      this.step(CLICKER_KEYS[key]);
      return true;
    }
    if (key === "Escape" && !popover && !this.#helpers.hasSelection()) {
      this.stop();
      return true;
    }
    return false;
  }

  /**
   * Return whether the arrow keys are in use. A control that was only clicked leaves them to the clicker.
   * @param {HTMLElement} target
   */
  #needsArrows(target) {
    if (target.matches("[data-typed]") || this.#helpers.hasSelection()) return true;
    return this.#focusMovedByTab && target.matches("input, select, tr");
  }

  /** Show the slide's title, caption, formulas and counter, and the QR code if the frame has one. */
  update() {
    const { frame, options } = this.#state;
    const typesetter = this.#typesetter;
    const reveals = frame?.panels.flatMap((panel) => panel.reveal ?? []) ?? [];
    const [longest] = reveals.toSorted((a, b) => b.count - a.count);

    const title = [options.title, longest?.title].filter(Boolean).join(" · ");
    refill(this.#caption, [this.on, title, options.caption, typesetter.formulas], () =>
      this.on ? [typesetter.write(element("b"), title), typesetter.write(element("span"), options.caption)] : [],
    );

    // Python has checked this markup.
    const formulas = this.on ? options.formulas : [];
    refill(this.#formulas, formulas, () =>
      formulas.map((markup) => element("div", {}, document.createRange().createContextualFragment(markup))),
    );

    const slide = options.counter;
    const reveal = longest ? `${longest.number + 1} / ${longest.count}` : "";
    setText(this.#counter, slide && reveal ? `${slide} (${reveal})` : slide || reveal);
    if (frame?.qr) this.#qr.show(frame.qr);
  }
}
