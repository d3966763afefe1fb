"""A page as a tikzpicture, laid out just as Matplotlib's is. Its text takes the document's fonts."""

from collections.abc import Sequence
from string import Template

import numpy as np

from svmviz.paint import geometry
from svmviz.paint.layout import frame, legend
from svmviz.paint.layout.arrangement import PageLayout, PageText, PlacedPicture
from svmviz.paint.layout.panels import Panel, keys_of
from svmviz.paint.mpl.page import colour_of
from svmviz.paint.paper import TYPE
from svmviz.paint.style import Style
from svmviz.paint.text import fonts, tex
from svmviz.paint.tikz.pen import Pen, in_pixels, number
from svmviz.picture.shapes import Area, Marks, Picture
from svmviz.progress import report_progress

# The preamble is read only if the file is compiled on its own: only then has no class been loaded yet.
_FILE = Template(r"""% Drawn by svmviz: $width by $height. Include it in a document that loads tikz, or compile it on its own.
\expandafter\ifx\csname @classoptionslist\endcsname\relax
  \documentclass{article}
  \usepackage[paperwidth=$width, paperheight=$height, margin=0pt]{geometry}
  \usepackage{amsmath, amssymb, tikz}$font_packages
  \def\svmvizalone{\end{document}}
  \pagestyle{empty}\topskip=0pt\hfuzz=1pt\vfuzz=1pt
  \begin{document}\noindent
\fi
% Some of babel's languages turn punctuation into commands. Inside this group it is punctuation again.
\begingroup$plain_punctuation
\begin{tikzpicture}[x=1mm, y=1mm, line join=round, inner sep=0pt, outer sep=0pt]
$body
\end{tikzpicture}\endgroup
\csname svmvizalone\endcsname
""")  # noqa: E501
_PLAIN_PUNCTUATION = "".join(rf"\catcode{ord(sign)} 12 " for sign in "!\"',-.:;<=>?`|") + "%"
_FOR_CHINESE = r"""
  \ifdefined\Umathchar\IfFileExists{ctex.sty}{\usepackage{ctex}}{}\fi"""
_FOR_CYRILLIC = r"""
  \ifdefined\Umathchar
    \usepackage{fontspec}
    \IfFontExistsTF{cmunrm.otf}{\setmainfont{cmunrm.otf}}{\IfFontExistsTF{DejaVu Sans}{\setmainfont{DejaVu Sans}}{}}
  \else
    \IfFileExists{t2aenc.def}{\usepackage[T2A,OT1]{fontenc}}{}
  \fi"""


def source(panels: Sequence[Panel], layout: PageLayout, transparent: bool = False) -> str:
    """Return the text of a .tex file that draws these panels."""
    placed_pictures = list(layout.placed(panels))
    first = placed_pictures[0].picture
    pen = Pen(layout.scale)
    _name_colours(pen, first)
    fill = "" if transparent else f"[fill={pen.colour(first.background, 'paper')}]"
    pen.write(rf"\useasboundingbox{fill} (0,0) rectangle {pen.at(layout.size)};")
    for placed in placed_pictures:
        report_progress()
        pen.write("% The plane" if placed.picture.axes else "% The diagram")
        pen.begin(f"shift={{{pen.at(placed.corner)}}}")
        _shapes(pen, placed)
        _panel_title(pen, placed.framed, placed.title)
        if placed.picture.axes:
            _frame(pen, placed, layout.style)
        pen.end()
    keys = keys_of([placed.picture for placed in placed_pictures])
    if layout.legend.keys and keys:
        _legend(pen, layout, layout.legend.showing(keys), first)
    for paragraph in layout.paragraphs:
        _paragraph(pen, paragraph, first)
    return _file(pen, layout)


def _name_colours(pen: Pen, picture: Picture) -> None:
    """Name first the colours that an author is most likely to change, so that they get the plainest names."""
    pen.colour(picture.ink, "ink")
    pen.colour(picture.background, "paper")
    classes = [shape for shape in picture.shapes if isinstance(shape, Marks) and shape.role == "points"]
    tints = {shape.name: shape.fill for shape in picture.shapes if isinstance(shape, Area) and shape.role == "region"}
    for count, points in enumerate(classes, 1):
        if points.fill:
            pen.colour(points.fill, f"class {count}")
        if tint := tints.get(points.name):
            pen.colour(tint, f"region {count}")


def _shapes(pen: Pen, placed: PlacedPicture) -> None:
    """Write a picture's shapes, clipped to its frame."""
    picture = placed.picture
    view = picture.view
    size = np.array(picture.size)
    origin = np.array([view.x0, view.y0])
    unit = np.array([view.width, view.height]) / size
    pen.begin()
    with pen.zoomed(placed.zoom):
        pen.write(rf"\clip (0,0) rectangle {pen.at(size)};")
        for shape in geometry.still_shapes(picture):
            pen.shape(in_pixels(shape, origin, unit, size))
    pen.end()


def _ink(pen: Pen, picture: Picture) -> str:
    return f"text={pen.colour(picture.ink, 'ink')}"


def _panel_title(pen: Pen, picture: Picture, title: frame.Title) -> None:
    if title.text:
        width, height = picture.size
        style = pen.style("panel title", pen.font(title.font), _ink(pen, picture), "anchor=base", "align=center")
        pen.node(style, (width / 2, height + frame.TITLE_PAD), title.text, picture.math)


def _frame(pen: Pen, placed: PlacedPicture, style: Style) -> None:
    """Write a plane's frame, and the ticks and the name of each axis that is numbered."""
    picture = placed.framed
    width, height = picture.size
    colour = pen.colour(frame.frame_colour(picture), "frame")
    thickness = number(style.frame_width or pen.scale, 3)
    line = pen.style("frame", f"draw={colour}", f"line width={thickness}bp", "line join=miter")
    if style.frame == "box":
        pen.write(rf"\draw[{line}] (0,0) rectangle {pen.at((width, height))};")
    elif style.frame == "open":
        pen.write(rf"\draw[{line}] {pen.at((0, height))} |- {pen.at((width, 0))};")
    for axis, ruler in enumerate(frame.rulers(picture, style)):
        if placed.numbered[axis]:
            if style.ticks:
                _ticks(pen, picture, axis, ruler, line)
            _axis_name(pen, picture, axis, ruler)


def _ticks(pen: Pen, picture: Picture, axis: int, ruler: frame.Ruler, line_style: str) -> None:
    """Write the ticks of one axis: 0 is x, and 1 is y."""
    view = picture.view
    width, height = picture.size
    gap = f"below={pen.points(frame.PAD + 0.2 * TYPE)}" if axis == 0 else f"left={pen.points(frame.PAD)}"
    colour = pen.colour(frame.frame_colour(picture), "frame")
    style = pen.style(f"{'xy'[axis]} number", pen.font(TYPE), f"text={colour}", gap)
    for value, label in ruler.ticks.items():
        if axis == 0:
            tick = f"{pen.at((width * (value - view.x0) / view.width, 0))} -- +{pen.at((0, -frame.TICK))}"
        else:
            tick = f"{pen.at((0, height * (value - view.y0) / view.height))} -- +{pen.at((-frame.TICK, 0))}"
        pen.write(rf"\draw[{line_style}] {tick} node[{style}] {{{tex.escaped(label)}}};")


def _axis_name(pen: Pen, picture: Picture, axis: int, ruler: frame.Ruler) -> None:
    """Write the name of one axis beyond its ticks. `axis` is 0 for x and 1 for y."""
    if not ruler.name:
        return
    width, height = picture.size
    away = ruler.depth + frame.PAD + fonts.height(ruler.name, TYPE) / 2
    turn = "" if axis == 0 else "rotate=90"
    style = pen.style(f"{'xy'[axis]} name", pen.font(TYPE), _ink(pen, picture), "align=center", turn)
    pen.node(style, (width / 2, -away) if axis == 0 else (-away, height / 2), ruler.name, picture.math)


def _legend(pen: Pen, layout: PageLayout, arrangement: legend.Arrangement, picture: Picture) -> None:
    """Write the legend's samples and texts. `picture` gives it its colours."""
    size = np.array(arrangement.size)
    font = arrangement.font
    top_left = layout.legend_anchor + ((0, 1) - arrangement.held_at) * size
    pen.write("% The legend")
    pen.begin(f"shift={{{pen.at(top_left)}}}")
    if arrangement.inside:
        box = pen.style("legend box", f"fill={pen.colour(picture.background, 'paper')}", "opacity=0.9")
        rim = legend.RIM * font * np.array([1, -1])
        pen.write(rf"\path[{box}] {pen.at(-rim)} rectangle {pen.at(size * (1, -1) + rim)};")
    half_sample = np.array([legend.SAMPLE, legend.SAMPLE_HEIGHT]) * font / 2
    style = pen.style("legend", pen.font(font), _ink(pen, picture), "anchor=west", "align=left")
    for key, text, start in zip(arrangement.keys, arrangement.texts, arrangement.starts, strict=True):
        centre = np.add(start, (half_sample[0], 0))
        with pen.zoomed(arrangement.zoom):
            for shape in legend.sample_shapes(key, centre / arrangement.zoom, half_sample / arrangement.zoom):
                pen.shape(shape)
        if key.samples:
            pen.node(style, np.add(start, ((legend.SAMPLE + legend.PAD) * font, 0)), text, picture.math)
    pen.end()


def _paragraph(pen: Pen, paragraph: PageText, picture: Picture) -> None:
    colour = pen.colour(colour_of(paragraph, picture.ink), paragraph.role)
    anchor = "anchor=north west" if paragraph.align == "left" else "anchor=north"
    style = pen.style(paragraph.role, pen.font(paragraph.font), f"text={colour}", anchor, f"align={paragraph.align}")
    pen.node(style, np.subtract(paragraph.at, (0, 0.2 * paragraph.font)), paragraph.text, picture.math)


def _file(pen: Pen, layout: PageLayout) -> str:
    """Return the whole file. Everything is defined inside the picture, so nothing leaks into the document."""
    commands = "\n".join(pen.lines)
    declarations = tex.definitions(commands)
    declarations += [rf"\definecolor{{{name}}}{{HTML}}{{{colour[1:]}}}" for colour, name in pen.colours.items()]
    declarations += [r"\tikzset{", *(f"  {name}/.style={{{options}}}," for name, options in pen.styles.items()), "}"]
    font_packages = ""
    if tex.CHINESE.search(commands):
        font_packages += _FOR_CHINESE
    if tex.CYRILLIC.search(commands):
        font_packages += _FOR_CYRILLIC
    return _FILE.substitute(
        width=f"{pen.mm(layout.size[0])}mm",
        height=f"{pen.mm(layout.size[1])}mm",
        font_packages=font_packages,
        plain_punctuation=_PLAIN_PUNCTUATION,
        body="".join(f"  {line}\n" for line in declarations) + commands,
    )
