"""The borders between classes as plain lines, each drawn once. All paths are in unit coordinates."""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.multiclass.model import Model
from svmviz.picture import geometry
from svmviz.picture.budget import budget
from svmviz.picture.regions.grid import Grid
from svmviz.picture.regions.partition import partition_of
from svmviz.picture.regions.surfaces import surfaces_of
from svmviz.scene import View

_STEP = 1e-6  # the rule is asked this far outside a region


def final_boundary(model: Model, view: View) -> list[Floats]:
    """Return the paths along which the model's answer changes, after its tie rule has been applied."""
    with budget(model):
        pieces = partition_of(model, view, shared=True).pieces
        rings, piece_of_ring = geometry.rings([piece.shape for piece in pieces])
        vertices, ring = geometry.vertices(rings)
        # A ring has its own region on its left. We ask which class is on the right of each of its segments.
        along = np.diff(vertices, axis=0)
        to_the_right = along[:, ::-1] * (_STEP, -_STEP) / np.maximum(np.hypot(*along.T), 1e-300)[:, None]
        outside = vertices[:-1] + along / 2 + to_the_right
        grid = Grid.over(model, view)
        neighbour, _doubt = grid.ask(model.rule.decide, surfaces_of(model, model.machines, grid), outside)
    winner = np.array([piece.winner for piece in pieces])[piece_of_ring[ring[:-1]]]
    in_view = ((outside > 0) & (outside < 1)).all(axis=1)
    # Both of its classes have a border in their rings. It is taken from the earlier class.
    is_border = (ring[:-1] == ring[1:]) & in_view & (winner < neighbour)
    return [vertices[first : end + 1] for first, end in _runs(is_border)]


def borders_of_scores(grid: Grid, scores: Floats) -> list[Floats]:
    """Return the paths along which the largest of some scores changes. `scores` has shape (K, rows, columns)."""
    paths: list[Floats] = []
    for first, second in _neighbouring_leaders(scores):
        (equal,) = grid.contours((scores[first] - scores[second])[None], np.zeros(1))
        for path in equal:
            values = grid.interpolate(scores, path)
            best_other = np.delete(values, [first, second], axis=1).max(axis=1, initial=-np.inf)
            paths += _parts_where_positive(path, values[:, first] - best_other)
    return paths


def _neighbouring_leaders(scores: Floats) -> list[tuple[int, int]]:
    """Return the pairs of scores that are the largest at two neighbouring nodes."""
    K = len(scores)
    leader = scores.argmax(axis=0)
    meet = np.zeros((K, K), dtype=bool)
    meet[leader[:-1], leader[1:]] = True
    meet[leader[:, :-1], leader[:, 1:]] = True
    return [(first, second) for first, second in np.argwhere(np.triu(meet | meet.T, 1)).tolist()]


def _parts_where_positive(path: Floats, lead: Floats) -> Iterator[Floats]:
    """Yield the parts of a path on which a function is positive. `lead` has its value at each vertex."""

    def zero_after(vertex: int) -> Floats:
        share = lead[vertex] / (lead[vertex] - lead[vertex + 1])
        return path[vertex] + share * (path[vertex + 1] - path[vertex])

    for first, end in _runs(lead >= 0):
        before = [zero_after(first - 1)] if first > 0 else []
        after = [zero_after(end - 1)] if end < len(path) else []
        yield np.vstack([*before, path[first:end], *after])


def _runs(flags: Bools) -> list[list[int]]:
    """Return [first, end] for each run of true flags, so that the run is flags[first:end]."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return changes.reshape(-1, 2).tolist()
