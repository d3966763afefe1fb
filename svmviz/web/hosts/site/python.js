// Starts Pyodide, which is Python for the browser. The site's worker uses this, and so does Node (svmviz/site/node.js).

// These modules take the place of libraries that the browser lacks, so they go in before svmviz/__init__.py runs.
const IMPORT_SVMVIZ = `
import importlib.util, sys

spec = importlib.util.find_spec("svmviz")
sys.modules["svmviz"] = importlib.util.module_from_spec(spec)
sys.modules["orjson"] = importlib.import_module("svmviz.site.json_stand_in")
importlib.import_module("svmviz.site.backends").install()
spec.loader.exec_module(sys.modules["svmviz"])
`;

export class Python {
  /**
   * Pyodide's own interface.
   * @type {any}
   */
  pyodide = null;
  /** @type {unknown} */
  #highs = null;
  #addressOf;

  /** @param {(name: string) => Promise<string>} addressOf gives the URL of a file such as "highs/highs.js" */
  constructor(addressOf) {
    this.#addressOf = addressOf;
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
    const { geometryOver } = await this.#import("backends/geometry.js");
    const { default: initGeos } = await this.#import("geos-wasm/geos.esm.js");
    this.pyodide.registerJsModule("svmviz_geos", await geometryOver(initGeos));
  }

  /** Give Python HiGHS, the solver of linear programmes. See svmviz/site/on_demand.py. */
  async loadHighs() {
    const [{ default: initHighs }, wasm] = await Promise.all([
      this.#import("highs/highs.js"),
      this.#addressOf("highs/highs.wasm"),
    ]);
    this.#highs ??= await initHighs({ locateFile: () => wasm });
  }

  importSvmviz() {
    this.pyodide.runPython(IMPORT_SVMVIZ);
  }

  /** @param {string} name */
  async #import(name) {
    return import(await this.#addressOf(name));
  }
}
