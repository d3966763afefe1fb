"""The joint linear programme, solved by HiGHS's JavaScript build, the npm package `highs`."""

from importlib import import_module
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.progress import Interruption
from svmviz.site import on_demand
from svmviz.svm.numerics.joint_form import HIGHS_OPTIONS, LinearForm


def solve(form: LinearForm) -> tuple[Floats, Floats] | None:
    """Return the optimal x and the multiplier of each constraint, or None if no optimum was found."""
    highs = on_demand.highs()
    ffi = import_module("pyodide.ffi")
    model = highs.createModel()
    with Interruption() as interruption:

        def at_each_step(event: Any) -> None:
            if interruption.wanted():
                event.interrupt()

        callback = ffi.create_proxy(at_each_step)
        try:
            model.options.set(ffi.to_js(HIGHS_OPTIONS))
            model.passModel(ffi.to_js(_model(form)))
            result = model.run(ffi.to_js({str(highs.constants.callbackType.simplexInterrupt): callback}))
            if result.modelStatus != highs.constants.modelStatus.optimal:
                return None
            solution = model.getSolution()
            return np.array(solution.colValue.to_py()), np.array(solution.rowDual.to_py())
        except ffi.JsException as error:
            if error.name != "HighsError":  # HiGHS throws this one where it meets numerical trouble
                raise
            return None
        finally:
            model.dispose()
            callback.destroy()


def _model(form: LinearForm) -> dict[str, Any]:
    """Return the programme as HiGHS in JavaScript takes it, with bounds for each column and each row."""
    columns = len(form.costs)
    rows = len(form.row_minimum)
    size = {"numCols": columns, "numRows": rows}
    matrix = {
        "format": "csc",
        "starts": form.column_starts.astype(np.int32),
        "indices": form.rows.astype(np.int32),
        "values": form.entries,
    }
    return size | {
        "colCost": form.costs,
        "colLower": np.where(form.free, -np.inf, 0.0),
        "colUpper": np.full(columns, np.inf),
        "rowLower": form.row_minimum,
        "rowUpper": np.full(rows, np.inf),
        "matrix": size | matrix,
    }
