// Keeps a copy of the site in the browser, so that it opens quickly and works offline.
//
// The site's list of files, svmviz-site.json, names one build. Every file of a build lies in a folder that is named
// after its contents, so two builds cannot be mixed. A new build is used only once all of it has been stored.

const ROOT = self.registration.scope;
// Each site has a cache of its own, even if several share a host.
const CACHE = `svmviz ${ROOT}`;
const LIST = `${ROOT}svmviz-site.json`;
const PREVIOUS_LIST = `${LIST}?previous`;
// How long a page waits for a new build, in milliseconds. After that the stored one opens, and the new one next time.
const WAIT_FOR_LIST = 3000;
const WAIT_FOR_BUILD = 10000;
// The host has Python's interpreter only in compressed form. An unpacked copy is stored too, without ".bin" in its
// name. A browser keeps the compiled code of WebAssembly that comes straight from a cache, so Python starts sooner.
const INTERPRETER = "/pyodide.asm.wasm.bin";

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(fetchList().then(storeOnce));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = new URL(request.url).pathname.slice(new URL(ROOT).pathname.length);
  if (request.mode === "navigate" && !path.startsWith("files/")) event.respondWith(openPage(event, path));
  else if (path.startsWith("files/")) event.respondWith(openFile(event, path));
});

/** Answer with a page of the newest build that is stored whole. */
async function openPage(event, path) {
  const cache = await caches.open(CACHE);
  const folder = path.replace(/index\.html$/, "");
  const before = await storedList(cache, LIST);
  if (before && `${folder}/` in before.pages) {
    return Response.redirect(`${ROOT}${folder}/${new URL(event.request.url).search}`);
  }
  // It may be a page of the lecturer's own, or of another site in a folder of this one.
  if (before && !(folder in before.pages)) return fetch(event.request);

  const newest = fetchList();
  const updated = newest.then(storeOnce).catch(() => {});
  event.waitUntil(updated);
  const answer = await within(WAIT_FOR_LIST, newest);
  if (answer) await within(WAIT_FOR_BUILD, updated);
  if (answer === null) {
    // The site has been taken down, and something else may stand at its address.
    const response = await fetch(event.request);
    if (response.ok) return response;
  }
  const list = await storedList(cache, LIST);
  const stored = list && folder in list.pages && (await cache.match(ROOT + list.pages[folder]));
  if (!stored) return fetch(event.request);
  return new Response(stored.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Answer with a stored file. One that is downloaded on demand is stored when it first arrives. */
async function openFile(event, path) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(ROOT + path);
  if (stored) return stored;
  const response = await fetch(event.request);
  const hash = (await storedList(cache, LIST))?.onDemand[path];
  if (hash) event.waitUntil(storeChecked(cache, path, hash, response.clone()));
  return response;
}

/** Return the host's list of files, or null if the host says that there is none. */
async function fetchList() {
  const response = await fetch(LIST, { cache: "no-store" });
  return response.status === 404 ? null : response.json();
}

async function storedList(cache, key) {
  return (await cache.match(key))?.json();
}

/** Two tabs may open at once, so one build is stored at a time. */
function storeOnce(list) {
  return navigator.locks.request(CACHE, () => storeBuild(list));
}

/** Store every file of a build, and only then make it the current one. */
async function storeBuild(list) {
  const cache = await caches.open(CACHE);
  const current = await storedList(cache, LIST);
  if (current?.build === list.build) return;
  const wanted = { ...list.files };
  for (const [path, hash] of Object.entries(list.onDemand)) {
    if (await wasDemanded(cache, current, path)) wanted[path] = hash;
  }
  // One file at a time, since each is held in memory while its hash is checked.
  for (const [path, hash] of Object.entries(wanted)) await storeFile(cache, path, hash);
  await storeUnpacked(cache, interpreterOf(list));
  if (current) await cache.put(PREVIOUS_LIST, Response.json(current));
  await cache.put(LIST, Response.json(list));
  await removeOthers(cache, current ? [list, current] : [list]);
}

function interpreterOf(list) {
  return Object.keys(list.files).find((path) => path.endsWith(INTERPRETER));
}

function unpackedPath(path) {
  return path.slice(0, -".bin".length);
}

/** Store an unpacked copy of WebAssembly that is stored already in compressed form. */
async function storeUnpacked(cache, path) {
  const url = ROOT + unpackedPath(path);
  if (await cache.match(url)) return;
  const compressed = await cache.match(ROOT + path);
  const contents = compressed.body.pipeThrough(new DecompressionStream("gzip"));
  await cache.put(url, new Response(contents, { headers: { "Content-Type": "application/wasm" } }));
}

/** Whether the visitor has stored the current build's copy of a file that is downloaded on demand. */
async function wasDemanded(cache, current, path) {
  const name = path.split("/").at(-1);
  const old = Object.keys(current?.onDemand ?? {}).find((other) => other.endsWith(`/${name}`));
  return Boolean(old && (await cache.match(ROOT + old)));
}

/** The page has just downloaded most files, so the browser's own cache is asked first. */
async function storeFile(cache, path, hash) {
  if (await cache.match(ROOT + path)) return;
  for (const mode of ["force-cache", "reload"]) {
    if (await storeChecked(cache, path, hash, await fetch(ROOT + path, { cache: mode }))) return;
  }
  throw new Error(`${path} is missing, or is not the file that was built`);
}

/** Store a response if its contents have the right SHA-256 hash, and return whether they have. */
async function storeChecked(cache, path, hash, response) {
  const contents = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", contents));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) return false;
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "application/octet-stream" };
  await cache.put(ROOT + path, new Response(contents, { headers }));
  return true;
}

/** The previous build is kept too, since a tab may still be open on it. */
async function removeOthers(cache, lists) {
  const paths = lists.flatMap((list) => Object.keys({ ...list.files, ...list.onDemand }));
  paths.push(...lists.map((list) => unpackedPath(interpreterOf(list))));
  const kept = new Set([LIST, PREVIOUS_LIST, ...paths.map((path) => ROOT + path)]);
  for (const request of await cache.keys()) {
    if (!kept.has(request.url)) await cache.delete(request);
  }
}

/** Return the promise's value, or undefined if it fails or takes longer than so many milliseconds. */
function within(milliseconds, promise) {
  const timeout = new Promise((resolve) => setTimeout(resolve, milliseconds));
  return Promise.race([promise.catch(() => {}), timeout]);
}
