// The My scenes dialog: save, open, rename and delete, and all of them as one file.

/** @import { Entry, Scene } from "./types.js" */
/** @import { App } from "./streamlit.js" */
import { button, dialog, download, element, fill, icon, setText } from "./dom.js";
import { once } from "./inputs.js";
import { readTheme } from "./layout.js";
import { Painter } from "./painter.js";
import { FILE_FORMAT } from "./shelf.js";
import { fingerprint } from "./store.js";

const MOST_BYTES = 10_000_000; // of a file to restore: twice what a browser can store

export class ShelfDialog {
  /** @type {Entry[]} */
  #deleted = [];
  #drawing = new AbortController();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.workspace = app.workspace;
    const words = app.setup.words.shelf;
    this.words = words;
    this.name = element("input", { type: "text", "aria-label": words.name, placeholder: words.name, maxlength: "100" });
    const form = element("form", {}, this.name, element("button", { class: "worded" }, words.save));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.workspace.saveAs(this.name.value.trim() || this.#nameOf({ name: "", scene: this.workspace.main.scene }));
      this.#list();
    };
    const file = element("input", { type: "file", accept: ".json", hidden: "" });
    file.onchange = () => this.#restore(file.files?.[0]).finally(() => Object.assign(file, { value: "" }));
    this.all = button(words.download, () => this.#download());
    this.told = element("span", { role: "status" });
    this.undo = button(words.undelete, () => this.#undelete());
    this.items = element("ul");
    const restore = button(words.restore, () => file.click());
    const foot = element("div", { class: "foot" }, this.all, restore, file, this.told, this.undo);
    this.element = dialog(words.title, app.setup.words.close, form, this.items, element("p", {}, words.where), foot);
    this.element.className = "shelf";
    this.element.onclose = () => this.#drawing.abort();
  }

  open() {
    const { scene, source } = this.workspace.main;
    this.name.value = source.example ? scene.title : source.name || scene.title;
    this.element.showModal();
    this.name.select();
    this.#list();
  }

  /** @param {{ name: string, scene: Scene }} entry */
  #nameOf({ name, scene }) {
    return name || scene.title || this.words.unnamed;
  }

  async #list(told = "") {
    const { entries } = this.workspace.shelf;
    const canvases = entries.map(() => element("canvas", { "aria-hidden": "true" }));
    this.items.replaceChildren(...entries.map((entry, i) => this.#item(entry, canvases[i])));
    this.items.dataset.empty = this.words.empty;
    this.all.disabled = !entries.length;
    this.undo.hidden = !this.#deleted.length;
    setText(this.told, told);
    this.#drawing.abort();
    this.#drawing = new AbortController();
    const [{ signal }, { palette, paper }] = [this.#drawing, readTheme(this.element)];
    for (const [i, { scene }] of entries.entries()) {
      const { picture } = await this.app.mainEditor.request({ kind: "thumbnail", scene, palette }, { signal });
      if (signal.aborted) return;
      const painter = new Painter(canvases[i], this.app.setup.outlines);
      painter.begin(picture?.size ?? [3, 2], 1, paper);
      for (const shape of picture?.shapes ?? []) painter.paint(shape);
    }
  }

  /** @param {Entry} entry @param {HTMLCanvasElement} canvas */
  #item(entry, canvas) {
    const [{ words }, name, points] = [this, this.#nameOf(entry), String(entry.scene.points.length)];
    const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    const when = new Date(entry.saved).toLocaleString(document.documentElement.lang, style);
    const about = fill(entry.displaced ? words.otherTab : words.about, { count: points, when });
    const open = button(fill(words.open, { name }), () => this.#use(entry), canvas, element("b", {}, name));
    open.append(element("small", {}, about));
    Object.assign(open.dataset, { testid: "shelf-item", points });
    const rename = button(fill(words.rename, { name }), () => this.#rename(entry, item), icon("rename"));
    const remove = button(fill(words.delete, { name }), () => {}, icon("clear"));
    remove.onclick = once(() => {
      this.workspace.shelf.remove(entry.id);
      this.#deleted.push(entry);
      // If it was the only copy of the scene in hand, that must be shelved again before it is replaced.
      const { main } = this.workspace;
      if (main.source.fingerprint === fingerprint(entry.scene)) main.edit({}, { ...main.source, fingerprint: "" });
      this.#list(fill(words.deleted, { name }));
      this.undo.focus();
    });
    const item = element("li", {}, open, element("div", {}, rename, remove));
    return item;
  }

  /** @param {Entry} entry @param {HTMLElement} item */
  #rename(entry, item) {
    const input = element("input", { type: "text", "aria-label": this.words.newName, maxlength: "100" });
    input.value = this.#nameOf(entry);
    input.onblur = () => {
      const name = input.value.trim() || entry.name;
      item.replaceWith(this.#item(this.workspace.shelf.put({ ...entry, name, named: true, displaced: false }), canvas));
    };
    input.onkeydown = (event) => {
      if (event.key === "Escape") input.value = entry.name;
      if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
      event.preventDefault();
      this.name.focus();
    };
    const canvas = /** @type {HTMLCanvasElement} */ (item.querySelector("canvas"));
    item.append(input);
    input.select();
    input.focus();
  }

  #undelete() {
    const entry = this.#deleted.pop();
    if (entry) this.workspace.shelf.put(entry);
    this.#list();
  }

  /** @param {Entry} entry */
  async #use(entry) {
    const refusal = await this.app.openEntry(entry);
    if (refusal) setText(this.told, refusal);
    else this.element.close();
  }

  #download() {
    const scenes = this.workspace.shelf.entries.map((entry) => ({
      name: this.#nameOf(entry),
      saved: new Date(entry.saved).toISOString(),
      scene: { ...this.app.setup.header, ...entry.scene },
    }));
    download("my-scenes.json", JSON.stringify({ ...FILE_FORMAT, scenes }));
  }

  /** Python checks each scene. Those that are here already are not doubled. @param {File} [file] */
  async #restore(file) {
    if (!file) return;
    const read = file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
    const single = read?.points && [{ name: file.name.replace(/\.json$/i, ""), scene: read }];
    const given = read?.format === FILE_FORMAT.format && read.version === FILE_FORMAT.version ? read.scenes : single;
    if (!Array.isArray(given)) return this.#list(this.words.notOurs);
    const refusals = [];
    for (const each of given) {
      const name = String(each?.name ?? "").slice(0, 100);
      const { scene, error } = await this.app.mainEditor.request({ kind: "read", scene: each?.scene });
      if (scene) this.workspace.shelf.add(scene, name, { named: true, saved: Date.parse(each.saved) || Date.now() });
      else refusals.push(`${name}: ${error}`);
    }
    const count = given.length - refusals.length;
    return this.#list([fill(this.words.restored, { count, total: given.length }), ...refusals.slice(0, 3)].join(" "));
  }
}
