"""From many features to a plane: principal components, linear discriminants, or the best pair of columns.

Each is fitted to the z-scores of the training rows alone, and then applied to all rows.
"""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.files.sampling import stratified
from svmviz.files.tables.errors import TableError
from svmviz.i18n import N_, _
from svmviz.numerals import percent, whole
from svmviz.progress import report_progress

PROJECTIONS = {"best": N_("Best pair"), "pca": N_("PCA"), "lda": N_("LDA")}
# The best pair is searched for among this many columns and on this many rows, which takes less than a second.
_MOST_COLUMNS = 30
_MOST_ROWS = 600
_BATCH_ROWS = 50  # the distances from this many rows are held in memory at once
_NEIGHBOURS = 5


class Projected(NamedTuple):
    points: Floats  # (n, 2)
    x_name: str
    y_name: str
    account: str  # a sentence that says what the plane shows, and what it loses


def pca(X: Floats, y: Ints, is_training: Bools) -> Projected:
    """Project the rows of X onto the two directions along which the training rows spread most."""
    Z = _z_scores(X, is_training)
    training = Z[is_training]
    axes = _principal_directions(training)[:, :2]
    name = _("PCA {number} ({share} of the variance)")
    x_name = name.format(number=1, share=percent(_variance_kept(training, axes[:, :1])))
    y_name = name.format(number=2, share=percent(_variance_kept(training, axes[:, 1:])))
    return Projected(Z @ axes, x_name, y_name, _account("PCA", training, axes))


def lda(X: Floats, y: Ints, is_training: Bools) -> Projected:
    """Project the rows of X onto the two directions that separate the class means most, for the classes' spread.

    The directions are found from the rows that `is_training` marks, and from no test row.
    """
    Z = _z_scores(X, is_training)
    training = Z[is_training]
    separations, directions = _discriminants(training, y[is_training])
    if separations[0] < 1e-12:
        raise TableError(_("LDA needs two classes with different means. Choose PCA or the best pair instead."))
    axes = _with_fixed_signs(directions[:, :2])
    shares = separations / separations.sum()
    name = _("LDA {number} ({share} of the separation)")
    x_name = name.format(number=1, share=percent(shares[0]))
    y_name = name.format(number=2, share=percent(shares[1]))
    if shares[1] < 1e-6:
        # Two classes have only one discriminant. So y shows the widest spread at right angles to it.
        perpendicular = np.linalg.svd(axes[:, :1])[0][:, 1:]
        widest = _principal_directions(training @ perpendicular)[:, :1]
        axes[:, 1:] = _with_fixed_signs(perpendicular @ widest)
        y_name = _("PCA 1 of what LDA 1 leaves")
    return Projected(Z @ axes, x_name, y_name, _account("LDA", training, axes))


PLANES: dict[str, Callable[[Floats, Ints, Bools], Projected]] = {"pca": pca, "lda": lda}


def _discriminants(Z: Floats, y: Ints) -> tuple[Floats, Floats]:
    """Solve `between v = λ within v`. Return the λ from the largest down, and the v as columns in that order."""
    row_count, column_count = Z.shape
    degrees_of_freedom = row_count - len(np.unique(y))
    means = _class_means(Z, y)
    between = means.T @ means / row_count
    within = (Z - means).T @ (Z - means) / max(degrees_of_freedom, 1)
    # The ridge keeps λ finite in a direction without spread. With few rows there are many such, and it must be larger.
    ridge = 1e-8 if degrees_of_freedom > column_count else 0.1
    # In whitened coordinates `within` is the identity, which leaves an ordinary eigenvalue problem.
    whiten = np.linalg.inv(np.linalg.cholesky(within + ridge * np.eye(column_count)))
    eigenvalues, eigenvectors = np.linalg.eigh(whiten @ between @ whiten.T)
    return eigenvalues[::-1].clip(0), whiten.T @ eigenvectors[:, ::-1]


def best_pair(X: Floats, y: Ints, is_training: Bools) -> list[int]:
    """Return the two columns of X in which most of a point's nearest neighbours share its class.

    Only the rows that `is_training` marks are counted.
    """
    rows = np.flatnonzero(is_training)[stratified(y[is_training], _MOST_ROWS)]
    Z = _z_scores(X, is_training)[rows]
    y = y[rows]
    # The columns that separate the class means most come first. They make the short list, and they win a tie.
    separation = (_class_means(Z, y) ** 2).sum(axis=0)
    short_list = np.argsort(-separation, kind="stable")[:_MOST_COLUMNS]
    Z = Z + np.random.default_rng(0).normal(0, 1e-6, Z.shape)  # this breaks ties between equal distances
    pairs = list(combinations(range(len(short_list)), 2))
    first, second = pairs[int(_neighbour_agreement(Z[:, short_list], y, pairs).argmax())]
    return sorted([int(short_list[first]), int(short_list[second])])


def _neighbour_agreement(Z: Floats, y: Ints, pairs: list[tuple[int, int]]) -> Ints:
    """For each pair of columns, count the nearest neighbours that have the same class as their point."""
    half_a_class = len(y) // (2 * len(np.unique(y)))
    neighbours = min(_NEIGHBOURS, max(half_a_class, 1), len(y) - 1)
    counts = np.zeros(len(pairs), np.intp)
    columns = np.ascontiguousarray(Z.T)
    for start in range(0, len(y), _BATCH_ROWS):
        report_progress()
        batch = slice(start, start + _BATCH_ROWS)
        squares = (columns[:, batch, None] - columns[:, None, :]) ** 2  # by column, point and other point
        is_same_class = y[batch, None] == y
        for index, (first, second) in enumerate(pairs):
            distances = squares[first] + squares[second]
            # Position 0 is the point itself, which adds the same to every pair's count.
            radius = np.partition(distances, neighbours, axis=1)[:, neighbours, None]
            counts[index] += np.count_nonzero((distances <= radius) & is_same_class)
    return counts


def _z_scores(X: Floats, is_training: Bools) -> Floats:
    """Standardize each column by its training rows. A missing cell and a constant column become 0."""
    known = np.ma.masked_invalid(X[is_training])
    varies = (known.max(axis=0) > known.min(axis=0)).filled(False)
    if varies.sum() < 2:
        raise TableError(_("A projection needs two columns whose numbers vary. Choose x and y instead."))
    mean = known.mean(axis=0).filled(0)
    spread = np.where(varies, known.std(axis=0).filled(1).clip(1e-150), np.inf)
    return np.nan_to_num((X - mean) / spread)


def _class_means(Z: Floats, y: Ints) -> Floats:
    """Return, for each row, the mean of its class."""
    classes, codes = np.unique(y, return_inverse=True)
    means = np.array([Z[y == label].mean(axis=0) for label in classes])
    return means[codes]


def _principal_directions(Z: Floats) -> Floats:
    """Return the principal directions as columns, with the widest spread first."""
    eigenvectors = np.linalg.eigh(Z.T @ Z)[1]
    return _with_fixed_signs(eigenvectors[:, ::-1])


def _with_fixed_signs(axes: Floats) -> Floats:
    """Make each column's largest entry positive. A direction's sign is arbitrary, and all computers must agree."""
    largest_rows = np.abs(axes).round(9).argmax(axis=0)
    return axes * np.sign(axes[largest_rows, range(axes.shape[1])])


def _variance_kept(Z: Floats, axes: Floats) -> float:
    """Return the share of the variance that lies in the space of these axes."""
    basis = np.linalg.qr(axes)[0]
    return float(((Z @ basis) ** 2).sum() / (Z**2).sum())


def _account(method: str, Z: Floats, axes: Floats) -> str:
    return _(
        "{method} of the z-scores of {count} columns keeps {share} of their variance. The machines see only this plane."
    ).format(method=method, count=whole(Z.shape[1]), share=percent(_variance_kept(Z, axes)))
