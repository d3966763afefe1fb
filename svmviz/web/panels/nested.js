// Makers for the parts of a page that hold other parts. See svmviz/live/pages/structure.py.

/** @import { Control, Maker } from "../types.js" */
/** @import { App } from "../pages/app.js" */
import { dialog, element, refill, setText } from "../dom.js";
import { Stage } from "../stage/stage.js";
import { Controls } from "./controls.js";
import { INPUTS } from "./inputs.js";

/** @param {Controls} panel */
const appOf = (panel) => /** @type {App} */ (panel.editor.host);

/**
 * The editor of the slot that a control names, or else its parent's.
 * @param {Control} control
 * @param {Controls} parent
 */
const editorFor = ({ start }, parent) => (start ? appOf(parent).editorOf(start) : parent.editor);

/** @type {Record<string, Maker>} */
export const NESTED = {
  column: INPUTS.row,
  split: INPUTS.row,

  /** Make a panel inside another. It asks Python for its own controls, and only while it can be seen. */
  panel(_send, parent) {
    const inner = new Controls(parent.editor, "column", parent.say);
    inner.surroundings.lazy = true;
    let first = true;
    return {
      root: element("div", {}, inner.element),
      close: () => inner.close(),
      show(control) {
        const { names = [], query = {}, remembers = [], height, look = "" } = control;
        inner.element.className = `controls ${look.includes("row") ? look : "column"}`;
        Object.assign(inner.surroundings, { query, remembers, height });
        inner.update(names, editorFor(control, parent));
        // The static site sends a panel's first contents along with it, to be shown while Python loads.
        if (first && control.controls) inner.show(control.controls);
        first = false;
      },
    };
  },

  /** The stage stays from one lesson's step to the next, or present mode would end with the step. */
  "stage-holder"(_send, parent) {
    const app = appOf(parent);
    const root = element("div");
    /** @type {Stage | undefined} */
    let stage;
    let language = "";
    function close() {
      stage?.close();
      stage?.element.remove();
      if (app.stage === stage) app.stage = null;
    }
    return {
      root,
      close,
      show(control) {
        const editor = editorFor(control, parent);
        const data = /** @type {NonNullable<Control["stage"]>} */ (control.stage);
        const earlier = stage;
        if (!stage || language !== app.setup.language) {
          close();
          stage = new Stage(root, editor, data);
          language = app.setup.language;
        }
        stage.update(data, editor);
        if (earlier && earlier !== stage) stage.takeOver(earlier);
        app.showsStage(stage, parent);
      },
    };
  },

  /** It shows nothing. Its value is carried out once. */
  effect(_send, parent) {
    const root = element("div", { hidden: "" });
    return { root, show: ({ value }) => queueMicrotask(() => appOf(parent).carryOut(value)) };
  },

  /** Make a button that opens a dialog of controls. */
  dialog(_send, parent) {
    const holder = element("div", { class: "column" });
    const opener = element("button", { type: "button", class: "button" });
    const box = dialog("", parent.editor.host.setup.words.close, holder);
    opener.onclick = () => {
      box.showModal();
      appOf(parent).refreshPanels();
    };
    box.onclose = () => appOf(parent).refreshPanels();
    return {
      root: element("div", {}, opener, box),
      input: opener,
      holder,
      show({ label }) {
        const [title, closer] = box.children[0].children;
        setText(opener, label);
        setText(title, label);
        box.ariaLabel = label;
        closer.ariaLabel = parent.editor.host.setup.words.close;
      },
    };
  },

  /** On a phone, one that has a label opens from the bottom of the window. */
  sheet() {
    const holder = element("div", { class: "column" });
    const handle = element("button", { type: "button", class: "handle", "aria-expanded": "false" });
    handle.onclick = () => {
      handle.ariaExpanded = String(handle.ariaExpanded !== "true");
    };
    /** @type {unknown} */
    let subject;
    return {
      root: element("div", {}, handle, holder),
      holder,
      show({ label, about }) {
        setText(handle, label);
        handle.hidden = !label;
        if (about !== subject) holder.scrollTop = 0;
        subject = about;
      },
    };
  },

  /** On a phone, what belongs beside the plane stands under it, behind the sheet. This button goes there and back. */
  jump(_send, parent) {
    const app = appOf(parent);
    const root = element("button", { type: "button" });
    let labels = { there: "", back: "" };
    let isThere = false;
    const showLabel = () => setText(root, isThere ? labels.back : labels.there);
    root.onclick = () => {
      isThere = !isThere;
      const sideView = app.stage?.element.querySelector(".beside") ?? app.stage?.side.element;
      const target = isThere ? sideView : app.element;
      target?.scrollIntoView();
      showLabel();
    };
    return {
      root,
      show({ label, value }) {
        labels = { there: label, back: value };
        showLabel();
      },
    };
  },

  /** Make a row of tabs. Only the chosen tab's control is shown. */
  tabs(_send, parent) {
    const list = element("div", { role: "tablist" });
    const holder = element("div", { role: "tabpanel" });
    let chosen = 0;
    function showChosen() {
      [...list.children].forEach((tab, number) => {
        tab.ariaSelected = String(number === chosen);
        holder.children[number]?.toggleAttribute("hidden", number !== chosen);
      });
      holder.ariaLabel = list.children[chosen]?.textContent ?? "";
    }
    /**
     * @param {string} label
     * @param {number} number
     */
    function tab(label, number) {
      const made = element("button", { type: "button", role: "tab" }, label);
      made.onclick = () => {
        chosen = number;
        showChosen();
        appOf(parent).refreshPanels();
        holder.scrollIntoView({ block: "nearest" });
      };
      return made;
    }
    return {
      root: element("div", {}, list, holder),
      holder,
      filled: showChosen,
      show({ controls = [] }) {
        const labels = controls.map(({ label }) => label);
        refill(list, labels, () => labels.map(tab));
        chosen = Math.min(chosen, labels.length - 1);
      },
    };
  },
};
