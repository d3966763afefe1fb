"""Error-correcting output codes: each class has a word of signs, and the word nearest to the machines' wins.

The code is a K × L matrix of −1, 0 and +1. A row is a class's word. A column is a machine: the classes with +1
against those with −1, while those with 0 sit out.
"""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.plan import Plan
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Contest, Decision, Doubt, Names, Rule, Split, Task, duels, pairs
from svmviz.numerals import short, unsigned
from svmviz.registry import Setting
from svmviz.scene import Label, Scene, values

MOST_EXHAUSTIVE = 7  # classes; they have 63 splits, and each further class doubles that
MOST_COLUMNS = 200  # one-vs-one has 190 for twenty classes
_DRAWS = 20  # random codes, of which the one with its rows farthest apart is taken


def _columns(K: int, numbers: Sequence[int]) -> Ints:
    """Two-way splits from their numbers: the first class is positive, and the binary digits say which others are."""
    return np.array([[1 if k == 0 or number >> (K - 1 - k) & 1 else -1 for number in numbers] for k in range(K)])


def _exhaustive(K: int) -> Ints:
    if K > MOST_EXHAUSTIVE:
        message = _('The exhaustive code takes up to {most} classes, and there are {count}. Use the code "random".')
        raise SvmVizError(message.format(most=MOST_EXHAUSTIVE, count=K))
    return _columns(K, range(2 ** (K - 1) - 1))


@cache
def _random(K: int) -> Ints:
    splits, generator = 2 ** (K - 1) - 1, random.Random(K)

    def draw() -> Ints:
        numbers: set[int] = set()
        while len(numbers) < _random_length(K):
            numbers.add(generator.randrange(splits))
        return _columns(K, sorted(numbers))

    return frozen(max((draw() for _draw in range(_DRAWS)), key=apart))


def _random_length(K: int) -> int:
    return min(math.ceil(10 * math.log2(K)), 2 ** (K - 1) - 1)


_CODES: dict[str, Callable[[int], Ints]] = {
    "auto": lambda K: _exhaustive(K) if K <= MOST_EXHAUSTIVE else _random(K),
    "exhaustive": _exhaustive,
    "random": _random,
    "ovo": lambda K: np.subtract(*np.eye(K, dtype=np.intp)[pairs(K)]).T,
    "ovr": lambda K: 2 * np.eye(K, dtype=np.intp) - 1,
}


def apart(matrix: Ints) -> int:
    """The fewest columns in which two rows have opposite signs."""
    opposed = (matrix > 0).astype(int) @ (matrix < 0).T
    return int((opposed + opposed.T)[tuple(pairs(len(matrix)))].min())


def _two_sided(matrix: Ints) -> Bools:
    return np.asarray((matrix > 0).any(axis=0) & (matrix < 0).any(axis=0))


def _read(given: Any, classes: Sequence[Label]) -> tuple[tuple[int, ...], ...]:
    rows = [values.items("code", row, MOST_COLUMNS) for row in values.items("code", given, 10**6)]
    if len(rows) != len(classes) or len(set(map(len, rows))) != 1 or not rows[0]:
        message = _("code must have one row for each of the {count} classes, all of the same length.")
        raise SvmVizError(message.format(count=len(classes)))
    for cell in (cell for row in rows for cell in row if values.number(cell) not in (-1, 0, 1)):
        raise SvmVizError(_("code holds {value}. Use only −1, 0 and 1.").format(value=values.quoted(cell)))
    matrix = np.array([[values.number(cell) for cell in row] for row in rows], dtype=np.intp)
    _check(matrix, classes)
    return tuple(map(tuple, matrix.tolist()))


def _check(matrix: Ints, classes: Sequence[Label]) -> None:
    for i, j in combinations(range(len(matrix)), 2):
        if (matrix[i] == matrix[j]).all():
            message = _("The code has equal rows for the classes {one} and {other}. Change a cell in one of them.")
            raise SvmVizError(message.format(one=values.quoted(classes[i]), other=values.quoted(classes[j])))
    for column in np.flatnonzero(~_two_sided(matrix)):
        message = _("Column {number} of the code is one-sided. Give it both a +1 and a −1.")
        raise SvmVizError(message.format(number=column + 1))
    for k in np.flatnonzero(~matrix.any(axis=1)).tolist():
        message = _("The code's row for the class {name} is all zeros, so no machine learns it. Give it a sign.")
        raise SvmVizError(message.format(name=values.quoted(classes[k])))


def _with_row(matrix: Ints, place: int) -> Ints:
    """One more class, which sits out of the old machines and has a new one against the rest."""
    return np.insert(np.c_[matrix, np.full(len(matrix), -1)], place, [0] * matrix.shape[1] + [1], axis=0)


def _follow(code: Any, becomes: Mapping[Label, Label | None], added: Sequence[Label]) -> Any:
    """A class that goes takes its row with it, and the columns that are left one-sided."""
    matrix = np.array(code)[[label is not None for label in becomes.values()]]
    matrix = matrix[:, _two_sided(matrix)]
    for _label in added:
        matrix = _with_row(matrix, len(matrix))
    try:
        return _read(matrix, range(len(matrix)))
    except SvmVizError:  # what is left is no code
        return CODE.default


CODE = Setting(
    "code",
    N_("Code matrix"),
    N_('The code matrix: {choices}, or a row of -1, 0 and 1 for each class, as in "[[1,1],[-1,1],[0,-1]]".'),
    "matrix",
    "auto",
    options={
        "auto": N_("Default"),
        "exhaustive": N_("Exhaustive"),
        "random": N_("Random"),
        "ovo": N_("One-vs-one"),
        "ovr": N_("One-vs-rest"),
    },
    symbol=N_("code"),
    read=_read,
    follow=_follow,
)


@STRATEGIES.register
class OutputCodes(Rule):
    name, title, rank = "codes", N_("Output codes"), 8
    words = N_(
        "The machines' signs make a word. Compare it with each class's row ({rows}): a sign that differs counts 1, "
        "and a 0 counts ½. The nearest row wins. In a tie, the row with the least sum of max(0, 1 − sign × value) wins."
    )
    settings = (CODE, SOLVER)
    diagram = "matrix"
    bends = (-1.0, 1.0)  # where a hinge loss sets in

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        code = task.settings.code
        self.rows = [number - 1 for number in task.numbers]  # in a code of the user's, which has one for every class
        whole = _CODES[code](self.K) if isinstance(code, str) else np.array(code)[self.rows]
        self.columns = np.flatnonzero(_two_sided(whole))  # a class without points can leave a column one-sided
        self.matrix = frozen(whole[:, self.columns])
        _check(self.matrix, task.classes)
        self.splits = [Split(_where(column > 0), _where(column < 0)) for column in self.matrix.T]
        self.pairwise = tuple(self.splits) == duels(self.K)

    @classmethod
    def trained(cls, K: int) -> int:
        return 2 ** (K - 1) - 1 if K <= MOST_EXHAUSTIVE else _random_length(K)

    @property
    def survives(self) -> int:
        """How many wrong machines cannot change the answer: ⌊(d − 1)/2⌋ for rows of signs at least d apart."""
        signs = np.abs(self.matrix).sum(axis=1)
        opposed = (self.matrix > 0).astype(int) @ (self.matrix < 0).T
        # The least lead of the true class over another. A machine that it sits out of may say anything.
        leads = opposed + opposed.T + (signs[:, None] - signs) / 2
        return max(0, math.ceil(leads[~np.eye(self.K, dtype=bool)].min() / 2) - 1)

    def in_words(self, names: Names) -> str:
        rows = [f"{name}: {spelt(row)}" for name, row in zip(names.classes, self.matrix, strict=True)]
        return _(self.words).format(rows="; ".join(row.replace(" ", "\N{NO-BREAK SPACE}") for row in rows))

    def thresholds(self) -> Floats:
        return self.tolerance * np.array([-1 if positive < negative else 1 for positive, negative in self.splits])

    def word(self, F: Floats) -> Ints:
        """The machines' signs."""
        return np.where(F >= self.thresholds(), 1, -1)

    def distances(self, F: Floats) -> Floats:
        """(n, K): the Hamming distance Σₗ (1 − Mₖₗ sign fₗ)/2 from each place's word to each row."""
        return (len(self.splits) - self.word(F) @ self.matrix.T.astype(float)) / 2

    def losses(self, F: Floats) -> Floats:
        """(n, K): the hinge sums Σₗ max(0, 1 − Mₖₗ fₗ)."""
        M = self.matrix.T
        return np.maximum(0, 1 - F) @ (M > 0) + np.maximum(0, 1 + F) @ (M < 0) + (M == 0).sum(axis=0)

    def _nearest(self, F: Floats) -> Bools:
        distances = self.distances(F)
        return distances == distances.min(axis=-1, keepdims=True)

    def decide(self, F: Floats) -> Decision:
        nearest = self._nearest(F)
        winner, tied = nearest.argmax(axis=1), nearest.sum(axis=1) > 1
        winner[tied] = self.first_largest(np.where(nearest[tied], -self.losses(F[tied]), -np.inf))
        return Decision(winner, np.where(tied, Doubt.TIE, Doubt.NONE))

    def tie_scores(self, f: Floats) -> Contest:
        nearest = self._nearest(f)
        M = self.matrix[nearest]
        losing = M * f < 1  # where the hinge loss is 1 − M f, and not 0
        return Contest((M * losing).astype(float), self.handicaps()[nearest] - losing.sum(axis=1))

    def strength(self, F: Floats) -> Floats:
        """The runner-up's hinge sum less the winner's, or 0 if that is negative."""
        losses, won = self.losses(F), np.eye(self.K, dtype=bool)[self.decide(F).winner]
        return (np.where(won, np.inf, losses).min(axis=1) - losses[won]).clip(min=0)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """The columns in which two rows differ that might each be the nearest."""
        plus, minus = ((self.matrix == sign).astype(np.float32) for sign in (1, -1))
        sure, unsure = yes.astype(np.float32) - no, (~(yes | no)).astype(np.float32)
        agreement, play = (plus - minus) @ sure, (plus + minus) @ unsure
        hopeful = (agreement + play >= (agreement - play).max(axis=0)).astype(np.float32)
        count, with_plus, with_minus = hopeful.sum(axis=0), plus.T @ hopeful, minus.T @ hopeful
        return (with_plus < count) & (with_minus < count) & (with_plus + with_minus > 0)

    def verdict(self, f: Floats, names: Names) -> str:
        (winner,), (doubt,) = self.decide(f[None])
        sentence = (
            _("{count} rows are equally near, at {distance}, so the least hinge loss decides: {winner}, with {loss}.")
            if doubt
            else _("The row nearest to the machines' signs is that of {winner}, at distance {distance}.")
        )
        return sentence.format(
            count=self._nearest(f).sum(),
            distance=short(self.distances(f)[winner], 4),
            winner=names.classes[winner],
            loss=unsigned(self.losses(f)[winner]),
        )


def _where(signs: Bools) -> tuple[int, ...]:
    return tuple(np.flatnonzero(signs).tolist())


def spelt(word: Ints) -> str:
    """A word as people write it: + − 0."""
    return " ".join("0+−"[sign] for sign in word.tolist())


def cycle_cell(scene: Scene, row: int, column: int) -> Scene:
    """One cell of the rule's matrix goes from +1 to −1 to 0, and skips a value with which it would be no code."""
    rule = OutputCodes(Plan.of(scene).task)
    if row not in range(rule.K) or column not in range(len(rule.splits)):
        raise SvmVizError(_("The code has no such cell."))
    if isinstance(scene.settings.code, str):
        matrix = rule.matrix.copy()
        for place in sorted(set(range(len(scene.classes))) - set(rule.rows)):
            matrix = _with_row(matrix, place)
    else:
        matrix = np.array(scene.settings.code)
    cell, refusals = (rule.rows[row], rule.columns[column]), []
    for _other_value in range(2):
        matrix[cell] = {1: -1, -1: 0, 0: 1}[matrix[cell]]
        try:
            _check(matrix[rule.rows][:, rule.columns], [scene.classes[k] for k in rule.rows])
            return scene.replace(code=matrix)
        except SvmVizError as refusal:
            refusals.append(refusal)
    raise refusals[0]
