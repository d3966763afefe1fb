import { JsonStorage } from "../../svmviz/web/state/storage.js";
import { Workspace } from "../../svmviz/web/state/workspace.js";

/** A browser's storage area that holds this many characters. */
export class Area {
  constructor(items = {}, room = Infinity) {
    this.items = new Map(Object.entries(items));
    this.room = room;
  }
  get length() {
    return this.items.size;
  }
  key = (i) => [...this.items.keys()][i];
  getItem = (key) => this.items.get(key) ?? null;
  removeItem = (key) => this.items.delete(key);
  setItem(key, text) {
    const others = [...this.items].reduce((sum, [name, value]) => sum + (name === key ? 0 : value.length), 0);
    if (others + text.length > this.room) throw new Error("QuotaExceededError");
    this.items.set(key, text);
  }
}

export const BLANK = {
  points: [],
  test: [],
  sample_weight: null,
  view: [0, 1, 0, 1],
  focus: null,
  title: "",
  layers: [],
  panels: [],
  C: 1,
};

export const sceneOf = (count, more = {}) => ({
  ...BLANK,
  points: Array.from({ length: count }, (_each, i) => [i, i, 1]),
  ...more,
});

export const addPoint = (store, x = 0.5) => store.edit({ points: [...store.scene.points, [x, -x, 2]] });

/** A page in a tab. With the same two areas again, it is that tab after a reload. */
export function openTab(shared, ofThisTab = new Area(), origin = "") {
  const told = { shelved: [] };
  const areas = [shared, ofThisTab].map((area) => new JsonStorage(typeof area === "function" ? area : () => area));
  const workspace = new Workspace(...areas, {
    blank: BLANK,
    onChange() {},
    onShelved: (entry) => told.shelved.push(entry),
  });
  const main = workspace.open({ slot: "main", scene: sceneOf(3), origin, name: "First" });
  const shelved = () => workspace.shelf.entries.map((entry) => entry.scene.points.length).sort();
  return { workspace, main, told, ofThisTab, shelved };
}
