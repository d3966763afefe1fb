// Messages that lie over the page, whatever else is open, until they are answered or outdated.

import { button, element, icon } from "./dom.js";

export class Notices {
  element = element("div", { class: "notices", popover: "manual", role: "alert", "data-testid": "notices" });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /** @param {string} close the word for it */
  constructor(close) {
    this.close = close;
  }

  /** It takes the place of the last of its kind, even with no text. @param {string} kind @param {string} text @param {Record<string, () => void>} actions */
  show(kind, text, actions = {}) {
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    const close = button(this.close, () => this.hide(kind), icon("close"));
    this.hide(kind);
    if (!text) return;
    this.#shown.set(kind, this.element.appendChild(element("div", {}, element("p", {}, text), close, ...buttons)));
    if (this.element.isConnected) this.element.showPopover();
  }

  /** @param {string} kind */
  hide(kind) {
    this.#shown.get(kind)?.remove();
    this.#shown.delete(kind);
  }
}
