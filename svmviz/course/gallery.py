"""The fourteen figures of the course: each is a scene, which can be opened live or written to a file."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from svmviz.course.lessons import built_in
from svmviz.course.lessons.scenes import Changes, changed
from svmviz.files import write_bytes
from svmviz.files.disk import PathLike, make_folder
from svmviz.i18n import N_, _
from svmviz.paint.options import Options
from svmviz.scene import Scene, values

FORMATS = ("pdf", "svg", "png")


class Figure(NamedTuple):
    name: str  # of its file
    title: str  # untranslated
    lesson: str  # it starts from this lesson's scene
    changes: Changes  # as in a lesson file
    what: str = "plane"  # to export
    page: str = "playground"  # where the app shows it
    query: Mapping[str, str] = MappingProxyType({})

    def scene(self) -> Scene:
        start = next(lesson for lesson in built_in() if lesson.id == self.lesson).scene_of()
        return changed(start, self.changes | {"title": _(self.title)}) or start


_LINES = ["points", "boundaries", "labels", "legend"]
_REGIONS = [*_LINES, "regions", "ambiguity"]
# Far enough apart to leave room for arrows inside the unclaimed triangle.
_APART = {
    "points": [
        [-2.6, 5.7, 1], [-1.3, 6.8, 1], [-0.4, 5.5, 1], [0.5, 7.2, 1], [1.3, 6.0, 1], [2.5, 5.6, 1],
        [-3.6, -4.9, 2], [-5.2, -5.0, 2], [-4.6, -3.6, 2], [-6.0, -3.4, 2], [-5.2, -2.0, 2], [-6.5, -0.6, 2],
        [6.4, -0.8, 3], [5.5, -1.5, 3], [6.6, -2.5, 3], [5.2, -3.2, 3], [5.8, -4.4, 3], [3.8, -4.6, 3],
    ],
    "view": [-10.5, 10.5, -8.6, 8.6],
    "strategy": "ovr",
}  # fmt: skip
_TRIANGLE = {"preset": "triangle", "probes": []}

FIGURES = (
    Figure(
        "widest-margin",
        N_("The widest margin"),
        "widest-margin",
        {
            "layers": [*_LINES, "margins", "width", "support"],
            "label_positions": {"H1": [-3.8, 5.35], "d12": [-5.4, 4.05], "H2": [-6.4, 2.3], "width d12": [6.1, -3.4]},
        },
    ),
    Figure(
        "many-lines",
        N_("Many lines separate; one is best"),
        "widest-margin",
        {
            "layers": ["points", "boundaries", "width", "legend"],
            "label_positions": {"width d12": [5.5, -5.3]},
            "lines": [[-3, 4, 2.4, -4], [-5, 1.6, 5, -1.6], [-4.2, 4.4, 5.6, -3]],
        },
    ),
    Figure(
        "soft-margin",
        N_("The soft margin and its slack"),
        "soft-margin",
        {
            "add": [[1.5, -0.3, 1], [0.5, 3.2, 2], [1.4, -2.3, 2]],
            "C": 0.4,
            "layers": [*_LINES, "margins", "slack", "support"],
        },
    ),
    Figure(
        "kernel-trick",
        N_("A curve in the plane is flat in feature space"),
        "kernels",
        {
            "kernel": "poly",
            "degree": 2,
            "coef0": 0,
            "gamma": 1,
            "layers": ["points", "boundaries", "regions", "support"],
        },
        "lift",
        "inside",
        {"view": "lift"},
    ),
    Figure(
        "network",
        N_("The machine as a network"),
        "widest-margin",
        {"kernel": "rbf", "gamma": 0.02, "C": 10, "probes": [[2, 1]]},
        "network",
        "inside",
        {"view": "network"},
    ),
    Figure("one-vs-one", N_("One-vs-one: a line for each pair"), "no-mans-land", _TRIANGLE | {"layers": _LINES}),
    Figure("no-mans-land", N_("One-vs-one: the no-man's-land"), "no-mans-land", _TRIANGLE | {"layers": _REGIONS}),
    Figure(
        "shared-out",
        N_("The triangle, shared out by the largest margin"),
        "no-mans-land",
        _TRIANGLE | {"layers": [*_REGIONS, "shared"]},
    ),
    Figure("one-vs-rest", N_("One-vs-rest: a line for each class"), "one-vs-rest", _APART | {"layers": _LINES}),
    Figure(
        "three-probes",
        N_("One, two and no positive machines"),
        "one-vs-rest",
        _APART
        | {
            "probes": [[-3, -7.2], [8.8, 5.7], [0.3, -0.9]],
            "label_positions": {"d1-23": [-7.5, 2.5], "d2-13": [-7, 6.8], "d3-12": [7.3, 7.8], "P": [-4, -7.3]},
            "layers": [*_LINES, "probes", "arrows"],
        },
    ),
    Figure(
        "one-vs-rest-regions",
        N_("One-vs-rest: the largest value wins"),
        "one-vs-rest",
        _APART | {"layers": [*_REGIONS, "shared"]},
    ),
    Figure(
        "imbalance",
        N_("A small class, before and after a larger C⁺"),
        "imbalance",
        {
            "panels": [{"positive_weight": 1}, {"positive_weight": 2.5}],
            "focus": "d1-23",
            "layers": [*_LINES, "regions", "errors"],
        },
        "compare",
        "compare",
    ),
    Figure(
        "tree",
        N_("A tree for four classes"),
        "trees",
        {"probes": [], "layers": [*_REGIONS, "lost"]},
        "plane+diagram",
    ),
    Figure(
        "ddag",
        N_("The DDAG for four classes"),
        "ddag",
        {"probes": [[-1.5, 7]], "view": [-9, 9, -8, 10], "layers": [*_REGIONS, "shared", "probes"]},
        "plane+diagram",
    ),
)


def write_gallery(directory: PathLike, format: str = "png", options: Options | None = None) -> list[Path]:
    """Write a numbered file for each figure, and return their paths. All are drawn before any is written."""
    from svmviz.export.figures import export  # it needs Matplotlib, which the static site lacks

    values.choice("format", format, FORMATS)
    folder = make_folder(directory)
    paths = [folder / f"{number:02}-{figure.name}.{format}" for number, figure in enumerate(FIGURES, 1)]
    drawn = [export(figure.scene(), format, figure.what, options or Options()) for figure in FIGURES]
    for path, data in zip(paths, drawn, strict=True):
        write_bytes(path, data)
    return paths
