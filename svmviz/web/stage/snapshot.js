// The planes as they are on the screen, with their titles and the legend, as one image.

/** @import { Setup } from "../types.js" */
/** @import { Plane } from "./plane.js" */
/** @import { StageState } from "./state.js" */
import { element } from "../dom.js";
import { Painter, swatch } from "./painter.js";

// Lengths are in the picture's pixels.
const MARGIN = 10;
const LINE_HEIGHT = 24;
const SWATCH_HEIGHT = 18;
const SWATCH_ROOM = 32;
const ENTRY_GAP = 14;

/**
 * @param {Plane[]} planes
 * @param {StageState} state
 * @param {Setup} setup
 * @returns {HTMLCanvasElement}
 */
export function snapshot(planes, { size, zoom, theme, frame }, setup) {
  const painter = new Painter(element("canvas"), setup.outlines);
  const { context } = painter;
  const [planeWidth, planeHeight] = size;
  const columns = planes.filter((plane) => plane.element.offsetTop === planes[0].element.offsetTop).length;
  const titleHeight = planes.some((plane) => plane.panel?.title) ? LINE_HEIGHT : 0;
  const cellWidth = planeWidth + MARGIN;
  const cellHeight = titleHeight + planeHeight + MARGIN;
  const width = MARGIN + columns * cellWidth;

  const legendFont = `13px ${theme.font}`;
  context.font = legendFont;
  let left = MARGIN;
  let top = MARGIN + Math.ceil(planes.length / columns) * cellHeight;
  const entries = (frame?.legend ?? []).map((entry) => {
    const entryWidth = SWATCH_ROOM + context.measureText(entry.text).width;
    if (left > MARGIN && left + entryWidth > width) {
      left = MARGIN;
      top += LINE_HEIGHT;
    }
    const placed = { ...entry, left, top };
    left += entryWidth + ENTRY_GAP;
    return placed;
  });

  painter.begin([width, top + (entries.length ? LINE_HEIGHT : 0)], zoom, theme.paper);
  context.fillStyle = theme.ink;
  context.textBaseline = "middle";
  context.font = `600 15px ${theme.font}`;
  planes.forEach((plane, index) => {
    const x = MARGIN + (index % columns) * cellWidth;
    const y = MARGIN + Math.floor(index / columns) * cellHeight;
    context.fillText(plane.panel?.title ?? "", x, y + titleHeight / 2, planeWidth);
    context.drawImage(plane.canvas, x, y + titleHeight, planeWidth, planeHeight);
  });

  context.font = legendFont;
  for (const entry of entries) {
    const sample = swatch(entry.samples, setup.outlines);
    context.drawImage(sample, entry.left, entry.top, (sample.width / sample.height) * SWATCH_HEIGHT, SWATCH_HEIGHT);
    context.fillText(entry.text, entry.left + SWATCH_ROOM, entry.top + SWATCH_HEIGHT / 2);
  }
  return painter.canvas;
}
