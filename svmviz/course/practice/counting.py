"""How many machines a strategy trains, and how many it asks about one point."""

import cmath
import math
from random import Random

from svmviz.analysis.costs import counts_of
from svmviz.course.practice.answers import Count
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import REACH, scene_of
from svmviz.i18n import N_, _
from svmviz.multiclass.rule import STRATEGIES
from svmviz.multiclass.training import train
from svmviz.numerals import whole

_PAIRS = N_("There is a machine for each pair of classes: {K} × {less} / 2 = {count}.")
# For each strategy: why it trains so many machines, and why it asks so many.
_REASONS = {
    "ovo": (_PAIRS, N_("Every machine has a vote, so all {count} are asked.")),
    "ovr": (
        N_("There is a machine for each class, against all the others: {count}."),
        N_("Only the largest value wins, so all {count} are asked."),
    ),
    "hierarchical": (
        N_("Each machine parts one group in two, until every class stands alone: {K} − 1 = {count}."),
        N_("The tree is balanced, so each machine halves the group: at most ⌈log₂ {K}⌉ = {count} are asked."),
    ),
    "ddag": (_PAIRS, N_("Each machine that is asked drops one class: {K} − 1 = {count} are asked.")),
}


def count_machines(random: Random) -> Question:
    """Return a question on how many machines the strategies need.

    The solver trains the smaller problem, and its machines are counted.
    """
    strategy = random.choice(list(_REASONS))
    K = random.randint(4, 12)
    many = random.randint(13, 200)
    corners = [cmath.rect(REACH - 1, math.tau * (0.25 - k / K)) for k in range(K)]
    scene = scene_of([[(corner.real, corner.imag)] for corner in corners], strategy=strategy)
    model = train(scene)
    counts = counts_of(model)
    trained_for_many = STRATEGIES[strategy].trained(many)
    trains, asks = map(_, _REASONS[strategy])
    text = _(
        "The strategy is “{strategy}”, and there are {K} classes. How many machines are trained, and how many at "
        "most are asked about one point? How many would be trained for {many} classes?"
    ).format(strategy=_(STRATEGIES[strategy].title), K=K, many=many)
    if scene.settings.applies("tree"):
        text += " " + _("The tree is balanced.")
    blanks = [
        Count(_("Trained"), counts.trained),
        Count(_("Asked, at most"), counts.most_asked),
        Count(_("Trained for {K} classes").format(K=many), trained_for_many),
    ]
    steps = [
        reason.format(K=classes, less=classes - 1, count=whole(blank.value))
        for reason, classes, blank in zip((trains, asks, trains), (K, K, many), blanks, strict=True)
    ]
    solved = scene.replace(layers=["points", "boundaries", "regions", "names"])
    return Question(text, [blanks], steps, scene.replace(layers=["points"]), solved, model)
