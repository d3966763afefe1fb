"""One look for a whole set of figures. Its fields are the keys of a style file; lengths are in points."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from svmviz.i18n import N_, _
from svmviz.paint.layout.paper import TYPE, Paper, read_size
from svmviz.picture.style.palette import PALETTES, Palette
from svmviz.scene import Scene, values
from svmviz.scene.limits import MAX_CLASSES, MAX_TEXT_LENGTH
from svmviz.scene.looks import SPELLINGS, read_colour, read_marker
from svmviz.scene.validation import Document, checked, one_of, rule

LEGENDS = {
    "auto": N_("Where it fits best"),
    "right": N_("On the right"),
    "below": N_("Below"),
    "upper left": N_("Inside, upper left"),
    "upper right": N_("Inside, upper right"),
    "lower left": N_("Inside, lower left"),
    "lower right": N_("Inside, lower right"),
    "none": N_("No legend"),
}
FRAMES = {"box": N_("Box"), "open": N_("Two axes"), "none": N_("No frame")}
MATH_FONTS = ("dejavusans", "dejavuserif", "cm", "stix", "stixsans")  # Matplotlib's names
RANGES = {"font_size": (4, 72), "line_width": (0.1, 12), "frame_width": (0.1, 12), "marker_size": (1, 40)}
_USUAL_BOUNDARY = 2.2  # pixels; the other lines keep their proportion to it


def _font(value: object) -> str:
    from svmviz.paint.text.font_search import (
        installed_family,  # Matplotlib is loaded only for a style that names a font
    )

    return installed_family(values.text("font", value, MAX_TEXT_LENGTH))


def _size(value: Any) -> str:
    read_size(value)
    return value.strip()


def _points(key: str) -> Any:
    return Field(None, ge=RANGES[key][0], le=RANGES[key][1], strict=True, allow_inf_nan=False)


def _place(key: str, options: Mapping[str, str]) -> Any:
    """true stands for the first of the options, and false for the last."""
    first, *_others, last = options
    return rule(
        lambda value: first if value is True else last if value is False else values.choice(key, value, options)
    )


class Style(Document):
    """What is None follows the figure's size."""

    version: Literal[1] = 1
    colours: tuple[Annotated[str, rule(read_colour)], ...] = Field((), max_length=MAX_CLASSES)  # of the first classes
    markers: tuple[Annotated[str, rule(read_marker)], ...] = Field((), max_length=MAX_CLASSES)
    font: Annotated[str, rule(_font)] | None = None
    font_size: float | None = _points("font_size")
    math: StrictBool | None = None  # None: as the scene has it
    math_font: Annotated[str, one_of("math_font", MATH_FONTS)] | None = None
    line_width: float | None = _points("line_width")  # of a boundary
    frame_width: float | None = _points("frame_width")
    marker_size: float | None = _points("marker_size")
    ticks: StrictBool = True
    grid: StrictBool = False
    frame: Annotated[str, _place("frame", FRAMES)] = "box"
    legend: Annotated[str, _place("legend", LEGENDS)] = "auto"
    size: Annotated[str, rule(_size)] | None = None

    def on_scene(self, scene: Scene) -> Scene:
        return scene if self.math is None else scene.replace(math=self.math)

    def on_paper(self, paper: Paper) -> Paper:
        """Once a length is given in points, nothing may be drawn finer to make room."""
        measured = self.font_size or self.line_width or self.frame_width or self.marker_size
        return paper.with_type(self.font_size or TYPE * paper.scale) if measured else paper

    def palette(self, grey: bool, paper: Paper) -> Palette:
        palette = PALETTES["grey" if grey else "light"].styled(self.colours, self.markers)
        if self.line_width:
            width = self.line_width / paper.scale
            palette = replace(palette, line_scale=width / _USUAL_BOUNDARY, widths=(("boundary", width),))
        marker_size = self.marker_size and self.marker_size / paper.scale
        return replace(palette, font=TYPE if paper.exact_type else None, marker_size=marker_size)


USUAL = Style.model_construct()


def read_style(given: Mapping[str, Any], name: str = "") -> Style:
    """A refusal starts with the name of the file, if there is one."""
    return checked(Style, given, name or _("style"))


def style_keys(style: Style) -> dict[str, Any]:
    """The inverse of `read_style`: the keys that were given, with markers as Matplotlib spells them."""
    keys, spelt = (
        style.model_dump(mode="json", exclude_unset=True, exclude_none=True),
        {name: s for s, name in SPELLINGS.items()},
    )
    return keys | ({"markers": [spelt.get(name, name) for name in style.markers]} if style.markers else {})


def style_toml(style: Style) -> str:
    """JSON and TOML spell these values alike."""
    keys = {"version": style.version} | style_keys(style)
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
