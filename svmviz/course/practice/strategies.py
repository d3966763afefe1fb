"""Questions that follow one probe P through a strategy's rule. Each returns None if chance made a poor one."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Any

import numpy as np

from svmviz.analysis.equations import equations_of
from svmviz.analysis.notation import PLAIN
from svmviz.analysis.working import class_numbers, rule_in_words, sides_table, working
from svmviz.arrays import Floats
from svmviz.course.practice.answers import EXACT, Blank, Choice, Count, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import REACH, ring, scene_of, three_corners, three_duels
from svmviz.i18n import _
from svmviz.multiclass.drawing import lead
from svmviz.multiclass.explanation import Explanation
from svmviz.multiclass.model import Model
from svmviz.multiclass.naming import spoken
from svmviz.multiclass.output_codes import OutputCodes, spelt
from svmviz.multiclass.plan import Plan
from svmviz.multiclass.rule import Doubt, Rule
from svmviz.multiclass.training import train
from svmviz.numerals import exact, place, signed
from svmviz.scene import Scene

# No value is this near to 0, and no two that are compared this near to each other: rounding never decides.
_CLEAR = 0.099
_PLACES = np.array(list(product(range(1 - REACH, REACH), repeat=2)), dtype=float)


def votes(random: Random, K: int, doubt: Doubt, ties: str) -> Question | None:
    """Return a question on one-vs-one's votes at a probe, or None if the random points do not suit.

    With three classes the student works the values out; with more they are given.
    """
    scene = scene_of(three_duels(random) if K == 3 else _shuffled(random, ring(random, K)), ties=ties)
    if not (model := _model_with_a_probe(random, scene, doubt)):
        return None
    explanation = _explanation_at_probe(model)
    tally = explanation.votes or {}
    blanks = [Count(_("Votes for class {number}").format(number=label), count) for label, count in tally.items()]
    sums = _sums(model, explanation) if explanation.ambiguous and ties == "sum" else []
    return _question(model, blanks, [*_working(model), *sums], by_hand=K == 3)


def one_against_rest(random: Random, doubt: Doubt) -> Question | None:
    if not (model := _model_with_a_probe(random, scene_of(three_corners(random), strategy="ovr"), doubt)):
        return None
    claims = sum(reading.value > 0 for reading in _explanation_at_probe(model).readings)
    return _question(model, [Count(_("Positive machines"), claims)], [], by_hand=True)


def tree(random: Random, K: int) -> Question | None:
    """Return a question on a probe's path through a tree of K classes, or None if the random scene does not suit.

    The classes lie on a circle. The tree keeps neighbours together, so that a line can separate each group.
    """
    groups = ring(random, K)
    classes_round_the_circle = random.sample(range(1, K + 1), K)

    def random_tree(classes: list[int]) -> Any:
        # A leaf also takes a random number. Without that, every printed variant would become another question.
        cut = random.randint(1, max(1, len(classes) - 1))
        if len(classes) == 1:
            return classes[0]
        return random_tree(classes[:cut]), random_tree(classes[cut:])

    group_of_class = dict(zip(classes_round_the_circle, groups, strict=True))
    groups_in_order = [group_of_class[label] for label in sorted(group_of_class)]
    scene = scene_of(groups_in_order, strategy="hierarchical", tree=random_tree(classes_round_the_circle))
    model = _model_with_a_probe(random, scene, Doubt.NONE)
    if model is None:
        return None
    explanation = _explanation_at_probe(model)
    path = explanation.path or ()
    if len(path) < 2:
        return None
    names = [machine.name for machine in model.machines]
    blanks: list[Blank] = [
        Count(_("Machines asked"), len(path)),
        Choice(_("The last one asked"), names, names.index(path[-1])),
    ]
    step = _("{machine} = {value}, which leaves {classes}.")
    readings = {reading.name: reading for reading in explanation.readings}
    steps = [
        step.format(machine=name, value=signed(readings[name].value), classes=spoken(*readings[name].favours))
        for name in path
    ]
    return _question(model, blanks, steps)


def ddag(random: Random, doubt: Doubt) -> Question | None:
    """Return a question that follows a DDAG over four classes, at a probe with this kind of doubt.

    The result is None if the random points give no such probe.
    """
    left = random.sample(range(1, 5), 4)
    scene = scene_of(_shuffled(random, ring(random, 4)), strategy="ddag", order=left)
    if not (model := _model_with_a_probe(random, scene, doubt)):
        return None
    explanation = _explanation_at_probe(model)
    blanks = []
    steps = []
    labels = _("Dropped first"), _("Dropped second"), _("Dropped third")
    for label, name in zip(labels, explanation.path or (), strict=True):
        reading = next(reading for reading in explanation.readings if reading.name == name)
        loser = left[-1] if reading.favours == (left[0],) else left[0]
        blanks.append(_class_choice(label, model, loser))
        steps.append(
            _("The list is {classes}. {machine} = {value}, so class {loser} is dropped.").format(
                classes=class_numbers(scene, left), machine=name, value=signed(reading.value), loser=loser
            )
        )
        left = [number for number in left if number != loser]
    return _question(model, blanks, steps)


def decode(random: Random, with_zeros: bool) -> Question | None:
    """Return a question on decoding an output code, or None if the random points do not suit.

    The exhaustive code in another order and with other signs, where some machine is wrong; or one-vs-one's.
    """
    scene = scene_of(_shuffled(random, ring(random, 4)), strategy="codes", kernel="rbf", gamma=0.1, C=10)
    rule = OutputCodes(Plan.of(scene.replace(code="ovo" if with_zeros else "exhaustive")).task)
    columns = [column * random.choice((1, -1)) for column in _shuffled(random, list(rule.matrix.T))]
    scene = scene.replace(code=np.transpose(columns))
    model = _model_with_a_probe(random, scene, Doubt.NONE, _has_a_wrong_machine)
    if model is None:
        return None
    assert isinstance(model.rule, OutputCodes)
    f = model.decision_function(model.scene.probes)[0]
    matrix = model.rule.matrix
    word = model.rule.word(f)
    distances = model.rule.distances(f).tolist()
    table = [[_("Class"), *(machine.name for machine in model.machines)]]
    table += [
        [str(label), *(("0", "+1", "−1")[sign] for sign in row)]
        for label, row in zip(model.classes, matrix, strict=True)
    ]
    step = (
        _("Row {number}: signs that differ: {differ}; zeros: {zeros}. Its distance is {distance}.")
        if with_zeros
        else _("Row {number} differs from it in {distance} of the {columns} columns.")
    )
    steps = [_("The signs at P make the word {word}.").format(word=spelt(word))] + [
        step.format(
            number=label, differ=sum(row == -word), zeros=sum(row == 0), distance=exact(distance), columns=len(word)
        )
        for label, row, distance in zip(model.classes, matrix, distances, strict=True)
    ]
    blanks = [Number(_("Distance to row {number}").format(number=k), value) for k, value in enumerate(distances, 1)]
    words = _(
        "Each class has a row of the code, and the last row has the machines' values at P. The class with the nearest "
        "row wins: a sign that differs counts 1, and a 0 counts ½."
    )
    return _question(model, blanks, steps, table=[*table, ["f(P)", *map(signed, f)]], words=words)


def _has_a_wrong_machine(rule: Any, f: Floats) -> bool:
    return bool(rule.distances(f).min())


def _shuffled(random: Random, groups: list[Any]) -> list[Any]:
    return random.sample(groups, len(groups))


def _has_clear_winner(rule: Rule, f: Floats) -> bool:
    scores = rule.tie_scores(f) if rule.decide(f[None]).doubt[0] else None
    return scores is None or len(scores.weights) < 2 or bool(lead((scores.weights @ f)[None])[0] > _CLEAR)


def _model_with_a_probe(
    random: Random, scene: Scene, doubt: Doubt, suits: Callable[[Rule, Floats], bool] = _has_clear_winner
) -> Model | None:
    """Return the scene's model with a probe at a free place on whole coordinates, where the rule has this doubt.

    `suits(rule, f)` must also accept the machines' values there. The result is None if there is no such place.
    """
    model = train(scene)
    F = model.decision_function(_PLACES)
    free = ~(_PLACES[:, None] == scene.points).all(axis=2).any(axis=1)
    fitting = free & (model.rule.decide(F).doubt == doubt) & (np.abs(F).min(axis=1) > _CLEAR)
    rows = (row for row in _shuffled(random, list(np.flatnonzero(fitting))) if suits(model.rule, F[row]))
    return next((model.showing(scene.replace(probes=[_PLACES[row]])) for row in rows), None)


def _explanation_at_probe(model: Model) -> Explanation:
    return model.explain(model.scene.probes[0])


def _class_choice(label: str, model: Model, answer: Any) -> Choice:
    return Choice(label, [str(name) for name in model.classes], model.classes.index(answer))


def _working(model: Model) -> list[str]:
    step = working(model, _explanation_at_probe(model))
    return [_("{name}: {outcome}.").format(name=step[0], outcome=step[1])] if step else []


def _sums(model: Model, explanation: Explanation) -> list[str]:
    """Return the working of each class's sum under the tie rule "sum"."""
    lines = []
    for label in model.classes:
        terms = [
            round(reading.value, 2) * (1 if label in machine.positive else -1)
            for machine, reading in zip(model.machines, explanation.readings, strict=True)
            if label in machine.positive + machine.negative
        ]
        total = f"{' '.join(PLAIN.sum((term, '') for term in terms))} = {exact(round(sum(terms), 2))}"
        lines.append(_("Class {number} has the sum {sum}.").format(number=label, sum=total))
    return lines


def _short_equations(model: Model, explanation: Explanation) -> list[tuple[str, str]] | None:
    """Return each machine's equation, and the same worked out at P. None if a number has more than one decimal."""
    x, y = model.scene.probes[0].tolist()
    equations = equations_of(model, model.scene.probes)
    lines = []
    for equation, reading in zip(equations.by_machine, explanation.readings, strict=True):
        numbers = np.array([equation.bias, *(power.weight for power in equation.powers)])
        if np.abs(numbers - numbers.round(1)).max() > EXACT:
            return None
        terms = [(round(weight * x**i * y**j, 2), "") for weight, i, j in equation.powers]
        if equation.bias:
            terms.append((equation.bias, ""))
        general = f"{reading.name}(x) = {' '.join(PLAIN.terms(equation, equations))}"
        at_probe = f"{reading.name}(P) = {' '.join(PLAIN.sum(terms))} = {signed(reading.value)}"
        lines.append((general, at_probe))
    return lines


def _question(
    model: Model,
    blanks: Sequence[Blank],
    steps: Sequence[str],
    by_hand: bool = False,
    table: Sequence[Sequence[str]] = (),
    words: str = "",
) -> Question | None:
    """Return the question about the model's probe P. With `by_hand` it gives equations; otherwise values at P."""
    scene = model.scene
    explanation = _explanation_at_probe(model)
    x, y = scene.probes[0].tolist()
    readings = explanation.readings
    first_column = [[_("Value at P")], *([f"{reading.name}(P) = {signed(reading.value)}"] for reading in readings)]
    rows: list[Sequence[Blank]] = [blanks, [_class_choice(_("The class of P"), model, explanation.label)]]
    asked_layers = ["points", "probes", "legend"]
    if by_hand:
        equations = _short_equations(model, explanation)
        if equations is None:
            return None
        first_column = [[_("Equation")], *([equation] for equation, _at_probe in equations)]
        steps = [*(at_probe for _equation, at_probe in equations), *steps]
        rows.insert(0, [Number(f"{reading.name}(P)", reading.value) for reading in readings])
        asked_layers += ["boundaries", "labels"]
    task = _("Which class does P = {place} get?").format(place=place(x, y))
    return Question(
        text=f"{task} {words or rule_in_words(model)}",
        table=table or [first + sides for first, sides in zip(first_column, sides_table(model), strict=True)],
        blanks=rows,
        steps=[*steps, explanation.verdict],
        asked=scene.replace(layers=asked_layers),
        solved=scene.replace(layers={"names": True, "labels": not table, "arrows": not table}),
        model=model,
    )
