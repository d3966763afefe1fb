// The page's side of the Web Worker that runs Python: it starts the worker, and replaces one that has died.

/** @import { Download } from "./downloads.js" */
/** @import { Reply } from "../../types.js" */
import { Jobs } from "./jobs.js";

/**
 * How the solver is doing. The last three are failures, and only `start` ends them.
 * @typedef {"downloading" | "starting" | "restarting" | "ready" | "download" | "crash" | "unsupported"} State
 */

// Some steps, such as one call of HiGHS, never look at their ticket. Their worker is replaced after this long.
const STOP_WITHIN = 3000;
// A worker that crashes this often with no reply between is not started again unasked.
const MOST_CRASHES = 3;

export class Solver {
  /** @type {State} */
  state = "downloading";
  /** The share of the download that has arrived, from 0 to 1. */
  share = 0;
  /** @type {Worker | null} */
  #worker = null;
  #crashes = 0;
  #watchdog = 0;
  #script;
  #files;
  #jobs;
  #page;

  /**
   * @param {string} script the URL of worker.js
   * @param {Record<string, Download>} files all that the worker may download, by name
   * @param {object} page
   * @param {(reply: Reply) => void} page.deliver
   * @param {(name: string) => string} page.translate gives one of the site's sentences in the visitor's language
   * @param {() => void} page.onChange called when `state` or `share` has changed
   */
  constructor(script, files, page) {
    this.#script = script;
    this.#files = files;
    this.#jobs = new Jobs(page.deliver);
    this.#page = page;
  }

  /**
   * Start a worker. Messages that were sent before it is ready wait for it.
   * @param {State} state what to show meanwhile
   */
  start(state = "downloading") {
    if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
      this.#become("unsupported");
      return;
    }
    this.#become(state);
    const worker = new Worker(this.#script, { type: "module" });
    const name = `svmviz-worker-${Math.random()}`;
    this.#worker = worker;
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data, worker, name);
    // An error without a message means that the worker's own script did not arrive.
    worker.onerror = (event) => this.#fail(worker, event.message ? "crash" : "download");
    const hasServiceWorker = Boolean(navigator.serviceWorker?.controller);
    worker.postMessage({ kind: "start", name, files: this.#files, hasServiceWorker });
  }

  /**
   * Send a message to Python, or cancel an earlier one.
   * @param {any} message one for Python, or the order to cancel an earlier one
   */
  send(message) {
    if (message.kind !== "cancel") {
      this.#jobs.add(message);
      return;
    }
    this.#jobs.cancel(message.id);
    this.#restartIfStuck();
  }

  /**
   * Act on one message from the worker.
   * @param {any} message what the worker has posted
   * @param {Worker} worker
   * @param {string} name of the lock that the worker holds while it lives
   */
  #hear(message, worker, name) {
    switch (message.kind) {
      case "loading":
        this.share = message.received / message.expected;
        if (this.state === "downloading") this.#become(this.share < 1 ? "downloading" : "starting");
        break;
      case "ready":
        // The worker holds this lock while it lives. So if we are ever given the lock, the worker has died.
        navigator.locks?.request(name, () => this.#fail(worker, "crash"));
        this.#jobs.connect((job) => worker.postMessage(job));
        this.#become("ready");
        break;
      case "failed":
        this.#fail(worker, message.cause);
        break;
      case "progress":
        this.#jobs.progressed(message.id, message.progress);
        break;
      case "reply":
        this.#crashes = 0;
        this.#jobs.answered({ ...JSON.parse(message.reply), id: message.id });
        break;
      case "stopped":
        this.#jobs.stopped(message.id, Boolean(message.downloading));
        break;
      case "downloaded":
        this.#jobs.downloaded(message.id);
        break;
      case "not downloaded":
        this.#jobs.fail(message.id, this.#page.translate("noLpSolver"));
        break;
    }
    // The worker is alive and listening, so it is not stuck.
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    this.#restartIfStuck();
  }

  /** Replace the worker if it keeps a cancelled job for too long. */
  #restartIfStuck() {
    if (this.#watchdog || !this.#jobs.hasCancelled) return;
    this.#watchdog = setTimeout(() => {
      this.#stop(null);
      this.start("starting");
    }, STOP_WITHIN);
  }

  /**
   * @param {Worker} worker
   * @param {"download" | "crash"} cause
   */
  #fail(worker, cause) {
    if (worker !== this.#worker) return;
    const wasReady = this.state === "ready";
    this.#stop(this.#page.translate("killed"));
    if (wasReady && ++this.#crashes < MOST_CRASHES) this.start("restarting");
    else this.#become(cause);
  }

  /** @param {string | null} crashError see `Jobs.disconnect` */
  #stop(crashError) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    this.#worker?.terminate();
    this.#worker = null;
    this.#jobs.disconnect(crashError);
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    this.#page.onChange();
  }
}
