// The Web Worker in which Python answers the page's messages. The page's half of this talk is solver.js.
//
// While Python works, the worker hears no message. So each job comes with a "ticket", which is the URL of an empty
// Blob. The page revokes the URL to stop the job, and long work reads the URL now and then to see if it still exists.
// Unlike shared memory, this needs no special headers from the web host.

/** @import { Download } from "./downloads.js" */
import { DownloadError, Downloads } from "./downloads.js";
import { Python } from "./python.js";

const CHECK_EVERY = 80; // milliseconds between two looks at the ticket
const REPORT_EVERY = 300; // milliseconds between two reports of progress
const INTERPRETER = "pyodide/pyodide.asm.wasm";
const ON_DEMAND = "highs/";
const NEVER_REVOKED = URL.createObjectURL(new Blob([]));

/** @type {Python} */
let python;
/**
 * `answer` of svmviz/site/browser.py.
 * @type {(text: string, shouldContinue: (done: number, total: number) => boolean) => string}
 */
let answer;

/**
 * Download Python and our code, and start them.
 * @param {Record<string, Download>} files
 * @param {boolean} hasServiceWorker whether one answers this page's requests
 */
async function start(files, hasServiceWorker) {
  const downloads = new Downloads(files, (received, expected) => postMessage({ kind: "loading", received, expected }));
  const stored = hasServiceWorker ? await storedInterpreter(files) : null;
  let needed = Object.keys(files).filter((name) => !name.startsWith(ON_DEMAND));
  if (stored) needed = needed.filter((name) => name !== INTERPRETER);
  const everything = Promise.all(needed.map((name) => downloads.blob(name)));
  python = new Python((name) => downloads.address(name));
  await Promise.all([everything, startInterpreter(downloads, stored)]);
  await python.loadGeos();
  for (const name of ["packages", "svmviz"]) unpack(await (await downloads.blob(name)).arrayBuffer());
  python.importSvmviz();
  answer = python.pyodide.pyimport("svmviz.site.browser").answer;
  downloads.release();
}

/**
 * Return the URL of the interpreter's unpacked copy, or null if svmviz/site/service-worker.js has not stored one.
 * @param {Record<string, Download>} files
 */
async function storedInterpreter(files) {
  const url = files[INTERPRETER].url.replace(/\.bin$/, "");
  return (await caches.match(url)) ? url : null;
}

/**
 * Start Python, with its standard library alone.
 * @param {Downloads} downloads
 * @param {string | null} stored the interpreter's URL, if it needs no download
 */
async function startInterpreter(downloads, stored) {
  // Pyodide adds its file's name to `indexURL`. After a "#", that name changes nothing.
  const indexURL = `${stored ?? (await downloads.address(INTERPRETER))}#/`;
  const stdLibURL = await downloads.address("pyodide/python_stdlib.zip");
  await python.start({ indexURL, stdLibURL, env: { PYDANTIC_DISABLE_PLUGINS: "1" } });
}

/**
 * Write the files of an archive to where Python imports from. See `packed` in svmviz/site/archives.py.
 * @param {ArrayBuffer} archive
 */
function unpack(archive) {
  const { FS } = python.pyodide;
  const bytes = new Uint8Array(archive);
  let position = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, position)));
  for (const [name, size] of index) {
    const path = `/lib/python3.14/site-packages/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(position, position + size), { canOwn: true });
    position += size;
  }
}

/**
 * A browser that can read no ticket at all must not stop every job. There the page replaces the worker instead.
 * @param {string} ticket
 */
function isRevoked(ticket) {
  return !canRead(ticket) && canRead(NEVER_REVOKED);
}

/**
 * Return whether a URL can be read. It waits for the answer, since Python cannot pause for a promise.
 * @param {string} url
 */
function canRead(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * Have Python answer one message, and tell the page how it ended.
 * @param {{ id: number, text: string, ticket: string }} job
 */
async function work(job) {
  const { id, text, ticket } = job;
  let checked = performance.now();
  let reported = checked;
  const shouldContinue = (/** @type {number} */ done, /** @type {number} */ total) => {
    const now = performance.now();
    if (now - checked < CHECK_EVERY) return true;
    checked = now;
    if (now - reported >= REPORT_EVERY) {
      reported = now;
      postMessage({ kind: "progress", id, progress: [done, total] });
    }
    return !isRevoked(ticket);
  };

  const reply = answer(text, shouldContinue);
  if (reply === "stopped") postMessage({ kind: "stopped", id });
  else if (reply === "needs HiGHS") await workWithHighs(job);
  else postMessage({ kind: "reply", id, reply });
}

/**
 * Other messages are answered while HiGHS downloads.
 * @param {{ id: number, text: string, ticket: string }} job
 */
async function workWithHighs(job) {
  postMessage({ kind: "stopped", id: job.id, downloading: true });
  try {
    await python.loadHighs();
    postMessage({ kind: "downloaded", id: job.id });
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    postMessage({ kind: "not downloaded", id: job.id });
  }
}

self.onmessage = async ({ data }) => {
  try {
    if (data.kind === "start") {
      // The page waits for this lock, and so learns that the worker has gone even if no error says so.
      navigator.locks?.request(data.name, () => new Promise(() => {}));
      await start(data.files, data.hasServiceWorker);
      postMessage({ kind: "ready" });
    } else {
      await work(data);
    }
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed", cause: error instanceof DownloadError ? "download" : "crash" });
  }
};
