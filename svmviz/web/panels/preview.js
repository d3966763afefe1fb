// The figure in the Export dialog, with a button that copies it. See svmviz/live/pages/export/preview.py.

/** @import { Maker } from "../types.js" */
/** @import { Sheet } from "../figure/types.js" */
import { download, element, setText } from "../dom.js";
import { paintSheet } from "./png_sheet.js";

/**
 * @typedef {object} Preview
 * @property {string} [png] in Base64, if Python has painted it
 * @property {Sheet} [sheet] otherwise, what the browser is to paint
 * @property {string} [file] the name under which the browser's own painting is saved
 * @property {Record<"copy" | "copied" | "blocked" | "save", string>} words
 */

/**
 * Make the control that shows an export as an image, with buttons to save it and to copy it.
 * @type {Maker}
 */
export function preview(send, panel) {
  const image = element("img");
  const save = element("button", { type: "button", class: "button primary" });
  const copy = element("button", { type: "button", class: "button" });
  const status = element("span", { role: "status" });
  const root = element("div", {}, element("figure", {}, image), element("p", {}, save, copy, status));
  /** @type {Preview} */
  let shown;

  /** Return the PNG, once it shows all that the user has typed so far. */
  async function newestPng() {
    if (panel.editor.busy) await send(null);
    await panel.shown();
    const bytes = atob(image.src.slice(image.src.indexOf(",") + 1));
    return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
  }

  save.onclick = async () => {
    const png = await newestPng();
    if (root.isConnected) download(shown.file ?? "", png); // it has gone if there is no figure any more
  };
  copy.onclick = async () => {
    const blob = newestPng().then((png) => new Blob([png], { type: "image/png" }));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
      setText(status, shown.words.copied);
    } catch {
      setText(status, shown.words.blocked); // browsers allow it only on localhost and over HTTPS
    }
  };

  return {
    root,
    input: image,
    show({ label, value }) {
      shown = value;
      const font = getComputedStyle(root).fontFamily;
      const source = shown.sheet ? paintSheet(shown.sheet, font).toDataURL() : `data:image/png;base64,${shown.png}`;
      if (source !== image.src) {
        image.src = source;
        setText(status, "");
      }
      image.alt = label;
      save.hidden = !shown.file;
      setText(save, shown.words.save);
      setText(copy, shown.words.copy);
    },
  };
}
