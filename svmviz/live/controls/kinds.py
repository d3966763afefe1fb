"""The kinds of control, each drawn by the maker of that name in web/panels/inputs.js."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from svmviz.scene import Scene


class Context(NamedTuple):
    """All that controls depend on."""

    scene: Scene
    example: tuple[Any, ...] | None = None  # the name of the one that the scene came from, and its recipe
    local: Mapping[str, str] = {}

    def chosen(self, name: str, numbers: Iterable[int]) -> int:
        """Which of these a local control holds; 0 if none."""
        return next((number for number in numbers if str(number) == self.local.get(name)), 0)


# An edit gives the new scene, or that with more to tell: a `note`, the control to `focus`, `local` choices,
# or the `source` of a scene that replaces the user's.
Outcome = tuple[Scene, dict[str, Any]]
Apply = Callable[[Any], Scene | Outcome]


@dataclass(frozen=True)
class Control:
    kind: str
    name: str
    label: str = ""
    value: Any = None
    apply: Apply | None = None
    more: dict[str, Any] = field(default_factory=dict)  # `of`, `help`, `options`, …: see web/types.d.ts
    controls: tuple["Control", ...] = ()


def control(kind: str, name: str, label: str, value: Any = None, apply: Apply | None = None, **more: Any) -> Control:
    if "options" in more:
        more["options"] = [(str(key), title) for key, title in more["options"].items()]
    return Control(kind, name, label, value, apply, more)


def setter(scene: Scene, name: str) -> Apply:
    return lambda value: scene.replace(**{name: value})


def button(name: str, label: str, apply: Callable[[], Scene | Outcome], **more: Any) -> Control:
    return control("button", name, label, None, lambda _nothing: apply(), **more)


def words(text: str, name: str = "", **more: Any) -> Control:
    return Control("words", name, text, more={"of": text} | more)


def group(kind: str, name: str, controls: Iterable[Control], label: str = "", **more: Any) -> Control:
    """A "row", a "table" of rows, a "fold" or a "popover"."""
    return Control(kind, name, label, more=more, controls=tuple(controls))
