// Fits the stage to the window, and its planes to the stage.

/** @import { XY } from "../types.js" */
/** @import { Stage } from "./stage.js" */

const NARROW = 640; // pixels: below this the panel goes under the plane, and the page scrolls
const LEAST_HEIGHT = 420;
const BOTTOM_GAP = 10;
/** In present mode, the picture is drawn as if for a screen of this height, and enlarged. */
const PRESENTED_HEIGHT = 560;
const [TITLE, VERDICT] = [24, 54]; // heights of the words around a panel; only a probe has a verdict

/** @param {HTMLElement} root */
export function readTheme(root) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(root);
  // A canvas reads a colour in any syntax.
  const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  Object.assign(pixel ?? {}, { fillStyle: color });
  pixel?.fillRect(0, 0, 1, 1);
  const [red, green, blue] = pixel?.getImageData(0, 0, 1, 1).data ?? [];
  const palette = red + green + blue > 384 ? "dark" : "light";
  root.dataset.palette = palette;
  return { palette, ink: color, paper: backgroundColor, font: fontFamily };
}

/** How far down its page the stage begins, however far that is scrolled. @param {HTMLElement} root */
function topOf(root) {
  let top = root.getBoundingClientRect().top;
  const { host } = /** @type {ShadowRoot} */ (root.getRootNode());
  for (let parent = host.parentElement; parent; parent = parent.parentElement) top += parent.scrollTop;
  return top;
}

/** The number of columns that makes the planes largest. @type {(count: number, width: number, height: number, words: number) => number} */
function columnsFor(count, width, height, words) {
  /** @param {number} columns */
  const room = (columns) => Math.min(width / columns, 1.15 * (height / Math.ceil(count / columns) - words));
  return Array.from({ length: count }, (_each, i) => i + 1).reduce((best, next) =>
    room(next) > room(best) ? next : best,
  );
}

/** @param {Stage} stage @returns {{ size: XY, zoom: number }} */
export function arrange({ element: root, grid, planes, data, presenter, store }) {
  const zoom = presenter.on ? Math.max(1, Math.min(innerHeight / PRESENTED_HEIGHT, innerWidth / 900)) : 1;
  const narrow = (data.side || data.embedded ? root.clientWidth : innerWidth) < NARROW;
  const large = presenter.on || data.embedded ? 1 : Math.max(1, Math.min(1.25, innerHeight / 860, innerWidth / 1530));
  root.classList.toggle("narrow", narrow);
  root.classList.toggle("compare", data.compare);
  root.classList.toggle("with-side", data.side && !data.beside?.length);
  root.classList.toggle("with-beside", Boolean(data.beside?.length));
  root.style.setProperty("--zoom", String(zoom * large));
  const height = data.height ?? Math.max(LEAST_HEIGHT, innerHeight - topOf(root) - BOTTOM_GAP);
  root.style.height = narrow || presenter.on ? "" : `${Math.round(height)}px`;
  const words = TITLE + (root.classList.toggle("probed", store.scene.probes.length > 0) ? VERDICT : 0);
  const columns = narrow ? 1 : columnsFor(planes.length, grid.clientWidth, grid.clientHeight, words);
  grid.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
  const { clientWidth, clientHeight } = planes[0].surface;
  const [width, high] = [clientWidth, clientHeight].map((length) => Math.max(20, length / (zoom * large)));
  return { size: [width, high], zoom: zoom * large };
}
