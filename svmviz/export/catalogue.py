"""What can be exported, and in which formats. Reading this loads no plotting library."""

from collections.abc import Callable
from typing import NamedTuple

from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass import STRATEGIES
from svmviz.multiclass.model import Model
from svmviz.paint.options import DRAWN, FORMATS, PRINTED
from svmviz.scene import Scene, values

Trainer = Callable[[Scene], Model]  # `train`, or a function that keeps its results


class ExportSubject(NamedTuple):
    name: str
    formats: tuple[str, ...] = DRAWN


# The keys are the values of `--what`. subjects.py makes the pages of each.
SUBJECTS = {
    "plane": ExportSubject(N_("The plane"), FORMATS),
    "compare": ExportSubject(N_("The comparison")),
    "diagram": ExportSubject(N_("The diagram")),
    "plane+diagram": ExportSubject(N_("The plane and the diagram")),
    "lift": ExportSubject(N_("The plane and its lift"), PRINTED),
    "network": ExportSubject(N_("The network")),
    "loss": ExportSubject(N_("The three losses"), PRINTED),
    "sweep": ExportSubject(N_("The C sweep"), PRINTED),
    "map": ExportSubject(N_("The C × γ map"), PRINTED),
    "build-up": ExportSubject(N_("A build-up for slides")),
    "questions": ExportSubject(N_("A question sheet"), ("pdf",)),
    "answers": ExportSubject(N_("The answer key"), ("pdf",)),
}


def offered(scene: Scene) -> list[str]:
    """Return the subjects that make sense for the scene's strategy and kernel."""
    lacking = set()
    rule = STRATEGIES[scene.settings.strategy]
    if not rule.diagram:
        lacking |= {"diagram", "plane+diagram"}
    if rule.joint:
        lacking.add("network")
    if not scene.settings.applies("gamma"):
        lacking.add("map")
    return [what for what in SUBJECTS if what not in lacking]


def require_format(what: str, format: str) -> None:
    """Refuse an unknown subject or format, and a format that this subject does not have."""
    subject = SUBJECTS[values.choice("what", what, SUBJECTS)]
    if values.choice("format", format, FORMATS) not in subject.formats:
        message = _("{what} cannot be exported as {format}. Choose from: {options}.")
        raise SvmVizError(message.format(what=_(subject.name), format=format, options=", ".join(subject.formats)))
