// What the app shows on every page: My scenes, the language switch, and notices about the user's work.

/** @import { Entry } from "../types.js" */
/** @import { App } from "../hosts/streamlit.js" */
import { button, download, element, icon } from "../dom.js";
import { ShelfDialog } from "../library/shelf_dialog.js";

const CONNECTION = "data-test-connection-state";

export class Header {
  stopped = false;
  /** How many scenes were on the shelf when the user was last told that they are not safe. */
  #unsafe = -1;
  /** @type {ShelfDialog | null} */
  #shelf = null;
  element = element("div", { class: "svmviz header" });
  /** They lie over the page, whatever else is open, until they are closed or outdated. */
  #notices = element("div", { class: "notices", popover: "manual", role: "alert", "data-testid": "notices" });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const root = document.querySelector("[data-testid=stApp]") ?? document.body;
    const observer = new MutationObserver(() => this.#tellStopped(root.getAttribute(CONNECTION) !== "CONNECTED"));
    observer.observe(root, { attributeFilter: [CONNECTION] });
    observer.observe(document.body, { childList: true });
  }

  /** In the app's language. @param {ShadowRoot} parent */
  build(parent) {
    const { language, languages, words } = this.app.setup;
    document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
    const choices = Object.entries(languages).map(([code, name]) => {
      const choice = button(name, () => this.app.workspace.remember("language", code));
      return Object.assign(choice, { role: "radio", ariaChecked: String(code === language) });
    });
    const group = element("div", { role: "radiogroup", "aria-label": words.language }, ...choices);
    const shelf = new ShelfDialog(this.app);
    this.#shelf = shelf;
    const opener = button(words.shelf.title, () => shelf.open(), icon("shelf"), element("span", {}, words.shelf.title));
    opener.dataset.testid = "shelf";
    const focused = this.element.querySelector("[role=radio]:focus");
    parent.appendChild(this.element).replaceChildren(opener, group, shelf.element, this.#notices);
    this.#notices.showPopover();
    if (focused) choices.find((choice) => choice.ariaChecked === "true")?.focus();
  }

  /** It takes the place of the last of its kind, even with no text. @param {string} kind @param {Record<string, () => void>} actions */
  tell(kind, text = "", actions = {}) {
    this.#notices.querySelector(`[data-kind=${kind}]`)?.remove();
    if (!text) return;
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    const close = button(this.app.setup.words.close, () => this.tell(kind), icon("close"));
    this.#notices.append(element("div", { "data-kind": kind }, element("p", {}, text), close, ...buttons));
  }

  /** @param {Entry} entry */
  tellShelved(entry) {
    const { shelved, goBack } = this.app.setup.words.shelf;
    this.tell("shelved", shelved, { [goBack]: () => this.app.openEntry(entry) });
    const { listeners } = this.app.workspace.main;
    const outdated = () => listeners.delete(outdated) && this.tell("shelved");
    listeners.add(outdated);
  }

  /** Said once when the browser stops keeping things, and again when more goes on the shelf. */
  tellSafety() {
    const { setup, workspace } = this.app;
    const [words, safe] = [setup.words.shelf, workspace.shared.safe];
    const [last, now] = [this.#unsafe, safe ? -1 : workspace.shelf.entries.length];
    this.#unsafe = now;
    if (now === last) return;
    const file = () => download("scene.json", JSON.stringify({ ...setup.header, ...workspace.main.scene }));
    const all = now > 0 && { [words.download]: () => this.#shelf?.download() };
    this.tell("unsaved", safe ? "" : words.unsaved, { [words.downloadScene]: file, ...all });
  }

  /** Streamlit's own dialog blames the internet, and covers a plane that can still be edited. @param {boolean} stopped */
  #tellStopped(stopped) {
    if (stopped !== this.stopped) this.tell("stopped", stopped ? this.app.setup.words.stopped : "");
    this.stopped = stopped;
    for (const heading of document.querySelectorAll("[role=dialog] > h2")) {
      if (heading.textContent === "Connection error") heading.parentElement?.querySelector("button")?.click();
    }
  }
}
