// Makers for what a page shows besides its inputs. See svmviz/live/pages/content.py.

/** @import { Cell, Maker, Span } from "../types.js" */
import { element, fill, refill, setText, symbol } from "../dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
const MATH_ELEMENT = /^(math|m[a-z]+|none)$/;
const UNSAFE_ATTRIBUTE = /^(on|href|src|xlink|style|id|class)/i;

/**
 * @param {Span} span
 * @param {string} text one line of it
 */
function spanNode({ style, tip }, text) {
  if (style === "bold") return element("strong", {}, text);
  if (style === "machine") return symbol(text);
  if (style !== "term" || !tip) return text;
  const meaning = element("span", { class: "meaning", role: "tooltip" }, element("b", {}, tip[0]), tip[1]);
  return element("span", { class: "term", tabindex: "0" }, text, meaning);
}

/**
 * Return pieces of styled text as paragraphs. Each line break starts a new one.
 * @param {Span[]} spans
 */
function paragraphs(spans) {
  const made = [element("p")];
  for (const span of spans) {
    span.text.split("\n").forEach((line, number) => {
      if (number > 0) made.push(element("p"));
      made[made.length - 1].append(spanNode(span, line));
    });
  }
  return made;
}

/**
 * Returns a copy that holds nothing but MathML's own elements, and text.
 * @param {Node} node
 * @returns {Node | string}
 */
function mathOnly(node) {
  if (!(node instanceof Element) || !MATH_ELEMENT.test(node.localName)) return node.textContent ?? "";
  const copy = document.createElementNS(MATHML, node.localName);
  for (const { name, value } of node.attributes) if (!UNSAFE_ATTRIBUTE.test(name)) copy.setAttribute(name, value);
  copy.append(...[...node.childNodes].map(mathOnly));
  return copy;
}

/**
 * @param {Cell} cell
 * @param {number} column
 */
function tableCell({ text, look = "", colour = "" }, column) {
  const made = column ? element("td", { class: look }, text) : element("th", { scope: "row", class: look }, text);
  made.style.background = colour;
  return made;
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

/** @type {Record<string, Maker>} */
export const CONTENT = {
  /** Make a heading. */
  headline() {
    const root = element("div");
    return {
      root,
      show({ label, level }) {
        refill(root, [label, level], () => [element(level === 2 ? "h2" : "h3", {}, label)]);
      },
    };
  },

  prose() {
    const root = element("div");
    return { root, show: ({ value }) => refill(root, value, () => paragraphs(value)) };
  },

  mathml() {
    const root = element("div", { tabindex: "-1" });
    const parse = (/** @type {string} */ markup) => new DOMParser().parseFromString(markup, "text/html").body;
    return { root, show: ({ value }) => refill(root, value, () => [...parse(value).childNodes].map(mathOnly)) };
  },

  /** Make a box of text that cannot be edited, with a Copy button. */
  listing(_send, panel) {
    const input = element("textarea", { readonly: "", spellcheck: "false" });
    const copy = element("button", { type: "button", class: "button" });
    input.onfocus = () => input.rows === 1 && input.select();
    copy.onclick = () => {
      input.select();
      // navigator.clipboard is missing over plain HTTP, which is how a class reaches a laptop.
      if (document.execCommand("copy")) setText(copy, panel.editor.host.setup.words.page.copied);
      copy.focus();
    };
    return {
      root: element("div", {}, input, copy),
      input,
      show(control) {
        input.ariaLabel = control.label;
        if (input.value === control.value && copy.textContent) return;
        input.value = control.value;
        input.rows = Math.min(control.lines ?? 9, control.value.trimEnd().split("\n").length);
        setText(copy, control.copy || panel.editor.host.setup.words.page.copy);
      },
    };
  },

  /** Make a progress bar with a label. */
  meter() {
    const caption = element("span");
    const bar = element("progress", { max: "1" });
    return {
      root: element("label", {}, caption, bar),
      show({ label, value }) {
        setText(caption, label);
        bar.value = value;
      },
    };
  },

  "data-table"(send, panel) {
    const caption = element("p");
    const head = element("tr");
    const body = element("tbody");
    const table = element("table", {}, element("thead", {}, head), body);
    const scroller = element("div", { class: "scroller", tabindex: "0", role: "group" }, table);
    const cue = element("p", { class: "cue" });
    const showCue = () => {
      const tooWide = scroller.scrollWidth > scroller.clientWidth + 1;
      setText(cue, tooWide ? panel.editor.host.setup.words.page.moreColumns : "");
    };
    const observer = new ResizeObserver(showCue);
    observer.observe(scroller);
    observer.observe(table);
    let lastChosen = -1;
    return {
      root: element("div", {}, caption, cue, scroller),
      close: () => observer.disconnect(),
      show({ label, spoken, headings = [], value, clickable, chosen, height }) {
        const rows = /** @type {Cell[][]} */ (value);
        setText(caption, label);
        scroller.ariaLabel = spoken ?? (label || headings.join(", "));
        scroller.style.maxHeight = height ? `calc(${height}px * var(--zoom))` : "";
        table.classList.toggle("clickable", Boolean(clickable));
        refill(head, headings, () => headings.map((text) => element(text ? "th" : "td", { scope: "col" }, text)));
        refill(body, rows, () => rows.map((row) => element("tr", {}, ...row.map(tableCell))));
        [...body.rows].forEach((row, number) => {
          row.classList.toggle("chosen", number === chosen);
          row.onclick = clickable ? () => send(String(number)) : null;
        });
        scroller.onkeydown = (event) => {
          const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
          if (!clickable || !step) return;
          event.preventDefault();
          send(String(Math.max(0, Math.min(rows.length - 1, (chosen ?? -1) + step))));
        };
        const row = body.rows[chosen ?? -1];
        if (row && chosen !== lastChosen) {
          const offset = row.offsetTop - scroller.scrollTop;
          const hidden = offset < head.offsetHeight || offset > scroller.clientHeight - row.offsetHeight;
          if (hidden) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 2;
        }
        lastChosen = chosen ?? -1;
      },
    };
  },

  /** It sends the file's name and its contents in base64. The control's value is the name to show. */
  file(send, panel) {
    const { setup } = panel.editor.host;
    const input = element("input", { type: "file", hidden: "" });
    const chooser = element("button", { type: "button", class: "button" });
    const caption = element("span");
    const note = element("small", { role: "status" });
    const zone = element("div", {}, chooser, note, input);
    const megabytes = { size: setup.limits.file / 1e6 };
    const take = async (/** @type {File | undefined} */ file) => {
      if (!file) return;
      if (file.size > setup.limits.file) setText(note, fill(panel.editor.host.setup.words.page.tooLarge, megabytes));
      else send({ name: file.name, base64: await base64Of(file) });
      input.value = "";
    };
    chooser.onclick = () => input.click();
    input.onchange = () => take(input.files?.[0]);
    zone.ondragover = (event) => event.preventDefault();
    zone.ondrop = (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files[0]);
    };
    return {
      root: element("div", {}, caption, zone),
      input,
      show({ label, value, accept = "" }) {
        const words = panel.editor.host.setup.words.page;
        setText(caption, label);
        setText(chooser, words.chooseFile);
        setText(note, value || fill(words.dropFile, megabytes));
        input.accept = accept;
      },
    };
  },

  /** A QR code, or any image that Python has made. The value is a data URL. */
  image() {
    const root = element("img");
    return {
      root,
      show({ label, value }) {
        root.alt = label;
        if (root.getAttribute("src") !== value) root.src = value;
      },
    };
  },
};
