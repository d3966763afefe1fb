// The one line from the browser to Streamlit. It is on every page, and carries the edits of every store.

/** @import { Component, KeeperData, Report } from "./types.js" */
import { keep, recall } from "./storage.js";
import { Store } from "./store.js";

/** A commit that is not acknowledged is sent again after this many milliseconds, and then ever more rarely. */
const PATIENCE = 2500;

class Keeper {
  /** @type {Map<string, Store>} */
  stores = new Map();
  session = "";
  revision = 0;
  acknowledged = 0;
  /** @type {Record<string, unknown>} */
  memory = recall("memory") ?? {};
  /** How each slot's stage wants to be drawn. @type {Record<string, object>} */
  asks = {};
  offline = false;
  steps = 0;
  /** @type {((name: string, value: unknown) => void) | null} */
  post = null;
  /** @type {Set<() => void>} */
  listeners = new Set();
  #retry = 0;
  #queued = false;

  /** Take in what the server says of one slot. @param {Report} report */
  receive(report) {
    const fresh = report.session !== this.session;
    if (fresh) [this.session, this.acknowledged, this.steps] = [report.session, 0, 0];
    this.acknowledged = Math.max(this.acknowledged, report.revision);
    let store = this.stores.get(report.slot);
    store?.receive(report);
    store ??= new Store(report, () => this.commit());
    this.stores.set(report.slot, store);
    if (fresh || store.unsent) this.commit();
    for (const listener of this.listeners) listener();
    return store;
  }

  get settled() {
    return this.acknowledged >= this.revision && !this.#queued;
  }

  commit() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#send(PATIENCE);
    });
  }

  /** @param {number} patience */
  #send(patience) {
    const revision = ++this.revision;
    const slots = [...this.stores].map(([slot, store]) => [slot, store.outgoing(revision)]).filter(([, sent]) => sent);
    const { session, memory, asks, offline, steps } = this;
    this.post?.("commit", { session, revision, slots: Object.fromEntries(slots), memory, asks, offline, steps });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.settled || this.#send(2 * patience), patience);
  }

  /** Forward or back, in present mode. @param {number} by */
  step(by) {
    this.steps += by;
    this.commit();
  }
}

export const keeper = new Keeper();

/** @param {Component<KeeperData>} component */
export function mount({ data, setStateValue }) {
  if (data.commits) keeper.post = setStateValue;
  document.documentElement.lang = data.language === "zh" ? "zh-Hans" : "en";
  // Until the server has had our memory, it knows only what was added in its own session.
  keeper.memory = data.report.revision ? data.memory : { ...keeper.memory, ...data.memory };
  keep("memory", keeper.memory);
  keeper.receive(data.report);
}
