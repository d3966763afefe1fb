import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Memory } from "../../svmviz/web/pages/memory.js";
import { JsonStorage, prefixOfSite } from "../../svmviz/web/state/storage.js";
import { Workspace } from "../../svmviz/web/state/workspace.js";
import { Area, addPoint, BLANK, openTab, sceneOf } from "./fakes.js";

/** Open the site at this path, whose first scene has so many points. `areas` are the host's two storages. */
function visit(areas, path, count) {
  const prefix = prefixOfSite(new JsonStorage(() => areas[0]), path);
  const storages = areas.map((area) => new JsonStorage(() => area, prefix));
  const workspace = new Workspace(...storages, { blank: BLANK, onChange() {}, onShelved() {} });
  const main = workspace.open({ slot: "main", scene: sceneOf(count), origin: count === 3 ? "" : `scene ${count}` });
  return { workspace, main, memory: new Memory(...storages) };
}

test("two sites on one host keep their own work and progress", () => {
  const areas = [new Area(), new Area()];
  const first = visit(areas, "/ml/", 10);
  addPoint(first.main);
  first.memory.remember({ "lesson:week-3:done": true, "tab:practice": 1 });

  const second = visit(areas, "/ml/advanced/", 20);
  assert.equal(second.main.scene.points.length, 20);
  assert.deepEqual(second.memory.facts(["lesson:", "tab:"]), {});
  addPoint(second.main);
  second.workspace.forget("lesson:");

  const firstAgain = visit(areas, "/ml/", 10);
  assert.equal(firstAgain.main.scene.points.length, 11);
  assert.deepEqual(firstAgain.memory.facts(["lesson:"]), { "lesson:week-3:done": true });
  assert.equal(visit(areas, "/ml/advanced/", 20).main.scene.points.length, 21);
  assert.deepEqual(firstAgain.workspace.shelf.entries, []);
});

test("they share My scenes and the language", () => {
  const areas = [new Area(), new Area()];
  const first = visit(areas, "/a/", 10);
  const second = visit(areas, "/b/", 20);
  second.workspace.saveAs("Homework");
  second.memory.remember({ language: "zh" });
  assert.equal(first.workspace.shelf.entries[0].name, "Homework");
  assert.equal(first.memory.recall("language"), "zh");
});

test("the first site that is visited has all that the host already holds", () => {
  const version1 = JSON.parse(readFileSync(new URL("fixtures/storage-version-1.json", import.meta.url), "utf-8"));
  for (const items of [{}, version1]) {
    const areas = [new Area(items), new Area()];
    const before = openTab(areas[0]);
    addPoint(before.main);
    assert.deepEqual(visit(areas, "/a/", 3).main.scene, before.main.scene);
    assert.deepEqual(visit(areas, "/b/", 3).main.scene, sceneOf(3));
  }
});
