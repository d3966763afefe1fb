import assert from "node:assert/strict";
import { test } from "node:test";
import { Frames } from "../../svmviz/web/net/frames.js";
import { Transport } from "../../svmviz/web/net/transport.js";
import { Editor } from "../../svmviz/web/panels/editor.js";
import { Store } from "../../svmviz/web/state/store.js";
import { sceneOf } from "./fakes.js";

const LIMIT = { timeout: 10_000 };

/** Frames on a clock that the test moves, with a Python that answers when it is told to. A frame is its scene's C. */
function setUp(context, live = true) {
  let now = 1000;
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(performance, "now", () => now);
  const sent = [];
  const shown = [];
  const errors = [];
  const transport = new Transport();
  transport.use((message) => sent.push(message), live);
  const store = new Store({ scene: sceneOf(2), source: { name: "" } });
  const editor = new Editor(store, { transport, setup: { language: "en" } });
  const frames = new Frames(
    { editor },
    {
      display: () => ({ live: store.inGesture }),
      onFrame: (frame) => shown.push(frame),
      onProgress: () => frames.request(),
      onError: (text) => errors.push(text),
    },
  );
  store.listeners.add(() => frames.request());
  frames.request();
  return {
    frames,
    store,
    sent,
    shown,
    errors,
    asked: () => sent.map((message) => message.scene?.C ?? message.kind),
    answer(index, reply = { frame: sent[index].scene.C }) {
      transport.receive({ id: sent[index].id, ...reply });
      return new Promise(setImmediate);
    },
    wait(milliseconds) {
      now += milliseconds;
      context.mock.timers.tick(milliseconds);
    },
  };
}

test("of the changes during a request only the last is asked for, and only once", LIMIT, async (context) => {
  const { frames, store, asked, answer, shown } = setUp(context);
  for (const C of [2, 3, 4]) store.edit({ C });
  await answer(0);
  await answer(1);
  frames.request();
  assert.deepEqual(asked(), [1, 4]);
  assert.deepEqual(shown, [1, 4]);
  assert.equal(frames.busy, false);
});

test("a gesture has two requests on their way while replies are quick, and the newest wins", LIMIT, async (context) => {
  const { store, asked, answer, shown } = setUp(context);
  await answer(0);
  for (const C of [2, 3, 4]) store.draft({ C });
  assert.deepEqual(asked(), [1, 2, 3]);
  await answer(2);
  await answer(1);
  assert.deepEqual(shown, [1, 3]);
});

test("after a slow reply a gesture has one request on its way", LIMIT, async (context) => {
  const { store, asked, answer, wait } = setUp(context);
  wait(300);
  await answer(0);
  for (const C of [2, 3]) store.draft({ C });
  assert.deepEqual(asked(), [1, 2]);
});

test("a gesture asks for the words less often, and they catch up when it rests", LIMIT, async (context) => {
  const { store, sent, answer, wait } = setUp(context);
  await answer(0);
  store.draft({ C: 2 });
  await answer(1);
  wait(150);
  await answer(2);
  wait(1000);
  const requests = sent.map(({ scene, display }) => [scene.C, display.terse]);
  assert.deepEqual(requests.slice(1), [
    [2, true],
    [2, false],
  ]);
});

test("the words catch up even if the last reply was slower than the others", LIMIT, async (context) => {
  const { store, sent, answer, wait } = setUp(context);
  await answer(0);
  store.draft({ C: 2 });
  wait(90);
  await answer(1);
  wait(70);
  assert.deepEqual([sent.at(-1).scene.C, sent.at(-1).display.terse], [2, false]);
});

for (const [replyTime, expected] of [
  [10, 10],
  [80, 4],
]) {
  test(
    `when a reply takes ${replyTime} ms, the words come about ${expected} times a second`,
    LIMIT,
    async (context) => {
      const { store, sent, answer, wait } = setUp(context);
      for (let step = 0; step < 2000 / replyTime; step++) {
        store.draft({ C: 2 + step });
        wait(replyTime);
        await answer(step);
      }
      const perSecond = sent.filter(({ display }) => !display.terse).length / 2;
      assert.ok(Math.abs(perSecond - expected) <= 1, `${perSecond}`);
    },
  );
}

test("a long solve is given up for another problem, but not for another view", LIMIT, async (context) => {
  const { store, asked, answer, shown } = setUp(context);
  await answer(0, { progress: [1, 45] });
  store.edit({ view: [2, 3, 2, 3] });
  assert.deepEqual(asked(), [1]);
  store.edit({ C: 2 });
  assert.deepEqual(asked(), [1, "cancel", 2]);
  await answer(0);
  await answer(2);
  assert.deepEqual(shown, [2]);
});

test("a long solve may finish during a gesture", LIMIT, async (context) => {
  const { store, asked, answer } = setUp(context);
  await answer(0, { progress: [1, 45] });
  store.draft({ C: 2 });
  assert.deepEqual(asked(), [1]);
});

test("without a live connection a gesture is asked about when it ends", LIMIT, async (context) => {
  const { store, asked, answer } = setUp(context, false);
  await answer(0);
  store.draft({ C: 2 });
  assert.deepEqual(asked(), [1]);
  store.finish();
  assert.deepEqual(asked(), [1, 2]);
});

test("an error is told, and after cancelling the same scene is asked for again", LIMIT, async (context) => {
  const { frames, asked, answer, errors, shown } = setUp(context);
  await answer(0, { error: "No." });
  assert.deepEqual([errors, shown, asked()], [["No."], [], [1]]);
  frames.cancel();
  frames.request();
  assert.deepEqual(asked(), [1, 1]);
});
