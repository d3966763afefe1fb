"""Error-correcting output codes: each class has a word of signs, and the word nearest to the machines' wins.

The code is a K × L matrix of −1, 0 and +1. A row is a class's word. A column is a machine: the classes with +1
against those with −1, while those with 0 sit out.
"""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain, combinations
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats, Ints, frozen
from svmviz.errors import SvmVizError
from svmviz.i18n import N_, _
from svmviz.multiclass.drawing import TieScores, pairs
from svmviz.multiclass.plan import Plan
from svmviz.multiclass.rule import SOLVER, STRATEGIES, Decision, Doubt, Names, Rule, Split, Task, duels
from svmviz.numerals import short, unsigned
from svmviz.registry import Setting
from svmviz.scene import Label, Scene, values

MOST_EXHAUSTIVE = 7  # classes; they have 63 splits, and each further class doubles that
MOST_COLUMNS = 200  # one-vs-one has 190 for twenty classes
_DRAWS = 20  # random codes, of which the one with its rows farthest apart is taken


def _columns(K: int, numbers: Sequence[int]) -> Ints:
    """Return a column for each number. The first class is positive, and the binary digits say which others are."""
    digits = np.array(numbers) >> np.arange(K - 1, -1, -1)[:, None] & 1
    digits[0] = 1
    return 2 * digits - 1


def _exhaustive(K: int) -> Ints:
    """Return the code that has every way to split K classes in two."""
    if K > MOST_EXHAUSTIVE:
        message = _('The exhaustive code takes up to {most} classes, and there are {count}. Use the code "random".')
        raise SvmVizError(message.format(most=MOST_EXHAUSTIVE, count=K))
    return _columns(K, range(2 ** (K - 1) - 1))


@cache
def _random(K: int) -> Ints:
    """Return a random code for K classes. It is the same one every time."""
    split_count = 2 ** (K - 1) - 1
    generator = random.Random(K)

    def draw() -> Ints:
        numbers: set[int] = set()
        while len(numbers) < _random_length(K):
            numbers.add(generator.randrange(split_count))
        return _columns(K, sorted(numbers))

    return frozen(max((draw() for _draw in range(_DRAWS)), key=apart))


def _random_length(K: int) -> int:
    return min(math.ceil(10 * math.log2(K)), 2 ** (K - 1) - 1)


def _one_vs_one(K: int) -> Ints:
    first, second = np.eye(K, dtype=np.intp)[pairs(K)]
    return (first - second).T


_CODES: dict[str, Callable[[int], Ints]] = {
    "auto": lambda K: _exhaustive(K) if K <= MOST_EXHAUSTIVE else _random(K),
    "exhaustive": _exhaustive,
    "random": _random,
    "ovo": _one_vs_one,
    "ovr": lambda K: 2 * np.eye(K, dtype=np.intp) - 1,
}


def _opposite_signs(matrix: Ints) -> Ints:
    """Return in how many columns each two rows have opposite signs, shape (K, K)."""
    plus_against_minus = (matrix > 0).astype(int) @ (matrix < 0).T
    return plus_against_minus + plus_against_minus.T


def apart(matrix: Ints) -> int:
    """Return the code's minimum distance d: the fewest columns in which two rows have opposite signs."""
    first, second = pairs(len(matrix))
    return int(_opposite_signs(matrix)[first, second].min())


def _two_sided(matrix: Ints) -> Bools:
    """Return which columns have both a +1 and a −1, so that a machine can be trained for them."""
    return np.asarray((matrix > 0).any(axis=0) & (matrix < 0).any(axis=0))


def _read(code: Any, classes: Sequence[Label]) -> tuple[tuple[int, ...], ...]:
    """Return a code matrix that the user gave, checked, as a tuple of rows."""
    rows = [values.items("code", row, 10**9) for row in values.items("code", code, 10**6)]
    if len(rows) != len(classes) or len(set(map(len, rows))) != 1 or not rows[0]:
        message = _("code must have one row for each of the {count} classes, all of the same length.")
        raise SvmVizError(message.format(count=len(classes)))
    if len(rows[0]) > MOST_COLUMNS:
        message = _('The code has {count} columns, and the limit is {most}. Remove columns, or use the code "random".')
        raise SvmVizError(message.format(count=len(rows[0]), most=MOST_COLUMNS))
    for cell in chain.from_iterable(rows):
        if values.number(cell) not in (-1, 0, 1):
            raise SvmVizError(_("code holds {value}. Use only −1, 0 and 1.").format(value=values.quoted(cell)))
    matrix = np.array([[values.number(cell) for cell in row] for row in rows], dtype=np.intp)
    _check(matrix, classes)
    return tuple(map(tuple, matrix.tolist()))


def _check(matrix: Ints, classes: Sequence[Label]) -> None:
    """Refuse a matrix that cannot serve as a code, and say why."""
    for i, j in combinations(range(len(matrix)), 2):
        if (matrix[i] == matrix[j]).all():
            message = _("The code has equal rows for the classes {one} and {other}. Change a cell in one of them.")
            raise SvmVizError(message.format(one=values.quoted(classes[i]), other=values.quoted(classes[j])))
    one_sided = np.flatnonzero(~_two_sided(matrix))
    if len(one_sided):
        message = _("Column {number} of the code is one-sided. Give it both a +1 and a −1.")
        raise SvmVizError(message.format(number=one_sided[0] + 1))
    all_zeros = np.flatnonzero(~matrix.any(axis=1))
    if len(all_zeros):
        message = _("The code's row for the class {name} is all zeros, so no machine learns it. Give it a sign.")
        raise SvmVizError(message.format(name=values.quoted(classes[all_zeros[0]])))


def _with_row(matrix: Ints, index: int) -> Ints:
    """Return the code with one more class. That sits out of the old machines, and has a new one against the rest."""
    wider = np.column_stack([matrix, np.full(len(matrix), -1)])
    new_row = [0] * matrix.shape[1] + [1]
    return np.insert(wider, index, new_row, axis=0)


def _follow(code: Any, becomes: Mapping[Label, Label | None], added: Sequence[Label]) -> Any:
    """Return the code after the classes have changed. A removed class loses its row, and one-sided columns go too."""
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
    name = "codes"
    title = N_("Output codes")
    rank = 8
    words = N_(
        "The machines' signs make a word. Compare it with each class's row ({rows}): a sign that differs counts 1, "
        "and a 0 counts ½. The nearest row wins. In a tie, the row with the least sum of max(0, 1 − sign × value) wins."
    )
    settings = (CODE, SOLVER)
    diagram = "matrix"
    breakpoints = (-1.0, 1.0)  # where a hinge loss sets in

    def __init__(self, task: Task) -> None:
        """Build the code matrix for the task's classes, and make one split from each of its columns."""
        super().__init__(task)
        code = task.settings.code
        # A code of the user's has a row for every class, even for one without points. Leaving such a row out can
        # leave a column one-sided. `rows` and `columns` say which parts of the user's code are in use.
        self.rows = [number - 1 for number in task.numbers]
        all_columns = _CODES[code](self.K) if isinstance(code, str) else np.array(code)[self.rows]
        self.columns = np.flatnonzero(_two_sided(all_columns))
        self.matrix = frozen(all_columns[:, self.columns])
        _check(self.matrix, task.classes)
        self.splits = [Split(_where(column > 0), _where(column < 0)) for column in self.matrix.T]
        self.pairwise = tuple(self.splits) == duels(self.K)

    def decide(self, F: Floats) -> Decision:
        nearest = self._nearest(F)
        winner = nearest.argmax(axis=1)
        tied = nearest.sum(axis=1) > 1
        winner[tied] = self.first_largest(np.where(nearest[tied], -self.losses(F[tied]), -np.inf))
        return Decision(winner, np.where(tied, Doubt.TIE, Doubt.NONE))

    def word(self, F: Floats) -> Ints:
        """Return the machines' signs, ±1, in the shape of F."""
        return np.where(F >= self.thresholds(), 1, -1)

    def distances(self, F: Floats) -> Floats:
        """Return the Hamming distance Σₗ (1 − Mₖₗ sign fₗ)/2 from each place's word to each row, shape (n, K)."""
        return (len(self.splits) - self.word(F) @ self.matrix.T.astype(float)) / 2

    def _nearest(self, F: Floats) -> Bools:
        distances = self.distances(F)
        return distances == distances.min(axis=-1, keepdims=True)

    def losses(self, F: Floats) -> Floats:
        """Return the sums of hinge losses, Σₗ max(0, 1 − Mₖₗ fₗ), shape (n, K)."""
        M = self.matrix.T
        return np.maximum(0, 1 - F) @ (M > 0) + np.maximum(0, 1 + F) @ (M < 0) + (M == 0).sum(axis=0)

    def thresholds(self) -> Floats:
        """Return the value of f from which each machine counts as positive.

        On a boundary, the side with the earlier class wins, whether that is the positive side or not.
        """
        return self.tolerance * np.array([-1 if split.positive < split.negative else 1 for split in self.splits])

    @property
    def survives(self) -> int:
        """How many wrong machines cannot change the answer. For a code without zeros it is ⌊(d − 1)/2⌋."""
        sign_counts = np.abs(self.matrix).sum(axis=1)
        # leads[k, j] is the least lead of the true class k over class j. A machine that k sits out of may say anything.
        leads = _opposite_signs(self.matrix) + (sign_counts[:, None] - sign_counts) / 2
        least_lead = leads[~np.eye(self.K, dtype=bool)].min()
        return max(0, math.ceil(least_lead / 2) - 1)  # a wrong machine takes up to 2 from a lead

    def verdict(self, f: Floats, names: Names) -> str:
        """Return a sentence on which row is nearest to the signs of f, and on how any tie was broken."""
        decision = self.decide(f[None])
        winner = decision.winner[0]
        sentence = (
            _("{count} rows are equally near, at {distance}, so the least hinge loss decides: {winner}, with {loss}.")
            if decision.doubt[0]
            else _("The row nearest to the machines' signs is that of {winner}, at distance {distance}.")
        )
        return sentence.format(
            count=self._nearest(f).sum(),
            distance=short(self.distances(f)[winner], 4),
            winner=names.classes[winner],
            loss=unsigned(self.losses(f)[winner]),
        )

    def in_words(self, names: Names) -> str:
        rows = [f"{name}: {spelt(row)}" for name, row in zip(names.classes, self.matrix, strict=True)]
        return _(self.words).format(rows="; ".join(row.replace(" ", "\N{NO-BREAK SPACE}") for row in rows))

    @classmethod
    def trained(cls, K: int) -> int:
        return 2 ** (K - 1) - 1 if K <= MOST_EXHAUSTIVE else _random_length(K)

    # The rest serves the picture: see drawing.py.

    def tie_scores(self, f: Floats) -> TieScores:
        nearest = self._nearest(f)
        M = self.matrix[nearest]
        has_loss = M * f < 1  # where the hinge loss is 1 − M f, and not 0
        return TieScores((M * has_loss).astype(float), self.tie_break_offsets()[nearest] - has_loss.sum(axis=1))

    def strength(self, F: Floats) -> Floats:
        """Return the runner-up's sum of hinge losses less the winner's, or 0 if that is negative."""
        losses = self.losses(F)
        is_winner = np.eye(self.K, dtype=bool)[self.decide(F).winner]
        runner_up_loss = np.where(is_winner, np.inf, losses).min(axis=1)
        return (runner_up_loss - losses[is_winner]).clip(min=0)

    def matters(self, yes: Bools, no: Bools) -> Bools:
        """Return which columns might change the decision in which cells, given where each is sure to say yes or no.

        A column matters where it differs between two rows that might each be the nearest.
        """
        plus = (self.matrix > 0).astype(np.float32)
        minus = (self.matrix < 0).astype(np.float32)
        known_signs = yes.astype(np.float32) - no
        unknown = (~(yes | no)).astype(np.float32)
        # In each cell, a row's agreement with the machines' signs lies within `known ± uncertainty`.
        known = (plus - minus) @ known_signs
        uncertainty = (plus + minus) @ unknown
        might_win = (known + uncertainty >= (known - uncertainty).max(axis=0)).astype(np.float32)
        # Those rows agree in a column if they all have +1 there, or all −1, or all 0.
        count = might_win.sum(axis=0)
        with_plus = plus.T @ might_win
        with_minus = minus.T @ might_win
        return (with_plus < count) & (with_minus < count) & (with_plus + with_minus > 0)


def _where(flags: Bools) -> tuple[int, ...]:
    return tuple(np.flatnonzero(flags).tolist())


def spelt(word: Ints) -> str:
    """Return a word as people write it: + − 0."""
    symbols = {1: "+", -1: "−", 0: "0"}
    return " ".join(symbols[sign] for sign in word.tolist())


def cycle_cell(scene: Scene, row: int, column: int) -> Scene:
    """Return the scene with one cell of its code changed: +1 to −1 to 0 to +1. A value that spoils it is skipped."""
    rule = OutputCodes(Plan.of(scene).task)
    if row not in range(rule.K) or column not in range(len(rule.splits)):
        raise SvmVizError(_("The code has no such cell."))
    if isinstance(scene.settings.code, str):
        matrix = rule.matrix.copy()
        classes_without_points = sorted(set(range(len(scene.classes))) - set(rule.rows))
        for index in classes_without_points:
            matrix = _with_row(matrix, index)
    else:
        matrix = np.array(scene.settings.code)
    cell = (rule.rows[row], rule.columns[column])
    refusals = []
    for _other_value in range(2):
        matrix[cell] = {1: -1, -1: 0, 0: 1}[matrix[cell]]
        try:
            _check(matrix[rule.rows][:, rule.columns], [scene.classes[k] for k in rule.rows])
            return scene.replace(code=matrix)
        except SvmVizError as refusal:
            refusals.append(refusal)
    raise refusals[0]
