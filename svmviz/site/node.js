// Runs Python code under Pyodide in Node. svmviz/site/node.py writes the job to standard input, as JSON.

import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Python } from "../web/hosts/site/python.js";

const job = JSON.parse(readFileSync(0, "utf-8"));
const python = new Python(async (name) => {
  const folder = name.startsWith("backends/") ? import.meta.url : pathToFileURL(`${job.parts}/`);
  return new URL(name, folder).href;
});
await python.start({ indexURL: `${job.parts}/pyodide/`, env: job.environment });
for (const [inside, outside] of Object.entries(job.folders)) python.pyodide.mountNodeFS(inside, outside);
// Python looked for these folders before they were there.
python.pyodide.runPython("import importlib; importlib.invalidate_caches()");
try {
  if (job.backends) {
    if (existsSync(new URL("backends/geometry.js", import.meta.url))) await python.loadGeos();
    await python.loadHighs();
    if (job.svmviz) python.importSvmviz();
  }
  python.pyodide.runPython(job.code);
} catch (error) {
  console.error(error.message ?? error);
  process.exitCode = 1;
}
