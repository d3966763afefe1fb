// The stage's buttons and its menu. Every one shows its name, so that nobody has to guess what an icon means.

/** @import { Setup } from "../types.js" */
import { button, element, icon } from "../dom.js";

const MENU_GAP = 4; // pixels under the button that opens it
const WINDOW_MARGIN = 12;

/**
 * Return a button with an icon and a name.
 * @param {string} name
 * @param {string} iconName
 * @param {() => void} action
 */
export function namedButton(name, iconName, action) {
  const made = button(name, action, icon(iconName), element("span", {}, name));
  made.classList.add("named");
  return made;
}

/**
 * Return a button, and the list that it opens under itself.
 * @param {string} name
 */
export function menu(name) {
  const list = element("div", { class: "menu", popover: "" });
  const opener = namedButton(name, "down", () => {});
  opener.popoverTargetElement = list;
  list.onbeforetoggle = () => {
    const { left, bottom } = opener.getBoundingClientRect();
    list.style.setProperty("--left", `${left}px`);
    list.style.top = `${bottom + MENU_GAP}px`;
    list.style.maxHeight = `${innerHeight - bottom - WINDOW_MARGIN}px`;
  };
  return { opener, list };
}

/**
 * Return the button that starts present mode.
 * @param {Setup["words"]} words
 * @param {() => void} action
 */
export function presentButton(words, action) {
  const made = namedButton(words.present, "present", action);
  made.classList.add("present");
  return made;
}

/**
 * Return the button that ends present mode.
 * @param {Setup["words"]} words
 * @param {() => void} action
 */
export function leaveButton(words, action) {
  const made = namedButton(words.leaveShort, "close", action);
  made.ariaLabel = words.leave;
  return made;
}
