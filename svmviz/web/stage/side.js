// The panel beside the plane: "Why here?", the machines, the strategy's diagram and the model's numbers.

/** @import { Picture, Row, Why } from "../types.js" */
/** @import { Stage } from "./stage.js" */
import { button, element, nameOf, refill, setText, symbol } from "../dom.js";
import { Painter } from "./painter.js";

export class Side {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { words } = stage;
    this.place = element("span", { class: "place" });
    this.probes = element("div", { class: "probes" });
    this.verdict = element("p", { class: "verdict", "data-testid": "verdict" });
    this.votes = element("div", { class: "votes" });
    this.rows = element("tbody");
    this.measures = [
      element("th", { scope: "col", title: words.value, class: "number" }, "f(x)"),
      element("th", { scope: "col", title: words.distance, class: "number" }, words.distanceShort),
    ];
    const names = [words.machine, words.says].map((word) => element("th", { scope: "col" }, word));
    const head = element("thead", {}, element("tr", {}, ...names, ...this.measures));
    this.table = element("div", { class: "machines" }, element("table", {}, head, this.rows));
    this.tip = element("p", { class: "tip" }, words.point);
    this.diagram = new Painter(
      element("canvas", { class: "diagram", role: "img", "aria-label": words.diagram }),
      stage.setup.outlines,
    );
    this.notes = element("div", { class: "notes" });
    this.numbers = element("div", { class: "numbers", "data-testid": "numbers" });
    const heading = element("div", { class: "heading" }, element("h2", {}, words.why), this.probes, this.place);
    this.body = element(
      "div",
      { class: "body" },
      this.verdict,
      this.votes,
      this.diagram.canvas,
      this.table,
      this.tip,
      this.notes,
    );
    this.working = element("div", { class: "working", "data-testid": "working" });
    this.element = element(
      "section",
      { class: "side", "aria-label": words.why },
      heading,
      this.body,
      this.working,
      this.numbers,
    );

    const { canvas } = this.diagram;
    canvas.onpointermove = (event) => {
      stage.pointAt(this.#shapeAt(event, "node"));
      canvas.style.cursor = (this.#shapeAt(event, "node") ?? this.#shapeAt(event, "cell")) ? "pointer" : "";
    };
    canvas.onclick = (event) => {
      const [node, cell] = [this.#shapeAt(event, "node"), this.#shapeAt(event, "cell")];
      if (node) stage.pin(node);
      else if (cell) stage.hand.edit("cell", cell);
    };
    canvas.onpointerleave = this.rows.onpointerleave = () => stage.pointAt(null);
  }

  get #panel() {
    return this.stage.frame?.panels[0];
  }

  update() {
    const { stage } = this;
    const { why, diagram, notes = [], numbers = [], reveal } = this.#panel ?? {};
    const { probes: names = [] } = stage.frame ?? {};
    const probes = names.length;
    stage.write(this.place, why?.place ?? "");
    refill(this.probes, [names, stage.formulas], () =>
      (probes > 1 ? names : []).map((name, i) =>
        stage.write(
          button(name, () => stage.explain(i)),
          name,
        ),
      ),
    );
    [...this.probes.children].forEach((each, i) => {
      each.setAttribute("aria-pressed", String(i === Math.min(stage.probe, probes - 1)));
    });
    this.#verdict(why, Boolean(reveal) && probes > 0);
    this.#machines(why?.rows ?? []);
    this.#diagram(diagram);
    // MathML that Python made from numbers alone.
    const { working = "" } = this.#panel ?? {};
    refill(this.working, working, () => (working ? [document.createRange().createContextualFragment(working)] : []));
    for (const heading of this.measures) heading.hidden = !why?.place;
    const remarks = [...notes, stage.shown.credit].filter(Boolean);
    refill(this.notes, remarks, () =>
      remarks.map((note, i) => element("p", { class: notes[i] ? "note" : "tip" }, note)),
    );
    refill(this.numbers, numbers, () =>
      numbers.map(([value, name]) => element("div", {}, element("b", {}, value), name)),
    );
  }

  /** @param {Why | undefined} why @param {boolean} heldBack the probe is there, but not yet revealed */
  #verdict(why, heldBack) {
    const { stage } = this;
    this.verdict.hidden = !why || (heldBack && !why.place);
    this.verdict.classList.toggle("ambiguous", Boolean(why?.ambiguous));
    refill(this.verdict, [why?.verdict, why?.winner, stage.looks], () => [
      ...(why?.winner === undefined ? [] : [stage.marker(why.winner)]),
      stage.write(element("span"), why?.verdict ?? ""),
      ...(why?.place || !stage.hand.may("probe") ? [] : [button(stage.words.putProbe, () => stage.hand.probeMiddle())]),
    ]);
    const votes = why?.votes ?? [];
    refill(this.votes, [votes, stage.looks, stage.shown.classes], () => [
      ...(votes.length ? [element("span", { class: "label" }, stage.words.votes)] : []),
      ...votes.map(([code, count]) => {
        const name = nameOf(stage.shown.classes[code]);
        return element(
          "span",
          { class: "vote", title: name, role: "img", "aria-label": `${name}: ${count}` },
          stage.marker(code),
          String(count),
        );
      }),
    ]);
  }

  /** Rows are changed in place, so that the one under the pointer or with the focus stays. @param {Row[]} rows */
  #machines(rows) {
    const { stage } = this;
    this.table.hidden = !rows.length;
    this.tip.hidden = rows.length < 2;
    refill(
      this.rows,
      rows.map((row) => row.caption),
      () => rows.map((row) => this.#row(row)),
    );
    rows.forEach((row, i) => {
      const line = this.rows.rows[i];
      const [name, says, value, distance] = line.cells;
      line.className = row.idle ? "idle" : "";
      name.firstElementChild?.toggleAttribute("disabled", Boolean(row.fixed));
      name.firstElementChild?.setAttribute("aria-pressed", String(row.name === stage.store.scene.focus));
      const [marker, text] = says.children[0].children;
      refill(marker, [row.code, stage.looks], () => (typeof row.code === "number" ? [stage.marker(row.code)] : []));
      stage.write(text, row.says);
      setText(value, row.value ?? "");
      setText(distance, row.distance ?? "");
      value.hidden = distance.hidden = row.value === undefined;
    });
  }

  /** @param {Row} row */
  #row({ name, caption, fixed }) {
    const { stage } = this;
    const says = element("div", { class: "says" }, element("span"), element("span"));
    const cells = [element("td", {}, says), element("td", { class: "number" }), element("td", { class: "number" })];
    const pin = button(caption, () => {}, symbol(caption));
    const line = element("tr", { "data-machine": name }, element("th", { scope: "row" }, pin), ...cells);
    line.onclick = () => fixed || stage.pin(name);
    line.onpointerenter = (event) => stage.pointAt(fixed || event.pointerType === "touch" ? null : name);
    return line;
  }

  /** @param {Picture | null | undefined} picture */
  #diagram(picture) {
    const { diagram, stage } = this;
    diagram.canvas.hidden = !picture;
    if (!picture) return;
    diagram.font = stage.font;
    diagram.begin(picture.size, stage.zoom);
    for (const shape of picture.shapes) diagram.paint(shape);
  }

  /** The name of the diagram's shape under the pointer. @param {MouseEvent} event @param {string} role */
  #shapeAt({ offsetX, offsetY }, role) {
    const picture = this.#panel?.diagram;
    const scale = (picture?.size[0] ?? 0) / this.diagram.canvas.clientWidth;
    const node = picture?.shapes.find((shape) => {
      if (shape.role !== role || !("at" in shape)) return false;
      const [width, height] = shape.kind === "Text" ? shape.box : [shape.size + 2, shape.size + 2];
      return (
        Math.abs(shape.at[0] - offsetX * scale) < width / 2 && Math.abs(shape.at[1] - offsetY * scale) < height / 2
      );
    });
    return node?.name ?? null;
  }
}
