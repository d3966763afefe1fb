"""A strategy's rule as a student applies it by hand. Exercise sheets and practice questions are both made of these.

Classes are named as in the machines' captions: by their number, unless their own names are other numbers.
"""

from collections.abc import Sequence

from svmviz.i18n import _
from svmviz.multiclass.explanation import Explanation
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import numbers_mislead
from svmviz.multiclass.rule import Names
from svmviz.numerals import exact
from svmviz.scene import Label, Scene


def class_numbers(scene: Scene, labels: Sequence[Label]) -> str:
    """Return these classes as a short list, such as "1, 3"."""
    if numbers_mislead(scene.classes):
        return ", ".join(map(str, labels))
    return ", ".join(str(scene.classes.index(label) + 1) for label in labels)


def rule_in_words(model: Model) -> str:
    """Return the sentences that tell a student how to get from the machines' values to a class."""
    classes = [class_numbers(model.scene, [label]) for label in model.classes]
    machines = [machine.caption for machine in model.machines]
    return model.rule.in_words(Names(classes, machines))


def sides_table(model: Model) -> list[list[str]]:
    """Return a row of headings, and then a row for each machine with the classes that it stands for."""
    scene = model.scene
    if model.joint:
        headings = [_("Class")]
        rows = [[class_numbers(scene, score.positive)] for score in model.machines]
    else:
        headings = [_("Class if +"), _("Class if −")]
        rows = [
            [class_numbers(scene, machine.positive), class_numbers(scene, machine.negative)]
            for machine in model.machines
        ]
    return [headings, *rows]


def working(model: Model, explanation: Explanation) -> tuple[str, str] | None:
    """Return the step between the machines' values and the class, as its name and its result.

    For example: ("Votes", "2 for class 1, …"). A rule that just takes the largest value has no such step.
    """
    if explanation.path:
        captions = {machine.name: machine.caption for machine in model.machines}
        return _("Path"), " → ".join(captions[name] for name in explanation.path)

    def number(label: Label) -> str:
        return class_numbers(model.scene, [label])

    if explanation.distances:
        message = _("{distance} from class {number}")
        pairs = explanation.distances.items()
        return _("Distances"), _listed([message.format(distance=exact(d), number=number(label)) for label, d in pairs])
    if explanation.votes:
        message = _("{count} for class {number}")
        votes = explanation.votes.items()
        return _("Votes"), _listed([message.format(count=count, number=number(label)) for label, count in votes])
    return None


def _listed(phrases: list[str]) -> str:
    """Join phrases so that a line can break only between two of them."""
    return ",  ".join(phrase.replace(" ", "\N{NO-BREAK SPACE}") for phrase in phrases)
