// The panel beside the plane: "Why here?", the strategy's diagram, the machines and the model's numbers.

/** @import { Setup } from "../types.js" */
/** @import { Actions } from "./actions.js" */
/** @import { StageState } from "./state.js" */
/** @import { ToolState } from "./tools.js" */
/** @import { Typesetter } from "./typesetter.js" */
import { button, element, nameOf, refill } from "../dom.js";
import { Diagram } from "./diagram.js";
import { MachineTable } from "./machine_table.js";

export class Side {
  #state;
  #tools;
  #actions;
  #typesetter;
  #words;
  #diagram;
  #table;
  #place = element("span", { class: "place" });
  #probes = element("div", { class: "probes" });
  #verdict = element("p", { class: "verdict", "data-testid": "verdict" });
  #votes = element("div", { class: "votes" });
  #tip = element("p", { class: "tip" });
  #notes = element("div", { class: "notes" });
  #working = element("div", { class: "working", "data-testid": "working" });
  #numbers = element("div", { class: "numbers", "data-testid": "numbers" });

  /**
   * @param {object} parts
   * @param {StageState} parts.state
   * @param {ToolState} parts.tools
   * @param {Actions} parts.actions
   * @param {Typesetter} parts.typesetter
   * @param {Setup} parts.setup
   * @param {HTMLElement} parts.advice what to try on a poor picture
   */
  constructor({ state, tools, actions, typesetter, setup, advice }) {
    const { words } = setup;
    this.#state = state;
    this.#tools = tools;
    this.#actions = actions;
    this.#typesetter = typesetter;
    this.#words = words;
    this.#diagram = new Diagram(state, actions, setup);
    this.#table = new MachineTable(state, typesetter, words);
    this.#tip.textContent = words.point;

    const heading = element("div", { class: "heading" }, element("h2", {}, words.why), this.#probes, this.#place);
    this.body = element("div", { class: "body" });
    this.body.append(this.#verdict, this.#votes, this.#diagram.element, this.#table.element, this.#tip, this.#notes);
    this.element = element("section", { class: "side", "aria-label": words.why });
    this.element.append(advice, heading, this.body, this.#working, this.#numbers);
  }

  /** Show the current frame's explanation of the probe's class. */
  update() {
    const rows = this.#state.panel?.why?.rows ?? [];
    this.#showProbes();
    this.#showVerdict();
    this.#showVotes();
    this.#diagram.update();
    this.#table.update(rows);
    this.#tip.hidden = rows.length < 2;
    this.#showNotes();
    this.#showWorking();
    this.#showNumbers();
  }

  /** Show where the explained probe is, and a button for each probe if there are several. */
  #showProbes() {
    const state = this.#state;
    const typesetter = this.#typesetter;
    const names = state.frame?.probes ?? [];
    typesetter.write(this.#place, state.panel?.why?.place ?? "");
    /** @type {(name: string, index: number) => HTMLElement} */
    const probeButton = (name, index) => {
      const made = button(name, () => state.explain(index));
      return typesetter.write(made, name);
    };
    refill(this.#probes, [names, typesetter.formulas], () => (names.length > 1 ? names.map(probeButton) : []));
    const explained = Math.min(state.probe, names.length - 1);
    [...this.#probes.children].forEach((child, index) => {
      child.setAttribute("aria-pressed", String(index === explained));
    });
  }

  /** Show the sentence on why the probe gets its class. Without a probe, offer to put one down. */
  #showVerdict() {
    const typesetter = this.#typesetter;
    const { why, reveal } = this.#state.panel ?? {};
    const isNotYetRevealed = Boolean(reveal && this.#state.frame?.probes.length && !why?.place);
    this.#verdict.hidden = !why || isNotYetRevealed;
    if (!why) return;
    this.#verdict.classList.toggle("ambiguous", Boolean(why.ambiguous));
    refill(this.#verdict, [why.verdict, why.winner, typesetter.dependencies], () => {
      /** @type {Node[]} */
      const parts = [typesetter.write(element("span"), why.verdict)];
      if (why.winner !== undefined) parts.unshift(typesetter.marker(why.winner));
      if (!why.place && this.#tools.allows("probe")) {
        parts.push(button(this.#words.putProbe, () => this.#actions.addProbeInTheMiddle()));
      }
      return parts;
    });
  }

  /** Show each class's marker with its number of votes, if the strategy takes a vote. */
  #showVotes() {
    const votes = this.#state.panel?.why?.votes ?? [];
    const { classes } = this.#state.store.scene;
    /** @param {number[]} vote a class's index, and its number of votes */
    const tally = ([code, count]) => {
      const name = nameOf(classes[code]);
      const attributes = { class: "vote", title: name, role: "img", "aria-label": `${name}: ${count}` };
      return element("span", attributes, this.#typesetter.marker(code), String(count));
    };
    refill(this.#votes, [votes, this.#typesetter.dependencies, classes], () =>
      votes.length ? [element("span", { class: "label" }, this.#words.votes), ...votes.map(tally)] : [],
    );
  }

  /** Notes warn of something odd. Remarks, and the credit of the data, only inform. */
  #showNotes() {
    const { notes = [], remarks = [] } = this.#state.panel ?? {};
    const information = [...remarks, this.#state.shown.credit].filter(Boolean);
    refill(this.#notes, [notes, information], () => [
      ...notes.map((text) => element("p", { class: "note" }, text)),
      ...information.map((text) => element("p", { class: "remark" }, text)),
    ]);
  }

  /** A lesson's calculation is MathML that Python made from numbers alone, so it is safe as markup. */
  #showWorking() {
    const markup = this.#state.panel?.working ?? "";
    refill(this.#working, markup, () => (markup ? [document.createRange().createContextualFragment(markup)] : []));
  }

  #showNumbers() {
    const numbers = this.#state.panel?.numbers ?? [];
    refill(this.#numbers, numbers, () =>
      numbers.map(([value, name]) => element("div", {}, element("b", {}, value), name)),
    );
  }
}
