// Asks Python for the stage's frames. Few requests are on their way at a time, and the newest answer wins.

/** @import { Frame, Scene } from "../types.js" */
/** @import { StageState } from "../stage/state.js" */
import { clamp } from "../clamp.js";

/**
 * @typedef {object} Client
 * @property {() => object} display how the scene is to be drawn now
 * @property {(frame: Frame) => void} onFrame
 * @property {() => void} onProgress
 * @property {(text: string) => void} onError
 */

// While replies come within this time, a gesture may have two requests on their way. Python then works while the
// browser paints. With slower replies, a second request would only make the picture lag.
const QUICK_REPLY_MS = 100;
// During a gesture, most frames have only the picture. The words beside the plane come after the time of a few replies,
// but within these bounds. So a large scene spends its time on the picture.
const REPLIES_BETWEEN_WORDS = 3;
const LEAST_MS_BETWEEN_WORDS = 100;
const MOST_MS_BETWEEN_WORDS = 250;
// If the pointer rests, the words are asked for this long after they were due.
const WORDS_CATCH_UP_MS = 50;

/**
 * Return what the machines are trained on, as text. The fields that only change the drawing are left out.
 * @param {Scene} scene
 */
function problemOf({ view, probes, layers, focus, lines, label_positions, annotations, test, ...problem }) {
  return JSON.stringify(problem);
}

export class Frames {
  /**
   * During a long solve: the number of machines that are done, and the number of machines.
   * @type {number[] | null}
   */
  progress = null;
  /**
   * The scene of each request that has no reply yet.
   * @type {Map<AbortController, Scene>}
   */
  #pending = new Map();
  /** The last request, as text. */
  #lastRequest = "";
  #sentCount = 0;
  #newestShown = 0;
  /** How long the last reply took, in milliseconds. It is null until there has been one. */
  #replyTime = /** @type {number | null} */ (null);
  #wordsDueAt = 0;
  /** This timer runs while the words are older than the picture. */
  #catchUpTimer = 0;
  #state;
  #client;

  /**
   * @param {Pick<StageState, "editor">} state
   * @param {Client} client
   */
  constructor(state, client) {
    this.#state = state;
    this.#client = client;
  }

  get busy() {
    return this.#pending.size > 0;
  }

  get #repliesAreQuick() {
    return this.#replyTime !== null && this.#replyTime < QUICK_REPLY_MS;
  }

  get #timeBetweenWords() {
    return clamp(REPLIES_BETWEEN_WORDS * (this.#replyTime ?? 0), LEAST_MS_BETWEEN_WORDS, MOST_MS_BETWEEN_WORDS);
  }

  /** Ask for the frame that the stage wants now, unless that must wait or was asked for last. */
  request() {
    const { store, host } = this.#state.editor;
    const { inGesture } = store;
    // During a gesture a long solve may finish, or else no picture would ever come.
    if (this.progress && !inGesture && this.#isSolvingAnotherProblem(store.scene)) this.cancel();
    const mostPending = inGesture && this.#repliesAreQuick ? 2 : 1;
    if (this.#pending.size >= mostPending) return;
    if (inGesture && !host.transport.live) return;

    const display = this.#client.display();
    const request = JSON.stringify([store.scene, store.source.example, display]);
    const now = performance.now();
    const wordsDueIn = inGesture ? Math.ceil(this.#wordsDueAt - now) : 0;
    const terse = wordsDueIn > 0;
    const catchesUp = !terse && this.#catchUpTimer !== 0;
    if (request === this.#lastRequest && !catchesUp) return;

    this.#lastRequest = request;
    clearTimeout(this.#catchUpTimer);
    this.#catchUpTimer = 0;
    if (terse) this.#catchUpTimer = setTimeout(() => this.request(), wordsDueIn + WORDS_CATCH_UP_MS);
    else this.#wordsDueAt = now + this.#timeBetweenWords;
    this.#send({ ...display, terse });
  }

  /** @param {Scene} scene */
  #isSolvingAnotherProblem(scene) {
    const problem = problemOf(scene);
    return [...this.#pending.values()].every((asked) => problemOf(asked) !== problem);
  }

  /**
   * Ask Python for a frame, and show the reply unless it was cancelled or a newer one is on the screen.
   * @param {object} display
   */
  async #send(display) {
    const { editor } = this.#state;
    const controller = new AbortController();
    const sentAt = performance.now();
    this.#sentCount += 1;
    const number = this.#sentCount;
    this.#pending.set(controller, editor.store.scene);
    const hear = (/** @type {number[]} */ progress) => {
      this.progress = progress;
      this.#client.onProgress();
    };
    const reply = await editor.request({ kind: "frame", display }, { hear, signal: controller.signal });
    const wasCancelled = !this.#pending.delete(controller);
    if (wasCancelled) return;

    this.progress = null;
    this.#replyTime = performance.now() - sentAt;
    // The next request goes first, so that Python works while the browser paints.
    this.request();
    if (number < this.#newestShown) return;
    this.#newestShown = number;
    if (reply.error) this.#client.onError(reply.error);
    else this.#client.onFrame(/** @type {Frame} */ (reply.frame));
  }

  /** Give up all requests. The next one is sent even if nothing has changed. */
  cancel() {
    for (const controller of this.#pending.keys()) controller.abort();
    this.#pending.clear();
    clearTimeout(this.#catchUpTimer);
    this.#catchUpTimer = 0;
    this.progress = null;
    this.#lastRequest = "";
  }
}
