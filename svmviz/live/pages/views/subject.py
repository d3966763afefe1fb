"""What a view is given, and the controls that several views share."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from svmviz.analysis.subject import NO_MACHINE, chosen_machine
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Apply, Context, Control, button, group, words
from svmviz.live.models import model_of
from svmviz.live.pages.content import notice, prose
from svmviz.live.pages.export import downloads
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.paint.plotly.charts import chart_figures
from svmviz.picture.charts.chart import Chart
from svmviz.scene import Scene
from svmviz.scene.scene import problem_of

# All of these are in pixels.
ROW = 44  # a row of buttons, with the gap under it
_WIDE = 720  # from this width on, two figures stand side by side
_WIDE_IF_LOW = 480
_MIN_HEIGHT = 300
_MIN_PHONE_HEIGHT = 380
_MAX_HEIGHT = 900
_GAP = 24  # between two figures
_LEGEND = 44  # two lines under a plane


@dataclass(frozen=True)
class Subject:
    """The machine that a view looks inside, and the room that the view has."""

    context: Context
    model: Model
    machine: Machine  # for a joint strategy, the boundary between two classes

    @property
    def scene(self) -> Scene:
        return self.context.scene

    @property
    def palette(self) -> str:
        return self.context.palette

    @property
    def full(self) -> bool:
        """Whether the view has a page to itself. Otherwise it stands beside a lesson's plane."""
        return bool(self.context.query.get("full"))

    @property
    def wide(self) -> bool:
        return is_wide(self.context)

    @property
    def height(self) -> float:
        return height_of(self.context)

    def plane_size(self, share: float, height: float) -> tuple[float, float]:
        """Return the size at which to draw a plane that takes this height, and this share of a wide view's width."""
        width = share * (self.context.width - _GAP) if self.wide else self.context.width
        return width, max(height - _LEGEND, 120)

    def offer(self, name: str, label: str, **changes: Any) -> Control:
        """Return a button that changes the scene's settings."""
        return button(name, label, lambda: self.scene.replace(**changes), look="compact")

    def not_for_joint(self) -> Iterator[Control]:
        """Yield what stands in place of a view that needs a two-class machine, when the strategy is a joint one."""
        yield notice(_(NO_MACHINE), name="refusal")
        yield self.offer("use-ovo", _("Switch to one-vs-one"), strategy="ovo")

    def toolbar(self, controls: Iterable[Control], file_name: str, *parts: Any) -> Control:
        """Return a view's first row. A full view ends it with Download, which saves the parts side by side.

        A part is a function from a palette to a Chart, or to a function from a size to a Picture.
        """
        row = list(controls)
        if self.full and parts:
            row.append(downloads(self.context, file_name, *parts))
        return group("row", "view-tools", row, look="view-tools")

    def beside(self, *figures: tuple[Control, float]) -> Control:
        """Return figures side by side, each with its share of the width. In a narrow view they are stacked."""
        shared = [replace(figure, more=figure.more | {"share": share}) for figure, share in figures]
        return group("split" if self.wide else "column", "figures", shared)


def is_wide(context: Context) -> bool:
    """Return whether two figures should stand side by side. They do also in a low place, as in present mode."""
    is_low = not context.narrow and context.width >= _WIDE_IF_LOW and context.height < context.width
    return context.width >= _WIDE or is_low


def height_of(context: Context) -> float:
    """Return the height in pixels that a view should fill."""
    least = _MIN_PHONE_HEIGHT if context.narrow else _MIN_HEIGHT
    return min(max(context.height, least), _MAX_HEIGHT)


def with_subject(context: Context, show: Callable[[Subject], Iterable[Control]]) -> Iterator[Control]:
    """Train the scene, and yield the controls that `show` makes for it. If either refuses, yield the reason."""
    scene = context.scene
    try:
        model = model_of(scene).showing(scene)
    except SvmVizError as refusal:
        yield notice(str(refusal), "warning", name="refusal")
        if math.isinf(scene.settings.C):
            yield button("use-soft", _("Use a soft margin, C = 1"), lambda: scene.replace(C=1), look="compact")
        return
    try:
        yield from show(Subject(context, model, chosen_machine(scene, model)))
    except SvmVizError as refusal:
        yield notice(str(refusal), "warning", name="refusal")


def chart_control(chart: Chart, name: str, height: float, scene: Scene, apply: Apply | None = None) -> Control:
    """Return a chart whose rows of plots share this height. With `apply`, a click sends "x,y"."""
    more = {
        "figures": chart_figures(chart, scene.math),
        "columns": chart.columns,
        "plotHeight": int(height // chart.rows),
        "clickable": apply is not None,
        "notes": {
            "failed": _("The charts could not be loaded. Check the connection, and reload the page."),
            "still": _("This browser has no WebGL, so the box cannot be turned."),
        },
    }
    return Control("chart", name, apply=apply, more=more)


def clicked_point(text: str) -> tuple[float, float]:
    """Read the "x,y" that a click on a chart or on a picture sends."""
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise SvmVizError(_("That click could not be read. Click again."))
    return x, y


def problem_digest(scene: Scene, *others: object) -> str:
    """Return a short text that is equal, in any process, for scenes that train the same model.

    It also changes with `others`.
    """
    points_hash, classes, settings = problem_of(scene)
    facts = (points_hash, classes, repr(settings), others)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def labelled_number(name: str, label: str, value: str) -> Control:
    """Return one number in large type, under its label."""
    return group("column", name, [words(label), prose(value, f"{name}-value")], look="figure")
