// The ticks and the names of the axes. They stand inside the frame, so that the plane keeps all the room.

/** @import { Run } from "../types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Viewport } from "./viewport.js" */
import { ticks } from "./viewport.js";

const TICK_GAP = 50; // pixels, at least
const TICK_LENGTH = 5;
const DIGIT_WIDTH = 8;
const TEXT_OPACITY = 0.72;
const TICK_OPACITY = 0.4;

/**
 * Paint the ticks, their numbers and the axes' names, inside the bottom and left edges of the plane.
 * @param {Painter} painter
 * @param {Viewport} viewport
 * @param {string} ink
 * @param {{ x: Run[] | null, y: Run[] | null }} names
 */
export function paintAxes(painter, viewport, ink, names) {
  const { context } = painter;
  const [x0, x1, y0, y1] = viewport.view;
  const [width, height] = viewport.size;
  const [unitX, unitY] = viewport.unit;
  context.fillStyle = ink;
  context.font = `11px ${painter.font}`;
  context.textBaseline = "middle";

  // Long numbers need more room along the x axis.
  const longest = Math.max(...ticks(x0, x1, TICK_GAP * unitX).map(([, text]) => text.length));
  const gap = Math.max(TICK_GAP, DIGIT_WIDTH * longest + 14);
  context.textAlign = "center";
  for (const [value, text] of ticks(x0, x1, gap * unitX)) {
    const [x] = viewport.toPixels([value, 0]);
    if (x < 30 || x > width - 14) continue;
    context.globalAlpha = TEXT_OPACITY;
    context.fillText(text, x, height - 12);
    context.globalAlpha = TICK_OPACITY;
    context.fillRect(Math.round(x) - 0.5, height - TICK_LENGTH, 1, TICK_LENGTH);
  }

  context.textAlign = "left";
  for (const [value, text] of ticks(y0, y1, TICK_GAP * unitY)) {
    const [, y] = viewport.toPixels([0, value]);
    if (y < (names.y ? 30 : 10) || y > height - 24) continue;
    context.globalAlpha = TEXT_OPACITY;
    context.fillText(text, 8, y);
    context.globalAlpha = TICK_OPACITY;
    context.fillRect(0, Math.round(y) - 0.5, TICK_LENGTH, 1);
  }

  context.globalAlpha = TEXT_OPACITY;
  if (names.x) painter.caption(names.x, [width - 8, height - 25], 1);
  if (names.y) painter.caption(names.y, [8, 17], 0);
  context.globalAlpha = 1;
}
