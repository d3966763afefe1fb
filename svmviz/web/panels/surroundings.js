// What a panel of live/pages is told about its place: its query, the facts that it remembers, and its size.

/** @import { Host } from "../types.js" */

export const NARROW = 768; // pixels: a narrower window is laid out for a phone
const LEAST_HEIGHT = 320;
const BOTTOM_GAP = 14;
// A smaller change of size is not worth drawing again for. A phone's address bar changes the height as it scrolls.
const WIDTH_STEP = 12;
const HEIGHT_STEP = 70;
// The place beside a plane changes with each caption, and what is drawn there must always fit it.
const HEIGHT_STEP_BESIDE = 2;

export class Surroundings {
  /** @type {Record<string, unknown>} */
  query = {};
  /**
   * How the names of the facts that the panel needs begin.
   * @type {string[]}
   */
  remembers = [];
  /** If set, the panel is asked for only while it can be seen. */
  lazy = false;
  /**
   * In pixels, if the parent has fixed it.
   * @type {number | undefined}
   */
  height;
  #size = { width: 0, height: 0 };

  /**
   * @param {HTMLElement} element the panel's
   * @param {() => void} onResize
   */
  constructor(element, onResize) {
    this.element = element;
    this.observer = new ResizeObserver(onResize);
  }

  /** @param {boolean} on whether the panel depends on its size */
  watch(on) {
    if (on || this.lazy) this.observer.observe(this.element);
    else this.observer.disconnect();
  }

  get wanted() {
    if (!this.lazy) return true;
    return this.element.getClientRects().length > 0 && !this.element.closest("details:not([open])");
  }

  /**
   * The fields of `Context` in live/controls/kinds.py.
   * @param {Host} host
   */
  describe(host) {
    return { query: this.query, ...this.#measure(), narrow: innerWidth < NARROW, ...host.context?.(this.remembers) };
  }

  /** Present mode enlarges everything, so sizes are given as if it did not. */
  #measure() {
    const { element } = this;
    const zoom = Number(getComputedStyle(element).getPropertyValue("--zoom")) || 1;
    const width = Math.max(100, Math.floor(element.clientWidth / zoom));
    const height = this.height ?? Math.floor(this.#room() / zoom);
    const last = this.#size;
    const heightStep = this.#beside ? HEIGHT_STEP_BESIDE : HEIGHT_STEP;
    if (Math.abs(width - last.width) >= WIDTH_STEP || Math.abs(height - last.height) >= heightStep) {
      this.#size = { width, height };
    }
    return this.#size;
  }

  /**
   * The place beside a plane, if the panel stands there.
   * @returns {HTMLElement | null}
   */
  get #beside() {
    return this.element.closest("[data-testid=beside]");
  }

  /** The height of the panel's place beside a plane; or else from its top to the bottom of the unscrolled window. */
  #room() {
    if (this.#beside) return Math.max(LEAST_HEIGHT / 2, this.#beside.offsetHeight);
    // A dialog is centred, so its top moves with what it holds.
    if (this.element.closest("dialog, [popover]")) return Math.max(LEAST_HEIGHT, 0.8 * innerHeight);
    let top = this.element.getBoundingClientRect().top;
    const { host } = /** @type {ShadowRoot} */ (this.element.getRootNode());
    for (let parent = host?.parentElement; parent; parent = parent.parentElement) top += parent.scrollTop;
    return Math.max(LEAST_HEIGHT, innerHeight - top - BOTTOM_GAP);
  }
}
