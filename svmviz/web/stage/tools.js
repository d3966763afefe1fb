// The tool and the class that the user has chosen, and what the page lets the user change.

/** @import { Kind, Label } from "../types.js" */
/** @import { StageState } from "./state.js" */

const TOOLS_THAT_USE_THE_CLASS = ["add", "spray", "relabel", "test"];

export class ToolState {
  /**
   * The chosen class is found by its label, and after a renaming by its index.
   * @type {{ label?: Label, code: number }}
   */
  #chosenClass = { code: 0 };
  #tool = "add";
  #state;
  #onChange;

  /**
   * @param {StageState} state
   * @param {() => void} onChange
   */
  constructor(state, onChange) {
    this.#state = state;
    this.#onChange = onChange;
  }

  /** @param {string} tool */
  allows(tool) {
    return this.#state.options.tools.includes(tool);
  }

  get tool() {
    if (this.allows(this.#tool)) return this.#tool;
    return this.#state.options.tools[0] ?? "move";
  }

  /** The index of the class to draw with. */
  get code() {
    const { classes } = this.#state.store.scene;
    let code = classes.indexOf(this.#chosenClass.label ?? "");
    if (code < 0) code = Math.max(0, Math.min(this.#chosenClass.code, classes.length - 1));
    this.#chosenClass = { label: classes[code], code };
    return code;
  }

  /** The label of the class to draw with. */
  get label() {
    return this.#state.store.scene.classes[this.code];
  }

  /**
   * The kinds of thing that can be dragged.
   * @returns {Kind[]}
   */
  get movable() {
    const { layers } = this.#state.shown;
    const allowed = {
      points: layers.includes("points") && (this.allows("add") || this.allows("move")),
      test: layers.includes("test") && this.allows("test"),
      probes: layers.includes("probes"),
      lines: true,
      annotations: this.allows("note"),
      tips: this.allows("note"),
    };
    const kinds = /** @type {Kind[]} */ (Object.keys(allowed));
    const fixedByThePage = this.#state.options.show;
    return kinds.filter((kind) => allowed[kind] && !(kind in fixedByThePage));
  }

  /** @param {string} tool */
  chooseTool(tool) {
    this.#tool = tool;
    this.#onChange();
  }

  /**
   * Choose a class. A tool that has no use for a class gives way to Add.
   * @param {number} code the class's index
   */
  chooseClass(code) {
    if (!(code < this.#state.store.scene.classes.length)) return;
    this.#chosenClass = { code };
    this.chooseTool(TOOLS_THAT_USE_THE_CLASS.includes(this.tool) ? this.tool : "add");
  }
}
