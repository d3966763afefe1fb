"""How the number of machines grows with the number of classes, as each strategy describes it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import cycle

import numpy as np

from svmviz.i18n import _
from svmviz.multiclass.rule import STRATEGIES, Rule
from svmviz.numerals import whole
from svmviz.picture.charts.chart import Axis, Chart, Curves, Series
from svmviz.picture.style.palette import PaletteChoice, blend, palette_of

MOST_CLASSES = 1000
_CLASSES = np.unique(np.geomspace(2, MOST_CLASSES, 80).round())
_DASHES = ("solid", "solid", "dash", "dashdot", "dot")


def counts_chart(classes: int, palette: PaletteChoice = "light") -> Chart:
    """With the scene's number of classes marked, and each count at K = 1,000 in the legend."""
    colours = palette_of(palette)
    pale = blend(colours.colours[6], colours.background, 0.4)  # under a dashed line, or in grey, it still shows
    inks = (colours.accent, pale, colours.ink, *(colours.colours[k] for k in (7, 1, 3, 5, 0, 2)))
    styles = dict(zip(STRATEGIES, zip(cycle(inks), cycle(_DASHES)), strict=False))
    x = Axis(_("Classes K"), log=True, ticks=tuple((k, whole(k)) for k in (2, 10, 100, MOST_CLASSES)))
    y = Axis(log=True, span=(0.7, 1e6), ticks=tuple((10**power, whole(10**power)) for power in range(7)))
    here = (classes, _("This scene: K = {count}").format(count=classes)) if classes >= 2 else None

    def plot(title: str, count_of: Callable[[type[Rule]], Callable[[int], int]]) -> Curves:
        """Strategies with the same counts share a curve."""
        alike = defaultdict(list)
        for strategy in STRATEGIES.values():
            alike[_counts(count_of(strategy))].append(strategy)
        series = []
        for counts, group in sorted(alike.items(), key=lambda item: -item[0][-1]):
            names = dict.fromkeys(_("All at once") if each.joint else _(each.title) for each in group)
            name, (ink, dash) = f"{', '.join(names)}: {whole(counts[-1])}", styles[group[0].name]
            series.append(Series(_CLASSES, np.array(counts, dtype=float), ink, name, dash))
        return Curves(title, x, y, tuple(series), here)

    trained = plot(_("Machines trained"), lambda strategy: strategy.trained)
    return Chart((trained, plot(_("Machines evaluated per point"), lambda strategy: strategy.asked)), colours, 2)


@cache
def _counts(count: Callable[[int], int]) -> tuple[int, ...]:
    return tuple(count(int(K)) for K in _CLASSES)
