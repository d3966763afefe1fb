// The QR code with which a class opens the scene that is being presented.

/** @import { Frame, Setup } from "../types.js" */
import { dialog, element, refill } from "../dom.js";

const QUIET_ZONE = 4; // white squares around the code

export class QrDialog {
  #code = element("div", { class: "code" });
  #addresses;
  #label;
  #onChange;

  /**
   * @param {Setup["words"]} words
   * @param {() => void} onChange called when another code is needed
   */
  constructor(words, onChange) {
    this.#label = words.qr;
    this.#onChange = onChange;
    this.#addresses = element("select", { "aria-label": words.address });
    this.#addresses.onchange = onChange;
    this.element = dialog(words.qr, words.close, this.#code, this.#addresses);
    this.element.addEventListener("close", onChange);
  }

  open() {
    this.element.showModal();
    this.#onChange();
  }

  /**
   * Return what to ask Python for: see `Display.qr` in svmviz/live/messages.py.
   * @param {boolean} hasOwnAddress whether the page's address leads to the scene. If not, the code holds the scene.
   * @param {URL} [root] the address of the app's first page
   */
  request(hasOwnAddress, root) {
    if (!this.element.open) return null;
    const page = hasOwnAddress ? location.href : new URL("embed", root ?? location.href).href;
    return [page, !hasOwnAddress, Math.max(0, this.#addresses.selectedIndex)];
  }

  /** @param {NonNullable<Frame["qr"]>} qr */
  show(qr) {
    refill(this.#code, qr, () => [qr.refusal ? element("p", {}, qr.refusal) : this.#draw(qr.rows)]);
    refill(this.#addresses, qr.addresses, () => qr.addresses.map((address) => new Option(address)));
    this.#addresses.hidden = !qr.addresses.length;
  }

  /**
   * Return a canvas with the QR code. In each of its rows, "1" stands for a black square.
   * @param {string[]} rows with 1 for a dark square
   */
  #draw(rows) {
    const side = rows.length + 2 * QUIET_ZONE;
    const canvas = element("canvas", { width: `${side}`, height: `${side}`, role: "img", "aria-label": this.#label });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.fillStyle = "#fff";
    context.fillRect(0, 0, side, side);
    context.fillStyle = "#000";
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        if (row[x] === "1") context.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
      }
    });
    return canvas;
  }
}
