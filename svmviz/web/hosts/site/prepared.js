// Answers a page's first messages from replies that were made at build time. See svmviz/site/prepared.py.

/** @import { Reply, Scene } from "../../types.js" */
import { NARROW } from "../../panels/surroundings.js";
import { same } from "../../state/store.js";

/**
 * The prepared replies of one page.
 * @typedef {object} Records
 * @property {Scene[]} scenes
 * @property {{ kind: string, names?: string[], query?: object, scene: number | null, reply: Reply }[]} records
 *   `scene` is an index into `scenes`; null means that the reply suits any scene
 * @property {string | null} unlessRemembered the replies do not suit a visitor with a fact whose name begins so
 * @property {string[]} storedByPage except for these facts, which the page itself stores as soon as it is shown
 */

export class Prepared {
  /**
   * By the file's name. A file that does not exist or did not arrive is null.
   * @type {Map<string, Promise<Records | null>>}
   */
  #files = new Map();
  #folder;
  #root;
  #firstSteps;

  /**
   * @param {URL} folder that holds the files
   * @param {URL} root the site's address
   * @param {{ lesson: string, step: string }[]} firstSteps the query of each lesson's first step
   */
  constructor(folder, root, firstSteps) {
    this.#folder = folder;
    this.#root = root;
    this.#firstSteps = firstSteps;
  }

  /**
   * Return the prepared reply to a message, or null if there is none that is true of it.
   * @param {any} message
   * @returns {Promise<Reply | null>}
   */
  async replyTo(message) {
    const file = await this.#file(message.language);
    if (!file || !isPlain(message, file)) return null;
    const record = file.records.find(({ kind, names, query, scene }) => {
      if (kind !== message.kind || (scene !== null && !same(file.scenes[scene], message.scene))) return false;
      if (kind === "frame") return true;
      // The file was chosen by the address, so a whole page needs no second look at its query.
      return same(names, message.names) && (scene === null || same(query, message.query ?? {}));
    });
    return record ? { ...structuredClone(record.reply), id: message.id } : null;
  }

  /**
   * Return a promise of the prepared replies for this page, language, palette and screen. A page without any gives
   * null.
   * @param {string} language
   */
  #file(language) {
    const page = this.#pageName();
    if (!page) return null;
    const screen = innerWidth < NARROW ? "narrow" : "wide";
    const name = `${page}.${language}.${isDark() ? "dark" : "light"}.${screen}.json`;
    if (!this.#files.has(name)) {
      const download = fetch(new URL(name, this.#folder)).then((response) => response.json());
      this.#files.set(
        name,
        download.catch(() => null),
      );
    }
    return this.#files.get(name);
  }

  /** Return how the files of the page in the address begin, or null if nothing was prepared for it. */
  #pageName() {
    const [page] = location.pathname.slice(this.#root.pathname.length).split("/");
    const query = new URLSearchParams(location.search);
    if (page === "" || page === "index.html") return "playground";
    if (page === "embed") return page;
    if (page !== "lessons" || query.has("talk")) return null;
    if (!query.has("lesson")) return page;
    const index = this.#firstSteps.findIndex(
      ({ lesson, step }) => lesson === query.get("lesson") && [step, null].includes(query.get("step")),
    );
    return index < 0 ? null : `lesson-${index + 1}`;
  }
}

/**
 * Whether a message asks for what a new visitor would see: nothing chosen, remembered, pointed at or presented.
 * @param {any} message
 * @param {Records} file
 */
function isPlain({ local = {}, memory = {}, display = {} }, { unlessRemembered, storedByPage }) {
  const facts = Object.keys(memory).filter((name) => !storedByPage.includes(name));
  const hasProgress = unlessRemembered && facts.some((name) => name.startsWith(unlessRemembered));
  const isUsualPicture = !display.probe && typeof display.reveal !== "number" && !display.qr;
  return !hasProgress && Object.keys(local).length === 0 && isUsualPicture;
}

/** The embed page's address may overrule the system's theme. */
function isDark() {
  const chosen = document.documentElement.style.colorScheme;
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}
