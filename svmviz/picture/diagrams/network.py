"""One machine as a network: inputs, a kernel unit for each support vector, weights αy, a sum and a sign.

The inputs x₁ and x₂ are the coordinates of x, and sᵢ is the support vector that is the scene's point i.
The Picture's coordinates are pixels, y up.
"""

from dataclasses import dataclass, field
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
from svmviz.scene import Scene, View
from svmviz.svm.kernels import in_range

# Where each layer stands, as a share of the width.
_INPUTS, _UNITS, _WEIGHTS, _SUM, _SIGN = 0.07, 0.34, 0.565, 0.75, 0.915
_MOST_UNITS = 12
_ASIDE = 1.0  # font sizes by which the sum's texts stand clear of the wires


class Neuron(NamedTuple):
    row: int  # the support vector's row in the scene
    weight: float  # αy
    value: float  # K(sᵢ, probe); 1 without a probe, so that the weights alone rank the units


def draw_network(
    scene: Scene,
    model: Model,
    machine: Machine,
    size: tuple[float, float] = (720, 540),
    palette: PaletteChoice = "light",
) -> Picture:
    """With the value of the scene's first probe at each unit. Units that do not fit are pooled into one."""
    probe = model.scaling(scene.probes[0]) if len(scene.probes) else None
    sketch = _Sketch(scene, size, palette_of(palette), probe)
    units = _units(model, machine, probe)
    room = int(np.clip((size[1] - 4 * sketch.font) // (2.1 * sketch.font), 2, _MOST_UNITS))
    shown = units if len(units) <= room else units[: room - 1]
    rows = min(len(units), room)
    heights = [sketch.middle + ((rows - 1) / 2 - row) * sketch.pitch(rows) for row in range(rows)]
    strongest = max((abs(unit.weight * unit.value) for unit in units), default=0.0) or 1.0
    for unit, y in zip(sorted(shown, key=lambda unit: (unit.weight < 0, unit.row)), heights, strict=False):
        sketch.unit(unit, y, abs(unit.weight * unit.value) / strongest)
    if len(shown) < len(units):
        sketch.pool(units[len(shown) :], heights[-1])
    sketch.inputs()
    sketch.output(model, machine)
    sketch.headings(max(heights, default=0.0) - sketch.middle)
    colours = sketch.palette.background, sketch.palette.ink
    return Picture(View(0, size[0], 0, size[1]), size, (*sketch.edges, *sketch.nodes), *colours, axes=False)


def _units(model: Model, machine: Machine, probe: Floats | None) -> list[Neuron]:
    """Those that add most to the sum come first."""
    rows, weights = machine.indices[machine.support], (machine.alpha * machine.y)[machine.support]
    values = np.ones(len(rows))
    if probe is not None:
        values = in_range(machine.f.kernel(model.scaling(model.scene.points[rows]), probe[None])[:, 0])
    units = map(Neuron, rows.tolist(), weights.tolist(), values.tolist())
    return sorted(units, key=lambda unit: -abs(unit.weight * unit.value))


def _with_sign(value: float) -> str:
    return ("+" if value > 0 else "") + short(value)


@dataclass
class _Sketch:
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

    def pitch(self, rows: int) -> float:
        return min((self.size[1] - 4 * self.font) / max(rows, 1), 5 * self.font)

    def at(self, share: float, lines_up: float = 0.0) -> tuple[float, float]:
        return share * self.size[0], self.middle + lines_up * self.font

    def headings(self, top: float) -> None:
        """Above the highest unit, which is `top` above the middle, and above the bias."""
        names = {_INPUTS: _("Input"), _UNITS: _("Kernel units"), _WEIGHTS: _("Weights αy"), _SUM: _("Sum")}
        for share, name in (names | {_SIGN: _("Sign")}).items():
            at = share * self.size[0], self.middle + max(top, 5.1 * self.font) + 2.3 * self.font
            self.nodes.append(Text("heading", at, name, self.palette.muted, 0.9 * self.font, bold=True))

    def circle(self, role: str, at: tuple[float, float], symbol: str, sub: str = "", under: str = "") -> None:
        palette, font = self.palette, self.font
        self.nodes.append(Marks(role, np.array([at]), "circle", 2.9 * font, palette.background, palette.ink, 1.5))
        self.nodes.append(Text("symbol", at, symbol, palette.ink, 1.05 * font, sub))
        if under:
            place = at[0] + (_ASIDE * font if role == "sum" else 0), at[1] - 2.5 * font
            self.nodes.append(Text(role, place, under, palette.ink, font, bold=True))

    def inputs(self) -> None:
        for k, up in enumerate((3.2, -3.2)):
            value = "" if self.probe is None else short(self.probe[k])
            self.circle("input", self.at(_INPUTS, up), "x", str(k + 1), value)

    def wire(self, y: float, colour: str, width: float, dash: tuple[float, ...]) -> None:
        """From both inputs to the unit at this height, and on to the sum."""
        across = self.size[0]
        feeds = [np.array([self.at(_INPUTS, up), (0.21 * across, y), (_UNITS * across, y)]) for up in (3.2, -3.2)]
        self.edges.append(Line("edge", feeds, self.palette.faint, 1.0))
        path = np.array([(_UNITS * across, y), (0.62 * across, y), (_SUM * across - 1.45 * self.font, self.middle)])
        self.edges.append(Line("weight", [path], colour, width, dash))

    def unit(self, unit: Neuron, y: float, strength: float) -> None:
        """The stronger a unit's share of the sum, the thicker its wire. Negative weights are dashed."""
        palette, look = self.palette, look_of(self.scene, int(self.scene.codes[unit.row]), self.palette)
        colour, name = look.colour, str(unit.row + 1)
        self.wire(y, colour, 1.0 + 3.0 * strength, (6, 3) if unit.weight < 0 else ())
        tail = ", x)" if self.probe is None else f", x) = {short(unit.value)}"
        fill = blend(colour, palette.background, 0.88)
        x = _UNITS * self.size[0]
        box = Text("unit", (x, y), "K(s", palette.ink, 0.95 * self.font, name, tail, fill, colour, name=name)
        left = np.array([[min(x - box.box[0] / 2 - 0.7 * self.font, 0.21 * self.size[0]), y]])
        self.nodes += [box, Marks("support", left, look.marker, 0.8 * self.font, colour, palette.background)]
        self.note("weight", y, _with_sign(unit.weight), name)

    def pool(self, units: list[Neuron], y: float) -> None:
        palette = self.palette
        self.wire(y, palette.faint, 1.4, (2, 3))
        text = _("{count} more units").format(count=len(units))
        at, font = (_UNITS * self.size[0], y), 0.95 * self.font
        self.nodes.append(
            Text("pool", at, text, palette.muted, font, background=palette.background, border=palette.faint)
        )
        if self.probe is not None:
            total = sum(unit.weight * unit.value for unit in units)
            self.note("pooled", y, _("add {value}").format(value=_with_sign(total)))

    def note(self, role: str, y: float, text: str, name: str = "") -> None:
        at = _WEIGHTS * self.size[0], y + 0.7 * self.font  # above the wire, where a minus is not taken for a dash
        self.nodes.append(Text(role, at, text, self.palette.ink, 0.9 * self.font, name=name))

    def output(self, model: Model, machine: Machine) -> None:
        palette, font = self.palette, self.font
        for start, end in (
            (self.at(_SUM, 4.2), self.at(_SUM, 1.55)),
            (self.at(_SUM), (_SIGN * self.size[0] - 1.55 * font, self.middle)),
        ):
            self.edges.append(Line("edge", [np.array([start, end])], palette.ink, 1.5, heads=1))
        x, y = self.at(_SUM, 5.1)
        self.nodes.append(Text("bias", (x + _ASIDE * font, y), f"b = {short(machine.bias)}", palette.ink, font))
        if self.probe is None:
            self.circle("sum", self.at(_SUM), "Σ", under="f(x)")
            self.circle("sign", self.at(_SIGN), "sgn", under="±1")
            return
        reading = model.explain(self.scene.probes[0]).readings[model.machines.index(machine)]
        self.circle("sum", self.at(_SUM), "Σ", under=f"f = {signed(reading.value)}")
        self.circle("sign", self.at(_SIGN), "sgn", under="+1" if reading.favours == machine.positive else "−1")
        codes = [self.scene.classes.index(label) for label in reading.favours]
        step = min(1.2 * font, 0.15 * self.size[0] / len(codes))
        for k, code in enumerate(codes):
            at = np.add([self.at(_SIGN, -4.0)], (step * (k - (len(codes) - 1) / 2), 0))
            look = look_of(self.scene, code, palette)
            self.nodes.append(Marks("answer", at, look.marker, 0.8 * step, look.colour))
