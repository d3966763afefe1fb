"""Cards with a small picture, as the Lessons page and the Gallery show them."""

from collections.abc import Iterable

from svmviz.live.controls.kinds import Control, group, words


def card(opener: Control, pictures: Control, note: str = "", mark: str = "") -> Control:
    """Return a card that can be clicked anywhere. `opener` is its button, and `pictures` a nested panel."""
    parts = [pictures, opener]
    if note:
        parts.append(words(note, "note"))
    if mark:
        parts.append(words(mark, "mark"))
    return group("column", opener.name, parts, look="card")


def cards(name: str, contents: Iterable[Control]) -> Control:
    return group("row", name, contents, look="cards")
