// Under the plane: the state of the no-man's-land, the legend and the sliders.

/** @import { Setup } from "../types.js" */
/** @import { StageState } from "./state.js" */
/** @import { Typesetter } from "./typesetter.js" */
import { button, element, fill, refill, setText } from "../dom.js";
import { withLayer } from "../state/edits.js";
import { swatch } from "./painter.js";

export class Footer {
  #state;
  #typesetter;
  #setup;

  /**
   * @param {object} parts
   * @param {StageState} parts.state
   * @param {Typesetter} parts.typesetter
   * @param {Setup} parts.setup
   * @param {HTMLElement} parts.sliders
   */
  constructor({ state, typesetter, setup, sliders }) {
    this.#state = state;
    this.#typesetter = typesetter;
    this.#setup = setup;
    const { words } = setup;
    this.sentence = element("span", { class: "sentence", "data-testid": "ambiguity" });
    this.visit = button(words.visit, () => {
      if (state.panel?.visit) state.store.edit({ view: state.panel.visit });
    });
    this.showAll = button(words.showAll, () => state.pin(null));
    this.accuracies = element("span", { class: "sentence", "data-testid": "accuracies" });
    this.tieSwitch = element("input", { type: "checkbox", role: "switch" });
    this.tieSwitch.onchange = () => state.store.edit(withLayer(state.store.scene, "shared", this.tieSwitch.checked));
    this.tieLabel = element("label", { class: "switch", title: words.sharedHelp }, this.tieSwitch, words.shared);
    this.status = element("div", { class: "status" });
    this.status.append(this.sentence, this.visit, this.showAll, this.accuracies, this.tieLabel);
    this.legend = element("div", { class: "legend", role: "group", "aria-label": words.legend });
    this.element = element("div", { class: "footer" }, this.status, this.legend, sliders);
  }

  /** Show the status, the accuracies and the legend of the current frame, and hide the buttons that do not apply. */
  update() {
    const { panel, frame, options, store } = this.#state;
    const sentence = this.#sentence();
    setText(this.sentence, sentence);
    this.sentence.title = sentence;
    setText(this.accuracies, options.side || options.compare ? "" : (panel?.accuracies ?? ""));

    const showsEverything = !panel?.alone && !panel?.reveal;
    this.visit.hidden = !(panel?.visit && showsEverything && options.status && !options.compare);
    this.showAll.hidden = panel?.alone?.name !== store.scene.focus || "focus" in options.show;

    const { layers } = store.scene;
    const hasTies = layers.includes("ambiguity") && frame?.panels.some(({ ambiguous }) => ambiguous);
    this.tieLabel.hidden = !(hasTies && showsEverything && !options.show.layers);
    this.tieSwitch.checked = layers.includes("shared");

    // In present mode a row that the page has no use for gives its room to the plane.
    const isEmpty = !sentence && !this.accuracies.textContent && this.tieLabel.hidden;
    this.status.hidden = this.#state.presenting && !options.status && isEmpty;
    this.#showLegend();
  }

  /** Return the most important thing that there is to say about the picture. */
  #sentence() {
    const { panel, frame, options } = this.#state;
    if (!panel) return "";
    // The last two stages of a build-up are the first to show the no-man's-land.
    if (panel.reveal && panel.reveal.number < panel.reveal.count - 2) return "";
    // Without the side panel, its first remark comes here.
    const remark = frame?.idle[0] ?? panel.notes?.[0];
    if (remark && options.status && !options.side) return remark;
    if (panel.alone) return fill(this.#setup.words.alone, { name: panel.alone.caption });
    return options.status && !options.compare ? (panel.ambiguity ?? "") : "";
  }

  /** Show the legend of the current frame, if it has changed. */
  #showLegend() {
    const entries = this.#state.frame?.legend ?? [];
    const build = () =>
      entries.map(({ samples, text }) =>
        element("span", {}, swatch(samples, this.#setup.outlines), this.#typesetter.write(element("span"), text)),
      );
    const hasChanged = refill(this.legend, [entries, this.#state.size, this.#typesetter.formulas], build);
    if (!hasChanged) return;
    // It is measured in the usual type, and gets a smaller one if that does not fit.
    this.legend.classList.remove("tight");
    this.legend.classList.toggle("tight", this.legend.scrollWidth > this.legend.clientWidth);
  }
}
