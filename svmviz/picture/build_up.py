"""A scene revealed in stages, for slides and for the lecture hall."""

from dataclasses import dataclass, replace

from svmviz.i18n import _
from svmviz.multiclass.model import Model
from svmviz.picture.canvas import FEW_BOUNDARIES
from svmviz.picture.regions.partition import partition_of
from svmviz.scene import Scene


@dataclass(frozen=True)
class Reveal:
    """How much is shown so far. The regions bring the probes with them."""

    title: str = ""
    boundaries: int = 0
    regions: bool = False
    ambiguity: bool = False
    shared: bool = False


def build_up(scene: Scene, model: Model | None) -> list[Reveal]:
    """The points, each boundary, the regions, the no-man's-land if the view has any, and its resolution."""
    stages = [Reveal(_("The points"))]
    if model is None:
        return stages
    names = [machine.name for machine in model.boundaries]
    alone = scene.focus in names
    if alone or len(names) > FEW_BOUNDARIES:
        stages.append(Reveal(_("The boundary") if alone else _("The boundaries"), len(names)))
    else:
        stages += [
            Reveal(_("Boundary {name}").format(name=each.caption), m) for m, each in enumerate(model.boundaries, 1)
        ]
    stages.append(replace(stages[-1], title=_("The regions"), regions=True))
    if not alone and partition_of(model, scene.view, shared=False).share() > 0:
        stages.append(replace(stages[-1], title=_("The no-man's-land"), ambiguity=True))
        stages.append(replace(stages[-1], title=_("Shared out by the rule"), shared=True))
    return stages
