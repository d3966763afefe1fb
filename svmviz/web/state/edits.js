// The edits that a gesture makes, which cannot wait for Python. Each returns the fields of the scene that change.

/** @import { Kind, Label, Point, Scene, Thing, XY } from "../types.js" */

/**
 * Some lists have a companion with one entry for each of their rows. `usual` is the entry of a new row.
 * @type {Record<string, { name: string, usual: unknown }>}
 */
const COMPANIONS = {
  points: { name: "sample_weight", usual: 1 },
  probes: { name: "probe_names", usual: "" },
};

/**
 * Return the coordinates of all the things of one kind. Each of the user's lines has two, one for each end.
 * @param {Scene} scene
 * @param {Kind} kind
 * @returns {XY[]}
 */
export function placesOf(scene, kind) {
  if (kind === "lines") return scene.lines.flatMap((line) => /** @type {XY[]} */ ([line.slice(0, 2), line.slice(2)]));
  if (kind === "annotations") return scene.annotations.map(({ at }) => at);
  if (kind === "tips") return scene.annotations.map(({ to }) => to ?? [NaN, NaN]);
  return scene[kind].map(([x, y]) => [x, y]);
}

/**
 * Return the changes that move a point, a probe, a label, an annotation or a line's end to a new position.
 * @param {Scene} scene
 * @param {Thing} thing
 * @param {XY} place
 * @returns {Partial<Scene>}
 */
export function moved(scene, thing, place) {
  if (thing.kind === "label") return { label_positions: { ...scene.label_positions, [thing.name]: place } };
  const { kind, index } = thing;
  if (kind === "annotations" || kind === "tips") {
    const annotation = { ...scene.annotations[index], [kind === "tips" ? "to" : "at"]: place };
    return { annotations: scene.annotations.with(index, annotation) };
  }
  const rows = /** @type {unknown[][]} */ (scene[kind]);
  const row = rowOf(thing);
  const isSecondEnd = kind === "lines" && index % 2 === 1;
  return { [kind]: rows.with(row, rows[row].toSpliced(isSecondEnd ? 2 : 0, 2, ...place)) };
}

/**
 * Return the index of a thing's row in the scene's list. The two ends of a line share a row.
 * @param {{ kind: Kind, index: number }} thing
 */
function rowOf({ kind, index }) {
  return kind === "lines" ? Math.floor(index / 2) : index;
}

/**
 * @param {Scene} scene
 * @param {string} field the name of a list
 * @param {unknown} row
 * @returns {Partial<Scene>}
 */
export function added(scene, field, row) {
  const lists = /** @type {Record<string, unknown[]>} */ (scene);
  const changes = { [field]: [...lists[field], row] };
  const companion = COMPANIONS[field];
  if (companion && lists[companion.name]) changes[companion.name] = [...lists[companion.name], companion.usual];
  return changes;
}

/**
 * Return the changes that remove some rows from one of the scene's lists, with their weights or names.
 * @param {Scene} scene
 * @param {string} field the name of a list
 * @param {(row: any, index: number) => boolean} isChosen says which rows go
 * @returns {Partial<Scene>}
 */
export function without(scene, field, isChosen) {
  const lists = /** @type {Record<string, unknown[]>} */ (scene);
  const goes = lists[field].map(isChosen);
  const remaining = (/** @type {string} */ name) => lists[name].filter((_row, i) => !goes[i]);
  const changes = { [field]: remaining(field) };
  const companion = COMPANIONS[field];
  if (companion && lists[companion.name]) changes[companion.name] = remaining(companion.name);
  return changes;
}

/**
 * A label cannot be removed. It goes back to finding its own place.
 * @param {Scene} scene
 * @param {Thing} thing
 * @returns {Partial<Scene>}
 */
export function removed(scene, thing) {
  if (thing.kind === "label") {
    const label_positions = { ...scene.label_positions };
    delete label_positions[thing.name];
    return { label_positions };
  }
  const field = thing.kind === "tips" ? "annotations" : thing.kind;
  return without(scene, field, (_row, i) => i === rowOf(thing));
}

/**
 * @param {Scene} scene
 * @param {(point: Point) => boolean} isChosen
 * @param {Label} label
 * @returns {Partial<Scene>}
 */
export function relabelled(scene, isChosen, label) {
  /** @type {(point: Point) => Point} */
  const relabel = (point) => (isChosen(point) ? [point[0], point[1], label] : point);
  return { points: scene.points.map(relabel), test: scene.test.map(relabel) };
}

/**
 * @param {Scene} scene
 * @param {string} layer
 * @param {boolean} on
 */
export function withLayer({ layers }, layer, on) {
  const others = layers.filter((name) => name !== layer);
  return { layers: on ? [...others, layer] : others };
}
