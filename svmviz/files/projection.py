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

PROJECTIONS = {"best": N_("Best pair"), "pca": N_("PCA"), "lda": N_("LDA")}
# The best pair is sought among so many columns, on so many rows, which takes less than a second.
_MOST_COLUMNS, _MOST_ROWS = 30, 600
_NEIGHBOURS = 5


class Projected(NamedTuple):
    points: Floats  # (n, 2)
    x_name: str
    y_name: str
    account: str  # what the plane is, and what it loses


def pca(X: Floats, y: Ints, train: Bools) -> Projected:
    """The two directions along which the points spread most."""
    Z = _z_scores(X, train)
    axes = _principal(Z[train])[:, :2]
    name = _("PCA {number} ({share} of the variance)")
    x_name, y_name = (name.format(number=i + 1, share=percent(_kept(Z[train], axes[:, [i]]))) for i in (0, 1))
    return Projected(Z @ axes, x_name, y_name, _account("PCA", Z[train], axes))


def lda(X: Floats, y: Ints, train: Bools) -> Projected:
    """The two directions that part the class means most, for the spread within the classes."""
    from scipy.linalg import eigh

    Z = _z_scores(X, train)
    (n, p), K = Z[train].shape, len(np.unique(y[train]))
    means = _class_means(Z[train], y[train])
    between, within = means.T @ means / n, (Z[train] - means).T @ (Z[train] - means) / max(n - K, 1)
    # The ridge keeps a direction without spread finite. With too few rows most are such, and it must be firm.
    strengths, directions = eigh(between, within + (1e-8 if n - K > p else 0.1) * np.eye(p))
    if strengths[-1] < 1e-12:
        raise TableError(_("LDA needs two classes with different means. Choose PCA or the best pair instead."))
    axes, shares = _signed(directions[:, :-3:-1]), strengths[:-3:-1].clip(0) / strengths.clip(0).sum()
    name = _("LDA {number} ({share} of the separation)")
    x_name, y_name = (name.format(number=i + 1, share=percent(shares[i])) for i in (0, 1))
    if shares[1] < 1e-6:  # two classes have one discriminant, so y shows the widest spread at right angles to it
        across = np.linalg.svd(axes[:, :1])[0][:, 1:]
        axes[:, 1:] = _signed(across @ _principal(Z[train] @ across)[:, :1])
        y_name = _("PCA 1 of what LDA 1 leaves")
    return Projected(Z @ axes, x_name, y_name, _account("LDA", Z[train], axes))


PLANES: dict[str, Callable[[Floats, Ints, Bools], Projected]] = {"pca": pca, "lda": lda}


def best_pair(X: Floats, y: Ints, train: Bools) -> list[int]:
    """The two columns in which most of a point's nearest neighbours share its class. A missing cell is the mean."""
    from scipy.spatial import KDTree

    rows = np.flatnonzero(train)[stratified(y[train], _MOST_ROWS)]
    Z, y = _z_scores(X, train)[rows], y[rows]
    # Columns that part the class means come first: they make the short list, and they win a tie.
    ranked = np.argsort(-(_class_means(Z, y) ** 2).sum(axis=0), kind="stable")[:_MOST_COLUMNS]
    Z = Z + np.random.default_rng(0).normal(0, 1e-6, Z.shape)  # among equal points, any may be the nearest
    others = range(2, 2 + min(_NEIGHBOURS, max(len(y) // (2 * len(np.unique(y))), 1)))  # the first is the point

    def agreement(pair: tuple[int, int]) -> int:
        return int((y[KDTree(Z[:, pair]).query(Z[:, pair], list(others))[1]] == y[:, None]).sum())

    return sorted(max(combinations(ranked.tolist(), 2), key=agreement))


def _z_scores(X: Floats, train: Bools) -> Floats:
    known = np.ma.masked_invalid(X[train])
    varies = (known.max(axis=0) > known.min(axis=0)).filled(False)
    if varies.sum() < 2:
        raise TableError(_("A projection needs two columns whose numbers vary. Choose x and y instead."))
    spread = np.where(varies, known.std(axis=0).filled(1).clip(1e-150), np.inf)  # a constant column counts for nothing
    return np.nan_to_num((X - known.mean(axis=0).filled(0)) / spread)


def _class_means(Z: Floats, y: Ints) -> Floats:
    """For each row, the mean of its class."""
    codes = np.unique(y, return_inverse=True)[1]
    return np.array([Z[codes == k].mean(axis=0) for k in range(codes.max() + 1)])[codes]


def _principal(Z: Floats) -> Floats:
    """The principal directions as columns, the widest first."""
    return _signed(np.linalg.eigh(Z.T @ Z)[1][:, ::-1])


def _signed(axes: Floats) -> Floats:
    """A direction's sign is arbitrary: its largest entry is made positive, so that every computer agrees."""
    return axes * np.sign(axes[np.abs(axes).round(9).argmax(axis=0), range(axes.shape[1])])


def _kept(Z: Floats, axes: Floats) -> float:
    """The share of the variance that lies in the space of these axes."""
    return float(((Z @ np.linalg.qr(axes)[0]) ** 2).sum() / (Z**2).sum())


def _account(method: str, Z: Floats, axes: Floats) -> str:
    return _(
        "{method} of the z-scores of {count} columns keeps {share} of their variance. The machines see only this plane."
    ).format(method=method, count=whole(Z.shape[1]), share=percent(_kept(Z, axes)))
