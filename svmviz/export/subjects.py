"""The pages of each thing that can be exported: one function for each of catalogue.SUBJECTS.

Each function trains at once, and returns pages that are laid out only when they are asked for. So nobody waits for
the lock on Matplotlib while someone else's machines are solved.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure

from svmviz.analysis.subject import chosen_machine, solution_of
from svmviz.errors import SvmVizError
from svmviz.export.accuracy import accuracies
from svmviz.export.catalogue import Trainer
from svmviz.export.comparison import columns_for, compared, problems
from svmviz.export.exercises import Exercise
from svmviz.i18n import _
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.model import Model
from svmviz.paint.layout.arrangement import lay_out
from svmviz.paint.layout.panels import Panel, Size, keys_of
from svmviz.paint.mpl.charts import chart_panel, chart_panels
from svmviz.paint.mpl.page import LaidOutPage
from svmviz.paint.options import Options
from svmviz.picture import plane
from svmviz.picture.build_up import build_up
from svmviz.picture.charts.catalogue import chart_of
from svmviz.picture.charts.chart import Space
from svmviz.picture.diagrams.network import draw_network
from svmviz.picture.diagrams.strategies import draw_diagram
from svmviz.picture.shapes import Area, Key, Picture
from svmviz.scene import Scene

Pages = Iterator[LaidOutPage | Figure]
PicturePanel = Callable[[Size], Picture]


def plane_panel(scene: Scene, model: Model | None, options: Options) -> PicturePanel:
    """Return the scene's plane as a panel. Its title is left for the page to show."""
    return lambda size: replace(plane.draw(scene, model, size, options.palette), title="")


def diagram_panel(scene: Scene, model: Model, options: Options) -> PicturePanel:
    """Return the strategy's tree, graph or code matrix as a panel, with the first probe's path lit."""
    if not model.rule.diagram:
        names = ", ".join(name for name, rule in STRATEGIES.items() if rule.diagram)
        raise SvmVizError(_("Only these strategies have a diagram: {names}. Choose one of them.").format(names=names))

    def draw(size: Size) -> Picture:
        picture = draw_diagram(scene, model, size, options.palette)
        assert picture
        return picture

    return draw


def network_panel(scene: Scene, model: Model, options: Options) -> PicturePanel:
    """Return the machine that the scene shows alone, or else its first, as a network."""
    machine = chosen_machine(scene, model)
    solution_of(machine)  # refuses a joint strategy
    return partial(draw_network, scene, model, machine, palette=options.palette)


def stage_panels(scene: Scene, model: Model | None, options: Options) -> list[Callable[..., Picture]]:
    """Return one panel for each stage of the scene's build-up."""
    draw = partial(plane.draw, scene.replace(title=""), model, palette=options.palette)
    return [partial(draw, reveal=reveal) for reveal in build_up(scene, model)]


def page_of(
    panels: Sequence[Panel], options: Options, title: str, columns: int = 0, caption: str = ""
) -> Iterator[LaidOutPage]:
    """Yield one page with these panels. It is laid out when it is asked for."""
    yield LaidOutPage(panels, lay_out(panels, options.paper, title, columns, caption=caption, style=options.style))


def _plane(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    model = model_of(scene)
    return page_of([plane_panel(scene, model, options)], options, scene.title, caption=accuracies(scene, model))


def _comparison(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    trained = compared(scene, model_of)
    panels = [partial(panel.draw, palette=options.palette) for panel in trained]
    return page_of(panels, options, scene.title, columns_for(len(panels)), caption=problems(trained))


def _diagram(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    return page_of([diagram_panel(scene, model_of(scene), options)], options, scene.title)


def _plane_and_diagram(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    model = model_of(scene)
    panels = [plane_panel(scene, model, options), diagram_panel(scene, model, options)]
    return page_of(panels, options, scene.title, caption=accuracies(scene, model))


def _lift(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    """Return the page that shows the plane beside its lift into three dimensions.

    The plane's legend serves the three-dimensional plot too, which leaves that plot more room.
    """
    model = model_of(scene)
    focus = chosen_machine(scene, model).name if len(model.boundaries) > 1 else scene.focus
    draw_plane = plane_panel(scene.replace(focus=focus, layers=scene.layers | {"support", "legend"}), model, options)
    chart = chart_of("lift", scene, model, options.palette)
    (space,) = chart.plots
    assert isinstance(space, Space)
    cut_keys = [Key(cut.name, (Area("cut", [], cut.colour, "", cut.colour, opacity=0.25),)) for cut in space.flats]

    def draw_with_cut_keys(size: Size) -> Picture:
        picture = draw_plane(size)
        return replace(picture, legend=(*picture.legend, *cut_keys))

    without_legend = replace(options, style=options.style.model_copy(update={"legend": "none"}))
    panels: list[Panel] = [draw_with_cut_keys, chart_panel(chart, without_legend)]
    return page_of(panels, options, scene.title, 1 if options.narrow else 2)


def _network(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    return page_of([network_panel(scene, model_of(scene), options)], options, scene.title)


def _chart(name: str, scene: Scene, model_of: Trainer, options: Options) -> Pages:
    chart = chart_of(name, scene, model_of(scene), options.palette)
    return page_of(chart_panels(chart, options), options, scene.title, columns=1)


def _build_up(scene: Scene, model_of: Trainer, options: Options) -> Pages:
    """Return a page for each stage in which the picture is revealed.

    All stages share one layout, made for the legend of them all, so that nothing moves between slides.
    """
    model = model_of(scene)
    stages = stage_panels(scene, model, options)
    caption = accuracies(scene, model)

    def pages() -> Pages:
        keys = keys_of([stage() for stage in stages])
        layout = lay_out(stages[-1:], options.paper, scene.title, keys=keys, caption=caption, style=options.style)
        for stage in stages[:-1]:
            yield LaidOutPage([stage], layout.without("caption"))
        yield LaidOutPage(stages[-1:], layout)

    return pages()


def _exercise(scene: Scene, model_of: Trainer, options: Options, answers: bool) -> Pages:
    return Exercise(scene, model_of(scene), answers).pages(options)


PAGES: dict[str, Callable[[Scene, Trainer, Options], Pages]] = {
    "plane": _plane,
    "compare": _comparison,
    "diagram": _diagram,
    "plane+diagram": _plane_and_diagram,
    "lift": _lift,
    "network": _network,
    "loss": partial(_chart, "loss"),
    "sweep": partial(_chart, "sweep"),
    "map": partial(_chart, "map"),
    "build-up": _build_up,
    "questions": partial(_exercise, answers=False),
    "answers": partial(_exercise, answers=True),
}
