"""A Picture with its title, axes and legend, as JSON for the browser to paint. It needs no Matplotlib."""

from typing import Any

from svmviz.paint.wire import key_json, picture_json
from svmviz.picture.captions.maths import runs_of
from svmviz.picture.shapes import Picture
from svmviz.picture.style.markers import OUTLINES


class Texts:
    """Writes texts as JSON. A formula's outlines are large, so each is listed once and referred to by its number."""

    def __init__(self, math: bool) -> None:
        self.math = math
        self.formulas: list[dict[str, Any]] = []
        self._numbers: dict[str, int] = {}

    def parts(self, text: str) -> list[str | int]:
        """Return the text as a list of literal strings and the numbers of formulas."""
        parts: list[str | int] = []
        for run in runs_of(text, self.math):
            if run.math and run.text not in self._numbers:
                self._numbers[run.text] = len(self.formulas)
                self.formulas.append(vars(run))
            parts.append(self._numbers[run.text] if run.math else run.text)
        return parts


def figure_json(picture: Picture, texts: Texts) -> dict[str, Any]:
    """Return a figure as web/figure/types.d.ts describes it. The caller adds `texts.formulas` once it is complete."""
    return {
        "picture": picture_json(picture, held=()),
        "legend": [key_json(key) | {"text": texts.parts(key.text)} for key in picture.legend],
        "title": texts.parts(picture.title),
        "x_name": texts.parts(picture.x_name),
        "y_name": texts.parts(picture.y_name),
        "credit": picture.credit,
        "axes": picture.axes,
        "ink": picture.ink,
        "background": picture.background,
        "outlines": {name: outline.round(3).ravel().tolist() for name, outline in OUTLINES.items()},
    }
