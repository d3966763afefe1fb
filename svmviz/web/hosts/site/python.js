// Starts Pyodide, which is Python for the browser. The site's worker uses this, and so does Node (svmviz/site/node.js).

// The back ends take the place of SciPy and Shapely, so they go in before svmviz/__init__.py imports anything.
const IMPORT_SVMVIZ = `
import importlib.util, sys

spec = importlib.util.find_spec("svmviz")
sys.modules["svmviz"] = importlib.util.module_from_spec(spec)
importlib.import_module("svmviz.site.backends").install()
spec.loader.exec_module(sys.modules["svmviz"])
`;

export class Python {
  /** Pyodide's own interface. @type {any} */
  pyodide = null;
  /** @type {unknown} */
  #highs = null;
  #parts;

  /** @param {URL} parts the folder that holds pyodide/, geos-wasm/ and highs/ */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * Start the interpreter, with no packages yet.
   * @param {object} options for Pyodide's `loadPyodide`
   */
  async start(options) {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      this.#import("pyodide/pyodide.js"),
      this.#import("pyodide/pyodide.asm.js"),
    ]);
    // We install no packages from Pyodide's own list, so the list is empty.
    const lockFileContents = { info: { python: "3.14.2", abi_version: "2026_0" }, packages: {} };
    this.pyodide = await loadPyodide({ createPyodideModule, lockFileContents, ...options });
    this.pyodide.registerJsModule("svmviz_host", { highs: () => this.#highs });
  }

  /** Give Python GEOS, the geometry library, as the module `svmviz_geos`. */
  async loadGeos() {
    const { geometryOver } = await import(new URL("../../../site/backends/geometry.js", import.meta.url).href);
    const { default: initGeos } = await this.#import("geos-wasm/geos.esm.js");
    this.pyodide.registerJsModule("svmviz_geos", await geometryOver(initGeos));
  }

  /** Give Python HiGHS, the solver of linear programmes. See svmviz/site/on_demand.py. */
  async loadHighs() {
    const { default: initHighs } = await this.#import("highs/highs.js");
    this.#highs = await initHighs();
  }

  importSvmviz() {
    this.pyodide.runPython(IMPORT_SVMVIZ);
  }

  /** @param {string} path */
  #import(path) {
    return import(new URL(path, this.#parts).href);
  }
}
