"""A scene with probes as a question sheet, and its answer key.

The student works out each machine's value at each probe and applies the strategy's rule. What would take too
long by hand is given: the sum over many support vectors, and the values of most of a great many machines.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure

from svmviz.analysis.equations import Equation, equations_of, place_digits
from svmviz.analysis.notation import PLAIN
from svmviz.analysis.working import rule_in_words, sides_table, working
from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.export.changes import changed
from svmviz.export.sheet import FONT, PAD, WIDTH, Sheet
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.numerals import exact, signed
from svmviz.paint.layout.panels import Panel
from svmviz.paint.options import Options
from svmviz.paint.text import fonts
from svmviz.picture import plane
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.picture.captions.lettering import class_name, probe_names
from svmviz.scene import Scene
from svmviz.svm.kernels import KERNELS

_MOST_UNITS = 6  # kernel values in one machine that a student is asked to work out
_MOST_MACHINES, _LEFT_TO_DO = 10, 3  # of more machines than the first, only the second many are left to do
_MOST_PRINTED = 20  # terms of one equation; beyond that, nobody would type them in
_PROBES_ACROSS = 4
_TELLTALE = {
    "regions",
    "ambiguity",
    "shared",
    "arrows",
    "errors",
    "lost",
    "disagreement",
    "outline",
    "bayes",
    "logistic",
    "resamples",
}


def _round_probes(scene: Scene, model: Model) -> Floats:
    """A probe that was dragged has many digits. It keeps two or three, or as many as its answer depends on."""
    rounded = []
    for probe in scene.probes.tolist():
        tries = [
            [round(value, digits + more) for value, digits in zip(probe, place_digits(scene.view), strict=True)]
            for more in range(12)
        ]
        winner, doubt = model.decide([*tries, probe])
        rounded.append([*tries, probe][np.argmax((winner == winner[-1]) & (doubt == doubt[-1]))])
    return np.array(rounded)


class Exercise:
    def __init__(self, scene: Scene, model: Model, answers: bool) -> None:
        if not len(scene.probes):
            raise SvmVizError(_("An exercise asks for the class of each probe, and there is none. Add a probe."))
        scene = changed(scene, {"probes": _round_probes(scene, model), "focus": None, "lines": ()})
        self.scene, self.model, self.answers = scene, model, answers
        self.names = probe_names(scene)
        self.equations = equations_of(model, scene.probes)
        self.explanations = [model.explain(probe) for probe in scene.probes]

    def pages(self, options: Options) -> Iterator[Figure]:
        self.sheet = Sheet()
        kernel = _("{name} kernel").format(name=_(KERNELS[self.scene.settings.kernel].title))
        title = self.scene.title or _("Which class does each probe get?")
        self.sheet.head(title, f"{_(self.model.rule.title)}  ·  {kernel}", self.answers)
        self.sheet.picture(self._plane(options), tallest=265)
        if self.scene.credit:
            self.sheet.paragraph(self.scene.credit, 7.0)
        self._machines()
        self._task()
        for first in range(0, len(self.explanations), _PROBES_ACROSS):
            self._worksheet(range(first, min(first + _PROBES_ACROSS, len(self.explanations))))
        yield from self.sheet.finished()

    def _plane(self, options: Options) -> Panel:
        """Without regions, every boundary is drawn alike, so its weight gives nothing away either."""
        scene = self.scene
        layers = scene.layers | {"probes", "legend"}
        shown = scene.replace(layers=sorted(layers | {"regions"} if self.answers else layers - _TELLTALE))
        if not self.answers and len(self.model.boundaries) > FEW_BOUNDARIES:  # only the deciding parts would show
            shown = shown.replace(layers=sorted(shown.layers - {"boundaries"}))
        x_name, y_name = (f"{x}: {name}" if name else x for x, name in (("x₁", scene.x_name), ("x₂", scene.y_name)))
        texts = {"x_name": x_name, "y_name": y_name, "title": "", "credit": ""}
        return lambda size: replace(plane.draw(shown, self.model, size, options.palette), **texts)  # type: ignore[arg-type]

    def _machines(self) -> None:
        sheet, equations = self.sheet, self.equations
        sheet.heading(_("The scores") if self.model.joint else _("The machines"))
        for definition in PLAIN.definitions(equations):
            sheet.paragraph(definition, after=3)
        head, *sides = sides_table(self.model)
        narrow = min(110.0, 2 * PAD + 1 + max(fonts.width(text, FONT) for row in [head, *sides] for text in row))
        wide = WIDTH - narrow * len(head)
        rows = [[self._equation(each, wide - 2 * PAD), *row] for each, row in zip(equations.each, sides, strict=True)]
        sheet.table([[_("Equation"), *head], *rows], [wide] + [narrow] * len(head), [17.0] * (len(rows) + 1))

    def _equation(self, equation: Equation, width: float) -> str:
        terms = PLAIN.terms(equation, self.equations)
        if len(terms) > _MOST_PRINTED or (
            equation.units and len(self.equations.each) > _MOST_MACHINES and self._is_long(equation)
        ):
            total = _("(a sum over {count} support vectors)").format(count=len(equation.units))
            terms = [total, *terms[len(equation.units) :]]
        lines = [f"{equation.machine.caption}(x) ="]
        for term in terms:
            if fonts.width(f"{lines[-1]} {term}", FONT) > width:
                lines.append("     ")
            lines[-1] += f" {term}"
        return "\n".join(lines)

    @staticmethod
    def _is_long(equation: Equation) -> bool:
        return len(equation.units) > _MOST_UNITS

    def _is_given(self, m: int) -> bool:
        return len(self.equations.each) > _MOST_MACHINES and m >= _LEFT_TO_DO

    def _task(self) -> None:
        sentences = [
            _("Work out the values at each probe, to two decimals, and then its class."),
            rule_in_words(self.model),
        ]
        if any(signed(reading.value) == "0.00" for each in self.explanations for reading in each.readings):
            sentences.append(_("At a value of exactly 0, the side with the earliest class is favoured."))
        if any(self._is_long(each) and not self._is_given(m) for m, each in enumerate(self.equations.each)):
            sentences.append(
                _("The long sums over support vectors are done for you: add the equation's last number, b.")
            )
        if self._is_given(len(self.equations.each) - 1):
            sentences.append(_("Most values are filled in already."))
        self.sheet.heading(
            _("Answers") if self.answers else _("Your task"), keep=150 + 22 * min(len(self.equations.each), 6)
        )
        self.sheet.paragraph(" ".join(sentences), after=8)

    def _worksheet(self, probes: range) -> None:
        sheet, explanations = self.sheet, self.explanations[probes.start : probes.stop]
        rows = [["", *(f"{self.names[p]} = {PLAIN.place(*self.scene.probes[p])}" for p in probes)]]
        rows += [
            [each.machine.caption, *(self._value(m, p) for p in probes)] for m, each in enumerate(self.equations.each)
        ]
        least = [19.0] + [15.0 if self.answers or self._is_given(m) else 24.0 for m in range(len(rows) - 1)]
        if steps := [step for each in explanations if (step := working(self.model, each))]:
            rows.append([steps[0][0], *(text * self.answers for _name, text in steps)])
        rows.append(
            [
                _("Class"),
                *(class_name(self.scene, self.scene.classes.index(each.label)) * self.answers for each in explanations),
            ]
        )
        least += [17.0 if self.answers else 28.0] * (len(rows) - len(least))
        first = min(120.0, 2 * PAD + 1 + max(fonts.width(row[0], FONT) for row in rows))
        sheet.need(sum(least) if len(rows) < 14 else 0)
        sheet.table(rows, [first] + [(WIDTH - first) / len(probes)] * len(probes), least)
        for p in probes if self.answers else ():
            sheet.paragraph(f"{self.names[p]}: {self.explanations[p].verdict}")

    def _value(self, m: int, p: int) -> str:
        equation, value = self.equations.each[m], self.explanations[p].readings[m].value
        if self._is_given(m):
            return signed(value)
        worked = f"{exact(round(value - equation.bias, 4))} + b = " if self._is_long(equation) else ""
        return worked + signed(value) * self.answers
