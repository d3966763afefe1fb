"""Writes shapes as TikZ commands, and collects the named colours and styles that those use.

Shapes come with their places in pixels. The commands are in millimetres.
"""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import shapely

from svmviz.arrays import Floats
from svmviz.paint import geometry
from svmviz.paint.text import fonts, tex
from svmviz.picture.shapes import Area, Line, Marks, Text
from svmviz.picture.style.markers import OUTLINES

_MM = 25.4 / 72  # to a point
_PRECISION = 0.03  # millimetres: less than a dot of a 600 dpi printer
_WIDTH = 110  # of the source's lines


def number(value: float, decimals: int = 2) -> str:
    """For TeX to read, not people."""
    return np.format_float_positional(round(float(value), decimals) + 0.0, trim="-")


class Pen:
    def __init__(self, scale: float) -> None:
        self.scale = scale  # points to a pixel
        self.lines: list[str] = []
        self.colours: dict[str, str] = {}  # the name of each "#rrggbb"
        self.styles: dict[str, str] = {}  # the options of each name
        self._depth = 1

    def write(self, command: str, wrap: bool = False) -> None:
        indent = "  " * self._depth
        lines = textwrap.wrap(command, _WIDTH, break_long_words=False, break_on_hyphens=False) if wrap else [command]
        self.lines += [indent + "    " * bool(row) + line for row, line in enumerate(lines)]

    def begin(self, options: str = "") -> None:
        self.write(r"\begin{scope}" + f"[{options}]" * bool(options))
        self._depth += 1

    def end(self) -> None:
        self._depth -= 1
        self.write(r"\end{scope}")

    def mm(self, pixels: float) -> str:
        return number(pixels * self.scale * _MM)

    def at(self, place: Iterable[float]) -> str:
        return f"({','.join(map(self.mm, place))})"

    def points(self, pixels: float) -> str:
        return f"{number(pixels * self.scale, 3)}bp"

    def colour(self, colour: str, purpose: str) -> str:
        """Its name, which is made from what it is first used for."""
        if (colour := colour.upper()) not in self.colours:
            name = "svm" + "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", purpose))
            self.colours[colour] = _unused(name, self.colours.values(), "")
        return self.colours[colour]

    def style(self, purpose: str, *options: str) -> str:
        """The name of a style with these options; empty ones are left out."""
        wanted, name = ", ".join(filter(None, options)), "svm " + " ".join(re.findall("[A-Za-z0-9]+", purpose))
        for known, has in self.styles.items():
            if has == wanted and re.fullmatch(rf"{name}( \d+)?", known):
                return known
        self.styles[name := _unused(name, self.styles, " ")] = wanted
        return name

    def font(self, pixels: float, bold: bool = False) -> str:
        """Only the size: the family is the document's."""
        size, leading = (number(factor * pixels * self.scale, 1) for factor in (1, fonts.LEADING))
        return rf"font=\fontsize{{{size}}}{{{leading}}}\selectfont" + r"\bfseries" * bool(bold)

    def node(self, style: str, place: Iterable[float], text: str, math: bool) -> None:
        lines = r" \\ ".join(tex.escaped(line, math) for line in text.split("\n") if line)
        self.write(rf"\node[{style}] at {self.at(place)} {{{lines}}};")

    def shape(self, shape: Area | Line | Marks | Text) -> None:
        if isinstance(shape, Text):
            self._text(shape)
        elif isinstance(shape, Area) and shape.rings:
            self._area(shape)
        elif isinstance(shape, Line) and shape.paths:
            self._line(shape)
        elif isinstance(shape, Marks) and len(shape.at):
            self._marks(shape)

    def _path(self, paths: list[Floats], closed: bool) -> str:
        parts = []
        for path in paths:
            thinned = shapely.LineString(path).simplify(_PRECISION / _MM / self.scale)
            places = list(map(self.at, shapely.get_coordinates(thinned)))
            parts.append(" -- ".join([*places[:-1], "cycle"] if closed else places))
        return " ".join(parts)

    def _area(self, area: Area) -> None:
        outline, fill = self._path(area.rings, closed=True), ""
        if area.fill:
            colour = self.colour(area.fill, area.role)
            # A hairline of the same colour closes the seam that anti-aliasing leaves between neighbours.
            finish = f"draw={colour}, line width={self.points(0.4)}" if area.opacity == 1 else _opacity(area.opacity)
            fill = self.style(area.role, f"fill={colour}", finish)
        if not area.hatch:
            self.write(rf"\path[{fill}] {outline};", wrap=True)
            return
        self.begin()
        self.write(rf"\clip{f'[preaction={{{fill}}}]' * bool(fill)} {outline};", wrap=True)
        for symbol in area.hatch:
            hatch = geometry.HATCHES[symbol]
            low, high = geometry.hatch_extent(symbol, np.vstack(area.rings))
            line = Line(f"{area.role} hatch", [], area.hatch_colour, hatch.width, hatch.dash, opacity=area.opacity)
            style = self.style(line.role, *self._stroke(line, "round"), f"rotate={number(hatch.degrees)}")
            y = rf"\row*{number(hatch.step * self.scale * _MM, 4)}"
            ends = " -- ".join(f"({self.mm(along * hatch.step)},{y})" for along in (low[0], high[0]))
            self.write(rf"\foreach \row in {{{int(low[1])},...,{int(high[1])}}} \draw[{style}] {ends};")
        self.end()

    def _stroke(self, line: Line, cap: str) -> list[str]:
        dash = "dash pattern=on {} off {}".format(*map(self.points, line.dash)) if line.dash else ""
        colour = self.colour(line.colour, line.role)
        return [
            f"draw={colour}",
            f"line width={self.points(line.width)}",
            dash,
            f"line cap={cap}",
            _opacity(line.opacity),
        ]

    def _line(self, line: Line) -> None:
        shafts, heads = geometry.arrow_parts(line, np.ones(2))
        style = self.style(line.role, *self._stroke(line, "butt" if line.dash else "round"))
        self.write(rf"\draw[{style}] {self._path(shafts, closed=False)};", wrap=True)
        if heads:
            self._area(Area(f"{line.role} head", heads, line.colour, opacity=line.opacity))

    def _marks(self, marks: Marks) -> None:
        fill = f"fill={self.colour(marks.fill, marks.role)}" if marks.fill else ""
        edge = marks.stroke and f"draw={self.colour(marks.stroke, marks.role)}, line width={self.points(marks.width)}"
        style = self.style(marks.role, fill, edge or "", _opacity(marks.opacity))
        corners = " -- ".join([*map(self.at, OUTLINES[marks.marker] * marks.size), "cycle"])
        outline = f"(0,0) circle[radius={self.mm(marks.size / 2)}]" if marks.marker == "circle" else corners
        rows, names, options = [list(map(self.mm, place)) for place in marks.at], r"\x/\y", r"shift={(\x,\y)}"
        if marks.scales is not None:
            rows = [[*row, number(factor)] for row, factor in zip(rows, marks.scales, strict=True)]
            names, options = names + r"/\factor", options + r", scale=\factor"
        if len(rows) == 1 and marks.scales is None:
            self.write(rf"\path[{style}, shift={{{self.at(marks.at[0])}}}] {outline};", wrap=True)
        else:
            places = ", ".join(map("/".join, rows))
            self.write(rf"\foreach {names} in {{{places}}} \path[{style}, {options}] {outline};", wrap=True)

    def _text(self, text: Text) -> None:
        options = [self.font(text.size, text.bold), f"text={self.colour(text.colour, text.role)}"]
        options += [f"text height={self.points(0.6 * text.size if text.sub else 0.72 * text.size)}", "text depth=0pt"]
        box = ""
        if text.background or text.border:
            options += [f"fill={self.colour(text.background, f'{text.role} box')}" if text.background else ""]
            options += [f"draw={self.colour(text.border, f'{text.role} border')}" if text.border else ""]
            options += [f"line width={self.points(1.2)}", f"rounded corners={self.points(min(text.box) / 4)}"]
            options += [f"inner xsep={self.points(0.3 * text.size)}", f"minimum height={self.points(text.box[1])}"]
            box = f", minimum width={self.mm(text.box[0])}mm" if text.border else ""
        self.write(rf"\node[{self.style(text.role, *options)}{box}] at {self.at(text.at)} {{{_words(text)}}};")


def _words(text: Text) -> str:
    words, tail = tex.escaped(text.text, bool(text.runs)), tex.escaped(text.tail)
    if text.italic and re.fullmatch(r"[A-Za-z]\d*", words + text.sub, re.ASCII):
        return f"${words}{f'_{{{text.sub}}}' * bool(text.sub)}${tail}"
    if text.italic:
        words = f"${words}$" if re.fullmatch("[A-Za-z]", words) else rf"\textit{{{words}}}"
    return words + rf"\textsubscript{{{tex.escaped(text.sub)}}}" * bool(text.sub) + tail


def in_pixels(
    shape: Area | Line | Marks | Text, origin: Floats, unit: Floats, size: Floats
) -> Area | Line | Marks | Text:
    """Moved from data coordinates, without what lies far outside the picture: TeX's lengths end at 5.7 metres."""
    low, high = -0.1 * size - 50, 1.1 * size + 50
    if isinstance(shape, Text):
        x, y = np.clip((shape.at - origin) / unit, -size - 1000, 2 * size + 1000).tolist()
        return replace(shape, at=(x, y))
    if isinstance(shape, Marks):
        at = (shape.at - origin) / unit
        near = ((low < at) & (at < high)).all(axis=1)
        return replace(shape, at=at[near], scales=None if shape.scales is None else shape.scales[near])
    kept = []
    for path in shape.rings if isinstance(shape, Area) else shape.paths:
        places = (path - origin) / unit
        if ((low < places) & (places < high)).all():
            kept += [places] if len(places) > 1 else []
        else:
            whole = shapely.Polygon(places) if isinstance(shape, Area) else shapely.LineString(places)
            kept += map(shapely.get_coordinates, shapely.get_parts(shapely.clip_by_rect(whole, *low, *high)))
    return replace(shape, rings=kept) if isinstance(shape, Area) else replace(shape, paths=kept)


def _opacity(opacity: float) -> str:
    return f"opacity={number(opacity)}" if opacity < 1 else ""


def _unused(name: str, taken: Iterable[str], space: str) -> str:
    taken = set(taken)
    return next(each for n in range(1, len(taken) + 2) if (each := f"{name}{space}{n}" if n > 1 else name) not in taken)
