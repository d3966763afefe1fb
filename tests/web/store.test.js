import assert from "node:assert/strict";
import { test } from "node:test";
import { Transport } from "../../svmviz/web/net/transport.js";
import { Editor } from "../../svmviz/web/panels/editor.js";
import { added, without } from "../../svmviz/web/state/edits.js";
import { fingerprint, Store } from "../../svmviz/web/state/store.js";
import { addPoint, sceneOf } from "./fakes.js";

const LIMIT = { timeout: 10_000 };
const storeOf = (scene) => new Store({ scene, source: { name: "", fingerprint: fingerprint(scene) } });
const later = () => new Promise(setImmediate);

test("a gesture is one step, and looking around is none", LIMIT, () => {
  const store = storeOf(sceneOf(2));
  for (const C of [2, 3, 4]) store.draft({ C });
  assert.equal(store.work.scene.C, 1);
  store.finish();
  store.edit({ view: [5, 6, 5, 6], focus: "d12" });
  assert.equal(store.undos.length, 1);
  store.undo();
  assert.deepEqual(store.scene, sceneOf(2, { view: [5, 6, 5, 6], focus: "d12" }));
  assert.equal(store.edited, false);
  store.redo();
  assert.deepEqual([store.scene.C, store.edited], [4, true]);
});

test("an abandoned gesture leaves nothing, and a new edit ends the redos", LIMIT, () => {
  const store = storeOf(sceneOf(2));
  store.draft({ C: 9 });
  store.abandon();
  assert.deepEqual([store.scene.C, store.undos], [1, []]);
  store.edit({ C: 2 });
  store.undo();
  store.edit({ C: 3 });
  store.redo();
  assert.equal(store.scene.C, 3);
});

test("any run of edits is undone and redone exactly, also from JSON", LIMIT, () => {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 16807) % 2147483647;
    return seed % count;
  };
  const first = storeOf(sceneOf(6));
  const seen = [first.scene];
  while (seen.length < 150) {
    const { scene } = first;
    const [at, row] = [below(scene.points.length + 1), [below(2), below(2), 1]]; // with many duplicates
    const edits = [
      () => added(scene, "points", row),
      () => without(scene, "points", (_row, i) => i === at || i === at + 2),
      () => ({ points: scene.points.map((old, i) => (i === at ? row : old)) }),
      () => ({ sample_weight: below(2) ? scene.points.map(() => below(2)) : null }),
    ];
    first.edit(edits[below(edits.length)]());
    assert.equal((first.scene.sample_weight ?? first.scene.points).length, first.scene.points.length);
    if (first.undos.length === seen.length) seen.push(first.scene);
  }
  const store = new Store(JSON.parse(JSON.stringify(first.work)));
  for (const scene of seen.toReversed()) {
    assert.deepEqual(store.scene, scene);
    store.undo();
  }
  for (const scene of seen) {
    assert.deepEqual(store.scene, scene);
    store.redo();
  }
});

test("a step holds only the points that changed", LIMIT, () => {
  const store = storeOf(sceneOf(5000));
  store.edit({ points: store.scene.points.with(2500, [9, 9, 1]) });
  assert.deepEqual(store.undos, [{ fields: {}, splices: { points: [2500, 1, [[2500, 2500, 1]]] } }]);
});

/** An editor whose Python doubles C, when `answer` is called. */
function editing() {
  const [store, transport, sent] = [storeOf(sceneOf(2)), new Transport(), []];
  transport.use((message) => sent.push(message), true);
  const answer = () => {
    const { id, scene } = sent.shift();
    transport.receive({ id, changes: { C: 2 * scene.C, points: scene.points } });
    return later();
  };
  return { store, transport, sent, answer, editor: new Editor(store, { transport, setup: { language: "en" } }) };
}

test("an edit that crosses a gesture is worked out again, and both count", LIMIT, async () => {
  const { store, editor, answer, sent } = editing();
  editor.edit({ name: "C" });
  editor.edit({ name: "C" });
  store.draft({ points: sceneOf(3).points });
  await answer();
  assert.deepEqual([store.scene.C, sent], [1, []]);
  store.finish();
  await later();
  await answer();
  await answer();
  assert.deepEqual([store.scene.C, store.scene.points.length, store.undos.length, editor.busy], [4, 3, 3, false]);
});

test("undo takes back an edit that is still on its way", LIMIT, async () => {
  const { store, editor, answer } = editing();
  addPoint(store);
  const reply = editor.edit({ name: "C" });
  editor.undo();
  await answer();
  assert.deepEqual([await reply, store.scene.C, store.scene.points.length], [null, 1, 3]);
});

test("a button that is pressed again before its reply acts once", LIMIT, async () => {
  const { store, editor, answer } = editing();
  for (const _press of [1, 2, 3]) editor.edit({ name: "remove", of: 0, value: null });
  await answer();
  assert.deepEqual([store.scene.C, editor.busy], [2, false]);
});

test("what is unanswered goes again by the next route, and is answered once", LIMIT, async () => {
  const { store, editor, transport, sent } = editing();
  editor.edit({ name: "C" });
  const again = [];
  transport.use((message) => again.push(message), false);
  assert.deepEqual(again, sent);
  for (const C of [5, 6]) transport.receive({ id: again[0].id, changes: { C } });
  await later();
  assert.equal(store.scene.C, 5);
});

test("a field's earlier value is that before its last change, and never another scene's", LIMIT, () => {
  const store = storeOf(sceneOf(2));
  assert.equal(store.earlierValue("C"), null);
  store.edit({ C: 2 });
  store.edit({ C: 3 });
  store.edit({ points: [] });
  assert.equal(store.earlierValue("C"), 2);
  store.edit({ C: 4 }, { name: "another scene" });
  assert.equal(store.earlierValue("C"), null);
});
