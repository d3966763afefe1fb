// All of My scenes as one file, and back.

/** @import { Entry, Lecture, Reply, Scene, Setup, Slide } from "../types.js" */
/** @import { Shelf } from "../state/shelf.js" */
import { fill } from "../dom.js";

const FORMAT = { format: "svmviz-shelf", version: 1 };
// A file can hold more than the browser's storage, since it also has the scenes that found no room there.
const MOST_MEGABYTES = 200;
const LONGEST_NAME = 100;
const MOST_REFUSALS_SHOWN = 3;

/**
 * Return the text of a file that holds every scene and lecture.
 * @param {Shelf} shelf
 * @param {Setup} setup
 */
export function shelfFile({ entries, lectures }, setup) {
  const withHeader = (/** @type {Scene} */ scene) => ({ ...setup.header, ...scene });
  return JSON.stringify({
    ...FORMAT,
    scenes: entries.map((entry) => ({
      name: nameOfEntry(entry, setup),
      saved: new Date(entry.saved),
      scene: withHeader(entry.scene),
    })),
    lectures: lectures.map(({ title, slides }) => ({
      title,
      slides: slides.map((slide) => ({ ...slide, scene: withHeader(slide.scene) })),
    })),
  });
}

/** @type {(entry: { name: string, scene: Scene }, setup: Setup) => string} */
export function nameOfEntry({ name, scene }, setup) {
  return name || scene.title || setup.words.shelf.unnamed;
}

/**
 * Put a file's scenes and lectures on the shelf, and return what to tell the user. Nothing is doubled.
 * @param {File} file made by `shelfFile`, or a single scene's
 * @param {Shelf} shelf
 * @param {(scene: unknown) => Promise<Reply>} read has Python check a scene
 * @param {Record<string, string>} words
 */
export async function restore(file, shelf, read, words) {
  if (file.size > MOST_MEGABYTES * 1e6) return fill(words.tooLarge, { size: MOST_MEGABYTES });
  const contents = await contentsOf(file);
  if (!contents) return words.notOurs;

  /** @type {string[]} */
  const refusals = [];
  /** @type {(scene: unknown, name: string) => Promise<Scene | undefined>} */
  const check = async (scene, name) => {
    const reply = await read(scene);
    if (reply.error) refusals.push(`${name}: ${reply.error}`);
    return reply.scene;
  };

  /** @type {(Entry | Lecture)[]} */
  const restored = [];
  for (const stored of contents.scenes) {
    const name = String(stored?.name ?? "").slice(0, LONGEST_NAME);
    const scene = await check(stored?.scene, name);
    if (scene) restored.push(shelf.save(scene, name, Date.parse(stored.saved) || Date.now()));
  }
  for (const stored of contents.lectures) {
    const title = String(stored?.title ?? "");
    /** @type {Slide[]} */
    const slides = [];
    for (const slide of listOf(stored?.slides)) {
      const scene = await check(slide?.scene, title);
      if (scene) slides.push(slideOf(slide, scene));
    }
    restored.push(shelf.addLecture({ title, slides }));
  }

  const unstored = restored.filter((item) => !shelf.isStored(item));
  const count = sceneCount(restored) - sceneCount(unstored);
  const sentences = [fill(words.restored, { count, total: sceneCount(restored) + refusals.length })];
  if (unstored.length) sentences.push(fill(words.noRoom, { count: sceneCount(unstored) }));
  return [...sentences, ...refusals.slice(0, MOST_REFUSALS_SHOWN)].join(" ");
}

/**
 * Return the unchecked scenes and lectures in a file, or null if it is not one of ours.
 * @param {File} file
 */
async function contentsOf(file) {
  const json = await new Response(file).json().catch(() => null);
  if (json?.points) return { scenes: [{ name: file.name.replace(/\.json$/i, ""), scene: json }], lectures: [] };
  const isOurs = json?.format === FORMAT.format && json.version === FORMAT.version && Array.isArray(json.scenes);
  return isOurs ? { scenes: json.scenes, lectures: listOf(json.lectures) } : null;
}

/** @param {any} value */
const listOf = (value) => (Array.isArray(value) ? value : []);

/**
 * Return a slide from a My scenes file. Each missing or damaged field gets its default.
 * @type {(stored: any, scene: Scene) => Slide}
 */
function slideOf(stored, scene) {
  return {
    scene,
    title: String(stored.title ?? ""),
    caption: String(stored.caption ?? ""),
    staged: Boolean(stored.staged),
    formulas: listOf(stored.formulas).map(String),
    beside: stored.beside ? String(stored.beside) : null,
    text_only: Boolean(stored.text_only),
    id: stored.id ? String(stored.id) : null,
  };
}

/**
 * Return the number of scenes in these entries and lectures.
 * @param {(Entry | Lecture)[]} items
 */
function sceneCount(items) {
  return items.reduce((sum, item) => sum + ("slides" in item ? item.slides.length : 1), 0);
}
