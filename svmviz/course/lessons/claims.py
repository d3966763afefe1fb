"""A claim: one measure of a scene, and the number that it is said to have. A challenge's goals are claims too."""

import math
from decimal import Decimal
from typing import Annotated, Any

from pydantic import ConfigDict, Field, PlainValidator, model_validator

from svmviz.course.lessons.measures import MEASURES
from svmviz.course.lessons.scenes import Changes, changed
from svmviz.course.lessons.target import Solve, Target
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import fixed
from svmviz.scene import Scene, values
from svmviz.scene.validation import Document, one_of, rule

# What the solver's rounding may add to a number that is exact on paper.
_ROUNDING = 1e-6
_MOST_DECIMALS = 7


class TomlTable(Document):
    """One table of a lesson file. TOML has types of its own, so nothing is converted."""

    model_config = ConfigDict(strict=True)


class Written(float):
    """A number that remembers how the file wrote it, because 2.50 claims more than 2.5 does."""

    digits: str

    def __new__(cls, digits: str) -> "Written":
        number = super().__new__(cls, digits)
        number.digits = digits
        return number


def _read_number(number: object) -> Decimal:
    """Return a number of the file as a Decimal with the decimals that were written."""
    if not isinstance(number, int | Written) or not (number == 0 or 1e-15 <= abs(number) < 1e15):
        raise SvmVizError(_("Write an ordinary number here, not {value}.").format(value=values.quoted(number)))
    if isinstance(number, Written) and "e" not in number.digits.lower():
        return Decimal(number.digits)
    return Decimal(repr(+number))  # the + turns a Written into a float, and true into 1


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
    if_: Changes = Field({}, alias="if")  # how the scene is changed before it is measured
    is_: Number | None = Field(None, alias="is")
    at_least: Number | None = None
    at_most: Number | None = None

    @model_validator(mode="after")
    def _has_one_number(self) -> "Claim":
        if len(self._numbers) != 1:
            raise SvmVizError(_("Give exactly one of is, at_least and at_most."))
        return self

    @property
    def _numbers(self) -> list[Decimal]:
        return [number for number in (self.is_, self.at_least, self.at_most) if number is not None]

    def measured(self, scene: Scene, solve: Solve) -> float:
        """Return the value that the claim's measure really has on this scene."""
        target = Target(
            scene=changed(scene, self.if_) or scene,
            solve=solve,
            machine_name=self.machine,
            class_number=self.class_,
            probe_number=self.probe,
            line_number=self.line,
            point=self.point,
        )
        return float(MEASURES[self.measure].of(target))

    def holds(self, value: float, within: float = 0.0) -> bool:
        """Return whether the claim is true of this value.

        A claim with `is_` (written `is` in a lesson file) must be right to the last decimal written, and a whole number
        exactly, unless `within` allows a larger difference. Any other claim is true from `at_least` to `at_most`, and
        `within` plays no part.
        """
        if self.is_ is not None:
            decimals = _decimals(self.is_)
            half_last_digit = 0.5 * 10**-decimals if decimals > 0 else 0.0
            return abs(value - float(self.is_)) <= _ROUNDING + max(half_last_digit, within)
        least = -math.inf if self.at_least is None else float(self.at_least)
        most = math.inf if self.at_most is None else float(self.at_most)
        return least - _ROUNDING <= value <= most + _ROUNDING

    @property
    def stated(self) -> str:
        """The claim's number, as a sentence shows it."""
        (number,) = self._numbers
        return self._with_unit(fixed(float(number), _decimals(number)))

    def shown(self, value: float) -> str:
        """Return a measured value as text, with enough decimals to see whether it meets the claim."""
        if math.isinf(value):
            return "∞"
        if value.is_integer():
            return self._with_unit(fixed(value, 0))
        decimals = 2
        while decimals < _MOST_DECIMALS and self.holds(round(value, decimals)) != self.holds(value):
            decimals += 1
        return self._with_unit(fixed(value, decimals))

    def _with_unit(self, digits: str) -> str:
        return digits + ("\N{NO-BREAK SPACE}%" if MEASURES[self.measure].percent else "")


def _expand_short_forms(claims: Any) -> Any:
    """Turn `width = 4` and `width = { is = 4 }` into `width = { measure = "width", is = 4 }`."""
    if not isinstance(claims, dict):
        return claims
    expanded = {}
    for name, claim in claims.items():
        keys = claim if isinstance(claim, dict) else {"is": claim}
        expanded[name] = {"measure": name} | keys
    return expanded


Claims = Annotated[dict[str, Claim], Field(max_length=50), rule(_expand_short_forms)]
