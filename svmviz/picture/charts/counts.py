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
from svmviz.picture.style.palette import Palette, PaletteChoice, blend, palette_of

MAX_CLASSES = 1000
_CLASS_COUNTS = np.unique(np.geomspace(2, MAX_CLASSES, 80).round())
_DASHES = ("solid", "solid", "dash", "dashdot", "dot")

_Counter = Callable[[int], int]  # from a number of classes to a number of machines


def counts_chart(classes: int, palette: PaletteChoice = "light") -> Chart:
    """Return two plots against K: the machines that are trained, and those evaluated for one point.

    The scene's number of `classes` is marked, and the legends give each count at K = 1,000.
    """
    colours = palette_of(palette)
    x = Axis(_("Classes K"), log=True, ticks=tuple((K, whole(K)) for K in (2, 10, 100, MAX_CLASSES)))
    y = Axis(log=True, span=(0.7, 1e6), ticks=tuple((10**power, whole(10**power)) for power in range(7)))
    here = (classes, _("This scene: K = {count}").format(count=classes)) if classes >= 2 else None

    trained = _series(lambda strategy: strategy.trained, colours)
    evaluated = _series(lambda strategy: strategy.asked, colours)
    plots = (
        Curves(_("Machines trained"), x, y, trained, here),
        Curves(_("Machines evaluated per point"), x, y, evaluated, here),
    )
    return Chart(plots, colours, columns=2)


def _series(counter_of: Callable[[type[Rule]], _Counter], palette: Palette) -> tuple[Series, ...]:
    """Return a curve for each strategy, the highest first. Strategies with the same counts share a curve.

    `counter_of(strategy)` returns the function that gives its count for K classes.
    """
    strategies_by_counts = defaultdict(list)
    for strategy in STRATEGIES.values():
        strategies_by_counts[_counts(counter_of(strategy))].append(strategy)

    styles = _styles(palette)
    series = []
    for counts in sorted(strategies_by_counts, key=lambda counts: -counts[-1]):
        strategies = strategies_by_counts[counts]
        titles = [_("All at once") if strategy.joint else _(strategy.title) for strategy in strategies]
        name = f"{', '.join(dict.fromkeys(titles))}: {whole(counts[-1])}"
        colour, dash = styles[strategies[0].name]
        series.append(Series(_CLASS_COUNTS, np.array(counts, dtype=float), colour, name, dash))
    return tuple(series)


def _styles(palette: Palette) -> dict[str, tuple[str, str]]:
    """Return the colour and the dash of each strategy, which are the same in both plots."""
    # The second curve lies under a dashed one. A pale colour keeps both visible, also in grey.
    pale = blend(palette.colours[6], palette.background, share=0.4)
    colours = [palette.accent, pale, palette.ink, *(palette.colours[index] for index in (7, 1, 3, 5, 0, 2))]
    return {name: (colour, dash) for name, colour, dash in zip(STRATEGIES, cycle(colours), cycle(_DASHES))}


@cache
def _counts(counter: _Counter) -> tuple[int, ...]:
    return tuple(counter(int(K)) for K in _CLASS_COUNTS)
