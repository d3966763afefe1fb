"""A page as a tikzpicture, laid out just as Matplotlib's is. Its text takes the document's fonts."""

import numpy as np

from svmviz.paint import geometry
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.arrangement import PageLayout, PlacedPicture
from svmviz.paint.layout.panels import keys_of
from svmviz.paint.layout.paper import TYPE
from svmviz.paint.mpl.page import Page, colour_of
from svmviz.paint.style import Style
from svmviz.paint.text import fonts, tex
from svmviz.paint.tikz.pen import Pen, in_pixels, number
from svmviz.picture.shapes import Area, Marks, Picture

# Only a file that is compiled on its own has no class yet.
_HEAD = r"""% Drawn by svmviz: WIDTH by HEIGHT. Include it in a document that loads tikz, or compile it on its own.
\expandafter\ifx\csname @classoptionslist\endcsname\relax
  \documentclass{article}
  \usepackage[paperwidth=WIDTH, paperheight=HEIGHT, margin=0pt]{geometry}
  \usepackage{amsmath, amssymb, tikz}CHINESE
  \def\svmvizalone{\end{document}}
  \pagestyle{empty}\topskip=0pt\hfuzz=1pt\vfuzz=1pt
  \begin{document}\noindent
\fi
\begin{tikzpicture}[x=1mm, y=1mm, line join=round, inner sep=0pt, outer sep=0pt]
"""
_CHINESE = "\n" + r"  \ifdefined\Umathchar\IfFileExists{ctex.sty}{\usepackage{ctex}}{}\fi"
_FOOT = r"""
\end{tikzpicture}%
\csname svmvizalone\endcsname
"""


def source(page: Page, transparent: bool = False) -> str:
    layout, placed = page.layout, list(page.layout.placed(page.panels))
    first, pen = placed[0].picture, Pen(layout.scale)
    _name_colours(pen, first)
    paper = "" if transparent else f"[fill={pen.colour(first.background, 'paper')}]"
    pen.write(rf"\useasboundingbox{paper} (0,0) rectangle {pen.at(layout.size)};")
    for each in placed:
        pen.write("% The plane" if each.picture.axes else "% The diagram")
        pen.begin(f"shift={{{pen.at(each.corner)}}}")
        _picture(pen, each)
        _frame(pen, each, layout.style)
        pen.end()
    if layout.legend.keys and (keys := keys_of([each.picture for each in placed])):
        _legend(pen, layout, layout.legend.showing(keys), first)
    for paragraph in layout.paragraphs:
        colour = pen.colour(colour_of(paragraph, first.ink), paragraph.role)
        anchor = "anchor=north" + " west" * (paragraph.align == "left")
        style = pen.style(
            paragraph.role, pen.font(paragraph.font), f"text={colour}", anchor, f"align={paragraph.align}"
        )
        pen.node(style, np.subtract(paragraph.at, (0, 0.2 * paragraph.font)), paragraph.text, first.math)
    return _file(pen, layout)


def _name_colours(pen: Pen, picture: Picture) -> None:
    """The colours that an author is most likely to change get their names first."""
    pen.colour(picture.ink, "ink")
    classes = [shape for shape in picture.shapes if isinstance(shape, Marks) and shape.role == "points"]
    pen.colour(picture.background, "paper")
    tints = {shape.name: shape.fill for shape in picture.shapes if isinstance(shape, Area) and shape.role == "region"}
    for count, points in enumerate(classes, 1):
        for colour, purpose in ((points.fill, "class"), (tints.get(points.name), "region")):
            if colour:
                pen.colour(colour, f"{purpose} {count}")


def _picture(pen: Pen, placed: PlacedPicture) -> None:
    picture, page_scale = placed.picture, pen.scale
    view, size = picture.view, np.array(picture.size)
    origin, unit = np.array([view.x0, view.y0]), np.array([view.width, view.height]) / size
    pen.scale *= placed.zoom
    pen.begin()
    pen.write(rf"\clip (0,0) rectangle {pen.at(size)};")
    for shape in geometry.still_shapes(picture):
        pen.shape(in_pixels(shape, origin, unit, size))
    pen.end()
    pen.scale = page_scale


def _frame(pen: Pen, placed: PlacedPicture, style: Style) -> None:
    picture, (width, height) = placed.framed, placed.framed.size
    ink = f"text={pen.colour(picture.ink, 'ink')}"
    if title := frame.title_of(picture):
        heading = pen.style("panel title", pen.font(frame.TITLE_FONT), ink, "anchor=base", "align=center")
        pen.node(heading, (width / 2, height + frame.TITLE_PAD), title, picture.math)
    if not picture.axes:
        return
    quiet, thickness = pen.colour(frame.frame_colour(picture), "frame"), number(style.frame_width or pen.scale, 3)
    line = pen.style("frame", f"draw={quiet}", f"line width={thickness}bp", "line join=miter")
    if style.frame == "box":
        pen.write(rf"\draw[{line}] (0,0) rectangle {pen.at((width, height))};")
    elif style.frame == "open":
        pen.write(rf"\draw[{line}] {pen.at((0, height))} |- {pen.at((width, 0))};")
    view, sides = picture.view, ("below", "left")
    for axis, ruler in enumerate(frame.rulers(picture, style)):
        along, outwards = np.eye(2)[axis] * picture.size[axis], -np.eye(2)[1 - axis]
        low, high = view[2 * axis : 2 * axis + 2]
        for at, text in ruler.ticks.items() if style.ticks and placed.numbered[axis] else ():
            gap = f"{sides[axis]}={pen.points(frame.PAD + 0.2 * TYPE * (1 - axis))}"
            numeral = pen.style(f"{'xy'[axis]} number", pen.font(TYPE), f"text={quiet}", gap)
            tick = f"{pen.at(along * (at - low) / (high - low))} -- +{pen.at(outwards * frame.TICK)}"
            pen.write(rf"\draw[{line}] {tick} node[{numeral}] {{{tex.escaped(text)}}};")
        if ruler.name and placed.numbered[axis]:
            name = pen.style(f"{'xy'[axis]} name", pen.font(TYPE), ink, "align=center", "rotate=90" * axis)
            away = ruler.depth + frame.PAD + fonts.height(ruler.name, TYPE) / 2
            pen.node(name, along / 2 + outwards * away, ruler.name, picture.math)


def _legend(pen: Pen, layout: PageLayout, keys: legend.Arrangement, picture: Picture) -> None:
    size, font = np.array(keys.size), keys.font
    pen.write("% The legend")
    pen.begin(f"shift={{{pen.at(layout.legend_anchor + ((0, 1) - keys.held_at) * size)}}}")
    if keys.inside:
        box = pen.style("legend box", f"fill={pen.colour(picture.background, 'paper')}", "opacity=0.9")
        rim = legend.RIM * font * np.array([1, -1])
        pen.write(rf"\path[{box}] {pen.at(-rim)} rectangle {pen.at(size * (1, -1) + rim)};")
    half = np.array([legend.SAMPLE, legend.SAMPLE_HEIGHT]) * font / 2
    words = pen.style("legend", pen.font(font), f"text={pen.colour(picture.ink, 'ink')}", "anchor=west", "align=left")
    for key, text, start in zip(keys.keys, keys.texts, keys.starts, strict=True):
        for shape in legend.sample_shapes(key, np.add(start, (half[0], 0)), half):
            pen.shape(shape)
        if key.samples:
            pen.node(words, np.add(start, ((legend.SAMPLE + legend.PAD) * font, 0)), text, picture.math)
    pen.end()


def _file(pen: Pen, layout: PageLayout) -> str:
    """Everything is defined inside the picture, so nothing leaks into the document."""
    body = "\n".join(pen.lines)
    named = [rf"\definecolor{{{name}}}{{HTML}}{{{colour[1:]}}}" for colour, name in pen.colours.items()]
    styles = [r"\tikzset{", *(f"  {name}/.style={{{options}}}," for name, options in pen.styles.items()), "}"]
    width, height = (f"{pen.mm(length)}mm" for length in layout.size)
    chinese = any("\u4e00" <= character <= "\u9fff" for character in body)
    head = _HEAD.replace("WIDTH", width).replace("HEIGHT", height).replace("CHINESE", _CHINESE * chinese)
    return head + "".join(f"  {line}\n" for line in (*tex.definitions(body), *named, *styles)) + body + _FOOT
