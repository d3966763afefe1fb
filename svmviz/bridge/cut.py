"""The plane that is drawn, among any number of features: two of them vary, and the rest are held."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import short, whole
from svmviz.scene import values

_MOST_NAMED = 2  # held features that the note has room for
_MOST_LISTED = 12  # names that a refusal has room for


class Cut:
    def __init__(self, estimator: Any, X: Any, features: Any, at: Any) -> None:
        self._wanted = getattr(estimator, "feature_names_in_", None)
        self.table = _table(X, self._wanted, getattr(estimator, "n_features_in_", None))
        self.names = [name if isinstance(name, str) else None for name in self.table.columns]
        self.axes = self._read_axes(features)
        self.points = self.table.iloc[:, self.axes].to_numpy(float, na_value=np.nan)
        self.rest = [column for column in range(len(self.names)) if column not in self.axes]
        self._chosen = self._read_at(at)
        self._held = {column: _usual(self.table.iloc[:, column]) for column in self.rest} | self._chosen
        self._numeric = all(map(pd.api.types.is_numeric_dtype, self.table.dtypes))

    def name(self, column: int) -> str:
        return self.names[column] or _("feature {number}").format(number=column)

    def axis_names(self) -> list[str]:
        """Empty where the usual x and y say it all."""
        plain = self.axes == [0, 1] and not self.rest and not any(self.names)
        return ["" if plain else self.name(column) for column in self.axes]

    def rows_at(self, Q: Floats) -> Any:
        """The places Q (q, 2) of the plane, as rows for the estimator."""
        rows = np.empty((len(Q), len(self.names)), float if self._numeric else object)
        rows[:, self.rest], rows[:, self.axes] = [self._held[column] for column in self.rest], Q
        return self.for_estimator(pd.DataFrame(rows, columns=self.table.columns, copy=False).infer_objects())

    def asking(self, method: Callable[[Any], Any], Q: Floats) -> Any:
        """The method's answer at the places Q. A step of a pipeline may take only some values, as an encoder does."""
        try:
            with np.errstate(invalid="ignore", divide="ignore"):
                return method(self.rows_at(Q))
        except SvmVizError:
            raise
        except ValueError as error:
            message = _(
                "The estimator refuses a place on this plane ({reason}). Keep the view, and at, to what it takes."
            )
            raise SvmVizError(message.format(reason=str(error).strip().partition("\n")[0].rstrip("."))) from error

    def for_estimator(self, table: pd.DataFrame) -> Any:
        """With names if it was fitted with names."""
        return table.to_numpy() if self._wanted is None else table[list(self._wanted)]

    def note(self) -> str:
        if not self.rest:
            return ""
        count = len(self.rest)
        if count <= _MOST_NAMED:
            held = (f"{self.name(column)} = {_written(self._held[column])}" for column in self.rest)
            return _("A slice at {values}. The points are projected onto it.").format(values=", ".join(held))
        if self._chosen or not self._numeric:
            message = _("A slice: the other {count} features are held fixed. The points are projected onto it.")
        else:
            message = _(
                "A slice: the other {count} features are held at their means. The points are projected onto it."
            )
        return message.format(count=whole(count))

    def _column(self, feature: object) -> int:
        count = len(self.names)
        if isinstance(feature, Integral) and not isinstance(feature, bool) and -count <= int(feature) < count:
            return int(feature) % count
        if isinstance(feature, str) and feature in self.names:
            return self.names.index(feature)
        names = [name for name in self.names if name]
        message = (
            _("There is no feature {name}. Give a number from 0 to {last}, or one of: {names}.")
            if names
            else _("There is no feature {name}. X has no names, so give a number from 0 to {last}.")
        )
        listed = ", ".join(names[:_MOST_LISTED]) + ("…" if len(names) > _MOST_LISTED else "")
        raise SvmVizError(message.format(name=values.quoted(feature), last=count - 1, names=listed))

    def _read_axes(self, features: Any) -> list[int]:
        axes = [self._column(feature) for feature in features] if pd.api.types.is_list_like(features) else []
        if len(axes) != 2 or axes[0] == axes[1]:
            message = _("features must be two different features, by number or name, not {value}.")
            raise SvmVizError(message.format(value=values.quoted(features)))
        for column in axes:
            if not pd.api.types.is_numeric_dtype(self.table.iloc[:, column]):
                message = _("{name} does not hold numbers, so it cannot be an axis. Choose other features.")
                raise SvmVizError(message.format(name=values.quoted(self.name(column))))
        return axes

    def _read_at(self, at: Any) -> dict[int, Any]:
        """The held values that the user chose, by column."""
        if at is None:
            return {}
        if isinstance(at, pd.DataFrame) and len(at) == 1:
            at = at.iloc[0]
        if isinstance(at, Mapping) or (isinstance(at, pd.Series) and any(self.names) and at.index.dtype.kind == "O"):
            given = {self._column(feature): value for feature, value in at.items()}
        else:
            row = np.ravel(np.asarray(at, object))
            if len(row) not in (len(self.names), len(self.rest)):
                message = _("at must hold a value for each of the {count} features, or name some, as in {{2: 1.5}}.")
                raise SvmVizError(message.format(count=whole(len(self.names))))
            given = dict(zip(self.rest if len(row) == len(self.rest) else range(len(row)), row, strict=True))
        return {column: self._held_value(column, given[column]) for column in self.rest if column in given}

    def _held_value(self, column: int, value: Any) -> Any:
        if not pd.api.types.is_numeric_dtype(self.table.iloc[:, column]):
            return value
        if not np.isfinite(number := values.number(value)):
            message = _("at must hold {name} at a finite number, not {value}.")
            raise SvmVizError(message.format(name=self.name(column), value=values.quoted(value)))
        return number


def _table(X: Any, names: Any, count: int | None) -> pd.DataFrame:
    """X with the estimator's names for its columns, if it has none of its own."""
    if not isinstance(X, pd.DataFrame):
        try:
            rows = np.asarray(X.toarray() if sparse.issparse(X) else X)
        except ValueError:  # rows of unequal length
            rows = np.empty(0)
        if rows.ndim != 2:
            raise SvmVizError(_("X must be a table with one row for each point and one column for each feature."))
        X = pd.DataFrame(rows).infer_objects()
    if names is not None and all(isinstance(name, str) for name in X.columns):
        for name in names:
            if name not in X.columns:
                message = _("X has no column {name}, which the estimator was fitted on. Give the same columns.")
                raise SvmVizError(message.format(name=values.quoted(name)))
        X = X.loc[:, X.columns.isin(names)]
    if X.shape[1] != (count or X.shape[1]):
        message = _(
            "X has {given} columns, and the estimator was fitted on {count}. Give them all, and pick two with features."
        )
        raise SvmVizError(message.format(given=whole(X.shape[1]), count=whole(count or 0)))
    if X.shape[1] < 2 or not len(X):
        raise SvmVizError(
            _("A plane needs two features and some points, and X has the shape {shape}.").format(shape=X.shape)
        )
    return X if names is None or set(names) == set(X.columns) else X.set_axis(names, axis=1)


def _usual(column: pd.Series) -> Any:
    """The mean, or the commonest value of a column that holds no numbers."""
    return float(column.mean()) if pd.api.types.is_numeric_dtype(column) else column.mode(dropna=False).iloc[0]


def _written(value: Any) -> str:
    return short(value, 3) if isinstance(value, float) else str(value)
