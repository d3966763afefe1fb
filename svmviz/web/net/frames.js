// Asks for the stage's frames: few at a time, and the newest wins.

/** @import { Frame, Scene } from "../types.js" */
/** @import { Stage } from "../stage/stage.js" */
import { same } from "../state/store.js";

// One request is in flight. While replies come within this many milliseconds a gesture may send a second, so that
// the server need not wait for the browser's painting. With slower replies that would only add lag.
const BRISK = 100;
// In a gesture the words are asked for this often. Nobody reads faster, and they take time from the picture.
const WORDS_EVERY = 100;
const CATCH_UP = 50; // after that, a hand that rests gets them too

/** What the machines are trained on, as text. @param {Scene} scene */
function problemOf({ view, probes, layers, focus, lines, label_positions, annotations, test, ...problem }) {
  return JSON.stringify(problem);
}

export class Frames {
  /** Machines done and machines in all, during a long solve. @type {number[] | null} */
  progress = null;
  /** The scene of each request in flight. @type {Map<AbortController, Scene>} */
  #flying = new Map();
  #sent = "";
  /** @type {{ scene: Scene, frame?: Frame } | null} */
  #ahead = null;
  #brisk = false;
  /** When the words were last asked for; and while they lag behind the picture, the timer that makes them catch up. */
  #words = { asked: 0, timer: 0 };
  #counts = { sent: 0, shown: 0 };

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  get busy() {
    return this.#flying.size > 0;
  }

  /** Send what the stage wants now, unless that must wait or was sent last. */
  async request() {
    const { editor, store, host } = this.stage;
    const { scene, before: live } = store;
    // In a gesture a long solve may finish, or no picture would ever come.
    if (this.progress && !live && [...this.#flying.values()].every((old) => problemOf(old) !== problemOf(scene))) {
      this.cancel();
    }
    if (this.#flying.size > (live && this.#brisk ? 1 : 0) || (live && !host.transport.live)) return;
    const { display } = this.stage;
    const wanted = JSON.stringify([scene, store.source.example, display]);
    const left = performance.now();
    const early = live ? Math.ceil(this.#words.asked + WORDS_EVERY - left) : 0;
    const terse = early > 0;
    if (wanted === this.#sent && (terse || !this.#words.timer)) return;
    const [number, control] = [++this.#counts.sent, new AbortController()];
    this.#sent = wanted;
    clearTimeout(this.#words.timer);
    if (terse) this.#words.timer = setTimeout(() => this.request(), early + CATCH_UP);
    else this.#words = { asked: left, timer: 0 };
    this.#flying.set(control, scene);
    const hear = (/** @type {number[]} */ progress) => {
      this.progress = progress;
      this.stage.refresh();
    };
    const reply = await editor.request(
      { kind: "frame", display: { ...display, terse } },
      { hear, signal: control.signal },
    );
    if (!this.#flying.delete(control)) return;
    [this.progress, this.#brisk] = [null, performance.now() - left < BRISK];
    this.request(); // before painting, so that the server works while the browser does
    if (number < this.#counts.shown) return;
    this.#counts.shown = number;
    if (reply.error) this.stage.flash(reply.error);
    else this.stage.show(/** @type {Frame} */ (reply.frame));
    if (!this.busy && !store.before) this.#prepare();
  }

  /** While a lecture's slide is talked about, the next is solved. */
  async #prepare() {
    const { data, presenter, display, editor } = this.stage;
    const { start, stage } = data.ahead ?? {};
    if (!presenter.on || !start || !stage || same(start.scene, this.#ahead?.scene)) return;
    const ahead = { scene: start.scene };
    this.#ahead = ahead;
    const wanted = { reveal: stage.staged ? 0 : null, compare: stage.compare, texts: [stage.title, stage.caption] };
    const reply = await editor.request({ kind: "frame", scene: start.scene, display: { ...display, ...wanted } });
    Object.assign(ahead, { frame: reply.frame });
  }

  /** Give up what was asked of another store. Returns this scene's frame, if it was prepared. @param {Scene} scene */
  changeTo(scene) {
    this.cancel();
    return same(scene, this.#ahead?.scene) ? this.#ahead?.frame : undefined;
  }

  cancel() {
    for (const control of this.#flying.keys()) control.abort();
    this.#flying.clear();
    clearTimeout(this.#words.timer);
    [this.progress, this.#sent] = [null, ""];
  }
}
