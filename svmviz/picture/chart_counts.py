"""How the number of machines grows with the number of classes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.i18n import N_, _
from svmviz.picture.chart import Axis, Chart, Curves, Series
from svmviz.picture.palette import PaletteChoice, blend, palette_of

MOST_CLASSES = 1000


class Growth(NamedTuple):
    name: str  # {count} is its value at MOST_CLASSES
    machines: Callable[[Floats], Floats]
    style: int  # the same for the same strategy in both plots


TRAINED = (
    Growth(N_("One-vs-one, DDAG: {count}"), lambda K: K * (K - 1) / 2, 0),
    Growth(N_("One-vs-rest: {count}"), lambda K: K, 1),
    Growth(N_("Hierarchical: {count}"), lambda K: K - 1, 2),
    Growth(N_("All at once: {count} programme"), np.ones_like, 3),
)
ASKED = (
    Growth(N_("One-vs-one: {count}"), lambda K: K * (K - 1) / 2, 0),
    Growth(N_("One-vs-rest, all at once: {count}"), lambda K: K, 1),
    Growth(N_("DDAG: {count}"), lambda K: K - 1, 4),
    Growth(N_("Balanced tree: up to {count}"), lambda K: np.ceil(np.log2(K)), 2),
)
_DASHES = ("solid", "solid", "dash", "dot", "dashdot")


def counts_chart(classes: int, palette: PaletteChoice = "light") -> Chart:
    """With the scene's number of classes marked, and each count at K = 1,000 in the legend."""
    colours = palette_of(palette)
    pale = blend(colours.colours[6], colours.background, 0.4)  # under a dashed line, or in grey, it still shows
    inks = (colours.accent, pale, colours.ink, colours.colours[1], colours.colours[7])
    K = np.arange(2.0, MOST_CLASSES + 1)
    x = Axis(_("Classes K"), log=True, ticks=tuple((k, f"{k:,}") for k in (2, 10, 100, 1000)))
    y = Axis(log=True, span=(0.7, 1e6), ticks=tuple((10**power, f"{10**power:,}") for power in range(7)))
    here = (classes, _("This scene: K = {count}").format(count=classes)) if classes >= 2 else None

    def plot(title: str, rows: tuple[Growth, ...]) -> Curves:
        series = (
            Series(K, count(K), inks[style], _(name).format(count=f"{count(K)[-1]:,.0f}"), _DASHES[style])
            for name, count, style in rows
        )
        return Curves(title, x, y, tuple(series), here)

    plots = plot(_("Machines trained"), TRAINED), plot(_("Machines evaluated per point"), ASKED)
    return Chart(plots, colours, columns=2)
