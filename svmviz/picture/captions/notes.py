"""What a picture cannot show by itself, in words that suit the place where they are read."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from svmviz.analysis.advice import is_poor, quoted_class
from svmviz.analysis.logistic import why_no_logistic
from svmviz.analysis.resamples import why_no_resamples
from svmviz.analysis.stacks import stacks_of
from svmviz.arrays import Floats
from svmviz.i18n import N_, _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.numerals import short, whole
from svmviz.picture.captions import maths
from svmviz.picture.regions.partition import UNSHARED, Partition
from svmviz.picture.style.looks import alike_classes
from svmviz.picture.style.palette import PaletteChoice
from svmviz.scene import Label, Scaling, Scene, values
from svmviz.scene.scale_advice import why_standardize
from svmviz.scene.view import EMPTY_VIEW

Where = Literal["plane", "command", "python"]

_STANDARDIZE = {
    "plane": N_("Switch on Standardize."),
    "command": N_("Add --standardize."),
    "python": N_("Pass standardize=True."),
}
_EQUAL_SCALE = {
    "plane": N_("Switch on Equal scale to see them."),
    "command": N_("Add --equal-scale to see them."),
    "python": N_("Pass aspect=1 to see them."),
}
# If a machine's multipliers could not move f by this much even without cancelling out, its w is merely too small.
_FAINT = 1e-5
# Axes that are drawn within this factor of the scale that the machines see look true enough.
_TRUE_ENOUGH = 1.25


def oddities(model: Model, partition: Partition | None = None, where: Where = "plane") -> list[str]:
    """Return notes on the points and the trained machines; with a partition, also on the regions in its view."""
    notes = [*_about_absent_classes(model), *_about_stacked_points(model), *_about_missing_layers(model)]
    if model.foreign:  # its settings are not the scene's, so advice on them would not help
        return notes
    notes += _about_the_machines(model)
    if partition:
        notes += _about_the_regions(model, partition)
    notes += _about_the_scales(model.scene, where)
    return notes


def picture_notes(scene: Scene, where: Where = "plane", palette: PaletteChoice = "light") -> list[str]:
    """Return notes on how the scene is shown, whatever its machines are."""
    return [*_about_the_angles(scene, where), *_about_the_looks(scene, palette), *_about_the_mathematics(scene)]


def _about_absent_classes(model: Model) -> Iterator[str]:
    """Yield a note on the classes that were not trained, because they have no points or no weight."""
    scene = model.scene
    absent = [code for code, label in enumerate(scene.classes) if label not in model.classes]
    if weightless := [scene.classes[code] for code in absent if code in scene.codes]:
        yield _("Left out, as every weight is 0: {classes}.").format(classes=_some(weightless))
    if empty := [scene.classes[code] for code in absent if code not in scene.codes]:
        yield _("No points yet for {classes}: left out until you add some.").format(classes=_some(empty))


def _about_stacked_points(model: Model) -> Iterator[str]:
    """Yield a note if points of different classes lie at the same place."""
    scene = model.scene
    stacks = stacks_of(scene.points[model.used], scene.codes[model.used], len(scene.classes))
    if not len(stacks.at):
        return
    x, y = stacks.at[0].tolist()
    largest = stacks.counts[0]
    present = [code for code in np.argsort(-largest, kind="stable").tolist() if largest[code]]
    counts = [f"{spoken(scene.classes[code])}: {whole(largest[code])}" for code in present]
    if len(stacks.at) == 1:
        message = _(
            "The place ({x}, {y}) holds points of two classes or more ({counts}), so at least one is misclassified."
        )
    else:
        message = _(
            "{places} places hold points of two classes or more, so some are misclassified. "
            "Each shows its commonest class. The fullest is ({x}, {y}), with {counts}."
        )
    listed = ", ".join(counts[:5]) + ("…" if len(counts) > 5 else "")
    yield message.format(places=whole(len(stacks.at)), x=short(x, 6), y=short(y, 6), counts=listed)


def _about_missing_layers(model: Model) -> Iterator[str]:
    """Yield the reason for each reference layer that is switched on but cannot be drawn."""
    scene = model.scene
    if "bayes" in scene.layers and not scene.population:
        yield _("The Bayes boundary needs a known population, as in the example of overlapping classes.")
    if "logistic" in scene.layers and (reason := why_no_logistic(scene)):
        yield reason
    if "resamples" in scene.layers and (reason := why_no_resamples(model)):
        yield reason


def _about_the_machines(model: Model) -> Iterator[str]:
    """Yield notes on a solver that did not converge, a kernel that is not a Mercer kernel, and machines with w = 0."""
    if not model.converged and model.scene.settings.solver == "auto":
        yield _("The solver ran out of steps, so this is not the optimum. Standardize, or lower C or the degree.")
    elif not model.converged:
        yield _("The textbook solver ran out of steps before the optimum. Lower C, or use the default solver.")
    if any(machine.solution and not machine.solution.convex for machine in model.machines):
        yield _("This kernel breaks Mercer's condition here: the result is a KKT point, perhaps not the best one.")
    if flat := [machine for machine in model.boundaries if machine.f.flat]:
        names = ", ".join(machine.caption for machine in flat[:4]) + ("…" if len(flat) > 4 else "")
        message = _("w = 0 for {machines}, so there is no line. {why}")
        yield message.format(machines=names, why=_why_flat(model, flat[0]))


def _why_flat(model: Model, machine: Machine) -> str:
    """Return the cause of w = 0, with what helps against that cause. A larger C helps only against the second."""
    X = model.scaling(model.scene.points[machine.indices])
    positive = X[machine.y > 0]
    negative = X[machine.y < 0]
    if _lie_on(positive, negative) or _lie_on(negative, positive):
        return _("Each point of one side lies on a point of the other, and no kernel can part those.")
    sample = X[:: int(np.ceil(len(X) / 50))]
    largest_change = np.abs(machine.f.weights).sum() * np.ptp(machine.f.kernel(sample, sample), axis=1).max()
    if largest_change < _FAINT:
        return _("At this scale C or γ is too small to move f. Raise them, or standardize.")
    if machine.f.w is None:
        return _("No boundary of this shape does better than a constant answer. Try the RBF kernel.")
    if max(len(machine.positive), len(machine.negative)) > 1:
        return _("One side lies in the midst of the other. Try one-vs-one, or the RBF kernel.")
    # With equal weight on both sides, w = 0 only if their means coincide.
    means_differ = np.abs(positive.mean(axis=0) - negative.mean(axis=0)).max() > 1e-6 * np.ptp(X, axis=0).max()
    if means_differ and model.scene.settings.class_weight is None and model.scene.sample_weight is None:
        return _("The smaller class lies in the midst of the larger. Try balanced class weights, or the RBF kernel.")
    return _("No boundary of this shape does better than a constant answer. Try the RBF kernel.")


def _lie_on(points: Floats, others: Floats) -> bool:
    """Return whether each of the points coincides with one of the others."""
    return set(map(tuple, points.tolist())) <= set(map(tuple, others.tolist()))


def _about_the_regions(model: Model, partition: Partition) -> Iterator[str]:
    """Yield a note if a class has points in the view, but wins no area there."""
    winners = {piece.winner for piece in partition.pieces} - {UNSHARED}
    with_points_in_view = set(model.y[partition.view.contains(model.scene.points) & model.used].tolist())
    without_area = [model.classes[k] for k in sorted(with_points_in_view - winners)]
    if not without_area:
        return
    if len(partition.pieces) == len(winners) == 1:
        fact = _("The whole view goes to {classes}.").format(classes=quoted_class(model.classes[winners.pop()]))
    else:
        fact = _("No area in this view is won outright by {classes}.").format(classes=_some(without_area))
    # The note on w = 0 says what helps, and so does the advice on a poor model, which has been checked.
    if is_poor(model) or any(machine.f.flat for machine in model.boundaries):
        yield fact
    else:
        yield _("{fact} Try a larger C or another kernel.").format(fact=fact)


def _about_the_scales(scene: Scene, where: Where) -> Iterator[str]:
    if scene.settings.standardize or _seems_drawn_by_hand(scene):
        return
    if cause := why_standardize(scene.points[scene.used]):
        yield _("{cause} {remedy}").format(cause=cause, remedy=_(_STANDARDIZE[where]))


def _seems_drawn_by_hand(scene: Scene) -> bool:
    """Return whether the points look as if the user placed them, and did not read them from a file.

    Points that were placed on a plane of the usual size may stand in a row on purpose.
    """
    usual_width = EMPTY_VIEW.width / 4 < scene.view.width < 4 * EMPTY_VIEW.width
    near_the_origin = np.abs(scene.points).max() < 2 * EMPTY_VIEW.width
    return usual_width and near_the_origin and scene.aspect == 1 and not scene.x_name


def _about_the_angles(scene: Scene, where: Where) -> Iterator[str]:
    """Yield a note if the axes have different scales. `where` chooses the words of the remedy."""
    if scene.aspect == 1:
        return
    x_spread, y_spread = Scaling.of(scene.points, scene.settings.standardize).spread
    if scene.settings.standardize and 1 / _TRUE_ENOUGH < scene.aspect * x_spread / y_spread < _TRUE_ENOUGH:
        yield _("The axes are drawn at different scales: angles are those of the z-scores, not of your own units.")
    else:
        cause = _("The axes are drawn at different scales, so angles and distances are not true.")
        yield _("{cause} {remedy}").format(cause=cause, remedy=_(_EQUAL_SCALE[where]))


def _about_the_looks(scene: Scene, palette: PaletteChoice) -> Iterator[str]:
    for first, second in alike_classes(scene, palette)[:3]:
        message = _("It is hard to tell {first} from {second}. Choose another colour or marker for one of them.")
        yield message.format(first=spoken(first), second=spoken(second))


def _about_the_mathematics(scene: Scene) -> Iterator[str]:
    """Yield notes on the user's formulas that are shown as typed, and why."""
    if not scene.math:
        return
    symbols = maths.symbols_in(scene)
    if symbols > maths.MAX_SYMBOLS:
        message = _("The formulas have {count} symbols and the limit is {most}, so they are shown as typed.")
        yield message.format(count=whole(symbols), most=whole(maths.MAX_SYMBOLS))
    else:
        bad_parts = dict.fromkeys(part for text in maths.texts_of(scene) for part in maths.bad_mathematics(text))
        message = _("{text} cannot be read as mathematics, so it is shown as typed. Write \\$ for a dollar sign.")
        for part in list(bad_parts)[:3]:
            # Quoting doubles each backslash, but the user must see the formula as it was typed.
            yield message.format(text=values.quoted(part).replace("\\\\", "\\"))


def _some(labels: list[Label]) -> str:
    return spoken(*labels[:5]) + ("…" if len(labels) > 5 else "")
