"""The charts of the C sweep and of the C × γ map."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from svmviz.analysis.sweep import MAPPED_C, SWEPT_C, Measures
from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.picture.charts.chart import Axis, Chart, Curves, HeatMap, Series, log_axis
from svmviz.picture.style.palette import PaletteChoice, blend, palette_of
from svmviz.scene import Settings

_POWERS = ((1e-4, "10⁻⁴"), (0.01, "0.01"), (1.0, "1"), (100.0, "100"), (1e4, "10⁴"))


def sweep_chart(measured: Sequence[Measures], C: float, palette: PaletteChoice = "light") -> Chart:
    """Six plots against C, with the scene's own C marked. `measured` is in the order of C, and not empty."""
    colours = palette_of(palette)
    column = dict(zip(Measures._fields, np.array(measured, dtype=float).T, strict=True))
    x = Axis("C", log=True, span=(SWEPT_C[0] / 2, SWEPT_C[-1] * 2), ticks=_POWERS)
    here = (C, "") if SWEPT_C[0] <= C <= SWEPT_C[-1] else None

    def curve(values: Floats, name: str = "") -> Series:
        return Series(column["C"], values, colours.accent, name, dots=True)

    def plain(title: str, top: float, *series: Series) -> Curves:
        return Curves(title, x, Axis(span=(-0.04 * top, 1.08 * top)), series, here)

    def logarithmic(title: str, given: Floats, *more: Series) -> Curves:
        values = np.where(np.isfinite(given) & (given > 0), given, np.nan)
        return Curves(title, x, log_axis(values), (curve(values), *more), here)

    training, test, held_out = errors = [100 * column[f"{name}_error"] for name in ("training", "test", "held_out")]
    worst, out = max(5.0, np.nanmax(errors)), column["smo_finished"] == 0
    on_points = plain(_("Training error (%)"), worst, curve(training))
    if not np.isnan(test).all():
        tested = Series(column["C"], test, colours.ink, _("Test"), dash="dash")
        on_points = plain(_("Training and test error (%)"), worst, curve(training, _("Training")), tested)
    cut = Series(column["C"], np.where(out, column["smo_steps"], np.nan), colours.ink, _("Stopped early"), dots=True)
    plots = (
        logarithmic(_("Margin width 2/‖w‖"), column["width"]),
        on_points,
        plain(_("Cross-validated error (%)"), worst, curve(held_out)),
        logarithmic(_("Capacity R²‖w‖²"), column["capacity"]),
        plain(_("Support vectors"), column["support"].max(), curve(column["support"])),
        logarithmic(_("SMO steps"), column["smo_steps"], *([cut] if out.any() else [])),
    )
    return Chart(plots, colours, columns=3)


def map_chart(
    accuracy: Mapping[tuple[float, float], float],
    gammas: Sequence[float],
    settings: Settings,
    palette: PaletteChoice = "light",
) -> Chart:
    """`accuracy` holds the cells (C, γ) that have been measured, at least one. The scene's own cell is framed."""
    colours = palette_of(palette)
    values = 100 * np.array([[accuracy.get((C, gamma), math.nan) for C in MAPPED_C] for gamma in gammas])
    high = float(np.nanmax(values))
    low = float(np.clip(np.nanmin(values), high - 25, high - 5))  # a few hopeless cells must not flatten the rest
    # The colour gathers near the top, where the differences matter.
    shades = tuple(blend(colours.background, colours.accent, share) for share in (0.05, 0.14, 0.28, 0.52, 0.9))
    texts = tuple(
        (i, j, short(value), colours.background if value > low + 0.82 * (high - low) else colours.ink)
        for (j, i), value in np.ndenumerate(values)
        if not math.isnan(value)
    )
    own = settings.C in MAPPED_C and settings.gamma in gammas
    heat = HeatMap(
        _("Cross-validated accuracy (%)"),
        Axis("C", span=(-0.52, len(MAPPED_C) - 0.48), ticks=tuple(enumerate(map(short, MAPPED_C)))),
        Axis("γ", span=(-0.52, len(gammas) - 0.48), ticks=tuple(enumerate(map(short, gammas)))),
        values,
        Axis(span=(low, high)),
        shades,
        texts,
        ((MAPPED_C.index(settings.C), list(gammas).index(settings.gamma)),) if own else (),
    )
    return Chart((heat,), colours)
