// What the hand and the keyboard can do to a scene. Each returns the fields that change.

/** @import { Label, Point, Scene, Thing, XY } from "./types.js" */

/** @param {Scene} scene @param {Thing} thing @param {XY} place @returns {Partial<Scene>} */
export function moved(scene, thing, place) {
  if (thing.kind === "label") return { label_positions: { ...scene.label_positions, [thing.name]: place } };
  const { kind, index } = thing;
  if (kind === "points") return { points: scene.points.with(index, [...place, scene.points[index][2]]) };
  if (kind === "probes") return { probes: scene.probes.with(index, place) };
  const line = Math.floor(index / 2);
  return { lines: scene.lines.with(line, scene.lines[line].toSpliced(2 * (index % 2), 2, ...place)) };
}

/** A label that is removed goes back to finding its own place. @param {Scene} scene @param {Thing} thing @returns {Partial<Scene>} */
export function removed(scene, thing) {
  if (thing.kind === "label") {
    const kept = Object.entries(scene.label_positions).filter(([name]) => name !== thing.name);
    return { label_positions: Object.fromEntries(kept) };
  }
  const index = thing.kind === "lines" ? Math.floor(thing.index / 2) : thing.index;
  return { [thing.kind]: scene[thing.kind].toSpliced(index, 1) };
}

/** @param {Scene} scene @param {(point: Point, index: number) => boolean} chosen @param {Label} label @returns {Partial<Scene>} */
export function relabelled(scene, chosen, label) {
  return { points: scene.points.map((point, i) => (chosen(point, i) ? [point[0], point[1], label] : point)) };
}

/** One more class, numbered, at the end of the user's tree and order. @param {Scene} scene @returns {Partial<Scene>} */
export function withNewClass({ classes, tree, order }) {
  let number = classes.length + 1;
  while (classes.map(String).includes(String(number))) number += 1;
  const label = classes.some((each) => typeof each === "string") ? String(number) : number;
  return {
    classes: [...classes, label],
    tree: Array.isArray(tree) ? [tree, label] : tree,
    order: order && [...order, label],
  };
}

/** @param {Scene} scene @param {string} layer @param {boolean} on */
export function withLayer({ layers }, layer, on) {
  return { layers: [...layers.filter((each) => each !== layer), ...(on ? [layer] : [])] };
}
