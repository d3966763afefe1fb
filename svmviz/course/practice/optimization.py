"""Questions on the optimization: the dual, the hinge loss and one step of SMO.

Each returns None if chance made a poor one.
"""

from random import Random

import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.arrays import Floats
from svmviz.course.practice.answers import EXACT, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import any_point
from svmviz.course.practice.two_classes import (
    SIGNS,
    bracketed,
    fraction_blank,
    has_room_for_names,
    is_simple,
    level_lines,
    numbered,
    pair,
    signed_points,
    two_sides,
)
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import exact, fraction, place

_SMALLEST_ALPHA = 0.1  # two decimals could not tell a smaller one from 0


def _rows(points: Floats, y: Floats) -> list[list[str]]:
    return [[str(i + 1), place(*point), SIGNS[int(y[i] < 0)]] for i, point in enumerate(points)]


def dual(random: Random, support: int) -> Question | None:
    """Return a question on the dual problem, or None if the random points do not suit.

    Two positive points and one negative. Two or all three of them are support vectors.
    """
    points = [any_point(random, 3) for _point in range(3)]
    scene = two_sides(points[:2], points[2:])
    X = scene.points
    u = X[0] - X[2]
    v = X[1] - X[2]
    on_one_line = u[0] * v[1] == u[1] * v[0]
    if on_one_line or not has_room_for_names(scene):
        return None
    # Where both derivatives of W vanish. With two support vectors, one of these is negative.
    peak = np.linalg.solve([[u @ u, u @ v], [u @ v, v @ v]], [2, 2])
    model = train(scene)
    solution = model.machines[0].solution
    assert solution is not None and solution.f.w is not None
    alpha = solution.alpha
    simple = all(is_simple(value, 25) for value in peak) and all(is_simple(value, 20) for value in alpha)
    if not simple or abs(peak).min() < EXACT or (alpha >= _SMALLEST_ALPHA).sum() != support:
        return None
    if (alpha > EXACT).sum() != support:
        return None

    square = " ".join(PLAIN.sum([(u @ u, "α₁²"), (2 * u @ v, "α₁α₂"), (v @ v, "α₂²")]))
    first = " ".join(PLAIN.sum([(u @ u, "α₁"), (u @ v, "α₂")]))
    second = " ".join(PLAIN.sum([(u @ v, "α₁"), (v @ v, "α₂")]))
    steps = [
        _("The constraint Σ αᵢyᵢ = 0 gives α₃ = α₁ + α₂."),
        f"w = Σ αᵢyᵢxᵢ = α₁(x₁ − x₃) + α₂(x₂ − x₃) = α₁{pair(u)} + α₂{pair(v)}",
        f"W = Σ αᵢ − ½‖w‖² = 2(α₁ + α₂) − ½({square})",
        _("Set ∂W/∂α₁ = 0 and ∂W/∂α₂ = 0: {first} = 2 and {second} = 2. So α₁ = {one} and α₂ = {two}.").format(
            first=first, second=second, one=fraction(peak[0]), two=fraction(peak[1])
        ),
    ]
    if support == 2:
        steps.append(_on_the_edge(peak, [u, v]))
    steps.append(f"α₃ = α₁ + α₂ = {fraction(alpha[2])},  w = {pair(solution.f.w)}")
    scene = numbered(scene)
    return Question(
        text=_(
            "Solve the hard-margin dual with the linear kernel: maximize W = Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ xᵢ·xⱼ, "
            "with Σ αᵢyᵢ = 0 and every αᵢ ≥ 0."
        ),
        table=[["i", "xᵢ", "yᵢ"], *_rows(X, solution.y)],
        blanks=[[fraction_blank(f"α{PLAIN.below(i + 1)}", value) for i, value in enumerate(alpha)]],
        steps=steps,
        asked=scene,
        solved=scene.replace(layers=["points", "legend", "boundaries", "regions", "margins", "support"]),
        model=model,
    )


def _on_the_edge(peak: Floats, differences: list[Floats]) -> str:
    """Return the step that sets the negative multiplier to 0, and finds the other."""
    negative = int(peak.argmin())
    other = 1 - negative
    square = float(differences[other] @ differences[other])
    text = _(
        "A multiplier cannot be negative, so set {zero} = 0. "
        "Then W = 2{other} − ½ × {square} {other}², and {other} = {value}."
    )
    return text.format(
        zero=f"α{PLAIN.below(negative + 1)}",
        other=f"α{PLAIN.below(other + 1)}",
        square=exact(square),
        value=fraction(2 / square),
    )


def hinge(random: Random) -> Question | None:
    """Four points and a line. One point is beyond its margin, one inside it, and one on the wrong side."""
    w = np.array([random.choice((-1, -0.5, 0.5, 1)) for _axis in range(2)])
    b = random.choice((-1, -0.5, 0, 0.5, 1))
    C = random.choice((0.5, 1, 2, 4, 10))
    y = np.array([1, 1, -1, -1])
    scene = signed_points([any_point(random, 4) for _point in y], y.tolist())
    values = scene.points @ w + b
    losses = np.maximum(0, 1 - y * values)
    has_each_kind = (y * values > 1).any() and ((losses > 0) & (losses < 1)).any() and (losses > 1).any()
    if not has_each_kind or losses.max() > 3 or not has_room_for_names(scene):
        return None

    objective = w @ w / 2 + C * losses.sum()
    names = [f"ξ{PLAIN.below(i + 1)}" for i in range(len(y))]
    steps = [
        f"f{place(*point)} = {exact(value)},  {name} = max(0, 1 − {bracketed(sign * value)}) = {exact(loss)}"
        for point, sign, value, name, loss in zip(scene.points, y, values, names, losses, strict=True)
    ]
    steps.append(f"½‖w‖² + C Σ ξᵢ = {exact(w @ w / 2)} + {exact(C)} × {exact(losses.sum())} = {exact(objective)}")
    steps.append(_("The plane shows the lines f = −1, f = 0 and f = +1."))
    text = _(
        "A line has w = {w} and b = {b}, and C = {C}. Find each point's hinge loss ξᵢ = max(0, 1 − yᵢ f(xᵢ)), "
        "where f(x) = w·x + b. Then find the objective ½‖w‖² + C Σ ξᵢ."
    )
    scene = numbered(scene)
    return Question(
        text=text.format(w=place(*w), b=exact(b), C=exact(C)),
        table=[["i", "xᵢ", "yᵢ"], *_rows(scene.points, y)],
        blanks=[
            [Number(name, float(loss)) for name, loss in zip(names, losses, strict=True)],
            [Number(_("Objective"), float(objective))],
        ],
        steps=steps,
        asked=scene,
        solved=scene,
        curves=level_lines(lambda places: places @ w + b, -1, 0, 1),
    )


def smo_step(random: Random, clipped: bool) -> Question | None:
    """Return a question on one step of SMO, which updates the first two of three points.

    `clipped` says whether the step must reach a bound. The result is None if the random points do not suit.
    """
    C = random.choice((1, 2))
    y = np.array(random.choice(((1, -1, 1), (1, -1, -1), (-1, 1, 1), (1, 1, -1), (-1, -1, 1))))
    alpha = np.array([C * random.randint(0, 4) / 4 for _point in y])
    scene = signed_points([any_point(random, 2) for _point in y], y.tolist())
    if alpha @ y or not alpha.any() or not has_room_for_names(scene):
        return None

    X = scene.points
    w = (alpha * y) @ X
    errors = X[:2] @ w - y[:2]
    eta = (X[0] - X[1]) @ (X[0] - X[1])
    low, high, bounds = _bounds(alpha, y, C)
    free = alpha[1] + y[1] * (errors[0] - errors[1]) / eta
    second = min(max(free, low), high)
    first = alpha[0] + y[0] * y[1] * (alpha[1] - second)
    was_clipped = abs(second - free) > EXACT
    if was_clipped != clipped or abs(second - alpha[1]) < _SMALLEST_ALPHA or not is_simple(free, 20):
        return None
    new_w = (np.array([first, second, alpha[2]]) * y) @ X
    if not new_w.any():
        return None

    difference = f"({exact(errors[0])} − {bracketed(errors[1])})"
    clipping = _("{free} lies outside [L, H], so it is clipped: the new α₂ is {value}.")
    if not clipped:
        clipping = _("{free} lies within [L, H], so it is not clipped: the new α₂ is {value}.")
    change = f"({exact(alpha[1])} − {fraction(second)})"
    steps = [
        f"w = Σ αᵢyᵢxᵢ = {place(*w)},  E₁ = w·x₁ − y₁ = {exact(errors[0])},  E₂ = w·x₂ − y₂ = {exact(errors[1])}",
        f"η = ‖x₁ − x₂‖² = {exact(eta)}",
        bounds,
        f"α₂ + y₂(E₁ − E₂)/η = {exact(alpha[1])} + {bracketed(y[1])} × {difference} / {exact(eta)} = {fraction(free)}",
        clipping.format(free=fraction(free), value=fraction(second)),
        _("Σ αᵢyᵢ must stay 0, so the new α₁ is {value}.").format(
            value=f"{exact(alpha[0])} + {bracketed(y[0] * y[1])} × {change} = {fraction(first)}"
        ),
        _("The plane shows the line w·x = 0 for the new multipliers."),
    ]
    text = _(
        "Do one step of SMO on points 1 and 2, with the linear kernel, C = {C} and b = 0. Here Eᵢ = f(xᵢ) − yᵢ and "
        "η = ‖x₁ − x₂‖². The new α₂ is α₂ + y₂(E₁ − E₂)/η, clipped to the interval [L, H] that keeps both "
        "multipliers between 0 and C."
    )
    rows = [[*row, exact(value)] for row, value in zip(_rows(X, y), alpha, strict=True)]
    scene = numbered(scene)
    return Question(
        text=text.format(C=C),
        table=[["i", "xᵢ", "yᵢ", "αᵢ"], *rows],
        blanks=[
            [Number("E₁", float(errors[0])), Number("E₂", float(errors[1])), Number("η", float(eta))],
            [Number("L", float(low)), Number("H", float(high))],
            [
                fraction_blank(_("New {name}").format(name=name), value)
                for name, value in (("α₂", second), ("α₁", first))
            ],
        ],
        steps=steps,
        asked=scene,
        solved=scene,
        curves=level_lines(lambda places: places @ new_w, 0),
    )


def _bounds(alpha: Floats, y: Floats, C: float) -> tuple[float, float, str]:
    """Return the least and the most that the second multiplier may become, and the step that says why."""
    if y[0] != y[1]:
        low = max(0, alpha[1] - alpha[0])
        high = min(C, C + alpha[1] - alpha[0])
        step = f"y₁ ≠ y₂  ⇒  L = max(0, α₂ − α₁) = {exact(low)},  H = min(C, C + α₂ − α₁) = {exact(high)}"
    else:
        low = max(0, alpha[0] + alpha[1] - C)
        high = min(C, alpha[0] + alpha[1])
        step = f"y₁ = y₂  ⇒  L = max(0, α₁ + α₂ − C) = {exact(low)},  H = min(C, α₁ + α₂) = {exact(high)}"
    return low, high, step
