"""How a file is to be read. These are the keywords of `load`, the flags for a SOURCE and the choices in Open."""

from typing import Annotated, Any

from pydantic import Field

from svmviz.errors import SvmVizError
from svmviz.files.projection import PROJECTIONS
from svmviz.files.tables.numbers import DECIMAL_MARKS
from svmviz.i18n import _
from svmviz.scene import values
from svmviz.scene.limits import MAX_POINTS
from svmviz.scene.validation import Document, one_of, rule


def _check_decimal_mark(value: object) -> object:
    if value not in DECIMAL_MARKS:
        raise SvmVizError(_('This must be "." or ",", not {value}.').format(value=values.quoted(value)))
    return value


def _check_share(value: object) -> object:
    if not 0 < values.number(value) < 1:
        message = _("The share to hold out must be between 0 and 1, such as 0.3, not {value}.")
        raise SvmVizError(message.format(value=values.quoted(value)))
    return value


class ReadOptions(Document):
    x: Any = None  # each column by its name, or its number from 1
    y: Any = None
    label: Any = None
    weight: Any = None
    project: Annotated[str, one_of("project", PROJECTIONS)] | None = None
    sample: Annotated[int, Field(ge=2, le=MAX_POINTS)] | None = None
    decimal: Annotated[str, rule(_check_decimal_mark)] | None = None
    skip_bad_rows: Annotated[bool, rule(bool)] = False
    encoding: str | None = None
    hold_out: Annotated[float, rule(_check_share)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0

    @property
    def need_a_table(self) -> bool:
        """Whether some option was given that makes no sense for a scene file."""
        return bool(self.model_dump(exclude_defaults=True, exclude={"encoding", "hold_out", "seed"}))
