"""A strategy's diagram as a Picture, with one probe's path lit. Coordinates are pixels, y up."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from svmviz.i18n import _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import numbers_mislead
from svmviz.picture.captions.maths import typesets
from svmviz.picture.diagrams.code_matrix import draw_matrix, matrix_height
from svmviz.picture.layers.points import lost_points
from svmviz.picture.shapes import Line, Marks, Picture, Shape, Text, formula_runs
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.picture.symbols import machine_text
from svmviz.scene import Scene, View
from svmviz.scene.classes import leaves

Size = tuple[float, float]

_LEAF_ROW_HEIGHT = 60  # pixels, for the classes' markers and names
_MACHINE_ROW_HEIGHT = 44

# These lengths are in font sizes.
_SMALL_FONT = 0.75  # of a note, and of a caption that would not fit otherwise
_ROOM_ABOVE = 1.1  # the top row
_ROOM_BELOW = 2.3  # the leaves, for their names
_NAME_DROP = 1.55  # from a leaf down to its name
_SHORTEST_EDGE_WITH_A_NOTE = 3.2
_NARROWEST_COLUMN_WITH_NOTES = 4.6


class _DiagramNode(NamedTuple):
    x: float
    y: float
    lit: bool  # whether the probe's path goes through it


def draw_diagram(
    scene: Scene, model: Model, size: Size, palette: PaletteChoice = "light", probe: int = 0
) -> Picture | None:
    """Return the strategy's diagram, or None if it has none. The path of `scene.probes[probe]` is lit."""
    if not model.rule.diagram:
        return None
    colours = palette_of(palette)
    shown_probe = probe if probe < len(scene.probes) and "probes" in scene.layers else None
    if model.rule.diagram == "matrix":
        shapes = draw_matrix(scene, model, size, colours, shown_probe)
    else:
        shapes = _draw_nodes(_Sketch(scene, model, size, colours), shown_probe)
    view = View(0, size[0], 0, size[1])
    return Picture(view, size, tuple(shapes), colours.background, colours.ink, axes=False, math=typesets(scene))


def diagram_height(model: Model, width: float) -> float:
    """Return the height, in pixels, that suits the strategy's diagram in a column of this width."""
    if model.rule.diagram == "matrix":
        return matrix_height(model, width)
    most_rows = 5 if model.rule.diagram == "graph" else 3
    return _LEAF_ROW_HEIGHT + _MACHINE_ROW_HEIGHT * min(len(model.classes) - 1, most_rows)


def _draw_nodes(sketch: "_Sketch", probe: int | None) -> list[Shape]:
    """Return the shapes of a tree or a graph. `probe` is the index of the probe whose path is lit, or None."""
    model = sketch.model
    if probe is not None:
        explanation = model.explain(sketch.scene.probes[probe])
        sketch.path = explanation.path or ()
        sketch.winner = model.classes.index(explanation.label)
    if model.rule.diagram == "tree":
        _draw_tree(sketch, model.rule)
    else:
        _draw_graph(sketch, model.rule)
    thin_edges_first = sorted(sketch.edges, key=lambda edge: edge.width)
    return [*thin_edges_first, *sketch.nodes]


@dataclass
class _Sketch:
    """Collects the shapes of a tree or a graph. The classes are its leaves, in columns along the bottom."""

    scene: Scene
    model: Model
    size: Size
    palette: Palette
    path: tuple[str, ...] = ()  # the names of the machines that judge the probe
    winner: int | None = None  # the class that they give it, as an index into model.classes
    edges: list[Line] = field(default_factory=list)
    nodes: list[Shape] = field(default_factory=list)

    @property
    def column_width(self) -> float:
        return self.size[0] / len(self.model.classes)

    @property
    def font(self) -> float:
        return self.palette.font or float(np.clip(min(self.size[0] / 18, self.size[1] / 10), 12, 18))

    def x_of(self, column: float) -> float:
        return (column + 0.5) * self.column_width

    def y_of(self, row: int, last_row: int) -> float:
        top = self.size[1] - _ROOM_ABOVE * self.font
        bottom = _ROOM_BELOW * self.font
        return top + (bottom - top) * row / last_row

    def row_height(self, last_row: int) -> float:
        return self.y_of(0, last_row) - self.y_of(1, last_row)

    def edge(self, parent: _DiagramNode, child: _DiagramNode, note: str) -> None:
        """Draw an edge, with the note on it if there is room."""
        palette = self.palette
        lit = parent.lit and child.lit
        path = np.array([(parent.x, parent.y), (child.x, child.y)])
        if lit:
            self.edges.append(Line("path", [path], palette.accent, palette.width("path", 3.2)))
        else:
            self.edges.append(Line("edge", [path], palette.faint, palette.width("edge", 1.4)))
        if note and parent.y - child.y > _SHORTEST_EDGE_WITH_A_NOTE * self.font:
            middle = ((parent.x + child.x) / 2, (parent.y + child.y) / 2)
            colour = palette.accent if lit else palette.muted
            self.nodes.append(
                Text("note", middle, note, colour, _SMALL_FONT * self.font, background=palette.background)
            )

    def machine(self, node: _DiagramNode, machine: Machine, room: Size, lost: int = 0) -> None:
        """Draw a box with the machine's caption, or a dot if that would not fit. `lost` points go wrong here."""
        palette = self.palette
        fill = blend(palette.accent, palette.background, share=0.85) if node.lit else palette.background
        border = palette.accent if node.lit else palette.muted
        at = (node.x, node.y)
        for font in (self.font, _SMALL_FONT * self.font):
            box = replace(machine_text(machine, palette, font), role="node", at=at, background=fill, border=border)
            width, height = box.box
            if width <= room[0] and height <= room[1]:
                self.nodes.append(box)
                if lost:
                    self._count_beside(box, lost, room[0])
                return
        size = min(9.0, 0.7 * min(room))
        self.nodes.append(Marks("node", np.array([at]), "circle", size, fill, border, name=machine.name))

    def _count_beside(self, box: Text, lost: int, room: float) -> None:
        """Write beside a machine's box how many points it loses, if the width `room` allows."""
        words = _("{count} lost").format(count=lost)
        note = Text("lost", box.at, words, self.palette.accent, _SMALL_FONT * self.font, bold=True)
        if box.box[0] + 2 * note.box[0] >= 2 * room:
            return
        x, y = box.at
        shift = (box.box[0] + note.box[0]) / 2
        fits_on_the_right = x + shift + note.box[0] / 2 < self.size[0]
        self.nodes.append(replace(note, at=(x + shift if fits_on_the_right else x - shift, y)))

    def leaf(self, node: _DiagramNode, k: int) -> None:
        """Draw the marker of model.classes[k], with its name below."""
        palette = self.palette
        label = self.model.classes[k]
        look = look_of(self.scene, self.scene.classes.index(label), palette)
        at = np.array([(node.x, node.y)])
        size = min(self.font, 0.6 * self.column_width)
        if node.lit:
            self.nodes.append(Marks("winner", at, "circle", 1.8 * size, palette.background, palette.accent, width=2))
        self.nodes.append(Marks("leaf", at, look.marker, size, look.colour, palette.background))
        font = min(0.85 * self.font, 0.7 * self.column_width)
        runs = formula_runs(str(label), typesets(self.scene))
        name = Text(
            "leaf", (node.x, node.y - _NAME_DROP * self.font), str(label), palette.ink, font, bold=node.lit, runs=runs
        )
        fits = name.box[0] - 0.5 * font < self.column_width
        self.nodes.append(name if fits else replace(name, text=self.short_name(k), runs=()))

    def short_name(self, k: int) -> str:
        """Return what the machines' captions call model.classes[k]."""
        label = self.model.classes[k]
        return str(label) if numbers_mislead(self.scene.classes) else str(self.scene.classes.index(label) + 1)


def _depth(tree: Any) -> int:
    return 1 + max(map(_depth, tree)) if isinstance(tree, tuple) else 0


def _draw_tree(sketch: _Sketch, rule: Any) -> None:
    """Draw the rule's `tree` of pairs, with a machine at each fork and a class at each leaf."""
    columns = leaves(rule.tree)
    last_row = _depth(rule.tree)
    lost_at = lost_points(sketch.model)
    # The machines stand with parents before their children, which is the order in which `draw` meets them.
    machines: Iterator[tuple[int, Machine]] = enumerate(sketch.model.machines)

    def draw(tree: Any, row: int) -> _DiagramNode:
        """Draw this part of the tree with its top in this row, and return its top node."""
        if not isinstance(tree, tuple):
            leaf = _DiagramNode(
                sketch.x_of(columns.index(tree)), sketch.y_of(last_row, last_row), tree == sketch.winner
            )
            sketch.leaf(leaf, tree)
            return leaf
        index, machine = next(machines)
        left = draw(tree[0], row + 1)
        right = draw(tree[1], row + 1)
        node = _DiagramNode((left.x + right.x) / 2, sketch.y_of(row, last_row), machine.name in sketch.path)
        sketch.edge(node, left, "+")
        sketch.edge(node, right, "−")
        room = (len(leaves(tree)) * sketch.column_width, sketch.row_height(last_row))
        lost = int(np.sum(lost_at == index)) if "lost" in sketch.scene.layers else 0
        sketch.machine(node, machine, room, lost)
        return node

    draw(rule.tree, 0)


def _draw_graph(sketch: _Sketch, rule: Any) -> None:
    """Draw the DDAG as a triangle of machines, with the classes along the bottom.

    The node (head, tail) stands for the list rule.order[head … tail]. Each edge drops one end of that list.
    """
    last_row = rule.K - 1
    room = (sketch.column_width, sketch.row_height(last_row))

    def machine_at(head: int, tail: int) -> Machine:
        return sketch.model.machines[rule.machine[head, tail]]

    def node_at(head: int, tail: int) -> _DiagramNode:
        lit = int(rule.order[head]) == sketch.winner if head == tail else machine_at(head, tail).name in sketch.path
        return _DiagramNode(sketch.x_of((head + tail) / 2), sketch.y_of(last_row - (tail - head), last_row), lit)

    def note_on_dropping(end: int) -> str:
        if sketch.column_width <= _NARROWEST_COLUMN_WITH_NOTES * sketch.font:
            return ""
        return _("not {number}").format(number=sketch.short_name(rule.order[end]))

    for head in range(rule.K):
        sketch.leaf(node_at(head, head), int(rule.order[head]))
        for tail in range(head + 1, rule.K):
            node = node_at(head, tail)
            sketch.edge(node, node_at(head, tail - 1), note_on_dropping(tail))
            sketch.edge(node, node_at(head + 1, tail), note_on_dropping(head))
            sketch.machine(node, machine_at(head, tail), room)
