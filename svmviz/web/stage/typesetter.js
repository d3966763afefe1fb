// Puts the classes' markers and the user's mathematics into the stage's texts.

/** @import { Run, Setup } from "../types.js" */
/** @import { StageState } from "./state.js" */
import { refill } from "../dom.js";
import { formula, marker } from "./painter.js";

export class Typesetter {
  #state;
  #setup;

  /**
   * @param {StageState} state
   * @param {Setup} setup
   */
  constructor(state, setup) {
    this.#state = state;
    this.#setup = setup;
  }

  /** The formulas in the user's texts, as they were typed. */
  get formulas() {
    return Object.keys(this.#state.frame?.formulas ?? {});
  }

  /** All that a marker or a typeset text depends on. When this changes, they must be made again. */
  get dependencies() {
    const { colours, markers } = this.#state.store.scene;
    return [this.#state.theme.palette, colours, markers, this.formulas];
  }

  /**
   * Return a class's marker, to stand beside text.
   * @param {number} code the class's index
   */
  marker(code) {
    const { scene } = this.#state.store;
    const colour = scene.colours[code] ?? code;
    const shape = scene.markers[code] ?? code;
    const fill = typeof colour === "number" ? this.#setup.colours[this.#state.theme.palette][colour] : colour;
    const shapeName = typeof shape === "number" ? this.#setup.markers[shape] : shape;
    return marker(this.#setup.outlines[shapeName], fill);
  }

  /**
   * Split a text into literal parts and the formulas that Python has typeset.
   * @param {string} text
   * @returns {Run[]}
   */
  runs(text) {
    const { frame } = this.#state;
    const typed = this.formulas.find((candidate) => text.includes(candidate));
    if (!typed || !frame) return [{ text }];
    const start = text.indexOf(typed);
    const before = this.runs(text.slice(0, start));
    const after = this.runs(text.slice(start + typed.length));
    return [...before, frame.formulas[typed], ...after];
  }

  /**
   * Fill an element with a text that may hold the user's mathematics, and return the element.
   * @template {Element} Parent
   * @param {Parent} parent
   * @param {string} text
   */
  write(parent, text) {
    const nodes = () => this.runs(text).flatMap((run) => (run.math ? formula(run) : run.text || []));
    refill(parent, [text, this.formulas], nodes);
    return parent;
  }
}
