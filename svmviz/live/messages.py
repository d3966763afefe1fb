"""What the browser may send. Every message has an id, which its reply repeats."""

from typing import Annotated, Any, Literal

from pydantic import Field

from svmviz.course.lessons.model import MAX_STEPS
from svmviz.i18n import LANGUAGES
from svmviz.scene.validation import Document, one_of

MAX_MESSAGE_BYTES = 15_000_000  # the two largest files that Open takes, in base64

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
    formulas: list[str] = Field(default=[])
    beside: str | None = None
    text_only: bool = False
    id: str | None = None


class HeldLecture(Document):
    title: str = ""
    slides: list[HeldSlide] = Field(default=[], max_length=MAX_STEPS)


class Message(Document):
    """What every message has. `KINDS` in session.py says which record each kind has."""

    id: int = 0
    kind: str
    language: Annotated[str, one_of("language", LANGUAGES)] = "en"


class SceneMessage(Message):
    scene: Any = None
    example: tuple[str] | tuple[str, int, float, int] | None = None  # that the scene came from, with its recipe


class FrameMessage(SceneMessage):
    display: Display = Display()


class ThumbnailMessage(SceneMessage):
    palette: _Palette = "light"


class LinkMessage(Message):
    link: str


class PanelMessage(SceneMessage):
    """Asks for the controls of a panel. The fields after `names` are those of `Context`."""

    names: list[str] = Field(default=[], max_length=30)
    local: dict[str, Any] = Field(default={})
    page: str = "playground"
    query: dict[str, Any] = Field(default={})
    memory: dict[str, Any] = Field(default={})
    width: _Pixels = 720
    height: _Pixels = 540
    narrow: bool = False
    palette: _Palette = "light"
    root: str = "http://localhost/"
    plane_size: tuple[_Pixels, _Pixels] | None = None


class EditMessage(PanelMessage):
    name: str = ""  # of the control that was changed
    of: Any = None  # which one, if several share the name
    value: bool | str | dict[str, str] | None = None


class LectureMessage(Message):
    lecture: HeldLecture = HeldLecture()
    style: dict[str, Any] | None = None  # of its slides
    name: str = ""  # of a lesson file
    text: str = ""  # of that file
