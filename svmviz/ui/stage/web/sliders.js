// C, γ and C⁺/C⁻ on logarithmic sliders that re-solve as they are scrubbed, each with a box to type in.

/** @import { Stage } from "./stage.js" */
import { element, fill, setText } from "./dom.js";

const NOTCH = 0.05; // powers of ten
const BEYOND = 0.3; // the stretch at C's upper end that stands for ∞

export class Slider {
  /** @param {Stage} stage @param {string} name the scene's key */
  constructor(stage, name) {
    this.stage = stage;
    this.name = name;
    const help = stage.words.sliderHelp[name];
    this.range = element("input", { type: "range", step: String(NOTCH), "aria-label": help });
    this.box = element("input", { type: "text", "aria-label": stage.words.sliders[name], spellcheck: "false" });
    this.note = element("span", { class: "note" });
    const label = element("b", {}, stage.words.sliders[name]);
    this.element = element(
      "div",
      { class: "slider", title: help, "data-setting": name },
      label,
      this.range,
      this.box,
      this.note,
    );
    this.range.oninput = () => stage.store.draft({ [name]: this.#valueAt(this.range.valueAsNumber) });
    this.range.onchange = this.range.onpointerup = () => stage.store.finish();
    this.box.onchange = () => this.#typed();
  }

  /** The powers of ten at the two ends. γ's depend on the scale of the points. */
  get #span() {
    const usual = Math.round(Math.log10(this.stage.data.usualGamma));
    return this.name === "C" ? [-3, 4] : this.name === "gamma" ? [usual - 2, usual + 3] : [-1, 2.5];
  }

  /** @param {number} power */
  #valueAt(power) {
    const most = this.#span[1];
    return power > most + BEYOND / 2 ? "inf" : Number((10 ** Math.min(power, most)).toPrecision(2));
  }

  #typed() {
    const { name, stage } = this;
    const text = this.box.value.normalize("NFKC").trim().toLowerCase();
    // 0,5 is a half and 10,000 is ten thousand.
    const number = Number(/^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(",", "") : text.replace(",", "."));
    if (name === "C" && ["inf", "infinity", "∞"].includes(text)) stage.store.edit({ C: "inf" });
    else if (name === "gamma" && text === "scale") stage.store.edit({ gamma: stage.data.usualGamma });
    else if (name === "positive_weight" && ["balanced", stage.words.balanced].includes(text)) {
      stage.store.edit({ [name]: "balanced" });
    } else if (number > 0 && Number.isFinite(number)) stage.store.edit({ [name]: number });
    else stage.flash(fill(stage.words.badNumber, { name: stage.words.sliders[name] }));
    this.box.value = this.#text;
  }

  get #text() {
    const value = this.stage.store.scene[this.name];
    if (typeof value === "number") return String(Number(value.toPrecision(4)));
    return value === "inf" ? "∞" : this.stage.words.balanced;
  }

  update() {
    const { name, range, stage } = this;
    const value = stage.store.scene[name];
    const [least, most] = this.#span;
    this.element.hidden = !(stage.data.sliders.includes(name) && (stage.frame?.sliders ?? ["C"]).includes(name));
    if (this.element.hidden) return;
    Object.assign(range, { min: least, max: most + (name === "C" ? BEYOND : 0) });
    if (this.#valueAt(range.valueAsNumber) !== value) {
      range.value = String(
        typeof value === "number" ? Math.min(most, Math.log10(value)) : value === "inf" ? range.max : 0,
      );
    }
    range.setAttribute("aria-valuetext", this.#text);
    if (!this.box.matches(":focus")) this.box.value = this.#text;
    setText(this.note, name === "gamma" ? (stage.frame?.sigma ?? "") : "");
  }
}
