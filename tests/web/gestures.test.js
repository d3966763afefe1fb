import assert from "node:assert/strict";
import { test } from "node:test";
import { Actions } from "../../svmviz/web/stage/actions.js";
import { Gestures } from "../../svmviz/web/stage/gestures.js";
import { StageState } from "../../svmviz/web/stage/state.js";
import { ToolState } from "../../svmviz/web/stage/tools.js";
import { Store } from "../../svmviz/web/state/store.js";
import { BLANK } from "./fakes.js";

const ALL_TOOLS = ["add", "spray", "erase", "relabel", "probe", "move", "test", "weigh", "note"];
const LEFT = [100, 200, "a"];
const RIGHT = [300, 200, "b"];
const VIEW = [0, 400, 0, 400];

/** A plane of 400 × 400 pixels with two points, on which one pixel is one unit. */
function setUp(tool = "add", options = {}) {
  const scene = { ...BLANK, points: [LEFT, RIGHT], classes: ["a", "b"], view: VIEW, aspect: 1, layers: ["points"] };
  const store = new Store({ scene: { ...scene, probes: [], lines: [], annotations: [] }, source: { name: "" } });
  const state = new StageState({ store }, { tools: ALL_TOOLS, show: {}, ...options }, () => {});
  state.size = [400, 400];
  const tools = new ToolState(state, () => {});
  tools.chooseTool(tool);
  const said = [];
  const words = { tooMany: "At most {count}", weight: "", leftOut: "", newNote: "Note" };
  const setup = { words, limits: { points: 6, test: 6, probes: 6, annotations: 6 } };
  const actions = new Actions({ state, tools, setup, say: (text) => said.push(text) });

  const canvas = { style: {}, setPointerCapture() {} };
  canvas.addEventListener = (type, listener) => Object.assign(canvas, { [`on${type}`]: listener });
  const plane = {
    canvas,
    pixel: ({ x, y }) => [x, 400 - y],
    boundaryAt: () => undefined,
    pick([across, down], reach) {
      const index = store.scene.points.findIndex(([x, y]) => Math.hypot(x - across, 400 - y - down) <= reach);
      return index < 0 ? null : { kind: "points", index };
    },
  };
  const events = { onPress() {}, onBrush() {}, onNewNote: () => said.push("new note") };
  new Gestures(plane, { state, tools, actions, events });

  const fire = (type, [x, y], more = {}) =>
    canvas[`on${type}`]({ x, y, pointerId: 1, button: 0, pointerType: "mouse", preventDefault() {}, ...more });
  /** Press at the first place, pass through the others, and let go. */
  const stroke = (places, more = {}) => {
    fire("pointerdown", places[0], more);
    for (const place of places.slice(1)) fire("pointermove", place, more);
    fire("pointerup", places.at(-1), more);
  };
  return { store, tools, said, fire, stroke };
}

test("a click adds a point of the chosen class, even if the mouse wobbles", () => {
  const { store, tools, stroke } = setUp();
  tools.chooseClass(1);
  stroke([
    [50, 60],
    [52, 61],
  ]);
  assert.deepEqual(store.scene.points, [LEFT, RIGHT, [50, 60, "b"]]);
  assert.deepEqual(store.scene.view, VIEW);
});

test("a drag of the empty plane pans, adds nothing and is no undo step", () => {
  const { store, stroke } = setUp();
  stroke([
    [50, 60],
    [80, 50],
  ]);
  assert.deepEqual(store.scene.view, [-30, 370, 10, 410]);
  assert.deepEqual([store.scene.points.length, store.undos.length], [2, 0]);
});

test("a dragged point keeps its distance from the pointer, stays on the plane, and is one undo step", () => {
  const { store, fire } = setUp();
  fire("pointerdown", [105, 200]);
  fire("pointermove", [155, 250]);
  assert.deepEqual(store.scene.points[0], [150, 250, "a"]);
  fire("pointermove", [-90, 250]);
  fire("pointerup", [-90, 250]);
  assert.deepEqual(store.scene.points[0], [0, 250, "a"]);
  assert.equal(store.undos.length, 1);
});

test("a finger reaches further than a mouse", () => {
  const drag = [
    [115, 200],
    [115, 300],
  ];
  for (const [pointerType, y] of Object.entries({ mouse: 200, touch: 300 })) {
    const { store, stroke } = setUp();
    stroke(drag, { pointerType });
    assert.equal(store.scene.points[0][1], y);
  }
});

test("a second finger takes back what the first did, and zooms", () => {
  const { store, fire } = setUp();
  const second = { pointerId: 2 };
  fire("pointerdown", LEFT);
  fire("pointermove", [150, 200]);
  fire("pointerdown", [250, 200], second);
  fire("pointermove", [100, 200]);
  fire("pointermove", [300, 200], second);
  fire("pointerup", [300, 200], second);
  fire("pointerup", [100, 200]);
  assert.deepEqual(store.scene.points, [LEFT, RIGHT]);
  assert.deepEqual(store.scene.view, [100, 300, 100, 300]);
});

test("a press that the browser cancels adds nothing", () => {
  const { store, fire } = setUp();
  fire("pointerdown", [50, 60]);
  fire("pointercancel", [50, 60]);
  assert.equal(store.scene.points.length, 2);
});

test("a fast stroke erases or relabels all that it passes over", () => {
  const across = [
    [0, 205],
    [400, 205],
  ];
  const erasing = setUp("erase");
  erasing.stroke(across);
  assert.deepEqual(erasing.store.scene.points, []);
  const relabelling = setUp("relabel");
  relabelling.stroke(across);
  assert.deepEqual(relabelling.store.scene.points, [LEFT, [300, 200, "a"]]);
});

test("the right button and a pen's eraser remove a point, but only where the page allows erasing", () => {
  for (const button of [2, 5]) {
    const allowed = setUp();
    allowed.stroke([LEFT], { button });
    assert.deepEqual(allowed.store.scene.points, [RIGHT]);
    const forbidden = setUp("move", { tools: ["move"] });
    forbidden.stroke([LEFT], { button });
    assert.deepEqual(forbidden.store.scene.points, [LEFT, RIGHT]);
  }
});

test("a click doubles a weight, Shift halves it, and a long drag down leaves the point out", () => {
  const { store, stroke } = setUp("weigh");
  stroke([LEFT]);
  stroke([RIGHT], { shiftKey: true });
  assert.deepEqual(store.scene.sample_weight, [2, 0.5]);
  stroke([LEFT, [100, 20]]);
  assert.deepEqual(store.scene.sample_weight, [0, 0.5]);
});

test("the spray goes on while it is held, stops when it is let go, and keeps to the limit", (context) => {
  context.mock.timers.enable({ apis: ["setInterval", "setTimeout"] });
  const { store, fire, said } = setUp("spray");
  fire("pointerdown", [200, 50]);
  context.mock.timers.tick(150);
  fire("pointerup", [200, 50]);
  context.mock.timers.tick(1000);
  const sprayed = store.scene.points.slice(2);
  assert.deepEqual([sprayed.length, store.undos.length], [3, 1]);
  assert.ok(sprayed.every(([x, y]) => Math.hypot(x - 200, y - 50) <= 31));
  fire("pointerdown", [200, 50]);
  context.mock.timers.tick(1000);
  assert.deepEqual([store.scene.points.length, said.at(-1)], [6, "At most 6"]);
});

test("the Probe tool adds probes, or moves the first where the page allows only one", () => {
  for (const one_probe of [false, true]) {
    const { store, stroke } = setUp("probe", { one_probe });
    stroke([[50, 60]]);
    stroke([[200, 60]]);
    const xs = store.scene.probes.map(([x]) => x);
    assert.deepEqual(xs, one_probe ? [200] : [50, 200]);
  }
});

test("a note's arrow points to where the drag began", () => {
  const { store, stroke, said } = setUp("note");
  stroke([
    [50, 60],
    [150, 90],
  ]);
  assert.deepEqual(store.scene.annotations, [{ text: "Note", at: [150, 90], to: [50, 60] }]);
  assert.deepEqual(said, ["new note"]);
});

test("the wheel zooms about the pointer, but scrolls a page that holds the plane", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { store, fire } = setUp();
  fire("wheel", [0, 0], { deltaY: 300 });
  context.mock.timers.tick(1000);
  assert.deepEqual(store.scene.view.map(Math.round).map(Math.abs), [0, 659, 0, 659]);
  assert.equal(store.inGesture, false);
  const guest = setUp("add", { embedded: true });
  guest.fire("wheel", [0, 0], { deltaY: 300 });
  assert.deepEqual(guest.store.scene.view, VIEW);
});
