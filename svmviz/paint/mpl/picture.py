"""Paints a Picture's shapes on Matplotlib Axes. Each style is given outright, so rcParams play no part."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import IdentityTransform, Transform, offset_copy

from svmviz.arrays import Floats
from svmviz.paint import geometry
from svmviz.paint.text import fonts
from svmviz.picture.shapes import SUBSCRIPT, Area, Line, Marks, Picture, Text
from svmviz.picture.style.markers import OUTLINES

# Matplotlib's own arithmetic for equal scales stops at views this small.
_SMALLEST_EQUAL = 1e-30


def paint(ax: Axes, picture: Picture, scale: float = 0.75) -> None:
    """Fill the Axes with the picture, at `scale` points to each of its pixels. Each artist's label is its role."""
    view = picture.view
    unit = np.divide((view.width, view.height), picture.size)
    brush = Brush(ax.transData, np.array([view.x0, view.y0]), unit, scale)
    for depth, shape in enumerate(geometry.still_shapes(picture)):
        for artist in _label_artists(ax, brush, shape) if isinstance(shape, Text) else brush.artists(shape):
            # Under the frame, and under whatever the user plots afterwards.
            artist.set(zorder=0.6 + 0.3 * depth / len(picture.shapes), label=f"_{shape.role}", in_layout=False)
            ax.add_artist(artist)
            artist.set_clip_box(ax.bbox)
    ax.set(xlim=(view.x0, view.x1), ylim=(view.y0, view.y1))
    if min(view.width, view.height) > _SMALLEST_EQUAL:
        ax.set_aspect(1 / picture.aspect if picture.axes else unit[0] / unit[1], adjustable="box")
    else:
        ax.set_box_aspect(picture.size[1] / picture.size[0])
    if not picture.axes:
        ax.set_axis_off()


@dataclass(frozen=True)
class Brush:
    """Turns shapes into Matplotlib artists, for a plane or for a sample in its legend."""

    transform: Transform  # from the shapes' coordinates to the display
    origin: Floats  # where hatching starts
    unit: Floats  # a pixel's width and height, in the shapes' coordinates
    scale: float  # points to a pixel

    def artists(self, shape: Area | Line | Marks) -> Iterator[Artist]:
        """Yield the Matplotlib artists that draw one shape. An empty shape has none."""
        if isinstance(shape, Area) and shape.rings:
            yield from self._area(shape)
        elif isinstance(shape, Line) and shape.paths:
            yield from self._line(shape)
        elif isinstance(shape, Marks) and len(shape.at):
            yield self._marks(shape)

    def _marks(self, marks: Marks) -> Artist:
        """Return one artist that draws the same marker at each of the points."""
        if marks.marker == "circle":
            path = Path.circle(radius=0.5)
        else:
            outline = OUTLINES[marks.marker]
            path = _path([np.vstack([outline, outline[:1]])], closed=True)
        size = marks.size if marks.scales is None else marks.size * marks.scales
        return self.stamp(path, marks.at, size, marks.fill, marks.stroke, marks.width, marks.opacity)

    def _area(self, area: Area) -> Iterator[Artist]:
        """Yield the artists of an area: its fill, and the lines of each hatching, clipped to its outline."""
        outline = _path(area.rings, closed=True)
        if area.fill:
            yield self._filled(outline, area.fill, area.opacity)
        for symbol in area.hatch:
            lines = _path(list(geometry.hatch_lines(symbol, area.rings, self.origin, self.unit)))
            style = geometry.HATCHES[symbol]
            hatch = self._stroked(lines, area.hatch_colour, style.width, area.opacity, style.dash, "round")
            hatch.set_clip_path(outline, self.transform)
            yield hatch

    def _line(self, line: Line) -> Iterator[Artist]:
        shafts, heads = geometry.arrow_parts(line, self.unit)
        cap = "butt" if line.dash else "round"
        yield self._stroked(_path(shafts), line.colour, line.width, line.opacity, line.dash, cap)
        if heads:
            yield self._filled(_path(heads, closed=True), line.colour, line.opacity)

    def _filled(self, path: Path, colour: str, opacity: float) -> PathPatch:
        # A hairline of the same colour closes the seam that anti-aliasing leaves between neighbours.
        seam = 0.4 * self.scale if opacity == 1 else 0
        face = to_rgba(colour, opacity)
        return PathPatch(path, fc=face, ec=face, lw=seam, joinstyle="round", transform=self.transform, snap=False)

    def _stroked(
        self, path: Path, colour: str, width: float, opacity: float, dash: tuple[float, ...], cap: str
    ) -> PathPatch:
        """Return the path as a line. `width` and `dash` are in the picture's pixels, and `cap` styles its ends."""
        return PathPatch(
            path,
            fill=False,
            edgecolor=to_rgba(colour, opacity),
            linewidth=width * self.scale,
            linestyle=(0, [length / width for length in dash]) if dash else "solid",
            capstyle=cap,
            joinstyle="round",
            transform=self.transform,
            snap=False,
        )

    def stamp(
        self,
        path: Path,
        at: Floats,
        size: float | Floats,
        fill: str | None,
        edge: str | None,
        width: float,
        opacity: float,
    ) -> PathCollection:
        """Return an artist with a copy of the path, enlarged to `size` pixels, at each place."""
        return PathCollection(
            [path],
            sizes=np.atleast_1d(size * self.scale) ** 2,
            offsets=at,
            offset_transform=self.transform,
            transform=IdentityTransform(),
            facecolors=to_rgba(fill, opacity) if fill else "none",
            edgecolors=to_rgba(edge, opacity) if edge else "none",
            linewidths=width * self.scale if edge else 0,
            snap=False,
        )


def _path(parts: list[Floats], closed: bool = False) -> Path:
    """Return one Path that holds all these lines, or all these rings if they are closed."""
    starts = np.cumsum([0, *map(len, parts)])
    codes = np.full(starts[-1], Path.LINETO)
    codes[starts[:-1]] = Path.MOVETO
    if closed:
        codes[starts[1:] - 1] = Path.CLOSEPOLY
    return Path(np.vstack(parts), codes)


class _LabelPiece(NamedTuple):
    """A part of a label that is set in one size."""

    words: str
    size: float  # points
    italic: bool = False
    rise: float = 0.0  # of its baseline, in multiples of the label's size


def _label_artists(ax: Axes, brush: Brush, text: Text) -> Iterator[Artist]:
    """Yield a label's box and its pieces. A subscript is its own piece, so that no name passes through mathtext."""
    size = text.size * brush.scale
    pieces = [
        _LabelPiece(text.text, size, text.italic),
        _LabelPiece(text.sub, SUBSCRIPT * size, rise=-0.2),
        _LabelPiece(text.tail, size),
    ]
    with fonts.using(math=bool(text.runs)):
        widths = [fonts.width(piece.words, piece.size, text.bold, piece.italic) for piece in pieces]
        styles = [fonts.typeset(piece.words, piece.size, text.bold, piece.italic) for piece in pieces]

    if text.background or text.border:
        box_width, box_height = text.box
        if not text.border:  # such a box only keeps lines off the letters, so in a narrow font it covers less
            box_width = min(box_width, sum(widths) / brush.scale + 0.6 * text.size)
        box = _path([geometry.rounded_box(box_width, box_height)], closed=True)
        yield brush.stamp(
            box, np.array([text.at]), size=1.0, fill=text.background, edge=text.border, width=1.2, opacity=1.0
        )

    left = -sum(widths) / 2
    baseline = -0.28 if text.sub else -0.36
    for piece, width, style in zip(pieces, widths, styles, strict=True):
        if piece.words:
            shifted = offset_copy(
                ax.transData, ax.get_figure(root=True), left, (baseline + piece.rise) * size, "points"
            )
            yield TextArtist(*text.at, color=text.colour, va="baseline", transform=shifted, **style)
        left += width
