// Draws the charts that Python describes (svmviz/paint/plotly). Plotly is loaded when the first one is shown.

/** @import { Maker } from "../types.js" */
/** @import { ChartControl, Figure, Plotly, PlotlyElement } from "./chart-types.js" */
import { element, setText } from "../dom.js";

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false, showTips: false };

// Plotly puts its own rules in the page's head, from where they cannot reach into a shadow root.
const PLOT_STYLE = `
  :host > div { width: max-content; transform: scale(var(--zoom)); transform-origin: top left }
  .main-svg { position: absolute; top: 0; left: 0; pointer-events: none }
  .draglayer { pointer-events: all }
  .crisp { shape-rendering: crispEdges }
  .user-select-none { user-select: none }
`;

/** @type {Promise<Plotly> | null} */
let loading = null;

/**
 * Load Plotly once for the whole page. After a failure, the next call tries again.
 * @param {string} url
 * @returns {Promise<Plotly>}
 */
function loadPlotly(url) {
  loading ??= new Promise((resolve, reject) => {
    const script = element("script", { src: url });
    script.onload = () => resolve(/** @type {any} */ (window).Plotly);
    script.onerror = () => {
      loading = null;
      script.remove();
      reject(new Error(`${url} could not be loaded`));
    };
    document.head.append(script);
  });
  return loading;
}

/** @type {boolean | undefined} */
let webgl;

function hasWebgl() {
  webgl ??= Boolean(document.createElement("canvas").getContext("webgl"));
  return webgl;
}

/** One figure of a chart. It is changed in place, so that the screen is never blank between two versions. */
class Plot {
  root = element("div", { class: "plot", role: "figure" });
  #canvas = /** @type {PlotlyElement} */ (element("div"));
  /** What was drawn last, as text. */
  #drawn = "";

  /** @param {(cell: string) => void} onClick receives the x and y of what was clicked, as "x,y" */
  constructor(onClick) {
    this.onClick = onClick;
    // A shadow root of its own keeps the page's rules away from Plotly's many short class names.
    this.root.attachShadow({ mode: "open" }).append(element("style", {}, PLOT_STYLE), this.#canvas);
  }

  /**
   * Draw the figure at the size of `root`, unless it is there already.
   * @param {Plotly} plotly
   * @param {Figure} figure
   */
  async draw(plotly, figure) {
    const { data, layout } = figure.still && !hasWebgl() ? figure.still : figure;
    const style = getComputedStyle(this.root);
    // In present mode the figure is drawn smaller than its place, and the style sheet enlarges it.
    const zoom = Number(style.getPropertyValue("--zoom")) || 1;
    const sized = {
      ...layout,
      font: { ...layout.font, family: style.fontFamily },
      width: Math.floor(this.root.clientWidth / zoom),
      height: Math.floor(this.root.clientHeight / zoom),
    };
    const wanted = JSON.stringify({ data, layout: sized });
    if (wanted === this.#drawn || !sized.width) return;

    const isFirst = !this.#drawn;
    this.#drawn = wanted;
    // Plotly writes into what it is given, so it gets a copy.
    await plotly.react(this.#canvas, { ...JSON.parse(wanted), config: CONFIG });
    if (isFirst) this.#canvas.on("plotly_click", ({ points: [point] }) => this.onClick(`${point.x},${point.y}`));
  }

  /**
   * Free what Plotly holds, above all a WebGL context, of which a page has only a few.
   * @param {Plotly} plotly
   */
  clear(plotly) {
    plotly.purge(this.#canvas);
    this.#drawn = "";
  }
}

/**
 * A grid of plots. If the control is `clickable`, a click sends "x,y".
 * @type {Maker}
 */
export function chart(send, panel) {
  const grid = element("div", { class: "plots" });
  const note = element("p", { class: "chart-note", role: "status" });
  const root = element("div", {}, grid, note);
  /** @type {Plot[]} */
  const plots = [];
  /** @type {ChartControl} */
  let shown;
  let drawing = Promise.resolve();
  /** Whether the chart has been on the screen yet. Plotly is megabytes, so it is not loaded before that. */
  let seen = false;

  /** Load Plotly and draw the newest figures, once the chart has come into view. */
  async function draw() {
    const control = shown;
    if (!seen) return;
    const plotly = await loadPlotly(panel.editor.host.plotlyUrl ?? "").catch(() => null);
    if (!plotly) {
      root.dataset.busy = "false";
      return setText(note, control.notes.failed);
    }
    if (!root.isConnected) {
      for (const plot of plots) plot.clear(plotly);
      return;
    }
    if (control !== shown) return; // A newer description is waiting its turn.

    for (const plot of plots.splice(control.figures.length)) {
      plot.clear(plotly);
      plot.root.remove();
    }
    const isStill = control.figures.some((figure) => figure.still) && !hasWebgl();
    setText(note, isStill ? control.notes.still : "");
    await Promise.all(control.figures.map((figure, i) => plots[i].draw(plotly, figure)));
    if (control === shown) root.dataset.busy = "false";
  }

  /** Plotly must not start on a figure while it is still drawing the last one. */
  function drawSoon() {
    drawing = drawing.then(draw).catch(reportError);
  }

  const resizing = new ResizeObserver(drawSoon);
  const scrolling = new IntersectionObserver((entries) => {
    if (seen) return;
    seen = entries.some((entry) => entry.isIntersecting);
    root.dataset.busy = String(seen);
    drawSoon();
  });
  root.dataset.busy = "true";
  resizing.observe(grid);
  scrolling.observe(grid);

  return {
    root,
    close() {
      resizing.disconnect();
      scrolling.disconnect();
      drawSoon(); // By then the chart has left the page, so its plots are cleared.
    },
    show(control) {
      shown = /** @type {ChartControl} */ (control);
      if (seen) root.dataset.busy = "true";
      grid.style.setProperty("--columns", String(shown.columns));
      grid.style.setProperty("--plot-height", `${shown.plotHeight}px`);
      grid.toggleAttribute("data-clickable", shown.clickable);
      shown.figures.forEach((figure, i) => {
        plots[i] ??= new Plot((cell) => shown.clickable && send(cell));
        plots[i].root.ariaLabel = figure.label;
        if (!plots[i].root.parentNode) grid.append(plots[i].root);
      });
      drawSoon();
    },
  };
}
