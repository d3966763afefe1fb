// The one module that anywidget takes. It asks the kernel for svmviz/web, so it needs no server and no build step.
// Where no kernel answers, the widget stays empty, and the picture that was saved beside it shows.

/** @import { WidgetModel } from "../web/hosts/notebook.js" */

/**
 * Return the address of the main module. Each module becomes a blob, and its imports are pointed at the other blobs.
 * @param {Record<string, string>} sources the text of each module, by name
 */
function link(sources) {
  /** @type {Record<string, string>} */
  const urls = {};
  /**
   * @param {string} name
   * @returns {string}
   */
  function urlOf(name) {
    if (urls[name]) return urls[name];
    const code = sources[name].replace(/ from "(svmviz\/.+)";/g, (_all, other) => ` from "${urlOf(other)}";`);
    urls[name] = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    return urls[name];
  }
  return urlOf("svmviz/hosts/notebook.js");
}

/**
 * Get our JavaScript modules from Python, load them, and return the widget's connection.
 * @param {WidgetModel} model
 */
async function start(model) {
  const { sources } = await new Promise((resolve) => {
    model.on("msg:custom", (message) => message.kind === "files" && resolve(message));
    model.send({ kind: "files" });
  });
  /** @type {typeof import("../web/hosts/notebook.js")} */
  const { Notebook } = await import(link(sources));
  return Notebook.join(model);
}

/** Called once for each widget. All its views share one host. */
export default function () {
  /** @type {WidgetModel} */
  let shared;
  /** @type {ReturnType<typeof start> | undefined} */
  let started;
  return {
    /**
     * This `model` is kept, since a view's own stops hearing when that view goes.
     * @param {{ model: WidgetModel }} context
     */
    initialize({ model }) {
      shared = model;
    },
    /** @param {{ el: HTMLElement }} context */
    render({ el }) {
      started ??= start(shared);
      const shown = started.then((host) => host.show(el));
      return () => shown.then((close) => close());
    },
  };
}
