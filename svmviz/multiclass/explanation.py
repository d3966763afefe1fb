"""Why one place gets its class."""

from collections.abc import Mapping
from dataclasses import dataclass

from svmviz.numerals import place, signed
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
        return f"<Explanation: {place(*self.point)} is {self.label!r}{', but ambiguous' * self.ambiguous}>"
