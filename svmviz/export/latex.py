"""The machines' formulas and the probes' tables, to paste into LaTeX. They need only the package amsmath."""

import re

from svmviz.analysis.equations import equations_of, place_digits
from svmviz.analysis.notation import LATEX
from svmviz.i18n import _
from svmviz.multiclass.explanation import Explanation, Reading
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.paint.text.tex import definitions, escaped
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.maths import typesets
from svmviz.scene import Scene

_LINE = 75  # characters of LaTeX source that fill about a line of a page
_MOST_ROWS = 30  # of a table, which cannot break across pages


def formulas(scene: Scene, model: Model) -> str:
    """Every machine's function, as one aligned display."""
    equations = equations_of(model, scene.probes)
    rows = []
    for equation in equations.each:
        rows.append(f"{_symbol(equation.machine)}(x) &=")
        for term in LATEX.terms(equation, equations):
            if len(rows[-1]) + len(term) > _LINE and not rows[-1].endswith("="):
                rows.append(r"&\quad")
            rows[-1] += f" {term}"
    rows += [line.replace("=", "&=", 1) for line in LATEX.definitions(equations)]
    display = "\\begin{align*}\n  " + " \\\\\n  ".join(rows) + "\n\\end{align*}"
    return _defined(display if len(rows) <= _MOST_ROWS else f"{{\\allowdisplaybreaks\n{display}}}") + "\n"


def probe_tables(scene: Scene, model: Model) -> str:
    """For each probe, what the machines say there, and the verdict. Empty without probes."""
    across, up = place_digits(scene.view)
    tables = "\n".join(
        _table(name, LATEX.place(round(x, across), round(y, up)), model.explain((x, y)), model, typesets(scene))
        for name, (x, y) in zip(probe_names(scene), scene.probes.tolist(), strict=False)
    )
    return _defined(tables)


def _defined(source: str) -> str:
    return "".join(f"{line}\n" for line in definitions(source, amsmath=True)) + source


def _symbol(machine: Machine | Reading) -> str:
    """A caption that is not the machine's name holds the user's own names for the classes."""
    if machine.caption == machine.name:
        return LATEX.machine(machine.name)
    return rf"{machine.caption[0]}_{{\text{{{escaped(machine.caption[1:])}}}}}"


def _table(probe: str, place: str, explanation: Explanation, model: Model, math: bool) -> str:
    heading = f"${probe} = {place}$" if re.fullmatch("[A-Za-z]", probe) else f"{escaped(probe, math)} $= {place}$"
    readings = {reading.name: reading for reading in explanation.readings}
    scores = model.joint
    rows = [
        rf"  ${_symbol(readings[name])}$ & {_value(readings[name].value)} & {_value(readings[name].distance)} & "
        rf"{escaped(spoken(*readings[name].favours), math)} \\"
        for name in explanation.path or readings
    ]
    side = escaped(_("Class") if scores else _("Favours"))
    head = [r"\begin{tabular}{lrrl}", r"  \hline", rf"  {heading} & $f(x)$ & $f(x)/\|w\|$ & {side} \\", r"  \hline"]
    lines = [r"\begin{center}"]
    for first in range(0, len(rows), _MOST_ROWS):
        lines += [*head, *rows[first : first + _MOST_ROWS], r"  \hline", r"\end{tabular}", ""]
    return "\n".join([*lines, r"\medskip", escaped(explanation.verdict, math), r"\end{center}", ""])


def _value(value: float | None) -> str:
    return "--" if value is None else f"${LATEX.signed(value)}$"
