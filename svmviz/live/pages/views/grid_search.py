"""The C × γ map of cross-validated accuracy. A click applies a cell's setting."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from svmviz.analysis.cross_validation import require_enough
from svmviz.analysis.tuning import MAPPED_C, Cell, best_cell, gammas_for, trial_scene
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control
from svmviz.live.pages.content import notice, picture
from svmviz.live.pages.views.scoring import scores_one_machine, scoring_choice, sweep_of
from svmviz.live.pages.views.subject import ROW, Subject, chart_control, clicked_point, problem_digest
from svmviz.live.pages.views.work import work_through
from svmviz.numerals import short
from svmviz.picture.charts.points import draw_classifier, draw_machine
from svmviz.picture.charts.sweep import map_chart
from svmviz.scene import Scene
from svmviz.scene.edits import fresh_kernel

_LAYERS = ("boundaries", "regions", "errors")
_MAP_SHARE = 0.56  # of a wide view's width
_STACKED_HEIGHT = 290  # pixels, of the map and of the plane


def show(subject: Subject) -> Iterator[Control]:
    """Yield the map. A full view also shows the plane at the scene's own C and γ."""
    scene = subject.scene
    if not scene.settings.applies("gamma"):
        yield notice(_("This kernel has no γ, so its map would be the C sweep over again."), name="refusal")
        yield subject.offer("use-rbf", _("Use the RBF kernel"), **fresh_kernel("rbf"))
        return

    sweep = sweep_of(subject)
    require_enough(sweep.y)
    gammas = gammas_for(scene)
    cells = list(product(MAPPED_C, gammas))
    scored_machine = subject.machine if scores_one_machine(subject) else None
    problem_id = problem_digest(trial_scene(scene, 1.0, gamma=1.0), scored_machine and scored_machine.name)
    work = work_through(subject.context, problem_id, cells, lambda cell: [sweep.accuracy(*cell)])
    accuracy = {cell: numbers[0] for cell, numbers in work.results.items()}
    tools = [*scoring_choice(subject), work.control]
    if not accuracy:
        yield subject.toolbar(tools, "map")
        if len(work.refusals) == len(cells):
            raise SvmVizError(work.refusals[cells[0]])
        return

    if subject.full and not work.running:
        tools.append(_use_the_best(subject, best_cell(accuracy)))
    caption = scored_machine.caption if scored_machine else ""
    chart_in = partial(map_chart, accuracy, gammas, scene.settings, machine=caption)
    yield subject.toolbar(tools, "map", chart_in)

    def use_cell(click: str) -> Scene:
        column, row = map(round, clicked_point(click))
        if column not in range(len(MAPPED_C)) or row not in range(len(gammas)):
            return scene
        return scene.replace(C=MAPPED_C[column], gamma=gammas[row])

    height = subject.height - ROW if subject.wide or not subject.full else _STACKED_HEIGHT
    heat_map = chart_control(chart_in(subject.palette), "map", height, scene, use_cell)
    if subject.full:
        yield subject.beside((heat_map, _MAP_SHARE), (_plane(subject, height), 1 - _MAP_SHARE))
    else:
        yield heat_map


def _use_the_best(subject: Subject, cell: Cell) -> Control:
    """Return the button that gives the scene the C and γ of the map's best cell.

    If the map scores one machine, the label names it, because the setting is applied to the whole scene.
    """
    C, gamma = cell
    if scores_one_machine(subject):
        label = _("Use the best for {machine}: C = {C}, γ = {gamma}")
    else:
        label = _("Use the best: C = {C}, γ = {gamma}")
    label = label.format(machine=subject.machine.caption, C=short(C), gamma=short(gamma))
    return subject.offer("use-best", label, C=C, gamma=gamma)


def _plane(subject: Subject, height: float) -> Control:
    """Return the small plane beside the map. It shows what the map scores: one machine, or the whole classifier."""
    size = subject.plane_size(1 - _MAP_SHARE, height)
    if scores_one_machine(subject):
        drawn = draw_machine(subject.scene, subject.model, subject.machine, _LAYERS, size, subject.palette)
        return picture(drawn, "map-plane", _("The machine at the scene's C and γ"))
    drawn = draw_classifier(subject.scene, subject.model, _LAYERS, size, subject.palette)
    return picture(drawn, "map-plane", _("The classifier at the scene's C and γ"))
