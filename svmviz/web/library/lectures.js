// Lectures, in the My scenes dialog: scenes in order, each with its words. Python writes them as lesson files.

/** @import { Lecture, Scene, Slide } from "../types.js" */
/** @import { LibraryHost } from "./shelf_dialog.js" */
/** @import { Thumbnails } from "./thumbnails.js" */
import { button, download, element, filePicker, fill, icon, refill } from "../dom.js";
import { once } from "../panels/inputs.js";
import { isComparison, newId, numbered } from "../state/shelf.js";
import { asShown } from "../state/workspace.js";

/**
 * @typedef {object} Dialog what the lectures need of the dialog that they are in
 * @property {Thumbnails} thumbnails
 * @property {(text: string) => void} tell
 * @property {(entry: { name: string, scene: Scene }) => void} openEntry
 * @property {() => void} close
 */

const MOST_BYTES = 5_000_000; // of a lesson file

export class Lectures {
  /** The id of the lecture that is shown. */
  #id;
  /**
   * The lecture as it was before each removal, until something else changes.
   * @type {Lecture[]}
   */
  #history = [];
  #slides = element("ol");
  #host;
  #dialog;
  #shelf;
  #words;
  #menu;
  #titleBox;
  #undoButton;
  /** The buttons that need at least one slide. */
  #commands;

  /**
   * @param {LibraryHost} host
   * @param {Dialog} dialog
   */
  constructor(host, dialog) {
    const words = host.setup.words.lecture;
    this.#host = host;
    this.#dialog = dialog;
    this.#shelf = host.workspace.shelf;
    this.#words = words;
    this.#id = this.#shelf.lectures[0]?.id ?? newId();

    this.#menu = element("select", { "aria-label": words.which });
    this.#menu.onchange = () => this.#choose(this.#menu.value || newId());
    this.#titleBox = textBox("input", words.title, "", (title) => this.#save({ ...this.#lecture, title }));
    this.#slides.dataset.empty = words.empty;
    this.#commands = [
      button(words.present, () => this.#present()),
      button(words.file, () => this.#download("lesson", "toml")),
      button(words.pdf, () => this.#download("slides", "pdf")),
      button(words.delete, () => this.#changeUndoably({ ...this.#lecture, title: "", slides: [] })),
    ];
    this.#undoButton = button(host.setup.words.undo, () => this.undo());
    const addCurrent = button(words.addCurrent, () => this.add(this.#currentScene, ""));
    const openFile = filePicker(words.open, ".toml", (file) => this.#openFile(file));
    this.element = element(
      "details",
      { "data-testid": "lecture" },
      element("summary", {}, words.heading),
      element("div", { class: "foot" }, this.#menu, this.#titleBox, ...openFile),
      this.#slides,
      element("div", { class: "foot" }, addCurrent, ...this.#commands, this.#undoButton),
    );
  }

  /** @returns {Lecture} */
  get #lecture() {
    return this.#shelf.lectures.find(({ id }) => id === this.#id) ?? { id: this.#id, title: "", saved: 0, slides: [] };
  }

  get #currentScene() {
    return asShown(this.#host.currentWork.scene, this.#host.comparing);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  undo() {
    const earlier = this.#history.at(-1);
    if (!earlier) return;
    this.#save(earlier, this.#history.slice(0, -1));
    this.show();
  }

  /**
   * Add a slide at the end.
   * @param {Scene} scene
   * @param {string} name its title, if the scene has none
   */
  add(scene, name) {
    const slides = [...this.#lecture.slides, { scene, title: scene.title || name, caption: "", staged: false }];
    this.#save({ ...this.#lecture, slides });
    this.show();
    this.element.open = true;
    this.#dialog.tell(fill(this.#words.added, { number: slides.length }));
  }

  /** @param {string} id */
  #choose(id) {
    this.#id = id;
    this.#history = [];
    this.show();
  }

  /**
   * Store the lecture. Its slides are not drawn again, so this can follow each key that is typed.
   * @param {Lecture} lecture
   * @param {Lecture[]} history
   */
  #save(lecture, history = []) {
    this.#history = history;
    this.#undoButton.hidden = !this.canUndo;
    this.#shelf.putLecture({ ...lecture, saved: Date.now() });
    this.#showMenu();
  }

  /**
   * Make a change that loses something, and offer to undo it.
   * @param {Lecture} lecture
   */
  #changeUndoably(lecture) {
    this.#save(lecture, [...this.#history, this.#lecture]);
    this.show();
    this.#undoButton.focus();
  }

  /**
   * Return the lecture with one slide changed.
   * @type {(index: number, changes: Partial<Slide>) => Lecture}
   */
  #withSlide(index, changes) {
    const lecture = this.#lecture;
    return { ...lecture, slides: lecture.slides.with(index, { ...lecture.slides[index], ...changes }) };
  }

  /** Show the current lecture's title and slides. */
  show() {
    const { title, slides } = this.#lecture;
    this.#showMenu();
    this.#titleBox.value = title;
    this.#slides.replaceChildren(...slides.map((slide, index) => this.#row(slide, index, slides.length)));
    for (const command of this.#commands) command.disabled = !slides.length;
    this.#undoButton.hidden = !this.canUndo;
  }

  /** Lectures with one title are told apart by a number. */
  #showMenu() {
    const { lectures } = this.#shelf;
    /** @type {string[]} */
    const labels = [];
    for (const { title } of lectures) labels.push(numbered(title || this.#words.untitled, labels));
    const ids = lectures.map(({ id }) => id);
    refill(this.#menu, [labels, ids], () => [
      ...labels.map((label, i) => new Option(label, ids[i])),
      new Option(this.#words.new, ""),
    ]);
    this.#menu.value = ids.includes(this.#id) ? this.#id : "";
  }

  /**
   * Return the row that edits the slide with this index, in a lecture of `count` slides.
   * @type {(slide: Slide, index: number, count: number) => HTMLElement}
   */
  #row(slide, index, count) {
    const label = (/** @type {string} */ word) => fill(this.#words[word], { number: index + 1 });
    const save = (/** @type {Partial<Slide>} */ changes) => this.#save(this.#withSlide(index, changes));
    /** @type {(word: string, action: () => void, disabled?: boolean) => HTMLButtonElement} */
    const command = (word, action, disabled = false) => {
      const made = button(label(word), action, icon(word));
      made.onclick = once(action);
      made.disabled = disabled;
      return made;
    };
    const commands = element(
      "div",
      {},
      command("up", () => this.#move(index, index - 1), index === 0),
      command("down", () => this.#move(index, index + 1), index === count - 1),
      command("swap", () =>
        this.#changeUndoably(this.#withSlide(index, { scene: this.#currentScene, text_only: false })),
      ),
      command("clear", () => this.#removeSlide(index)),
    );

    const openScene = () => this.#dialog.openEntry({ name: this.#lecture.slides[index].title, scene: slide.scene });
    const picture = button(label("use"), openScene, this.#dialog.thumbnails.of(slide.scene));
    if (isComparison(slide.scene)) {
      const { words, panels } = this.#host.setup;
      picture.append(element("small", {}, fill(words.shelf.panels, { count: slide.scene.panels.length || panels })));
    }
    const staged = element("input", { type: "checkbox", role: "switch" });
    staged.checked = slide.staged;
    staged.onchange = () => save({ staged: staged.checked });
    return element(
      "li",
      { "data-testid": "slide" },
      picture,
      textBox("input", label("slideTitle"), slide.title, (title) => save({ title })),
      textBox("textarea", label("caption"), slide.caption, (caption) => save({ caption })),
      commands,
      element("label", { class: "switch" }, staged, this.#words.staged),
    );
  }

  /** @param {number} index */
  #removeSlide(index) {
    const lecture = this.#lecture;
    this.#changeUndoably({ ...lecture, slides: lecture.slides.toSpliced(index, 1) });
  }

  /**
   * Move a slide from one index to another.
   * @type {(from: number, to: number) => void}
   */
  #move(from, to) {
    const lecture = this.#lecture;
    const slides = lecture.slides.toSpliced(from, 1).toSpliced(to, 0, lecture.slides[from]);
    this.#save({ ...lecture, slides });
    this.show();
    // The focus follows the slide. At either end of the list only one of its arrows is left.
    const [up, down] = this.#slides.children[to].querySelectorAll("div > button");
    const goesOnDown = to > from && to < slides.length - 1;
    /** @type {HTMLElement} */ (to === 0 || goesOnDown ? down : up).focus();
  }

  /** @param {object} message see LectureMessage in svmviz/live/messages.py */
  async #request(message) {
    this.#dialog.tell(this.#host.setup.words.solving);
    const reply = await this.#host.request(message);
    this.#dialog.tell(reply.error ?? "");
    return reply;
  }

  /** @param {string} kind "lesson" for a lesson file, or "slides" for a PDF */
  #requestFile(kind) {
    const { title, slides } = this.#lecture;
    return this.#request({ kind, lecture: { title, slides }, style: this.#host.memory.recall("style") });
  }

  async #present() {
    const { text, lesson } = await this.#requestFile("lesson");
    if (!text) return;
    this.#dialog.close();
    this.#host.present(text, String(lesson));
  }

  /**
   * Ask Python for the lecture as a file of this kind, and download it.
   * @type {(kind: string, ending: string) => Promise<void>}
   */
  async #download(kind, ending) {
    const name = `${this.#lecture.title.trim() || "lecture"}.${ending}`;
    const { text, base64 } = await this.#requestFile(kind);
    if (text) download(name, text);
    if (!base64) return;
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    download(name, bytes);
  }

  /** @param {File} file a lesson file */
  async #openFile(file) {
    if (file.size > MOST_BYTES) return this.#dialog.tell(this.#words.tooLarge);
    const { lecture } = await this.#request({ kind: "lecture", name: file.name, text: await file.text() });
    if (!lecture) return;
    this.#choose(this.#shelf.addLecture(lecture).id);
    this.element.open = true;
  }
}

/**
 * @param {"input" | "textarea"} tag
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} onType
 */
function textBox(tag, label, value, onType) {
  const box = element(tag, { "aria-label": label, placeholder: label });
  if (tag === "input") box.setAttribute("type", "text");
  box.value = value;
  box.oninput = () => onType(box.value);
  return box;
}
