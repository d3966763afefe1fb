// The row above the plane: classes, tools, history.

import { button, element, fill, icon, nameOf, refill } from "../dom.js";
/** @import { Stage } from "./stage.js" */
import { Controls } from "../panels/controls.js";

const MOST_NAMED_CLASSES = 6;

export class Toolbar {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { words } = stage;
    this.classes = element("div", { class: "classes", role: "group", "aria-label": words.classes });
    this.tools = element("div", { class: "tools", role: "group", "aria-label": words.tools });
    this.undo = button(words.undo, () => stage.editor.undo(), icon("undo"));
    this.redo = button(words.redo, () => stage.store.redo(), icon("redo"));
    this.clear = button(words.clear, () => stage.hand.edit("clear"), icon("clear"));
    const keys = button(words.keys, () => stage.help.showModal(), icon("keys"));
    const present = button(
      words.present,
      () => stage.presenter.start(),
      icon("present"),
      element("span", {}, words.present),
    );
    keys.className = "keys";
    present.className = "present";
    const actions = element("div", { class: "actions" }, this.undo, this.redo, this.clear, keys, present);
    /** The page's own controls are out of sight in present mode. */
    this.controls = new Controls(stage.editor, "row", (text) => stage.flash(text));
    this.element = element("div", { class: "toolbar" }, this.classes, this.tools, this.controls.element, actions);
  }

  update() {
    const { stage } = this;
    const { classes, ...scene } = stage.store.scene;
    const { tools } = stage.data;
    refill(this.classes, [classes, stage.looks, stage.frame?.named, tools], () => this.#classButtons());
    refill(this.tools, tools, () => (tools.length > 1 ? tools.map((tool) => this.#toolButton(tool)) : []));
    classes.forEach((_label, code) => {
      this.classes.children[code].setAttribute(
        "aria-pressed",
        String(code === stage.hand.code && stage.hand.may("add")),
      );
    });
    [...this.tools.children].forEach((each, i) => {
      each.setAttribute("aria-pressed", String(tools[i] === stage.hand.tool));
    });
    this.element.classList.toggle("crowded", classes.map(String).join("____").length > 34);
    this.undo.disabled = !stage.store.undos.length;
    this.redo.disabled = !stage.store.redos.length;
    this.undo.hidden = this.redo.hidden = !stage.data.history && !stage.presenter.on;
    this.clear.disabled = !stage.setup.cleared.some((field) => /** @type {string} */ (scene[field]).length);
    this.clear.hidden = !stage.hand.may("spray");
  }

  #classButtons() {
    const { stage } = this;
    const { classes } = stage.store.scene;
    const buttons = classes.map((label, code) => {
      const [name, number] = [nameOf(label), String(code + 1)];
      const named = classes.length <= MOST_NAMED_CLASSES || name.length <= 2;
      const text = [stage.write(element("span", { class: "name" }), named ? name : number)];
      // Machines are called by the classes' places, unless those could be taken for their names.
      if (classes.length <= MOST_NAMED_CLASSES && !stage.frame?.named && name !== number)
        text.push(element("small", {}, `(${number})`));
      return button(
        fill(stage.words.pickClass, { name }),
        () => stage.hand.chooseClass(code),
        stage.marker(code),
        ...text,
      );
    });
    if (stage.hand.may("relabel") && classes.length < stage.setup.limits.classes) {
      buttons.push(button(stage.words.addClass, () => stage.hand.addClass(), icon("plus")));
    }
    return buttons;
  }

  /** @param {string} tool */
  #toolButton(tool) {
    const [name, help] = this.stage.words.tool[tool];
    const made = button(name, () => this.stage.hand.chooseTool(tool), icon(tool), element("span", {}, name));
    made.title = help;
    made.dataset.tool = tool;
    return made;
  }
}
