// The small pictures in My scenes. Python is asked for one after another, and for each scene only once.

/** @import { Picture, Scene } from "../types.js" */
/** @import { LibraryHost } from "./shelf_dialog.js" */
import { element } from "../dom.js";
import { readTheme } from "../stage/layout.js";
import { Painter } from "../stage/painter.js";
import { isComparison } from "../state/shelf.js";
import { fingerprint } from "../state/store.js";

export class Thumbnails {
  /** @type {Map<string, Promise<Picture | undefined>>} */
  #pictures = new Map();
  #requests = new AbortController();
  #host;
  #themed;

  /**
   * @param {Pick<LibraryHost, "request" | "setup">} host
   * @param {() => HTMLElement} themed returns the element whose colours the pictures take
   */
  constructor(host, themed) {
    this.#host = host;
    this.#themed = themed;
  }

  /**
   * Return a canvas that will show this scene.
   * @param {Scene} scene
   */
  of(scene) {
    const { palette, paper } = readTheme(this.#themed());
    const { signal } = this.#requests;
    const key = JSON.stringify([fingerprint(scene), scene.view, isComparison(scene)]);
    if (!this.#pictures.has(key)) {
      const ask = async () => {
        if (signal.aborted) return undefined;
        const reply = await this.#host.request({ kind: "thumbnail", scene, palette }, { signal });
        return reply.picture;
      };
      const earlier = Promise.all(this.#pictures.values());
      this.#pictures.set(key, earlier.then(ask));
    }
    const canvas = element("canvas", { "aria-hidden": "true" });
    this.#pictures.get(key)?.then((picture) => {
      const painter = new Painter(canvas, this.#host.setup.outlines);
      painter.begin(picture?.size ?? [3, 2], 1, paper);
      for (const shape of picture?.shapes ?? []) painter.paint(shape);
    });
    return canvas;
  }

  /** Give up the pictures that are still to come, and forget the others. */
  cancel() {
    this.#requests.abort();
    this.#requests = new AbortController();
    this.#pictures.clear();
  }
}
