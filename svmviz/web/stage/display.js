// Says how a stage wants its scene drawn. The fields are those of `Display` in svmviz/live/messages.py.

/** @import { StageData } from "../types.js" */
/** @import { StageState } from "./state.js" */

const LEAST_SIDE_WIDTH = 100; // pixels

/**
 * Return whether a stage with these options shows "Why here?", or a lesson's calculation in its place.
 * @param {StageData} options
 */
export function showsSide(options) {
  return options.side && !options.beside?.length;
}

/**
 * Return whether present mode reveals the picture bit by bit.
 * @param {StageData} options
 */
export function isStaged(options) {
  return options.staged && !options.text_only;
}

/**
 * Return the display of a scene that has just come to the stage: nothing is held, pointed at or revealed yet.
 * @param {StageState} state
 * @param {StageData} options
 */
export function firstDisplay(state, options) {
  const sideWidth = Math.max(LEAST_SIDE_WIDTH, Math.round(state.sideWidth / state.zoom));
  return {
    size: state.size,
    palette: state.theme.palette,
    live: false,
    compare: options.compare,
    side: showsSide(options) ? sideWidth : null,
    probe: state.probe,
    working: options.working,
    notes: options.notes,
    texts: [options.title, options.caption],
    show: options.show,
    reveal: state.presenting && isStaged(options) ? 0 : null,
    qr: null,
  };
}

/**
 * Return how Python is to draw the stage's scene now. A machine under the pointer is shown alone, and its label stays.
 * @param {StageState} state
 * @param {object} presented more fields, which are set while the user is presenting
 */
export function currentDisplay(state, presented) {
  const { options, store, hovered } = state;
  const show = { ...options.show };
  if (hovered) show.focus = hovered.name;
  if (hovered?.at) show.label_positions = { ...store.scene.label_positions, [hovered.name]: hovered.at };
  return { ...firstDisplay(state, options), live: store.inGesture, show, ...presented };
}
