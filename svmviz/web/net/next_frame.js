// Has the picture of a lesson's next step made while the present step is read, so that it comes with its text.

/** @import { Frame, Scene } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */

/**
 * Return as text what a frame shows. Its size and the texts beside it are left out: a frame that differs only in
 * these can stand in until the exact one comes.
 * @param {Editor} editor
 * @param {Scene} scene
 * @param {object} display
 */
function contentOf(editor, scene, display) {
  return JSON.stringify([editor.host.setup.language, scene, { ...display, size: null, side: null, texts: null }]);
}

export class NextFrame {
  /** @type {{ content: string, controller: AbortController, frame?: Frame } | null} */
  #prepared = null;

  /**
   * Ask for the frame of this scene, unless it has been asked for already.
   * @param {Editor} editor
   * @param {Scene} scene
   * @param {object} display
   */
  async prepare(editor, scene, display) {
    const content = contentOf(editor, scene, display);
    if (content === this.#prepared?.content) return;
    this.discard();
    /** @type {{ content: string, controller: AbortController, frame?: Frame }} */
    const prepared = { content, controller: new AbortController() };
    this.#prepared = prepared;
    const reply = await editor.request({ kind: "next_frame", scene, display }, { signal: prepared.controller.signal });
    prepared.frame = reply.frame;
  }

  /**
   * Return the prepared frame, if it has come and shows the editor's scene in this way. It is given out only once.
   * @param {Editor} editor
   * @param {object} display
   */
  take(editor, display) {
    const prepared = this.#prepared;
    this.discard();
    return prepared?.content === contentOf(editor, editor.store.scene, display) ? prepared.frame : undefined;
  }

  discard() {
    this.#prepared?.controller.abort();
    this.#prepared = null;
  }
}
