// Copies a Picture's shapes onto a canvas. It decides nothing.

/** @import { Area, Line, Marks, Run, Shape, Text, XY } from "../types.js" */
import { drawing } from "../dom.js";

const SUBSCRIPT = 0.72;
const CAPTION = 12.5; // pixels
const HATCH_PITCH = 11;
const SYMBOL_FONT = '"STIX Two Text", "Cambria", "Times New Roman", "Liberation Serif", serif';
/** The strokes of each hatch, across a tile of side 1. @type {Record<string, number[][]>} */
const HATCHES = {
  "/": [-1, 0, 1].map((shift) => [shift, 1, shift + 1, 0]),
  "\\": [-1, 0, 1].map((shift) => [shift, 0, shift + 1, 1]),
  "-": [[0, 0.5, 1, 0.5]],
  "|": [[0.5, 0, 0.5, 1]],
  ".": [0.25, 0.75].map((at) => [at, at, at + 0.06, at]),
};

export class Painter {
  /** @type {Map<string, CanvasPattern>} */
  #patterns = new Map();
  /** Takes the picture's pixels to ours, which differ while a pan waits for its reply: x scale, y scale, shifts. */
  map = [1, 1, 0, 0];
  density = 1;
  font = "sans-serif";

  /**
   * An opaque canvas is cheaper for the browser to show, but needs a background painted.
   * @param {HTMLCanvasElement} canvas @param {Record<string, number[]>} outlines
   */
  constructor(canvas, outlines, opaque = false) {
    this.canvas = canvas;
    this.outlines = outlines;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: !opaque }));
  }

  /** Start a blank picture of this size, drawn `zoom` times as large. @param {XY} size */
  begin(size, zoom = 1, background = "") {
    this.density = zoom * devicePixelRatio;
    const [width, height] = size.map((length) => Math.round(length * this.density));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.context.setTransform(this.density, 0, 0, this.density, 0, 0);
    this.context.fillStyle = background;
    this.context[background ? "fillRect" : "clearRect"](0, 0, size[0] + 1, size[1] + 1);
    this.context.lineJoin = "round";
  }

  /** @param {Shape} shape */
  paint(shape) {
    this.context.globalAlpha = shape.opacity ?? 1;
    if (shape.kind === "Area") this.#area(shape);
    else if (shape.kind === "Line") this.#line(shape);
    else if (shape.kind === "Marks") this.marks(shape, this.moved(shape.at));
    else this.#text(shape);
    this.context.globalAlpha = 1;
  }

  /** Lay over this picture another of the same size. @param {Painter} other */
  copy({ canvas }) {
    this.context.save();
    this.context.resetTransform();
    this.context.drawImage(canvas, 0, 0);
    this.context.restore();
  }

  /** @param {number[]} flat x, y, x, y, … */
  moved(flat) {
    return flat.map((value, i) => value * this.map[i % 2] + this.map[2 + (i % 2)]);
  }

  /** @param {number[][]} paths */
  #trace(paths) {
    const { context } = this;
    context.beginPath();
    for (const path of paths) {
      context.moveTo(path[0], path[1]);
      for (let i = 2; i < path.length; i += 2) context.lineTo(path[i], path[i + 1]);
    }
  }

  /** @param {Area} area */
  #area(area) {
    this.#trace(area.rings.map((ring) => this.moved(ring)));
    for (const style of [area.fill, area.hatch && this.#pattern(area.hatch, area.hatch_colour)]) {
      if (!style) continue;
      this.context.fillStyle = style;
      this.context.fill();
    }
  }

  /** @param {string} hatch @param {string} colour */
  #pattern(hatch, colour) {
    const key = `${hatch} ${colour} ${this.density}`;
    const known = this.#patterns.get(key);
    if (known) return known;
    const side = Math.round(HATCH_PITCH * this.density);
    const tile = new Painter(Object.assign(document.createElement("canvas"), { width: side, height: side }), {});
    tile.#trace([...hatch].flatMap((kind) => HATCHES[kind]).map((stroke) => stroke.map((at) => at * side)));
    Object.assign(tile.context, { strokeStyle: colour, lineWidth: this.density, lineCap: "square" });
    tile.context.stroke();
    const pattern = /** @type {CanvasPattern} */ (this.context.createPattern(tile.canvas, "repeat"));
    pattern.setTransform(new DOMMatrix().scale(1 / this.density));
    this.#patterns.set(key, pattern);
    return pattern;
  }

  /** @param {Line} line */
  #line(line) {
    const { context } = this;
    const paths = line.paths.map((path) => this.moved(path));
    context.strokeStyle = context.fillStyle = line.colour;
    context.lineWidth = line.width;
    context.lineCap = line.dash.length || line.heads ? "butt" : "round";
    for (const path of line.heads ? paths : []) {
      this.#head(path, path.length - 2, path.length - 4, line.width);
      if (line.heads > 1) this.#head(path, 0, 2, line.width);
    }
    context.setLineDash(line.dash);
    this.#trace(paths);
    context.stroke();
    context.setLineDash([]);
  }

  /** Draw an arrowhead at path[tip], and shorten the path to its base. @type {(path: number[], tip: number, from: number, width: number) => void} */
  #head(path, tip, from, width) {
    const [x, y] = [path[tip], path[tip + 1]];
    const scale = (5 + 2 * width) / (Math.hypot(path[from] - x, path[from + 1] - y) || 1);
    const [dx, dy] = [(path[from] - x) * scale, (path[from + 1] - y) * scale];
    this.#trace([[x, y, x + dx - 0.42 * dy, y + dy + 0.42 * dx, x + dx + 0.42 * dy, y + dy - 0.42 * dx]]);
    this.context.fill();
    [path[tip], path[tip + 1]] = [x + 0.8 * dx, y + 0.8 * dy];
  }

  /** Marks in this style at our own pixels. @param {Marks} style @param {number[]} at */
  marks(style, at) {
    const { context } = this;
    const outline = this.outlines[style.marker];
    context.globalAlpha = style.opacity ?? 1;
    context.fillStyle = style.fill ?? "";
    context.strokeStyle = style.stroke ?? "";
    context.lineWidth = style.width;
    for (let i = 0; i < at.length; i += 2) {
      const size = style.size * (style.scales?.[i / 2] ?? 1);
      context.beginPath();
      if (style.marker === "circle") context.arc(at[i], at[i + 1], size / 2, 0, 2 * Math.PI);
      for (let k = 0; k < outline.length && style.marker !== "circle"; k += 2) {
        context.lineTo(at[i] + size * outline[k], at[i + 1] - size * outline[k + 1]);
      }
      context.closePath();
      if (style.fill) context.fill();
      if (style.stroke) context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** @param {Text} text */
  #text(text) {
    const { context } = this;
    const [x, y] = this.moved(text.at);
    const upright = (/** @type {number} */ size) => `${text.bold ? 700 : 500} ${size}px ${this.font}`;
    const font = text.italic ? `italic ${1.12 * text.size}px ${SYMBOL_FONT}` : upright(text.size);
    const { width, write } = this.#measure(text.size, [
      ...(text.runs.length ? text.runs : [text]).map((run) => ({ ...run, font })),
      { text: text.sub, font: upright(SUBSCRIPT * text.size), drop: 0.18 * text.size },
      { text: text.tail, font: upright(text.size) },
    ]);
    if (text.background) {
      const [across, high] = [width + (text.border ? 0.8 : 0.5) * text.size, text.box[1] - (text.border ? 0 : 2)];
      context.beginPath();
      context.roundRect(x - across / 2, y - high / 2, across, high, 4);
      Object.assign(context, { fillStyle: text.background, strokeStyle: text.border, lineWidth: 1.3 });
      context.globalAlpha = text.border ? 1 : 0.9;
      context.fill();
      context.globalAlpha = 1;
      if (text.border) context.stroke();
    }
    context.fillStyle = text.colour;
    write(x - width / 2, y + (text.sub ? 0.27 : 0.34) * text.size);
  }

  /** An axis's name, with this share of its width to the left of the place. @param {Run[]} runs @param {XY} place @param {number} share */
  caption(runs, [x, y], share) {
    const parts = runs.map((run) => ({ ...run, font: `600 ${CAPTION}px ${this.font}` }));
    const { width, write } = this.#measure(CAPTION, parts);
    write(x - share * width, y);
  }

  /** The width of texts and formulas side by side, and a way to write them. @param {number} size @param {(Run & { font: string, drop?: number })[]} parts */
  #measure(size, parts) {
    const { context } = this;
    const widths = parts.map(({ text, font, math, width = 0 }) => {
      context.font = font;
      return math ? width * size : text ? context.measureText(text).width + 0.5 : 0;
    });
    const write = (/** @type {number} */ left, /** @type {number} */ baseline) => {
      parts.forEach(({ text, font, math, rings = [], drop = 0 }, i) => {
        Object.assign(context, { font, textAlign: "left", textBaseline: "alphabetic" });
        this.#trace(rings.map((ring) => ring.map((at, k) => (k % 2 ? baseline - size * at : left + size * at))));
        if (math) context.fill();
        else context.fillText(text, left, baseline + drop);
        left += widths[i];
      });
    };
    return { width: widths.reduce((sum, each) => sum + each, 0), write };
  }
}

/** A formula's outlines, to stand in a line of text. @param {Run} run */
export function formula({ text, width = 0, ascent = 0, descent = 0, rings = [] }) {
  const svg = drawing([0, -ascent, width, ascent + descent], pathOf(rings));
  svg.style.cssText = `width: ${width}em; height: ${ascent + descent}em; vertical-align: ${-descent}em`;
  svg.classList.add("formula");
  return Object.assign(svg, { role: "img", ariaLabel: text, ariaHidden: null });
}

/** A class's marker, to stand beside text. A canvas each would slow a long table down. @param {number[]} outline @param {string} fill */
export function marker(outline, fill) {
  const svg = drawing([-0.78, -0.78, 1.56, 1.56], pathOf([outline]));
  svg.classList.add("marker");
  svg.style.fill = fill;
  return svg;
}

/** @param {number[][]} rings with y up */
function pathOf(rings) {
  return rings.map((ring) => `M${ring.map((at, k) => (k % 2 ? -at : at))}Z`).join("");
}

/**
 * A small canvas that shows these shapes' styles, for a legend.
 * @param {Shape[]} samples @param {Record<string, number[]>} outlines
 */
export function swatch(samples, outlines) {
  const wide = samples.some((sample) => sample.kind !== "Marks");
  const [width, height] = [wide ? 26 : 18, 18];
  const painter = new Painter(document.createElement("canvas"), outlines);
  painter.begin([width, height], 2);
  for (const sample of samples) {
    if (sample.kind === "Area") painter.paint({ ...sample, rings: [[0, 2, width, 2, width, 16, 0, 16]] });
    if (sample.kind === "Line")
      painter.paint({
        ...sample,
        width: Math.max(1.5, sample.width),
        heads: Math.min(1, sample.heads),
        paths: [[1, 9, 25, 9]],
      });
    if (sample.kind === "Marks") {
      const size = sample.role === "probes" ? 0.7 * sample.size : Math.min(sample.size, 12.5);
      painter.marks({ ...sample, size, scales: null, opacity: 1 }, [width / 2, 9]);
    }
  }
  Object.assign(painter.canvas.style, { width: `${width / 15}em`, height: `${height / 15}em` });
  painter.canvas.setAttribute("aria-hidden", "true");
  return painter.canvas;
}
