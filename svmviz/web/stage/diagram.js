// The strategy's diagram beside the plane. Its nodes are machines, and a code matrix has cells that can be clicked.

/** @import { Setup } from "../types.js" */
/** @import { Actions } from "./actions.js" */
/** @import { StageState } from "./state.js" */
import { element } from "../dom.js";
import { Painter } from "./painter.js";

export class Diagram {
  #state;
  #painter;

  /**
   * @param {StageState} state
   * @param {Actions} actions
   * @param {Setup} setup
   */
  constructor(state, actions, setup) {
    const canvas = element("canvas", { class: "diagram", role: "img", "aria-label": setup.words.diagram });
    this.#state = state;
    this.#painter = new Painter(canvas, setup.outlines);
    this.element = canvas;
    canvas.onpointermove = (event) => {
      const node = this.#nameAt(event, "node");
      state.hover(node);
      canvas.style.cursor = node || this.#nameAt(event, "cell") ? "pointer" : "";
    };
    canvas.onpointerleave = () => state.hover(null);
    canvas.onclick = (event) => {
      const node = this.#nameAt(event, "node");
      const cell = this.#nameAt(event, "cell");
      if (node) state.pin(node);
      else if (cell) actions.askPython("cell", cell);
    };
  }

  /** Paint the strategy's diagram, such as its tree, or hide it if there is none. */
  update() {
    const picture = this.#state.panel?.diagram;
    this.element.hidden = !picture;
    if (!picture) return;
    this.#painter.font = this.#state.theme.font;
    this.#painter.begin(picture.size, this.#state.zoom);
    for (const shape of picture.shapes) this.#painter.paint(shape);
  }

  /**
   * Return the name of the shape of this role that lies under the pointer.
   * @param {MouseEvent} event
   * @param {string} role
   */
  #nameAt({ offsetX, offsetY }, role) {
    const picture = this.#state.panel?.diagram;
    if (!picture) return null;
    const scale = picture.size[0] / this.element.clientWidth;
    for (const shape of picture.shapes) {
      if (shape.role !== role || !("at" in shape)) continue;
      const [width, height] = shape.kind === "Text" ? shape.box : [shape.size + 2, shape.size + 2];
      const dx = Math.abs(shape.at[0] - offsetX * scale);
      const dy = Math.abs(shape.at[1] - offsetY * scale);
      if (dx < width / 2 && dy < height / 2) return shape.name;
    }
    return null;
  }
}
