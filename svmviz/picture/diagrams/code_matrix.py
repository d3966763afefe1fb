"""The diagram of an output code: its matrix, with a probe's code word below and each row's distance from it beside.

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
from svmviz.picture.captions.lettering import probe_names
from svmviz.picture.captions.maths import typesets
from svmviz.picture.shapes import Area, Marks, Shape, Text, formula_runs
from svmviz.picture.style.looks import look_of
from svmviz.picture.style.palette import Palette, blend
from svmviz.picture.symbols import machine_text
from svmviz.scene import Scene

_SQUARE_SIDE = 0.891  # of the square marker, for a size of 1
# Sizes of a cell, in pixels.
_SMALLEST_WITH_A_SIGN = 9.0  # a smaller cell shows its sign by its shade alone
_SMALLEST_TO_CLICK = 5.0  # smaller cells are drawn all at once, which is quicker
_SMALLEST_TO_READ = 12.0  # a code is cut into blocks rather than have smaller cells, if the height allows
_TALLEST = 400.0
_FONT = 14.0
_SMALLEST_HEADING_FONT = 7.0
_SQUARE_SHARE = 0.84  # of its row's height
# A block has its headings above its rows, and the probe's word below. These are their heights, in rows.
_HEADING_ROWS = 1.0
_WORD_ROWS = 1.5


def _rows_in_a_block(K: int) -> float:
    return K + _HEADING_ROWS + _WORD_ROWS


@dataclass(frozen=True)
class _MatrixLayout:
    """Where the cells of a matrix with K rows stand."""

    K: int
    columns: int  # in each block
    row_height: float
    column_width: float
    left: float
    top: float

    @classmethod
    def fitting(
        cls, K: int, L: int, size: tuple[float, float], margins: tuple[float, float], font: float
    ) -> "_MatrixLayout":
        """Return the table for L columns, in as many blocks as give the largest cells. Margins are left and right."""
        width = max(size[0] - sum(margins), 10.0)
        height = size[1] - 0.6 * font

        def row_height_with(blocks: int) -> float:
            return min(width / math.ceil(L / blocks), height / (blocks * _rows_in_a_block(K)), 2.4 * font)

        blocks = max(range(1, L + 1), key=row_height_with)
        columns = math.ceil(L / blocks)
        row_height = row_height_with(blocks)
        # A single block may have wider columns, to make room for the machines' captions.
        column_width = min(width / columns, max(row_height, 4 * font)) if blocks == 1 else row_height
        left = margins[0] + (width - column_width * columns) / 2
        top = (height + blocks * _rows_in_a_block(K) * row_height) / 2
        return cls(K, columns, row_height, column_width, left, top)

    @property
    def right(self) -> float:
        return self.left + self.columns * self.column_width

    @property
    def shows_signs(self) -> bool:
        return self.row_height >= _SMALLEST_WITH_A_SIGN

    @property
    def square_size(self) -> float:
        return _SQUARE_SHARE * self.row_height / _SQUARE_SIDE

    def at(self, row: Any, column: Any) -> Floats:
        """Return the centres of cells, for numbers or arrays of rows and columns. Row −1 holds the headings."""
        block, column_in_block = np.divmod(column, self.columns)
        rows_from_top = block * _rows_in_a_block(self.K) + _HEADING_ROWS + row + 0.5
        x = self.left + (column_in_block + 0.5) * self.column_width
        y = self.top - rows_from_top * self.row_height
        return np.stack(np.broadcast_arrays(x, y), -1)


def matrix_height(model: Model, width: float) -> float:
    """Return the height that suits the diagram at this width."""
    L = len(model.machines)
    most_columns = max(width - 90, 60) // _SMALLEST_TO_READ
    blocks = math.ceil(L / most_columns)
    row_height = min(most_columns * _SMALLEST_TO_READ / math.ceil(L / blocks), 2 * _FONT)
    return min(blocks * _rows_in_a_block(len(model.classes)) * row_height, _TALLEST) + _FONT


def draw_matrix(
    scene: Scene, model: Model, size: tuple[float, float], palette: Palette, probe: int | None
) -> list[Shape]:
    """Return the diagram's shapes, from back to front. `probe` is an index into scene.probes, or None."""
    rule: Any = model.rule
    font = palette.font or min(max(min(size) / 16, _FONT - 1), _FONT + 3)
    names = _row_names(scene, model, palette, font, size[0] / 4)
    left_margin = max(name.box[0] for name in names) + 1.5 * font
    right_margin = 2 if probe is None else 3.7 * font + 2
    table = _MatrixLayout.fitting(len(names), len(model.machines), size, (left_margin, right_margin), font)
    shapes: list[Shape] = [*_headings(model, table, palette, font), *_cells(table, rule.matrix, palette)]
    for first_column in range(0, len(model.machines), table.columns):
        shapes += _classes(scene, model, table, first_column, names, palette)
    if probe is None:
        return shapes

    F = model.decision_function(scene.probes[probe : probe + 1])
    word = rule.word(F)[0]
    winner = int(rule.decide(F).winner[0])
    name = probe_names(scene)[probe]
    runs = formula_runs(name, typesets(scene))
    label = Text("word", (0, 0), name, palette.accent, names[0].size, bold=True, runs=runs)
    return [
        _lit_row(table, winner, len(word), palette),
        *shapes,
        *_word(table, word, rule.matrix, label, palette),
        *_distances(table, rule.distances(F)[0], winner, palette, font),
    ]


def _row_names(scene: Scene, model: Model, palette: Palette, font: float, room: float) -> list[Text]:
    """Return each class's name, cut short if it is wider than the room."""
    names = []
    for words in map(str, model.classes):
        name = Text("leaf", (0, 0), words, palette.ink, 0.9 * font, runs=formula_runs(words, typesets(scene)))
        while name.box[0] > room and len(name.text) > 2 and not name.runs:
            name = replace(name, text=name.text[:-2] + "…")
        names.append(name)
    return names


def _classes(
    scene: Scene, model: Model, table: _MatrixLayout, first_column: int, names: list[Text], palette: Palette
) -> list[Shape]:
    """Return each row's marker and name, beside the block that starts with this column."""
    shapes: list[Shape] = []
    for row, (label, name) in enumerate(zip(model.classes, names, strict=True)):
        look = look_of(scene, scene.classes.index(label), palette)
        x = table.left - 0.8 * name.size
        y = float(table.at(row, first_column)[1])
        size = min(0.85 * name.size, 0.7 * table.row_height)
        shapes.append(Marks("leaf", np.array([[x, y]]), look.marker, size, look.colour))
        if table.shows_signs:
            fitting = replace(name, size=min(name.size, 0.85 * table.row_height))
            shapes.append(_ending_at(fitting, x - size / 2, y))
    return shapes


def _ending_at(text: Text, x: float, y: float) -> Text:
    return replace(text, at=(x - text.box[0] / 2, y))


def _headings(model: Model, table: _MatrixLayout, palette: Palette, font: float) -> list[Text]:
    """Return the machines' captions. If those would not fit, return the columns' numbers, or else nothing."""
    size = min(font, 0.75 * table.row_height)
    texts = [replace(machine_text(machine, palette, size), role="node", background=None) for machine in model.machines]
    if max(text.box[0] for text in texts) > table.column_width + 0.3 * size:
        size = min(0.8 * font, 0.62 * table.row_height)
        texts = [
            Text("node", (0, 0), str(number), palette.muted, size, name=machine.name)
            for number, machine in enumerate(model.machines, 1)
        ]
    if size < _SMALLEST_HEADING_FONT:
        return []
    centres = table.at(-1, np.arange(len(texts))).tolist()
    return [replace(text, at=tuple(centre)) for text, centre in zip(texts, centres, strict=True)]


def _cells(table: _MatrixLayout, matrix: Ints, palette: Palette) -> list[Marks]:
    """Return a square and a sign for each cell. A square that is large enough to click is named "row,column"."""
    rows, columns = np.indices(matrix.shape).reshape(2, -1)
    centres = table.at(rows, columns)
    signs = matrix.ravel()
    if table.row_height < _SMALLEST_TO_CLICK:
        return [_squares("cells", centres[signs == sign], sign, table, palette) for sign in (1, -1, 0)]
    cells = zip(centres[:, None], signs.tolist(), rows.tolist(), columns.tolist(), strict=True)
    squares = [_squares("cell", at, sign, table, palette, f"{row},{column}") for at, sign, row, column in cells]
    return squares + _signs(table, centres, signs, palette)


def _squares(role: str, at: Floats, sign: int, table: _MatrixLayout, palette: Palette, name: str = "") -> Marks:
    """Return the squares of cells with this sign: darkest for +1, and blank for 0."""
    paleness = {1: 0.72 if table.shows_signs else 0.25, -1: 0.92, 0: 1.0}[sign]
    fill = blend(palette.ink, palette.background, paleness)
    edge = blend(palette.ink, palette.background, share=0.75)
    return Marks(role, at, "square", table.square_size, fill, edge, min(0.8, table.row_height / 15), name=name)


def _signs(table: _MatrixLayout, centres: Floats, signs: Ints, palette: Palette) -> list[Marks]:
    """Return the marks +, − and 0 at these centres, or nothing if the cells are too small for them."""
    if not table.shows_signs:
        return []
    size = min(0.5 * table.row_height, 12.0)
    return [
        Marks("sign", centres[signs == 1], "positive", size, palette.ink),
        Marks("sign", centres[signs == -1], "negative", size, palette.ink),
        Marks("sign", centres[signs == 0], "zero", size, None, palette.muted, width=1.0),
    ]


def _word(table: _MatrixLayout, word: Ints, matrix: Ints, label: Text, palette: Palette) -> list[Shape]:
    """Return the probe's signs under the matrix, and a frame around each cell that they contradict."""
    centres = table.at(table.K + 0.3, np.arange(len(word)))
    shapes: list[Shape] = [_squares("word", centres[word == sign], sign, table, palette) for sign in (1, -1)]
    shapes += _signs(table, centres, word, palette)
    if table.shows_signs:
        contradicted = table.at(*np.nonzero(matrix * word < 0))
        width = min(2.2, table.row_height / 9)
        shapes.append(Marks("differs", contradicted, "square", table.square_size, None, palette.accent, width))
    y_in_each_block = centres[:: table.columns, 1].tolist()
    return shapes + [_ending_at(label, table.left - 2, y) for y in y_in_each_block]


def _lit_row(table: _MatrixLayout, row: int, length: int, palette: Palette) -> Area:
    """Return a band behind this row in each block, for a code with `length` columns."""
    left = table.left - 2
    right = table.right + 2
    rings = []
    for _x, y in table.at(row, np.arange(0, length, table.columns)):
        bottom = y - table.row_height / 2
        top = y + table.row_height / 2
        rings.append(np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]))
    return Area("winner", rings, blend(palette.accent, palette.background, share=0.7), name=str(row))


def _distances(table: _MatrixLayout, distances: Floats, winner: int, palette: Palette, font: float) -> list[Text]:
    """Return the rows' distances, beside the first block. The nearest rows are lit, and the winner has a box."""
    x = table.right + 1.9 * font
    size = min(0.9 * font, 0.8 * table.row_height)
    texts = [Text("note", (x, float(table.at(-1, 0)[1])), _("distance"), palette.muted, min(0.72 * font, size))]
    for row, distance in enumerate(distances.tolist()):
        nearest = distance == distances.min()
        colour = palette.accent if nearest else palette.ink
        text = Text("distance", (x, float(table.at(row, 0)[1])), short(distance, 4), colour, size, bold=nearest)
        if row == winner:
            text = replace(text, background=palette.background, border=palette.accent)
        texts.append(text)
    return texts
