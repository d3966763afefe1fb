"""What a page shows besides its inputs: text, formulas, pictures and tables. See web/panels/content.js.

Two controls under one parent must differ in kind, name or `of`. Any of them may have a `look` (CSS classes),
a `testid`, and a `share` of a split's width.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from svmviz.live.controls.kinds import Address, Apply, Control
from svmviz.paint.wire import key_json, picture_json
from svmviz.picture.captions.maths import runs_of
from svmviz.picture.shapes import Picture

_IN_AN_EQUATION = re.compile(r" [=<>≤≥] |√\d+ |Σ |(?<=[(\[][^ ,]), |(?<=[(\[]−[^ ,]), ")


class Span(NamedTuple):
    """A piece of a text. A "term" explains itself with its `tip`, which is a name and a meaning."""

    text: str
    style: Literal["", "bold", "term", "machine"] = ""
    tip: tuple[str, str] | None = None


Text = str | Iterable[Span]


def emphasized(message: str) -> list[Span]:
    """Return one of our own messages with **these parts** in bold. The user's text must not pass through here."""
    pieces = message.split("**")
    return [Span(piece, "bold" if number % 2 else "") for number, piece in enumerate(pieces)]


def unbroken(text: str) -> str:
    """Return a text in which no line can end in the middle of a short equation."""
    return _IN_AN_EQUATION.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def _spans(text: Text) -> list[dict[str, Any]]:
    spans = [Span(text)] if isinstance(text, str) else text
    return [span._asdict() for span in spans if span.text]


def heading(text: str, name: str = "", level: int = 2, **more: Any) -> Control:
    return Control("headline", name, text, more={"level": level, "of": level} | more)


def prose(text: Text, name: str = "", **more: Any) -> Control:
    """Return running text. Each line is a paragraph."""
    return Control("prose", name, value=_spans(text), more=more)


def notice(text: Text, tone: Literal["info", "right", "warning"] = "info", name: str = "", **more: Any) -> Control:
    """Return text in a coloured box."""
    return prose(text, name or "notice", look=f"box {tone}", **more)


def formula(mathml: str, name: str, **more: Any) -> Control:
    """Return a displayed formula. The browser keeps nothing of the markup but MathML's own elements."""
    return Control("mathml", name, value=mathml, more=more)


def listing(text: str, name: str, label: str, copy: str = "", **more: Any) -> Control:
    """Return code or a link, with a button that copies it. `label` is for a screen reader, `copy` for the button."""
    return Control("listing", name, label, text, more={"copy": copy} | more)


def meter(share: float, name: str, label: str, **more: Any) -> Control:
    """Return a bar that is filled to this share, from 0 to 1."""
    return Control("meter", name, label, share, more=more)


def link(name: str, label: str, address: Address, **more: Any) -> Control:
    """Return a button that leads to an address at once, without asking Python."""
    return Control("button", name, label, more={"go": address.json()} | more)


def picture(drawn: Picture, name: str, label: str, apply: Apply | None = None, **more: Any) -> Control:
    """Return a Picture, with its ticks and its legend. `label` describes it for a screen reader.

    With `apply` or `local=True`, a click sends "x,y" in the picture's own units.
    `tips` is a list of (x, y, text): the text shows while the pointer is near that place.
    """
    names = (drawn.x_name, drawn.y_name, drawn.title, *(key.text for key in drawn.legend))
    runs = {name: runs_of(name, drawn.math) for name in names}
    value = picture_json(drawn, held=()) | {
        "axes": drawn.axes,
        "background": drawn.background,
        "ink": drawn.ink,
        "title": drawn.title,
        "x_name": drawn.x_name,
        "y_name": drawn.y_name,
        "legend": [key_json(key) for key in drawn.legend],
        "runs": runs,
    }
    return Control("picture", name, label, value, apply, {"clickable": bool(apply or more.get("local"))} | more)


class Cell(NamedTuple):
    text: str
    look: str = ""  # "strong", "right", "wrong" or "boxed"
    colour: str = ""  # of its background


def data_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[str | Cell]],
    name: str,
    label: str = "",
    apply: Apply | None = None,
    **more: Any,
) -> Control:
    """Return a table to be read. The first cell of each row is its heading.

    With `apply` or `local=True`, a click sends the row's number, from 0. `chosen` is the row to mark and to scroll
    to, and `height` is the most pixels that the table may take. It says so when it is too wide to be seen whole.
    """
    cells = [[cell._asdict() if isinstance(cell, Cell) else {"text": cell} for cell in row] for row in rows]
    more = {"headings": list(headings), "clickable": bool(apply or more.get("local"))} | more
    return Control("data-table", name, label, cells, apply, more)
