"""Why one place gets its class."""

from collections.abc import Mapping
from dataclasses import dataclass

from svmviz.numerals import signed
from svmviz.scene import Label


@dataclass(frozen=True)
class Reading:
    """What one machine says about one place."""

    name: str
    value: float  # the signed functional margin f(x); for ww-*, the score
    distance: float | None  # the geometric distance f(x)/‖w‖; None for a score, or where there is no w
    favours: tuple[Label, ...]
    asked: bool  # false for a machine that is off the path
    caption: str  # the name as people see it


@dataclass(frozen=True)
class Explanation:
    point: tuple[float, float]
    readings: tuple[Reading, ...]  # in the order of the model's machines
    votes: Mapping[Label, int] | None  # one-vs-one only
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
