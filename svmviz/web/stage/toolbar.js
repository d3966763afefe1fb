// The row above the plane: the classes, the common tools, a menu of the others, Undo and Present.

/** @import { Scene, Setup } from "../types.js" */
/** @import { Actions } from "./actions.js" */
/** @import { StageState } from "./state.js" */
/** @import { ToolState } from "./tools.js" */
/** @import { Typesetter } from "./typesetter.js" */
import { button, element, fill, nameOf, refill } from "../dom.js";
import { menu, namedButton, presentButton } from "./buttons.js";

const COMMON_TOOLS = ["add", "erase", "probe"];
const MOST_UNFOLDED_TOOLS = 4; // A page that allows no more tools than this shows them all.
const MOST_NAMED_CLASSES = 6;
const ZOOM = 1.5;

export class Toolbar {
  /** The tool from the menu that was used last. It keeps a place in the row. */
  #recentTool = "";
  #state;
  #tools;
  #typesetter;
  #setup;

  /**
   * @param {object} parts
   * @param {StageState} parts.state
   * @param {ToolState} parts.tools
   * @param {Actions} parts.actions
   * @param {Typesetter} parts.typesetter
   * @param {Setup} parts.setup
   * @param {HTMLElement} parts.pageControls the page's own controls, for present mode
   * @param {{ onPresent(): void, onHelp(): void }} parts.events
   */
  constructor({ state, tools, actions, typesetter, setup, pageControls, events }) {
    this.#state = state;
    this.#tools = tools;
    this.#typesetter = typesetter;
    this.#setup = setup;
    const { words } = setup;

    this.classes = element("div", { class: "classes", role: "group", "aria-label": words.classes });
    this.shownTools = element("div", { class: "shown" });
    this.foldedTools = element("div", { class: "section" });
    this.menu = menu(words.more);
    this.addClass = this.#menuItem(words.addClass, "plus", () => actions.addClass());
    this.foldedRedo = namedButton(words.redo, "redo", () => state.store.redo());
    this.foldedRedo.classList.add("redo");
    this.clear = this.#menuItem(words.clear, "clear", () => actions.askPython("clear"));
    // The menu stays open while zooming, which often takes several clicks.
    const looking = [
      namedButton(words.zoomIn, "plus", () => actions.zoomBy(ZOOM)),
      namedButton(words.zoomOut, "minus", () => actions.zoomBy(1 / ZOOM)),
      this.#menuItem(words.fit, "fit", () => actions.fit()),
      this.#menuItem(words.keys, "keys", events.onHelp),
    ];
    this.menu.list.append(
      this.foldedTools,
      element("div", { class: "section" }, this.foldedRedo, this.addClass, this.clear),
      element("div", { class: "section" }, ...looking),
    );
    const toolGroup = element("div", { class: "tools", role: "group", "aria-label": words.tools });
    toolGroup.append(this.shownTools, this.menu.opener, this.menu.list);

    this.undo = namedButton(words.undo, "undo", () => state.editor.undo());
    this.redo = namedButton(words.redo, "redo", () => state.store.redo());
    this.redo.classList.add("redo");
    const present = presentButton(words, events.onPresent);
    const history = element("div", { class: "actions" }, this.redo, this.undo, present);
    this.element = element("div", { class: "toolbar" }, this.classes, toolGroup, pageControls, history);
  }

  /**
   * Return a button that closes the menu before it acts.
   * @type {(name: string, iconName: string, action: () => void) => HTMLButtonElement}
   */
  #menuItem(name, iconName, action) {
    return namedButton(name, iconName, () => {
      if (this.menu.list.matches(":popover-open")) {
        this.menu.list.hidePopover();
        this.menu.opener.focus();
      }
      action();
    });
  }

  /** Show, hide and disable the buttons to suit the scene, its history and the page's options. */
  update() {
    const { store, options, presenting } = this.#state;
    const { scene } = store;
    this.#showClasses(scene);
    this.#showTools();
    const showsHistory = options.history || presenting;
    this.undo.hidden = !showsHistory;
    this.undo.disabled = !store.undos.length;
    for (const redo of [this.redo, this.foldedRedo]) {
      redo.hidden = !showsHistory;
      redo.disabled = !store.redos.length;
    }
    // Until there is a history, Redo is unseen. It keeps its room, or the plane might jump at the first edit.
    this.redo.style.visibility = store.undos.length || store.redos.length ? "" : "hidden";
    this.addClass.hidden = !this.#tools.allows("relabel") || scene.classes.length >= this.#setup.limits.classes;
    this.clear.hidden = !this.#tools.allows("spray");
    this.clear.disabled = this.#setup.cleared.every((field) => /** @type {string} */ (scene[field]).length === 0);
  }

  /**
   * Show a button for each class. The class of the next new point is pressed.
   * @param {Scene} scene
   */
  #showClasses({ classes }) {
    const content = [classes, this.#typesetter.dependencies, this.#state.frame?.named];
    refill(this.classes, content, () => classes.map((_label, code) => this.#classButton(code)));
    const chosen = this.#tools.allows("add") ? this.#tools.code : -1;
    classes.forEach((_label, code) => {
      this.classes.children[code].setAttribute("aria-pressed", String(code === chosen));
    });
  }

  /**
   * Return the button that chooses a class for new points, with the class's marker and name.
   * @param {number} code the class's index
   */
  #classButton(code) {
    const { classes } = this.#state.store.scene;
    const name = nameOf(classes[code]);
    const number = String(code + 1);
    const hasRoom = classes.length <= MOST_NAMED_CLASSES;
    const text = hasRoom || name.length <= 2 ? name : number;
    const parts = [this.#typesetter.marker(code), this.#typesetter.write(element("span", { class: "name" }), text)];
    // A machine such as d12 is called after the classes' numbers, so the button shows the number too.
    if (hasRoom && !this.#state.frame?.named && name !== number) parts.push(element("small", {}, `(${number})`));
    return button(fill(this.#setup.words.pickClass, { name }), () => this.#tools.chooseClass(code), ...parts);
  }

  /** Show the tools that the page allows. If they are many, the rare ones are folded away, except the last one used. */
  #showTools() {
    const allowed = this.#state.options.tools;
    const { tool } = this.#tools;
    if (!COMMON_TOOLS.includes(tool)) this.#recentTool = tool;
    const isFolding = allowed.length > MOST_UNFOLDED_TOOLS;
    const folded = allowed.filter((name) => isFolding && !COMMON_TOOLS.includes(name));
    const shown = allowed.filter((name) => allowed.length > 1 && !folded.includes(name));
    if (folded.includes(this.#recentTool)) shown.push(this.#recentTool);
    refill(this.shownTools, shown, () => shown.map((name) => this.#toolButton(name)));
    refill(this.foldedTools, folded, () => folded.map((name) => this.#toolButton(name)));
    shown.forEach((name, i) => {
      this.shownTools.children[i].setAttribute("aria-pressed", String(name === tool));
    });
  }

  /** @param {string} tool */
  #toolButton(tool) {
    const [name, help] = this.#setup.words.tool[tool];
    const made = this.#menuItem(name, tool, () => this.#tools.chooseTool(tool));
    made.title = help;
    made.dataset.tool = tool;
    return made;
  }
}
