"""What the sweep and the map score: the whole classifier, or on request one machine alone."""

from collections.abc import Iterator

from svmviz.analysis.sweep import ClassifierSweep, Sweep
from svmviz.i18n import _
from svmviz.live.controls.kinds import Control, control
from svmviz.live.pages.views.subject import Subject


def has_several_machines(subject: Subject) -> bool:
    """Return whether one machine is something else than the whole classifier, and can be trained alone."""
    return len(subject.model.machines) > 1 and not subject.model.joint


def scores_one_machine(subject: Subject) -> bool:
    """Return whether the user has asked for the score of one machine."""
    return has_several_machines(subject) and subject.context.local.get("scored") == "machine"


def sweep_of(subject: Subject) -> Sweep | ClassifierSweep:
    """Return the sweep that scores what the user has asked for."""
    kind = Sweep if scores_one_machine(subject) else ClassifierSweep
    return kind(subject.model, subject.machine)


def scoring_choice(subject: Subject) -> Iterator[Control]:
    """Yield the choice between the whole classifier and one machine, where there is one to make."""
    if subject.full and has_several_machines(subject):
        options = {
            "classifier": _("Whole classifier"),
            "machine": _("Only {machine}").format(machine=subject.machine.caption),
        }
        chosen = "machine" if scores_one_machine(subject) else "classifier"
        yield control("choice", "scored", "", chosen, options=options, local=True, spoken=_("What is scored"))
