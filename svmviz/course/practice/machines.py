"""Questions on one two-class machine. Each returns None if chance made a poor one."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

import contourpy
import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.analysis.roles import ROLES
from svmviz.arrays import Floats
from svmviz.course.practice.answers import EXACT, Choice, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import REACH, any_point, scene_of
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import exact, fixed, fraction, place
from svmviz.scene import Scene
from svmviz.svm.kernels import Kernel
from svmviz.svm.numerics import distances
from svmviz.svm.solution import Role, Solution

_LETTERS = "ABCD"
_LARGEST_DENOMINATOR = 5  # of w and b
_CLEAR = 0.049  # an α or a ξ that is not at a limit of its role stays this far from it, so that rounding never decides
_BESIDE = 0.5 * np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
_CLASSES = ("+1", "-1")


def margin(random: Random, support: int) -> Question | None:
    """Three or four points, of which two or three are support vectors and none of the others lies on a margin."""
    points = [any_point(random, 4) for _point in range(random.choice((3, 4)))]
    cut = random.randint(1, len(points) - 1) if len(points) == 3 else 2
    scene = _two_sides(points[:cut], points[cut:])
    model = train(scene)
    solution = model.machines[0].solution
    assert solution is not None and solution.f.w is not None
    (w1, w2), b, margins = solution.f.w.tolist(), solution.bias, solution.y * solution.values
    on_margin = (margins < 1 + EXACT).sum()
    if not (solution.support.sum() == on_margin == support and all(map(_is_simple, (w1, w2, b)))):
        return None
    if not 1 < (width := 2 / solution.f.norm) < 6 or not all(len(_free_places(scene, i)) for i in range(len(points))):
        return None
    square = fraction(w1 * w1 + w2 * w2)
    blanks = [Number(name, value, fraction(value)) for name, value in (("w₁", w1), ("w₂", w2), ("b", b))]
    blanks.append(Number(_("Width"), width))
    others = [f"{_LETTERS[i]}: {fraction(margins[i])}" for i in np.flatnonzero(~solution.support)]
    steps = _from_a_pair(solution) if support == 2 else _from_three(solution)
    steps += [
        _("The other points lie outside the margin, with y f(x) > 1 ({values}).").format(values=", ".join(others))
    ] * bool(others)
    equals = "=" if abs(width - round(width, 2)) < EXACT else "≈"
    steps.append(
        _("The width is {width}.").format(
            width=f"2/‖w‖ = 2/√{f'({square})' if '/' in square else square} {equals} {exact(round(width, 2))}"
        )
    )
    rows = [
        [_LETTERS[i], place(*point), ("+1", "−1")[code]]
        for i, (point, code) in enumerate(zip(points, scene.codes, strict=True))
    ]
    scene = _lettered(scene, dict(enumerate(_LETTERS[: len(points)])))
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


def _two_sides(positive: list[Any], negative: list[Any], **settings: Any) -> Scene:
    scene = scene_of([positive, negative], view=(-REACH, REACH) * 2, **settings)
    return scene.replace(labels=[_CLASSES[code] for code in scene.codes], classes=_CLASSES)


def _free_places(scene: Scene, i: int) -> Floats:
    """Where a letter could stand beside point i, and be taken for no other."""
    places = scene.points[i] + _BESIDE
    return places[distances.squared(places, np.delete(scene.points, i, axis=0)).min(axis=1) > 1]


def _lettered(scene: Scene, letters: Mapping[int, str]) -> Scene:
    return scene.replace(annotations=[{"text": text, "at": _free_places(scene, i)[0]} for i, text in letters.items()])


def _is_simple(value: float) -> bool:
    return abs(Fraction(value).limit_denominator(_LARGEST_DENOMINATOR) - value) < EXACT


def _pair(values: Floats) -> str:
    return f"({', '.join(map(fraction, values))})"


def _from_a_pair(solution: Solution) -> list[str]:
    i, j = np.flatnonzero(solution.support)  # the positive one comes first
    plus, minus, step = _LETTERS[i], _LETTERS[j], solution.X[i] - solution.X[j]
    w = 2 * step / (step @ step)
    product = _bracketed(w @ solution.X[i], fraction)
    text = _("The two classes come closest at {plus} and {minus}, so these are the support vectors.")
    return [
        text.format(plus=plus, minus=minus),
        f"w = 2 ({plus} − {minus}) / ‖{plus} − {minus}‖² = 2 {_pair(step)} / {exact(step @ step)} = {_pair(w)}",
        f"f({plus}) = 1  ⇒  b = 1 − w·{plus} = 1 − {product} = {fraction(solution.bias)}",
    ]


def _from_three(solution: Solution) -> list[str]:
    rows = np.flatnonzero(solution.support)
    lone, *ends = (_LETTERS[i] for i in sorted(rows, key=lambda i: (solution.y[rows] == solution.y[i]).sum()))
    text = _(
        "The two classes come closest between {point} and the segment {segment}, so all three are support vectors. "
        "Each lies on its margin:"
    )
    steps = [text.format(point=lone, segment="".join(ends))]
    for i in rows:
        terms = [term for term in zip((*solution.X[i], 1), ("w₁", "w₂", "b"), strict=True) if term[0]]
        steps.append(f"f({_LETTERS[i]}) = {' '.join(PLAIN.sum(terms))} = {exact(solution.y[i])}")
    assert solution.f.w is not None
    return [
        *steps,
        _("Solving these gives w = {w} and b = {b}.").format(w=_pair(solution.f.w), b=fraction(solution.bias)),
    ]


def roles(random: Random) -> Question | None:
    """Four points of two overlapping classes, with at least three different roles."""
    C, (dx, dy) = random.choice((0.5, 1, 2, 5)), random.choice(((2, 0), (0, 2), (2, 1), (1, 2), (2, -1), (-1, 2)))
    groups = [
        [(x + side * dx, y + side * dy) for x, y in (any_point(random, 3) for _point in range(6))] for side in (1, -1)
    ]
    if len(set(groups[0] + groups[1])) < 12:
        return None
    model = train(scene := _two_sides(*groups, C=C))
    solution = model.machines[0].solution
    assert solution is not None
    alpha, slack, role = solution.alpha, solution.slack, solution.roles
    gaps = np.select(
        [role == Role.OUTSIDE, role == Role.ON_MARGIN],
        [1.0, np.minimum(alpha, C - alpha)],
        np.minimum(slack, abs(slack - 1)),
    )
    fit = [i for i in range(len(alpha)) if gaps[i] > _CLEAR and len(_free_places(scene, i))]
    clear = [[i for i in fit if role[i] == each] for each in Role]
    wanted = [*random.sample(list(Role), 3), random.choice(list(Role))]
    if solution.f.flat or any(len(clear[each]) < wanted.count(each) for each in Role):
        return None
    chosen = [i for each in Role for i in random.sample(clear[each], wanted.count(each))]
    named = dict(zip(random.sample(chosen, len(chosen)), _LETTERS, strict=True))
    names = [_(ROLES[each][0]) for each in Role]
    scene = _lettered(scene, named)
    return Question(
        text=_("A machine was trained with C = {C}. Name each point's role from its α and its slack ξ.").format(
            C=exact(C)
        ),
        table=[[_("Point"), "α", "ξ"], *([name, fixed(alpha[i], 2), fixed(slack[i], 2)] for i, name in named.items())],
        blanks=[[Choice(name, names, int(role[i]))] for i, name in named.items()],
        steps=[f"{name}: {_(ROLES[role[i]][1])}" for i, name in named.items()],
        asked=scene.replace(layers=["points", "legend"]),
        solved=scene.replace(layers=["points", "legend", "boundaries", "regions", "margins", "support", "slack"]),
        model=model,
    )


def kernel_value(random: Random, by_distance: bool) -> Question | None:
    """On the plane, the solution is the curve of all places that are as similar to z as x is."""
    x, z = (np.array(any_point(random, 3), dtype=float) for _point in range(2))
    if by_distance:
        kernel, name, inner = Kernel("rbf", random.choice((0.1, 0.2, 0.25, 0.5, 1))), "‖x − z‖²", (x - z) @ (x - z)
        terms = " + ".join(f"{_bracketed(part)}²" for part in x - z)
        outer = f"exp({exact(-kernel.gamma * inner)})"
    else:
        kernel, name, inner = Kernel("poly", 1.0, random.choice((2, 2, 3)), random.choice((0, 1, 1, 2))), "x·z", x @ z
        terms = " + ".join(f"{_bracketed(a)} × {_bracketed(b)}" for a, b in zip(x, z, strict=True))
        outer = f"{_bracketed(inner + kernel.coef0)}{PLAIN.above(kernel.degree)}"
    value = float(kernel(x[None], z[None])[0, 0])
    if not (inner and 0.1 < abs(value) < 250 and (x != z).any()):
        return None
    answer = Number("K(x, z)", value, outer if by_distance else "")
    grid = np.linspace(-REACH, REACH, 121)
    heights = kernel(np.array(np.meshgrid(grid, grid)).reshape(2, -1).T, z[None]).reshape(len(grid), -1)
    scene = Scene(probes=[x, z], probe_names=["x", "z"], layers=["probes"], aspect=1, view=(-REACH, REACH) * 2)
    text = _("The kernel is {kernel}. Find its value for x = {x} and z = {z}.")
    text = text.format(kernel=PLAIN.kernel(kernel, "x", "z"), x=place(*x), z=place(*z))
    if by_distance:
        text += " " + _("You may leave it as a power of e, such as e^-3.")
    return Question(
        text=text,
        blanks=[[Number(name, float(inner)), answer]],
        steps=[
            f"{name} = {terms} = {exact(inner)}",
            f"K(x, z) = {answer.key}" if by_distance else f"K(x, z) = {outer} = {answer.key}",
            _("Every place on the line drawn through x has this same kernel value with z."),
        ],
        asked=scene,
        solved=scene,
        curves=[np.asarray(path) for path in contourpy.contour_generator(grid, grid, heights).lines(value)],
    )


def _bracketed(value: float, write: Callable[[float], str] = exact) -> str:
    return f"({write(value)})" if value < -EXACT else write(value)
