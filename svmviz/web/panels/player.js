// The player of a solver's steps. It only says which step to show: see svmviz/live/pages/views/steps.py.

/** @import { Maker } from "../types.js" */
/** @import { PlayerControl } from "./chart-types.js" */
import { element, setText } from "../dom.js";

const TICK = 600; // milliseconds for which a step stays on the screen

/**
 * Late steps change little, so play speeds up. The longest recording then ends in about a minute.
 * @param {number} step
 */
function stepAfter(step) {
  return step + 1 + Math.floor(step / 16);
}

/**
 * Make the control that plays a solver's steps: four buttons and a slider. It sends the step to show.
 * @type {Maker}
 */
export function player(send) {
  /** @param {string} name */
  const button = (name) => element("button", { type: "button", class: "button", "data-value": name });
  const reset = button("reset");
  const back = button("back");
  const play = button("play");
  const forward = button("step");
  const slider = element("input", { type: "range", min: "0" });
  const root = element("div", {}, reset, back, play, forward, slider);
  play.classList.add("primary");

  /** @type {PlayerControl} */
  let shown;
  /** The step that was asked for last. Quick clicks count from it, so that none is lost. */
  let wanted = 0;
  let playing = false;
  let timer = 0;

  /** Make the buttons and the slider show the wanted step, and whether it is playing. */
  function update() {
    const { last, words } = shown;
    setText(reset, words.reset);
    setText(back, words.back);
    setText(play, playing ? words.pause : words.play);
    setText(forward, words.step);
    // A disabled button would lose the keyboard's focus.
    reset.ariaDisabled = back.ariaDisabled = String(wanted === 0);
    forward.ariaDisabled = String(wanted === last);
    slider.ariaLabel = words.step;
    slider.max = String(last);
    slider.valueAsNumber = wanted;
  }

  /**
   * @param {number} step
   * @param {boolean} keepPlaying
   */
  function go(step, keepPlaying = false) {
    clearTimeout(timer);
    wanted = Math.min(Math.max(step, 0), shown.last);
    playing = keepPlaying && wanted < shown.last;
    update();
    if (wanted === shown.value.step) scheduleNext();
    send({ problem_id: shown.value.problem_id, step: wanted });
  }

  /** The next step is asked for only after this one has arrived, so a slow machine plays slowly but skips nothing. */
  function scheduleNext() {
    clearTimeout(timer);
    if (playing) timer = window.setTimeout(() => go(stepAfter(wanted), root.isConnected), TICK);
  }

  reset.onclick = () => go(0);
  back.onclick = () => go(wanted - 1);
  forward.onclick = () => go(wanted + 1);
  slider.oninput = () => go(slider.valueAsNumber);
  play.onclick = () => {
    if (playing) go(wanted);
    else go(wanted === shown.last ? 0 : stepAfter(wanted), true);
  };

  return {
    root,
    show(control) {
      const before = shown;
      shown = /** @type {PlayerControl} */ (control);
      if (before?.value.problem_id !== shown.value.problem_id) {
        wanted = shown.value.step;
        playing = false;
      }
      update();
      if (wanted === shown.value.step) scheduleNext();
    },
  };
}
