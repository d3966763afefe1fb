// The My scenes dialog: save, open, rename and delete, and all of them as one file.

/** @import { Entry, Picture, Scene, Slide } from "../types.js" */
/** @import { App } from "../hosts/streamlit.js" */
import { button, dialog, download, element, filePicker, fill, icon, setText } from "../dom.js";
import { once } from "../panels/inputs.js";
import { readTheme } from "../stage/layout.js";
import { Painter } from "../stage/painter.js";
import { fingerprint, same } from "../state/store.js";
import { Lectures } from "./lectures.js";
import { FILE_FORMAT, newId } from "./shelf.js";

const MOST_BYTES = 10_000_000; // of a file to restore: twice what a browser can store

export class ShelfDialog {
  /** @type {Entry[]} */
  #deleted = [];
  #drawing = new AbortController();
  /** Thumbnails are asked for one after another, and once. @type {Map<string, Promise<Picture | undefined>>} */
  #pictures = new Map();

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
      this.workspace.saveAs(this.name.value.trim() || this.#nameOf({ name: "", scene: app.inHand.scene }), app.inHand);
      this.#list();
    };
    this.all = button(words.download, () => this.download());
    this.told = element("span", { role: "status" });
    this.undo = button(words.undelete, () => this.#undelete());
    this.items = element("ul");
    this.lectures = new Lectures(this);
    const restore = filePicker(words.restore, ".json", (file) => this.#restore(file));
    const body = element("div", { class: "scrolling" }, this.items, this.lectures.element);
    const foot = element("div", { class: "foot" }, this.all, ...restore, this.told, this.undo);
    this.element = dialog(words.title, app.setup.words.close, form, body, element("p", {}, words.where), foot);
    this.element.className = "shelf";
    this.element.onkeydown = ({ key, ctrlKey, metaKey, target }) => {
      const typing = /** @type {Element} */ (target).matches("input[type=text], textarea");
      if (key === "z" && (ctrlKey || metaKey) && !typing)
        (this.lectures.undo.hidden ? this.undo : this.lectures.undo).click();
    };
    this.element.onclose = () => {
      this.#drawing.abort();
      this.#pictures.clear();
    };
  }

  open() {
    const { scene, source } = this.app.inHand;
    this.name.value = source.example ? scene.title : source.name || scene.title;
    this.#drawing = new AbortController();
    this.element.showModal();
    this.lectures.show();
    this.name.select();
    this.#list();
  }

  /** @param {{ name: string, scene: Scene }} entry */
  #nameOf({ name, scene }) {
    return name || scene.title || this.words.unnamed;
  }

  /** @param {string} text */
  tell(text) {
    setText(this.told, text);
  }

  #list(told = "") {
    this.items.replaceChildren(...this.workspace.shelf.entries.map((entry) => this.#item(entry)));
    this.items.dataset.empty = this.words.empty;
    this.undo.hidden = !this.#deleted.length;
    this.tell(told);
  }

  /** @param {Scene} scene */
  thumbnail(scene) {
    const [{ signal }, { palette, paper }] = [this.#drawing, readTheme(this.element)];
    const [key, canvas] = [fingerprint(scene) + scene.view, element("canvas", { "aria-hidden": "true" })];
    const ask = async () =>
      signal.aborted ? undefined : (await this.app.request({ kind: "thumbnail", scene, palette }, { signal })).picture;
    if (!this.#pictures.has(key)) this.#pictures.set(key, Promise.all(this.#pictures.values()).then(ask));
    this.#pictures.get(key)?.then((picture) => {
      const painter = new Painter(canvas, this.app.setup.outlines);
      painter.begin(picture?.size ?? [3, 2], 1, paper);
      for (const shape of picture?.shapes ?? []) painter.paint(shape);
    });
    return canvas;
  }

  /** @param {Entry} entry */
  #item(entry) {
    const [{ words }, name, points] = [this, this.#nameOf(entry), String(entry.scene.points.length)];
    const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
    const when = new Date(entry.saved).toLocaleString(document.documentElement.lang, style);
    const about = fill(entry.displaced ? words.otherTab : words.about, { count: points, when });
    const open = button(
      fill(words.open, { name }),
      () => this.use(entry),
      this.thumbnail(entry.scene),
      element("b", {}, name),
    );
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
    const add = button(fill(words.toLecture, { name }), () => {}, icon("plus"));
    add.onclick = once(() => this.lectures.add(entry.scene, name));
    const item = element("li", {}, open, element("div", {}, add, rename, remove));
    return item;
  }

  /** @param {Entry} entry @param {HTMLElement} item */
  #rename(entry, item) {
    const input = element("input", { type: "text", "aria-label": this.words.newName, maxlength: "100" });
    input.value = this.#nameOf(entry);
    input.onblur = () => {
      const name = input.value.trim() || entry.name;
      item.replaceWith(this.#item(this.workspace.shelf.put({ ...entry, name, named: true, displaced: false })));
    };
    input.onkeydown = (event) => {
      if (event.key === "Escape") input.value = entry.name;
      if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
      event.preventDefault();
      this.name.focus();
    };
    item.append(input);
    input.select();
    input.focus();
  }

  #undelete() {
    const entry = this.#deleted.pop();
    if (entry) this.workspace.shelf.put(entry);
    this.#list();
  }

  /** @param {{ name: string, scene: Scene }} entry */
  async use(entry) {
    const refusal = await this.app.openEntry(entry);
    if (refusal) this.tell(refusal);
    else this.element.close();
  }

  download() {
    const { entries, lectures } = this.workspace.shelf;
    const whole = (/** @type {Scene} */ scene) => ({ ...this.app.setup.header, ...scene });
    const file = {
      ...FILE_FORMAT,
      scenes: entries.map((each) => ({
        name: this.#nameOf(each),
        saved: new Date(each.saved),
        scene: whole(each.scene),
      })),
      lectures: lectures.map(({ title, slides }) => ({
        title,
        slides: slides.map((slide) => ({ ...slide, scene: whole(slide.scene) })),
      })),
    };
    download("my-scenes.json", JSON.stringify(file));
  }

  /** Python checks each scene. What is here already is not doubled. @param {File} file */
  async #restore(file) {
    const read = file.size > MOST_BYTES ? null : await new Response(file).json().catch(() => null);
    const single = read?.points && [{ name: file.name.replace(/\.json$/i, ""), scene: read }];
    const given = read?.format === FILE_FORMAT.format && read.version === FILE_FORMAT.version ? read.scenes : single;
    if (!Array.isArray(given)) return this.#list(this.words.notOurs);
    const { shelf } = this.workspace;
    const refusals = /** @type {string[]} */ ([]);
    let total = 0;
    /** @type {(scene: unknown, name: string) => Promise<Scene | undefined>} */
    const check = async (scene, name) => {
      const reply = await this.app.request({ kind: "read", scene });
      if (reply.error) refusals.push(`${name}: ${reply.error}`);
      total += 1;
      return reply.scene;
    };
    for (const each of given) {
      const name = String(each?.name ?? "").slice(0, 100);
      const scene = await check(each?.scene, name);
      if (scene) shelf.add(scene, name, { named: true, saved: Date.parse(each.saved) || Date.now() });
    }
    for (const lecture of [read.lectures ?? []].flat()) {
      const [title, slides] = [String(lecture?.title ?? ""), /** @type {Slide[]} */ ([])];
      for (const each of [lecture?.slides ?? []].flat()) {
        const scene = await check(each?.scene, title);
        if (scene)
          slides.push({ scene, title: `${each.title}`, caption: `${each.caption}`, staged: Boolean(each.staged) });
      }
      const here = shelf.lectures.some((other) => other.title === title && same(other.slides, slides));
      if (!here) shelf.putLecture({ id: newId(), title, saved: Date.now(), slides });
    }
    this.lectures.show();
    this.#list(
      [fill(this.words.restored, { count: total - refusals.length, total }), ...refusals.slice(0, 3)].join(" "),
    );
  }
}
