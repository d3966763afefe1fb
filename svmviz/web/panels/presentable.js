// Present mode for a part of a page that has no stage, such as a chart of Inside. A stage has stage/presenter.js.

/** @import { Maker } from "../types.js" */
import { element, refill, setText } from "../dom.js";
import { leaveButton, presentButton } from "../stage/buttons.js";
import { presentedZoom } from "../stage/layout.js";

/**
 * Make a column of controls with a Present button. When presented, it fills the screen in large type under its label.
 * The controls stay the same elements, so a player keeps its step and a map keeps its cells.
 * @type {Maker}
 */
export function presentable(_send, parent) {
  const { host } = parent.editor;
  const title = element("h2");
  const buttons = element("div", { class: "actions" });
  const holder = element("div", { class: "column" });
  const root = element("div", { tabindex: "-1" }, element("header", {}, title, buttons), holder);
  /** It ends the listeners that present mode has added. It is null outside present mode. */
  let presenting = /** @type {AbortController | null} */ (null);

  function start() {
    presenting = new AbortController();
    const { signal } = presenting;
    addEventListener("resize", update, { signal });
    addEventListener("keydown", leaveAtEscape, { signal });
    // Where full screen is refused, as on some phones, the column still covers the window.
    root.requestFullscreen?.().catch(() => {});
    update();
    root.focus();
  }

  function stop() {
    if (!presenting) return;
    presenting.abort();
    presenting = null;
    if (document.fullscreenElement) document.exitFullscreen();
    update();
    buttons.querySelector("button")?.focus();
  }

  /** @param {KeyboardEvent} event */
  function leaveAtEscape({ key }) {
    if (key === "Escape" && !root.querySelector(":popover-open")) stop();
  }

  function makeButton() {
    const { words } = host.setup;
    return presenting ? leaveButton(words, stop) : presentButton(words, start);
  }

  function update() {
    root.toggleAttribute("data-presenting", presenting !== null);
    root.style.setProperty("--zoom", presenting ? String(presentedZoom()) : "");
    refill(buttons, [presenting !== null, host.setup.language], () => [makeButton()]);
  }

  root.onfullscreenchange = () => {
    if (!document.fullscreenElement) stop();
  };
  return {
    root,
    holder,
    close: stop,
    show({ label, disabled = false }) {
      if (disabled) stop();
      buttons.hidden = disabled;
      setText(title, label);
      update();
    },
  };
}
