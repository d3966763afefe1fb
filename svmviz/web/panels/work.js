// The progress of long work, with Stop and Carry on. See svmviz/live/pages/views/work.py.
// Python measures a slice for each request. Sending its results back, as a local value, asks for the next slice.

/** @import { Maker } from "../types.js" */
/** @import { Saved, WorkControl } from "./chart-types.js" */
import { element, setText } from "../dom.js";

/**
 * Make the progress bar of long work, with its Stop button. It sends the results so far back, which asks for more.
 * @type {Maker}
 */
export function work(send) {
  const bar = element("progress");
  const status = element("span");
  const button = element("button", { type: "button", class: "button" });
  const root = element("div", {}, bar, status, button);
  /** @type {WorkControl} */
  let shown;
  /**
   * What the browser holds. A reply that was on its way when Stop was pressed must not undo that.
   * @type {Saved | null}
   */
  let held = null;

  /** @param {Saved} saved */
  function hold(saved) {
    if (JSON.stringify(saved) !== JSON.stringify(held)) queueMicrotask(() => send(saved));
    held = saved;
    const { done, total, words } = shown;
    root.hidden = done === total;
    bar.hidden = saved.stopped;
    bar.max = total;
    bar.value = done;
    bar.ariaLabel = words.measuring;
    setText(status, saved.stopped ? words.stopped : words.measuring);
    setText(button, saved.stopped ? words.resume : words.stop);
  }

  button.onclick = (event) => {
    if (!held || event.detail > 1) return; // The second half of a double click would undo the first.
    hold(held.stopped ? { ...held, stopped: false, resumed: true } : { ...held, stopped: true });
  };

  return {
    root,
    input: button,
    show(control) {
      shown = /** @type {WorkControl} */ (control);
      const saved = shown.value;
      if (held?.problem_id !== saved.problem_id) return hold(saved);
      // Python stops work by itself only until the user has pressed Carry on.
      const stopped = held.stopped || (saved.stopped && !held.resumed);
      hold({ ...saved, stopped, resumed: held.resumed });
    },
  };
}
