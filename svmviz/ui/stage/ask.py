"""How a stage wants its scene drawn."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from svmviz.errors import SvmVizError
from svmviz.i18n import _

_Pixels = Annotated[float, Field(ge=20, le=10_000)]


class Ask(BaseModel, frozen=True):
    size: tuple[_Pixels, _Pixels] = (720, 540)  # of each plane
    palette: Literal["light", "dark"] = "light"
    language: Literal["en", "zh"] = "en"
    live: bool = False  # in the middle of a gesture
    compare: bool = False  # one plane for each of the scene's panels
    side: _Pixels | None = None  # the width of the "Why here?" panel, if there is one
    probe: Annotated[int, Field(ge=0)] = 0  # the one to explain
    reveal: Annotated[int, Field(ge=0)] | None = None  # the stage of the build-up, in present mode
    # The app's address, if a QR code is wanted; and whether the scene is to be added to it.
    qr: tuple[Annotated[str, Field(max_length=1000)], bool] | None = None
    show: dict[Literal["focus", "layers", "label_positions", "lines", "probes", "title"], Any] = {}


def read_ask(given: object) -> Ask:
    try:
        return Ask.model_validate(given)
    except ValidationError as error:
        where = ".".join(map(str, ("ask", *error.errors()[0]["loc"])))
        raise SvmVizError(_("The message's {field} is missing or out of range.").format(field=where[:80])) from None
