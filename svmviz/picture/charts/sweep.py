"""The charts of the C sweep and of the C × γ map."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from svmviz.analysis.sweep import Measures
from svmviz.analysis.tuning import MAPPED_C, SWEPT_C, Cell
from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.numerals import short
from svmviz.picture.charts.chart import Axis, Chart, Curves, HeatMap, Series, log_axis
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of
from svmviz.scene import Settings

_C_TICKS = ((1e-4, "10⁻⁴"), (0.01, "0.01"), (1.0, "1"), (100.0, "100"), (1e4, "10⁴"))
_C_AXIS = Axis("C", log=True, span=(SWEPT_C[0] / 2, SWEPT_C[-1] * 2), ticks=_C_TICKS)
# An error rate is at most 1, so a bound above 1 says nothing. The plot of the bound ends a little higher.
_BOUND_AXIS = Axis(span=(-0.06, 1.6), ticks=((0, "0"), (0.5, "0.5"), (1, "1"), (1.5, "1.5")))


def sweep_chart(measured: Sequence[Measures], C: float, palette: PaletteChoice = "light", machine: str = "") -> Chart:
    """Return the plots of the numbers against C, with the scene's own C marked. The two plots of errors come first.

    `measured` is in the order of C, and not empty. `machine` is the caption to put on the plots that are of one
    machine while the errors are of the whole classifier.
    """
    colours = palette_of(palette)
    plotter = _SweepPlotter(measured, C, colours)
    plots = [*plotter.errors(), plotter.support()]
    if not np.isnan(plotter.column("points")).all():
        prefix = f"{machine}: " if machine else ""
        plots += [plotter.width(prefix), plotter.bound(prefix), plotter.smo_steps(prefix)]
    return Chart(tuple(plots), colours, columns=3)


class _SweepPlotter:
    """Makes the plots of one sweep, which share the axis of C."""

    def __init__(self, measured: Sequence[Measures], C: float, palette: Palette) -> None:
        self.measured = measured
        self.palette = palette
        self.here = (C, "") if SWEPT_C[0] <= C <= SWEPT_C[-1] else None

    def column(self, name: str) -> Floats:
        """Return one of the numbers at each C."""
        return np.array([getattr(measures, name) for measures in self.measured], dtype=float)

    def errors(self) -> list[Curves]:
        """Return two plots on one scale: the training error with any test error, and the cross-validated error."""
        training = 100 * self.column("training_error")
        test = 100 * self.column("test_error")
        held_out = 100 * self.column("held_out_error")
        y = _from_zero(max(5.0, np.nanmax([training, test, held_out])))
        if np.isnan(test).all():
            first = self._plot(_("Training error (%)"), y, self._curve(training))
        else:
            curves = self._curve(training, _("Training")), self._dashed(test, _("Test"))
            first = self._plot(_("Training and test error (%)"), y, *curves)
        return [first, self._plot(_("Cross-validated error (%)"), y, self._curve(held_out))]

    def support(self) -> Curves:
        counts = self.column("support")
        return self._plot(_("Support vectors"), _from_zero(np.nanmax(counts)), self._curve(counts))

    def width(self, prefix: str) -> Curves:
        widths = _positive_only(self.column("width"))
        return self._plot(prefix + _("Margin width 2/‖w‖"), log_axis(widths), self._curve(widths))

    def bound(self, prefix: str) -> Curves:
        """Capacity alone bounds nothing for a soft margin, so it is drawn with the other part of the bound."""
        margin_errors = self._curve(self.column("margin_errors"), _("Share with y·f < 1"))
        capacity = self._dashed(self.column("capacity") / self.column("points"), _("Capacity R²‖w‖²/n"))
        return self._plot(prefix + _("The bound's two parts"), _BOUND_AXIS, margin_errors, capacity)

    def smo_steps(self, prefix: str) -> Curves:
        """Return the plot of SMO's steps against C. A dot marks each run that stopped at the limit."""
        steps = _positive_only(self.column("smo_steps"))
        curves = [self._curve(steps)]
        stopped = self.column("smo_finished") == 0
        if stopped.any():
            at_limit = np.where(stopped, steps, np.nan)
            curves.append(Series(self.column("C"), at_limit, self.palette.ink, _("Stopped early"), dots=True))
        return self._plot(prefix + _("SMO steps"), log_axis(steps), *curves)

    def _plot(self, title: str, y: Axis, *series: Series) -> Curves:
        return Curves(title, _C_AXIS, y, series, self.here)

    def _curve(self, values: Floats, name: str = "") -> Series:
        return Series(self.column("C"), values, self.palette.accent, name, dots=True)

    def _dashed(self, values: Floats, name: str) -> Series:
        return Series(self.column("C"), values, self.palette.ink, name, dash="dash")


def _from_zero(highest: float) -> Axis:
    return Axis(span=(-0.04 * highest, 1.08 * highest))


def _positive_only(values: Floats) -> Floats:
    """Replace what a logarithmic axis cannot show by nan."""
    return np.where(np.isfinite(values) & (values > 0), values, np.nan)


def map_chart(
    accuracy: Mapping[Cell, float],
    gammas: Sequence[float],
    settings: Settings,
    palette: PaletteChoice = "light",
    machine: str = "",
) -> Chart:
    """Return a heat map of the accuracy in each cell (C, γ) that has been measured. There must be at least one.

    The cell of the scene's `settings` is framed. `machine` is the caption of the machine, if only one was scored.
    """
    colours = palette_of(palette)
    values = 100 * np.array([[accuracy.get((C, gamma), math.nan) for C in MAPPED_C] for gamma in gammas])

    # The colours cover from 5 to 25 points below the best, so that a few very poor cells do not flatten the rest.
    high = float(np.nanmax(values))
    low = float(np.clip(np.nanmin(values), high - 25, high - 5))
    # They change fastest near the top, where the differences matter.
    shades = tuple(blend(colours.background, colours.accent, share) for share in (0.05, 0.14, 0.28, 0.52, 0.9))

    texts = []
    for (row, column), value in np.ndenumerate(values):
        if not math.isnan(value):
            is_dark = value > low + 0.82 * (high - low)
            texts.append((column, row, short(value), colours.background if is_dark else colours.ink))

    framed = []
    if settings.C in MAPPED_C and settings.gamma in gammas:
        framed.append((MAPPED_C.index(settings.C), list(gammas).index(settings.gamma)))

    prefix = f"{machine}: " if machine else ""
    heat_map = HeatMap(
        title=prefix + _("Cross-validated accuracy (%)"),
        x=_cell_axis("C", MAPPED_C),
        y=_cell_axis("γ", gammas),
        values=values,
        scale=Axis(span=(low, high)),
        colours=shades,
        texts=tuple(texts),
        framed=tuple(framed),
    )
    return Chart((heat_map,), colours)


def _cell_axis(name: str, values: Sequence[float]) -> Axis:
    ticks = tuple((index, short(value)) for index, value in enumerate(values))
    return Axis(name, span=(-0.52, len(values) - 0.48), ticks=ticks)
