"""Each kind of practice question, solved from its printed words alone, in exact fractions and without svmviz.

Each solver takes the text and the table's rows, and returns the answers in order.
"""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations


def numbers(text):
    return [Fraction(found) for found in re.findall(r"[-+]?\d+(?:\.\d+)?", text.replace("−", "-"))]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def margin(text, rows):
    """The best direction joins two points, or is square to such a join."""
    points = [(numbers(place), numbers(y)[0]) for _name, place, y in rows]
    joins = [(p[0] - q[0], p[1] - q[1]) for (p, _y), (q, _z) in combinations(points, 2)]
    lines = []
    for d in [turned for x, y in joins for turned in ((x, y), (-x, -y), (-y, x), (y, -x))]:
        low, high = min(dot(d, p) for p, y in points if y > 0), max(dot(d, p) for p, y in points if y < 0)
        if low > high:
            lines.append((2 * d[0] / (low - high), 2 * d[1] / (low - high), -(low + high) / (low - high)))
    w1, w2, b = min(lines, key=lambda line: dot(line[:2], line[:2]))
    return [w1, w2, b, 2 / math.hypot(w1, w2)]


def role(text, rows):
    (C,) = numbers(text)
    names = "Not a support vector", "On the margin", "Inside the margin", "Misclassified"
    values = [numbers(f"{alpha} {slack}") for _name, alpha, slack in rows]
    return [names[0 if not alpha else 1 if alpha < C else 2 if slack <= 1 else 3] for alpha, slack in values]


def kernel(text, rows):
    formula, x, z = re.search(r"z\) = (.*)\. Find .* x = (\(.*?\)) and z = (\(.*?\))", text).groups()
    x, z = numbers(x), numbers(z)
    if formula.startswith("exp"):
        square = (x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2
        return [square, math.exp([*numbers(formula), -1][0] * square)]
    return [dot(x, z), (dot(x, z) + sum(numbers(formula))) ** {"²": 2, "³": 3}[formula[-1]]]


def count(text, rows):
    K, many = map(int, numbers(text))

    def counts(K):
        pairs = len(list(combinations(range(K), 2)))
        return {
            "One-vs-one": (pairs, pairs),
            "One-vs-rest": (K, K),
            "Hierarchical": (K - 1, (K - 1).bit_length()),
            "DDAG": (pairs, K - 1),
        }[re.search("One-vs-one|One-vs-rest|Hierarchical|DDAG", text)[0]]

    return [*counts(K), counts(many)[0]]


def machines(text, rows):
    """Each one's name, value at P and two sides; and the values that had to be worked out."""
    x, y = numbers(re.search(r"P = \(.*?\)", text)[0])
    found = []
    for equation, plus, minus in rows:
        name, terms = re.fullmatch(r"(.*)\(.\) = (.*)", equation).groups()
        value = 0
        for sign, size, axis in re.findall(r"(?=.)([+−]?)([\d.]*)(x₁|x₂|)", terms.replace(" ", "")):
            value += (-1 if sign == "−" else 1) * Fraction(size or 1) * {"x₁": x, "x₂": y, "": 1}[axis]
        assert value != 0
        found.append((name, value, numbers(plus), numbers(minus)))
    return found, [value for _name, value, *_sides in found if "(x)" in rows[0][0]]


def best(scores):
    first, *rest = sorted(scores, key=scores.get, reverse=True)
    assert not rest or scores[first] > scores[rest[0]], "rounding would decide"
    return first


def votes(text, rows):
    found, worked = machines(text, rows)
    duels = {(plus[0], minus[0]) if value > 0 else (minus[0], plus[0]): abs(value) for _, value, plus, minus in found}
    tally, classes = Counter(winner for winner, _loser in duels), sorted({k for duel in duels for k in duel})
    tied = [k for k in classes if tally[k] == max(tally.values())]
    if len(tied) == 1 or "lowest number" in text:
        winner = tied[0]
    elif "largest sum" in text:
        winner = best({k: sum(by * ((k == i) - (k == j)) for (i, j), by in duels.items()) for k in tied})
    else:
        assert "largest absolute value" in text
        winner = best({duel: by for duel, by in duels.items() if set(duel) <= set(tied)})[0]
    return [*worked, *(tally[k] for k in classes), str(winner)]


def rest(text, rows):
    found, worked = machines(text, rows)
    return [*worked, sum(value > 0 for value in worked), str(best({plus[0]: value for _, value, plus, _ in found}))]


def tree(text, rows):
    found, path = machines(text, rows)[0], []
    left = found[0][2] + found[0][3]
    while len(left) > 1:
        name, value, plus, minus = next(each for each in found if set(each[2] + each[3]) == set(left))
        left, path = plus if value > 0 else minus, [*path, name]
    return [len(path), path[-1], str(left[0])]


def ddag(text, rows):
    found, dropped = machines(text, rows)[0], []
    left = numbers(re.search(r"list of classes ([\d, ]*)", text)[1])
    while len(left) > 1:
        _name, value, plus, minus = next(each for each in found if {*each[2], *each[3]} == {left[0], left[-1]})
        dropped += minus if value > 0 else plus
        left.remove(dropped[-1])
    return [str(k) for k in dropped + left]


def code(text, rows):
    *matrix, word = (numbers(" ".join(row[1:])) for row in rows)
    assert all(word)
    signs = [1 if value > 0 else -1 for value in word]
    distances = [(len(row) - dot(row, signs)) / 2 for row in matrix]
    return [*distances, str(best({k: -distance for k, distance in enumerate(distances, 1)}))]


def fractions(text):
    return [Fraction(found) for found in re.findall(r"[-+]?\d+(?:[./]\d+)?", text.replace("−", "-"))]


def alpha(text, rows):
    """Of the peaks of W on each face of α ≥ 0, the highest that is allowed."""
    p, q, lone = (numbers(place) for _name, place, _y in rows)
    assert [numbers(y)[0] for _name, _place, y in rows] == [1, 1, -1]
    u, v = ([a - b for a, b in zip(point, lone, strict=True)] for point in (p, q))
    uu, uv, vv = dot(u, u), dot(u, v), dot(v, v)
    inner = (2 * (vv - uv) / (uu * vv - uv**2), 2 * (uu - uv) / (uu * vv - uv**2))
    allowed = [pair for pair in (inner, (2 / uu, 0), (0, 2 / vv)) if min(pair) >= 0]
    a, b = max(allowed, key=lambda t: 2 * sum(t) - (uu * t[0] ** 2 + 2 * uv * t[0] * t[1] + vv * t[1] ** 2) / 2)
    return [a, b, a + b]


def hinge(text, rows):
    w1, w2, b, C = numbers(text.partition(". Find")[0])
    losses = [max(0, 1 - numbers(y)[0] * (dot((w1, w2), numbers(place)) + b)) for _name, place, y in rows]
    return [*losses, (w1**2 + w2**2) / 2 + C * sum(losses)]


def features(text, rows):
    """The factors are read off the kernel's values at a few places, and the product is taken through φ itself."""
    formula, x, z = re.search(r"z\) = (.*?) equals .* x = (\(.*?\)) and z = (\(.*?\))", text).groups()
    *gamma, constant = numbers(formula)

    def squared_length(point):
        return ([*gamma, 1][0] * dot(point, point) + constant) ** 2

    d2 = squared_length((0, 0))
    a2 = (squared_length((2, 0)) - d2 - 4 * (squared_length((1, 0)) - d2)) / 12
    c2 = squared_length((1, 0)) - d2 - a2
    b2 = squared_length((1, 1)) - 2 * a2 - 2 * c2 - d2
    a, b, c, d = map(math.sqrt, (a2, b2, c2, d2))
    mapped = [(a * s * s, b * s * t, a * t * t, c * s, c * t, d) for s, t in (numbers(x), numbers(z))]
    return [a, b, c, d, dot(*mapped)]


def evaluate(text, rows):
    b, x = re.search(r"and b = (\S+)\. .* of x = (\(.*?\))", text).groups()
    machine = [(numbers(place), numbers(y)[0], fractions(weight)[0]) for _name, place, y, weight in rows]

    def f(place):
        return sum(weight * y * (dot(point, place) + 1) ** 2 for point, y, weight in machine) + fractions(b)[0]

    # The machine that is given is the optimum: it meets the KKT conditions.
    assert all(f(point) == y and weight > 0 for point, y, weight in machine)
    assert sum(weight * y for _point, y, weight in machine) == 0
    x = numbers(x)
    return [*((dot(point, x) + 1) ** 2 for point, _y, _weight in machine), f(x), "+1" if f(x) > 0 else "−1"]


def smo(text, rows):
    """W along the line of the constraint is a parabola, whose peak is found from three of its values."""
    C = numbers(re.search(r"C = \d+", text)[0])[0]
    X = [numbers(row[1]) for row in rows]
    y = [numbers(row[2])[0] for row in rows]
    old = [numbers(row[3])[0] for row in rows]
    assert dot(old, y) == 0

    def with_second(value):
        return [old[0] + y[0] * y[1] * (old[1] - value), value, old[2]]

    def w_of(multipliers):
        return [sum(a * s * x[axis] for a, s, x in zip(multipliers, y, X, strict=True)) for axis in (0, 1)]

    def W(value):
        return sum(with_second(value)) - dot(w_of(with_second(value)), w_of(with_second(value))) / 2

    allowed = [step * C / 4 for step in range(5) if 0 <= with_second(step * C / 4)[0] <= C]
    curvature = 2 * W(0) - W(1) - W(-1)
    best = min(max((W(1) - W(-1)) / 2 / curvature, allowed[0]), allowed[-1])
    errors = [dot(w_of(old), X[i]) - y[i] for i in (0, 1)]
    return [*errors, curvature, allowed[0], allowed[-1], best, with_second(best)[0]]
