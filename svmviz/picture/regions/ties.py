"""Shares the ambiguous faces out among the classes, as the tie rule does.

A tie rule compares scores that are linear in the machines' values, at least between its breakpoints. So the faces are
cut first at the breakpoints, and then where the two highest scores are equal. The rule itself names each part.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.multiclass.drawing import TieScores, between_leaders, pairs
from svmviz.multiclass.rule import Decision, Rule
from svmviz.picture import budget, geometry
from svmviz.picture.geometry import Shape
from svmviz.picture.regions.faces import Faces, faces_within, merged_by, network_of, union, welded
from svmviz.picture.regions.grid import Grid, trace

_NO_GROUP = -1  # for a face in which the tie rule compares no scores
_INWARDS = 1e-6  # the rule is asked about a face's corner at this share of the way from there to its inside


@dataclass(frozen=True)
class Ties:
    rule: Rule
    grid: Grid
    values: Floats  # each machine's values at the grid's nodes

    def share_out(self, faces: Faces) -> Iterator[tuple[int, int, Shape]]:
        """Yield (winner, kind of doubt, shape) for each part of the ambiguous faces."""
        parts, group = self._cut(faces)
        decision = self._decide(parts.inside)
        shares = defaultdict(list)
        for (_group, winner, doubt), shape in merged_by(parts.polygons, group, decision.winner, decision.doubt):
            shares[winner, doubt].append(shape)
        for (winner, doubt), shapes in shares.items():
            if self.rule.breakpoints:  # a breakpoint is no border, so what it parted is joined again
                shapes = [welded(shapes)]
            for shape in shapes:
                yield winner, doubt, shape

    def _cut(self, faces: Faces) -> tuple[Faces, Ints]:
        """Return parts that have one winner each, and for each the group of faces that was cut to give it."""
        if not self.rule.breakpoints:
            return self._cut_where_scores_are_equal(faces)
        faces = self._cut_at_breakpoints(faces)
        divided = self._have_several_winners(faces)
        whole = faces.where(~divided)
        parts, group = self._cut_where_scores_are_equal(faces.where(divided))
        return whole.followed_by(parts), np.concatenate([np.full(len(whole.inside), _NO_GROUP), group])

    def _decide(self, points: Floats) -> Decision:
        return Decision(*self.grid.ask(self.rule.decide, self.values, points))

    def _cut_at_breakpoints(self, faces: Faces) -> Faces:
        """Return the faces, cut wherever a machine's value equals one of the rule's breakpoints."""
        whole = union(faces.polygons)
        grid, rows, columns = self.grid.window(geometry.bounds([whole])[0])
        values = self.values[:, rows, columns]
        nearby_cells = grid.cells_meeting(whole).ravel()
        budget.spend_on_array(len(self.rule.breakpoints) * values.size)
        surfaces = np.concatenate([values - level for level in self.rule.breakpoints])
        paths = trace(grid, surfaces, np.zeros(len(surfaces)), lambda _yes, _no: nearby_cells)
        parts, _owner = faces_within([whole], [network_of(faces.polygons, paths)])
        return parts

    def _have_several_winners(self, faces: Faces) -> Bools:
        """Return which faces need to be cut again. Of the hundreds that breakpoints leave, few do.

        A score is highest at a corner of the face or at a node of the grid, so it is enough to ask there.
        """
        corners, face_of_corner = geometry.vertices(faces.polygons)
        near_corners = corners + _INWARDS * (faces.inside[face_of_corner] - corners)
        nodes, face_of_node = self.grid.nodes_in(faces.polygons)
        face_of_point = np.concatenate([face_of_corner, face_of_node])
        winners = self._decide(np.vstack([near_corners, nodes])).winner
        differs = winners != self._decide(faces.inside).winner[face_of_point]
        return np.bincount(face_of_point[differs], minlength=len(faces.inside)) > 0

    def _cut_where_scores_are_equal(self, faces: Faces) -> tuple[Faces, Ints]:
        """Join the faces in which the rule compares the same scores, and cut each such group where its lead changes.

        Returns the parts, and the group of each.
        """
        group, scores_of_group = self._group_by_scores(faces)
        grouped = group != _NO_GROUP
        shapes = []
        networks = []
        for (index,), shape in merged_by(faces.polygons[grouped], group[grouped]):
            shapes.append(shape)
            networks.append(network_of([shape], self._where_lead_changes(shape, scores_of_group[index])))
        uncut = faces.where(~grouped)
        if not shapes:
            return uncut, group[~grouped]
        parts, owner = faces_within(shapes, networks)
        return uncut.followed_by(parts), np.concatenate([group[~grouped], owner])

    def _group_by_scores(self, faces: Faces) -> tuple[Ints, list[TieScores]]:
        """Return each face's group, and the scores that the tie rule compares in each group."""
        budget.spend(budget.CALL / 2 * len(faces.inside))
        F = self.grid.interpolate(self.values, faces.inside)
        doubts = self.rule.decide(F).doubt.tolist()
        group = np.full(len(F), _NO_GROUP)
        known: dict[tuple[int, bytes, bytes], int] = {}
        scores_of_group: list[TieScores] = []
        for face, f in enumerate(F):
            scores = self.rule.tie_scores(f)
            if scores is None or len(scores.weights) < 2:
                continue
            key = (doubts[face], scores.weights.tobytes(), scores.offsets.tobytes())
            if key not in known:
                known[key] = len(scores_of_group)
                scores_of_group.append(scores)
            group[face] = known[key]
        return group, scores_of_group

    def _where_lead_changes(self, shape: Shape, scores: TieScores) -> list[Floats]:
        """Return the paths in and near the shape along which the two highest scores are equal."""
        grid, rows, columns = self.grid.window(geometry.bounds([shape])[0])
        used = scores.weights.any(axis=0)
        values = self.values[used, rows, columns]
        first, second = pairs(len(scores.weights))
        budget.spend(2 * budget.CALL)
        budget.spend_on_array(len(first) * (len(grid.us) * len(grid.vs) + len(self.values)))
        weights = scores.weights[first] - scores.weights[second]
        offsets = scores.offsets[first] - scores.offsets[second]
        # An offset is a round number plus a tiny amount that settles exact ties. The tiny part serves as a threshold.
        rounded = offsets.round(6)
        differences = weights[:, used] @ values.reshape(len(values), -1) + rounded[:, None]
        surfaces = differences.reshape(-1, *values.shape[1:])
        return trace(grid, surfaces, rounded - offsets, partial(between_leaders, len(scores.weights)))
