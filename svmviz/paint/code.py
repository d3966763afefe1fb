"""A scene as a Python script: one that draws its figure again, and one that trains it with scikit-learn.

The user's text enters a script only through `repr`, and never in a comment.
"""

import math
import shlex
from typing import Any

from svmviz.i18n import N_, _, language
from svmviz.paint.options import Options
from svmviz.scene import Scene, to_dict

_WIDTH = 76
_HARD = 1e9  # SVC has no hard margin, and this C stands in for one

_TIE_NOTES = {
    "first": N_("Ties: SVC silently takes the first of the tied classes, as this scene does."),
    "sum": N_("Ties: break_ties=True takes the largest sum of margins, as this scene does."),
    "margin": N_("Ties differ: SVC lacks this scene's largest-margin rule; break_ties=True takes the largest sum."),
}


def command(what: str, format: str, options: Options) -> list[str]:
    """The arguments with which the command line makes the same file from scene.json."""
    usual = Options()
    words = ["render", "scene.json", "-o", f"figure.{format}"]
    words += ["--what", what] * (what != "plane") + ["--size", options.size] * (options.size != usual.size)
    words += ["--dpi", str(options.dpi)] * (options.dpi != usual.dpi and format == "png")
    words += ["--grey"] * options.grey + ["--transparent"] * options.transparent
    return words + ["--language", language()] * (language() != "en")


def command_line(what: str, format: str, options: Options) -> str:
    return shlex.join(["svmviz", *command(what, format, options)])


def script(scene: Scene, what: str, format: str, options: Options) -> str:
    """It writes figure.<format>. `plot` draws the plane in English; the rest is left to the command line."""
    if what != "plane" or format == "html" or language() != "en":
        imports = "import subprocess\nimport sys\n\nimport svmviz"
        arguments = ", ".join(map(repr, ["-m", "svmviz", *command(what, format, options)]))
        drawing = f"svmviz.save(scene, 'scene.json')\nsubprocess.run([sys.executable, {arguments}], check=True)"
    else:
        imports = "import matplotlib.pyplot as plt\n\nimport svmviz"
        saving = [f"'figure.{format}'"] + [f"dpi={options.dpi}"] * (format == "png")
        saving += ["transparent=True"] * options.transparent
        drawing = f"ax = svmviz.plot(scene, size={options.size!r}{', grey=True' * options.grey})\n"
        drawing += "plt.rcParams['pdf.fonttype'] = 42\n" * (format == "pdf") + f"plt.savefig({', '.join(saving)})"
    keywords = "".join(f"    {name}={value!r},\n" for name, value in _keywords(scene).items())
    data = f"points = {_listed(scene.points.tolist())}\nlabels = {_listed(scene.labels)}"
    return f"{imports}\n\n{data}\nscene = svmviz.Scene(\n    points,\n    labels,\n{keywords})\n\n{drawing}\n"


def _keywords(scene: Scene) -> dict[str, Any]:
    """The strategy, kernel and C, and whatever else Scene would not work out for itself."""
    usual = to_dict(Scene(scene.points, scene.labels, standardize=scene.settings.standardize))
    usual |= {"strategy": None, "kernel": None, "C": None, "view": None, "standardize": False}
    idle = [name for name in vars(scene.settings) if not scene.settings.applies(name) and not scene.panels]
    return {name: value for name, value in to_dict(scene).items() if value != usual[name] and name not in idle}


def _listed(items: Any) -> str:
    lines = [""]
    for item in map(repr, items):
        if len(lines[-1]) + len(item) > _WIDTH and lines[-1]:
            lines.append("")
        lines[-1] += f" {item},"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"


def sklearn_script(scene: Scene) -> str | None:
    """None for the strategies that scikit-learn does not have. The script leaves each point's class in `predicted`."""
    settings = scene.settings
    if settings.strategy not in ("ovo", "ovr"):
        return None
    given = {"gamma": settings.gamma, "degree": settings.degree, "coef0": settings.offset}
    keywords = {"kernel": settings.kernel, "C": _HARD if math.isinf(settings.C) else settings.C}
    keywords |= {name: value for name, value in given.items() if settings.applies(name)}
    svc = "SVC(" + ", ".join(f"{name}={value!r}" for name, value in keywords.items())
    imports = ["import numpy as np", "from sklearn.svm import SVC"]
    lines = [
        f"X = np.array({_listed(scene.points.tolist())})",
        f"classes = {list(scene.classes)!r}",
        f"y = np.array({_listed(scene.codes.tolist())})",
        "",
    ]
    if settings.standardize:
        imports.append("from sklearn.preprocessing import StandardScaler")
        lines.append("X = StandardScaler().fit_transform(X)")
    if math.isinf(settings.C):
        lines.append("# " + _("SVC has no hard margin, so a very large C stands in for it."))
    if settings.strategy == "ovo":
        lines += [
            "# " + _(_TIE_NOTES[settings.ties]),
            f"model = {svc}, break_ties={settings.ties != 'first'}).fit(X, y)",
        ]
        lines.append("predicted = model.predict(X)")
    elif settings.positive_weight == 1:
        imports.append("from sklearn.multiclass import OneVsRestClassifier")
        lines += [
            "# " + _largest_wins(),
            f"model = OneVsRestClassifier({svc})).fit(X, y)",
            "predicted = model.predict(X)",
        ]
    else:
        weight = (
            "(y != k).sum() / (y == k).sum()" if settings.positive_weight == "balanced" else settings.positive_weight
        )
        lines += [
            "# " + _largest_wins(),
            "present = np.unique(y)",
            f"machines = [{svc}, class_weight={{True: {weight}}}).fit(X, y == k) for k in present]",
            "predicted = present[np.argmax([machine.decision_function(X) for machine in machines], axis=0)]",
        ]
    return "\n".join([imports[0], *sorted(imports[1:]), "", *lines, "print('accuracy', (predicted == y).mean())", ""])


def _largest_wins() -> str:
    return _("Ties: the largest value wins, as in this scene, but unclaimed and contested places go unreported.")
