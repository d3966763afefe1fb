"""Why one place gets its class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from svmviz.i18n import _
from svmviz.multiclass.naming import spoken
from svmviz.numerals import place, short, signed, unsigned
from svmviz.scene import Label


@dataclass(frozen=True)
class Reading:
    """What one machine says about one place."""

    name: str
    value: float  # the signed functional margin f(x); for a joint strategy, the score
    distance: float | None  # the geometric distance f(x)/‖w‖; None for a score, or where there is no w
    favours: tuple[Label, ...]
    asked: bool  # false for a machine that is off the path
    caption: str  # the name as people see it


@dataclass(frozen=True, repr=False)
class Explanation:
    point: tuple[float, float]
    readings: tuple[Reading, ...]  # in the order of the model's machines
    votes: Mapping[Label, int] | None  # one-vs-one only
    distances: Mapping[Label, float] | None  # from the machines' signs to each class's row of an output code
    path: tuple[str, ...] | None  # the machines that the tree or the DDAG asked, in turn
    label: Label
    ambiguous: bool
    verdict: str

    @property
    def values(self) -> dict[str, float]:
        """Each machine's value, by name."""
        return {reading.name: reading.value for reading in self.readings}

    def __str__(self) -> str:
        rows = [f"{reading.caption} = {signed(reading.value)}" for reading in self.readings if reading.asked]
        return "\n".join([*rows, self.verdict])

    def __repr__(self) -> str:
        remark = ", but ambiguous" if self.ambiguous else ""
        return f"<Explanation: {place(*self.point)} is {self.label!r}{remark}>"

    def _repr_html_(self) -> str:
        """Return a table, for a notebook. Its CSS classes keep MathJax away from dollars in the user's names."""
        rows = [_row("th", [_("Machine"), _("Value"), _("Favours"), _("Distance")])]
        rows += [_row("td", _cells(reading), faint=not reading.asked) for reading in self.readings]
        table = f"<table><caption>{place(*self.point, 6)}</caption>{''.join(rows)}</table>"
        lines = []
        for title, numbers in ((_("Votes"), self.votes), (_("Distance to each row"), self.distances)):
            if numbers:
                listed = ", ".join(f"{spoken(label)}: {short(number, 4)}" for label, number in numbers.items())
                lines.append(f"{title}: {listed}")
        lines.append(self.verdict)
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}{paragraphs}</div>'


def _cells(reading: Reading) -> tuple[str, ...]:
    distance = "–" if reading.distance is None else unsigned(reading.distance)
    return reading.caption, signed(reading.value), spoken(*reading.favours), distance


def _row(tag: str, cells: Sequence[str], faint: bool = False) -> str:
    style = ' style="opacity: 0.5"' if faint else ""
    return f"<tr{style}>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
