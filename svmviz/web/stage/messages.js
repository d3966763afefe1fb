// What the stage says in passing: a short message, the wait for a slow frame, and words for a screen reader.

import { element, setText } from "../dom.js";

const MESSAGE_MS = 4000;
const MS_FOR_EACH_CHARACTER = 60; // A long message stays longer.
const SPINNER_AFTER_MS = 500;

export class Messages {
  message = element("p", { class: "message", role: "alert" });
  waiting = element("p", { class: "waiting", role: "status" });
  spoken = element("p", { class: "unseen", "aria-live": "polite" });
  #messageTimer = 0;
  #spinnerTimer = 0;
  #spinnerDue = false;
  #spinnerText = "";

  /**
   * Show a text over the plane for a few seconds.
   * @param {string} text
   */
  flash(text) {
    setText(this.message, text);
    clearTimeout(this.#messageTimer);
    const duration = Math.max(MESSAGE_MS, MS_FOR_EACH_CHARACTER * text.length);
    this.#messageTimer = setTimeout(() => setText(this.message, ""), duration);
  }

  /**
   * Say something to a screen reader.
   * @param {string} text
   */
  announce(text) {
    setText(this.spoken, text);
  }

  /**
   * Show this text if the wait lasts. A call during the wait changes only the text.
   * @param {string} text
   */
  startWaiting(text) {
    this.#spinnerText = text;
    if (this.#spinnerDue) setText(this.waiting, text);
    this.#spinnerTimer ||= setTimeout(() => {
      this.#spinnerDue = true;
      setText(this.waiting, this.#spinnerText);
    }, SPINNER_AFTER_MS);
  }

  stopWaiting() {
    clearTimeout(this.#spinnerTimer);
    this.#spinnerTimer = 0;
    this.#spinnerDue = false;
    setText(this.waiting, "");
  }

  close() {
    clearTimeout(this.#messageTimer);
    this.stopWaiting();
  }
}
