"""The plane that is drawn. Two of the estimator's features vary on it, and any others are held fixed."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_list_like, is_numeric_dtype
from scipy import sparse
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, TargetEncoder

from svmviz.arrays import Floats
from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.numerals import short, whole
from svmviz.scene import values

ENCODERS = (OneHotEncoder, OrdinalEncoder, TargetEncoder)
_MOST_CATEGORIES = 12  # whole numbers with more different values than this are taken for a measurement
_MOST_IN_NOTE = 2  # the figure's note has room for the values of this many held features
_MOST_LISTED = 12  # a refusal has room for this many names


class Plane:
    """Turns positions on the plane into rows for the estimator, and rows of X into positions on the plane."""

    def __init__(self, estimator: Any, X: Any, features: Any, at: Any) -> None:
        """Take the two `features` of X as the axes, and fix a value for every other column.

        That value comes from `at`. If it is not there, it is the column's mean, or its commonest category.
        """
        self._fitted_names = getattr(estimator, "feature_names_in_", None)
        self.table = _as_table(X, self._fitted_names, getattr(estimator, "n_features_in_", None))
        self.names = [name if isinstance(name, str) else None for name in self.table.columns]
        self.axes = self._read_axes(features)
        self.held_columns = [column for column in range(len(self.names)) if column not in self.axes]
        self.points = self.project(self.table)

        has_encoder = _has_encoder(estimator)
        self._held_values: dict[int, Any] = {}
        self._holds_only_means = at is None
        for column in self.held_columns:
            cells = self.table.iloc[:, column]
            if _is_categorical(cells, has_encoder):
                self._held_values[column] = _commonest(cells)
                self._holds_only_means = False
            else:
                self._held_values[column] = float(cells.mean())
        self._held_values |= self._read_at(at)

    @property
    def is_slice(self) -> bool:
        return bool(self.held_columns)

    def name(self, column: int) -> str:
        return self.names[column] or _("feature {number}").format(number=column)

    def axis_names(self) -> list[str]:
        """Return the names of the two axes. They are empty if the usual x and y say it all."""
        if self.axes == [0, 1] and not self.is_slice and not any(self.names):
            return ["", ""]
        return [self.name(column) for column in self.axes]

    def like_table(self, X: Any) -> pd.DataFrame:
        """Return other rows, such as test points, with the same columns in the same order as `table`."""
        other = _as_table(X, self._fitted_names, len(self.names))
        if set(other.columns) == set(self.table.columns):
            return other[list(self.table.columns)]
        return other.set_axis(self.table.columns, axis=1)

    def project(self, table: pd.DataFrame) -> Floats:
        """Return the position (n, 2) of each row on the plane."""
        return table.iloc[:, self.axes].to_numpy(float, na_value=np.nan)

    def rows_at(self, Q: Floats) -> Any:
        """Return the estimator's input for the positions Q (q, 2)."""
        columns = {}
        for column, (name, dtype) in enumerate(self.table.dtypes.items()):
            if column in self.axes:
                columns[name] = Q[:, self.axes.index(column)]
            elif isinstance(dtype, pd.CategoricalDtype):
                columns[name] = pd.Categorical([self._held_values[column]], dtype=dtype).repeat(len(Q))
            else:
                value = self._held_values[column]
                columns[name] = np.full(len(Q), value, object if isinstance(value, str) else None)
        return self.for_estimator(pd.DataFrame(columns))

    def ask(self, method: Callable[[Any], Any], Q: Floats) -> Any:
        """Return what one of the estimator's methods gives at the positions Q."""
        try:
            with np.errstate(invalid="ignore", divide="ignore"):
                return method(self.rows_at(Q))
        except SvmVizError:
            raise
        except ValueError as error:  # a step of a pipeline may accept only some values, as a logarithm does
            reason = str(error).strip().partition("\n")[0].rstrip(".")
            message = _(
                "The estimator refuses a place on this plane ({reason}). Keep the view, and at, to what it takes."
            )
            raise SvmVizError(message.format(reason=reason)) from error

    def for_estimator(self, table: pd.DataFrame) -> Any:
        """Return the table in the form that the estimator was fitted on: with the names of its columns, or without."""
        if self._fitted_names is None:
            return table.to_numpy()
        return table[list(self._fitted_names)]

    def note(self) -> str:
        """Return the sentence that tells the reader of a figure that it shows a slice."""
        count = len(self.held_columns)
        if not count:
            return ""
        if count <= _MOST_IN_NOTE:
            held = [f"{self.name(column)} = {_written(self._held_values[column])}" for column in self.held_columns]
            return _("A slice at {values}. The points are projected onto it.").format(values=", ".join(held))
        if self._holds_only_means:
            message = _(
                "A slice: the other {count} features are held at their means. The points are projected onto it."
            )
        else:
            message = _("A slice: the other {count} features are held fixed. The points are projected onto it.")
        return message.format(count=whole(count))

    def _find_column(self, feature: object) -> int:
        """Return the index of the column that has this number or this name."""
        count = len(self.names)
        if isinstance(feature, Integral) and not isinstance(feature, bool) and -count <= int(feature) < count:
            return int(feature) % count
        if isinstance(feature, str) and feature in self.names:
            return self.names.index(feature)
        names = [name for name in self.names if name]
        if names:
            message = _("There is no feature {name}. Give a number from 0 to {last}, or one of: {names}.")
        else:
            message = _("There is no feature {name}. X has no names, so give a number from 0 to {last}.")
        listed = ", ".join(names[:_MOST_LISTED]) + ("…" if len(names) > _MOST_LISTED else "")
        raise SvmVizError(message.format(name=values.quoted(feature), last=count - 1, names=listed))

    def _read_axes(self, features: Any) -> list[int]:
        """Return the indices of the two columns that `features` names. They must differ, and hold numbers."""
        axes = [self._find_column(feature) for feature in features] if is_list_like(features) else []
        if len(axes) != 2 or axes[0] == axes[1]:
            message = _("features must be two different features, by number or name, not {value}.")
            raise SvmVizError(message.format(value=values.quoted(features)))
        for column in axes:
            if not is_numeric_dtype(self.table.iloc[:, column]):
                message = _("{name} does not hold numbers, so it cannot be an axis. Choose other features.")
                raise SvmVizError(message.format(name=values.quoted(self.name(column))))
        return axes

    def _read_at(self, at: Any) -> dict[int, Any]:
        """Return the values at which the user holds features, by the index of their column."""
        if at is None:
            return {}
        if isinstance(at, pd.DataFrame) and len(at) == 1:
            at = at.iloc[0]
        is_named_row = isinstance(at, pd.Series) and any(self.names) and at.index.dtype.kind == "O"
        if isinstance(at, Mapping) or is_named_row:
            by_column = {self._find_column(feature): value for feature, value in at.items()}
        else:
            by_column = self._values_of_row(np.ravel(np.asarray(at, object)))

        # A whole row has values on the axes too, which are of no use. Otherwise such a value is a mistake.
        is_whole_row = self.is_slice and len(by_column) == len(self.names)
        held_axes = [column for column in self.axes if column in by_column]
        if held_axes and not is_whole_row:
            message = _("at holds {name} fixed, but that is an axis. Choose two other axes with features.")
            raise SvmVizError(message.format(name=self.name(held_axes[0])))
        return {
            column: self._checked_value(column, by_column[column])
            for column in self.held_columns
            if column in by_column
        }

    def _values_of_row(self, row: Any) -> dict[int, Any]:
        """Return the values by column. The row has one for each feature, or for each feature that is not an axis."""
        if len(row) == len(self.held_columns):
            return dict(zip(self.held_columns, row, strict=True))
        if len(row) == len(self.names):
            return dict(enumerate(row))
        message = _("at must hold a value for each of the {count} features, or name some, as in {{2: 1.5}}.")
        raise SvmVizError(message.format(count=whole(len(self.names))))

    def _checked_value(self, column: int, value: Any) -> Any:
        """Return the value at which a column is held. For a column of numbers, it must be a finite number."""
        cells = self.table.iloc[:, column]
        if not is_numeric_dtype(cells):
            return value
        number = float(value) if isinstance(value, bool | np.bool_) else values.number(value)
        if not np.isfinite(number):
            message = _("at must hold {name} at a finite number, not {value}.")
            raise SvmVizError(message.format(name=self.name(column), value=values.quoted(value)))
        if is_bool_dtype(cells) and number in (0, 1):
            return bool(number)
        return number


def _as_table(X: Any, fitted_names: Any, fitted_count: int | None) -> pd.DataFrame:
    """Return X as a DataFrame. If it has no names for its columns, it gets those that the estimator knows."""
    if not isinstance(X, pd.DataFrame):
        X = _frame_of_rows(X)
    if fitted_names is not None and all(isinstance(name, str) for name in X.columns):
        for name in fitted_names:
            if name not in X.columns:
                message = _("X has no column {name}, which the estimator was fitted on. Give the same columns.")
                raise SvmVizError(message.format(name=values.quoted(name)))
        X = X.loc[:, X.columns.isin(fitted_names)]
    if fitted_count and X.shape[1] != fitted_count:
        message = _(
            "X has {given} columns, and the estimator was fitted on {count}. Give them all, and pick two with features."
        )
        raise SvmVizError(message.format(given=whole(X.shape[1]), count=whole(fitted_count)))
    if X.shape[1] < 2 or not len(X):
        message = _("A plane needs two features and some points, and X has the shape {shape}.")
        raise SvmVizError(message.format(shape=X.shape))
    if fitted_names is not None and set(fitted_names) != set(X.columns):
        return X.set_axis(fitted_names, axis=1)
    if not X.columns.is_unique:
        return X.set_axis(range(X.shape[1]), axis=1)
    return X.copy()  # a later change to the user's table must not change the model


def _frame_of_rows(X: Any) -> pd.DataFrame:
    """Return an array, a sparse matrix or a list of rows as a DataFrame. Refuse what is not two-dimensional."""
    try:
        rows = np.asarray(X.toarray() if sparse.issparse(X) else X)
    except ValueError:  # the rows differ in length
        rows = np.empty(0)
    if rows.ndim != 2:
        raise SvmVizError(_("X must be a table with one row for each point and one column for each feature."))
    return pd.DataFrame(rows).infer_objects()


def _has_encoder(estimator: Any) -> bool:
    """Say whether some step inside the estimator encodes categories."""
    return any(isinstance(part, ENCODERS) for part in estimator.get_params(deep=True).values())


def _is_categorical(cells: pd.Series, has_encoder: bool) -> bool:
    """Say whether a column holds categories, of which a mean would make no sense: words, yes and no, or a few codes."""
    if is_bool_dtype(cells) or not is_numeric_dtype(cells):
        return True
    known = cells.dropna().to_numpy(float)
    if not len(known) or (known % 1).any():
        return False
    count = len(np.unique(known))
    return has_encoder or (count <= _MOST_CATEGORIES and count < len(known))


def _commonest(cells: pd.Series) -> Any:
    value = cells.mode(dropna=bool(cells.notna().any())).iloc[0]
    return value.item() if isinstance(value, np.generic) else value


def _written(value: Any) -> str:
    if not isinstance(value, float):
        return str(value)
    return str(int(value)) if value.is_integer() and abs(value) < 1e6 else short(value, 3)
