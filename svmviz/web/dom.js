// Building elements. Text only ever goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Each icon is one stroked path in a 24 × 24 box.
 * @type {Record<string, string>}
 */
const ICONS = {
  add: "M12 4a8 8 0 1 0 .01 0M12 8.5v7M8.5 12h7",
  spray: "M5 11h7v10H5zM7 11V7h3v4M14 6h.01M17 4h.01M17 8h.01M20 3h.01M20 6h.01M20 9h.01",
  erase: "M9 20l-5-5 10-10 7 7-8 8zM9 10l7 7M9 20h11",
  relabel: "M4 4h8l9 9-8 8-9-9zM8.5 8.5h.01",
  probe: "M12 6a6 6 0 1 0 .01 0M12 2v7M12 15v7M2 12h7M15 12h7",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  test: "M12 5a7 7 0 1 0 .01 0M9 12l2 2.5 4-5",
  weigh: "M7 9h10l3 11H4zM12 4a2.5 2.5 0 1 0 .01 0",
  note: "M10 4h11M15.5 4v10M10 14l-6 6M4 15v5h5",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  shelf: "M3 6h7l2 3h9v11H3z",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  swap: "M4 9h15l-4-4M20 15H5l4 4",
  rename: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 12h.01",
  present: "M3 4h18v12H3zM12 16v4M8 20h8M10.5 7.5l4 2.5-4 2.5z",
  close: "M6 6l12 12M18 6L6 18",
  next: "M9 5l7 7-7 7",
  back: "M15 5l-7 7 7 7",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2zM20 14h.01M14 20h.01",
  keys: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8",
};

/**
 * Return an SVG element with one path. Screen readers skip it.
 * @param {number[]} box
 * @param {string} steps
 */
export function drawing(box, steps) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", box.join(" "));
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", steps);
  svg.append(path);
  return svg;
}

/** @param {string} name */
export function icon(name) {
  return drawing([0, 0, 24, 24], ICONS[name]);
}

/**
 * Return a button that calls `action` when it is clicked.
 * @param {string} label
 * @param {() => void} action
 * @param {...(Node | string)} children what it shows; the label itself if there are none
 */
export function button(label, action, ...children) {
  const attributes = { type: "button", "aria-label": label, title: label };
  const made = children.length
    ? element("button", attributes, ...children)
    : element("button", { type: "button", class: "worded" }, label);
  made.onclick = action;
  return made;
}

/**
 * @param {string} title
 * @param {string} close the word for it
 * @param {...Node} content
 */
export function dialog(title, close, ...content) {
  const closer = button(close, () => made.close(), icon("close"));
  const heading = element("div", { class: "heading" }, element("h2", {}, title), closer);
  const made = element("dialog", { "aria-label": title }, heading, ...content);
  return made;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Return a button that asks for a file, and its hidden input.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} take
 */
export function filePicker(label, accept, take) {
  const input = element("input", { type: "file", accept, hidden: "" });
  input.onchange = async () => {
    if (input.files?.[0]) await take(input.files[0]);
    input.value = "";
  };
  return [button(label, () => input.click()), input];
}

/**
 * Return a machine's name, such as d12, with its subscript.
 * @param {string} name
 */
export function symbol(name) {
  const sub = element("sub", {}, name.slice(1).replace("-", "–"));
  return element("span", { class: "symbol" }, element("i", {}, name[0]), sub);
}

/**
 * Return a class's name as Python writes it.
 * @param {import("./types.js").Label} label
 */
export function nameOf(label) {
  if (typeof label === "boolean") return label ? "True" : "False";
  const small = typeof label === "number" && label !== 0 && Math.abs(label) < 1e-4;
  return small ? label.toExponential().replace(/e-(\d)$/, "e-0$1") : String(label);
}

/**
 * @param {string} sentence
 * @param {Record<string, unknown>} values
 */
export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuild an element's children only when what they show has changed: frames come sixty times a second.
 * Returns whether it did.
 * @param {Element} parent
 * @param {unknown} content all that the children depend on
 * @param {() => (Node | string)[]} build
 */
export function refill(parent, content, build) {
  const key = JSON.stringify(content);
  if (shown.get(parent) === key) return false;
  shown.set(parent, key);
  const focused = [...parent.children].findIndex((child) => child.matches(":focus"));
  const wasLast = focused >= 0 && focused === parent.children.length - 1;
  parent.replaceChildren(...build());
  /** @type {HTMLElement | null} */ (wasLast ? parent.lastElementChild : parent.children[focused])?.focus();
  return true;
}
