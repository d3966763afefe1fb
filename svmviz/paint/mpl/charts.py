"""Paints a Chart with Matplotlib, for print. Nothing is rasterized."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, Normalize, TwoSlopeNorm, to_rgba
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from svmviz.numerals import short
from svmviz.paint.layout import frame
from svmviz.paint.layout.panels import Drawing
from svmviz.paint.options import Options
from svmviz.paint.paper import TYPE
from svmviz.paint.text import fonts
from svmviz.picture.charts.chart import BOX, Axis, Bars, Chart, Cloud, Curves, HeatMap, Space
from svmviz.picture.style.markers import OUTLINES
from svmviz.picture.style.palette import Palette, blend

_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-.", "none": "none"}
# The height that suits each kind of plot, as a share of its width.
_PLOT_SHAPES = {Curves: 1.0, Bars: 0.85, HeatMap: 0.8, Space: 0.8}


def chart_panels(chart: Chart, options: Options) -> list[Drawing]:
    """Return the chart as panels for a page. On narrow paper it has one column fewer."""
    if not options.narrow or chart.columns == 1:
        return [chart_panel(chart, options)]
    if chart.columns > 2:
        return [chart_panel(replace(chart, columns=chart.columns - 1), options)]
    return [chart_panel(Chart((plot,), chart.palette), options) for plot in chart.plots]


def chart_panel(chart: Chart, options: Options) -> Drawing:
    """Return the whole chart as one panel."""
    shape = _PLOT_SHAPES[type(chart.plots[0])] * chart.rows / chart.columns
    return Drawing(lambda subfigure: paint_chart(subfigure, chart, options), shape)


def paint_chart(figure: Figure | SubFigure, chart: Chart, options: Options) -> None:
    """Fill a figure or subfigure. Its layout should be "constrained"."""
    for number, plot in enumerate(chart.plots, 1):
        kind: dict[str, Any] = {"projection": "3d", "computed_zorder": False} if isinstance(plot, Space) else {}
        ax: Any = figure.add_subplot(chart.rows, chart.columns, number, facecolor="none", **kind)
        pen = _ChartPen(ax, chart.palette, options)
        _PAINTERS[type(plot)](pen, plot)
        pen.axis(ax.xaxis, plot.x, ax.set_xscale, ax.set_xlim)
        pen.axis(ax.yaxis, plot.y, ax.set_yscale, ax.set_ylim)
        room = 0.9 * figure.bbox.width * 72 / ax.get_figure(root=True).dpi / chart.columns
        larger = frame.TITLE_FONT / TYPE
        pen.write(ax.title, fonts.wrap(plot.title, larger * pen.font_size, room), larger)
        pen.legend()


class _ChartPen:
    """The Axes of one plot, with what every kind of plot needs: texts, axes, a frame and a legend."""

    def __init__(self, ax: Any, palette: Palette, options: Options) -> None:
        self.ax = ax
        self.palette = palette
        self.style = options.style
        self.font_size = TYPE * options.paper.scale
        self.small = 1.0 if options.paper.exact_type else 0.85  # the size of numbers and keys, beside that of names
        self.keys: list[tuple[Any, str]] = []  # the legend's artists and names

    def write(self, label: Text, text: str, size: float = 1.0, colour: str = "") -> None:
        label.set(color=colour or self.palette.ink, **fonts.typeset(text, size * self.font_size))

    def axis(self, drawn: Any, axis: Axis, set_scale: Callable[..., Any], set_span: Callable[..., Any]) -> None:
        """Give the Matplotlib axis `drawn` the scale, the ticks, the range and the name of a chart's `axis`.

        `set_scale` and `set_span` are the methods of its Axes for that direction, such as set_xscale and set_xlim.
        """
        if axis.log:
            set_scale("log")
            drawn.set_minor_locator(NullLocator())
        else:
            drawn.set_major_locator(MaxNLocator(3 if self.ax.name == "3d" else 5, steps=[1, 2, 5, 10]))
        drawn.set_major_formatter(FuncFormatter(lambda value, _place: short(value, 6)))
        if axis.ticks:
            drawn.set_ticks([at for at, _text in axis.ticks], [fonts.typeset(t, 1)["text"] for _at, t in axis.ticks])
            for label, (_at, text) in zip(drawn.get_ticklabels(), axis.ticks, strict=True):
                self.write(label, text)
        if axis.span:
            set_span(*axis.span)
        self.write(drawn.label, axis.name)
        size = self.small * self.font_size
        drawn.set_tick_params(color=self.palette.faint, labelcolor=self.palette.muted, labelsize=size)

    def frame(self) -> None:
        """Draw two axes and a grid, unless the style says otherwise. A chart always keeps its numbers."""
        named = self.style.model_fields_set
        sides = frame.SIDES[self.style.frame if "frame" in named else "open"]
        for side, spine in self.ax.spines.items():
            spine.set(color=self.palette.faint, visible=side in sides)
        if self.style.grid or "grid" not in named:
            self.ax.grid(color=blend(self.palette.ink, self.palette.background, share=0.88), linewidth=0.6)
        self.ax.set_axisbelow(True)

    def legend(self) -> None:
        """Add the legend. Unless the style places it, it stands inside the plot if it is short, and else below."""
        keys = [(artist, name) for artist, name in self.keys if name]
        wanted = self.style.legend
        if not keys or wanted == "none":
            return
        place: dict[str, Any] = {"loc": "best" if wanted == "auto" else wanted}
        if wanted == "right":
            place = {"loc": "upper left", "bbox_to_anchor": (1.12 if self.ax.name == "3d" else 1, 1)}
        elif wanted == "below" or (wanted == "auto" and len(keys) > 2):
            drop = ScaledTranslation(0, -3.1 * self.font_size / 72, self.ax.get_figure(root=True).dpi_scale_trans)
            place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": self.ax.transAxes + drop}
            place["ncols"] = 2 + len(keys) // 8 if self.ax.name == "3d" else 1
        box = {"facecolor": self.palette.background, "edgecolor": "none", "fontsize": self.small * self.font_size}
        shown = self.ax.legend([artist for artist, _name in keys], ["key"] * len(keys), **box, **place)
        for label, (_artist, name) in zip(shown.get_texts(), keys, strict=True):
            self.write(label, name, self.small)


def _curves(pen: _ChartPen, plot: Curves) -> None:
    """Draw each series as a line, and an upright dotted line at the current value if the plot has one."""
    pen.frame()
    width = pen.style.line_width or pen.font_size / 5.5
    for series in plot.series:
        style = {"color": series.colour, "linestyle": _DASHES[series.dash], "marker": "o" if series.dots else ""}
        (line,) = pen.ax.plot(series.x, series.y, linewidth=width, markersize=pen.font_size / 3, **style)
        pen.keys.append((line, series.name))
    if plot.here:
        x, name = plot.here
        pen.keys.append((pen.ax.axvline(x, color=pen.palette.muted, linewidth=1, ls=":"), name))


def _bars(pen: _ChartPen, plot: Bars) -> None:
    pen.frame()
    pen.ax.use_sticky_edges = False
    pen.ax.axhline(0, color=pen.palette.muted, linewidth=0.8)
    for series in plot.series:
        pen.keys.append((pen.ax.bar(series.x, series.y, color=series.colour), series.name))


def _heat_map(pen: _ChartPen, plot: HeatMap) -> None:
    """Draw a matrix as coloured cells, with their texts, their frames and a colour bar."""
    rows, columns = plot.values.shape
    colours = LinearSegmentedColormap.from_list("", plot.colours, N=48)  # a colour bar of 50 or more is rasterized
    edges = np.arange(columns + 1) - 0.5, np.arange(rows + 1) - 0.5
    scale = Normalize(*plot.scale.span or ())
    cells = pen.ax.pcolormesh(*edges, plot.values, cmap=colours, norm=scale, edgecolors="face", linewidth=0.2)
    pen.ax.spines[:].set_visible(False)
    for column, row, text, colour in plot.texts:
        pen.write(pen.ax.text(column, row, "", ha="center", va="center"), text, 0.85, colour)
    for column, row in plot.framed:
        pen.ax.add_patch(
            Rectangle((column - 0.5, row - 0.5), 1, 1, fill=False, ec=pen.palette.ink, lw=2, clip_on=False)
        )
    bar = pen.ax.figure.colorbar(cells, ax=pen.ax, aspect=30, pad=0.02)
    bar.outline.set_visible(False)
    bar.solids.set_edgecolor("face")
    pen.axis(bar.ax.yaxis, plot.scale, bar.ax.set_yscale, bar.ax.set_ylim)


def _space(pen: _ChartPen, plot: Space) -> None:
    """Draw a plot in three dimensions: its surface, its paths, its points and its flat polygons."""
    ax = pen.ax
    palette = pen.palette
    if sheet := plot.sheet:
        colours = LinearSegmentedColormap.from_list("", sheet.colours)
        scale = TwoSlopeNorm(0, min(sheet.z.min(), -1), max(sheet.z.max(), 1))
        ax.plot_surface(*np.meshgrid(sheet.xs, sheet.ys), sheet.z, cmap=colours, norm=scale, alpha=0.6, linewidth=0)
    for path in plot.paths:
        ax.plot(*path.T, color=palette.ink, linewidth=pen.style.line_width or 1.6, zorder=3)
    for cloud in plot.clouds:
        _cloud(pen, cloud)
    for flat in plot.flats:
        polygon = Poly3DCollection([flat.corners], facecolors=to_rgba(flat.colour, 0.18), edgecolors=flat.colour)
        polygon.set(linewidth=0.8, zorder=2)
        ax.add_collection3d(polygon)
        pen.keys.append((polygon, flat.name))
    for drawn in (ax.xaxis, ax.yaxis, ax.zaxis):
        drawn.set_pane_color(to_rgba(palette.ink, 0.03))
        drawn.line.set_color(palette.faint)
        drawn.set_tick_params(pad=-2)
        drawn.labelpad = pen.font_size - 11
    ax.grid(False)
    pen.axis(ax.zaxis, plot.z, ax.set_zscale, ax.set_zlim)
    ax.view_init(*plot.eye)
    ax.set_box_aspect(BOX, zoom=0.88)  # the layout makes no room for the name of the upright axis


def _cloud(pen: _ChartPen, cloud: Cloud) -> None:
    """Draw points in three dimensions, as filled markers or as rings."""
    outline = OUTLINES[cloud.marker]
    marker = Path(np.vstack([outline, outline[:1]]), closed=True)
    width = 2 * (pen.style.marker_size or 0.55 * pen.font_size) * np.abs(outline).max()
    if cloud.ring:
        look = {"s": (width * 1.8) ** 2, "facecolors": "none", "edgecolors": cloud.colour}
    else:
        look = {"s": width**2, "facecolors": cloud.colour, "edgecolors": pen.palette.background}
    points = pen.ax.scatter(*cloud.at.T, marker=marker, linewidths=0.5, depthshade=False, zorder=4, **look)
    pen.keys.append((points, cloud.name))


_PAINTERS: dict[type, Callable[[_ChartPen, Any], None]] = {
    Curves: _curves,
    Bars: _bars,
    HeatMap: _heat_map,
    Space: _space,
}
