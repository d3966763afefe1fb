// What the hand and the keyboard do to a scene, which cannot wait for Python. Each returns the fields that change.

/** @import { Kind, Label, Point, Scene, Thing, XY } from "../types.js" */

/** Lists that run beside another, with the value of a new entry. @type {Record<string, [string, unknown]>} */
const BESIDE = { points: ["sample_weight", 1], probes: ["probe_names", ""] };

/** The places of one kind of thing. Each of the user's lines has two. @type {(scene: Scene, kind: Kind) => XY[]} */
export function placesOf(scene, kind) {
  if (kind === "lines") return scene.lines.flatMap(([a, b, c, d]) => [[a, b], /** @type {XY} */ ([c, d])]);
  if (kind === "annotations") return scene.annotations.map(({ at }) => at);
  if (kind === "tips") return scene.annotations.map(({ to }) => to ?? [NaN, NaN]);
  return scene[kind].map(([x, y]) => [x, y]);
}

/** @param {Scene} scene @param {Thing} thing @param {XY} place @returns {Partial<Scene>} */
export function moved(scene, thing, place) {
  if (thing.kind === "label") return { label_positions: { ...scene.label_positions, [thing.name]: place } };
  const { kind, index } = thing;
  if (kind === "annotations" || kind === "tips") {
    const annotation = { ...scene.annotations[index], [kind === "tips" ? "to" : "at"]: place };
    return { annotations: scene.annotations.with(index, annotation) };
  }
  const [row, at] = kind === "lines" ? [Math.floor(index / 2), 2 * (index % 2)] : [index, 0];
  const rows = /** @type {unknown[][]} */ (scene[kind]);
  return { [kind]: rows.with(row, rows[row].toSpliced(at, 2, ...place)) };
}

/** @param {Scene} scene @param {string} field @param {unknown} row @returns {Partial<Scene>} */
export function added(scene, field, row) {
  const [lists, [beside, usual] = []] = [/** @type {Record<string, unknown[]>} */ (scene), BESIDE[field]];
  return { [field]: [...lists[field], row], ...(beside && lists[beside] && { [beside]: [...lists[beside], usual] }) };
}

/** @param {Scene} scene @param {string} field @param {(row: any, index: number) => boolean} chosen @returns {Partial<Scene>} */
export function without(scene, field, chosen) {
  const [lists, [beside = ""] = []] = [/** @type {Record<string, unknown[]>} */ (scene), BESIDE[field]];
  const gone = lists[field].map(chosen);
  const names = [field, beside].filter((name) => lists[name]);
  return Object.fromEntries(names.map((name) => [name, lists[name].filter((_row, i) => !gone[i])]));
}

/** A label that is removed goes back to finding its own place. @param {Scene} scene @param {Thing} thing @returns {Partial<Scene>} */
export function removed(scene, thing) {
  if (thing.kind === "label") {
    const { [thing.name]: _place, ...label_positions } = scene.label_positions;
    return { label_positions };
  }
  const index = thing.kind === "lines" ? Math.floor(thing.index / 2) : thing.index;
  return without(scene, thing.kind === "tips" ? "annotations" : thing.kind, (_row, i) => i === index);
}

/** @param {Scene} scene @param {(point: Point) => boolean} chosen @param {Label} label @returns {Partial<Scene>} */
export function relabelled(scene, chosen, label) {
  /** @type {(point: Point) => Point} */
  const change = (point) => (chosen(point) ? [point[0], point[1], label] : point);
  return { points: scene.points.map(change), test: scene.test.map(change) };
}

/** @param {Scene} scene @param {string} layer @param {boolean} on */
export function withLayer({ layers }, layer, on) {
  return { layers: [...layers.filter((each) => each !== layer), ...(on ? [layer] : [])] };
}
