// The stage puts its parts together, asks for a frame whenever anything changes, and paints what comes back.

/** @import { Frame, StageData, XY } from "../types.js" */
/** @import { Editor } from "../panels/editor.js" */
import { element, setText } from "../dom.js";
import { Frames } from "../net/frames.js";
import { NextFrame } from "../net/next_frame.js";
import { Controls } from "../panels/controls.js";
import { Actions } from "./actions.js";
import { keysDialog, NoteDialog } from "./dialogs.js";
import { currentDisplay, firstDisplay, showsSide } from "./display.js";
import { Footer } from "./footer.js";
import { Gestures } from "./gestures.js";
import { Keyboard } from "./keyboard.js";
import { arrange, readTheme } from "./layout.js";
import { Messages } from "./messages.js";
import { Plane } from "./plane.js";
import { Presenter } from "./presenter.js";
import { Side } from "./side.js";
import { StageState } from "./state.js";
import { Toolbar } from "./toolbar.js";
import { ToolState } from "./tools.js";
import { Typesetter } from "./typesetter.js";

export class Stage {
  /** @type {Plane[]} */
  planes = [];
  element = element("div", { class: "svmviz stage", "data-testid": "stage", "data-frame": "0", "data-busy": "true" });
  grid = element("div", { class: "planes" });
  messages = new Messages();
  #hint = element("p", { class: "hint" });
  #description = element("p", { class: "unseen", "aria-live": "polite", "data-testid": "description" });
  #beside = element("section", { class: "beside", "data-testid": "beside" });
  #resizes = new ResizeObserver(() => this.layOut());
  /** What the layout of a comparison was made for: its number of panels, and whether they have verdicts. */
  #layoutKey = "";
  #nextFrame = new NextFrame();
  #paintedFrames = 0;
  #hasNewPicture = false;
  #hasNewWords = false;
  #animationFrame = 0;
  /** The options as the page gave them, before present mode changes any. */
  #pageOptions;
  #state;
  #typesetter;
  #actions;

  /**
   * @param {ShadowRoot | HTMLElement} parent
   * @param {Editor} editor
   * @param {StageData} options see STAGE in svmviz/live/setup.py
   */
  constructor(parent, editor, options) {
    const { setup } = editor.host;
    const { words } = setup;
    const say = (/** @type {string} */ text) => this.flash(text);
    const state = new StageState(editor, options, this.refresh);
    const typesetter = new Typesetter(state, setup);
    const tools = new ToolState(state, () => {
      this.flash("");
      this.repaint();
    });
    const actions = new Actions({ state, tools, setup, say });
    this.host = editor.host;
    this.setup = setup;
    this.tools = tools;
    this.#pageOptions = options;
    this.#state = state;
    this.#typesetter = typesetter;
    this.#actions = actions;

    this.frames = new Frames(state, {
      display: () => this.#display(),
      onFrame: (frame) => {
        this.show(frame);
        this.#prepareNextStep();
      },
      onProgress: this.refresh,
      onError: say,
    });
    this.controls = {
      sliders: new Controls(editor, "row sliders", say),
      presented: new Controls(editor, "row", say),
      beside: new Controls(editor, "column", say),
      advice: new Controls(editor, "column advice", say),
    };
    const keys = keysDialog(words);
    const onHelp = () => keys.showModal();
    this.noteDialog = new NoteDialog(editor, words, say);
    this.keyboard = new Keyboard({
      state,
      tools,
      actions,
      words,
      helpers: {
        pick: (pixel, reach) => this.planes[0].pick(pixel, reach, tools.movable),
        announce: (text) => this.messages.announce(text),
        onNewNote: () => this.noteDialog.open(state.editor),
        onHelp,
      },
    });
    this.presenter = new Presenter({
      root: this.element,
      state,
      typesetter,
      words,
      helpers: {
        onSwitch: () => {
          this.keyboard.reset();
          this.update();
        },
        onChange: this.refresh,
        focusPlane: () => this.planes[0].canvas.focus(),
        hasSelection: () => Boolean(this.keyboard.selected),
      },
    });
    this.toolbar = new Toolbar({
      state,
      tools,
      actions,
      typesetter,
      setup,
      pageControls: this.controls.presented.element,
      events: { onPresent: () => this.presenter.start(), onHelp },
    });
    this.footer = new Footer({ state, typesetter, setup, sliders: this.controls.sliders.element });
    this.side = new Side({ state, tools, actions, typesetter, setup, advice: this.controls.advice.element });

    this.#assemble();
    this.element.append(keys);
    parent.append(this.element);
    this.#listen();
    actions.followLanguage();
  }

  /** Put the stage's parts into its element, in the order in which Tab visits them. */
  #assemble() {
    const { message, waiting, spoken } = this.messages;
    const board = element("div", { class: "board" }, this.grid, message, waiting);
    const main = element("div", { class: "main" }, this.#hint, board, this.footer.element);
    this.#beside.append(this.controls.beside.element);
    this.element.append(this.presenter.element, this.toolbar.element, main, this.side.element);
    this.element.append(spoken, this.#description, this.noteDialog.element);
  }

  /** Start listening to changes of size, to keys, and to the state of the connection to Python. */
  #listen() {
    this.#resizes.observe(this.grid);
    this.#resizes.observe(this.side.body);
    addEventListener("resize", this.layOut);
    this.grid.onkeyup = () => this.keyboard.release();
    this.grid.addEventListener("focusout", this.repaint);
    this.host.transport.listeners.add(this.#onTransport);
  }

  get editor() {
    return this.#state.editor;
  }

  get store() {
    return this.#state.store;
  }

  /** The stage's options. */
  get data() {
    return this.#state.options;
  }

  get frame() {
    return this.#state.frame;
  }

  /**
   * The size of each plane, in the picture's pixels.
   * @returns {XY}
   */
  get size() {
    return this.#state.size;
  }

  /** Take new options, or the editor of another scene. */
  update(pageOptions = this.#pageOptions, editor = this.editor) {
    this.#pageOptions = pageOptions;
    const options = this.presenter.on ? { ...pageOptions, ...pageOptions.presented } : pageOptions;
    const isAnotherScene = editor !== this.editor;
    this.store.listeners.delete(this.refresh);
    this.#state.options = options;
    this.#state.editor = editor;
    this.store.listeners.add(this.refresh);
    if (isAnotherScene) this.#arrive();

    const beside = options.beside ?? [];
    this.controls.sliders.update(options.sliders, editor);
    this.controls.sliders.element.hidden = !options.sliders.length;
    this.controls.presented.update(this.presenter.on ? options.controls : [], editor);
    this.controls.beside.update(beside, editor);
    if (!beside.length) this.#beside.remove();
    else if (!this.#beside.parentNode) this.side.element.after(this.#beside);
    this.layOut();
  }

  /** Another scene has come, such as the next slide. */
  #arrive() {
    this.presenter.arrive();
    this.controls.advice.update([], this.editor);
    this.frames.cancel();
    const prepared = this.#nextFrame.take(this.editor, this.#display());
    if (prepared) this.show(prepared);
    else {
      // The old picture stays until the new one comes, but its build-up no longer counts.
      for (const panel of this.frame?.panels ?? []) panel.reveal = undefined;
    }
    this.#actions.followLanguage();
  }

  /**
   * Carry on from the stage that stood here in another language.
   * @param {Stage} previous
   */
  takeOver(previous) {
    this.tools.chooseClass(previous.tools.code);
    this.tools.chooseTool(previous.tools.tool);
    if (previous.presenter.on) this.presenter.start();
  }

  /** End any drag, stop all listeners and requests, and close the stage's controls. */
  close() {
    this.store.finish();
    this.store.listeners.delete(this.refresh);
    this.host.transport.listeners.delete(this.#onTransport);
    for (const controls of [...Object.values(this.controls), this.noteDialog.controls]) controls.close();
    removeEventListener("resize", this.layOut);
    cancelAnimationFrame(this.#animationFrame);
    this.#resizes.disconnect();
    this.frames.cancel();
    this.#nextFrame.discard();
    this.messages.close();
  }

  /** @param {string} text to show over the plane for a few seconds */
  flash(text) {
    this.messages.flash(text);
  }

  /**
   * Act on a key that was pressed anywhere on the host's page. Returns whether it has a meaning here.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (this.presenter.press(event, target)) return true;
    if (!this.grid.contains(target) || !this.keyboard.press(event)) return false;
    this.repaint();
    return true;
  }

  layOut = () => {
    const state = this.#state;
    const count = state.options.compare ? state.store.scene.panels.length || this.setup.panels : 1;
    if (count !== this.planes.length) {
      while (this.planes.length < count) this.planes.push(this.#newPlane());
      this.planes.length = count;
      this.grid.replaceChildren(...this.planes.map((plane) => plane.element));
    }
    const { size, zoom } = arrange(this.element, this.grid, this.planes[0].surface, state);
    state.size = size;
    state.zoom = zoom;
    state.theme = readTheme(this.element);
    state.sideWidth = this.side.body.clientWidth;
    this.host.resized?.(this);
    this.refresh();
  };

  /** Return a new plane that answers to the mouse and to touch. */
  #newPlane() {
    const plane = new Plane(this.#state, this.#typesetter, this.setup);
    const events = {
      onPress: () => this.keyboard.reset(),
      onBrush: this.repaint,
      onNewNote: () => this.noteDialog.open(this.editor),
    };
    new Gestures(plane, { state: this.#state, tools: this.tools, actions: this.#actions, events });
    return plane;
  }

  /** Ask for a frame, since something that it depends on has changed. */
  refresh = () => {
    const { panels, probes } = this.store.scene;
    const layoutKey = this.data.compare ? `${panels.length} ${probes.length > 0}` : "single";
    if (layoutKey !== this.#layoutKey) {
      this.#layoutKey = layoutKey;
      this.layOut();
    }
    this.frames.request();
    this.repaint();
  };

  #display() {
    return currentDisplay(this.#state, this.presenter.display);
  }

  /** Once the present scene has its picture, ask for the picture of the next step or slide. */
  #prepareNextStep() {
    const { ahead } = this.data;
    if (!ahead || this.frames.busy || this.store.inGesture) return;
    this.#nextFrame.prepare(this.editor, ahead.scene, firstDisplay(this.#state, ahead.stage));
  }

  /**
   * Take a frame from Python. What it leaves out, as during a gesture, stays as it was.
   * @param {Frame} frame
   */
  show(frame) {
    const previous = this.frame;
    const panels = frame.panels.map((panel, i) => {
      const keepsWords = frame.terse && !panel.problem;
      return keepsWords ? { ...previous?.panels[i], problem: "", ...panel } : panel;
    });
    this.#state.frame = { ...previous, ...frame, panels };
    this.#hasNewPicture = true;
    if (!frame.terse) this.#hasNewWords = true;
    this.repaint();
  }

  repaint = () => {
    this.element.dataset.busy = "true";
    this.#animationFrame ||= requestAnimationFrame(() => this.#paint());
  };

  /** Paint every plane for this animation frame, and bring the words around them up to date. */
  #paint() {
    const { frame, store } = this.#state;
    const { dataset } = this.element;
    this.#animationFrame = 0;
    this.planes.forEach((plane, i) => {
      plane.panel = frame?.panels[i] ?? null;
      plane.paint(this.keyboard.cursor);
    });
    if (this.#hasNewWords || !store.inGesture) this.#showWords();
    this.#showWaiting();
    if (this.#hasNewPicture && frame) {
      if (frame.panels.some((panel) => !panel.problem)) this.#paintedFrames += 1;
      if (!frame.live) setText(this.#description, frame.description);
    }
    this.#hasNewPicture = false;
    dataset.frame = String(this.#paintedFrames);
    dataset.points = String(store.scene.points.length);
    this.#showStatus();
  }

  /** Update all the text around the plane from the current frame. */
  #showWords() {
    this.#hasNewWords = false;
    this.toolbar.update();
    this.footer.update();
    this.presenter.update();
    if (showsSide(this.data)) this.side.update();
    if (!this.frame?.live) this.#showAdvice();
  }

  /** The advice is asked for on its own, since checking it takes a few fits. A lesson's poor picture is on purpose. */
  #showAdvice() {
    const isWanted = Boolean(this.#state.panel?.poor) && !this.data.stepped && !this.presenter.on;
    const { advice } = this.controls;
    advice.element.hidden = !isWanted;
    if (isWanted !== advice.names.length > 0) advice.update(isWanted ? ["advice"] : [], this.editor);
  }

  #showWaiting() {
    const { busy, progress } = this.frames;
    if (!busy || this.#hasNewPicture || this.host.stopped) this.messages.stopWaiting();
    if (!busy || this.host.stopped) return;
    const count = progress && progress[1] > 1 ? ` ${progress.join(" / ")}` : "";
    this.messages.startWaiting(this.setup.words.solving + count);
  }

  #onTransport = () => {
    // The socket may have come back in the middle of a gesture.
    if (this.store.inGesture && this.host.transport.live) this.frames.request();
    this.presenter.takeWaitingSteps();
    this.#showStatus();
  };

  /** Show the hint, and set `data-busy`, which is false once the picture, the controls and the host have caught up. */
  #showStatus() {
    const { transport } = this.host;
    const hint = this.#hintText();
    setText(this.#hint, hint);
    this.#hint.title = hint;
    const awaitsPython = transport.live === null || transport.pending.size > 0 || !this.frame;
    const isBusy = awaitsPython || this.host.busy || this.#animationFrame || this.store.inGesture;
    this.element.dataset.busy = String(Boolean(isBusy));
  }

  /**
   * Return the hint above the plane: how to use the chosen tool, or that the connection is lost.
   * @returns {string}
   */
  #hintText() {
    const { words } = this.setup;
    const { tools, hint } = this.data;
    if (this.host.transport.live === false) return words.offline;
    if (!tools.length || this.tools.tool === tools[0]) return hint ?? this.frame?.hint ?? "";
    const [_name, help] = words.tool[this.tools.tool];
    return help;
  }
}
