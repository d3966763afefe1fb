"""How input is checked: Pydantic describes its shape, and the first fault becomes one translated line.

A rule that a type cannot state is a plain function that raises SvmVizError, attached as a Pydantic validator.
Those that several documents share are in values.py.
"""

import math
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict, TypeAdapter, ValidationError

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.numerals import exact
from svmviz.scene import values
from svmviz.scene.limits import MAX_COORDINATE
from svmviz.scene.naming import name_of

Place = Sequence[str | int]  # the path of keys that leads to a value; a number is an index into a list
_Checked = TypeVar("_Checked")

_NUMBER = N_("This must be a number, not {value}.")
_WHOLE = N_("This must be a whole number, not {value}.")
_SWITCH = N_("This must be true or false, not {value}.")
_LIST = N_("This must be a list, not {value}.")
_KEYS = N_("This must be a set of keys with their values, not {value}.")
# What to say for each kind of fault that Pydantic finds.
_REASONS = {
    "missing": N_("This key is missing. Add it."),
    "extra_forbidden": N_("There is no such key here. Check its spelling, and the table that it stands under."),
    "too_short": N_("There are too few entries here. Give at least {min_length}."),
    "too_long": N_("There are too many entries here. Give at most {max_length}."),
    "literal_error": N_("This cannot be {value}. Choose from: {expected}."),
    "greater_than": N_("This must be more than {gt}, not {value}."),
    "greater_than_equal": N_("This must be at least {ge}, not {value}."),
    "less_than": N_("This must be less than {lt}, not {value}."),
    "less_than_equal": N_("This must be at most {le}, not {value}."),
    "string_type": N_("This must be text, not {value}."),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("bool_type", "bool_parsing"), _SWITCH),
    **dict.fromkeys(("list_type", "tuple_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_type"), _KEYS),
}
_WRONG_VALUE = N_("{value} cannot be used here. Compare it with the example in the manual.")


class Document(BaseModel):
    """Keys and values that come from outside. It cannot be changed, and an unknown key is refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def checked(kind: type[_Checked], value: Any, name: str = "") -> _Checked:
    """Return the value as a `kind`: a Document, or any type that Pydantic knows. A refusal starts with `name`."""
    try:
        return _adapter(kind).validate_python(value)  # type: ignore[arg-type]
    except ValidationError as invalid:
        place, reason = first_fault(invalid)
    where = (name_of(name) + "".join(map(_step, place))).lstrip(", ")
    raise SvmVizError(_("{place}: {reason}").format(place=where, reason=reason) if where else reason)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def first_fault(invalid: ValidationError, reasons: dict[str, str] | None = None) -> tuple[Place, str]:
    """Return where the input is wrong, and why. `reasons` has a document's own words for some kinds of fault."""
    # A misspelt key is also a missing one, and the misspelling is the more useful of the two.
    error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    context = error.get("ctx", {})
    if isinstance(context.get("error"), SvmVizError):
        return error["loc"], str(context["error"])
    reason = (_REASONS | (reasons or {})).get(error["type"], _WRONG_VALUE)
    bounds = {key: exact(bound) if isinstance(bound, float) else bound for key, bound in context.items()}
    return error["loc"], _(reason).format(**bounds, value=values.quoted(error["input"]))


def _step(key: str | int) -> str:
    """Return one step of a path, counted as people do: ("panels", 1, "C") becomes "panels 2, C"."""
    if isinstance(key, int):
        return f" {key + 1}"
    if key == "[key]":  # Pydantic's mark for a fault in a key itself, which the step before has named
        return ""
    is_plain = key.isidentifier() and len(key) <= 40
    return f", {name_of(key) if is_plain else values.quoted(key)}"


def rule(check: Callable[[Any], Any]) -> BeforeValidator:
    """For `Annotated`: a function that returns the clean value, or raises SvmVizError."""
    return BeforeValidator(lambda value: check(value))


def one_of(name: str, options: Collection[str]) -> BeforeValidator:
    """For `Annotated[str, …]`: one of these options, which the refusal lists."""
    return rule(lambda value: values.choice(name, value, options))


def line(longest: int) -> Any:
    """For `Annotated[str, *line(…)]`: one line of the user's text."""

    def check(value: object) -> object:
        return values.text("", value, longest) if isinstance(value, str) else value

    return Field(max_length=longest), rule(check)


def _number(value: object) -> float:
    if not math.isfinite(number := values.number(value)):
        raise SvmVizError(_(_NUMBER).format(value=values.quoted(value)))
    return number + 0.0


# For `Annotated[float, Field(…), NUMBER]`. Pydantic alone would take true for 1.
NUMBER = rule(_number)
Switch = Annotated[bool, Strict(), rule(lambda value: bool(value) if isinstance(value, np.bool_) else value)]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE), NUMBER]
