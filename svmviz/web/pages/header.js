// What stands over every page: the way to the others, My scenes, the language switch, and notices.

/** @import { Entry } from "../types.js" */
/** @import { App } from "./app.js" */
import { button, download, element, icon } from "../dom.js";
import { ShelfDialog } from "../library/shelf_dialog.js";

/** These notices stay for as long as they are true, in a row of their own. The others pass. */
const LASTING = ["stopped", "unsaved", "host"];
const SHOWN_FOR = 10_000; // milliseconds

export class Header {
  /** How many scenes were on the shelf when the user was last told that they are not safe. */
  #unsafe = -1;
  /** @type {ShelfDialog | null} */
  #shelf = null;
  #page = "";
  element = element("div", { class: "svmviz header", "data-busy": "true" });
  #navigation = element("nav");
  #lasting = element("div", { class: "lasting" });
  /** They lie over the page, whatever else is open, and clicks go through them. */
  #passing = element("div", { class: "passing", popover: "manual" });
  #notices = element("div", { role: "alert", "data-testid": "notices" }, this.#lasting, this.#passing);
  bar = element("div", { class: "bar" }, this.#navigation, this.element, this.#notices);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** In the app's language. */
  build() {
    const { language, languages, words } = this.app.setup;
    document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
    const choices = Object.entries(languages).map(([code, name]) => {
      const choice = button(name, () => this.app.carryOut({ remember: { language: code } }));
      return Object.assign(choice, { role: "radio", ariaChecked: String(code === language) });
    });
    const group = element("div", { role: "radiogroup", "aria-label": words.language }, ...choices);
    const shelf = new ShelfDialog(this.app);
    this.#shelf = shelf;
    const opener = button(words.shelf.title, () => shelf.open(), icon("shelf"), element("span", {}, words.shelf.title));
    opener.dataset.testid = "shelf";
    const focused = this.element.querySelector("[role=radio]:focus");
    this.element.replaceChildren(opener, group, shelf.element);
    if (focused) choices.find((choice) => choice.ariaChecked === "true")?.focus();
    const titles = Object.entries(this.app.startup.languages[language].titles);
    this.#navigation.ariaLabel = words.page.pages;
    this.#navigation.replaceChildren(...titles.map(([page, [title, short]]) => this.#link(page, title, short)));
    this.markPage(this.#page);
  }

  /**
   * Return a link to one of the app's pages. A plain click goes there without loading the app again.
   * @param {string} page
   * @param {string} title
   * @param {string} short the title on a phone
   */
  #link(page, title, short) {
    const href = this.app.router.urlOf({ page }).href;
    const names = [element("span", { class: "long" }, title), element("span", { class: "short" }, short)];
    const link = element("a", { href, "data-page": page, "aria-label": title }, ...names);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.app.go({ page });
    };
    return link;
  }

  /** @param {string} page the one that is shown */
  markPage(page) {
    this.#page = page;
    for (const link of this.#navigation.querySelectorAll("a")) {
      link.ariaCurrent = link.dataset.page === page ? "page" : null;
    }
  }

  /**
   * It takes the place of the last of its kind, even with no text.
   * @param {string} kind
   * @param {Record<string, () => void>} actions
   */
  tell(kind, text = "", actions = {}) {
    this.#notices.querySelector(`[data-kind=${kind}]`)?.remove();
    if (!text) return;
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    const notice = element("div", { "data-kind": kind }, element("p", {}, text), ...buttons);
    if (LASTING.includes(kind)) {
      notice.append(button(this.app.setup.words.close, () => this.tell(kind), icon("close")));
      this.#lasting.append(notice);
      return;
    }
    this.#passing.append(notice);
    // Shown anew, it comes to lie over a dialog that was opened since.
    this.#passing.togglePopover(false);
    this.#passing.togglePopover(true);
    setTimeout(() => notice.remove(), SHOWN_FOR);
  }

  /**
   * Say that the replaced work went to My scenes, and offer to go back. The notice goes at the next edit.
   * @param {Entry} entry
   */
  tellShelved(entry) {
    const { shelved, goBack } = this.app.setup.words.shelf;
    this.tell("shelved", shelved, { [goBack]: () => this.app.openEntry(entry) });
    const { listeners } = this.app.workspace.main;
    const outdated = () => {
      listeners.delete(outdated);
      this.tell("shelved");
    };
    listeners.add(outdated);
  }

  /** Said once when the browser stops keeping things, and again when more goes on the shelf. */
  warnIfUnsaved() {
    const { setup, workspace } = this.app;
    const words = setup.words.shelf;
    const { safe } = workspace.shared;
    const unsafe = safe ? -1 : workspace.shelf.entries.length;
    if (unsafe === this.#unsafe) return;
    this.#unsafe = unsafe;
    const file = () => download("scene.json", JSON.stringify({ ...setup.header, ...workspace.main.scene }));
    const all = unsafe > 0 && { [words.download]: () => this.#shelf?.download() };
    this.tell("unsaved", safe ? "" : words.unsaved, { [words.downloadScene]: file, ...all });
  }
}
