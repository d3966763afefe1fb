"""Writes shapes as TikZ commands, and collects the named colours and styles that those use.

Shapes come with their places in pixels. The commands are in millimetres.
"""

import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Floats
from svmviz.paint import geometry
from svmviz.paint.text import fonts, tex
from svmviz.picture.shapes import Area, Line, Marks, Shape, Text
from svmviz.picture.style.markers import OUTLINES

_MM_PER_POINT = 25.4 / 72
_PRECISION = 0.03  # millimetres: less than a dot of a 600 dpi printer
_LINE_LENGTH = 110  # of the source
# Shapes are cut off this far outside the picture: a share of its size, and some pixels more.
_SPARE_SHARE = 0.1
_SPARE_PIXELS = 50
_LONGEST_TEXT = 1000  # pixels; a text this far outside cannot reach into the picture


def number(value: float, decimals: int = 2) -> str:
    """Return a number as TeX reads it: with no exponent, and never as −0."""
    return np.format_float_positional(round(float(value), decimals) + 0.0, trim="-")


class Pen:
    """Collects the lines of a tikzpicture. Every length that it is given is in pixels."""

    def __init__(self, scale: float) -> None:
        self.scale = scale  # points to a pixel
        self.lines: list[str] = []
        self.colours: dict[str, str] = {}  # the name of each "#rrggbb"
        self.styles: dict[str, str] = {}  # the options of each name
        self._depth = 1

    def write(self, command: str, wrap: bool = False) -> None:
        """Add a command. With `wrap`, a long one is broken into several lines."""
        lines = [command]
        if wrap:
            lines = textwrap.wrap(command, _LINE_LENGTH, break_long_words=False, break_on_hyphens=False)
        indent = "  " * self._depth
        self.lines.append(indent + lines[0])
        self.lines += [f"{indent}    {line}" for line in lines[1:]]

    def begin(self, options: str = "") -> None:
        self.write(rf"\begin{{scope}}[{options}]" if options else r"\begin{scope}")
        self._depth += 1

    def end(self) -> None:
        self._depth -= 1
        self.write(r"\end{scope}")

    @contextmanager
    def zoomed(self, factor: float) -> Iterator[None]:
        """Make a pixel larger by this factor, within the block."""
        usual_scale = self.scale
        self.scale *= factor
        yield
        self.scale = usual_scale

    def mm(self, pixels: float) -> str:
        return number(pixels * self.scale * _MM_PER_POINT)

    def at(self, place: Iterable[float]) -> str:
        return f"({','.join(map(self.mm, place))})"

    def points(self, pixels: float) -> str:
        return f"{number(pixels * self.scale, 3)}bp"

    def colour(self, colour: str, purpose: str) -> str:
        """Return the name of a colour. A new colour is named after `purpose`, which is what it is first used for."""
        colour = colour.upper()
        if colour not in self.colours:
            name = "svm" + "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", purpose))
            self.colours[colour] = _unused_name(name, self.colours.values(), "")
        return self.colours[colour]

    def style(self, purpose: str, *options: str) -> str:
        """Return the name of a style for this purpose with these options. Empty options are left out."""
        wanted = ", ".join(option for option in options if option)
        name = "svm " + " ".join(re.findall("[A-Za-z0-9]+", purpose))
        for known_name, known_options in self.styles.items():
            if known_options == wanted and re.fullmatch(rf"{name}( \d+)?", known_name):
                return known_name
        name = _unused_name(name, self.styles, " ")
        self.styles[name] = wanted
        return name

    def font(self, pixels: float, bold: bool = False) -> str:
        """Return the option for type of this size. The family stays the document's."""
        size = number(pixels * self.scale, 1)
        leading = number(fonts.LEADING * pixels * self.scale, 1)
        weight = r"\bfseries" if bold else ""
        return rf"font=\fontsize{{{size}}}{{{leading}}}\selectfont{weight}"

    def node(self, style: str, place: Iterable[float], text: str, math: bool) -> None:
        """Add a text, which may have several lines."""
        lines = r" \\ ".join(tex.escaped(line, math) for line in text.split("\n") if line)
        self.write(rf"\node[{style}] at {self.at(place)} {{{lines}}};")

    def shape(self, shape: Shape) -> None:
        """Write one shape of any kind. An empty one writes nothing."""
        if isinstance(shape, Text):
            self._text(shape)
        elif isinstance(shape, Area) and shape.rings:
            self._area(shape)
        elif isinstance(shape, Line) and shape.paths:
            self._line(shape)
        elif isinstance(shape, Marks) and len(shape.at):
            self._marks(shape)

    def _path(self, paths: list[Floats], closed: bool) -> str:
        """Return the paths in TikZ, without the vertices that would make no difference in print."""
        parts = []
        for path in paths:
            simplified = shapely.LineString(path).simplify(_PRECISION / _MM_PER_POINT / self.scale)
            vertices = [self.at(vertex) for vertex in shapely.get_coordinates(simplified)]
            if closed:
                vertices[-1] = "cycle"
            parts.append(" -- ".join(vertices))
        return " ".join(parts)

    def _area(self, area: Area) -> None:
        """Write an area's fill, and its hatching clipped to its outline."""
        outline = self._path(area.rings, closed=True)
        fill = self._fill_style(area)
        if not area.hatch:
            self.write(rf"\path[{fill}] {outline};", wrap=True)
            return
        self.begin()
        fill_first = f"[preaction={{{fill}}}]" if fill else ""
        self.write(rf"\clip{fill_first} {outline};", wrap=True)
        for symbol in area.hatch:
            self._hatch(area, symbol)
        self.end()

    def _fill_style(self, area: Area) -> str:
        """Return the name of the TikZ style that fills an area, or "" if it has no fill."""
        if not area.fill:
            return ""
        colour = self.colour(area.fill, area.role)
        if area.opacity < 1:
            return self.style(area.role, f"fill={colour}", _opacity(area.opacity))
        # A hairline of the same colour closes the seam that anti-aliasing leaves between neighbours.
        return self.style(area.role, f"fill={colour}", f"draw={colour}", f"line width={self.points(0.4)}")

    def _hatch(self, area: Area, symbol: str) -> None:
        """Add one loop that draws parallel lines in the pattern `symbol`, such as "/". The caller clips them."""
        hatch = geometry.HATCHES[symbol]
        # The lines are drawn horizontally, and then rotated. These two corners count line spacings.
        low, high = geometry.hatch_extent(symbol, np.vstack(area.rings))
        line = Line(f"{area.role} hatch", [], area.hatch_colour, hatch.width, hatch.dash, opacity=area.opacity)
        style = self.style(line.role, *self._stroke(line, "round"), f"rotate={number(hatch.degrees)}")
        y = rf"\row*{number(hatch.step * self.scale * _MM_PER_POINT, 4)}"
        ends = " -- ".join(f"({self.mm(steps * hatch.step)},{y})" for steps in (low[0], high[0]))
        self.write(rf"\foreach \row in {{{int(low[1])},...,{int(high[1])}}} \draw[{style}] {ends};")

    def _stroke(self, line: Line, cap: str) -> list[str]:
        """Return the options that draw a line."""
        options = [f"draw={self.colour(line.colour, line.role)}", f"line width={self.points(line.width)}"]
        if line.dash:
            on, off = line.dash
            options.append(f"dash pattern=on {self.points(on)} off {self.points(off)}")
        return [*options, f"line cap={cap}", _opacity(line.opacity)]

    def _line(self, line: Line) -> None:
        shafts, heads = geometry.arrow_parts(line, np.ones(2))
        style = self.style(line.role, *self._stroke(line, "butt" if line.dash else "round"))
        self.write(rf"\draw[{style}] {self._path(shafts, closed=False)};", wrap=True)
        if heads:
            self._area(Area(f"{line.role} head", heads, line.colour, opacity=line.opacity))

    def _marks(self, marks: Marks) -> None:
        """Add one command for a single mark, or one loop over the places of many."""
        style = self._marks_style(marks)
        if marks.marker == "circle":
            outline = f"(0,0) circle[radius={self.mm(marks.size / 2)}]"
        else:
            outline = " -- ".join([*map(self.at, OUTLINES[marks.marker] * marks.size), "cycle"])
        if len(marks.at) == 1 and marks.scales is None:
            self.write(rf"\path[{style}, shift={{{self.at(marks.at[0])}}}] {outline};", wrap=True)
            return
        variables = r"\x/\y"
        transform = r"shift={(\x,\y)}"
        items = [f"{self.mm(x)}/{self.mm(y)}" for x, y in marks.at]
        if marks.scales is not None:
            variables += r"/\factor"
            transform += r", scale=\factor"
            items = [f"{item}/{number(factor)}" for item, factor in zip(items, marks.scales, strict=True)]
        self.write(rf"\foreach {variables} in {{{', '.join(items)}}} \path[{style}, {transform}] {outline};", wrap=True)

    def _marks_style(self, marks: Marks) -> str:
        """Return the name of the TikZ style that fills and outlines these markers."""
        options = []
        if marks.fill:
            options.append(f"fill={self.colour(marks.fill, marks.role)}")
        if marks.stroke:
            options += [f"draw={self.colour(marks.stroke, marks.role)}", f"line width={self.points(marks.width)}"]
        return self.style(marks.role, *options, _opacity(marks.opacity))

    def _text(self, text: Text) -> None:
        """Write a label as a node, in a box if it has a background or a border."""
        height = 0.6 * text.size if text.sub else 0.72 * text.size
        options = [self.font(text.size, text.bold), f"text={self.colour(text.colour, text.role)}"]
        options += [f"text height={self.points(height)}", "text depth=0pt"]
        if text.background:
            options.append(f"fill={self.colour(text.background, f'{text.role} box')}")
        if text.border:
            options.append(f"draw={self.colour(text.border, f'{text.role} border')}")
        if text.background or text.border:
            options += [f"line width={self.points(1.2)}", f"rounded corners={self.points(min(text.box) / 4)}"]
            options += [f"inner xsep={self.points(0.3 * text.size)}", f"minimum height={self.points(text.box[1])}"]
        style = self.style(text.role, *options)
        if text.border:
            style += f", minimum width={self.mm(text.box[0])}mm"
        self.write(rf"\node[{style}] at {self.at(text.at)} {{{_label_source(text)}}};")


def _label_source(text: Text) -> str:
    """Return the TeX of a label. A symbol such as d with the subscript 12 is set as mathematics."""
    words = tex.escaped(text.text, bool(text.runs))
    tail = tex.escaped(text.tail)
    if text.italic and re.fullmatch(r"[A-Za-z]\d*", words + text.sub, re.ASCII):
        subscript = f"_{{{text.sub}}}" if text.sub else ""
        return f"${words}{subscript}${tail}"
    if text.italic:
        words = f"${words}$" if re.fullmatch("[A-Za-z]", words) else rf"\textit{{{words}}}"
    if text.sub:
        words += rf"\textsubscript{{{tex.escaped(text.sub)}}}"
    return words + tail


def in_pixels(shape: Shape, origin: Floats, unit: Floats, size: Floats) -> Shape:
    """Return the shape in the pixels of a picture of this size, whose pixel is `unit` large in data coordinates.

    What lies far outside the picture is cut off, since TeX's lengths end at 5.7 metres.
    """
    low = -_SPARE_SHARE * size - _SPARE_PIXELS
    high = (1 + _SPARE_SHARE) * size + _SPARE_PIXELS
    if isinstance(shape, Text):
        x, y = np.clip((shape.at - origin) / unit, -size - _LONGEST_TEXT, 2 * size + _LONGEST_TEXT).tolist()
        return replace(shape, at=(x, y))
    if isinstance(shape, Marks):
        at = (shape.at - origin) / unit
        is_near = ((low < at) & (at < high)).all(axis=1)
        return replace(shape, at=at[is_near], scales=None if shape.scales is None else shape.scales[is_near])
    if isinstance(shape, Area):
        rings = [(ring - origin) / unit for ring in shape.rings]
        return replace(shape, rings=_clipped(rings, low, high, shapely.Polygon))
    paths = [(path - origin) / unit for path in shape.paths]
    return replace(shape, paths=_clipped(paths, low, high, shapely.LineString))


def _clipped(paths: list[Floats], low: Floats, high: Floats, kind: Callable[[Floats], Any]) -> list[Floats]:
    """Return the parts of the paths inside a box. `kind` is Shapely's class for them: lines or polygons."""
    parts = []
    for path in paths:
        if len(path) < 2:
            continue
        if ((low < path) & (path < high)).all():
            parts.append(path)
        else:
            inside = shapely.clip_by_rect(kind(path), *low, *high)
            parts += [shapely.get_coordinates(part) for part in shapely.get_parts(inside)]
    return parts


def _opacity(opacity: float) -> str:
    return f"opacity={number(opacity)}" if opacity < 1 else ""


def _unused_name(name: str, taken: Collection[str], separator: str) -> str:
    """Return the name, or if it is taken, the name with the first free number from 2."""
    candidate = name
    count = 1
    while candidate in taken:
        count += 1
        candidate = f"{name}{separator}{count}"
    return candidate
