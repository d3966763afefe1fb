"""A scene revealed in stages, for slides and for the lecture hall."""

from dataclasses import dataclass, replace

from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.picture.regions.partition import partition_of
from svmviz.scene import Scene


@dataclass(frozen=True)
class Reveal:
    """One stage: how much is shown so far. Probes and annotations appear together with the regions."""

    title: str = ""
    boundaries: int = 0  # how many of them
    regions: bool = False
    ambiguity: bool = False
    shared: bool = False


def build_up(scene: Scene, model: Model | None) -> list[Reveal]:
    """Return the stages: the points, each boundary, the regions, any no-man's-land, and how it is shared out."""
    stages = [Reveal(_("The points"))]
    if model is None:
        return stages
    names = [machine.name for machine in model.boundaries]
    alone = scene.focus in names
    if alone or len(names) > FEW_BOUNDARIES:
        stages.append(Reveal(_("The boundary") if alone else _("The boundaries"), len(names)))
    else:
        for count, machine in enumerate(model.boundaries, 1):
            stages.append(Reveal(_("Boundary {name}").format(name=machine.caption), count))
    stages.append(replace(stages[-1], title=_("The regions"), regions=True))
    if not alone and partition_of(model, scene.view, shared=False).share() > 0:
        stages.append(replace(stages[-1], title=_("The no-man's-land"), ambiguity=True))
        stages.append(replace(stages[-1], title=_("Shared out by the rule"), shared=True))
    return stages
