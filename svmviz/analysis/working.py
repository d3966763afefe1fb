"""A strategy's rule as a student applies it by hand. Exercise sheets and practice questions are both made of these.

Classes are called as in the machines' captions: by number, unless their own names are other numbers.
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
    by_name = numbers_mislead(scene.classes)
    return ", ".join(str(label if by_name else scene.classes.index(label) + 1) for label in labels)


def rule_in_words(model: Model) -> str:
    numbers = [class_numbers(model.scene, [label]) for label in model.classes]
    return model.rule.in_words(Names(numbers, [machine.caption for machine in model.machines]))


def sides_table(model: Model) -> list[list[str]]:
    """A row of headings, and then the classes that each machine stands for."""
    if model.joint:
        return [[_("Class")], *([class_numbers(model.scene, score.positive)] for score in model.machines)]
    rows = [[class_numbers(model.scene, side) for side in (each.positive, each.negative)] for each in model.machines]
    return [[_("Class if +"), _("Class if −")], *rows]


def working(model: Model, explanation: Explanation) -> tuple[str, str] | None:
    """The step between the machines' values and the answer, if the rule has one: its name, and how it comes out."""
    if explanation.path:
        captions = {machine.name: machine.caption for machine in model.machines}
        return _("Path"), " → ".join(captions[name] for name in explanation.path)
    if figures := explanation.distances:
        name, each = _("Distances"), _("{distance} from class {number}")
    elif figures := explanation.votes:
        name, each = _("Votes"), _("{count} for class {number}")
    else:
        return None
    tally = (
        each.format(count=figure, distance=exact(figure), number=class_numbers(model.scene, [label]))
        for label, figure in figures.items()
    )
    return name, ",  ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in tally)
