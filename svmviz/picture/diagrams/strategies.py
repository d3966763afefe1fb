"""A strategy's diagram as a Picture, with one probe's path lit. Their coordinates are pixels, y up."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import numbers_mislead
from svmviz.picture.captions.lettering import machine_text
from svmviz.picture.diagrams.code_matrix import draw_matrix, matrix_height
from svmviz.picture.layers.points import lost_points
from svmviz.picture.shapes import Line, Marks, Picture, Shape, Text, formula_runs
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.scene import Scene, View
from svmviz.scene.classes import leaves

Place = tuple[float, float]


def draw_diagram(
    scene: Scene, model: Model, size: tuple[float, float], palette: PaletteChoice = "light", probe: int = 0
) -> Picture | None:
    """The strategy's diagram, if it has one. The path of the scene's probe with this number is lit."""
    if not model.rule.diagram:
        return None
    colours = palette_of(palette)
    shown = probe if probe < len(scene.probes) and "probes" in scene.layers else None
    if model.rule.diagram == "matrix":
        shapes = draw_matrix(scene, model, size, colours, shown)
    else:
        shapes = _draw_nodes(_Nodes(scene, model, size, colours), shown)
    view = View(0, size[0], 0, size[1])
    return Picture(view, size, tuple(shapes), colours.background, colours.ink, axes=False, math=scene.math)


def diagram_height(model: Model, width: float) -> float:
    """The height, in pixels, that suits the strategy's diagram in a column of this width."""
    if model.rule.diagram == "matrix":
        return matrix_height(model, width)
    return 60 + 44 * min(len(model.classes) - 1, 5 if model.rule.diagram == "graph" else 3)


def _draw_nodes(sketch: "_Nodes", probe: int | None) -> list[Shape]:
    model = sketch.model
    if probe is not None:
        explanation = model.explain(sketch.scene.probes[probe])
        sketch.lit = {*(explanation.path or ()), model.classes.index(explanation.label)}
    (_tree if model.rule.diagram == "tree" else _graph)(sketch, model.rule)
    return [*sorted(sketch.edges, key=lambda edge: edge.width), *sketch.nodes]


@dataclass
class _Nodes:
    scene: Scene
    model: Model
    size: tuple[float, float]
    palette: Palette
    lit: set[str | int] = field(default_factory=set)  # machines by name, and the winning class by number
    edges: list[Line] = field(default_factory=list)
    nodes: list[Shape] = field(default_factory=list)

    @property
    def pitch(self) -> float:
        """The width that each class has along the bottom."""
        return self.size[0] / len(self.model.classes)

    @property
    def font(self) -> float:
        return self.palette.font or float(np.clip(min(self.size[0] / 18, self.size[1] / 10), 12, 18))

    def place(self, column: float, row: float, rows: int) -> Place:
        top, bottom = self.size[1] - 1.1 * self.font, 2.3 * self.font
        return (column + 0.5) * self.pitch, top + (bottom - top) * row / rows

    def edge(self, start: Place, end: Place, lit: bool, note: str = "") -> None:
        colour, width = (self.palette.accent, 3.2) if lit else (self.palette.faint, 1.4)
        role = "path" if lit else "edge"
        self.edges.append(Line(role, [np.array([start, end])], colour, self.palette.width(role, width)))
        if note and start[1] - end[1] > 3.2 * self.font:
            at = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            colour = self.palette.accent if lit else self.palette.muted
            self.nodes.append(Text("note", at, note, colour, 0.75 * self.font, background=self.palette.background))

    def machine(self, at: Place, machine: Machine, room: Place, lost: int = 0) -> None:
        """A box with the machine's caption; a dot where that would not fit in the room."""
        palette, name = self.palette, machine.name
        lit = name in self.lit
        fill = blend(palette.accent, palette.background, 0.85) if lit else palette.background
        border = palette.accent if lit else palette.muted
        box = replace(machine_text(machine, palette, self.font), role="node", at=at, background=fill, border=border)
        if box.box[0] > room[0] or box.box[1] > room[1]:
            box = replace(box, size=0.75 * self.font)
        if box.box[0] > room[0] or box.box[1] > room[1]:
            size = min(9.0, 0.7 * min(room))
            self.nodes.append(Marks("node", np.array([at]), "circle", size, fill, border, name=name))
            return
        self.nodes.append(box)
        if lost:
            note = Text("lost", at, _("{count} lost").format(count=lost), palette.accent, 0.75 * self.font, bold=True)
            shift = (box.box[0] + note.box[0]) / 2
            if box.box[0] + 2 * note.box[0] < 2 * room[0]:
                side = 1 if at[0] + shift + note.box[0] / 2 < self.size[0] else -1
                self.nodes.append(replace(note, at=(at[0] + side * shift, at[1])))

    def leaf(self, at: Place, k: int) -> None:
        palette, label = self.palette, self.model.classes[k]
        code, size = self.scene.classes.index(label), min(self.font, 0.6 * self.pitch)
        look = look_of(self.scene, code, palette)
        if k in self.lit:
            self.nodes.append(
                Marks("winner", np.array([at]), "circle", 1.8 * size, palette.background, palette.accent, 2)
            )
        self.nodes.append(Marks("leaf", np.array([at]), look.marker, size, look.colour, palette.background))
        font = min(0.85 * self.font, 0.7 * self.pitch)
        name = Text("leaf", (at[0], at[1] - 1.55 * self.font), str(label), palette.ink, font, bold=k in self.lit)
        name = replace(name, runs=formula_runs(name.text, self.scene.math))
        fits = name.box[0] - 0.5 * font < self.pitch
        self.nodes.append(name if fits else replace(name, text=self.brief(k), runs=()))

    def brief(self, k: int) -> str:
        """A class as the machines' captions call it."""
        classes, label = self.scene.classes, self.model.classes[k]
        return str(label) if numbers_mislead(classes) else str(classes.index(label) + 1)


def _tree(sketch: _Nodes, rule: Any) -> None:
    """The rule has a `tree` of pairs, whose leaves are classes."""
    columns, lost = leaves(rule.tree), lost_points(sketch.model)
    machines = enumerate(sketch.model.machines)  # parents before children, as the walk below meets them

    def depth(tree: Any) -> int:
        return 1 + max(map(depth, tree)) if isinstance(tree, tuple) else 0

    rows = depth(rule.tree)
    row_height = sketch.place(0, 0, rows)[1] - sketch.place(0, 1, rows)[1]

    def walk(tree: Any, row: int) -> tuple[Place, bool]:
        if not isinstance(tree, tuple):
            at = sketch.place(columns.index(tree), rows, rows)
            sketch.leaf(at, tree)
            return at, tree in sketch.lit
        m, machine = next(machines)
        children = [walk(branch, row + 1) for branch in tree]
        at = (children[0][0][0] + children[1][0][0]) / 2, sketch.place(0, row, rows)[1]
        for (end, lit), sign in zip(children, "+−", strict=True):
            sketch.edge(at, end, lit, sign)
        room = len(leaves(tree)) * sketch.pitch, row_height
        sketch.machine(at, machine, room, int(np.sum(lost == m)) if "lost" in sketch.scene.layers else 0)
        return at, machine.name in sketch.lit

    walk(rule.tree, 0)


def _graph(sketch: _Nodes, rule: Any) -> None:
    """The node (head, tail) stands for the list order[head … tail]; each edge drops one end of it."""
    rows = rule.K - 1
    room = sketch.pitch, sketch.place(0, 0, rows)[1] - sketch.place(0, 1, rows)[1]

    def at(head: int, tail: int) -> Place:
        return sketch.place((head + tail) / 2, rows - (tail - head), rows)

    def key(head: int, tail: int) -> str | int:
        return int(rule.order[head]) if head == tail else sketch.model.machines[rule.machine[head, tail]].name

    for head in range(rule.K):
        sketch.leaf(at(head, head), int(rule.order[head]))
        for tail in range(head + 1, rule.K):
            for child, dropped in (((head, tail - 1), tail), ((head + 1, tail), head)):
                number = sketch.brief(rule.order[dropped])
                note = _("not {number}").format(number=number) if sketch.pitch > 4.6 * sketch.font else ""
                sketch.edge(at(head, tail), at(*child), {key(head, tail), key(*child)} <= sketch.lit, note)
            sketch.machine(at(head, tail), sketch.model.machines[rule.machine[head, tail]], room)
