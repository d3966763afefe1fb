// A Picture that is not dragged: a diagram, a question's plane or a card's thumbnail.

/** @import { Control, Maker, PagePicture, XY } from "../types.js" */
import { element, refill, setText } from "../dom.js";
import { paintAxes } from "../stage/axes.js";
import { formula, Painter, swatch } from "../stage/painter.js";
import { Viewport } from "../stage/viewport.js";

const REACH = 14; // pixels from a place that has a tip

/**
 * @param {PagePicture} picture
 * @param {string} text
 */
function typeset({ runs }, text) {
  return (runs[text] ?? [{ text }]).map((run) => (run.math ? formula(run) : run.text));
}

/**
 * Paint a picture at its own size, with its axes if it has them.
 * @param {Painter} painter
 * @param {PagePicture} picture
 */
function paint(painter, picture) {
  const style = getComputedStyle(painter.canvas);
  painter.font = style.fontFamily;
  painter.begin(picture.size, Number(style.getPropertyValue("--zoom")) || 1, picture.axes ? picture.background : "");
  // The ticks lie over the regions, which come first, and under all the rest.
  const first = picture.shapes.findIndex((shape) => shape.kind !== "Area");
  const regions = first < 0 ? picture.shapes.length : first;
  for (const shape of picture.shapes.slice(0, regions)) painter.paint(shape);
  if (picture.axes) {
    const [x0, x1, y0, y1] = picture.view;
    const [width, height] = picture.size;
    const aspect = (y1 - y0) / height / ((x1 - x0) / width);
    const names = {
      x: picture.x_name ? [...picture.runs[picture.x_name], { text: " →" }] : null,
      y: picture.y_name ? [{ text: "↑ " }, ...picture.runs[picture.y_name]] : null,
    };
    const viewport = new Viewport({ view: picture.view, aspect }, picture.size);
    paintAxes(painter, viewport, picture.ink, names);
  }
  for (const shape of picture.shapes.slice(regions)) painter.paint(shape);
}

/**
 * Make the control that shows a picture with its title and legend. If it is clickable, a click sends its place.
 * @type {Maker}
 */
export function picture(send, panel) {
  const { outlines } = panel.editor.host.setup;
  const canvas = element("canvas", { role: "img" });
  const painter = new Painter(canvas, outlines);
  const title = element("b");
  const legend = element("div", { class: "keys-of-picture" });
  const tip = element("p", { class: "pointed" });
  /** @type {Control} */
  let shown;

  /**
   * The place under the pointer, in the picture's own units.
   * @param {MouseEvent} event
   * @returns {XY}
   */
  function placeOf({ offsetX, offsetY }) {
    const [x0, x1, y0, y1] = shown.value.view;
    return [x0 + (offsetX / canvas.clientWidth) * (x1 - x0), y1 - (offsetY / canvas.clientHeight) * (y1 - y0)];
  }

  /** @param {MouseEvent} event */
  function tipAt(event) {
    const [x0, x1, y0, y1] = shown.value.view;
    const [x, y] = placeOf(event);
    let nearest = { distance: REACH, text: "" };
    for (const [tipX, tipY, text] of shown.tips ?? []) {
      const across = ((tipX - x) / (x1 - x0)) * canvas.clientWidth;
      const up = ((tipY - y) / (y1 - y0)) * canvas.clientHeight;
      const distance = Math.hypot(across, up);
      if (distance < nearest.distance) nearest = { distance, text };
    }
    return nearest.text;
  }

  canvas.onclick = (event) => shown.clickable && send(String(placeOf(event)));
  canvas.onpointermove = (event) => setText(tip, tipAt(event));
  canvas.onpointerleave = () => setText(tip, "");
  return {
    root: element("figure", {}, title, canvas, tip, legend),
    show(control) {
      shown = control;
      const drawn = /** @type {PagePicture} */ (control.value);
      canvas.ariaLabel = control.label;
      canvas.classList.toggle("framed", drawn.axes);
      canvas.dataset.view = drawn.view.join(",");
      canvas.style.width = `calc(${drawn.size[0]}px * var(--zoom))`;
      canvas.style.cursor = control.clickable ? "pointer" : "";
      paint(painter, drawn);
      refill(title, drawn.title, () => typeset(drawn, drawn.title));
      refill(legend, drawn.legend, () =>
        drawn.legend.map((key) => element("span", {}, swatch(key.samples, outlines), ...typeset(drawn, key.text))),
      );
    },
  };
}
