"""The pages of each thing that can be exported: one function for each of options.SUBJECTS.

Each trains at once, and returns pages that are laid out only when they are asked for. So nobody waits for the lock
on Matplotlib while someone else's machines are solved.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure

from svmviz.errors import SvmVizError
from svmviz.export.accuracy import accuracies
from svmviz.export.exercises import Exercise
from svmviz.i18n import _
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.paint.layout.arrangement import lay_out
from svmviz.paint.layout.panels import Panel, Size, keys_of
from svmviz.paint.mpl.charts import chart_panel
from svmviz.paint.mpl.page import Page
from svmviz.paint.options import Options
from svmviz.picture import plane
from svmviz.picture.build_up import build_up
from svmviz.picture.charts.chart import Space
from svmviz.picture.charts.lift import lift_chart
from svmviz.picture.comparison import panel_scenes
from svmviz.picture.diagrams.network import draw_network
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.shapes import Area, Key, Picture
from svmviz.scene import Scene

Pages = Iterator[Page | Figure]
Trainer = Callable[[Scene], Model]


def plane_panel(scene: Scene, model: Model | None, options: Options) -> Callable[[Size], Picture]:
    """The scene's plane. Its title is left for the page to show."""
    return lambda size: replace(plane.draw(scene, model, size, options.palette), title="")


def page_of(
    panels: Sequence[Panel], options: Options, title: str, columns: int = 0, caption: str = ""
) -> Iterator[Page]:
    yield Page(panels, lay_out(panels, options.paper, title, columns, caption=caption, style=options.style))


def offered(scene: Scene) -> list[str]:
    """The subjects that the scene's strategy has."""
    rule = STRATEGIES[scene.settings.strategy]
    lacking = ["diagram", "plane+diagram"] * (not rule.diagram) + ["lift", "network"] * rule.joint
    return [what for what in PAGES if what not in lacking]


def _plane(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    model = model_of(scene)
    return page_of([plane_panel(scene, model, options)], options, scene.title, caption=accuracies(scene, model))


def _diagram(scene: Scene, model_of: Trainer, options: Options, with_plane: bool = False) -> Pages:
    model = model_of(scene)
    if not model.rule.diagram:
        names = ", ".join(name for name, rule in STRATEGIES.items() if rule.diagram)
        raise SvmVizError(_("Only these strategies have a diagram: {names}. Choose one of them.").format(names=names))

    def draw(size: Size) -> Picture:
        picture = draw_diagram(scene, model, size, options.palette)
        assert picture
        return picture

    if not with_plane:
        return page_of([draw], options, scene.title)
    return page_of([plane_panel(scene, model, options), draw], options, scene.title, caption=accuracies(scene, model))


def _one_machine(scene: Scene, model: Model) -> Machine:
    """The scene's focus, or else the first."""
    machine = next((each for each in model.machines if each.name == scene.focus), model.machines[0])
    if machine.solution is None:
        raise SvmVizError(
            _("This strategy trains all its scores in one programme, so it has no two-class machine to look inside.")
        )
    return machine


def _lift(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    """The plane's legend serves the box too, which leaves the box its room."""
    model = model_of(scene)
    machine = _one_machine(scene, model)
    focus = machine.name if len(model.machines) > 1 else scene.focus
    flat = plane_panel(scene.replace(focus=focus, layers=scene.layers | {"support", "legend"}), model, options)
    chart = lift_chart(scene, model, machine, options.palette)
    (space,) = chart.plots
    assert isinstance(space, Space)
    keys = [Key(cut.name, (Area("cut", [], cut.colour, "", cut.colour, 0.25),)) for cut in space.flats]

    def draw(size: Size) -> Picture:
        picture = flat(size)
        return replace(picture, legend=(*picture.legend, *keys))

    box = chart_panel(chart, replace(options, style=options.style.model_copy(update={"legend": "none"})))
    return page_of([draw, box], options, scene.title, 1 if options.narrow else 2)


def _network(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    model = model_of(scene)
    network = partial(draw_network, scene, model, _one_machine(scene, model), palette=options.palette)
    return page_of([network], options, scene.title)


def compared_panels(scene: Scene, model_of: Trainer, options: Options) -> list[Panel]:
    def panel(each: Scene, model: Model, against: Model | None) -> Panel:
        title = "\n".join(filter(None, (each.title, accuracies(each, model))))
        return lambda size: replace(plane.draw(each, model, size, options.palette, against=against), title=title)

    panels, first = [], None
    for each in panel_scenes(scene):
        try:
            model = model_of(each)
        except SvmVizError as error:
            raise SvmVizError(_("Panel {title}: {reason}").format(title=each.title, reason=error)) from error
        panels.append(panel(each, model, first))
        first = first or model
    return panels


def _comparison(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    return page_of(compared_panels(scene, model_of, options), options, scene.title)


def stage_panels(scene: Scene, model: Model | None, options: Options) -> list[Callable[..., Picture]]:
    untitled = scene.replace(title="")
    return [partial(plane.draw, untitled, model, palette=options.palette, reveal=r) for r in build_up(scene, model)]


def _build_up(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    """All stages share one layout, made for the legend of them all, so that nothing moves between slides."""
    model = model_of(scene)
    stages, caption = stage_panels(scene, model, options), accuracies(scene, model)

    def pages() -> Pages:
        keys = keys_of([stage() for stage in stages])
        layout = lay_out(stages[-1:], options.paper, scene.title, keys=keys, caption=caption, style=options.style)
        early = replace(layout, paragraphs=[each for each in layout.paragraphs if each.role != "caption"])
        for stage in stages:
            yield Page([stage], layout if stage is stages[-1] else early)

    return pages()


def _exercise(scene: Scene, model_of: Trainer, options: Options, answers: bool) -> Pages:
    return Exercise(scene, model_of(scene), answers).pages(options)


PAGES: dict[str, Callable[[Scene, Trainer, Options], Pages]] = {
    "plane": _plane,
    "compare": _comparison,
    "diagram": _diagram,
    "plane+diagram": partial(_diagram, with_plane=True),
    "lift": _lift,
    "network": _network,
    "build-up": _build_up,
    "questions": partial(_exercise, answers=False),
    "answers": partial(_exercise, answers=True),
}
