"""The Gram matrix beside its eigenvalues."""

import numpy as np

from svmviz.analysis.gram import Gram, spread
from svmviz.analysis.working import class_numbers
from svmviz.i18n import _
from svmviz.numerals import short, significant
from svmviz.picture.captions.lettering import class_name
from svmviz.picture.charts.chart import Axis, Bars, Chart, HeatMap, Series
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.scene import Scene

# More rows than this are finer than the eye, and make a vector file heavy.
MAX_ROWS = 80
# Eigenvalues shown from each end.
_ENDS = 15


def gram_chart(scene: Scene, gram: Gram, palette: PaletteChoice = "light") -> Chart:
    colours = palette_of(palette)
    return Chart((_matrix(scene, gram, colours), _eigenvalues(gram, colours)), colours, columns=2)


def _matrix(scene: Scene, gram: Gram, palette: Palette) -> HeatMap:
    shown = spread(len(gram.rows), MAX_ROWS)
    values, codes = gram.matrix[np.ix_(shown, shown)], scene.codes[gram.rows[shown]]
    present = np.unique(codes).tolist()
    ticks = tuple((float(np.flatnonzero(codes == code).mean()), _brief(scene, code, len(present))) for code in present)
    top = float(np.abs(values).max()) or 1.0
    pale = blend(palette.ink, palette.background, 0.97)
    signed = values.min() < 0
    two_hues = signed and not palette.monochrome
    return HeatMap(
        _("The Gram matrix K(xᵢ, xⱼ)"),
        Axis(_("Points, class by class"), ticks=ticks),
        Axis(span=(len(shown) - 0.5, -0.5), ticks=ticks),  # the first row on top, as a matrix is written
        values,
        Axis(span=(-top if signed else 0.0, top)),
        (palette.colours[1], pale, palette.accent) if two_hues else (pale, palette.accent),
    )


def _brief(scene: Scene, code: int, classes: int) -> str:
    name = class_name(scene, code)
    return name if len(name) * classes <= 48 and len(name) <= 16 else class_numbers(scene, [scene.classes[code]])


def _eigenvalues(gram: Gram, palette: Palette) -> Bars:
    """On a scale of square roots, so that a small negative one shows beside the largest."""
    n = len(gram.eigenvalues)
    ranks = np.arange(n) if n <= 2 * _ENDS else np.r_[:_ENDS, n - _ENDS : n]
    places = np.arange(len(ranks), dtype=float) + 2 * (ranks > np.arange(len(ranks)))  # with a gap between the ends
    heights = np.sign(gram.eigenvalues[ranks]) * np.sqrt(np.abs(gram.eigenvalues[ranks]))
    kinds = ((heights > 0, palette.accent, _("Positive")), (heights < 0, palette.colours[1], _("Negative")))
    ticks = [(places[k], str(ranks[k] + 1)) for k in range(len(ranks)) if k == 0 or k % 5 == 4 or n <= 10]
    top, bottom = max(heights.max(), 0.0), min(heights.min(), 0.0)
    air = 0.08 * (top - bottom) or 1.0
    return Bars(
        _("Its eigenvalues λ"),
        Axis(_("From largest to smallest"), span=(-1, places[-1] + 1), ticks=(*ticks, *_gap(n))),
        Axis(_("λ, on a square-root scale"), span=(bottom - air, top + air), ticks=_root_ticks(bottom, top)),
        tuple(Series(places[kind], heights[kind], colour, name) for kind, colour, name in kinds if kind.any()),
    )


def _gap(n: int) -> list[tuple[float, str]]:
    return [(_ENDS + 0.8, "…")] if n > 2 * _ENDS else []


def _root_ticks(bottom: float, top: float) -> tuple[tuple[float, str], ...]:
    """Round values of λ at about even steps of its signed root."""
    step = (top - bottom) / 6 or 1.0
    roots = step * np.arange(np.ceil(bottom / step - 0.2), np.floor(top / step) + 1)
    values = sorted({significant(root * abs(root), 1) for root in roots})
    return tuple((float(np.sign(value) * abs(value) ** 0.5), short(value)) for value in values)
