"""Shares the ambiguous faces out among the classes, as the tie rule does.

A tie rule compares scores that are linear in the machines, at least between its bends. So the faces are cut at the
bends, and then where two scores are level in the lead. The rule itself names each part.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import shapely

from svmviz.arrays import Bools, Floats, Ints
from svmviz.multiclass.rule import Contest, Decision, Rule, between_leaders, pairs
from svmviz.picture import budget
from svmviz.picture.regions.faces import edges_of, enclosed, merged, union, welded
from svmviz.picture.regions.grid import Grid, trace

_NO_CONTEST = -1
_INWARDS = 1e-6  # a face's corner is looked at from this share of the way to its inside


@dataclass(frozen=True)
class Ties:
    rule: Rule
    grid: Grid
    values: Floats  # each machine's, at the grid's nodes

    def share_out(self, faces: Any, inside: Floats) -> Iterator[tuple[int, int, Any]]:
        """Each winner and kind of doubt, with its shape. `inside` holds a place inside each face."""
        divided = np.ones(len(faces), dtype=bool)
        if self.rule.bends:
            faces, inside = self._cut_at_bends(faces)
            divided = self._have_several_winners(faces, inside)
        parts, within, contest = self._cut_where_level(faces[divided], inside[divided])
        parts, within = np.concatenate([faces[~divided], parts]), np.vstack([inside[~divided], within])
        contest = np.concatenate([np.full((~divided).sum(), _NO_CONTEST), contest])
        shares = defaultdict(list)
        for (_contest, winner, doubt), shape in merged(parts, contest, *self._decide(within)):
            shares[winner, doubt].append(shape)
        for (winner, doubt), shapes in shares.items():
            # A bend is no border, so what it parted is joined again.
            for shape in [welded(shapes)] if self.rule.bends else shapes:
                yield winner, doubt, shape

    def _decide(self, places: Floats) -> Decision:
        return Decision(*self.grid.ask(self.rule.decide, self.values, places))

    def _cut_at_bends(self, faces: Any) -> tuple[Any, Floats]:
        whole = union(faces)
        grid, rows, columns = self.grid.window(whole.bounds)
        values, near = self.values[:, rows, columns], grid.cells_meeting(whole).ravel()
        budget.spend_on_array(len(self.rule.bends) * values.size)
        surfaces = np.concatenate([values - bend for bend in self.rule.bends])
        paths = trace(grid, surfaces, np.zeros(len(surfaces)), lambda _yes, _no: near)
        return enclosed([whole], [edges_of(faces, paths)])[:2]

    def _have_several_winners(self, faces: Any, inside: Floats) -> Bools:
        """Bends leave hundreds of faces, and few need cutting again. A score peaks at a corner or at a grid node."""
        corners, owner = shapely.get_coordinates(faces, return_index=True)
        nodes, holder = self.grid.nodes_in(faces)
        places = np.vstack([corners + _INWARDS * (inside[owner] - corners), nodes])
        owner = np.concatenate([owner, holder])
        others = self._decide(places).winner != self._decide(inside).winner[owner]
        return np.bincount(owner[others], minlength=len(faces)) > 0

    def _cut_where_level(self, faces: Any, inside: Floats) -> tuple[Any, Floats, Ints]:
        """Faces that have the same contest are joined, and cut again where its lead changes.

        Returns the parts, a place inside each, and the number of its contest.
        """
        budget.spend(budget.CALL / 2 * len(faces))
        F = self.grid.interpolate(self.values, inside)
        numbers: dict[tuple[int, bytes, bytes], int] = {}
        contests: list[Contest] = []
        contest_of = np.full(len(faces), _NO_CONTEST)
        for face, (f, doubt) in enumerate(zip(F, self.rule.decide(F).doubt.tolist(), strict=True)):
            if (contest := self.rule.tie_scores(f)) is not None and len(contest.weights) > 1:
                key = doubt, contest.weights.tobytes(), contest.offsets.tobytes()
                contest_of[face] = numbers.setdefault(key, len(numbers))
                contests += [contest] * (len(numbers) - len(contests))
        plain = contest_of == _NO_CONTEST
        fields = [(shape, contests[n]) for (n,), shape in merged(faces[~plain], contest_of[~plain])]
        if not fields:
            return faces[plain], inside[plain], contest_of[plain]
        edges = [self._contested_edges(*field) for field in fields]
        parts, within, owner = enclosed([shape for shape, _contest in fields], edges)
        return np.r_[faces[plain], parts], np.r_[inside[plain], within], np.r_[contest_of[plain], owner]

    def _contested_edges(self, shape: Any, contest: Contest) -> Any:
        """The edges of an ambiguous shape, cut where two of its contest's scores are level in the lead."""
        grid, rows, columns = self.grid.window(shape.bounds)
        used = contest.weights.any(axis=0)
        values = self.values[used, rows, columns]
        first, second = pairs(len(contest.weights))
        budget.spend(2 * budget.CALL)
        budget.spend_on_array(len(first) * (len(grid.us) * len(grid.vs) + len(self.values)))
        weights = contest.weights[first] - contest.weights[second]
        offsets = contest.offsets[first] - contest.offsets[second]
        # An offset is a round number, and a handicap that settles exact ties. The second is only a threshold.
        rounded = offsets.round(6)
        differences = weights[:, used] @ values.reshape(len(values), -1) + rounded[:, None]
        surfaces, leaders = differences.reshape(-1, *values.shape[1:]), partial(between_leaders, len(contest.weights))
        return edges_of([shape], trace(grid, surfaces, rounded - offsets, leaders))
