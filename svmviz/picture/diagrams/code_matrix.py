"""The diagram of an output code: its matrix, with a probe's word below and each row's distance from it beside.

A long code is cut into blocks of columns that stand one above the other. Coordinates are pixels, y up.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.numerals import short
from svmviz.picture.captions.lettering import machine_text, probe_names
from svmviz.picture.shapes import Area, Marks, Shape, Text, formula_runs
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import Palette, blend
from svmviz.scene import Scene

_SIDE = 0.891  # of the square marker, for a size of 1
_SMALLEST_SIGNED = 9.0  # pixels: a smaller cell shows its sign by its shade alone
_SMALLEST_CLICKED = 5.0  # smaller cells are drawn all at once, which is quicker
_SMALLEST_READ = 12.0  # a code is cut into blocks rather than have smaller cells, if the height allows
_TALLEST = 400.0
_FONT = 14.0
# Beside the rows of a block stand its headings above and the word below. These are in rows.
_ABOVE, _BELOW = 1.0, 1.5


@dataclass(frozen=True)
class _Blocks:
    K: int
    columns: int  # in each block
    cell: float  # the height of a row
    pitch: float  # the width of a column
    left: float
    top: float

    @classmethod
    def fitting(cls, K: int, L: int, size: tuple[float, float], margins: tuple[float, float], font: float) -> "_Blocks":
        """With as many blocks as give the largest cells."""
        width, height = max(size[0] - sum(margins), 10.0), size[1] - 0.6 * font
        rows = K + _ABOVE + _BELOW

        def cell(blocks: int) -> float:
            return min(width / math.ceil(L / blocks), height / (blocks * rows), 2.4 * font)

        blocks = max(range(1, L + 1), key=cell)
        columns = math.ceil(L / blocks)
        pitch = min(width / columns, max(cell(blocks), 4 * font)) if blocks == 1 else cell(blocks)
        left = margins[0] + (width - pitch * columns) / 2
        return cls(K, columns, cell(blocks), pitch, left, (height + blocks * rows * cell(blocks)) / 2)

    @property
    def right(self) -> float:
        return self.left + self.columns * self.pitch

    def at(self, row: Any, column: Any) -> Floats:
        """The centres of cells. Row −1 holds the headings."""
        block, across = np.divmod(column, self.columns)
        down = block * (self.K + _ABOVE + _BELOW) + _ABOVE + row + 0.5
        return np.stack(np.broadcast_arrays(self.left + (across + 0.5) * self.pitch, self.top - down * self.cell), -1)


def matrix_height(model: Model, width: float) -> float:
    """The height that suits the diagram at this width."""
    K, L = len(model.classes), len(model.machines)
    columns = max(width - 90, 60) // _SMALLEST_READ
    blocks = math.ceil(L / columns)
    cell = min(columns * _SMALLEST_READ / math.ceil(L / blocks), 2 * _FONT)
    return min(blocks * (K + _ABOVE + _BELOW) * cell, _TALLEST) + _FONT


def draw_matrix(
    scene: Scene, model: Model, size: tuple[float, float], palette: Palette, probe: int | None
) -> list[Shape]:
    rule: Any = model.rule
    font = palette.font or min(max(min(size) / 16, _FONT - 1), _FONT + 3)
    names = _row_names(scene, model, palette, font, size[0] / 4)
    margins = max(name.box[0] for name in names) + 1.5 * font, 3.7 * font * (probe is not None) + 2
    table = _Blocks.fitting(len(names), len(model.machines), size, margins, font)
    shapes: list[Shape] = [*_headings(model, table, palette, font), *_cells(table, rule.matrix, palette)]
    for first in range(0, len(model.machines), table.columns):
        shapes += _classes(scene, model, table, first, names, palette)
    if probe is not None:
        F = model.decision_function(scene.probes[probe : probe + 1])
        word, winner = rule.word(F)[0], int(rule.decide(F).winner[0])
        name = probe_names(scene)[probe]
        label = Text(
            "word", (0, 0), name, palette.accent, names[0].size, bold=True, runs=formula_runs(name, scene.math)
        )
        shapes = [
            *_lit_row(table, winner, len(word), palette),
            *shapes,
            *_word(table, word, rule.matrix, label, palette),
        ]
        shapes += _distances(table, rule.distances(F)[0], winner, palette, font)
    return shapes


def _row_names(scene: Scene, model: Model, palette: Palette, font: float, room: float) -> list[Text]:
    """Each class's name, cut short if it is wider than the room."""
    names = []
    for words in map(str, model.classes):
        name = Text("leaf", (0, 0), words, palette.ink, 0.9 * font, runs=formula_runs(words, scene.math))
        while name.box[0] > room and len(name.text) > 2 and not name.runs:
            name = replace(name, text=name.text[:-2] + "…")
        names.append(name)
    return names


def _classes(
    scene: Scene, model: Model, table: _Blocks, first: int, names: list[Text], palette: Palette
) -> list[Shape]:
    """Each row's marker and name, beside the block that starts with the column `first`."""
    shapes: list[Shape] = []
    for row, (label, name) in enumerate(zip(model.classes, names, strict=True)):
        look, y = look_of(scene, scene.classes.index(label), palette), float(table.at(row, first)[1])
        x, size = table.left - 0.8 * name.size, min(0.85 * name.size, 0.7 * table.cell)
        shapes.append(Marks("leaf", np.array([[x, y]]), look.marker, size, look.colour))
        if table.cell >= _SMALLEST_SIGNED:
            shapes.append(_ending_at(replace(name, size=min(name.size, 0.85 * table.cell)), x - size / 2, y))
    return shapes


def _ending_at(text: Text, x: float, y: float) -> Text:
    return replace(text, at=(x - text.box[0] / 2, y))


def _headings(model: Model, table: _Blocks, palette: Palette, font: float) -> list[Text]:
    """The machines' captions, or where those would not fit, the columns' numbers."""
    size = min(font, 0.75 * table.cell)
    texts = [replace(machine_text(each, palette, size), role="node", background=None) for each in model.machines]
    if max(text.box[0] for text in texts) > table.pitch + 0.3 * size:
        size = min(0.8 * font, 0.62 * table.cell)
        numbers = enumerate(model.machines, 1)
        texts = [Text("node", (0, 0), str(number), palette.muted, size, name=each.name) for number, each in numbers]
    places = table.at(-1, np.arange(len(texts))).tolist()
    return [replace(text, at=tuple(at)) for text, at in zip(texts, places, strict=True) if size >= 7]


def _cells(table: _Blocks, matrix: Ints, palette: Palette) -> list[Marks]:
    rows, columns = np.indices(matrix.shape).reshape(2, -1)
    places, signs = table.at(rows, columns), matrix.ravel()
    if table.cell < _SMALLEST_CLICKED:
        return [_square("cells", places[signs == sign], sign, table, palette) for sign in (1, -1, 0)]
    cells = zip(places[:, None], signs.tolist(), rows.tolist(), columns.tolist(), strict=True)
    squares = [_square("cell", at, sign, table, palette, f"{row},{column}") for at, sign, row, column in cells]
    return squares + _signs(table, places, signs, palette)


def _square(role: str, at: Floats, sign: int, table: _Blocks, palette: Palette, name: str = "") -> Marks:
    fading = {1: 0.72 if table.cell >= _SMALLEST_SIGNED else 0.25, -1: 0.92, 0: 1.0}[sign]
    fill, edge = (blend(palette.ink, palette.background, share) for share in (fading, 0.75))
    return Marks(role, at, "square", 0.84 * table.cell / _SIDE, fill, edge, min(0.8, table.cell / 15), name=name)


def _signs(table: _Blocks, places: Floats, signs: Ints, palette: Palette) -> list[Marks]:
    if table.cell < _SMALLEST_SIGNED:
        return []
    size = min(0.5 * table.cell, 12.0)
    return [
        Marks("sign", places[signs == 1], "positive", size, palette.ink),
        Marks("sign", places[signs == -1], "negative", size, palette.ink),
        Marks("sign", places[signs == 0], "zero", size, None, palette.muted, 1.0),
    ]


def _word(table: _Blocks, word: Ints, matrix: Ints, label: Text, palette: Palette) -> list[Shape]:
    """The probe's signs under the matrix, and a frame around each cell that they contradict."""
    places = table.at(table.K + 0.3, np.arange(len(word)))
    against = table.at(*np.nonzero(matrix * word < 0))
    frame = Marks(
        "differs", against, "square", 0.84 * table.cell / _SIDE, None, palette.accent, min(2.2, table.cell / 9)
    )
    shapes: list[Shape] = [_square("word", places[word == sign], sign, table, palette) for sign in (1, -1)]
    shapes += [*_signs(table, places, word, palette), *[frame] * (table.cell >= _SMALLEST_SIGNED)]
    return shapes + [_ending_at(label, table.left - 2, y) for y in places[:: table.columns, 1].tolist()]


def _lit_row(table: _Blocks, row: int, length: int, palette: Palette) -> list[Area]:
    corners = np.array([[table.left - 2, -1], [table.right + 2, -1], [table.right + 2, 1], [table.left - 2, 1]])
    ring = corners[[0, 1, 2, 3, 0]] * (1, table.cell / 2)
    rings = [ring + np.array([0, y]) for y in table.at(row, np.arange(0, length, table.columns))[:, 1]]
    return [Area("winner", rings, blend(palette.accent, palette.background, 0.7), name=str(row))]


def _distances(table: _Blocks, distances: Floats, winner: int, palette: Palette, font: float) -> list[Text]:
    """Beside the first block. The nearest rows are lit, and the winner is boxed."""
    x, size = table.right + 1.9 * font, min(0.9 * font, 0.8 * table.cell)
    texts = [Text("note", (x, float(table.at(-1, 0)[1])), _("distance"), palette.muted, min(0.72 * font, size))]
    for row, distance in enumerate(distances.tolist()):
        nearest = distance == distances.min()
        colour = palette.accent if nearest else palette.ink
        text = Text("distance", (x, float(table.at(row, 0)[1])), short(distance, 4), colour, size, bold=nearest)
        texts.append(replace(text, background=palette.background, border=palette.accent) if row == winner else text)
    return texts
