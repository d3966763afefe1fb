// Lectures, in the My scenes dialog: scenes in order, each with its words. Python writes them as lesson files.

/** @import { Lecture, Scene, Slide } from "../types.js" */
/** @import { ShelfDialog } from "./shelf_dialog.js" */
import { button, download, element, filePicker, fill, icon, refill } from "../dom.js";
import { once } from "../panels/inputs.js";
import { newId } from "./shelf.js";

const MOST_BYTES = 5_000_000;

export class Lectures {
  #id = "";
  /** What Undo brings back after each removal, until something else changes. @type {Lecture[]} */
  #before = [];

  /** @param {ShelfDialog} dialog */
  constructor(dialog) {
    this.dialog = dialog;
    this.app = dialog.app;
    this.shelf = dialog.workspace.shelf;
    const words = this.app.setup.words.lecture;
    this.words = words;
    this.menu = element("select", { "aria-label": words.which });
    this.menu.onchange = () => this.#choose(this.menu.value);
    this.title = this.#box(words.title, (title) => this.#keep({ ...this.lecture, title }));
    this.slides = element("ol");
    this.uses = [
      button(words.present, () => this.#present()),
      button(words.file, () => this.#download("lesson", "toml")),
      button(words.pdf, () => this.#download("slides", "pdf")),
      button(words.delete, () => this.#remove({ ...this.lecture, title: "", slides: [] })),
    ];
    this.undo = button(this.app.setup.words.undo, () =>
      this.#change(this.#before.at(-1) ?? this.lecture, this.#before.slice(0, -1)),
    );
    const inHand = button(words.addInHand, () => this.add(this.app.inHand.scene, ""));
    const open = filePicker(words.open, ".toml", (file) => this.#open(file));
    this.element = element(
      "details",
      { "data-testid": "lecture" },
      element("summary", {}, words.heading),
      element("div", { class: "foot" }, this.menu, this.title, ...open),
      this.slides,
      element("div", { class: "foot" }, inHand, ...this.uses, this.undo),
    );
    this.#id = this.shelf.lectures[0]?.id ?? newId();
  }

  /** @returns {Lecture} */
  get lecture() {
    return this.shelf.lectures.find(({ id }) => id === this.#id) ?? { id: this.#id, title: "", saved: 0, slides: [] };
  }

  /** @param {Scene} scene @param {string} name */
  add(scene, name) {
    const slide = { scene, title: scene.title || name, caption: "", staged: false };
    this.#change({ ...this.lecture, slides: [...this.lecture.slides, slide] });
    this.element.open = true;
    this.dialog.tell(fill(this.words.added, { number: this.lecture.slides.length }));
  }

  /** @param {string} id */
  #choose(id) {
    [this.#id, this.#before] = [id || newId(), []];
    this.show();
  }

  /** Words are kept as they are typed, and nothing is drawn anew. @param {Lecture} lecture @param {Lecture[]} before */
  #keep(lecture, before = []) {
    [this.#id, this.#before, this.undo.hidden] = [lecture.id, before, !before.length];
    this.shelf.putLecture({ ...lecture, saved: Date.now() });
    this.#showMenu();
  }

  /** @param {Lecture} lecture @param {Lecture[]} before */
  #change(lecture, before = []) {
    this.#keep(lecture, before);
    this.show();
  }

  /** A change that loses something, and so can be undone. @param {Lecture} lecture */
  #remove(lecture) {
    this.#change(lecture, [...this.#before, this.lecture]);
    this.undo.focus();
  }

  /** @param {string} label @param {(text: string) => void} typed @param {"input" | "textarea"} tag */
  #box(label, typed, value = "", tag = "input") {
    const box = element(tag, { "aria-label": label, placeholder: label, ...(tag === "input" && { type: "text" }) });
    return Object.assign(box, { value, oninput: () => typed(box.value) });
  }

  #showMenu() {
    const options = [
      ...this.shelf.lectures.map(({ id, title }) => [title || this.words.untitled, id]),
      [this.words.new, ""],
    ];
    refill(this.menu, options, () => options.map(([title, id]) => new Option(title, id)));
    this.menu.value = this.lecture.saved ? this.#id : "";
  }

  show() {
    const { title, slides } = this.lecture;
    this.#showMenu();
    this.title.value = title;
    this.slides.replaceChildren(...slides.map((slide, i) => this.#row(slide, i, slides.length)));
    this.slides.dataset.empty = this.words.empty;
    for (const use of this.uses) use.disabled = !slides.length;
    this.undo.hidden = !this.#before.length;
  }

  /** @param {Slide} slide @param {number} i @param {number} count */
  #row(slide, i, count) {
    const named = (/** @type {string} */ word) => fill(this.words[word], { number: i + 1 });
    /** @type {(changes: Partial<Slide>) => Lecture} */
    const edited = (changes) => {
      const { lecture } = this;
      return { ...lecture, slides: lecture.slides.with(i, { ...lecture.slides[i], ...changes }) };
    };
    /** @type {(word: string, action: () => void, disabled?: boolean) => HTMLButtonElement} */
    const act = (word, action, disabled = false) =>
      Object.assign(button(named(word), action, icon(word)), { onclick: once(action), disabled });
    const move = (/** @type {number} */ to) => {
      const { lecture } = this;
      this.#change({ ...lecture, slides: lecture.slides.toSpliced(i, 1).toSpliced(to, 0, lecture.slides[i]) });
      const arrows = this.slides.children[to].querySelectorAll("div button");
      /** @type {HTMLElement} */ (arrows[to === 0 || (to > i && to < count - 1) ? 1 : 0]).focus();
    };
    const staged = element("input", { type: "checkbox", role: "switch", ...(slide.staged && { checked: "" }) });
    staged.onchange = () => this.#keep(edited({ staged: staged.checked }));
    const buttons = [
      act("up", () => move(i - 1), i === 0),
      act("down", () => move(i + 1), i === count - 1),
      act("swap", () => this.#remove(edited({ scene: this.app.inHand.scene }))),
      act("clear", () => this.#remove({ ...this.lecture, slides: this.lecture.slides.toSpliced(i, 1) })),
    ];
    return element(
      "li",
      { "data-testid": "slide" },
      button(
        named("use"),
        () => this.dialog.use({ name: this.lecture.slides[i].title, scene: slide.scene }),
        this.dialog.thumbnail(slide.scene),
      ),
      this.#box(named("slideTitle"), (title) => this.#keep(edited({ title })), slide.title),
      this.#box(named("caption"), (caption) => this.#keep(edited({ caption })), slide.caption, "textarea"),
      element("div", {}, ...buttons),
      element("label", { class: "switch" }, staged, this.words.staged),
    );
  }

  /** @param {string} kind @param {object} [more] */
  async #request(kind, more) {
    const { title, slides } = this.lecture;
    const style = this.app.workspace.memory.style;
    this.dialog.tell(this.app.setup.words.solving);
    const reply = await this.app.request({ kind, lecture: { title, slides }, style, ...more });
    this.dialog.tell(reply.error ?? "");
    return reply;
  }

  async #present() {
    const { text, lesson } = await this.#request("lesson");
    if (!text) return;
    this.dialog.element.close();
    this.app.present(text, String(lesson));
  }

  /** @param {string} kind @param {string} ending */
  async #download(kind, ending) {
    const name = `${this.lecture.title.trim() || "lecture"}.${ending}`;
    const { text, base64 } = await this.#request(kind);
    if (text || base64) download(name, text ?? Uint8Array.from(atob(base64 ?? ""), (byte) => byte.charCodeAt(0)));
  }

  /** @param {File} file */
  async #open(file) {
    if (file.size > MOST_BYTES) return this.dialog.tell(this.words.tooLarge);
    const text = await new Response(file).text();
    const { lecture } = await this.#request("lecture", { lecture: undefined, name: file.name, text });
    if (lecture) this.#change({ ...lecture, id: newId(), saved: 0 });
  }
}
