// One maker for each kind of input that Python describes (svmviz/live/controls/kinds.py).
// Each returns its element, and a function that shows a description in it without disturbing the user.

/** @import { Control, Maker } from "../types.js" */
import { button, element, icon, refill, setText } from "../dom.js";

const NOTCH = 0.05; // of a slider, in powers of ten
const BEYOND = 0.3; // the stretch at a slider's upper end that stands for ∞

/**
 * Return a control that is an input with its label. `show` puts the control's value into the input.
 * @type {(input: HTMLElement, show: (control: Control) => void) => ReturnType<Maker>}
 */
function labelled(input, show) {
  const caption = element("span");
  return {
    root: element("label", {}, caption, input),
    input,
    show(control) {
      setText(caption, control.label);
      input.ariaLabel = control.spoken ?? control.label;
      show(control);
    },
  };
}

/**
 * The second half of a double click would land on whatever has moved under the pointer.
 * @param {() => void} action
 */
export const once = (action) => (/** @type {MouseEvent} */ event) => event.detail > 1 || action();

/**
 * What is being typed is left alone, and is marked `data-typed` until it is sent.
 * @param {"input" | "textarea"} tag
 * @returns {Maker}
 */
const box = (tag) => (send, panel) => {
  const input = /** @type {HTMLInputElement} */ (element(tag, { spellcheck: "false", autocomplete: "off" }));
  if (tag === "input") input.type = "text";
  function sendTyped() {
    if (!input.hasAttribute("data-typed")) return;
    input.removeAttribute("data-typed");
    send(input.value);
  }
  input.oninput = () => input.toggleAttribute("data-typed", true);
  input.onchange = sendTyped;
  input.onblur = sendTyped;
  return labelled(input, ({ value, placeholder = "", local, submits, lines }) => {
    Object.assign(input, { placeholder, defaultValue: value });
    if (lines) input.setAttribute("rows", String(lines));
    input.toggleAttribute("data-local", Boolean(local));
    input.onkeydown = ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing || !submits) return;
      sendTyped();
      /** @type {HTMLElement | null} */ (panel.element.querySelector(`button[data-setting=${submits}]`))?.click();
    };
    if (!input.hasAttribute("data-typed") && input.value !== value) input.value = value;
  });
};
const text = box("input");

/** @type {Record<string, Maker>} */
export const INPUTS = {
  text,
  textarea: box("textarea"),

  /** One of some buttons. */
  choice(send) {
    const caption = element("span");
    const input = element("div", { role: "radiogroup" });
    return {
      root: element("div", {}, caption, input),
      input,
      show({ label, spoken = label, options = [], value }) {
        setText(caption, label);
        input.ariaLabel = spoken;
        refill(input, options, () =>
          options.map(([key, title]) => element("button", { type: "button", role: "radio", "data-value": key }, title)),
        );
        input.querySelectorAll("button").forEach((button, i) => {
          button.onclick = () => send(options[i][0]);
          button.ariaChecked = String(options[i][0] === value);
        });
      },
    };
  },

  /** Make a drop-down menu. */
  select(send) {
    const input = element("select");
    input.onchange = () => send(input.value);
    return labelled(input, ({ options = [], value, placeholder }) => {
      const none = placeholder ? [element("option", { value: "", disabled: "", hidden: "" }, placeholder)] : [];
      refill(input, [options, placeholder], () => [...none, ...options.map(([key, title]) => new Option(title, key))]);
      input.value = value;
    });
  },

  switch(send, panel) {
    const input = element("input", { type: "checkbox", role: "switch" });
    return labelled(input, ({ name, value, recalls }) => {
      input.checked = value;
      input.onchange = () => {
        if (recalls) panel.setLocal({ [`earlier_${name}`]: panel.editor.store.earlierValue(name) });
        send(input.checked);
      };
    });
  },

  colour(send) {
    const input = element("input", { type: "color" });
    input.onchange = () => send(input.value);
    return labelled(input, ({ value }) => Object.assign(input, { value }));
  },

  /** Buttons of which those in `value` are pressed. A click sends the one that was clicked. */
  toggles(send) {
    const caption = element("span");
    const input = element("div", { role: "group" });
    return {
      root: element("div", {}, caption, input),
      input,
      show({ label, options = [], value }) {
        setText(caption, label);
        input.ariaLabel = label;
        refill(input, options, () =>
          options.map(([key, title]) => element("button", { type: "button", "data-value": key }, title)),
        );
        input.querySelectorAll("button").forEach((button, i) => {
          const click = () => send(options[i][0]);
          button.onclick = value ? click : once(click); // without a value, a click moves the buttons about
          button.ariaPressed = value ? String(value.includes(options[i][0])) : null;
        });
      },
    };
  },

  /** Make a button. It goes to another page, or sends its click to Python. */
  button(send, panel) {
    const input = element("button", { type: "button" });
    return {
      root: input,
      input,
      show({ label, spoken = label, icon: name, disabled = false, go, repeats, current }) {
        if (go) input.onclick = () => panel.editor.host.carryOut?.({ go });
        else input.onclick = repeats ? () => send("") : once(() => send(null));
        input.ariaCurrent = current ? "step" : null;
        refill(input, [label, name], () => [name ? icon(name) : label]);
        Object.assign(input, { ariaLabel: spoken, disabled });
      },
    };
  },

  /** On a logarithmic scale, solved as it is scrubbed, with a box to type in. */
  slider(send, panel) {
    const box = text(send, panel);
    const range = element("input", { type: "range" });
    const note = element("small");
    box.input?.before(range);
    box.root.append(note);
    const root = element("div", {}, ...box.root.childNodes);
    return {
      root,
      input: box.input,
      show(control) {
        const { name, position = 0, endless, help } = control;
        const [least, most] = control.span ?? [0, 1];
        const valueAt = (/** @type {number} */ power) =>
          power > most + BEYOND / 2 ? "inf" : Number((10 ** Math.min(power, most)).toPrecision(2));
        Object.assign(range, { min: least, max: most + (endless ? BEYOND : 0), step: NOTCH, ariaLabel: help });
        range.ariaValueText = control.value;
        if (!panel.scrubbing) range.valueAsNumber = position > most && endless ? most + BEYOND : position;
        range.oninput = () => panel.scrub({ [name]: valueAt(range.valueAsNumber) });
        // One notch would still be within the stretch that stands for ∞, so a key leaves it in one step.
        range.onkeydown = ({ key }) => {
          const down = ["ArrowLeft", "ArrowDown", "PageDown"].includes(key);
          const up = ["ArrowRight", "ArrowUp", "PageUp"].includes(key);
          if (endless && down && range.valueAsNumber > most) range.valueAsNumber = most + NOTCH;
          else if (endless && up && range.valueAsNumber > most - NOTCH / 2) range.valueAsNumber = most + BEYOND - NOTCH;
        };
        range.onchange = range.onpointerup = () => panel.scrub(null);
        root.dataset.slider = name;
        setText(note, control.note ?? "");
        box.show(control);
        root.style.setProperty("--digits", String(control.value.length));
      },
    };
  },

  words() {
    const root = element("p");
    return { root, show: ({ label }) => setText(root, label) };
  },

  row() {
    const root = element("div");
    return { root, holder: root, show() {} };
  },

  fold() {
    const summary = element("summary");
    const holder = element("div", { class: "column" });
    return { root: element("details", {}, summary, holder), holder, show: ({ label }) => setText(summary, label) };
  },

  /** Make a button that opens a small box of controls below itself. */
  popover() {
    const holder = element("div", { class: "column", popover: "" });
    const opener = Object.assign(element("button", { type: "button" }), { popoverTargetElement: holder });
    holder.onbeforetoggle = () => {
      const { left, bottom } = opener.getBoundingClientRect();
      holder.style.cssText = `--left: ${left}px; top: ${bottom + 4}px; max-height: ${innerHeight - bottom - 12}px`;
    };
    return {
      root: element("div", {}, opener, holder),
      holder,
      show({ label, icon: name }) {
        refill(opener, [label, name], () => [name ? icon(name) : label]);
        opener.ariaLabel = label;
      },
    };
  },

  /** Make the Undo and Redo buttons. */
  history(_send, panel) {
    const { undo, redo } = panel.editor.host.setup.words;
    const back = button(undo, () => panel.editor.undo(), icon("undo"));
    const forth = button(redo, () => panel.editor.store.redo(), icon("redo"));
    return {
      root: element("div", {}, back, forth),
      show() {
        back.disabled = !panel.editor.store.undos.length;
        forth.disabled = !panel.editor.store.redos.length;
      },
    };
  },
};
INPUTS.table = INPUTS.row;
