// The one renderer of controls. Python says which there are; a change goes back to it as an edit.

/** @import { Control, Made, Reply, Scene } from "../types.js" */
/** @import { Editor } from "./editor.js" */
import { element, setText } from "../dom.js";
import { INPUTS } from "./inputs.js";
import { Surroundings } from "./surroundings.js";

/** One panel: the controls that Python lists under some names, for the scene of one editor. */
export class Controls {
  /** Whether a slider is held, so that the box beside it must follow each draft. */
  scrubbing = false;
  /** @type {string[]} */
  names = [];
  /**
   * Choices that are no part of the scene, such as the page of a table.
   * @type {Record<string, unknown>}
   */
  local = {};
  /**
   * Those who wait until the panel is up to date.
   * @type {(() => void)[]}
   */
  #waiting = [];
  /**
   * What was last asked for.
   * @type {{ scene: Scene | null, question: string }}
   */
  #asked = { scene: null, question: "" };
  /**
   * What has been made under each parent, by its kind and name.
   * @type {WeakMap<Element, Map<string, Made>>}
   */
  #made = new WeakMap();
  /**
   * The request that has no reply yet. `slow` says that it has reported progress.
   * @type {{ abort: AbortController, slow: boolean } | null}
   */
  #request = null;
  /**
   * What the controls on the screen were described from.
   * @type {{ scene: Scene | null, question: string }}
   */
  #shown = { scene: null, question: "" };
  /**
   * The edits that are on their way.
   * @type {Set<AbortController>}
   */
  #edits = new Set();
  /** The name of the control that is to get the focus when the controls are next shown. */
  #focusNext = "";
  #closed = false;

  /**
   * @param {Editor} editor
   * @param {string} layout "column" or "row"
   * @param {(text: string) => void} say
   */
  constructor(editor, layout, say) {
    this.editor = editor;
    this.say = say;
    this.element = element("div", { class: `controls ${layout}` });
    this.progress = element("p", { class: "progress", role: "status" });
    this.surroundings = new Surroundings(this.element, this.refresh);
  }

  /**
   * Show the controls of these names, and keep them up to date.
   * @param {string[]} names
   * @param {Editor} editor
   */
  update(names, editor = this.editor) {
    this.#stopListening();
    this.#closed = false;
    this.names = names;
    this.editor = editor;
    editor.store.listeners.add(this.refresh);
    editor.host.listeners?.add(this.refresh);
    this.surroundings.watch(this.#isPage);
    this.refresh();
    return this;
  }

  /** Remove the controls, stop listening, and give up any request that has no reply yet. */
  close() {
    this.#closed = true;
    this.#stopListening();
    this.surroundings.observer.disconnect();
    this.#request?.abort.abort();
    this.#shown = { scene: null, question: "" };
    this.#fill(this.element, []);
    this.#tellWaiting();
  }

  #stopListening() {
    this.editor.store.listeners.delete(this.refresh);
    this.editor.host.listeners?.delete(this.refresh);
  }

  /** Whether this is a panel of live/pages, which depends on more than the scene. */
  get #isPage() {
    return this.names.some((name) => name.includes("."));
  }

  /**
   * Give the focus to the last control of this name, once it is there.
   * @param {string} name
   */
  focusNext(name) {
    this.#focusNext = name;
  }

  /**
   * A slider's next value, or null when it is let go.
   * @param {Partial<Scene> | null} changes
   */
  scrub(changes) {
    this.scrubbing = Boolean(changes);
    if (changes) this.editor.store.draft(changes);
    else this.editor.store.finish();
  }

  /** All that Python needs besides the scene and the local values. */
  #context() {
    return this.#isPage ? this.surroundings.describe(this.editor.host) : {};
  }

  /** What would be asked now, as text, so that two questions can be compared. */
  #question() {
    const { host, store } = this.editor;
    const example = store.source.example;
    return JSON.stringify([this.names, this.local, this.#context(), example, host.setup.language, host.edition]);
  }

  /** Ask for the controls again, if anything that they depend on has changed. */
  refresh = async () => {
    const { editor, names } = this;
    const { scene, inGesture } = editor.store;
    if (this.#closed || (inGesture && !(this.scrubbing && editor.host.transport.live))) return;
    if (!this.surroundings.wanted) return this.#request?.abort.abort();
    // While an edit of ours is on its way, the reply would not be shown. `send` asks again when the edit has arrived.
    if (this.#edits.size && !this.#request) return;
    const question = this.#question();
    if (this.#request) {
      // A quick reply is waited for, and then asked for again. Long work that is out of date is given up.
      if (this.#request.slow && !this.#isAsking(scene, question)) this.#request.abort.abort();
      return;
    }
    if (scene === this.#shown.scene && question === this.#shown.question) return this.#tellWaiting();
    this.#asked = { scene, question };
    const reply = names.length ? await this.#ask() : { id: 0, controls: [] };
    if (!this.#closed) this.#takeReply(reply, scene, question);
  };

  /**
   * Show the reply to a question about a scene. If either has changed meanwhile, ask again.
   * @param {Reply} reply
   * @param {Scene} scene
   * @param {string} question
   */
  #takeReply(reply, scene, question) {
    const current = this.#isAsking(this.editor.store.scene, this.#question());
    // An edit of ours that is on its way would be shown as undone for a moment. It refreshes when it has arrived.
    if (reply.controls && !this.#edits.size && (current || this.scrubbing)) {
      this.#shown = { scene, question };
      this.show(reply.controls);
    }
    if (reply.error && current) {
      this.#shown = { scene, question };
      if (this.#isPage) this.say(reply.error);
    }
    const givenUp = !reply.controls && !reply.error;
    if (!current || givenUp) this.refresh();
    else if (!this.#edits.size) this.#tellWaiting();
  }

  /**
   * Returns a promise that is settled when the controls on the screen are up to date.
   * @returns {Promise<void>}
   */
  shown() {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      if (this.#closed) this.#tellWaiting();
      this.refresh();
    });
  }

  #tellWaiting() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /**
   * Whether the last request was for just this.
   * @param {Scene} scene
   * @param {string} question
   */
  #isAsking(scene, question) {
    return scene === this.#asked.scene && question === this.#asked.question;
  }

  /**
   * Ask Python for this panel's controls, show its progress meanwhile, and return the reply.
   * @returns {Promise<Reply>}
   */
  async #ask() {
    const request = { abort: new AbortController(), slow: false };
    this.#request = request;
    const hear = (/** @type {number[]} */ progress) => {
      request.slow = true;
      this.#showProgress(progress);
      this.refresh();
    };
    const message = { kind: "controls", names: this.names, local: this.local, ...this.#context() };
    const reply = await this.editor.request(message, { hear, signal: request.abort.signal });
    this.#request = null;
    this.progress.remove();
    return reply;
  }

  /**
   * Show that Python is still working, and how far it is.
   * @param {number[]} progress parts done, and parts in all
   * @param {AbortController} [edit] if given, it can be stopped
   */
  #showProgress([done, total], edit) {
    const { working, stop } = this.editor.host.setup.words.page;
    if (!this.progress.isConnected) {
      const stopper = element("button", { type: "button", class: "worded" }, stop);
      stopper.onclick = () => edit?.abort();
      this.progress.replaceChildren(element("span"), ...(edit ? [stopper] : []));
      this.element.append(this.progress);
    }
    setText(this.progress.children[0], total > 1 ? `${working} ${done} / ${total}` : working);
  }

  /** @param {Record<string, unknown>} values null removes one */
  setLocal(values) {
    const all = Object.entries({ ...this.local, ...values });
    this.local = Object.fromEntries(all.filter(([, value]) => value !== null));
  }

  /**
   * Send a control's new value to Python, which makes the edit, and carry out the reply.
   * The value of a `local` control is not part of the scene, so it is only kept here, and the panel is asked for again.
   * `of` tells apart several controls with the same name.
   * @param {Control} control
   * @param {unknown} value
   */
  async send({ name, of, local }, value) {
    if (local) {
      this.setLocal({ [name]: value });
      return this.refresh();
    }
    const abort = new AbortController();
    this.#edits.add(abort);
    const reply = await this.editor.edit(
      { names: this.names, local: this.local, name, of, value },
      {
        context: () => this.#context(),
        hear: (progress) => this.#showProgress(progress, abort),
        signal: abort.signal,
      },
    );
    this.#edits.delete(abort);
    this.progress.remove();
    this.say(reply?.error ?? reply?.note ?? "");
    this.setLocal(reply?.local ?? {});
    this.#focusNext = reply?.focus ?? "";
    if (reply?.close) this.#closeAround();
    // Even if nothing has changed, a box that holds a refused value must show the right one again.
    this.#shown = { scene: null, question: "" };
    this.refresh();
  }

  #closeAround() {
    const around = this.element.closest("dialog, [popover]");
    if (around instanceof HTMLDialogElement) around.close();
    else if (around instanceof HTMLElement) around.hidePopover();
  }

  /**
   * Show these controls in place of the old ones, and keep the keyboard's focus among them.
   * @param {Control[]} controls
   */
  show(controls) {
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    const inputs = () =>
      /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("button:enabled, input, select")]);
    const focused = /** @type {HTMLElement} */ (root.activeElement);
    const place = this.element.contains(focused) ? inputs().indexOf(focused) : -1;
    this.#fill(this.element, controls);
    const wanted = this.#focusNext ? inputs().findLast((input) => input.dataset.setting === this.#focusNext) : null;
    wanted?.focus();
    if (wanted instanceof HTMLInputElement) wanted.select();
    // A control that has gone passes the focus on to the one in its place.
    if (!wanted && place >= 0 && !inputs().includes(focused)) {
      (inputs()[place] ?? inputs().at(-1))?.focus({ preventScroll: true });
    }
    this.#focusNext = "";
  }

  /**
   * Controls that stay are changed in place, so that they keep the focus.
   * @param {Element} parent
   * @param {Control[]} controls
   */
  #fill(parent, controls) {
    const makers = this.editor.host.makers ?? INPUTS;
    const before = this.#made.get(parent) ?? new Map();
    /** @type {Map<string, Made>} */
    const now = new Map();
    for (const control of controls) {
      let key = JSON.stringify([control.kind, control.name, control.of]);
      while (now.has(key)) key += "+";
      const made = before.get(key) ?? makers[control.kind]((value) => this.send(made.control, value), this);
      now.set(key, Object.assign(made, { control }));
    }
    for (const [key, made] of before) if (!now.has(key)) this.#remove(made);
    this.#made.set(parent, now);
    // Each is put in its place before it is shown, since some measure themselves.
    [...now.values()].forEach(({ root }, i) => {
      if (parent.children[i] !== root) parent.insertBefore(root, parent.children[i] ?? null);
    });
    for (const made of now.values()) dress(made);
    for (const made of now.values()) {
      made.show(made.control);
      if (made.holder) this.#fill(made.holder, made.control.controls ?? []);
      made.filled?.();
    }
  }

  /** @param {Made} made */
  #remove(made) {
    if (made.holder) this.#fill(made.holder, []);
    made.close?.();
    made.root.remove();
  }
}

/**
 * Set what every kind of control has.
 * @param {Made} made
 */
function dress({ root, input, control }) {
  const classes = [control.kind, control.look].filter(Boolean).join(" ");
  if (root.className !== classes) root.className = classes;
  root.title = control.help ?? "";
  root.dataset.name = control.name;
  if (control.testid) (input ?? root).dataset.testid = control.testid;
  if (control.share) root.style.setProperty("--share", String(control.share));
  input?.setAttribute("data-setting", control.name);
}

/**
 * Ctrl+Z and Ctrl+Y. Returns whether the key was one of these, and ours.
 * @param {KeyboardEvent} event
 * @param {Editor} editor
 */
export function undoKey(event, editor) {
  const key = event.key.toLowerCase();
  const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return false;
  const writing =
    target.isContentEditable || target.matches("textarea, input:is([type=text], [type=number], :not([type]))");
  const editsTheScene = target.dataset.setting && !target.hasAttribute("data-local");
  if (writing && !editsTheScene && !target.readOnly) return false;
  if (target.hasAttribute("data-typed")) {
    // What was typed and not yet entered goes first, so that the box and the scene never disagree.
    target.removeAttribute("data-typed");
    target.value = target.defaultValue;
  } else if (key === "y" || event.shiftKey) editor.store.redo();
  else editor.undo();
  return true;
}
