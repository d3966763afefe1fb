"""One look for a whole set of figures. Its fields are the keys of a style file; lengths are in points."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from svmviz.i18n import N_, _
from svmviz.paint.paper import TYPE, Paper, read_size
from svmviz.picture.style.palette import PALETTES, Palette
from svmviz.scene import Scene, values
from svmviz.scene.colours import read_colour
from svmviz.scene.limits import MAX_CLASSES, MAX_TEXT_LENGTH
from svmviz.scene.looks import SPELLINGS, read_marker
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
_USUAL_BOUNDARY_WIDTH = 2.2  # pixels; the other lines keep their proportion to it


def _read_font(value: object) -> str:
    # Matplotlib is loaded only for a style that names a font.
    from svmviz.paint.font_search import installed_family

    return installed_family(values.text("font", value, MAX_TEXT_LENGTH))


def _read_size(value: Any) -> str:
    read_size(value)
    return value.strip()


def _length_field(key: str) -> Any:
    least, most = RANGES[key]
    return Field(None, ge=least, le=most, strict=True, allow_inf_nan=False)


def _choice_or_switch(key: str, options: Mapping[str, str]) -> Any:
    """Return the rule for a key that takes one of the options, or true for the first and false for the last."""
    names = list(options)

    def read(value: object) -> str:
        if isinstance(value, bool):
            return names[0] if value else names[-1]
        return values.choice(key, value, options)

    return rule(read)


class Style(Document):
    """The keys of a style file. A length that is None follows the figure's size."""

    version: Literal[1] = 1
    colours: tuple[Annotated[str, rule(read_colour)], ...] = Field((), max_length=MAX_CLASSES)  # of the first classes
    markers: tuple[Annotated[str, rule(read_marker)], ...] = Field((), max_length=MAX_CLASSES)
    font: Annotated[str, rule(_read_font)] | None = None
    font_size: float | None = _length_field("font_size")
    math: StrictBool | None = None  # None: as the scene has it
    math_font: Annotated[str, one_of("math_font", MATH_FONTS)] | None = None
    line_width: float | None = _length_field("line_width")  # of a boundary
    frame_width: float | None = _length_field("frame_width")
    marker_size: float | None = _length_field("marker_size")
    ticks: StrictBool = True
    grid: StrictBool = False
    frame: Annotated[str, _choice_or_switch("frame", FRAMES)] = "box"
    legend: Annotated[str, _choice_or_switch("legend", LEGENDS)] = "auto"
    size: Annotated[str, rule(_read_size)] | None = None

    def without(self, *keys: str) -> "Style":
        """Return the style with None for these keys."""
        return self.model_copy(update=dict.fromkeys(keys))

    def on_scene(self, scene: Scene) -> Scene:
        """Return the scene with the style's switch for mathematics, if the style has one."""
        return scene if self.math is None else scene.replace(math=self.math)

    def on_paper(self, paper: Paper) -> Paper:
        """Return the paper with the style's size of type. Once any length is given, nothing shrinks to make room."""
        if not any(getattr(self, key) for key in RANGES):
            return paper
        return paper.with_type(self.font_size or TYPE * paper.scale)

    def palette(self, grey: bool, paper: Paper) -> Palette:
        """Return the palette that draws a Picture in this style, with the lengths turned into this paper's pixels."""
        palette = PALETTES["grey" if grey else "light"].styled(self.colours, self.markers)
        if self.line_width:
            width = self.line_width / paper.scale
            palette = replace(palette, line_scale=width / _USUAL_BOUNDARY_WIDTH, widths=(("boundary", width),))
        marker_size = self.marker_size / paper.scale if self.marker_size else None
        return replace(palette, font=TYPE if paper.exact_type else None, marker_size=marker_size)


USUAL = Style.model_construct()


def read_style(keys: Mapping[str, Any], name: str = "") -> Style:
    """Return the style with these keys. A refusal starts with `name`, the name of the file if there is one."""
    return checked(Style, keys, name or _("style"))


def style_keys(style: Style) -> dict[str, Any]:
    """Return the keys that were given, with markers as Matplotlib spells them. It is the inverse of `read_style`."""
    keys = style.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    if style.markers:
        spelling_of = {name: spelling for spelling, name in SPELLINGS.items()}
        keys["markers"] = [spelling_of.get(name, name) for name in style.markers]
    return keys


def style_toml(style: Style) -> str:
    """Return the text of a style file. JSON and TOML spell its values alike."""
    keys = {"version": style.version} | style_keys(style)
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
