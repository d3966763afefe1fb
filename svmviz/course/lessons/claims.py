"""A claim: one measure of a scene, and what it is said to be. A challenge's goals are claims too."""

import math
from decimal import Decimal
from typing import Annotated, Any

from pydantic import ConfigDict, Field, PlainValidator, model_validator

from svmviz.course.lessons.measures import MEASURES, Solve, Target
from svmviz.course.lessons.scenes import Changes, changed
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import fixed
from svmviz.scene import Scene, values
from svmviz.scene.validation import Document, one_of, rule

# What the solver's rounding may add to a number that is exact on paper.
_ROUNDING = 1e-6


class TomlTable(Document):
    """One table of a lesson file. TOML has types of its own, so nothing is converted."""

    model_config = ConfigDict(strict=True)


class Written(float):
    """A number that remembers how the file wrote it: 2.50 says more than 2.5."""

    digits: str

    def __new__(cls, digits: str) -> "Written":
        number = super().__new__(cls, digits)
        number.digits = digits
        return number


def _read_number(given: object) -> Decimal:
    if not isinstance(given, int | Written) or not abs(given) < 1e15 or 0 < abs(given) < 1e-15:
        raise SvmVizError(_("Write an ordinary number here, not {value}.").format(value=values.quoted(given)))
    return Decimal(given.digits if isinstance(given, Written) and "e" not in given.digits.lower() else repr(+given))


def _decimals(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


Number = Annotated[Decimal, PlainValidator(_read_number)]
Ordinal = Annotated[int, Field(ge=1, le=1000)]


class Claim(TomlTable):
    measure: Annotated[str, one_of("measure", MEASURES)]
    machine: str | None = None
    class_: Ordinal | None = Field(None, alias="class")
    probe: Ordinal = 1
    line: Ordinal = 1
    point: Annotated[list[float], Field(min_length=2, max_length=2)] | None = None
    if_: Changes = Field({}, alias="if")  # what is changed before measuring
    is_: Number | None = Field(None, alias="is")
    at_least: Number | None = None
    at_most: Number | None = None

    @model_validator(mode="after")
    def _has_one_number(self) -> "Claim":
        if [self.is_, self.at_least, self.at_most].count(None) != 2:
            raise SvmVizError(_("Give exactly one of is, at_least and at_most."))
        return self

    def measured(self, scene: Scene, solve: Solve) -> float:
        supposed = changed(scene, self.if_) or scene
        target = Target(supposed, solve, self.machine, self.class_, self.probe, self.line, self.point)
        return float(MEASURES[self.measure].of(target))

    def holds(self, value: float, within: float = 0.0) -> bool:
        """Whether the claim is true of this value.

        `is` must be right to the last decimal written, and a whole number exactly, unless `within` allows more.
        """
        if self.is_ is not None:
            places = _decimals(self.is_)
            half_last_digit = 0.5 * 10**-places if places > 0 else 0.0
            return abs(value - float(self.is_)) <= _ROUNDING + max(half_last_digit, within)
        least = -math.inf if self.at_least is None else float(self.at_least)
        most = math.inf if self.at_most is None else float(self.at_most)
        return least - _ROUNDING <= value <= most + _ROUNDING

    @property
    def stated(self) -> str:
        """Its number as a sentence shows it."""
        number = next(number for number in (self.is_, self.at_least, self.at_most) if number is not None)
        return self._with_unit(fixed(float(number), _decimals(number)))

    def shown(self, value: float) -> str:
        """A measured value, with enough decimals to see on which side of the claim it lies."""
        if math.isinf(value):
            return "∞"
        enough = (places for places in range(2, 7) if self.holds(round(value, places)) == self.holds(value))
        return self._with_unit(fixed(value, 0 if value.is_integer() else next(enough, 7)))

    def _with_unit(self, digits: str) -> str:
        return digits + ("\N{NO-BREAK SPACE}%" if MEASURES[self.measure].percent else "")


def _named(given: Any) -> Any:
    """`width = 4` is short for `width = { measure = "width", is = 4 }`."""
    if not isinstance(given, dict):
        return given
    return {name: {"measure": name} | (it if isinstance(it, dict) else {"is": it}) for name, it in given.items()}


Claims = Annotated[dict[str, Claim], Field(max_length=50), rule(_named)]
