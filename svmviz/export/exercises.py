"""A scene with probes as a question sheet, and its answer key.

The student works out each machine's value at each probe and applies the strategy's rule. What would take too
long by hand is given: the sum over many support vectors, and the values of most of a great many machines.
"""

from collections.abc import Iterable, Iterator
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
from svmviz.paint.layout.panels import Panel, Size
from svmviz.paint.options import Options
from svmviz.paint.text import fonts
from svmviz.picture import plane
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.picture.captions.lettering import class_name, probe_names
from svmviz.picture.shapes import Picture
from svmviz.scene import Scene
from svmviz.svm.kernels import KERNELS

_MOST_KERNEL_TERMS = 6  # in one machine that a student is asked to work out
_MOST_MACHINES = 10  # with more, the student works out only the first few
_FIRST_FEW = 3
_MOST_PRINTED_TERMS = 20  # of one equation; beyond that, nobody would type them in
_PROBES_ACROSS = 4
_MOST_ROWS_KEPT_TOGETHER = 13  # a longer table may go on to the next page
# Lengths in the worksheet, in points. A blank row is taller, to leave room for handwriting.
_HEADING_ROW = 19.0
_FILLED_VALUE_ROW = 15.0
_BLANK_VALUE_ROW = 24.0
_FILLED_RESULT_ROW = 17.0
_BLANK_RESULT_ROW = 28.0
_WIDEST_FIRST_COLUMN = 120.0
_REVEALING_LAYERS = {
    "regions", "ambiguity", "shared", "arrows", "errors", "lost", "disagreement", "outline", "bayes", "logistic",
    "resamples",
}  # fmt: skip


def _rounded_probes(scene: Scene, model: Model) -> Floats:
    """Return the probes with two or three digits each, or with as many more as their answers depend on."""
    x_digits, y_digits = place_digits(scene.view)
    rounded = []
    for x, y in scene.probes.tolist():
        candidates = [[round(x, x_digits + more), round(y, y_digits + more)] for more in range(12)]
        candidates.append([x, y])
        winners, ambiguous = model.decide(candidates)
        has_same_answer = (winners == winners[-1]) & (ambiguous == ambiguous[-1])
        rounded.append(candidates[np.argmax(has_same_answer)])
    return np.array(rounded)


def _is_long(equation: Equation) -> bool:
    """Return whether the equation has too many kernel terms to work out by hand."""
    return len(equation.kernel_terms) > _MOST_KERNEL_TERMS


class Exercise:
    """A question sheet, or with `answers` its key."""

    def __init__(self, scene: Scene, model: Model, answers: bool) -> None:
        """Round the scene's probes, and work out the equations and each probe's class. `answers` asks for the key."""
        if not len(scene.probes):
            raise SvmVizError(_("An exercise asks for the class of each probe, and there is none. Add a probe."))
        self.scene = changed(scene, {"probes": _rounded_probes(scene, model), "focus": None, "lines": ()})
        self.model = model
        self.answers = answers
        self.names = probe_names(self.scene)
        self.equations = equations_of(model, self.scene.probes)
        self.machine_count = len(self.equations.by_machine)
        self.explanations = [model.explain(probe) for probe in self.scene.probes]

    def pages(self, options: Options) -> Iterator[Figure]:
        """Yield the pages, which are written only when the first is asked for."""
        self.sheet = Sheet()
        kernel = _("{name} kernel").format(name=_(KERNELS[self.scene.settings.kernel].title))
        title = self.scene.title or _("Which class does each probe get?")
        self.sheet.head(title, f"{_(self.model.rule.title)}  ·  {kernel}", self.answers)
        self.sheet.picture(self._plane(options), tallest=265)
        if self.scene.credit:
            self.sheet.paragraph(self.scene.credit, 7.0)
        self._write_machines()
        self._write_task()
        probes = range(len(self.explanations))
        for first in probes[::_PROBES_ACROSS]:
            self._write_worksheet(probes[first : first + _PROBES_ACROSS])
        yield from self.sheet.finished()

    def _plane(self, options: Options) -> Panel:
        """Return the plane. On a question sheet it has nothing that would give an answer away."""
        scene = self.scene
        layers = scene.layers | {"probes", "legend"}
        if self.answers:
            layers |= {"regions"}
        else:
            layers -= _REVEALING_LAYERS
            if len(self.model.boundaries) > FEW_BOUNDARIES:  # of so many, only the deciding parts would be drawn
                layers -= {"boundaries"}
        shown = scene.replace(layers=sorted(layers))
        x_name = f"x₁: {scene.x_name}" if scene.x_name else "x₁"
        y_name = f"x₂: {scene.y_name}" if scene.y_name else "x₂"

        def draw(size: Size) -> Picture:
            picture = plane.draw(shown, self.model, size, options.palette)
            return replace(picture, x_name=x_name, y_name=y_name, title="", credit="")

        return draw

    def _write_machines(self) -> None:
        """Write a table with each machine's equation, and the classes on its sides."""
        self.sheet.heading(_("The scores") if self.model.joint else _("The machines"))
        for definition in PLAIN.definitions(self.equations):
            self.sheet.paragraph(definition, after=3)
        head, *sides = sides_table(self.model)
        side_width = min(110.0, _column_width(text for row in [head, *sides] for text in row))
        equation_width = WIDTH - side_width * len(head)
        rows = [[_("Equation"), *head]]
        for equation, row in zip(self.equations.by_machine, sides, strict=True):
            rows.append([self._equation_text(equation, equation_width - 2 * PAD), *row])
        self.sheet.table(rows, [equation_width] + [side_width] * len(head), [17.0] * len(rows))

    def _equation_text(self, equation: Equation, width: float) -> str:
        """Return the equation in lines of this width. A very long sum is only named."""
        terms = PLAIN.terms(equation, self.equations)
        if len(terms) > _MOST_PRINTED_TERMS or (self.machine_count > _MOST_MACHINES and _is_long(equation)):
            total = _("(a sum over {count} support vectors)").format(count=len(equation.kernel_terms))
            terms = [total, *terms[len(equation.kernel_terms) :]]
        lines = [f"{equation.machine.caption}(x) ="]
        for term in terms:
            if fonts.width(f"{lines[-1]} {term}", FONT) > width:
                lines.append("     ")
            lines[-1] += f" {term}"
        return "\n".join(lines)

    def _is_given(self, machine: int) -> bool:
        """Return whether the values of the machine with this number are filled in for the student."""
        return self.machine_count > _MOST_MACHINES and machine >= _FIRST_FEW

    def _write_task(self) -> None:
        """Write the heading, and the sentences that say what to work out and by which rule."""
        sentences = [_("Work out the values at each probe, to two decimals, and then its class.")]
        sentences.append(rule_in_words(self.model))
        readings = [reading for explanation in self.explanations for reading in explanation.readings]
        if any(signed(reading.value) == "0.00" for reading in readings):
            sentences.append(_("At a value of exactly 0, the side with the earliest class is favoured."))
        to_do = [equation for machine, equation in enumerate(self.equations.by_machine) if not self._is_given(machine)]
        if any(map(_is_long, to_do)):
            sentences.append(
                _("The long sums over support vectors are done for you: add the equation's last number, b.")
            )
        if len(to_do) < self.machine_count:
            sentences.append(_("Most values are filled in already."))
        heading = _("Answers") if self.answers else _("Your task")
        self.sheet.heading(heading, keep=150 + 22 * min(self.machine_count, 6))
        self.sheet.paragraph(" ".join(sentences), after=8)

    def _write_worksheet(self, probes: range) -> None:
        """Write a table with a column for each of these probes, and a row for each machine and for the result."""
        rows = [["", *(f"{self.names[probe]} = {PLAIN.place(*self.scene.probes[probe])}" for probe in probes)]]
        heights = [_HEADING_ROW]
        for machine, equation in enumerate(self.equations.by_machine):
            rows.append([equation.machine.caption, *(self._value_text(machine, probe) for probe in probes)])
            heights.append(_FILLED_VALUE_ROW if self.answers or self._is_given(machine) else _BLANK_VALUE_ROW)
        for row in self._result_rows(probes):
            rows.append(row)
            heights.append(_FILLED_RESULT_ROW if self.answers else _BLANK_RESULT_ROW)

        first_width = min(_WIDEST_FIRST_COLUMN, _column_width(row[0] for row in rows))
        if len(rows) <= _MOST_ROWS_KEPT_TOGETHER:
            self.sheet.need(sum(heights))
        self.sheet.table(rows, [first_width] + [(WIDTH - first_width) / len(probes)] * len(probes), heights)
        if self.answers:
            for probe in probes:
                self.sheet.paragraph(f"{self.names[probe]}: {self.explanations[probe].verdict}")

    def _result_rows(self, probes: range) -> Iterator[list[str]]:
        """Yield the row for the votes or the path, if the strategy has them, and the row for the class."""
        explanations = [self.explanations[probe] for probe in probes]
        steps = [step for explanation in explanations if (step := working(self.model, explanation))]
        if steps:
            heading = steps[0][0]
            yield [heading, *(self._in_key(text) for _heading, text in steps)]
        codes = [self.scene.classes.index(explanation.label) for explanation in explanations]
        yield [_("Class"), *(self._in_key(class_name(self.scene, code)) for code in codes)]

    def _value_text(self, machine: int, probe: int) -> str:
        """Return the text for one machine's value at one probe. Unless the exercise gives it, only the key shows it."""
        equation = self.equations.by_machine[machine]
        value = self.explanations[probe].readings[machine].value
        if self._is_given(machine):
            return signed(value)
        given_sum = f"{exact(round(value - equation.bias, 4))} + b = " if _is_long(equation) else ""
        return given_sum + self._in_key(signed(value))

    def _in_key(self, text: str) -> str:
        """Return the text in the key, and nothing on the question sheet."""
        return text if self.answers else ""


def _column_width(texts: Iterable[str]) -> float:
    return 2 * PAD + 1 + max(fonts.width(text, FONT) for text in texts)
