// The page of an HTML export. All that it shows was worked out by svmviz/export/html.py and packed into the file.

import { clamp } from "../clamp.js";
/** @import { XY } from "../types.js" */
/** @import { HtmlFile, Place, TextParts } from "../figure/types.js" */
import { element } from "../dom.js";
import { StillPlane } from "../figure/still_plane.js";
import { formula, swatch } from "../stage/painter.js";

const GENERIC_FONTS = ["serif", "sans-serif", "monospace"];
/** In a low window the page scrolls, and the plane is not made narrower than this many pixels. */
const LEAST_WIDTH = 280;
/**
 * How far each arrow key moves the explained place, in pixels.
 * @type {Record<string, XY>}
 */
const ARROWS = { ArrowLeft: [-14, 0], ArrowRight: [14, 0], ArrowUp: [0, -14], ArrowDown: [0, 14] };

class FigurePage {
  /**
   * Where the pointer was last while it is pressed.
   * @type {XY | null}
   */
  #grip = null;
  /**
   * The pixel that the arrow keys have reached.
   * @type {XY | null}
   */
  #cursor = null;

  /** @param {HtmlFile} file */
  constructor(file) {
    this.file = file;
    this.plane = new StillPlane(file);
    this.explanation = element("div", { id: "explanation", role: "status" });
    this.frame = element("div", { class: "frame" }, this.plane.canvas);
    this.axes = element("div", { class: "axes" });
    this.tools = element("p", { class: "tools" }, element("span", {}, file.words.hint), this.#zoomButtons());
    this.figure = element("div", { class: "figure" });
    this.row = element("div", { class: "row" }, this.figure);
    this.main = element("main", { "data-frame": file.style.frame, "data-legend": file.style.legend });
    this.#build();
    this.#applyStyle();
    document.body.append(this.main);
    this.#listen();
    this.#fit();
  }

  /** Put the title, the plane with its axes, the legend, the caption and the tools on the page. */
  #build() {
    const { file, plane } = this;
    this.axes.append(
      this.#written("div", "y-name", file.y_name),
      plane.yTicks,
      this.frame,
      plane.xTicks,
      this.#written("div", "x-name", file.x_name),
    );
    this.figure.append(this.axes, this.explanation);
    const isInCorner = file.style.legend.includes(" ");
    if (isInCorner) this.frame.append(this.#legend());
    else if (file.style.legend !== "none") this.figure.append(this.#legend());
    this.main.append(
      this.#written("h1", "title", file.title),
      this.row,
      element("p", {}, file.caption),
      this.tools,
      element("p", { class: "credit" }, file.credit),
    );
  }

  /**
   * Return an element that holds a text with its formulas.
   * @param {"div" | "h1" | "span"} tag
   * @param {string} className
   * @param {TextParts} parts
   */
  #written(tag, className, parts) {
    const children = parts.map((part) => (typeof part === "string" ? part : formula(this.file.formulas[part])));
    return element(tag, { class: className }, ...children);
  }

  #legend() {
    const { legend, outlines } = this.file;
    const keys = legend.map((key) =>
      element("li", {}, swatch(key.samples, outlines), this.#written("span", "", key.text)),
    );
    return element("ul", { class: "legend" }, ...keys);
  }

  /** Return the buttons that zoom in, zoom out, and show the whole figure. */
  #zoomButtons() {
    const { words } = this.file;
    /**
     * @param {string} label
     * @param {number} factor
     */
    const button = (label, factor) => {
      const made = element("button", { type: "button" }, label);
      made.onclick = () => {
        const [width, height] = this.plane.size;
        this.plane.move(factor, [width / 2, height / 2]);
        this.#explain(null);
      };
      return made;
    };
    return element("span", {}, button(words.closer, 2), button(words.further, 0.5), button(words.whole, 0));
  }

  /** Give the page the file's colours, font and width. */
  #applyStyle() {
    const { style, size, ink, background, transparent } = this.file;
    const look = document.body.style;
    look.setProperty("--ink", ink);
    look.setProperty("--paper", background);
    if (!transparent) look.background = background;
    if (style.font) {
      const family = GENERIC_FONTS.includes(style.font) ? style.font : CSS.escape(style.font);
      look.fontFamily = `${family}, system-ui, sans-serif`;
    }
    if (style.font_size) look.fontSize = `${style.font_size}px`;
    if (style.frame_width) look.setProperty("--frame-width", `${style.frame_width}px`);
    if (size) this.main.style.maxWidth = `${size[0]}px`;
  }

  /** Make the plane as large as the page's width and height allow. */
  #fit() {
    const { file, plane } = this;
    const ratio = file.picture.size[0] / file.picture.size[1];
    const isNarrow = getComputedStyle(this.explanation).position === "static";
    let width = LEAST_WIDTH;
    plane.resize(width);
    // The ticks and the axes' names take more or less room as the plane changes, so this is done a few times.
    for (let round = 0; round < 3; round++) {
      const widest = width + this.row.offsetWidth - this.figure.offsetWidth;
      const widestThatFits = width + this.#spareHeight() * ratio;
      const least = Math.min(widest, file.size ? LEAST_WIDTH / 3 : LEAST_WIDTH);
      width = Math.floor(isNarrow ? Math.min(widest, innerHeight * ratio) : clamp(widestThatFits, least, widest));
      plane.resize(Math.max(1, width));
    }
  }

  /** Return how many pixels taller the plane may become. The number is negative if the plane is too tall. */
  #spareHeight() {
    const { file, figure } = this;
    // A long legend beside the plane is no reason to make the plane smaller.
    const isBeside = getComputedStyle(figure).flexDirection === "row";
    const overhang = isBeside ? figure.offsetHeight - this.axes.offsetHeight : 0;
    const allowed = file.size ? file.size[1] + this.tools.offsetHeight : innerHeight;
    return allowed - (this.main.offsetHeight - overhang) - 1;
  }

  /** Let the pointer, the wheel and the keys move the plane and ask about places on it. */
  #listen() {
    const { plane } = this;
    const { canvas } = plane;
    addEventListener("resize", () => this.#fit());
    canvas.onpointerdown = (event) => {
      this.#grip = [event.offsetX, event.offsetY];
      canvas.setPointerCapture(event.pointerId);
      this.#explain(plane.placeAt(this.#grip));
    };
    canvas.onpointermove = (event) => {
      /** @type {XY} */
      const pixel = [event.offsetX, event.offsetY];
      if (this.#grip) {
        plane.move(1, this.#grip, pixel);
        this.#grip = pixel;
      }
      this.#explain(plane.placeAt(pixel));
    };
    canvas.onlostpointercapture = () => {
      this.#grip = null;
    };
    canvas.onpointerleave = (event) => {
      if (event.pointerType === "mouse") this.#explain(null); // a tapped place stays explained
    };
    canvas.onwheel = (event) => {
      if (!event.ctrlKey) return; // the plain wheel scrolls the page; a pinch on a touchpad comes with Ctrl
      event.preventDefault();
      plane.move(Math.exp(-clamp(event.deltaY, -30, 30) / 100), [event.offsetX, event.offsetY]);
      this.#explain(null);
    };
    canvas.onkeydown = (event) => this.#press(event);
  }

  /**
   * Move the cursor with the arrow keys, and explain its position. Escape clears the explanation.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    if (event.key === "Escape") this.#explain(null);
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const [width, height] = this.plane.size;
    const [across, down] = this.#cursor ?? [width / 2, height / 2];
    this.#cursor = [clamp(across + step[0], 0, width), clamp(down + step[1], 0, height)];
    this.#explain(this.plane.placeAt(this.#cursor));
  }

  /**
   * Show a place's explanation beside it, or hide the explanation.
   * @param {Place | null} place
   */
  #explain(place) {
    const { plane, explanation } = this;
    if (place !== plane.chosen) {
      plane.chosen = place;
      plane.paint();
      const lines = place ? /** @type {TextParts[]} */ (place.slice(3)) : [];
      explanation.replaceChildren(...lines.map((line) => this.#written("div", "", line)));
    }
    if (!place) return;
    const box = plane.canvas.getBoundingClientRect();
    const [across, down] = plane.toPixel(place[0], place[1]);
    const fitsOnRight = box.left + across + explanation.offsetWidth + 24 < innerWidth;
    const left = box.left + across + (fitsOnRight ? 18 : -18 - explanation.offsetWidth);
    const top = box.top + down - explanation.offsetHeight / 2;
    explanation.style.left = `${Math.max(0, left)}px`;
    explanation.style.top = `${clamp(top, 0, innerHeight - explanation.offsetHeight)}px`;
  }
}

/**
 * Return the data that the file holds, as gzipped JSON in Base64.
 * @returns {Promise<HtmlFile>}
 */
function unpack() {
  const packed = atob(document.getElementById("figure")?.textContent ?? "");
  const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

new FigurePage(await unpack());
