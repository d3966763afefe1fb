import assert from "node:assert/strict";
import { test } from "node:test";
import { NextFrame } from "../../svmviz/web/net/next_frame.js";
import { Transport } from "../../svmviz/web/net/transport.js";
import { Editor } from "../../svmviz/web/panels/editor.js";
import { Store } from "../../svmviz/web/state/store.js";
import { sceneOf } from "./fakes.js";

const NEXT = sceneOf(3);
const DISPLAY = { size: [700, 500], palette: "light" };

/** A NextFrame that has asked for the frame of NEXT. */
function setUp() {
  const sent = [];
  const transport = new Transport();
  transport.use((message) => sent.push(message), true);
  const editorOf = (scene, language = "en") =>
    new Editor(new Store({ scene, source: { name: "" } }), { transport, setup: { language } });
  const nextFrame = new NextFrame();
  const prepare = () => nextFrame.prepare(editorOf(sceneOf(2)), NEXT, DISPLAY);
  const prepared = prepare();
  function answer() {
    transport.receive({ id: sent[0].id, frame: "the frame" });
    return prepared;
  }
  return { nextFrame, sent, editorOf, prepare, answer };
}

test("the next frame is asked for once, and given out once, also at another size", async () => {
  const { nextFrame, sent, editorOf, prepare, answer } = setUp();
  prepare();
  await answer();
  assert.equal(sent.length, 1);
  assert.deepEqual(sent[0].scene, NEXT);
  assert.equal(nextFrame.take(editorOf(NEXT), { ...DISPLAY, size: [700, 480] }), "the frame");
  assert.equal(nextFrame.take(editorOf(NEXT), DISPLAY), undefined);
});

for (const [difference, scene, language, display] of [
  ["scene", sceneOf(4), "en", DISPLAY],
  ["language", NEXT, "zh", DISPLAY],
  ["palette", NEXT, "en", { ...DISPLAY, palette: "dark" }],
]) {
  test(`the next frame is not shown for another ${difference}`, async () => {
    const { nextFrame, editorOf, answer } = setUp();
    await answer();
    assert.equal(nextFrame.take(editorOf(scene, language), display), undefined);
  });
}

test("a next frame that comes too late is cancelled", () => {
  const { nextFrame, sent, editorOf } = setUp();
  assert.equal(nextFrame.take(editorOf(NEXT), DISPLAY), undefined);
  assert.deepEqual(sent[1], { id: sent[0].id, kind: "cancel" });
});
