"""Questions on the optimization: the dual, the hinge loss and one step of SMO.

Each returns None if chance made a poor one.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.analysis.subject import solution_of
from svmviz.arrays import Floats
from svmviz.course.practice.answers import EXACT, Number
from svmviz.course.practice.question import Question
from svmviz.course.practice.scenes import any_point
from svmviz.course.practice.two_classes import (
    bracketed,
    fraction_blank,
    has_room_for_names,
    is_simple,
    level_lines,
    numbered,
    pair,
    point_table,
    signed_points,
    two_sides,
)
from svmviz.i18n import _
from svmviz.multiclass.training import train
from svmviz.numerals import exact, fraction, place

_SMALLEST_ALPHA = 0.1  # two decimals could not tell a smaller one from 0


def dual(random: Random, support: int) -> Question | None:
    """Return a question on the dual problem, or None if the random points do not suit.

    There are two positive points and one negative. `support` of them, two or three, are support vectors.
    """
    points = [any_point(random, 3) for _point in range(3)]
    scene = two_sides(points[:2], points[2:])
    u, v = scene.points[:2] - scene.points[2]
    on_one_line = u[0] * v[1] == u[1] * v[0]
    if on_one_line or not has_room_for_names(scene):
        return None
    # Where both derivatives of W vanish. With two support vectors, one of these is negative.
    peak = np.linalg.solve([[u @ u, u @ v], [u @ v, v @ v]], [2, 2])
    model = train(scene)
    solution = solution_of(model.machines[0])
    if not _suits_paper(peak, solution.alpha, support):
        return None

    scene = numbered(scene)
    return Question(
        text=_(
            "Solve the hard-margin dual with the linear kernel: maximize W = Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ xᵢ·xⱼ, "
            "with Σ αᵢyᵢ = 0 and every αᵢ ≥ 0."
        ),
        table=point_table(scene.points, solution.y),
        blanks=[[fraction_blank(f"α{PLAIN.below(i + 1)}", value) for i, value in enumerate(solution.alpha)]],
        steps=_dual_working(u, v, peak, solution.alpha),
        asked=scene,
        solved=scene.replace(layers=["points", "legend", "boundaries", "regions", "margins", "support"]),
        model=model,
    )


def _suits_paper(peak: Floats, alpha: Floats, support: int) -> bool:
    """Return whether the numbers are simple fractions, and exactly `support` of the α are clearly above zero."""
    simple = all(is_simple(value, 25) for value in peak) and all(is_simple(value, 20) for value in alpha)
    if not simple or abs(peak).min() < EXACT:
        return False
    positive = alpha[alpha > EXACT]
    return len(positive) == support and bool(positive.min() >= _SMALLEST_ALPHA)


def _dual_working(u: Floats, v: Floats, peak: Floats, alpha: Floats) -> list[str]:
    """Return the worked solution of the dual problem. Here u = x₁ − x₃ and v = x₂ − x₃."""
    uu = float(u @ u)
    uv = float(u @ v)
    vv = float(v @ v)
    square = " ".join(PLAIN.sum([(uu, "α₁²"), (2 * uv, "α₁α₂"), (vv, "α₂²")]))
    first = " ".join(PLAIN.sum([(uu, "α₁"), (uv, "α₂")]))
    second = " ".join(PLAIN.sum([(uv, "α₁"), (vv, "α₂")]))
    steps = [
        _("The constraint Σ αᵢyᵢ = 0 gives α₃ = α₁ + α₂."),
        f"w = Σ αᵢyᵢxᵢ = α₁(x₁ − x₃) + α₂(x₂ − x₃) = α₁{pair(u)} + α₂{pair(v)}",
        f"W = Σ αᵢ − ½‖w‖² = 2(α₁ + α₂) − ½({square})",
        _("Set ∂W/∂α₁ = 0 and ∂W/∂α₂ = 0: {first} = 2 and {second} = 2. So α₁ = {one} and α₂ = {two}.").format(
            first=first, second=second, one=fraction(peak[0]), two=fraction(peak[1])
        ),
    ]
    if peak.min() < 0:
        steps.append(_on_the_edge(peak, [u, v]))
    w = alpha[0] * u + alpha[1] * v
    steps.append(f"α₃ = α₁ + α₂ = {fraction(alpha[2])},  w = {pair(w)}")
    return steps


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
    """Return a question on the hinge losses of four points, or None if the random points do not suit.

    At least one point is beyond its margin, one is inside it, and one is on the wrong side.
    """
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
        table=point_table(scene.points, y),
        blanks=[
            [Number(name, float(loss)) for name, loss in zip(names, losses, strict=True)],
            [Number(_("Objective"), float(objective))],
        ],
        steps=steps,
        asked=scene,
        solved=scene,
        curves=level_lines(lambda places: places @ w + b, -1, 0, 1),
    )


class _Update(NamedTuple):
    """One step of SMO on the first two points."""

    errors: Floats  # E₁ and E₂
    eta: float
    low: float  # L and H, between which the new α₂ must lie
    high: float
    unclipped: float  # the best α₂ without these bounds
    alpha: Floats  # all the multipliers after the step

    @property
    def is_clipped(self) -> bool:
        return bool(abs(self.alpha[1] - self.unclipped) > EXACT)


def _update(X: Floats, y: Floats, alpha: Floats, C: float) -> _Update:
    """Do one step of SMO on the first two points, with the linear kernel and b = 0."""
    w = (alpha * y) @ X
    errors = X[:2] @ w - y[:2]
    eta = (X[0] - X[1]) @ (X[0] - X[1])
    if y[0] != y[1]:
        low = max(0, alpha[1] - alpha[0])
        high = min(C, C + alpha[1] - alpha[0])
    else:
        low = max(0, alpha[0] + alpha[1] - C)
        high = min(C, alpha[0] + alpha[1])
    unclipped = alpha[1] + y[1] * (errors[0] - errors[1]) / eta

    new_alpha = alpha.copy()
    new_alpha[1] = min(max(unclipped, low), high)
    new_alpha[0] += y[0] * y[1] * (alpha[1] - new_alpha[1])
    return _Update(errors, float(eta), float(low), float(high), float(unclipped), new_alpha)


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
    update = _update(X, y, alpha, C)
    new_w = (update.alpha * y) @ X
    barely_moves = abs(update.alpha[1] - alpha[1]) < _SMALLEST_ALPHA
    if update.is_clipped != clipped or barely_moves or not is_simple(update.unclipped, 20) or not new_w.any():
        return None

    text = _(
        "Do one step of SMO on points 1 and 2, with the linear kernel, C = {C} and b = 0. Here Eᵢ = f(xᵢ) − yᵢ and "
        "η = ‖x₁ − x₂‖². The new α₂ is α₂ + y₂(E₁ − E₂)/η, clipped to the interval [L, H] that keeps both "
        "multipliers between 0 and C."
    )
    scene = numbered(scene)
    return Question(
        text=text.format(C=C),
        table=point_table(X, y, [exact(value) for value in alpha]),
        blanks=_smo_blanks(update),
        steps=_smo_working(X, y, alpha, update),
        asked=scene,
        solved=scene,
        curves=level_lines(lambda places: places @ new_w, 0),
    )


def _smo_blanks(update: _Update) -> list[list[Number]]:
    """Return the rows of blanks that the student fills in for one step of SMO."""
    new = _("New {name}")
    return [
        [Number("E₁", float(update.errors[0])), Number("E₂", float(update.errors[1])), Number("η", update.eta)],
        [Number("L", update.low), Number("H", update.high)],
        [
            fraction_blank(new.format(name="α₂"), update.alpha[1]),
            fraction_blank(new.format(name="α₁"), update.alpha[0]),
        ],
    ]


def _smo_working(X: Floats, y: Floats, alpha: Floats, update: _Update) -> list[str]:
    """Return the worked solution of one step of SMO. `alpha` holds the multipliers before the step."""
    w = (alpha * y) @ X
    first_error, second_error = update.errors
    if y[0] != y[1]:
        bounds = "y₁ ≠ y₂  ⇒  L = max(0, α₂ − α₁) = {low},  H = min(C, C + α₂ − α₁) = {high}"
    else:
        bounds = "y₁ = y₂  ⇒  L = max(0, α₁ + α₂ − C) = {low},  H = min(C, α₁ + α₂) = {high}"
    if update.is_clipped:
        clipping = _("{free} lies outside [L, H], so it is clipped: the new α₂ is {value}.")
    else:
        clipping = _("{free} lies within [L, H], so it is not clipped: the new α₂ is {value}.")
    step = f"{bracketed(y[1])} × ({exact(first_error)} − {bracketed(second_error)}) / {exact(update.eta)}"
    change = f"{bracketed(y[0] * y[1])} × ({exact(alpha[1])} − {fraction(update.alpha[1])})"
    return [
        f"w = Σ αᵢyᵢxᵢ = {place(*w)},  E₁ = w·x₁ − y₁ = {exact(first_error)},  E₂ = w·x₂ − y₂ = {exact(second_error)}",
        f"η = ‖x₁ − x₂‖² = {exact(update.eta)}",
        bounds.format(low=exact(update.low), high=exact(update.high)),
        f"α₂ + y₂(E₁ − E₂)/η = {exact(alpha[1])} + {step} = {fraction(update.unclipped)}",
        clipping.format(free=fraction(update.unclipped), value=fraction(update.alpha[1])),
        _("Σ αᵢyᵢ must stay 0, so the new α₁ is {value}.").format(
            value=f"{exact(alpha[0])} + {change} = {fraction(update.alpha[0])}"
        ),
        _("The plane shows the line w·x = 0 for the new multipliers."),
    ]
