/** The JavaScript half of lp.py. It hands a LinearForm (svm/numerics/joint_form.py) to the npm package `highs`. */

/**
 * Return the function that `use_highs` in lp.py takes.
 * @param {any} highs the loaded package
 * @returns {(programme: string, shouldStop: () => boolean) => string}
 */
export function solverOver(highs) {
  return (programme, shouldStop) => {
    const form = JSON.parse(programme);
    const model = highs.createModel();
    try {
      model.options.set(form.options);
      if (model.raw.passModel(modelData(form)).status === highs.constants.status.error) return "null";
      const { modelStatus } = model.run({
        /** @param {{interrupt: () => void}} event */
        [highs.constants.callbackType.simplexInterrupt](event) {
          if (shouldStop()) event.interrupt();
        },
      });
      if (modelStatus !== highs.constants.modelStatus.optimal) return "null";
      const { colValue, rowDual } = model.getSolution();
      return JSON.stringify({ x: [...colValue], multipliers: [...rowDual] });
    } catch (error) {
      // HiGHS throws where it meets numerical trouble. Python then tries another scaling.
      if (error instanceof highs.errors.HighsError) return "null";
      throw error;
    } finally {
      model.dispose();
    }
  };
}

/**
 * Return the programme in the shape that `highs` reads.
 * @param {any} form
 */
function modelData(form) {
  const numCols = form.costs.length;
  const numRows = form.row_minimum.length;
  return {
    numCols,
    numRows,
    colCost: form.costs,
    colLower: form.free.map((/** @type {boolean} */ free) => (free ? -Infinity : 0)),
    colUpper: new Array(numCols).fill(Infinity),
    rowLower: form.row_minimum,
    rowUpper: new Array(numRows).fill(Infinity),
    matrix: { format: "csc", numRows, numCols, starts: form.column_starts, indices: form.rows, values: form.entries },
  };
}
