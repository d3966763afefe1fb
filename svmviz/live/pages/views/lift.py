"""The kernel trick in three dimensions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from svmviz.analysis.lift import QUADRATIC, is_exact
from svmviz.course.lessons.formulas import mathml
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, words
from svmviz.live.pages.content import formula, picture
from svmviz.live.pages.views.subject import ROW, Subject, chart_control
from svmviz.picture.charts.lift import lift_chart
from svmviz.picture.charts.points import draw_machine
from svmviz.picture.shapes import Picture
from svmviz.picture.style.palette import PaletteChoice
from svmviz.scene.edits import fresh_kernel

_FEATURE_MAP = r"\varphi(x) = \gamma\,(x_1^2,\ \sqrt2\,x_1 x_2,\ x_2^2)"
_PLANE_SHARE = 0.4  # of a wide view's width
_STACKED_HEIGHT = 400  # pixels, of the box and of the plane


def show(subject: Subject) -> Iterator[Control]:
    """Yield the box. A full view also shows the same machine in the plane."""
    scene = subject.scene
    chart_in = partial(lift_chart, scene, subject.model, subject.machine)
    if not subject.full:
        yield chart_control(chart_in(subject.palette), "lift", subject.height, scene)
        return

    def draw(palette: PaletteChoice, size: tuple[float, float]) -> Picture:
        drawn = draw_machine(scene, subject.model, subject.machine, ("boundaries", "regions"), size, palette)
        return replace(drawn, legend=())  # The box has one.

    yield subject.toolbar(_explanation(subject), "lift", lambda palette: partial(draw, palette), chart_in)
    height = subject.height - 1.5 * ROW if subject.wide else _STACKED_HEIGHT
    box = chart_control(chart_in(subject.palette), "lift", height, scene)
    drawn = draw(subject.palette, subject.plane_size(_PLANE_SHARE, height))
    plane = picture(drawn, "lift-plane", _("The same machine in the plane"))
    figures = [(plane, _PLANE_SHARE), (box, 1 - _PLANE_SHARE)]
    yield subject.beside(*(figures if subject.wide else reversed(figures)))


def _explanation(subject: Subject) -> Iterator[Control]:
    """Yield words on whether the picture is the true feature space. If not, offer the kernel for which it is."""
    if is_exact(subject.machine.f.kernel):
        yield formula(mathml(_FEATURE_MAP), "feature-map")
        yield words(_("This lift is exact. It sends x and −x to one place, so it suits rings and XOR around 0."))
        return
    yield words(
        _(
            "The height here is the machine's own f(x), not a feature. "
            "The kernel (γ x·z)² has a true feature space of just three dimensions."
        )
    )
    yield subject.offer("use-quadratic", _("Use that kernel"), **fresh_kernel(QUADRATIC["kernel"]) | QUADRATIC)
