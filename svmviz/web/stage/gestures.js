// Mouse, touch and pen on one plane. A gesture drafts as it goes and is one undo step when it ends.

/** @import { Thing, XY } from "../types.js" */
/** @import { Plane } from "./plane.js" */
import { moved, placesOf, relabelled, removed, without } from "../state/edits.js";
import { gap } from "./viewport.js";

/** @typedef {{ move(at: XY): void, end?(): void }} Gesture */

const BRUSH = { spray: 30, erase: 15, relabel: 15 };
const SPRAY_EVERY = 70; // milliseconds
const SPRAY_GAP = 14; // or pixels travelled
const DOUBLING = 30; // pixels of a drag that double a weight
const WHEEL_REST = 180;
const DWELL = 600; // on a label or a line, before its machine is shown alone

/** @param {XY} a @param {readonly number[]} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  /** @type {Map<number, XY>} */
  #pointers = new Map();
  /** @type {Gesture | null} */
  #gesture = null;
  #timer = 0;
  #dwell = 0;
  #pointedAt = "";

  /** @param {Plane} plane */
  constructor(plane) {
    this.plane = plane;
    this.stage = plane.stage;
    const { canvas } = plane;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#up(event);
    canvas.onpointercancel = (event) => this.#up(event, true);
    canvas.onpointerleave = () => this.#hover(null);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get store() {
    return this.stage.store;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const at = this.plane.pixel(event);
    const finger = event.pointerType === "touch";
    const thing = this.plane.pick(at, (finger ? 20 : 10) / Math.sqrt(this.stage.zoom));
    clearTimeout(this.#timer);
    clearTimeout(this.#dwell);
    this.stage.pointAt(null);
    this.stage.keyboard.rest();
    if (event.button === 2) {
      if (thing && this.stage.hand.may("erase") && !this.#gesture) this.store.edit(removed(this.store.scene, thing));
      return;
    }
    this.plane.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    if (this.#pointers.size > 1) {
      // A second finger: what the first began was the start of a pinch.
      clearInterval(this.#timer);
      this.store.abandon();
      this.#gesture = this.#pinch();
      return;
    }
    this.store.finish();
    const penTurnedOver = event.button === 5 && this.stage.hand.may("erase");
    const tool = penTurnedOver ? "erase" : this.stage.hand.tool;
    const slack = finger ? 8 : 4;
    if (event.button === 1) this.#gesture = this.#pan(at, slack, "move");
    else if (tool === "erase" || tool === "relabel") this.#gesture = this.#sweep(at, tool);
    else if (tool === "weigh" && thing?.kind === "points") this.#gesture = this.#weigh(at, thing.index, event.shiftKey);
    else if (thing && (tool !== "spray" || thing.kind !== "points")) this.#gesture = this.#carry(at, thing);
    else if (tool === "spray") this.#gesture = this.#spray(at);
    else if (tool === "probe" && this.stage.hand.add("probes", this.plane.viewport.place(at))) {
      this.#gesture = this.#carry(at, { kind: "probes", index: this.store.scene.probes.length - 1 });
    } else if (tool === "note" && this.stage.hand.add("annotations", this.plane.viewport.place(at))) {
      this.#gesture = this.#annotate(at);
    } else this.#gesture = this.#pan(at, slack, tool);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const at = this.plane.pixel(event);
    if (this.#pointers.has(event.pointerId)) {
      this.#pointers.set(event.pointerId, at);
      this.#gesture?.move(at);
    }
    this.#hover(at);
  }

  /** @param {PointerEvent} event */
  #up(event, cancelled = false) {
    if (!this.#pointers.delete(event.pointerId)) return;
    clearInterval(this.#timer);
    if (!cancelled) this.#gesture?.end?.();
    this.#gesture = null;
    this.store.finish();
  }

  /** @param {XY | null} at */
  #hover(at) {
    const { plane, stage } = this;
    const radius = BRUSH[/** @type {keyof typeof BRUSH} */ (stage.hand.tool)];
    if (radius || plane.brush) stage.repaint();
    plane.brush = at && radius ? { at, radius } : null;
    if (this.#gesture) return;
    const thing = at && !radius ? plane.pick(at, 10) : null;
    plane.canvas.style.cursor = thing || stage.hand.tool === "move" ? "grab" : "crosshair";
    const label = thing?.kind === "label" && thing.machine ? thing : null;
    const machine = label?.name ?? (at && !thing && !radius && plane.lineAt(at, this.#pointedAt ? 9 : 4));
    const name = (!stage.presenter.on && !stage.store.scene.focus && !stage.data.show.focus && machine) || "";
    if (name === this.#pointedAt) return;
    this.#pointedAt = name;
    clearTimeout(this.#dwell);
    if (name) this.#dwell = setTimeout(() => stage.pointAt(name, label?.at), DWELL);
    else stage.pointAt(null);
  }

  /** Drag a point, a probe, a line's end or a label, keeping the grip where it was taken. @type {(start: XY, thing: Thing) => Gesture} */
  #carry(start, thing) {
    const { viewport } = this.plane;
    const place = thing.kind === "label" ? thing.at : placesOf(this.store.scene, thing.kind)[thing.index];
    const [x, y] = viewport.toPixels(place);
    if (thing.kind === "probes") this.stage.explain(thing.index);
    let held = false;
    return {
      move: (at) => {
        held ||= distance(at, start) > 2;
        if (!held || (thing.kind !== "label" && !placesOf(this.store.scene, thing.kind)[thing.index])) return;
        const to = viewport.place(viewport.clamp([x + at[0] - start[0], y + at[1] - start[1]]));
        this.store.draft(moved(this.store.scene, thing, to));
      },
    };
  }

  /** Up is heavier. A click doubles the weight, or with Shift halves it. @type {(start: XY, index: number, shift: boolean) => Gesture} */
  #weigh(start, index, shift) {
    const { hand } = this.stage;
    const from = hand.weightOf(index);
    let held = false;
    return {
      move: (at) => {
        held ||= distance(at, start) > 3;
        if (held) hand.weigh(index, from, 2 ** ((start[1] - at[1]) / DOUBLING));
      },
      end: () => held || hand.weigh(index, from, shift ? 0.5 : 2),
    };
  }

  /** A drag leaves an arrow's tip where it began, and carries the text away. @type {(start: XY) => Gesture} */
  #annotate(start) {
    const [{ viewport }, index] = [this.plane, this.store.scene.annotations.length - 1];
    return {
      move: (at) => {
        if (distance(at, start) < 12) return;
        this.store.draft(moved(this.store.scene, { kind: "tips", index }, viewport.place(start)));
        this.store.draft(moved(this.store.scene, { kind: "annotations", index }, viewport.place(viewport.clamp(at))));
      },
      end: () => this.stage.editNote(),
    };
  }

  /** A drag pans; a press that goes nowhere is a click. @type {(start: XY, slack: number, tool: string) => Gesture} */
  #pan(start, slack, tool) {
    const { viewport } = this.plane;
    let panning = false;
    return {
      move: (at) => {
        panning ||= distance(at, start) > slack;
        if (panning) this.store.draft({ view: viewport.moved(start, at) });
      },
      end: () => {
        if (panning || (tool !== "add" && tool !== "test")) return;
        this.stage.hand.add(tool === "add" ? "points" : tool, viewport.place(start));
      },
    };
  }

  /** @returns {Gesture} */
  #pinch() {
    const { viewport } = this.plane;
    /** @returns {[XY, number]} */
    const grip = () => {
      const [a, b] = this.#pointers.values();
      return [[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], Math.max(10, distance(a, b))];
    };
    const [from, before] = grip();
    return {
      move: () => {
        const [to, now] = grip();
        this.store.draft({ view: viewport.moved(from, to, now / before) });
      },
    };
  }

  /** @param {XY} start @returns {Gesture} */
  #spray(start) {
    const { viewport } = this.plane;
    let [here, last] = [start, start];
    const puff = () => {
      const [angle, radius] = [2 * Math.PI * Math.random(), BRUSH.spray * Math.sqrt(Math.random())];
      last = here;
      this.stage.hand.add(
        "points",
        viewport.place([here[0] + radius * Math.cos(angle), here[1] + radius * Math.sin(angle)]),
      );
    };
    puff();
    this.#timer = setInterval(puff, SPRAY_EVERY);
    return {
      move: (at) => {
        here = viewport.clamp(at);
        if (distance(here, last) > SPRAY_GAP) puff();
      },
    };
  }

  /** Erase or relabel all that the brush passes over, however fast it goes. @type {(start: XY, tool: "erase" | "relabel") => Gesture} */
  #sweep(start, tool) {
    const { viewport } = this.plane;
    let from = start;
    /** @param {XY} to */
    const move = (to) => {
      const stroke = /** @type {const} */ ([from, to]);
      /** @param {readonly unknown[]} place */
      const touched = (place) => gap(viewport.toPixels(place), ...stroke) <= BRUSH[tool];
      const { scene } = this.store;
      from = to;
      if (tool === "relabel") this.store.draft(relabelled(scene, touched, this.stage.hand.label));
      else {
        const fields = ["points", "probes", ...(this.stage.hand.movable.includes("test") ? ["test"] : [])];
        this.store.draft(Object.assign({}, ...fields.map((field) => without(scene, field, touched))));
      }
    };
    move(start);
    return { move };
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    // Inside another page, the wheel scrolls that page unless Ctrl is held.
    if (this.stage.data.embedded && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (this.#gesture) return;
    const at = this.plane.pixel(event);
    // A pinch on a touchpad arrives as the wheel with Ctrl, in small steps.
    const travel = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    const zoom = Math.exp(-Math.max(-300, Math.min(300, travel)) / 600);
    this.store.draft({ view: this.plane.viewport.moved(at, at, zoom) });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.store.finish(), WHEEL_REST);
  }
}
