"""What a picture cannot show by itself, in words that suit the place where they are read."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from svmviz.i18n import N_, _
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.picture.captions.maths import bad_mathematics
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
    """Notes on the points and the trained machines; with a partition, also on the regions in its view."""
    if model.foreign:  # its settings are not the scene's, so our advice on them would be idle
        return list(_about_the_points(model))
    return [
        *_about_the_points(model),
        *_about_the_machines(model),
        *(_about_the_regions(model, partition) if partition else ()),
        *_about_the_scales(model.scene, where),
    ]


def picture_notes(scene: Scene, where: Where = "plane", palette: PaletteChoice = "light") -> list[str]:
    """Notes on how the scene is shown, whatever its machines are."""
    return [*_about_the_angles(scene, where), *_about_the_looks(scene, palette), *_about_the_mathematics(scene)]


def _about_the_points(model: Model) -> Iterator[str]:
    scene = model.scene
    absent = [code for code, label in enumerate(scene.classes) if label not in model.classes]
    if weightless := [scene.classes[code] for code in absent if code in scene.codes]:
        yield _("Left out, as every weight is 0: {classes}.").format(classes=_some(weightless))
    if empty := [scene.classes[code] for code in absent if code not in scene.codes]:
        yield _("No points yet for {classes}: left out until you add some.").format(classes=_some(empty))
    counted = model.used
    places = scene.points[counted] @ (1, 1j)
    order = places.argsort()
    if ((np.diff(places[order]) == 0) & (np.diff(scene.codes[counted][order]) != 0)).any():
        yield _("One place holds points of two classes, so at least one of them is misclassified.")


def _about_the_machines(model: Model) -> Iterator[str]:
    if not model.converged:
        yield (
            _("The solver ran out of steps, so this is not the optimum. Standardize, or lower C or the degree.")
            if model.scene.settings.solver == "auto"
            else _("The textbook solver ran out of steps before the optimum. Lower C, or use the default solver.")
        )
    if any(machine.solution and not machine.solution.convex for machine in model.machines):
        yield _("This kernel breaks Mercer's condition here: the result is a KKT point, perhaps not the best one.")
    if flat := [machine for machine in model.boundaries if machine.f.flat]:
        names = ", ".join(machine.caption for machine in flat[:4]) + ("…" if len(flat) > 4 else "")
        yield _("w = 0 for {machines}, so there is no line. {why}").format(
            machines=names, why=_why_flat(model, flat[0])
        )


def _why_flat(model: Model, machine: Machine) -> str:
    """The cause of w = 0, with what helps against that cause. A larger C helps only against the second."""
    X = model.scaling(model.scene.points[machine.indices])
    positive, negative = X[machine.y > 0], X[machine.y < 0]
    ours, theirs = (set(map(tuple, side.tolist())) for side in (positive, negative))
    if ours <= theirs or theirs <= ours:
        return _("Each point of one side lies on a point of the other, and no kernel can part those.")
    f, some = machine.f, X[:: -(-len(X) // 50)]
    if np.abs(f.weights).sum() * np.ptp(f.kernel(some, some), axis=1).max() < _FAINT:
        return _("At this scale C or γ is too small to move f. Raise them, or standardize.")
    if f.w is None:
        return _("No boundary of this shape does better than a constant answer. Try the RBF kernel.")
    if max(len(machine.positive), len(machine.negative)) > 1:
        return _("One side lies in the midst of the other. Try one-vs-one, or the RBF kernel.")
    # With equal weight on both sides, w = 0 only if their means coincide.
    apart = np.abs(positive.mean(axis=0) - negative.mean(axis=0)).max() > 1e-6 * np.ptp(X, axis=0).max()
    if apart and model.scene.settings.class_weight is None and model.scene.sample_weight is None:
        return _("The smaller class lies in the midst of the larger. Try balanced class weights, or the RBF kernel.")
    return _("No boundary of this shape does better than a constant answer. Try the RBF kernel.")


def _about_the_regions(model: Model, partition: Partition) -> Iterator[str]:
    winners = {piece.winner for piece in partition.pieces} - {UNSHARED}
    in_view = set(model.y[partition.view.contains(model.scene.points) & model.used].tolist())
    if not (landless := [model.classes[k] for k in sorted(in_view - winners)]):
        return
    if len(partition.pieces) == len(winners) == 1:
        fact = _("The whole view goes to {classes}.").format(classes=spoken(model.classes[winners.pop()]))
    else:
        fact = _("No area in this view is won outright by {classes}.").format(classes=_some(landless))
    if any(machine.f.flat for machine in model.boundaries):  # its own note says what helps
        yield fact
    else:
        yield _("{fact} Try a larger C or another kernel.").format(fact=fact)


def _about_the_scales(scene: Scene, where: Where) -> Iterator[str]:
    if (
        not scene.settings.standardize
        and not _looks_drawn(scene)
        and (cause := why_standardize(scene.points[scene.used]))
    ):
        yield _("{cause} {remedy}").format(cause=cause, remedy=_(_STANDARDIZE[where]))


def _looks_drawn(scene: Scene) -> bool:
    """Points that were placed on a plane of the usual size may stand in a row on purpose."""
    usual = EMPTY_VIEW.width / 4 < scene.view.width < 4 * EMPTY_VIEW.width
    return usual and scene.aspect == 1 and not scene.x_name and np.abs(scene.points).max() < 2 * EMPTY_VIEW.width


def _about_the_angles(scene: Scene, where: Where) -> Iterator[str]:
    if scene.aspect == 1:
        return
    across, up = Scaling.of(scene.points, scene.settings.standardize).spread
    if scene.settings.standardize and 1 / _TRUE_ENOUGH < scene.aspect * across / up < _TRUE_ENOUGH:
        yield _("The axes are drawn at different scales: angles are those of the z-scores, not of your own units.")
    else:
        cause = _("The axes are drawn at different scales, so angles and distances are not true.")
        yield _("{cause} {remedy}").format(cause=cause, remedy=_(_EQUAL_SCALE[where]))


def _about_the_looks(scene: Scene, palette: PaletteChoice) -> Iterator[str]:
    for first, second in alike_classes(scene, palette)[:3]:
        message = _("It is hard to tell {first} from {second}. Choose another colour or marker for one of them.")
        yield message.format(first=spoken(first), second=spoken(second))


def _about_the_mathematics(scene: Scene) -> Iterator[str]:
    if not scene.math:
        return
    texts = [scene.title, scene.x_name, scene.y_name, *map(str, scene.classes), *scene.probe_names]
    texts += [note.text for note in scene.annotations] + [panel.get("title", "") for panel in scene.panels]
    for part in list(dict.fromkeys(part for text in texts for part in bad_mathematics(text)))[:3]:
        message = _("{text} cannot be read as mathematics, so it is shown as typed. Write \\$ for a dollar sign.")
        yield message.format(text=values.quoted(part))


def _some(labels: list[Label]) -> str:
    return spoken(*labels[:5]) + ("…" if len(labels) > 5 else "")
