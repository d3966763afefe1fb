"""Questions on one linear machine: its line, and its points' roles. Each returns None if chance made a poor one."""

from random import Random

import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.analysis.roles import ROLES
from svmviz.course.practice.answers import EXACT, Choice, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import any_point
from svmviz.course.practice.two_classes import (
    SIGNS,
    bracketed,
    fraction_blank,
    free_places,
    is_simple,
    lettered,
    pair,
    two_sides,
)
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import exact, fixed, fraction, place
from svmviz.scene import Scene
from svmviz.svm.solution import Role, Solution

_LETTERS = "ABCD"
_LARGEST_DENOMINATOR = 5  # of w and b
_CLEAR = 0.049  # an α or a ξ that is not at a limit of its role stays this far from it, so that rounding never decides


def margin(random: Random, support: int) -> Question | None:
    """Return a question on the widest margin, or None if the random points do not suit.

    Three or four points, of which two or three are support vectors and none of the others lies on a margin.
    """
    points = [any_point(random, 4) for _point in range(random.choice((3, 4)))]
    cut = random.randint(1, len(points) - 1) if len(points) == 3 else 2
    scene = two_sides(points[:cut], points[cut:])
    model = train(scene)
    solution = model.machines[0].solution
    assert solution is not None and solution.f.w is not None
    w1, w2 = solution.f.w.tolist()
    b = solution.bias
    margins = solution.y * solution.values
    on_margin = (margins < 1 + EXACT).sum()
    simple = all(is_simple(value, _LARGEST_DENOMINATOR) for value in (w1, w2, b))
    if not (solution.support.sum() == on_margin == support and simple):
        return None
    width = 2 / solution.f.norm
    if not 1 < width < 6 or not all(len(free_places(scene, i)) for i in range(len(points))):
        return None

    steps = _from_a_pair(solution) if support == 2 else _from_three(solution)
    others = [f"{_LETTERS[i]}: {fraction(margins[i])}" for i in np.flatnonzero(~solution.support)]
    if others:
        text = _("The other points lie outside the margin, with y f(x) > 1 ({values}).")
        steps.append(text.format(values=", ".join(others)))
    steps.append(_width_step(w1 * w1 + w2 * w2, width))
    rows = [[_LETTERS[i], place(*point), SIGNS[scene.codes[i]]] for i, point in enumerate(points)]
    blanks = [fraction_blank("w₁", w1), fraction_blank("w₂", w2), fraction_blank("b", b), Number(_("Width"), width)]
    scene = lettered(scene, dict(enumerate(_LETTERS[: len(points)])))
    return Question(
        text=_(
            "Find the hard-margin line f(x) = w₁x₁ + w₂x₂ + b = 0, with f = ±1 on its margins, and the margin's width."
        ),
        table=[[_("Point"), "(x₁, x₂)", "y"], *rows],
        blanks=[blanks],
        steps=steps,
        asked=scene.replace(layers=["points", "legend"]),
        solved=scene.replace(layers=["points", "legend", "boundaries", "regions", "margins", "support", "width"]),
        model=model,
        needs_plane=True,
    )


def _width_step(squared_norm: float, width: float) -> str:
    square = fraction(squared_norm)
    if "/" in square:
        square = f"({square})"
    equals = "=" if abs(width - round(width, 2)) < EXACT else "≈"
    return _("The width is {width}.").format(width=f"2/‖w‖ = 2/√{square} {equals} {exact(round(width, 2))}")


def _from_a_pair(solution: Solution) -> list[str]:
    """Return the steps that give w and b by hand, for a hard margin with two support vectors."""
    i, j = np.flatnonzero(solution.support)  # the positive one comes first
    plus = _LETTERS[i]
    minus = _LETTERS[j]
    step = solution.X[i] - solution.X[j]
    w = 2 * step / (step @ step)
    product = bracketed(w @ solution.X[i], fraction)
    text = _(
        "The convex hulls of the two classes come closest at {plus} and {minus}, so these are the support vectors."
    )
    return [
        text.format(plus=plus, minus=minus),
        f"w = 2 ({plus} − {minus}) / ‖{plus} − {minus}‖² = 2 {pair(step)} / {exact(step @ step)} = {pair(w)}",
        f"f({plus}) = 1  ⇒  b = 1 − w·{plus} = 1 − {product} = {fraction(solution.bias)}",
    ]


def _from_three(solution: Solution) -> list[str]:
    """Return the steps that give w and b by hand, for a hard margin with three support vectors."""
    rows = np.flatnonzero(solution.support)
    # One class has a single support vector, and the other has two.
    by_class_size = sorted(rows, key=lambda i: (solution.y[rows] == solution.y[i]).sum())
    lone, *ends = (_LETTERS[i] for i in by_class_size)
    text = _(
        "The convex hulls of the two classes come closest between {point} and the segment {segment}, so all three "
        "are support vectors. Each lies on its margin:"
    )
    steps = [text.format(point=lone, segment="".join(ends))]
    for i in rows:
        terms = [term for term in zip((*solution.X[i], 1), ("w₁", "w₂", "b"), strict=True) if term[0]]
        steps.append(f"f({_LETTERS[i]}) = {' '.join(PLAIN.sum(terms))} = {exact(solution.y[i])}")
    assert solution.f.w is not None
    steps.append(_("Solving these gives w = {w} and b = {b}.").format(w=pair(solution.f.w), b=fraction(solution.bias)))
    return steps


def roles(random: Random) -> Question | None:
    """Return a question on the roles of points, or None if the random points do not suit.

    It has four points of two overlapping classes, with at least three different roles.
    """
    C = random.choice((0.5, 1, 2, 5))
    dx, dy = random.choice(((2, 0), (0, 2), (2, 1), (1, 2), (2, -1), (-1, 2)))
    groups = []
    for side in (1, -1):
        scattered = [any_point(random, 3) for _point in range(6)]
        groups.append([(x + side * dx, y + side * dy) for x, y in scattered])
    if len(set(groups[0] + groups[1])) < 12:
        return None
    scene = two_sides(groups[0], groups[1], C=C)
    model = train(scene)
    solution = model.machines[0].solution
    assert solution is not None
    clear = _clear_points(scene, solution, C)
    wanted = [*random.sample(list(Role), 3), random.choice(list(Role))]
    if solution.f.flat or any(len(clear[role]) < wanted.count(role) for role in Role):
        return None

    chosen = [i for role in Role for i in random.sample(clear[role], wanted.count(role))]
    named = dict(zip(random.sample(chosen, len(chosen)), _LETTERS, strict=True))
    role_names = [_(ROLES[role][0]) for role in Role]
    rows = [[name, fixed(solution.alpha[i], 2), fixed(solution.slack[i], 2)] for i, name in named.items()]
    text = _("A machine was trained with C = {C}. Name each point's role from its α and its slack ξ.")
    scene = lettered(scene, named)
    return Question(
        text=text.format(C=exact(C)),
        table=[[_("Point"), "α", "ξ"], *rows],
        blanks=[[Choice(name, role_names, int(solution.roles[i]))] for i, name in named.items()],
        steps=[f"{name}: {_(ROLES[solution.roles[i]][1])}" for i, name in named.items()],
        asked=scene.replace(layers=["points", "legend"]),
        solved=scene.replace(layers=["points", "legend", "boundaries", "regions", "margins", "support", "slack"]),
        model=model,
    )


def _clear_points(scene: Scene, solution: Solution, C: float) -> dict[Role, list[int]]:
    """Return, for each role, the points whose rounded α and ξ show it plainly, and which have room for a letter."""
    alpha = solution.alpha
    slack = solution.slack
    gaps = np.select(
        [solution.roles == Role.OUTSIDE, solution.roles == Role.ON_MARGIN],
        [1.0, np.minimum(alpha, C - alpha)],
        np.minimum(slack, abs(slack - 1)),
    )
    usable = [i for i in range(len(alpha)) if gaps[i] > _CLEAR and len(free_places(scene, i))]
    return {role: [i for i in usable if solution.roles[i] == role] for role in Role}
