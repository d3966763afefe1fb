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

_LINE_LENGTH = 75  # characters of LaTeX source that fill about a line of a page
_MOST_ROWS = 30  # of a table, which cannot break across pages


def formulas(scene: Scene, model: Model) -> str:
    """Return every machine's function, as one aligned display."""
    equations = equations_of(model, scene.probes)
    rows = []
    for equation in equations.by_machine:
        rows.append(f"{_symbol(equation.machine)}(x) &=")
        for term in LATEX.terms(equation, equations):
            if len(rows[-1]) + len(term) > _LINE_LENGTH and not rows[-1].endswith("="):
                rows.append(r"&\quad")
            rows[-1] += f" {term}"
    rows += [line.replace("=", "&=", 1) for line in LATEX.definitions(equations)]
    display = "\\begin{align*}\n  " + " \\\\\n  ".join(rows) + "\n\\end{align*}"
    if len(rows) > _MOST_ROWS:
        display = f"{{\\allowdisplaybreaks\n{display}}}"
    return _with_definitions(display) + "\n"


def probe_tables(scene: Scene, model: Model) -> str:
    """Return a table for each probe, with what the machines say there and the verdict. It is empty without probes."""
    x_digits, y_digits = place_digits(scene.view)
    math = typesets(scene)
    tables = []
    for name, (x, y) in zip(probe_names(scene), scene.probes.tolist(), strict=False):
        place = LATEX.place(round(x, x_digits), round(y, y_digits))
        is_letter = re.fullmatch("[A-Za-z]", name)
        heading = f"${name} = {place}$" if is_letter else f"{escaped(name, math)} $= {place}$"
        tables.append(_table(heading, model.explain((x, y)), model, math))
    return _with_definitions("\n".join(tables))


def _with_definitions(source: str) -> str:
    return "".join(f"{line}\n" for line in definitions(source, amsmath=True)) + source


def _symbol(machine: Machine | Reading) -> str:
    """Return a machine's symbol. A caption that is not its name holds the user's own names for the classes."""
    if machine.caption == machine.name:
        return LATEX.machine(machine.name)
    return rf"{machine.caption[0]}_{{\text{{{escaped(machine.caption[1:])}}}}}"


def _table(heading: str, explanation: Explanation, model: Model, math: bool) -> str:
    """Return one probe's table. It has the machines on the probe's path, or else all of them."""
    readings = {reading.name: reading for reading in explanation.readings}
    rows = [_row(readings[name], math) for name in explanation.path or readings]
    last_heading = escaped(_("Class") if model.joint else _("Favours"))
    head_row = rf"  {heading} & $f(x)$ & $f(x)/\|w\|$ & {last_heading} \\"
    lines = [r"\begin{center}"]
    for first in range(0, len(rows), _MOST_ROWS):
        lines += [r"\begin{tabular}{lrrl}", r"  \hline", head_row, r"  \hline"]
        lines += rows[first : first + _MOST_ROWS]
        lines += [r"  \hline", r"\end{tabular}", ""]
    lines += [r"\medskip", escaped(explanation.verdict, math), r"\end{center}", ""]
    return "\n".join(lines)


def _row(reading: Reading, math: bool) -> str:
    favoured = escaped(spoken(*reading.favours), math)
    return rf"  ${_symbol(reading)}$ & {_value(reading.value)} & {_value(reading.distance)} & {favoured} \\"


def _value(value: float | None) -> str:
    return "--" if value is None else f"${LATEX.signed(value)}$"
