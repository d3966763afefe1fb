"""What a control is, what it depends on, and what using it can lead to.

Each kind of control is drawn by the maker of that name in web/panels/makers.js.
"""

import base64
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.scene import Scene
from svmviz.scene.validation import Document, checked


class Context(NamedTuple):
    """All that the controls of one panel depend on."""

    scene: Scene
    example: tuple[Any, ...] | None = None  # the name of the example that the scene came from, and its recipe
    local: Mapping[str, Any] = {}  # the panel's own choices, which are no part of the scene
    # The rest is for the panels of live/pages.
    page: str = "playground"
    query: Mapping[str, Any] = {}  # of the page's address; for a nested panel, what its parent gave it
    memory: Mapping[str, Any] = {}  # the facts that the browser keeps, of those that the panel asked for
    width: float = 720  # pixels
    height: float = 540  # pixels from the panel's top to the bottom of the window, or of its place beside a plane
    narrow: bool = False  # on a phone
    palette: str = "light"
    root: str = "http://localhost/"  # the address of the first page, as the browser has it
    plane_size: tuple[float, float] | None = None  # of the plane on which the main scene was last shown
    listening: str | None = "localhost"  # the server's own address

    def chosen(self, name: str, numbers: Iterable[int]) -> int:
        """Return which of these numbers a local control holds, or 0 if it holds none."""
        return next((number for number in numbers if str(number) == self.local.get(name)), 0)

    @property
    def shown_scene(self) -> Scene:
        """The scene with its view grown to what the stage shows."""
        if self.plane_size is None:
            return self.scene
        return self.scene.replace(view=self.scene.view.filling(*self.plane_size, self.scene.aspect))


class Address(NamedTuple):
    """A page of the app, such as "lessons", with the query of its address."""

    page: str
    query: Mapping[str, str] = {}
    replace: bool = False  # it takes the place of the present address, so that Back does not lead there

    def json(self) -> dict[str, Any]:
        return self._asdict()


class File(NamedTuple):
    """A file that was chosen, or that is to be downloaded."""

    name: str
    data: bytes


class _Upload(Document):
    name: str
    base64: str


def uploaded(value: Any) -> File:
    """Return the file that a control of the kind "file" has sent."""
    upload = checked(_Upload, value, "file")
    try:
        return File(upload.name, base64.b64decode(upload.base64))
    except ValueError:
        raise SvmVizError(_("The file did not arrive whole. Choose it again.")) from None


@dataclass(frozen=True)
class Outcome:
    """What using a control leads to. The browser carries out each part that is given."""

    scene: Scene | None = None
    source: Mapping[str, Any] | None = None  # see `open_scene`: the scene replaces the user's, which goes to My scenes
    note: str = ""  # is said to the user
    focus: str = ""  # the name of the control that gets the keyboard
    local: Mapping[str, Any] = field(default_factory=dict)  # None removes a value
    # Facts for the browser to keep; None removes one. A name that begins with "tab:" is kept for this tab alone.
    remember: Mapping[str, Any] = field(default_factory=dict)
    forget: str = ""  # the facts and the scenes whose names begin so
    go: Address | None = None
    download: File | None = None
    close: bool = False  # the dialog or the popover that the control is in


def open_scene(scene: Scene, name: str, *, only_copy: bool = False, **more: Any) -> Outcome:
    """Return the outcome that puts this scene in place of the user's.

    `name` says where the scene came from. When a scene is replaced, it goes to My scenes only if it was edited.
    With `only_copy` it goes there even unedited; that is for a scene that took work to get, such as an imported table.
    `more` are other fields of the Outcome.
    """
    return Outcome(scene, source={"name": name, "onlyCopy": only_copy}, **more)


Apply = Callable[[Any], Scene | Outcome]


@dataclass(frozen=True)
class Control:
    kind: str
    name: str
    label: str = ""
    value: Any = None
    apply: Apply | None = None
    more: dict[str, Any] = field(default_factory=dict)  # `of`, `help`, `options`, `look`, …: see web/types.d.ts
    controls: tuple["Control", ...] = ()


def control(kind: str, name: str, label: str, value: Any = None, apply: Apply | None = None, **more: Any) -> Control:
    """Return an input. With `local=True` its value goes into `Context.local`, and it needs no `apply`.

    text      one line; `submits` names the button that Enter presses
    textarea  so many `lines`
    select    one of `options`, in a menu
    choice    one of `options`, side by side
    toggles   `options`, of which those in the value are pressed; the one that is clicked is sent
    switch    True or False; with `recalls=True`, the local value "earlier_NAME" is what the scene's field NAME held
              before its last change
    file      `apply` gets a File, and `uploaded` makes one of a local value; `accept` lists its endings
    """
    if "options" in more:
        more["options"] = [(str(key), title) for key, title in more["options"].items()]
    return Control(kind, name, label, value, apply, more)


def setter(scene: Scene, name: str) -> Apply:
    return lambda value: scene.replace(**{name: value})


def button(name: str, label: str, apply: Callable[[], Scene | Outcome], **more: Any) -> Control:
    """Return a button. Its `look` may be "primary" or "quiet". With `repeats=True` a double click counts twice."""
    return control("button", name, label, None, lambda _nothing: apply(), **more)


def words(text: str, name: str = "", **more: Any) -> Control:
    """Return a remark in small type."""
    return Control("words", name, text, more={"of": text} | more)


def group(kind: str, name: str, controls: Iterable[Control], label: str = "", **more: Any) -> Control:
    """Return controls that belong together.

    row, column   side by side, or under each other
    split         side by side where there is room, as wide as each one's `share` says
    table         rows of inputs under a row of words
    fold, popover, dialog   behind their label; a nested panel in them is asked for only while they are open
    presentable   a column with a Present button, unless it is `disabled`; in present mode the label is its title
    tabs          each control in it is one tab, named by its label
    """
    return Control(kind, name, label, more=more, controls=tuple(controls))
