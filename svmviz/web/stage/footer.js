// Under the plane: the state of the no-man's-land, the legend and the sliders.

import { button, element, fill, refill, setText } from "../dom.js";
/** @import { Stage } from "./stage.js" */
import { Controls } from "../panels/controls.js";
import { withLayer } from "../state/edits.js";
import { swatch } from "./painter.js";

export class Footer {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { words } = stage;
    this.sentence = element("span", { class: "sentence", "data-testid": "ambiguity" });
    this.visit = button(words.visit, () => this.#panel?.visit && stage.store.edit({ view: this.#panel.visit }));
    this.showAll = button(words.showAll, () => stage.pin(null));
    this.shared = element("input", { type: "checkbox", role: "switch" });
    this.shared.onchange = () => stage.store.edit(withLayer(stage.store.scene, "shared", this.shared.checked));
    this.sharing = element("label", { class: "switch" }, this.shared, words.shared);
    this.status = element("div", { class: "status" }, this.sentence, this.visit, this.showAll);
    this.accuracy = element("span", { class: "sentence", "data-testid": "accuracies" });
    this.status.append(this.accuracy, this.sharing);
    this.legend = element("div", { class: "legend", role: "group", "aria-label": words.legend });
    this.sliders = new Controls(stage.editor, "row sliders", (text) => stage.flash(text));
    this.element = element("div", { class: "footer" }, this.status, this.legend, this.sliders.element);
  }

  get #panel() {
    return this.stage.frame?.panels[0];
  }

  update() {
    const { stage } = this;
    const { alone, ambiguity = "", visit, notes = [], reveal } = this.#panel ?? {};
    const { layers, focus } = stage.store.scene;
    const single = !stage.data.compare && stage.data.status;
    const unseen = stage.data.side || !stage.data.status ? "" : (stage.frame?.idle[0] ?? notes[0] ?? "");
    // The screen has another shape than the page, so it shows another share.
    const share =
      stage.presenter.on && this.#panel?.ambiguous ? fill(stage.words.onThisScreen, { ambiguity }) : ambiguity;
    const sentence = alone ? fill(stage.words.alone, { name: alone.caption }) : single ? share : "";
    setText(this.accuracy, stage.data.side || stage.data.compare ? "" : (this.#panel?.accuracies ?? ""));
    const early = reveal && reveal.number < reveal.count - 2;
    setText(this.sentence, early ? "" : unseen || sentence);
    this.sentence.title = this.sentence.textContent ?? "";
    this.visit.hidden = !(visit && single) || Boolean(alone || reveal);
    this.showAll.hidden = !alone || alone.name !== focus || "focus" in stage.data.show;
    const anyAmbiguous = stage.frame?.panels.some((panel) => panel.ambiguous);
    this.sharing.hidden =
      !anyAmbiguous || Boolean(alone || reveal || stage.data.show.layers) || !layers.includes("ambiguity");
    this.shared.checked = layers.includes("shared");
    const legend = stage.frame?.legend ?? [];
    const changed = refill(this.legend, [legend, stage.size, stage.formulas], () =>
      legend.map((key) =>
        element("span", {}, swatch(key.samples, stage.setup.outlines), stage.write(element("span"), key.text)),
      ),
    );
    if (changed) {
      this.legend.classList.remove("tight");
      this.legend.classList.toggle("tight", this.legend.scrollWidth > this.legend.clientWidth);
    }
  }
}
