// Mouse, touch and pen on one plane. A gesture drafts as it goes, and is one undo step when it ends.

/** @import { Thing, XY } from "../types.js" */
/** @import { Actions } from "./actions.js" */
/** @import { Plane } from "./plane.js" */
/** @import { StageState } from "./state.js" */
/** @import { ToolState } from "./tools.js" */
import { clamp } from "../clamp.js";
import { moved, placesOf, relabelled, removed, without } from "../state/edits.js";
import { distanceToSegment } from "./viewport.js";

/** @typedef {{ move(pixel: XY): void, end?(): void }} Gesture */

// In pixels. A line is easier to stay on than to find, so that it does not flicker.
const REACH_TO_FIND_A_LINE = 4;
const REACH_TO_STAY_ON_A_LINE = 9;

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
const PEN_ERASER = 5;

// Lengths are in pixels.
/** @type {Record<string, number>} */
const BRUSH_RADIUS = { spray: 30, erase: 15, relabel: 15 };
const MOUSE = { reach: 10, wobble: 4 }; // A press that moves less than the wobble is a click.
export const FINGER = { reach: 20, wobble: 8 };
const SPRAY_GAP = 14;
const DRAG_THAT_DOUBLES = 30;
const SHORTEST_ARROW = 12;

const SPRAY_EVERY_MS = 70;
const WHEEL_ENDS_AFTER_MS = 180;
const HOVER_AFTER_MS = 600;

/** @type {(a: XY, b: XY) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  /**
   * The pixel of each pointer that is down.
   * @type {Map<number, XY>}
   */
  #pointers = new Map();
  /** @type {Gesture | null} */
  #gesture = null;
  #hoveredMachine = "";
  #timers = { spray: 0, wheel: 0, hover: 0 };
  #plane;
  #state;
  #tools;
  #actions;
  #events;

  /**
   * @param {Plane} plane
   * @param {object} parts
   * @param {StageState} parts.state
   * @param {ToolState} parts.tools
   * @param {Actions} parts.actions
   * @param {{ onPress(): void, onBrush(): void, onNewNote(): void }} parts.events
   */
  constructor(plane, { state, tools, actions, events }) {
    this.#plane = plane;
    this.#state = state;
    this.#tools = tools;
    this.#actions = actions;
    this.#events = events;
    const { canvas } = plane;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#up(event, true);
    canvas.onpointercancel = (event) => this.#up(event, false);
    canvas.onpointerleave = () => this.#hover(null);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get #store() {
    return this.#state.store;
  }

  /**
   * Begin a gesture: a pinch for a second finger, or else that of the tool. A right click removes what it hits.
   * @param {PointerEvent} event
   */
  #down(event) {
    const pixel = this.#plane.pixel(event);
    const { reach } = event.pointerType === "touch" ? FINGER : MOUSE;
    const thing = this.#plane.pick(pixel, reach / Math.sqrt(this.#state.zoom), this.#tools.movable);
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#state.hover(null);
    this.#events.onPress();
    if (event.button === RIGHT_BUTTON) {
      if (thing && this.#tools.allows("erase") && !this.#gesture) this.#store.edit(removed(this.#store.scene, thing));
      return;
    }
    this.#plane.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    if (this.#pointers.size > 1) {
      // With a second finger, what the first one did turns out to be the start of a pinch.
      this.#store.abandon();
      this.#gesture = this.#pinch();
    } else {
      this.#store.finish();
      this.#gesture = this.#begin(event, pixel, thing);
    }
  }

  /**
   * Return the gesture that a press begins.
   * @param {PointerEvent} event
   * @param {XY} pixel
   * @param {Thing | null} thing what lies under it
   * @returns {Gesture}
   */
  #begin(event, pixel, thing) {
    const { wobble } = event.pointerType === "touch" ? FINGER : MOUSE;
    if (event.button === MIDDLE_BUTTON) return this.#pan(pixel, wobble, "move");

    const usesEraser = event.button === PEN_ERASER && this.#tools.allows("erase");
    const tool = usesEraser ? "erase" : this.#tools.tool;
    if (tool === "erase" || tool === "relabel") return this.#sweep(pixel, tool);
    if (tool === "weigh" && thing?.kind === "points") return this.#weigh(pixel, thing.index, event.shiftKey);
    if (tool === "spray" && (!thing || thing.kind === "points")) return this.#spray(pixel);
    if (thing) return this.#drag(pixel, thing);

    const place = this.#state.viewport.place(pixel);
    const probe = tool === "probe" ? this.#actions.putProbe(place) : null;
    if (probe !== null) return this.#drag(pixel, { kind: "probes", index: probe });
    if (tool === "note" && this.#actions.add("annotations", place)) return this.#annotate(pixel);
    return this.#pan(pixel, wobble, tool);
  }

  /**
   * Pass a pointer's movement to the drag that is under way, and show what lies under the pointer.
   * @param {PointerEvent} event
   */
  #move(event) {
    const pixel = this.#plane.pixel(event);
    if (this.#pointers.has(event.pointerId)) {
      this.#pointers.set(event.pointerId, pixel);
      this.#gesture?.move(pixel);
    }
    this.#hover(pixel);
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} isCompleted false if the browser has taken the pointer away
   */
  #up(event, isCompleted) {
    if (!this.#pointers.delete(event.pointerId)) return;
    clearInterval(this.#timers.spray);
    if (isCompleted) this.#gesture?.end?.();
    this.#gesture = null;
    this.#store.finish();
  }

  /**
   * Show the brush, the cursor and the machine that belong to the pointer's position.
   * @param {XY | null} pixel null when the pointer has left
   */
  #hover(pixel) {
    const plane = this.#plane;
    const { tool } = this.#tools;
    const radius = BRUSH_RADIUS[tool];
    if (radius || plane.brush) this.#events.onBrush();
    plane.brush = pixel && radius ? { at: pixel, radius } : null;
    if (!this.#gesture) this.#pointAt(radius ? null : pixel);
  }

  /**
   * Show the cursor for what lies under a pixel, and the machine whose label or line that is.
   * @param {XY | null} pixel null if the pointer has left, or is a brush
   */
  #pointAt(pixel) {
    const plane = this.#plane;
    const thing = pixel ? plane.pick(pixel, MOUSE.reach, this.#tools.movable) : null;
    plane.canvas.style.cursor = thing || this.#tools.tool === "move" ? "grab" : "crosshair";
    if (thing?.kind === "label" && thing.machine) this.#hoverMachine(thing.name, thing.at);
    else if (pixel && !thing) {
      const reach = this.#hoveredMachine ? REACH_TO_STAY_ON_A_LINE : REACH_TO_FIND_A_LINE;
      this.#hoverMachine(plane.boundaryAt(pixel, reach) ?? "");
    } else this.#hoverMachine("");
  }

  /**
   * Show a machine alone once the pointer has rested on it.
   * @param {string} machine its name; empty for none
   * @param {XY} [labelPlace]
   */
  #hoverMachine(machine, labelPlace) {
    const state = this.#state;
    const isBlocked = state.presenting || state.store.scene.focus || state.options.show.focus;
    const name = isBlocked ? "" : machine;
    if (name === this.#hoveredMachine) return;
    this.#hoveredMachine = name;
    clearTimeout(this.#timers.hover);
    if (name) this.#timers.hover = setTimeout(() => state.hover(name, labelPlace), HOVER_AFTER_MS);
    else state.hover(null);
  }

  /**
   * Drag a point, a probe, a line's end or a label. It keeps its distance from the pointer.
   * @type {(start: XY, thing: Thing) => Gesture}
   */
  #drag(start, thing) {
    const { viewport } = this.#state;
    const currentPlace = () =>
      thing.kind === "label" ? thing.at : placesOf(this.#store.scene, thing.kind)[thing.index];
    const [x, y] = viewport.toPixels(currentPlace());
    if (thing.kind === "probes") this.#state.explain(thing.index);
    let isDragging = false;
    return {
      move: (pixel) => {
        isDragging ||= distance(pixel, start) > 2;
        // Undo may have removed the thing in the middle of the drag.
        if (!isDragging || !currentPlace()) return;
        const target = viewport.clamp([x + pixel[0] - start[0], y + pixel[1] - start[1]]);
        this.#store.draft(moved(this.#store.scene, thing, viewport.place(target)));
      },
    };
  }

  /**
   * Dragging up makes a point heavier. A click doubles its weight, or with Shift halves it.
   * @type {(start: XY, index: number, withShift: boolean) => Gesture}
   */
  #weigh(start, index, withShift) {
    const weight = this.#actions.weightOf(index);
    let isDragging = false;
    return {
      move: (pixel) => {
        isDragging ||= distance(pixel, start) > 3;
        const doublings = (start[1] - pixel[1]) / DRAG_THAT_DOUBLES;
        if (isDragging) this.#actions.weigh(index, weight, 2 ** doublings);
      },
      end: () => {
        if (!isDragging) this.#actions.weigh(index, weight, withShift ? 0.5 : 2);
      },
    };
  }

  /**
   * Place the newest note. A drag leaves an arrow's tip where it began, and carries the text away.
   * @type {(start: XY) => Gesture}
   */
  #annotate(start) {
    const { viewport, store } = this.#state;
    const index = store.scene.annotations.length - 1;
    return {
      move: (pixel) => {
        if (distance(pixel, start) < SHORTEST_ARROW) return;
        store.draft(moved(store.scene, { kind: "tips", index }, viewport.place(start)));
        store.draft(moved(store.scene, { kind: "annotations", index }, viewport.place(viewport.clamp(pixel))));
      },
      end: () => this.#events.onNewNote(),
    };
  }

  /**
   * A drag pans the view. A press that goes nowhere is a click, with which Add and Test put down a point.
   * @type {(start: XY, wobble: number, tool: string) => Gesture}
   */
  #pan(start, wobble, tool) {
    const { viewport } = this.#state;
    let isPanning = false;
    return {
      move: (pixel) => {
        isPanning ||= distance(pixel, start) > wobble;
        if (isPanning) this.#store.draft({ view: viewport.moved(start, pixel) });
      },
      end: () => {
        if (isPanning) return;
        if (tool === "add") this.#actions.add("points", viewport.place(start));
        if (tool === "test") this.#actions.add("test", viewport.place(start));
      },
    };
  }

  /**
   * Two fingers pan and zoom the view.
   * @returns {Gesture}
   */
  #pinch() {
    const { viewport } = this.#state;
    /** @returns {{ centre: XY, spread: number }} */
    const measure = () => {
      const [a, b] = this.#pointers.values();
      return { centre: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.max(10, distance(a, b)) };
    };
    const first = measure();
    return {
      move: () => {
        const now = measure();
        this.#store.draft({ view: viewport.moved(first.centre, now.centre, now.spread / first.spread) });
      },
    };
  }

  /**
   * Add points at random under the brush, both as time passes and as the pointer moves.
   * @type {(start: XY) => Gesture}
   */
  #spray(start) {
    const { viewport } = this.#state;
    let centre = start;
    let lastCentre = start;
    const addPoint = () => {
      const angle = 2 * Math.PI * Math.random();
      const radius = BRUSH_RADIUS.spray * Math.sqrt(Math.random());
      const x = centre[0] + radius * Math.cos(angle);
      const y = centre[1] + radius * Math.sin(angle);
      this.#actions.add("points", viewport.place([x, y]));
      lastCentre = centre;
    };
    addPoint();
    this.#timers.spray = setInterval(addPoint, SPRAY_EVERY_MS);
    return {
      move: (pixel) => {
        centre = viewport.clamp(pixel);
        if (distance(centre, lastCentre) > SPRAY_GAP) addPoint();
      },
    };
  }

  /**
   * Erase or relabel all that the brush passes over, however fast it goes.
   * @type {(start: XY, tool: "erase" | "relabel") => Gesture}
   */
  #sweep(start, tool) {
    const { viewport, store } = this.#state;
    const erasable = ["points", "probes"];
    if (this.#tools.movable.includes("test")) erasable.push("test");
    let previous = start;
    /** @param {XY} pixel */
    const move = (pixel) => {
      /** @param {readonly unknown[]} place */
      const isTouched = (place) => distanceToSegment(viewport.toPixels(place), previous, pixel) <= BRUSH_RADIUS[tool];
      if (tool === "relabel") store.draft(relabelled(store.scene, isTouched, this.#tools.label));
      else {
        const changes = erasable.map((field) => without(store.scene, field, isTouched));
        store.draft(Object.assign({}, ...changes));
      }
      previous = pixel;
    };
    move(start);
    return { move };
  }

  /**
   * Zoom about the pointer. Turns that follow each other quickly make one step of the history.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    // Inside another page, the wheel scrolls that page unless Ctrl is held.
    if (this.#state.options.embedded && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (this.#gesture) return;
    let travel = event.deltaY;
    if (event.deltaMode) travel *= 30; // The browser counts lines, not pixels.
    if (event.ctrlKey) travel *= 5; // A pinch on a touchpad arrives like this, in small steps.
    const zoom = Math.exp(-clamp(travel, -300, 300) / 600);
    const pixel = this.#plane.pixel(event);
    this.#store.draft({ view: this.#state.viewport.moved(pixel, pixel, zoom) });
    clearTimeout(this.#timers.wheel);
    this.#timers.wheel = setTimeout(() => this.#store.finish(), WHEEL_ENDS_AFTER_MS);
  }
}
