"""Whole boundaries to compare: the classifier's own, those of other samples, Bayes's and logistic regression's."""

from collections.abc import Callable

from svmviz.analysis.bayes import bayes_error, log_densities
from svmviz.analysis.logistic import fit_logistic, why_no_logistic
from svmviz.analysis.resamples import resampled_models, why_no_resamples
from svmviz.arrays import Floats
from svmviz.i18n import _
from svmviz.numerals import percent
from svmviz.picture import geometry
from svmviz.picture.canvas import Canvas
from svmviz.picture.layers.labels import Labels
from svmviz.picture.regions.borders import borders_of_scores, final_boundary
from svmviz.picture.regions.grid import CELLS, Grid
from svmviz.picture.shapes import Line, Picture

# During a drag, a scene with more points than this keeps the resampled lines that it had, until the gesture ends.
_MOST_POINTS_IN_A_DRAG = 200


def draw_references(canvas: Canvas, labels: Labels, earlier: Picture | None) -> None:
    """Draw those of the four layers that are on and can be drawn. `captions/notes.py` explains the others."""
    model = canvas.model
    if canvas.shows("resamples") and model and not why_no_resamples(model):
        _draw_resamples(canvas, earlier)
    if canvas.shows("outline") and model:
        paths = canvas.paths(geometry.lines(final_boundary(model, canvas.view)))
        canvas.add(Line("outline", paths, canvas.palette.ink, width=2.6), key=_("Final boundary"))
    if canvas.shows("bayes") and canvas.scene.population:
        _draw_bayes(canvas, labels)
    if canvas.shows("logistic") and not why_no_logistic(canvas.scene):
        _draw_logistic(canvas, labels)


def _draw_resamples(canvas: Canvas, earlier: Picture | None) -> None:
    """Draw the boundaries that other samples would give. In a drag of many points, those of `earlier` are reused."""
    scene = canvas.scene
    if earlier and len(scene.points) > _MOST_POINTS_IN_A_DRAG:
        kept = [shape for shape in earlier.shapes if isinstance(shape, Line) and shape.role == "resample"]
        boundaries = [line.paths for line in kept]
    else:
        models = resampled_models(scene)
        boundaries = [canvas.paths(geometry.lines(final_boundary(model, canvas.view))) for model in models]
    if scene.population:
        key = _("Trained on other samples ({count})").format(count=len(boundaries))
    else:
        key = _("Trained on bootstrap samples ({count})").format(count=len(boundaries))
    lines = [Line("resample", paths, canvas.palette.ink, width=1.0, opacity=0.35) for paths in boundaries]
    for line in lines:
        canvas.add(line, key=key)
    if not lines:  # the legend then says that none could be trained
        canvas.explain(key, Line("resample", [], canvas.palette.ink, width=1.0, opacity=0.35))


def _draw_bayes(canvas: Canvas, labels: Labels) -> None:
    population = canvas.scene.population
    paths = _borders(canvas, lambda points: log_densities(population, points))
    key = _("Bayes boundary (error {share})").format(share=percent(bayes_error(canvas.scene) or 0.0))
    canvas.add(Line("bayes", paths, canvas.palette.accent, width=2.2, dash=(9, 5)), key=key)
    labels.keep_off("bayes", paths)


def _draw_logistic(canvas: Canvas, labels: Labels) -> None:
    """Draw the boundary of logistic regression as a dotted line, and keep labels off it."""
    logistic = fit_logistic(canvas.scene)
    paths = _borders(canvas, lambda points: logistic.scores(points).T)
    canvas.add(
        Line("logistic", paths, canvas.palette.negative, width=2.2, dash=(2.5, 3.5)), key=_("Logistic regression")
    )
    labels.keep_off("logistic", paths)


def _borders(canvas: Canvas, scores_at: Callable[[Floats], Floats]) -> list[Floats]:
    """Return where the largest score changes. `scores_at` takes points (n, 2), and returns scores (K, n)."""
    grid = Grid.of(canvas.view, CELLS, CELLS)
    scores = scores_at(grid.nodes()).reshape(-1, len(grid.vs), len(grid.us))
    return canvas.paths_in_view([borders_of_scores(grid, scores)])[0]
