import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Area, addPoint, openTab, sceneOf } from "./fakes.js";

const LIMIT = { timeout: 10_000 };
const visit = (number, count) => ({ number, kind: "visit", name: "Link", value: sceneOf(count) });

test("work, undo and redo come back after a reload, and in a new tab", LIMIT, () => {
  const shared = new Area();
  const { main, own } = openTab(shared);
  for (const x of [1, 2, 3]) addPoint(main, x);
  main.undo();
  for (const { main: again } of [openTab(shared), openTab(shared, own)]) {
    assert.deepEqual([again.scene, again.undos.length, again.redos.length], [main.scene, 2, 1]);
  }
});

test("a command applies once, however often it comes", LIMIT, () => {
  const { workspace, main } = openTab(new Area());
  const commands = [{ number: 1, kind: "change", name: "main", value: { C: 7 } }];
  workspace.apply("a", commands);
  main.undo();
  workspace.apply("a", commands);
  assert.equal(main.scene.C, 1);
  workspace.apply("after a restart", commands);
  assert.equal(main.scene.C, 7);
});

test("only edited work is shelved, once, and undo brings it back with its source", LIMIT, () => {
  const { workspace, main, told, shelved } = openTab(new Area());
  main.edit({ view: [1, 2, 1, 2] });
  workspace.apply("a", [visit(1, 5)]);
  assert.deepEqual(shelved(), []);
  addPoint(main);
  workspace.apply("a", [visit(2, 9)]);
  assert.deepEqual([shelved(), told.shelved.map((entry) => entry.name)], [[6], ["Link"]]);
  main.undo();
  assert.deepEqual([main.scene.points.length, main.edited], [6, true]);
  workspace.apply("a", [visit(3, 8)]);
  assert.deepEqual(shelved(), [6]);
});

test("what was read from a file is shelved even if it was not edited", LIMIT, () => {
  const { workspace, shelved } = openTab(new Area());
  workspace.apply("a", [{ ...visit(1, 5), kind: "open" }, visit(2, 7)]);
  assert.deepEqual(shelved(), [5]);
});

test("saving under a name again makes no twin, and keeps the earlier version", LIMIT, () => {
  const { workspace, main, shelved } = openTab(new Area());
  addPoint(main);
  workspace.saveAs("Week 3");
  workspace.saveAs("Week 3");
  assert.deepEqual([shelved(), main.edited], [[4], false]);
  addPoint(main);
  workspace.saveAs("Week 3");
  assert.deepEqual(shelved(), [4, 5]);
});

test("a server started with another scene shelves the work of the last", LIMIT, () => {
  const shared = new Area();
  addPoint(openTab(shared).main);
  const { main, shelved } = openTab(shared, new Area(), "another");
  assert.deepEqual([main.scene.points.length, shelved()], [3, [4]]);
});

test("two tabs keep their own work, and both can be had when both are closed", LIMIT, () => {
  const shared = new Area();
  const [a, b] = [openTab(shared), openTab(shared)];
  for (const tab of [a, b, b, a, b, b]) addPoint(tab.main);
  assert.equal(openTab(shared, a.own).main.scene.points.length, 5);
  const next = openTab(shared);
  assert.deepEqual([next.main.scene.points.length, next.shelved()], [7, [5]]);
});

test("a tab does not write back facts that another has changed", LIMIT, () => {
  const shared = new Area();
  const [a, b] = [openTab(shared), openTab(shared)];
  b.workspace.remember("lesson:x:done", 1);
  a.workspace.remember("language", "zh");
  addPoint(a.main);
  assert.deepEqual(openTab(shared).workspace.memory, { "lesson:x:done": 1, language: "zh" });
});

test("an attempt stays when its words change, and goes when its origin does or it is forgotten", LIMIT, () => {
  const { workspace } = openTab(new Area());
  const open = (title, origin) => workspace.open({ slot: "lesson:x", scene: sceneOf(2, { title }), origin });
  open("cat", "1");
  assert.equal(open("猫", "1").scene.title, "猫");
  addPoint(open("猫", "1"));
  assert.equal(open("cat", "1").scene.points.length, 3);
  assert.equal(open("cat", "2").scene.points.length, 2);
  addPoint(open("cat", "2"));
  workspace.forget("lesson:");
  assert.equal(open("cat", "2").scene.points.length, 2);
});

test("with little room the history goes first; with none the page holds it all until there is", LIMIT, () => {
  const shared = new Area({}, 1500);
  const { workspace, main, shelved } = openTab(shared);
  for (let C = 2; C < 100; C++) main.edit({ C });
  assert.deepEqual([workspace.shared.safe, openTab(shared).main.scene.C], [true, 99]);
  main.edit({ points: sceneOf(500).points });
  workspace.apply("a", [visit(1, 2)]);
  assert.deepEqual([workspace.shared.safe, shelved(), openTab(shared).shelved()], [false, [500], []]);
  shared.room = 100_000;
  workspace.shelf.remove("another");
  assert.deepEqual([workspace.shared.safe, openTab(shared).shelved()], [true, [500]]);
});

test("with storage switched off nothing is safe, and all still works", LIMIT, () => {
  const off = () => assert.fail("SecurityError");
  const { workspace } = openTab(off, off);
  workspace.remember("language", "zh");
  assert.deepEqual([workspace.shared.safe, workspace.memory], [false, { language: "zh" }]);
});

test("the storage of version 1 comes along whole, once", LIMIT, () => {
  const old = JSON.parse(readFileSync(new URL("fixtures/storage-version-1.json", import.meta.url), "utf8"));
  const shared = new Area(old);
  const { workspace, main } = openTab(shared);
  const { scene } = JSON.parse(old["svmviz:1:scene:main"]);
  assert.deepEqual(main.scene, { test: [], sample_weight: null, ...scene });
  assert.deepEqual([main.source.example, main.edited], [["pets"], true]);
  const { example, ...facts } = JSON.parse(old["svmviz:1:memory"]);
  assert.deepEqual(workspace.memory, facts);
  const attempt = { slot: "lesson:support-vectors:challenge:1", scene: sceneOf(16), origin: "today's" };
  assert.equal(workspace.open(attempt).scene.points.length, 15);
  workspace.forget("lesson:");
  assert.deepEqual(openTab(shared).workspace.memory, { language: "zh" });
});
