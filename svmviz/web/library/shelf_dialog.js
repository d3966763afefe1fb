// The My scenes dialog: save, open, rename and delete scenes, and download or restore them all.

/** @import { Entry, Scene } from "../types.js" */
/** @import { App } from "../pages/app.js" */
import { button, dialog, download, element, filePicker, fill, icon, setText } from "../dom.js";
import { once } from "../panels/inputs.js";
import { isComparison } from "../state/shelf.js";
import { askToPersist } from "../state/storage.js";
import { fingerprint } from "../state/store.js";
import { Lectures } from "./lectures.js";
import { nameOfEntry, restore, shelfFile } from "./shelf_file.js";
import { Thumbnails } from "./thumbnails.js";

/**
 * @typedef {Pick<App, "setup" | "workspace" | "memory" | "currentWork" | "comparing" | "request" | "openEntry" | "present">}
 *   LibraryHost what My scenes needs of the app
 */

export class ShelfDialog {
  /**
   * What Undo can bring back.
   * @type {Entry[]}
   */
  #deleted = [];
  #items = element("ul");
  #status = element("span", { role: "status" });
  #host;
  #shelf;
  #words;
  #nameBox;
  #undo;
  #thumbnails;
  #lectures;

  /** @param {LibraryHost} host */
  constructor(host) {
    const words = host.setup.words.shelf;
    this.#host = host;
    this.#shelf = host.workspace.shelf;
    this.#words = words;
    this.#thumbnails = new Thumbnails(host, () => this.element);
    this.#lectures = new Lectures(host, {
      thumbnails: this.#thumbnails,
      tell: (text) => this.#tell(text),
      openEntry: (entry) => this.#openEntry(entry),
      close: () => this.element.close(),
    });

    this.#nameBox = element("input", { type: "text", "aria-label": words.name, placeholder: words.name });
    this.#nameBox.maxLength = 100;
    const form = element("form", {}, this.#nameBox, element("button", { class: "worded" }, words.save));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#save();
    };
    this.#items.dataset.empty = words.empty;
    this.#undo = button(words.undelete, () => this.#undelete());
    const body = element("div", { class: "scrolling" }, this.#items, this.#lectures.element);
    const foot = element(
      "div",
      { class: "foot" },
      button(words.download, () => this.download()),
      ...filePicker(words.restore, ".json", (file) => this.#restore(file)),
      this.#status,
      this.#undo,
    );
    /** @type {HTMLDialogElement} */
    this.element = dialog(words.title, host.setup.words.close, form, body, element("p", {}, words.where), foot);
    this.element.className = "shelf";
    this.element.onkeydown = (event) => this.#press(event);
    this.element.onclose = () => this.#thumbnails.cancel();
  }

  /** Open the dialog My scenes, with a name suggested for the current scene. */
  open() {
    const { scene, source } = this.#host.currentWork;
    // An example's own name would be a poor name for what the user has made of it.
    this.#nameBox.value = source.example ? scene.title : source.name || scene.title;
    this.element.showModal();
    this.#lectures.show();
    this.#nameBox.select();
    this.#showEntries();
    if (this.#items.children.length) askToPersist();
  }

  download() {
    download("my-scenes.json", shelfFile(this.#shelf, this.#host.setup));
  }

  /** @param {KeyboardEvent} event */
  #press({ key, ctrlKey, metaKey, target }) {
    const isTyping = /** @type {Element} */ (target).matches("input[type=text], textarea");
    if (key !== "z" || !(ctrlKey || metaKey) || isTyping) return;
    if (this.#lectures.canUndo) this.#lectures.undo();
    else this.#undelete();
  }

  /** @param {string} text */
  #tell(text) {
    setText(this.#status, text);
  }

  #save() {
    const { workspace, currentWork, comparing, setup } = this.#host;
    const name = nameOfEntry({ name: this.#nameBox.value.trim(), scene: currentWork.scene }, setup);
    const entry = workspace.saveAs(name, currentWork, comparing);
    this.#showEntries(entry.name === name ? "" : fill(this.#words.nameTaken, { name: entry.name }));
  }

  #showEntries(status = "") {
    this.#items.replaceChildren(...this.#shelf.entries.map((entry) => this.#item(entry)));
    this.#undo.hidden = !this.#deleted.length;
    this.#tell(status);
  }

  /**
   * Return a saved scene's list item, with buttons to open it, add it to the lecture, rename it and delete it.
   * @param {Entry} entry
   */
  #item(entry) {
    const words = this.#words;
    const name = nameOfEntry(entry, this.#host.setup);
    const open = button(
      fill(words.open, { name }),
      () => this.#openEntry(entry),
      this.#thumbnails.of(entry.scene),
      element("b", {}, name),
      element("small", {}, this.#about(entry)),
    );
    if (!this.#shelf.isStored(entry)) open.append(element("small", { class: "unstored" }, words.unstored));
    open.dataset.testid = "shelf-item";
    open.dataset.points = String(entry.scene.points.length);

    const add = button(fill(words.toLecture, { name }), () => {}, icon("plus"));
    add.onclick = once(() => this.#lectures.add(entry.scene, name));
    const rename = button(fill(words.rename, { name }), () => this.#rename(entry, item), icon("rename"));
    const remove = button(fill(words.delete, { name }), () => {}, icon("clear"));
    remove.onclick = once(() => this.#delete(entry, name));
    const item = element("li", {}, open, element("div", {}, add, rename, remove));
    return item;
  }

  /**
   * Return the line under an entry's name.
   * @param {Entry} entry
   */
  #about({ scene, saved, displaced }) {
    const words = this.#words;
    const when = new Date(saved).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const about = fill(displaced ? words.otherTab : words.about, { count: scene.points.length, when });
    if (!isComparison(scene)) return about;
    return `${fill(words.panels, { count: scene.panels.length || this.#host.setup.panels })} · ${about}`;
  }

  /**
   * Put a box for a new name in the entry's list item. The name is saved when the box loses the focus.
   * @type {(entry: Entry, item: HTMLElement) => void}
   */
  #rename(entry, item) {
    const box = element("input", { type: "text", "aria-label": this.#words.newName, maxlength: "100" });
    box.value = nameOfEntry(entry, this.#host.setup);
    box.onblur = () => {
      const name = this.#shelf.unusedName(box.value.trim() || entry.name, entry.id);
      const renamed = this.#shelf.put({ ...entry, name, named: true, displaced: false });
      item.replaceWith(this.#item(renamed));
    };
    box.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      if (event.key === "Escape") box.value = entry.name;
      event.preventDefault();
      this.#nameBox.focus();
    };
    item.append(box);
    box.select();
    box.focus();
  }

  /**
   * Delete a saved scene, and offer to undo that.
   * @type {(entry: Entry, name: string) => void}
   */
  #delete(entry, name) {
    this.#shelf.remove(entry.id);
    this.#deleted.push(entry);
    // If it was the only copy of the main scene, that scene must be shelved again before it is replaced.
    const { main } = this.#host.workspace;
    if (main.source.fingerprint === fingerprint(entry.scene)) main.edit({}, { ...main.source, fingerprint: "" });
    this.#showEntries(fill(this.#words.deleted, { name }));
    this.#undo.focus();
  }

  #undelete() {
    const entry = this.#deleted.pop();
    if (entry) this.#shelf.put({ ...entry, name: this.#shelf.unusedName(entry.name) });
    this.#showEntries();
  }

  /** @param {{ name: string, scene: Scene }} entry */
  async #openEntry(entry) {
    const refusal = await this.#host.openEntry(entry);
    if (refusal) this.#tell(refusal);
    else this.element.close();
  }

  /** @param {File} file */
  async #restore(file) {
    this.#tell(this.#words.restoring);
    const read = (/** @type {unknown} */ scene) => this.#host.request({ kind: "read", scene });
    const status = await restore(file, this.#shelf, read, this.#words);
    this.#lectures.show();
    this.#showEntries(status);
  }
}
