"""The tree and the DDAG, drawn as Pictures with one probe's path lit. Their coordinates are pixels, y up."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from svmviz.i18n import _
from svmviz.multiclass.ddag import Ddag
from svmviz.multiclass.hierarchical import Hierarchical
from svmviz.multiclass.model import Model
from svmviz.picture.looks import look_of
from svmviz.picture.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.picture.points import lost_points
from svmviz.picture.shapes import Line, Marks, Picture, Shape, Text, text_ems
from svmviz.scene import Scene, View
from svmviz.scene.classes import leaves

Place = tuple[float, float]


def draw_diagram(
    scene: Scene, model: Model, size: tuple[float, float], palette: PaletteChoice = "light", probe: int = 0
) -> Picture | None:
    """The strategy's diagram, if it has one. The path of the scene's probe with this number is lit."""
    if not model.rule.diagram:
        return None
    sketch = _Sketch(scene, model, size, palette_of(palette))
    if probe < len(scene.probes) and "probes" in scene.layers:
        explanation = model.explain(scene.probes[probe])
        sketch.lit = {*(explanation.path or ()), model.classes.index(explanation.label)}
    if isinstance(model.rule, Hierarchical):
        _tree(sketch, model.rule)
    else:
        _graph(sketch, model.rule)
    shapes = (*sorted(sketch.edges, key=lambda edge: edge.width), *sketch.nodes)
    colours = sketch.palette.background, sketch.palette.ink
    return Picture(View(0, size[0], 0, size[1]), size, shapes, *colours, axes=False)


@dataclass
class _Sketch:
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
        self.edges.append(Line("path" if lit else "edge", [np.array([start, end])], colour, width))
        if note and start[1] - end[1] > 3.2 * self.font:
            at = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            colour = self.palette.accent if lit else self.palette.muted
            self.nodes.append(Text("note", at, note, colour, 0.75 * self.font, background=self.palette.background))

    def machine(self, at: Place, name: str, room: Place, lost: int = 0) -> None:
        """A box with the machine's name; a dot where that would not fit in the room."""
        palette, lit = self.palette, name in self.lit
        fill = blend(palette.accent, palette.background, 0.85) if lit else palette.background
        border = palette.accent if lit else palette.muted
        box = Text("node", at, "d", palette.ink, self.font, name[1:].replace("-", "–"), "", fill, border, name=name)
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
        name = str(label) if text_ems(str(label)) * font < self.pitch else str(code + 1)
        self.nodes.append(Text("leaf", (at[0], at[1] - 1.55 * self.font), name, palette.ink, font, bold=k in self.lit))


def _tree(sketch: _Sketch, rule: Hierarchical) -> None:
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
        sketch.machine(at, machine.name, room, int(np.sum(lost == m)) if "lost" in sketch.scene.layers else 0)
        return at, machine.name in sketch.lit

    walk(rule.tree, 0)


def _graph(sketch: _Sketch, rule: Ddag) -> None:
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
                number = sketch.scene.classes.index(sketch.model.classes[rule.order[dropped]]) + 1
                note = _("not {number}").format(number=number) if sketch.pitch > 4.6 * sketch.font else ""
                sketch.edge(at(head, tail), at(*child), {key(head, tail), key(*child)} <= sketch.lit, note)
            sketch.machine(at(head, tail), str(key(head, tail)), room)
