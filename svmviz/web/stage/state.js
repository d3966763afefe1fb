// What one stage shows. All its parts read this, and none of them needs to know the others.

/** @import { Frame, StageData, XY } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */
import { Viewport } from "./viewport.js";

export class StageState {
  /**
   * Python's latest answer.
   * @type {Frame | null}
   */
  frame = null;
  /**
   * The size of each plane, in the picture's pixels. On the screen it is `zoom` times as large.
   * @type {XY}
   */
  size = [720, 540];
  zoom = 1;
  /** The width of "Why here?" on the screen, in pixels. */
  sideWidth = 0;
  theme = { palette: "light", ink: "#000", paper: "#fff", font: "sans-serif" };
  presenting = false;
  /** The index of the probe that "Why here?" explains. */
  probe = 0;
  /**
   * The machine that the pointer rests on, and where its label is.
   * @type {{ name: string, at?: XY } | null}
   */
  hovered = null;
  #onChange;

  /**
   * @param {Editor} editor
   * @param {StageData} options see STAGE in svmviz/live/setup.py
   * @param {() => void} onChange called when a new frame is needed although the scene is the same
   */
  constructor(editor, options, onChange) {
    this.editor = editor;
    this.options = options;
    this.#onChange = onChange;
  }

  get store() {
    return this.editor.store;
  }

  /** The scene as the page wants it drawn. */
  get shown() {
    return { ...this.store.scene, ...this.options.show };
  }

  /** The first panel of the frame, which is the only one outside a comparison. */
  get panel() {
    return this.frame?.panels[0];
  }

  get viewport() {
    return new Viewport(this.store.scene, this.size);
  }

  /** @param {number} probe the index of the probe to explain */
  explain(probe) {
    this.probe = probe;
    this.#onChange();
  }

  /**
   * Show one machine alone for as long as the pointer rests on it.
   * @param {string | null} name null shows all the machines again
   * @param {XY} [at] where its label is, so that the label stays under the pointer
   */
  hover(name, at) {
    if (name === (this.hovered?.name ?? null)) return;
    this.hovered = name ? { name, at } : null;
    this.#onChange();
  }

  /**
   * Keep one machine alone. Pinning the same machine again shows them all.
   * @param {string | null} name
   */
  pin(name) {
    this.hovered = null;
    this.store.edit({ focus: name === this.store.scene.focus ? null : name });
  }
}
