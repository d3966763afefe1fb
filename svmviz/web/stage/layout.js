// Fits the stage to the window, and its planes to the stage.

/** @import { XY } from "../types.js" */
/** @import { StageState } from "./state.js" */
import { clamp } from "../clamp.js";

// Lengths are in pixels.
const NARROW = 640; // Below this width the side panel goes under the plane, and the page scrolls.
const LEAST_HEIGHT = 420;
const BOTTOM_GAP = 10;
const LEAST_PLANE = 20;
const TITLE_HEIGHT = 24; // over each panel of a comparison
const VERDICT_HEIGHT = 54; // under each, if there is a probe
const PLANE_SHAPE = 1.15; // the width over the height that suits a plane
// The picture is drawn as if for a window of this size, and enlarged in a larger one.
const PRESENTED_WINDOW = [900, 560];
const USUAL_WINDOW = [1530, 860];
const MOST_USUAL_ZOOM = 1.25;

/**
 * Return the colours and the font that an element has from the page, and mark it as light or dark.
 * @param {HTMLElement} root
 */
export function readTheme(root) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(root);
  // Painting one pixel is the way to read a colour in any syntax.
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  const hasLightText = (red + green + blue) / 3 > 128;
  const palette = hasLightText ? "dark" : "light";
  root.dataset.palette = palette;
  return { palette, ink: color, paper: backgroundColor, font: fontFamily };
}

/**
 * Return how far down its page the stage begins, however far the page is scrolled.
 * @param {HTMLElement} root
 */
function topOf(root) {
  let top = root.getBoundingClientRect().top;
  /** @type {Node | null} */
  let ancestor = root.parentNode;
  while (ancestor) {
    if (ancestor instanceof Element) top += ancestor.scrollTop;
    ancestor = ancestor instanceof ShadowRoot ? ancestor.host : ancestor.parentNode;
  }
  return top;
}

/**
 * Return the number of columns that makes the planes largest.
 * @param {number} count of planes
 * @param {HTMLElement} grid
 * @param {number} wordsHeight the room that each plane's words take
 */
function bestColumns(count, grid, wordsHeight) {
  /** @param {number} columns */
  const planeWidth = (columns) => {
    const rows = Math.ceil(count / columns);
    const height = grid.clientHeight / rows - wordsHeight;
    return Math.min(grid.clientWidth / columns, PLANE_SHAPE * height);
  };
  let best = 1;
  for (let columns = 2; columns <= count; columns++) {
    if (planeWidth(columns) > planeWidth(best)) best = columns;
  }
  return best;
}

/**
 * Return how many times a window of this size fits into the real one.
 * @param {number[]} size
 */
function timesInWindow([width, height]) {
  return Math.min(innerWidth / width, innerHeight / height);
}

/** Return how much present mode enlarges everything. */
export function presentedZoom() {
  return Math.max(1, timesInWindow(PRESENTED_WINDOW));
}

/** @param {StageState} state */
function zoomOf({ presenting, options }) {
  if (presenting) return presentedZoom();
  if (options.embedded) return 1;
  return clamp(timesInWindow(USUAL_WINDOW), 1, MOST_USUAL_ZOOM);
}

/**
 * Lay the stage out. Returns the size of one plane in the picture's pixels, and how much larger it is on the screen.
 * @param {HTMLElement} root the stage
 * @param {HTMLElement} grid the parent of the planes
 * @param {HTMLElement} surface of the first plane
 * @param {StageState} state
 * @returns {{ size: XY, zoom: number }}
 */
export function arrange(root, grid, surface, state) {
  const { options, presenting, store } = state;
  const zoom = zoomOf(state);
  const hasBeside = Boolean(options.beside?.length);
  const width = options.side || hasBeside || options.embedded ? root.clientWidth : innerWidth;
  const isNarrow = width < NARROW;
  const hasProbe = store.scene.probes.length > 0;
  root.classList.toggle("narrow", isNarrow);
  root.classList.toggle("compare", options.compare);
  root.classList.toggle("with-side", options.side && !hasBeside);
  root.classList.toggle("with-beside", hasBeside);
  root.classList.toggle("text-only", Boolean(options.text_only));
  root.classList.toggle("stepped", options.stepped);
  root.classList.toggle("probed", hasProbe);
  root.style.setProperty("--zoom", String(zoom));

  const room = innerHeight - topOf(root) - BOTTOM_GAP - (options.below ?? 0);
  const height = options.height ?? Math.max(LEAST_HEIGHT, room);
  root.style.height = isNarrow || presenting || options.text_only ? "" : `${Math.round(height)}px`;

  const count = grid.children.length;
  const wordsHeight = TITLE_HEIGHT + (hasProbe ? VERDICT_HEIGHT : 0);
  const columns = isNarrow ? Math.min(count, 2) : bestColumns(count, grid, wordsHeight);
  grid.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
  grid.style.setProperty("--rows", String(Math.ceil(count / columns)));

  const planeWidth = Math.max(LEAST_PLANE, surface.clientWidth / zoom);
  const planeHeight = Math.max(LEAST_PLANE, surface.clientHeight / zoom);
  return { size: [planeWidth, planeHeight], zoom };
}
