// Paints planes with their title and legend on one canvas, for a PNG that is made without Matplotlib.

/** @import { Run, Text } from "../types.js" */
/** @import { Figure, Sheet, TextParts } from "../figure/types.js" */
import { element } from "../dom.js";
import { paintAxes } from "../stage/axes.js";
import { Painter, swatch } from "../stage/painter.js";
import { Viewport } from "../stage/viewport.js";

/** The file has this many pixels, each way, for one pixel of a picture. All other lengths are in the picture's. */
const DENSITY = 2;
const MARGIN = 12;
const FONT = 13;
const TITLE_FONT = 17;
const CREDIT_FONT = 10;
const LEADING = 1.55;
const SWATCH_WIDTH = 26;
const SWATCH_HEIGHT = 18;
const KEY_GAP = 16;

/**
 * Return a canvas with the whole sheet.
 * @param {Sheet} sheet
 * @param {string} font a CSS font family
 */
export function paintSheet(sheet, font) {
  return new SheetPainter(sheet, font).paint();
}

class SheetPainter {
  /** The top of the room that is still free. */
  #top = MARGIN;

  /**
   * @param {Sheet} sheet
   * @param {string} font
   */
  constructor(sheet, font) {
    this.sheet = sheet;
    this.first = sheet.figures[0];
    this.painter = new Painter(element("canvas"), this.first.outlines);
    this.painter.font = font;
    const count = sheet.figures.length;
    this.columns = count === 4 ? 2 : Math.min(3, count);
    this.cellWidth = Math.max(...sheet.figures.map(({ picture }) => picture.size[0]));
    this.width = Math.max(this.columns * (this.cellWidth + MARGIN) + MARGIN, 400);
  }

  /** The height is known only after painting, so a first round measures it. */
  paint() {
    this.#paintAll(1);
    this.#paintAll(this.#top + MARGIN / 2);
    return this.painter.canvas;
  }

  /**
   * Paint the title, the planes, the legend and the caption, on a canvas of this height.
   * @param {number} height
   */
  #paintAll(height) {
    const { sheet, first } = this;
    this.#top = MARGIN;
    this.painter.begin([this.width, height], DENSITY / devicePixelRatio, first.background);
    this.#line(sheet.title, TITLE_FONT);
    for (let start = 0; start < sheet.figures.length; start += this.columns) {
      this.#row(sheet.figures.slice(start, start + this.columns));
    }
    this.#legend();
    for (const line of sheet.caption.split("\n")) this.#line([line], FONT);
    this.#line([first.credit], CREDIT_FONT);
  }

  /**
   * @param {TextParts} parts
   * @returns {Run[]}
   */
  #runs(parts) {
    return parts.map((part) => (typeof part === "string" ? { text: part } : this.sheet.formulas[part]));
  }

  /**
   * Return the width of a text at this size.
   * @param {TextParts} parts
   * @param {number} size
   */
  #widthOf(parts, size) {
    const { context, font } = this.painter;
    context.font = `500 ${size}px ${font}`;
    const widths = this.#runs(parts).map((run) =>
      run.math ? (run.width ?? 0) * size : context.measureText(run.text).width,
    );
    return widths.reduce((sum, width) => sum + width, 0);
  }

  /**
   * Write a text with its middle at (x, y), in smaller type if it is wider than `room`.
   * @param {TextParts} parts
   * @param {number} size
   * @param {{ x: number, y: number, room: number }} place
   */
  #write(parts, size, { x, y, room }) {
    const fitted = size * Math.min(1, room / this.#widthOf(parts, size));
    const words = { text: "", sub: "", tail: "", runs: this.#runs(parts) };
    const text = { kind: "Text", at: [x, y], size: fitted, colour: this.first.ink, ...words };
    this.painter.paint(/** @type {Text} */ (text));
  }

  /**
   * Write one centred line across the sheet, unless it is empty.
   * @param {TextParts} parts
   * @param {number} size
   */
  #line(parts, size) {
    if (parts.every((part) => part === "")) return;
    this.#write(parts, size, { x: this.width / 2, y: this.#top + size / 2, room: this.width - 2 * MARGIN });
    this.#top += LEADING * size;
  }

  /**
   * Paint one row of figures with their titles, and move down to the next row.
   * @param {Figure[]} figures
   */
  #row(figures) {
    const { context } = this.painter;
    const pitch = this.cellWidth + MARGIN;
    const left = (this.width - this.columns * pitch + MARGIN) / 2;
    const planeTop = this.#top + (this.first.title.length ? LEADING * FONT : 0);
    for (const [column, figure] of figures.entries()) {
      const [width, height] = figure.picture.size;
      const x = left + column * pitch;
      this.#write(figure.title, FONT, { x: x + width / 2, y: this.#top + FONT / 2, room: width });
      context.drawImage(this.#plane(figure), x, planeTop, width, height);
      context.strokeStyle = figure.ink;
      context.lineWidth = 0.5;
      context.strokeRect(x, planeTop, width, height);
    }
    this.#top = planeTop + Math.max(...figures.map(({ picture }) => picture.size[1])) + MARGIN;
  }

  /**
   * Return a canvas with one plane and its ticks.
   * @param {Figure} figure
   */
  #plane({ picture, outlines, ink, background, x_name, y_name }) {
    const painter = new Painter(element("canvas"), outlines);
    painter.font = this.painter.font;
    painter.begin(picture.size, DENSITY / devicePixelRatio, background);
    for (const shape of picture.shapes) painter.paint(shape);
    const [x0, x1, y0, y1] = picture.view;
    const aspect = (y1 - y0) / picture.size[1] / ((x1 - x0) / picture.size[0]);
    const names = {
      x: x_name.length ? this.#runs([...x_name, " →"]) : null,
      y: y_name.length ? this.#runs(["↑ ", ...y_name]) : null,
    };
    paintAxes(painter, new Viewport({ view: picture.view, aspect }, picture.size), ink, names);
    return painter.canvas;
  }

  /** Write the keys of all the planes, each once, in as many lines as they need. */
  #legend() {
    const allKeys = this.sheet.figures.flatMap(({ legend }) => legend);
    const keys = new Map(allKeys.map((key) => [JSON.stringify(key.text), key]));
    const room = this.width - 2 * MARGIN - SWATCH_WIDTH - 4;
    let x = MARGIN;
    for (const key of keys.values()) {
      const textWidth = Math.min(room, this.#widthOf(key.text, FONT));
      if (x > MARGIN && x + textWidth > MARGIN + room) {
        x = MARGIN;
        this.#top += LEADING * FONT;
      }
      const sample = swatch(key.samples, this.first.outlines);
      const sampleWidth = (SWATCH_HEIGHT * sample.width) / sample.height;
      this.painter.context.drawImage(sample, x, this.#top, sampleWidth, SWATCH_HEIGHT);
      x += sampleWidth + 4;
      this.#write(key.text, FONT, { x: x + textWidth / 2, y: this.#top + SWATCH_HEIGHT / 2, room });
      x += textWidth + KEY_GAP;
    }
    if (keys.size) this.#top += LEADING * FONT + MARGIN / 2;
  }
}
