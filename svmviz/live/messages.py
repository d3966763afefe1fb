"""What the browser may send. Every message has an id, which its reply repeats."""

from typing import Annotated, Any, Literal

from pydantic import Field

from svmviz.course.lessons.model import MAX_STEPS
from svmviz.i18n import LANGUAGES
from svmviz.scene.validation import Document, one_of

MAX_MESSAGE_BYTES = 6_000_000  # the largest lesson file, with room for its escapes

_Pixels = Annotated[float, Field(ge=20, le=10_000)]
_Count = Annotated[int, Field(ge=0)]
_Palette = Literal["light", "dark"]


class Display(Document):
    """How a stage wants its scene drawn."""

    size: tuple[_Pixels, _Pixels] = (720, 540)  # of each plane
    palette: _Palette = "light"
    live: bool = False  # in the middle of a gesture
    terse: bool = False  # the pictures alone: in a gesture the words are asked for less often
    compare: bool = False  # one plane for each of the scene's panels
    side: _Pixels | None = None  # the width of the "Why here?" panel, if there is one
    probe: _Count = 0  # the one to explain
    notes: bool = True  # whether to remark on what is odd about the model
    working: str | None = None  # a lesson's calculation, to stand in place of "Why here?"
    texts: list[str] = Field(default=[], max_length=2)  # words beside the plane that may hold the scene's mathematics
    reveal: _Count | None = None  # the stage of the build-up, in present mode
    # For a QR code: a page's address, whether the scene is to be added, and which of the computer's addresses to use.
    qr: tuple[Annotated[str, Field(max_length=1000)], bool, _Count] | None = None
    show: dict[Literal["focus", "layers", "label_positions", "lines", "probes", "title"], Any] = Field(default={})


class HeldSlide(Document):
    scene: Any
    title: str = ""
    caption: str = ""
    staged: bool = False


class HeldLecture(Document):
    title: str = ""
    slides: list[HeldSlide] = Field(default=[], max_length=MAX_STEPS)


class Message(Document):
    """Each kind reads the fields that `Session` gives it."""

    id: int = 0
    kind: Literal["frame", "controls", "edit", "read", "link", "thumbnail", "lesson", "lecture", "slides"]
    language: Annotated[str, one_of("language", LANGUAGES)] = "en"
    scene: Any = None
    example: tuple[str] | tuple[str, int, float, int] | None = None  # that the scene came from, with its recipe
    display: Display = Display()
    palette: _Palette = "light"
    names: list[str] = Field(default=[], max_length=30)  # of the controls in one panel
    local: dict[str, str] = Field(default={})  # that panel's choices which are no part of the scene
    name: str = ""  # of the control that was changed, or of a file
    of: Any = None  # which one, if several share the name
    value: bool | str | None = None
    lecture: HeldLecture = HeldLecture()
    style: dict[str, Any] = Field(default={})  # of a lecture's slides
    text: str = ""  # of a lesson file
