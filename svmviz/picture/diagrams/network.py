"""One machine as a network: inputs, a kernel unit for each support vector, weights αy, a sum and a sign.

The inputs x₁ and x₂ are the coordinates of x, and sᵢ is the support vector that is the scene's point i.
The Picture's coordinates are pixels, y up.
"""

from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import short, signed
from svmviz.picture.shapes import Line, Marks, Picture, Shape, Text
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.scene import Label, Scene, View
from svmviz.svm.kernels import in_range

# Where each column stands, as a share of the width. The wires bend before the units and after the weights.
_INPUTS = 0.07
_FIRST_BEND = 0.21
_UNITS = 0.34
_WEIGHTS = 0.565
_SECOND_BEND = 0.62
_SUM = 0.75
_SIGN = 0.915
# These lengths are in font sizes.
_INPUT_HEIGHTS = (3.2, -3.2)  # above the middle
_BIAS_HEIGHT = 5.1
_BIAS_ARROW_START = 4.2
_RADIUS = 1.45  # of a circle
_ARROW_END = 1.55  # from the centre of the circle that it points to
_VALUE_DROP = 2.5  # from a circle's centre down to its value
_LOWEST_ROW = 2.1  # the least height of a unit's row
_ASIDE = 1.0  # by which the sum's texts stand clear of the wires

_MOST_UNITS = 12


class KernelUnit(NamedTuple):
    row: int  # the support vector's row in the scene
    weight: float  # αy
    value: float  # K(sᵢ, probe); 1 without a probe, so that the weights alone rank the units

    @property
    def term(self) -> float:
        """What it adds to the sum."""
        return self.weight * self.value


def draw_network(
    scene: Scene,
    model: Model,
    machine: Machine,
    size: tuple[float, float] = (720, 540),
    palette: PaletteChoice = "light",
) -> Picture:
    """Return the machine's network, with the values at the scene's first probe. Units that do not fit share a row."""
    probe = model.scaling(scene.probes[0]) if len(scene.probes) else None
    colours = palette_of(palette)
    sketch = _NetworkSketch(scene, size, colours, probe)
    units = _units(model, machine, probe)
    heights = sketch.heights_of_rows(len(units))
    shown = units if len(units) == len(heights) else units[: len(heights) - 1]
    largest_term = max((abs(unit.term) for unit in units), default=0.0) or 1.0
    positive_first = sorted(shown, key=lambda unit: (unit.weight < 0, unit.row))
    for unit, y in zip(positive_first, heights, strict=False):
        sketch.unit(unit, y, abs(unit.term) / largest_term)
    if len(shown) < len(units):
        sketch.other_units(units[len(shown) :], heights[-1])
    sketch.inputs()
    sketch.output(model, machine)
    sketch.headings(max(heights, default=0.0))
    shapes = (*sketch.edges, *sketch.nodes)
    return Picture(View(0, size[0], 0, size[1]), size, shapes, colours.background, colours.ink, axes=False)


def _units(model: Model, machine: Machine, probe: Floats | None) -> list[KernelUnit]:
    """Return a unit for each support vector. Of each class, those that add most to the sum come first."""
    rows = machine.indices[machine.support]
    weights = (machine.alpha * machine.y)[machine.support]
    values = np.ones(len(rows))
    if probe is not None:
        values = in_range(machine.f.kernel(model.scaling(model.scene.points[rows]), probe[None])[:, 0])
    units = map(KernelUnit, rows.tolist(), weights.tolist(), values.tolist())
    largest_first = sorted(units, key=lambda unit: -abs(unit.term))
    # Many terms can be equal, as when α = C. So the two classes take turns, or one of them could fill the diagram.
    positive = [unit for unit in largest_first if unit.weight > 0]
    negative = [unit for unit in largest_first if unit.weight <= 0]
    return [unit for pair in zip_longest(positive, negative) for unit in pair if unit is not None]


def _with_sign(value: float) -> str:
    return ("+" if value > 0 else "") + short(value)


@dataclass
class _NetworkSketch:
    """Collects the network's shapes. Each method that is named after a part draws that part."""

    scene: Scene
    size: tuple[float, float]
    palette: Palette
    probe: Floats | None  # in the units that the machine was trained in
    edges: list[Line] = field(default_factory=list)
    nodes: list[Shape] = field(default_factory=list)

    @property
    def font(self) -> float:
        return float(np.clip(min(self.size[0] / 46, self.size[1] / 22), 8, 18))

    @property
    def middle(self) -> float:
        return self.size[1] / 2 - self.font

    def x_of(self, column: float) -> float:
        return column * self.size[0]

    def at(self, column: float, fonts_above_middle: float = 0.0) -> tuple[float, float]:
        return self.x_of(column), self.middle + fonts_above_middle * self.font

    def heights_of_rows(self, units: int) -> list[float]:
        """Return the y of each row, from the top. There are fewer rows than units if these do not all fit."""
        room = self.size[1] - 4 * self.font
        rows = min(units, int(np.clip(room // (_LOWEST_ROW * self.font), 2, _MOST_UNITS)))
        spacing = min(room / max(rows, 1), 5 * self.font)
        return [self.middle + ((rows - 1) / 2 - row) * spacing for row in range(rows)]

    def headings(self, highest_unit: float) -> None:
        """Write each column's name, above the bias and above the unit whose y is `highest_unit`."""
        names = {
            _INPUTS: _("Input"),
            _UNITS: _("Kernel units"),
            _WEIGHTS: _("Weights αy"),
            _SUM: _("Sum"),
            _SIGN: _("Sign"),
        }
        y = max(highest_unit, self.middle + _BIAS_HEIGHT * self.font) + 2.3 * self.font
        for column, name in names.items():
            at = (self.x_of(column), y)
            self.nodes.append(Text("heading", at, name, self.palette.muted, 0.9 * self.font, bold=True))

    def circle(self, role: str, at: tuple[float, float], symbol: str, sub: str = "", under: str = "") -> None:
        """Draw a circle that holds a symbol with the subscript `sub`. The text `under` stands below it."""
        palette = self.palette
        font = self.font
        self.nodes.append(
            Marks(role, np.array([at]), "circle", 2 * _RADIUS * font, palette.background, palette.ink, width=1.5)
        )
        self.nodes.append(Text("symbol", at, symbol, palette.ink, 1.05 * font, sub))
        if under:
            x, y = at
            if role == "sum":
                x += _ASIDE * font
            self.nodes.append(Text(role, (x, y - _VALUE_DROP * font), under, palette.ink, font, bold=True))

    def inputs(self) -> None:
        for axis, height in enumerate(_INPUT_HEIGHTS):
            value = "" if self.probe is None else short(self.probe[axis])
            self.circle("input", self.at(_INPUTS, height), "x", sub=str(axis + 1), under=value)

    def wires(self, y: float, colour: str, width: float, dash: tuple[float, ...]) -> None:
        """Draw the wires from both inputs to the unit at height y, and from there to the sum."""
        unit = (self.x_of(_UNITS), y)
        bend = (self.x_of(_FIRST_BEND), y)
        from_inputs = [np.array([self.at(_INPUTS, height), bend, unit]) for height in _INPUT_HEIGHTS]
        self.edges.append(Line("edge", from_inputs, self.palette.faint, width=1.0))
        to_sum = np.array([unit, (self.x_of(_SECOND_BEND), y), (self.x_of(_SUM) - _RADIUS * self.font, self.middle)])
        self.edges.append(Line("weight", [to_sum], colour, width, dash))

    def unit(self, unit: KernelUnit, y: float, importance: float) -> None:
        """Draw one support vector's unit at height y, with its weight and its wires.

        The wire to the sum is thicker with its `importance`, from 0 to 1, and is dashed for a negative weight.
        """
        palette = self.palette
        look = look_of(self.scene, int(self.scene.codes[unit.row]), palette)
        number = str(unit.row + 1)
        self.wires(y, look.colour, 1.0 + 3.0 * importance, (6, 3) if unit.weight < 0 else ())
        box = Text(
            role="unit",
            at=(self.x_of(_UNITS), y),
            text="K(s",
            colour=palette.ink,
            size=0.95 * self.font,
            sub=number,
            tail=", x)" if self.probe is None else f", x) = {short(unit.value)}",
            background=blend(look.colour, palette.background, share=0.88),
            border=look.colour,
            name=number,
        )
        left_of_box = min(box.at[0] - box.box[0] / 2 - 0.7 * self.font, self.x_of(_FIRST_BEND))
        at = np.array([[left_of_box, y]])
        self.nodes += [box, Marks("support", at, look.marker, 0.8 * self.font, look.colour, palette.background)]
        self.weight("weight", y, _with_sign(unit.weight), number)

    def other_units(self, units: list[KernelUnit], y: float) -> None:
        """Draw one box at height y for all the units that have no row, with what they add to the sum."""
        palette = self.palette
        self.wires(y, palette.faint, width=1.4, dash=(2, 3))
        words = _("{count} more units").format(count=len(units))
        box = Text("pool", (self.x_of(_UNITS), y), words, palette.muted, 0.95 * self.font)
        self.nodes.append(replace(box, background=palette.background, border=palette.faint))
        if self.probe is not None:
            total = sum(unit.term for unit in units)
            self.weight("pooled", y, _("add {value}").format(value=_with_sign(total)))

    def weight(self, role: str, y: float, text: str, name: str = "") -> None:
        at = (self.x_of(_WEIGHTS), y + 0.7 * self.font)  # above the wire, where a minus is not taken for a dash
        self.nodes.append(Text(role, at, text, self.palette.ink, 0.9 * self.font, name=name))

    def output(self, model: Model, machine: Machine) -> None:
        """Draw the bias, the sum and the sign. With a probe, add their values and the classes that win."""
        ink = self.palette.ink
        from_bias = np.array([self.at(_SUM, _BIAS_ARROW_START), self.at(_SUM, _ARROW_END)])
        to_sign = np.array([self.at(_SUM), (self.x_of(_SIGN) - _ARROW_END * self.font, self.middle)])
        self.edges += [Line("edge", [arrow], ink, width=1.5, heads=1) for arrow in (from_bias, to_sign)]
        x, y = self.at(_SUM, _BIAS_HEIGHT)
        self.nodes.append(Text("bias", (x + _ASIDE * self.font, y), f"b = {short(machine.bias)}", ink, self.font))
        if self.probe is None:
            self.circle("sum", self.at(_SUM), "Σ", under="f(x)")
            self.circle("sign", self.at(_SIGN), "sgn", under="±1")
            return
        reading = model.explain(self.scene.probes[0]).readings[model.machines.index(machine)]
        self.circle("sum", self.at(_SUM), "Σ", under=f"f = {signed(reading.value)}")
        self.circle("sign", self.at(_SIGN), "sgn", under="+1" if reading.favours == machine.positive else "−1")
        self.answer(reading.favours)

    def answer(self, classes: tuple[Label, ...]) -> None:
        """Draw these classes' markers in a row under the sign."""
        spacing = min(1.2 * self.font, 0.15 * self.size[0] / len(classes))
        x, y = self.at(_SIGN, -4.0)
        for index, label in enumerate(classes):
            at = np.array([[x + spacing * (index - (len(classes) - 1) / 2), y]])
            look = look_of(self.scene, self.scene.classes.index(label), self.palette)
            self.nodes.append(Marks("answer", at, look.marker, 0.8 * spacing, look.colour))
