// Joins a page of the static site to its solver: the Transport, the progress bar and the messages of failure.

/** @import { Download } from "./downloads.js" */
import { setText } from "../../dom.js";
import { Transport } from "../../net/transport.js";
import { Prepared } from "./prepared.js";
import { Solver } from "./solver.js";

/**
 * What the builder has written into the page. Paths start at `root`. See svmviz/site/builder.py.
 * @typedef {object} PageData
 * @property {string} root the way from this page to the site's first
 * @property {Record<string, Download>} downloads
 * @property {string} worker
 * @property {string} plotly
 * @property {string} prepared
 * @property {{ lesson: string, step: string }[]} firstSteps
 * @property {Record<string, Record<string, string>>} words for each language; see svmviz/site/words.py
 * @property {string} css
 */

const FAILURES = ["download", "crash", "unsupported"];
// On a first visit, the large download waits this long (in milliseconds) for the first picture to arrive before it.
const HEAD_START = 1000;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Return whether the visitor sees nothing until this message is answered, as with a page, a dialog or a choice.
 * @param {any} message
 */
function keepsVisitorWaiting({ kind, names }) {
  if (kind === "controls") return /\.(page|dialog)$/.test(names[0]);
  return ["edit", "read", "read_link"].includes(kind);
}

export const pageData = JSON.parse(find("#page-data").textContent ?? "");

export class Connection {
  transport = new Transport();
  /** The address of the site's first page. It is worked out now, since the page's own address will change. */
  root = new URL(pageData.root, location.href);
  /** Called when Python is ready for the first time. */
  onReady = () => {};
  /**
   * Called with whether the solver has failed, whenever its state changes.
   * @type {(failed: boolean) => void}
   */
  onState = () => {};
  #language = "en";
  #wasReady = false;
  #hasStarted = false;
  /**
   * The ids of the messages that kept the visitor waiting for Python to load.
   * @type {number[]}
   */
  #awaited = [];
  #prepared;
  #solver;

  /** Prepare the stored answers and the worker that runs Python, and start that worker's download. */
  constructor() {
    /** @type {PageData} */
    const { downloads, worker, prepared, firstSteps } = pageData;
    const files = Object.entries(downloads).map(([name, { url, size }]) => [name, { url: this.urlOf(url), size }]);
    this.#prepared = new Prepared(new URL(prepared, this.root), this.root, firstSteps);
    this.#solver = new Solver(this.urlOf(worker), Object.fromEntries(files), {
      deliver: (reply) => this.transport.receive(reply),
      translate: (name) => this.translate(name),
      onChange: () => this.#changed(),
    });
    // `live` stays null until Python can answer, which keeps the page busy.
    this.transport.use((message) => this.#sendEarly(message), null);
    this.transport.listeners.add(() => this.#showWaiting());
    find("#failure button").onclick = () => this.#solver.start();
    addEventListener("online", () => this.#solver.state === "download" && this.#solver.start());
    // On a later visit everything is stored, so there is no download to hold back.
    if (navigator.serviceWorker?.controller) this.#start();
    else setTimeout(() => this.#start(), HEAD_START);
  }

  /** @param {string} path from the site's first page */
  urlOf(path) {
    return new URL(path, this.root).href;
  }

  /** @param {string} name of one of the site's sentences */
  translate(name) {
    return pageData.words[this.#language][name];
  }

  /** @param {string} language */
  speak(language) {
    this.#language = language;
    this.#showStatus();
  }

  #start() {
    if (this.#hasStarted) return;
    this.#hasStarted = true;
    this.#solver.start();
  }

  /**
   * Before Python is ready, give a message its prepared reply. One that has none stays with the Transport.
   * @param {any} message
   */
  async #sendEarly(message) {
    if (message.kind === "cancel") return;
    const reply = await this.#prepared.replyTo(message);
    if (reply && !this.#wasReady) this.transport.receive(reply);
    if (!reply && keepsVisitorWaiting(message)) {
      this.#awaited.push(message.id);
      // Shown anew, the status comes to lie over a dialog that was opened since.
      find("#loading").togglePopover(false);
      this.#showStatus();
    }
    // The first picture has come, or none will.
    const isLast = reply ? message.kind === "frame" : message.kind !== "link";
    if (isLast) requestAnimationFrame(() => setTimeout(() => this.#start()));
  }

  /**
   * Show the solver's new state. When it is first ready, send all messages to it and store the site for offline use.
   */
  #changed() {
    const { state } = this.#solver;
    this.#showStatus();
    this.onState(FAILURES.includes(state));
    if (state !== "ready" || this.#wasReady) return;
    this.#wasReady = true;
    this.#awaited = [];
    this.transport.use((message) => this.#solver.send(message), true);
    this.onReady();
    // Without HTTPS, or in some private windows, there is no service worker. The site then needs the network.
    navigator.serviceWorker?.register(this.urlOf("service-worker.js")).catch(console.warn);
  }

  /** Show how far Python has loaded, or why it has failed. */
  #showStatus() {
    const { state, share } = this.#solver;
    const hasFailed = FAILURES.includes(state);
    find("#failure").hidden = !hasFailed;
    setText(find("#failure span"), hasFailed ? this.translate(state) : "");
    setText(find("#failure button"), this.translate("retry"));
    find("#failure button").hidden = state === "unsupported";

    find("#loading").togglePopover(!hasFailed && state !== "ready");
    const percent = state === "downloading" ? ` ${Math.floor(100 * share)} %` : "";
    setText(find("#loading span"), hasFailed ? "" : this.translate(state) + percent);
    const bar = find("#loading progress");
    bar.ariaLabel = this.translate(state);
    bar.setAttribute("value", String(share));
    this.#showWaiting();
  }

  /** While the visitor waits for something that needs Python, the status says so, and moves to the middle. */
  #showWaiting() {
    const isWaiting = this.#awaited.some((id) => this.transport.pending.has(id));
    setText(find("#loading p"), isWaiting ? this.translate("waiting") : "");
  }
}
