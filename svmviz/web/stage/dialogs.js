// The stage's two small dialogs: the list of keys, and the box for a new note's text.

/** @import { Setup } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */
import { dialog, element } from "../dom.js";
import { Controls } from "../panels/controls.js";

/** @param {Setup["words"]} words */
export function keysDialog(words) {
  const shortcuts = /** @type {string[][]} */ (words.shortcuts);
  const rows = shortcuts.map(([keys, meaning]) =>
    element("tr", {}, element("th", { scope: "row" }, keys), element("td", {}, meaning)),
  );
  return dialog(words.keys, words.close, element("table", {}, ...rows));
}

export class NoteDialog {
  /**
   * @param {Editor} editor
   * @param {Setup["words"]} words
   * @param {(text: string) => void} say
   */
  constructor(editor, words, say) {
    this.controls = new Controls(editor, "column", say);
    this.element = dialog(words.notes, words.close, this.controls.element);
    this.element.className = "noting";
    this.element.onclose = () => this.controls.update([]);
    this.element.onkeydown = ({ key, isComposing }) => {
      // The box sends its text first.
      if (key === "Enter" && !isComposing) setTimeout(() => this.element.close());
    };
  }

  /**
   * Let the user type the text of the newest note.
   * @param {Editor} editor
   */
  open(editor) {
    editor.store.finish();
    this.controls.focusNext("annotation");
    this.controls.update(["newest_annotation"], editor);
    this.element.showModal();
  }
}
