// Copies a Picture's shapes onto a canvas. It decides nothing.
// A path is a flat list of pixels: x, y, x, y, …

/** @import { Area, Line, Marks, Run, Shape, Text, XY } from "../types.js" */
import { drawing } from "../dom.js";

/** @typedef {Run & { font: string, drop?: number }} TextPart `drop` is how far it stands below the baseline */

const SUBSCRIPT_SCALE = 0.72;
const CAPTION_SIZE = 12.5; // pixels
const HATCH_TILE = 11; // pixels
const SYMBOL_FONT = '"STIX Two Text", "Cambria", "Times New Roman", "Liberation Serif", serif';
/**
 * The strokes of each hatch, across a tile of side 1.
 * @type {Record<string, number[][]>}
 */
const HATCHES = {
  "/": [-1, 0, 1].map((shift) => [shift, 1, shift + 1, 0]),
  "\\": [-1, 0, 1].map((shift) => [shift, 0, shift + 1, 1]),
  "-": [[0, 0.5, 1, 0.5]],
  "|": [[0.5, 0, 0.5, 1]],
  ".": [0.25, 0.75].map((at) => [at, at, at + 0.06, at]),
  ":": [[0.5, 0.5, 0.56, 0.5]],
  "`": [-1, 0, 1].map((shift) => [shift, 0, shift + 1, 1]),
  "=": [0.25, 0.75].map((at) => [0.1, at, 0.4, at]),
  "!": [0.25, 0.75].map((at) => [at, 0.1, at, 0.4]),
  "'": [[0.1, 0.1, 0.4, 0.4]],
};

export class Painter {
  /** @type {Map<string, CanvasPattern>} */
  #patterns = new Map();
  /** Takes the picture's pixels to the canvas's: the scales of x and y, and then their shifts. */
  map = [1, 1, 0, 0];
  /** The device's pixels in one of the picture's. */
  density = 1;
  font = "sans-serif";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Record<string, number[]>} outlines of the markers
   * @param {boolean} opaque An opaque canvas is cheaper for the browser to show, but needs a background.
   */
  constructor(canvas, outlines, opaque = false) {
    this.canvas = canvas;
    this.outlines = outlines;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: !opaque }));
  }

  /**
   * Start a blank picture of this size, drawn `zoom` times as large.
   * @param {XY} size
   */
  begin(size, zoom = 1, background = "") {
    const { canvas, context } = this;
    this.density = zoom * devicePixelRatio;
    const [width, height] = size.map((length) => Math.round(length * this.density));
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    context.setTransform(this.density, 0, 0, this.density, 0, 0);
    context.lineJoin = "round";
    context.fillStyle = background;
    if (background) context.fillRect(0, 0, size[0] + 1, size[1] + 1);
    else context.clearRect(0, 0, size[0] + 1, size[1] + 1);
  }

  /**
   * Paint one shape of a Picture.
   * @param {Shape} shape
   */
  paint(shape) {
    this.context.globalAlpha = shape.opacity ?? 1;
    if (shape.kind === "Area") this.#area(shape);
    else if (shape.kind === "Line") this.#line(shape);
    else if (shape.kind === "Marks") this.marks(shape, this.moved(shape.at));
    else this.#text(shape);
    this.context.globalAlpha = 1;
  }

  /**
   * Lay another picture of the same size over this one.
   * @param {Painter} other
   */
  copy({ canvas }) {
    this.context.save();
    this.context.resetTransform();
    this.context.drawImage(canvas, 0, 0);
    this.context.restore();
  }

  /**
   * Return a path of the picture in the canvas's pixels.
   * @param {number[]} path
   */
  moved(path) {
    const [scaleX, scaleY, shiftX, shiftY] = this.map;
    return path.map((value, i) => (i % 2 ? value * scaleY + shiftY : value * scaleX + shiftX));
  }

  /**
   * Make these paths the canvas's current path. Each is x, y, x, y, … in pixels.
   * @param {number[][]} paths
   */
  #trace(paths) {
    const { context } = this;
    context.beginPath();
    for (const path of paths) {
      context.moveTo(path[0], path[1]);
      for (let i = 2; i < path.length; i += 2) context.lineTo(path[i], path[i + 1]);
    }
  }

  /**
   * Fill an area with its colour, and then with its hatching.
   * @param {Area} area
   */
  #area(area) {
    const { context } = this;
    this.#trace(area.rings.map((ring) => this.moved(ring)));
    if (area.fill) {
      context.fillStyle = area.fill;
      context.fill();
    }
    if (area.hatch) {
      context.fillStyle = this.#pattern(area.hatch, area.hatch_colour);
      context.fill();
    }
  }

  /**
   * Return the canvas pattern of a hatching in this colour. Each is made once.
   * @type {(hatch: string, colour: string) => CanvasPattern}
   */
  #pattern(hatch, colour) {
    const key = `${hatch} ${colour} ${this.density}`;
    const known = this.#patterns.get(key);
    if (known) return known;
    const side = Math.round(HATCH_TILE * this.density);
    const tile = new Painter(document.createElement("canvas"), {});
    tile.canvas.width = side;
    tile.canvas.height = side;
    const strokes = [...hatch].flatMap((sign) => HATCHES[sign]);
    tile.#trace(strokes.map((stroke) => stroke.map((value) => value * side)));
    tile.context.strokeStyle = colour;
    tile.context.lineWidth = this.density;
    tile.context.lineCap = "square";
    tile.context.stroke();
    const pattern = /** @type {CanvasPattern} */ (this.context.createPattern(tile.canvas, "repeat"));
    pattern.setTransform(new DOMMatrix().scale(1 / this.density));
    this.#patterns.set(key, pattern);
    return pattern;
  }

  /**
   * Paint a line's paths, with their dashes and arrowheads.
   * @param {Line} line
   */
  #line(line) {
    const { context } = this;
    const paths = line.paths.map((path) => this.moved(path));
    context.strokeStyle = line.colour;
    context.fillStyle = line.colour;
    context.lineWidth = line.width;
    context.lineCap = line.dash.length || line.heads ? "butt" : "round";
    for (const path of paths) {
      if (line.heads >= 1) this.#arrowhead(path, path.length - 2, path.length - 4, line.width);
      if (line.heads >= 2) this.#arrowhead(path, 0, 2, line.width);
    }
    context.setLineDash(line.dash);
    this.#trace(paths);
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * Draw an arrowhead, and shorten the path so that it ends inside the head.
   * @param {number[]} path
   * @param {number} tip the index of the tip's x in the path
   * @param {number} neighbour the index of the x of the vertex next to it
   * @param {number} lineWidth
   */
  #arrowhead(path, tip, neighbour, lineWidth) {
    const [x, y] = path.slice(tip, tip + 2);
    const [fromX, fromY] = path.slice(neighbour, neighbour + 2);
    const length = 5 + 2 * lineWidth;
    const scale = length / (Math.hypot(fromX - x, fromY - y) || 1);
    // (dx, dy) leads from the tip to the middle of the head's base.
    const dx = (fromX - x) * scale;
    const dy = (fromY - y) * scale;
    const spread = 0.42;
    const leftCorner = [x + dx - spread * dy, y + dy + spread * dx];
    const rightCorner = [x + dx + spread * dy, y + dy - spread * dx];
    this.#trace([[x, y, ...leftCorner, ...rightCorner]]);
    this.context.fill();
    path[tip] = x + 0.8 * dx;
    path[tip + 1] = y + 0.8 * dy;
  }

  /**
   * Draw markers in this style.
   * @param {Marks} style
   * @param {number[]} at their centres, in the canvas's pixels
   */
  marks(style, at) {
    const { context } = this;
    const outline = this.outlines[style.marker];
    context.globalAlpha = style.opacity ?? 1;
    context.fillStyle = style.fill ?? "";
    context.strokeStyle = style.stroke ?? "";
    context.lineWidth = style.width;
    for (let i = 0; i < at.length; i += 2) {
      const x = at[i];
      const y = at[i + 1];
      const size = style.size * (style.scales?.[i / 2] ?? 1);
      context.beginPath();
      if (style.marker === "circle") context.arc(x, y, size / 2, 0, 2 * Math.PI);
      else {
        for (let k = 0; k < outline.length; k += 2) context.lineTo(x + size * outline[k], y - size * outline[k + 1]);
      }
      context.closePath();
      if (style.fill) context.fill();
      if (style.stroke) context.stroke();
    }
    context.globalAlpha = 1;
  }

  /**
   * Paint a label about its centre: its background, its text, its subscript, and the text after that.
   * @param {Text} text
   */
  #text(text) {
    const [x, y] = this.moved(text.at);
    const upright = (/** @type {number} */ size) => `${text.bold ? 700 : 500} ${size}px ${this.font}`;
    const font = text.italic ? `italic ${1.12 * text.size}px ${SYMBOL_FONT}` : upright(text.size);
    const runs = text.runs.length ? text.runs : [{ text: text.text }];
    const { width, write } = this.#measure(text.size, [
      ...runs.map((run) => ({ ...run, font })),
      { text: text.sub, font: upright(SUBSCRIPT_SCALE * text.size), drop: 0.18 * text.size },
      { text: text.tail, font: upright(text.size) },
    ]);
    if (text.background) this.#textBackground(text, [x, y], width);
    this.context.fillStyle = text.colour;
    const baseline = y + (text.sub ? 0.27 : 0.34) * text.size;
    write(x - width / 2, baseline);
  }

  /**
   * Paint the rounded box behind a label, with its border if it has one.
   * @type {(text: Text, centre: XY, textWidth: number) => void}
   */
  #textBackground({ background, border, size, box }, [x, y], textWidth) {
    const { context } = this;
    const width = textWidth + (border ? 0.8 : 0.5) * size;
    const height = border ? box[1] : box[1] - 2;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, 4);
    context.fillStyle = background ?? "";
    context.globalAlpha = border ? 1 : 0.9;
    context.fill();
    context.globalAlpha = 1;
    if (!border) return;
    context.strokeStyle = border;
    context.lineWidth = 1.3;
    context.stroke();
  }

  /**
   * Write the name of an axis.
   * @param {Run[]} runs
   * @param {XY} pixel on its baseline
   * @param {number} anchor 0 if the text begins at that pixel, and 1 if it ends there
   */
  caption(runs, [x, y], anchor) {
    const parts = runs.map((run) => ({ ...run, font: `600 ${CAPTION_SIZE}px ${this.font}` }));
    const { width, write } = this.#measure(CAPTION_SIZE, parts);
    write(x - anchor * width, y);
  }

  /**
   * Return the width of texts and formulas side by side, and a function that writes them.
   * @param {number} size of the type, in pixels
   * @param {TextPart[]} parts
   */
  #measure(size, parts) {
    const { context } = this;
    const widths = parts.map(({ text, font, math, width = 0 }) => {
      if (math) return width * size;
      if (!text) return 0;
      context.font = font;
      return context.measureText(text).width + 0.5;
    });
    /** @type {(start: number, baseline: number) => void} */
    const write = (start, baseline) => {
      context.textAlign = "left";
      context.textBaseline = "alphabetic";
      let left = start;
      parts.forEach(({ text, font, math, rings = [], drop = 0 }, i) => {
        if (math) {
          this.#trace(rings.map((ring) => ring.map((ems, k) => (k % 2 ? baseline - size * ems : left + size * ems))));
          context.fill();
        } else if (text) {
          context.font = font;
          context.fillText(text, left, baseline + drop);
        }
        left += widths[i];
      });
    };
    return { width: widths.reduce((sum, width) => sum + width, 0), write };
  }
}

/**
 * Return a formula as an SVG element, to stand in a line of text.
 * @param {Run} run
 */
export function formula({ text, width = 0, ascent = 0, descent = 0, rings = [] }) {
  const svg = drawing([0, -ascent, width, ascent + descent], svgPath(rings));
  svg.style.cssText = `width: ${width}em; height: ${ascent + descent}em; vertical-align: ${-descent}em`;
  svg.classList.add("formula");
  svg.role = "img";
  svg.ariaLabel = text;
  svg.ariaHidden = null;
  return svg;
}

/**
 * Return a class's marker as an SVG element. A canvas for each would slow a long table down.
 * @param {number[]} outline
 * @param {string} fill
 */
export function marker(outline, fill) {
  const svg = drawing([-0.78, -0.78, 1.56, 1.56], svgPath([outline]));
  svg.classList.add("marker");
  svg.style.fill = fill;
  return svg;
}

/** @param {number[][]} rings with y pointing up */
function svgPath(rings) {
  const flipped = rings.map((ring) => ring.map((value, i) => (i % 2 ? -value : value)));
  return flipped.map((ring) => `M${ring}Z`).join("");
}

/**
 * Return a small canvas that shows these shapes' styles, for a legend.
 * @param {Shape[]} samples
 * @param {Record<string, number[]>} outlines of the markers
 */
export function swatch(samples, outlines) {
  const width = samples.every((sample) => sample.kind === "Marks") ? 18 : 26;
  const height = 18;
  const middle = height / 2;
  const painter = new Painter(document.createElement("canvas"), outlines);
  painter.begin([width, height], 2);
  for (const sample of samples) {
    if (sample.kind === "Area") {
      painter.paint({ ...sample, rings: [[0, 2, width, 2, width, height - 2, 0, height - 2]] });
    } else if (sample.kind === "Line") {
      const paths = [[1, middle, width - 1, middle]];
      painter.paint({ ...sample, width: Math.max(1.5, sample.width), heads: Math.min(1, sample.heads), paths });
    } else if (sample.kind === "Marks") {
      const size = sample.role === "probes" ? 0.7 * sample.size : Math.min(sample.size, 12.5);
      painter.marks({ ...sample, size, scales: null, opacity: 1 }, [width / 2, middle]);
    }
  }
  // Its size is in ems, so that it grows with the type in present mode.
  painter.canvas.style.width = `${width / 15}em`;
  painter.canvas.style.height = `${height / 15}em`;
  painter.canvas.setAttribute("aria-hidden", "true");
  return painter.canvas;
}
