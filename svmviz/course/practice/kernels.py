"""Questions on kernels: a kernel's value, its feature map, and a kernel machine's f(x).

Each returns None if chance made a poor one.
"""

import math
from random import Random

import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.analysis.subject import solution_of
from svmviz.arrays import Floats
from svmviz.course.practice.answers import EXACT, Choice, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import REACH, any_point
from svmviz.course.practice.two_classes import (
    SIGNS,
    bracketed,
    fraction_blank,
    is_simple,
    level_lines,
    point_table,
    two_sides,
)
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import exact, fraction, place
from svmviz.scene import Scene
from svmviz.svm.kernels import Kernel

# In each of these, the first two points are one class and the last two the other.
_XOR = ([(1, 1), (-1, -1), (1, -1), (-1, 1)], [(1, 0), (-1, 0), (0, 1), (0, -1)])


def _two_places(random: Random) -> tuple[Floats, Floats]:
    x = np.array(any_point(random, 3), dtype=float)
    z = np.array(any_point(random, 3), dtype=float)
    return x, z


def _scene_of(x: Floats, z: Floats) -> Scene:
    return Scene(probes=[x, z], probe_names=["x", "z"], layers=["probes"], aspect=1, view=(-REACH, REACH) * 2)


def _as_similar(kernel: Kernel, z: Floats, value: float) -> list[Floats]:
    """Return the curve of all places that have this kernel value with z."""
    return level_lines(lambda places: kernel(places, z[None]), value)


def kernel_value(random: Random, by_distance: bool) -> Question | None:
    """Return a question on an RBF or polynomial kernel's value at two places, or None if its numbers are awkward."""
    x, z = _two_places(random)
    if by_distance:
        kernel = Kernel("rbf", random.choice((0.1, 0.2, 0.25, 0.5, 1)))
        inner = Number("‖x − z‖²", float((x - z) @ (x - z)))
        terms = " + ".join(f"{bracketed(part)}²" for part in x - z)
        outer = f"exp({exact(-kernel.gamma * inner.value)})"
    else:
        kernel = Kernel("poly", 1.0, random.choice((2, 2, 3)), random.choice((0, 1, 1, 2)))
        inner = Number("x·z", float(x @ z))
        terms = " + ".join(f"{bracketed(a)} × {bracketed(b)}" for a, b in zip(x, z, strict=True))
        outer = f"{bracketed(inner.value + kernel.coef0)}{PLAIN.above(kernel.degree)}"
    value = float(kernel(x[None], z[None])[0, 0])
    if not (inner.value and 0.1 < abs(value) < 250 and (x != z).any()):
        return None

    answer = Number("K(x, z)", value, outer if by_distance else "")
    text = _("The kernel is {kernel}. Find its value for x = {x} and z = {z}.")
    text = text.format(kernel=PLAIN.kernel(kernel, "x", "z"), x=place(*x), z=place(*z))
    if by_distance:
        text += " " + _("You may leave it as a power of e, such as e^-3.")
    return Question(
        text=text,
        blanks=[[inner, answer]],
        steps=[
            f"{inner.label} = {terms} = {exact(inner.value)}",
            f"K(x, z) = {answer.key}" if by_distance else f"K(x, z) = {outer} = {answer.key}",
            _("Every place on the line drawn through x has this same kernel value with z."),
        ],
        asked=_scene_of(x, z),
        solved=_scene_of(x, z),
        curves=_as_similar(kernel, z, value),
    )


def feature_map(random: Random) -> Question | None:
    """Return a question on the six features of the kernel (γ x·z + c)², or None if the numbers are awkward."""
    gamma = random.choice((1, 1, 2, 3))
    constant = random.choice((1, 2, 3, 4, 5))
    kernel = Kernel("poly", gamma, 2, constant)
    x, z = _two_places(random)
    inner = gamma * float(x @ z) + constant
    if not (0 < abs(inner) <= 15 and x @ z and (x != z).any()):
        return None

    squares = {"a": gamma**2, "b": 2 * gamma**2, "c": 2 * gamma * constant, "d": constant**2}
    factors = [_root(name, square) for name, square in squares.items()]
    terms = [
        (squares["a"], "x₁²z₁²"),
        (squares["b"], "x₁x₂z₁z₂"),
        (squares["a"], "x₂²z₂²"),
        (squares["c"], "x₁z₁"),
        (squares["c"], "x₂z₂"),
    ]
    expanded = f"{' '.join(PLAIN.sum(terms))} + {squares['d']}"
    text = _(
        "The kernel {kernel} equals φ(x)·φ(z), with φ(x) = (a x₁², b x₁x₂, a x₂², c x₁, c x₂, d). Find the positive "
        "numbers a, b, c and d. Then find φ(x)·φ(z) for x = {x} and z = {z}."
    )
    return Question(
        text=text.format(kernel=PLAIN.kernel(kernel, "x", "z"), x=place(*x), z=place(*z)),
        blanks=[factors, [Number("φ(x)·φ(z)", float(inner**2))]],
        steps=[
            _("Multiply the kernel out: {sum}.").format(sum=f"K(x, z) = {expanded}"),
            _("In φ(x)·φ(z) the same terms have the factors a², b², c² and d². So {squares}.").format(
                squares=", ".join(f"{name}² = {square}" for name, square in squares.items())
            ),
            ",  ".join(f"{factor.label} = {factor.key}" for factor in factors),
            _("The kernel gives the product without φ: {value}.").format(
                value=f"φ(x)·φ(z) = K(x, z) = {bracketed(inner)}² = {exact(inner**2)}"
            ),
            _("Every place on the line drawn through x has this same kernel value with z."),
        ],
        asked=_scene_of(x, z),
        solved=_scene_of(x, z),
        curves=_as_similar(kernel, z, inner**2),
    )


def _root(label: str, square: int) -> Number:
    is_whole = math.isqrt(square) ** 2 == square
    return Number(label, math.sqrt(square), "" if is_whole else f"√{square}")


def evaluate(random: Random, xor: bool) -> Question | None:
    """Return a question on f(x) at a new place, for a trained machine with the kernel (x·z + 1)².

    With `xor`, it has four points in the pattern of XOR, and otherwise three. The result is None if the random points
    give awkward numbers.
    """
    positive, negative = _xor_or_three_points(random, xor)
    x = np.array(any_point(random, 3), dtype=float)
    places = [*positive, *negative, tuple(x)]
    if len(set(places)) < len(places):
        return None
    scene = two_sides(positive, negative, kernel="poly", degree=2, gamma=1, coef0=1)
    scene = scene.replace(view=(-4, 4, -4, 4), probes=[x], probe_names=["x"])
    model = train(scene)
    solution = solution_of(model.machines[0])
    alpha = solution.alpha
    if alpha.min() < EXACT or not all(is_simple(value, 12) for value in (*alpha, solution.bias)):
        return None
    weights = alpha * solution.y
    kernel_values = (scene.points @ x + 1) ** 2
    similarities = [Number(f"K(x{PLAIN.below(i + 1)}, x)", float(K)) for i, K in enumerate(kernel_values)]
    value = float(weights @ kernel_values + solution.bias)
    if abs(value) < 0.1:
        return None

    text = _(
        "A machine with the kernel K(x, z) = (x·z + 1)² has these support vectors, and b = {b}. "
        "Find f(x) = Σ αᵢyᵢ K(xᵢ, x) + b and the class of x = {x}."
    )
    return Question(
        text=text.format(b=fraction(solution.bias), x=place(*x)),
        table=point_table(scene.points, solution.y, [fraction(multiplier) for multiplier in alpha]),
        blanks=[similarities, [fraction_blank("f(x)", value), Choice(_("Class"), SIGNS, int(value < 0))]],
        steps=_evaluation_working(scene.points @ x, similarities, weights, solution.bias, value),
        asked=scene.replace(layers=["points", "probes", "legend"]),
        solved=scene.replace(layers=["points", "probes", "legend", "boundaries", "regions", "support"]),
        model=model,
    )


def _xor_or_three_points(random: Random, xor: bool) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Return the positive points and the negative points: four in the pattern of XOR, or any three."""
    if xor:
        points = random.choice(_XOR)[:: random.choice((1, -1))]
        return points[:2], points[2:]
    points = [any_point(random, 1) for _point in range(3)]
    cut = random.choice((1, 2))
    return points[:cut], points[cut:]


def _evaluation_working(
    dot_products: Floats, similarities: list[Number], weights: Floats, bias: float, value: float
) -> list[str]:
    """Return the worked solution of f(x) = `value`. Each support vector has its xᵢ·x, its K and its weight αᵢyᵢ."""
    steps = []
    terms = []
    for dot_product, similarity, weight in zip(dot_products, similarities, weights, strict=True):
        steps.append(f"{similarity.label} = ({exact(dot_product)} + 1)² = {exact(similarity.value)}")
        terms.append(f"{bracketed(weight, fraction)} × {exact(similarity.value)}")
    steps.append(f"f(x) = {' + '.join(terms)} + {bracketed(bias, fraction)} = {fraction(value)}")
    steps.append(_("The sign of f(x) gives the class: {sign}.").format(sign=SIGNS[int(value < 0)]))
    return steps
