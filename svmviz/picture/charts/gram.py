"""The Gram matrix beside its eigenvalues."""

import numpy as np

from svmviz.analysis.gram import Gram, even_sample
from svmviz.analysis.working import class_numbers
from svmviz.arrays import Floats, Ints
from svmviz.i18n import _
from svmviz.numerals import short, significant
from svmviz.picture.captions.lettering import class_name
from svmviz.picture.charts.chart import Axis, Bars, Chart, HeatMap, Series
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.scene import Scene

# More rows than this are too fine to see, and make a vector file large.
MAX_ROWS = 80
# Of many eigenvalues, only so many of the largest and so many of the smallest are shown.
_BARS_AT_EACH_END = 15
_GAP = 2  # bars' widths between the two ends
# A class is named on the axes if its name, and all the names together, have no more letters than this.
_MAX_NAME_LENGTH = 16
_MAX_AXIS_LENGTH = 48

_Ticks = tuple[tuple[float, str], ...]


def gram_chart(scene: Scene, gram: Gram, palette: PaletteChoice = "light") -> Chart:
    """Return a heat map of the matrix, and a bar for each of its eigenvalues."""
    colours = palette_of(palette)
    return Chart((_matrix(scene, gram, colours), _eigenvalues(gram, colours)), colours, columns=2)


def _matrix(scene: Scene, gram: Gram, palette: Palette) -> HeatMap:
    """Return the Gram matrix as a heat map. Of a large one, evenly spaced rows and columns are shown."""
    shown = even_sample(len(gram.rows), MAX_ROWS)
    values = gram.matrix[np.ix_(shown, shown)]
    ticks = _class_ticks(scene, scene.codes[gram.rows[shown]])

    largest = float(np.abs(values).max()) or 1.0
    has_negative = values.min() < 0
    colours: tuple[str, ...] = (blend(palette.ink, palette.background, share=0.97), palette.accent)
    if has_negative and not palette.monochrome:
        colours = (palette.colours[1], *colours)
    return HeatMap(
        title=_("The Gram matrix K(xᵢ, xⱼ)"),
        x=Axis(_("Points, class by class"), ticks=ticks),
        y=Axis(span=(len(shown) - 0.5, -0.5), ticks=ticks),  # The first row is on top, as a matrix is written.
        values=values,
        scale=Axis(span=(-largest if has_negative else 0.0, largest)),
        colours=colours,
    )


def _class_ticks(scene: Scene, codes: Ints) -> _Ticks:
    """Return a tick in the middle of each class's rows, with its name or, if that is too long, its number."""
    present = np.unique(codes).tolist()
    ticks = []
    for code in present:
        name = class_name(scene, code)
        if len(name) > _MAX_NAME_LENGTH or len(name) * len(present) > _MAX_AXIS_LENGTH:
            name = class_numbers(scene, [scene.classes[code]])
        ticks.append((float(np.flatnonzero(codes == code).mean()), name))
    return tuple(ticks)


def _eigenvalues(gram: Gram, palette: Palette) -> Bars:
    """Return a bar chart of the Gram matrix's eigenvalues.

    The heights are square roots, so that a small negative eigenvalue can be seen beside the largest.
    """
    ranks, positions, ticks = _bar_positions(len(gram.eigenvalues))
    eigenvalues = gram.eigenvalues[ranks]
    heights = np.sign(eigenvalues) * np.sqrt(np.abs(eigenvalues))

    series = []
    kinds = (heights > 0, palette.accent, _("Positive")), (heights < 0, palette.colours[1], _("Negative"))
    for chosen, colour, name in kinds:
        if chosen.any():
            series.append(Series(positions[chosen], heights[chosen], colour, name))

    top = max(heights.max(), 0.0)
    bottom = min(heights.min(), 0.0)
    padding = 0.08 * (top - bottom) or 1.0
    return Bars(
        title=_("Its eigenvalues λ"),
        x=Axis(_("From largest to smallest"), span=(-1, positions[-1] + 1), ticks=ticks),
        y=Axis(_("λ, on a square-root scale"), span=(bottom - padding, top + padding), ticks=_root_ticks(bottom, top)),
        series=tuple(series),
    )


def _bar_positions(count: int) -> tuple[Ints, Floats, _Ticks]:
    """Return which of so many eigenvalues get a bar (from 0), where each bar stands, and the ticks under them."""
    is_cut = count > 2 * _BARS_AT_EACH_END
    ranks = np.r_[:_BARS_AT_EACH_END, count - _BARS_AT_EACH_END : count] if is_cut else np.arange(count)
    positions = np.arange(len(ranks), dtype=float)
    if is_cut:
        positions[_BARS_AT_EACH_END:] += _GAP

    # The first bar and every fifth have a tick. Of a few bars, all have.
    numbered = [bar for bar in range(len(ranks)) if bar == 0 or bar % 5 == 4 or count <= 10]
    ticks = [(positions[bar], str(ranks[bar] + 1)) for bar in numbered]
    if is_cut:
        ticks.append((_BARS_AT_EACH_END + 0.8, "…"))
    return ranks, positions, tuple(ticks)


def _root_ticks(bottom: float, top: float) -> _Ticks:
    """Return ticks for round values of λ, at about even steps of height from `bottom` to `top`."""
    step = (top - bottom) / 6 or 1.0
    heights = step * np.arange(np.ceil(bottom / step - 0.2), np.floor(top / step) + 1)
    round_values = sorted({significant(height * abs(height), 1) for height in heights})
    return tuple((float(np.sign(value) * abs(value) ** 0.5), short(value)) for value in round_values)
