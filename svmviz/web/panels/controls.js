// The one renderer of controls. Python says which there are; a change goes back to it as an edit.

/** @import { Control, Maker, Scene } from "../types.js" */
/** @import { Editor } from "./editor.js" */
import { element } from "../dom.js";
import { MAKERS } from "./inputs.js";

export class Controls {
  /** Whether a slider is held, so that the box beside it must follow each draft. */
  scrubbing = false;
  /** @type {string[]} */
  names = [];
  /** Choices that are no part of the scene, such as the page of a table. @type {Record<string, unknown>} */
  #local = {};
  /** @type {WeakMap<Element, Map<string, ReturnType<Maker> & { control: Control }>>} */
  #made = new WeakMap();
  #asking = false;
  #sending = 0;
  #focusLast = "";

  /** @param {Editor} editor @param {string} layout "column" or "row" @param {(text: string) => void} say */
  constructor(editor, layout, say) {
    this.editor = editor;
    this.say = say;
    this.element = element("div", { class: `controls ${layout}` });
  }

  /** @param {string[]} names @param {Editor} editor */
  update(names, editor = this.editor) {
    const changed = String(names) !== String(this.names) || editor !== this.editor;
    this.close();
    [this.names, this.editor] = [names, editor];
    editor.store.listeners.add(this.#refresh);
    if (changed) this.#refresh();
    return this;
  }

  close() {
    this.editor.store.listeners.delete(this.#refresh);
  }

  /** Give the focus to the last control of this name, once it is there. @param {string} name */
  focusLast(name) {
    this.#focusLast = name;
  }

  /** A slider's next value, or null when it is let go. @param {Partial<Scene> | null} changes */
  scrub(changes) {
    this.scrubbing = Boolean(changes);
    if (changes) this.editor.store.draft(changes);
    else this.editor.store.finish();
  }

  #refresh = async () => {
    const { editor, names } = this;
    const [{ scene, before }, local] = [editor.store, this.#local];
    if (this.#asking || (before && !(this.scrubbing && editor.host.transport.live))) return;
    this.#asking = names.length > 0;
    const reply = names.length ? await editor.request({ kind: "controls", names, local }) : { controls: [] };
    this.#asking = false;
    const outdated = scene !== this.editor.store.scene || String(names) !== String(this.names) || local !== this.#local;
    // An edit of ours that is on its way would be shown as undone for a moment. It refreshes when it has arrived.
    if (reply.controls && !this.#sending && (!outdated || this.scrubbing)) this.#show(reply.controls);
    if (outdated) this.#refresh();
  };

  /** @param {Control} control @param {unknown} value */
  async #send({ name, of, local }, value) {
    if (local) this.#local = { ...this.#local, [name]: value };
    else {
      this.#sending += 1;
      const reply = await this.editor.edit({ names: this.names, local: this.#local, name, of, value });
      this.#sending -= 1;
      this.say(reply?.error ?? reply?.note ?? "");
      this.#local = { ...this.#local, ...reply?.local };
      this.#focusLast = reply?.focus ?? "";
    }
    this.#refresh();
  }

  /** @param {Control[]} controls */
  #show(controls) {
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    const inputs = () =>
      /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("button:enabled, input, select")]);
    const focused = /** @type {HTMLElement} */ (root.activeElement);
    const place = inputs().indexOf(focused);
    this.#fill(this.element, controls);
    const wanted = inputs().findLast((input) => input.dataset.setting === this.#focusLast);
    // A control that has gone passes the focus on to the one in its place.
    const gone = place >= 0 && !inputs().includes(focused);
    (wanted ?? (gone ? (inputs()[place] ?? inputs().at(-1)) : null))?.focus();
    if (wanted instanceof HTMLInputElement) wanted.select();
    this.#focusLast = "";
  }

  /** Controls that stay are changed in place, so that they keep the focus. @param {Element} parent @param {Control[]} controls */
  #fill(parent, controls) {
    const before = this.#made.get(parent) ?? new Map();
    const now = new Map();
    for (const control of controls) {
      const key = JSON.stringify([control.kind, control.name, control.of]);
      const made = before.get(key) ?? MAKERS[control.kind]((value) => this.#send(made.control, value), this);
      now.set(key, Object.assign(made, { control }));
      Object.assign(made.root, { className: control.kind, title: control.help ?? "" });
      made.root.dataset.name = control.name;
      made.input?.setAttribute("data-setting", control.name);
      made.show(control);
      if (made.holder) this.#fill(made.holder, control.controls ?? []);
    }
    for (const [key, { root }] of before) if (!now.has(key)) root.remove();
    [...now.values()].forEach(({ root }, i) => {
      if (parent.children[i] !== root) parent.insertBefore(root, parent.children[i] ?? null);
    });
    this.#made.set(parent, now);
  }
}

/** Ctrl+Z and Ctrl+Y. Returns whether the key was one of these, and ours. @param {KeyboardEvent} event @param {Editor} editor */
export function undoKey(event, editor) {
  const [key, target] = [event.key.toLowerCase(), /** @type {HTMLInputElement} */ (event.composedPath()[0])];
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return false;
  const writing =
    target.isContentEditable || target.matches("textarea, input:is([type=text], [type=number], :not([type]))");
  if (writing && !target.dataset.setting && !target.readOnly) return false;
  if (target.hasAttribute("data-typed")) {
    // What was typed and not yet entered goes first, so that the box and the scene never disagree.
    target.removeAttribute("data-typed");
    target.value = target.defaultValue;
  } else if (key === "y" || event.shiftKey) editor.store.redo();
  else editor.undo();
  return true;
}
