"""The numbers of each training point, for one machine or for a joint programme, and the sentences about them."""

from abc import ABC, abstractmethod

import numpy as np

from svmviz.analysis.notation import PLAIN
from svmviz.analysis.roles import ROLES
from svmviz.analysis.subject import joint_solution_of, solution_of
from svmviz.arrays import Floats, Ints
from svmviz.i18n import _
from svmviz.live.pages.content import Span
from svmviz.multiclass.machine import Machine
from svmviz.multiclass.model import Model
from svmviz.numerals import short, signed

_DIGITS = 4


class PointTable(ABC):
    """A table with a line for each point. An `index` counts the table's own points, as `rows` does."""

    rows: Ints  # each point's row in the scene
    order: Ints  # the indices, with the points that matter most first
    columns: dict[str, list[str]]  # each heading, with its cells by index

    @abstractmethod
    def numbers(self, index: int) -> str:
        """Return a sentence with the numbers of one point."""

    @abstractmethod
    def meaning(self, index: int) -> str:
        """Return a sentence that says what those numbers mean."""

    @abstractmethod
    def counts(self) -> dict[str, int]:
        """Return how many points there are of each kind, by the name of the kind."""

    def summary(self) -> list[Span]:
        """Return the counts as one line of text."""
        spans = []
        for name, count in self.counts().items():
            spans += [Span(" · "), Span(f"{name} "), Span(str(count), "bold")]
        return spans[1:]


def _cells(values: Floats) -> list[str]:
    return [short(value, _DIGITS) for value in values.tolist()]


def _penalty_column(C: Floats) -> dict[str, list[str]]:
    """Return the table's column of C by its heading, or no column. Each point's own C is shown only if they differ."""
    return {"C": _cells(C)} if len(np.unique(C)) > 1 else {}


class MachineTable(PointTable):
    """The α, ξ and role of each point of a two-class machine."""

    def __init__(self, machine: Machine) -> None:
        """Make the columns for one machine's points. The rows are ordered by role, then by α, then by ξ."""
        solution = self._solution = solution_of(machine)
        self.rows = machine.indices
        self.order = np.lexsort((-solution.slack, -solution.alpha.round(9), -solution.roles))
        self.columns = _penalty_column(solution.C) | {
            "α": _cells(solution.alpha),
            "ξ": _cells(solution.slack),
            "y f(x)": _cells((solution.y * solution.values).round(9)),
            _("Role"): [_(ROLES[role][0]) for role in solution.roles],
        }

    def numbers(self, index: int) -> str:
        """Return a sentence with α, ξ and f(x) of the point in this row."""
        return _("Point {number}: α = {alpha}, ξ = {slack}, f(x) = {value}.").format(
            number=self.rows[index] + 1,
            alpha=short(self._solution.alpha[index]),
            slack=short(self._solution.slack[index]),
            value=signed(self._solution.values[index]),
        )

    def meaning(self, index: int) -> str:
        _name, meaning = ROLES[self._solution.roles[index]]
        return _(meaning)

    def counts(self) -> dict[str, int]:
        return {_(name): int((self._solution.roles == role).sum()) for role, (name, _meaning) in ROLES.items()}


class JointTable(PointTable):
    """The α and ξ of each point of a joint programme. Most have one of each for every rival class."""

    def __init__(self, model: Model) -> None:
        """Make the columns for a joint programme's points. The rows are ordered by their sum of ξ, then of α."""
        solution = self._solution = joint_solution_of(model)
        self._model = model
        self.rows = np.flatnonzero(model.used)
        self._alpha = solution.alpha.sum(axis=1)
        self._xi = solution.xi.sum(axis=1)
        self.order = np.lexsort((-self._alpha.round(9), -self._xi.round(9)))

        self.columns = _penalty_column(solution.C)
        if solution.programme == "ww-lp":
            self.columns["α"] = _cells(self._alpha)
        else:
            self.columns |= self._by_rival("α", solution.alpha)
        if solution.programme == "crammer-singer":
            self.columns["ξ"] = _cells(self._xi)
        else:
            self.columns |= self._by_rival("ξ", solution.xi)

    def _by_rival(self, letter: str, values: Floats) -> dict[str, list[str]]:
        """Return a column for each class. A point is no rival to itself, so its own class has a dash."""
        own_class = self._model.y[self.rows]
        columns = {}
        for m, label in enumerate(self._model.classes):
            heading = f"{letter}ᵢ{PLAIN.below(self._model.scene.classes.index(label) + 1)}"
            columns[heading] = _cells(np.where(own_class == m, np.nan, values[:, m]))
        return columns

    def numbers(self, index: int) -> str:
        return _("Point {number}: in all, α = {alpha} and ξ = {slack}.").format(
            number=self.rows[index] + 1, alpha=short(self._alpha[index]), slack=short(self._xi[index])
        )

    def meaning(self, index: int) -> str:
        """Return a sentence that says what the slack of the point in this row means."""
        slack = self._solution.slack[index]
        if not slack.any():
            return _("Its own score leads every other by at least 2, so it pays nothing.")
        rival = self._model.classes[int(slack.argmax())]
        message = _("Its own score should lead every other by 2. Against {rival} it falls short by {slack}.")
        return message.format(rival=rival, slack=short(slack.max()))

    def counts(self) -> dict[str, int]:
        return {
            _("Support vectors"): int(self._solution.support.sum()),
            _("Points with ξ > 0"): int((self._xi > 0).sum()),
            _("Misclassified"): int((self._model.predicted != self._model.y)[self.rows].sum()),
        }
