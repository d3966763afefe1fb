"""From points to finished regions, and to a PNG, against the usual tools. Nothing is cached between rounds."""

import io

import numpy as np
from matplotlib.figure import Figure
from mlxtend.plotting import plot_decision_regions
from sklearn.svm import SVC

import svmviz
from benchmarks.common import Row, ratio, report, ring_of_blobs, side_by_side


def _regions(classes: int, points: int, rounds: int) -> Row:
    scene = ring_of_blobs(classes, points)
    X, y, (x0, x1, y0, y1) = scene.points, scene.codes, scene.view
    grid = np.stack(np.meshgrid(np.linspace(x0, x1, 256), np.linspace(y0, y1, 256)), axis=-1).reshape(-1, 2)
    times = side_by_side(
        lambda: svmviz.regions(svmviz.fit(X, y, kernel="rbf", C=10), scene.view),
        lambda: SVC(C=10, decision_function_shape="ovo").fit(X, y).decision_function(grid),
        rounds=rounds,
    )
    return f"points to regions: {classes} classes, {points:,} points, RBF", ratio(*times), "15×"


def _png() -> Row:
    scene = ring_of_blobs(3, 150)
    X, y = scene.points, scene.codes

    def ours() -> None:
        figure = Figure()
        svmviz.plot(svmviz.fit(X, y, kernel="rbf", C=10), ax=figure.add_subplot())
        figure.savefig(io.BytesIO(), format="png")

    def theirs() -> None:
        figure = Figure()
        plot_decision_regions(X, y, SVC(C=10).fit(X, y), ax=figure.add_subplot())
        figure.savefig(io.BytesIO(), format="png")

    return "`plot` to PNG: 3 classes, 150 points, RBF", ratio(*side_by_side(ours, theirs, rounds=7)), "3×"


def rows() -> list[Row]:
    return [_regions(3, 150, rounds=21), _regions(10, 1000, rounds=7), _png()]


if __name__ == "__main__":
    report(rows())
