// The table of what each machine says. The keyboard reaches it as one control, and the arrows go through its rows.

/** @import { Row, Setup } from "../types.js" */
/** @import { StageState } from "./state.js" */
/** @import { Typesetter } from "./typesetter.js" */
import { element, refill, setText, symbol } from "../dom.js";

export class MachineTable {
  #state;
  #typesetter;
  #body = element("tbody");
  #numberHeadings;

  /**
   * @param {StageState} state
   * @param {Typesetter} typesetter
   * @param {Setup["words"]} words
   */
  constructor(state, typesetter, words) {
    this.#state = state;
    this.#typesetter = typesetter;
    this.#numberHeadings = [
      element("th", { scope: "col", title: words.value, class: "number" }, "f(x)"),
      element("th", { scope: "col", title: words.distance, class: "number" }, words.distanceShort),
    ];
    const headings = [words.machine, words.says].map((word) => element("th", { scope: "col" }, word));
    const head = element("thead", {}, element("tr", {}, ...headings, ...this.#numberHeadings));
    const table = element("table", { role: "grid", "aria-label": words.point }, head, this.#body);
    this.element = element("div", { class: "machines" }, table);
    this.#body.onpointerleave = () => state.hover(null);
  }

  /**
   * Rows are changed in place, so that the one under the pointer or with the focus stays.
   * @param {Row[]} rows
   */
  update(rows) {
    this.element.hidden = !rows.length;
    const captions = rows.map((row) => row.caption);
    refill(this.#body, captions, () => rows.map((row, i) => this.#newRow(row, i === 0)));
    for (const heading of this.#numberHeadings) heading.hidden = rows[0]?.value === undefined;
    rows.forEach((row, i) => {
      this.#fillRow(this.#body.rows[i], row);
    });
  }

  /**
   * Return an empty row for a machine. Unless it is `fixed`, pointing at it shows that machine alone.
   * @type {(row: Row, isFirst: boolean) => HTMLTableRowElement}
   */
  #newRow({ name, caption, fixed }, isFirst) {
    const says = element("div", { class: "says" }, element("span"), element("span"));
    const line = element(
      "tr",
      { "data-machine": name, tabindex: isFirst ? "0" : "-1" },
      element("th", { scope: "row", "aria-label": caption }, symbol(caption)),
      element("td", {}, says),
      element("td", { class: "number" }),
      element("td", { class: "number" }),
    );
    line.onkeydown = (event) => this.#press(event, line);
    if (!fixed) {
      line.onclick = () => this.#state.pin(name);
      line.onpointerenter = (event) => this.#state.hover(event.pointerType === "touch" ? null : name);
    } else line.onpointerenter = () => this.#state.hover(null);
    return line;
  }

  /**
   * Write into the table's `line` what one machine says of the probe, with its value and its distance.
   * @type {(line: HTMLTableRowElement, row: Row) => void}
   */
  #fillRow(line, row) {
    const typesetter = this.#typesetter;
    const [, says, value, distance] = line.cells;
    const [marker, text] = says.children[0].children;
    line.className = row.idle ? "idle" : "";
    line.setAttribute("aria-selected", String(row.name === this.#state.store.scene.focus));
    refill(marker, [row.code, typesetter.dependencies], () =>
      typeof row.code === "number" ? [typesetter.marker(row.code)] : [],
    );
    typesetter.write(text, row.says);
    setText(value, row.value ?? "");
    setText(distance, row.distance ?? "");
    value.hidden = row.value === undefined;
    distance.hidden = row.value === undefined;
  }

  /**
   * Let Enter or Space choose a row of the table, and the arrow keys move between rows.
   * @type {(event: KeyboardEvent, line: HTMLTableRowElement) => void}
   */
  #press(event, line) {
    if (event.shiftKey || !["Enter", " ", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (!event.key.startsWith("Arrow")) {
      line.click();
      return;
    }
    const next = event.key === "ArrowUp" ? line.previousElementSibling : line.nextElementSibling;
    if (!(next instanceof HTMLElement)) return;
    for (const other of this.#body.rows) other.tabIndex = other === next ? 0 : -1;
    next.focus();
  }
}
