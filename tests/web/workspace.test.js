import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { restore, shelfFile } from "../../svmviz/web/library/shelf_file.js";
import { Memory } from "../../svmviz/web/pages/memory.js";
import { fingerprint } from "../../svmviz/web/state/store.js";
import { Area, addPoint, BLANK, openTab, sceneOf } from "./fakes.js";

const LIMIT = { timeout: 10_000 };
const names = (workspace) => workspace.shelf.entries.map((entry) => entry.name).sort();
const memoryOf = (workspace) => new Memory(workspace.shared, workspace.ofThisTab);

/** Open a link to a scene of so many points. */
function visit(workspace, count) {
  workspace.replace(sceneOf(count), { name: "Link", fingerprint: fingerprint(sceneOf(count)) });
}

test("work, undo and redo come back after a reload, and in a new tab", LIMIT, () => {
  const shared = new Area();
  const { main, ofThisTab } = openTab(shared);
  for (const x of [1, 2, 3]) addPoint(main, x);
  main.undo();
  for (const { main: again } of [openTab(shared), openTab(shared, ofThisTab)]) {
    assert.deepEqual([again.scene, again.undos.length, again.redos.length], [main.scene, 2, 1]);
  }
});

test("only edited work is shelved, once, and undo brings it back with its source", LIMIT, () => {
  const { workspace, main, told, shelved } = openTab(new Area());
  main.edit({ view: [1, 2, 1, 2] });
  visit(workspace, 5);
  assert.deepEqual(shelved(), []);
  addPoint(main);
  visit(workspace, 9);
  assert.deepEqual([shelved(), told.shelved.map((entry) => entry.name)], [[6], ["Link"]]);
  main.undo();
  assert.deepEqual([main.scene.points.length, main.edited], [6, true]);
  visit(workspace, 8);
  assert.deepEqual(shelved(), [6]);
});

test("what was read from a file is shelved even if it was not edited", LIMIT, () => {
  const { workspace, shelved } = openTab(new Area());
  workspace.replace(sceneOf(5), { name: "table.csv" });
  visit(workspace, 7);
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
  assert.deepEqual(names(workspace), ["Week 3", "Week 3 (2)"]);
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
  assert.equal(openTab(shared, a.ofThisTab).main.scene.points.length, 5);
  const next = openTab(shared);
  assert.deepEqual([next.main.scene.points.length, next.shelved()], [7, [5]]);
});

test("a tab does not write back facts that another has changed", LIMIT, () => {
  const shared = new Area();
  const [a, b] = [openTab(shared), openTab(shared)];
  memoryOf(b.workspace).remember({ "lesson:x:done": 1 });
  memoryOf(a.workspace).remember({ language: "zh" });
  addPoint(a.main);
  assert.deepEqual(memoryOf(openTab(shared).workspace).facts([""]), { "lesson:x:done": 1, language: "zh" });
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
  visit(workspace, 2);
  assert.deepEqual([workspace.shared.safe, shelved(), openTab(shared).shelved()], [false, [500], []]);
  shared.room = 100_000;
  workspace.shelf.remove("another");
  assert.deepEqual([workspace.shared.safe, openTab(shared).shelved()], [true, [500]]);
});

test("with storage switched off nothing is safe, and all still works", LIMIT, () => {
  const off = () => assert.fail("SecurityError");
  const { workspace } = openTab(off, off);
  memoryOf(workspace).remember({ language: "zh" });
  assert.deepEqual([workspace.shared.safe, memoryOf(workspace).facts([""])], [false, { language: "zh" }]);
});

test("the storage of version 1 comes along whole, once", LIMIT, () => {
  const old = JSON.parse(readFileSync(new URL("fixtures/storage-version-1.json", import.meta.url), "utf8"));
  const shared = new Area(old);
  const { workspace, main } = openTab(shared);
  const { scene } = JSON.parse(old["svmviz:1:scene:main"]);
  assert.deepEqual(main.scene, { ...BLANK, ...scene });
  assert.deepEqual([main.source.example, main.edited], [["pets"], true]);
  const { example, ...facts } = JSON.parse(old["svmviz:1:memory"]);
  assert.deepEqual(memoryOf(workspace).facts([""]), facts);
  const attempt = { slot: "lesson:support-vectors:challenge:1", scene: sceneOf(16), origin: "today's" };
  assert.equal(workspace.open(attempt).scene.points.length, 15);
  workspace.forget("lesson:");
  assert.deepEqual(memoryOf(openTab(shared).workspace).facts([""]), { language: "zh" });
});

test("automatic copies have names of their own", LIMIT, () => {
  const { workspace, main } = openTab(new Area());
  for (const count of [5, 6, 7, 8]) {
    visit(workspace, count);
    addPoint(main);
  }
  assert.deepEqual(names(workspace), ["Link", "Link (2)", "Link (3)"]);
});

test("a drawing that is cleared in a second tab is on the shelf", LIMIT, () => {
  const shared = new Area();
  addPoint(openTab(shared).main);
  openTab(shared).main.edit({ points: [] });
  assert.deepEqual(openTab(shared).shelved(), [4]);
});

test("so is one that a second tab erases point by point, but not one that it carries on", LIMIT, () => {
  const shared = new Area();
  addPoint(openTab(shared).main);
  const { main, shelved } = openTab(shared);
  addPoint(main);
  assert.deepEqual(shelved(), []);
  while (main.scene.points.length) main.edit({ points: main.scene.points.slice(1) });
  assert.deepEqual(shelved(), [4]);
});

test("clearing an example, or undoing a drawing, shelves nothing", LIMIT, () => {
  const { main, shelved } = openTab(new Area());
  main.edit({ points: [] });
  main.edit({ points: sceneOf(9).points });
  main.undo();
  assert.deepEqual(shelved(), []);
});

test("a scene is saved as it is seen: as one plane, or as panels", LIMIT, () => {
  const { workspace, main } = openTab(new Area());
  const saved = (name, comparing) => workspace.saveAs(name, main, comparing).scene.show_panels;
  assert.deepEqual([saved("Plain", false), saved("Three", true)], [null, true]);
  main.edit({ panels: [{ C: 1 }, { C: 2 }] });
  assert.deepEqual([saved("Both", false), saved("Both", true)], [false, true]);
  assert.deepEqual(names(workspace), ["Both", "Both (2)", "Plain", "Three"]);
});

const WORDS = { restored: "{count} of {total}.", noRoom: "No room for {count}.", notOurs: "Not ours." };
const SETUP = { header: {}, words: { shelf: {} } };
const read = async (scene) => ({ scene });

test("a restore counts only what will outlast the page, and loses none of the rest", LIMIT, async () => {
  const { shelf } = openTab(new Area()).workspace;
  for (const count of [100, 101, 102, 103]) shelf.save(sceneOf(count), `Scene ${count}`);
  const file = new File([shelfFile(shelf, SETUP).padEnd(11_000_000)], "my-scenes.json");
  const small = new Area({}, 2600);
  const { workspace } = openTab(small);
  assert.equal(await restore(file, workspace.shelf, read, WORDS), "2 of 4. No room for 2.");
  assert.equal(openTab(small).shelved().length, 2);
  assert.equal(JSON.parse(shelfFile(workspace.shelf, SETUP)).scenes.length, 4);
});

test("restoring a file where it came from doubles nothing", LIMIT, async () => {
  const { workspace } = openTab(new Area());
  const { shelf } = workspace;
  shelf.save(sceneOf(4, { layers: ["slack", "points"] }), "Week");
  shelf.save(sceneOf(5), "Week");
  shelf.addLecture({ title: "Talk", slides: [{ scene: sceneOf(4), title: "", caption: "", staged: false }] });
  const sorting = async (scene) => ({ scene: { ...scene, layers: scene.layers.toSorted() } });
  const file = new File([shelfFile(shelf, SETUP)], "my-scenes.json");
  assert.equal(await restore(file, shelf, sorting, WORDS), "3 of 3.");
  assert.deepEqual([names(workspace), shelf.lectures.length], [["Week", "Week (2)"], 1]);
});
