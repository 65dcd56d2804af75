"""Labelled points, and class weights."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.errors import DataError
from logreg_core.features import Design, Predictor
from logreg_core.numerics.arrays import Indices, Matrix, Vector
from logreg_core.numerics.caching import cached

#: Values that stand for a missing one: in any column, or under the name of each.
Codes: TypeAlias = Collection[object] | Mapping[str, Collection[object]]
#: Spellings such as NA that are levels, and no blanks: likewise.
Spellings: TypeAlias = Sequence[str] | Mapping[str, Sequence[str]]
#: How many times a point of each class counts in the loss.
ClassWeight: TypeAlias = Mapping[Any, float] | Literal["balanced"] | None


class LeftOut(NamedTuple):
    """A line of a file that is not among the points."""

    line: int
    reason: str


class Tabular(Protocol):
    """Named columns from which labelled points can be chosen, as from a `Table`."""

    @property
    def select(self) -> Callable[..., "Dataset"]: ...
    def encode(self, like: "Dataset") -> "Dataset": ...


@dataclass(frozen=True)
class Encoding:
    """How a table's rows became points, besides the `Design`. Most are as in `from_table`."""

    label: str
    #: For each level of the label, its class.
    classes: Mapping[str, str]
    count: str | None
    trials: str | float | None
    failures: str | None
    missing: Mapping[str, Collection[object]]
    keep: Mapping[str, Sequence[str]]


class Dataset:
    """Points `X` of shape (n, d), without a bias column, and one label for each in `y`.

    Labels are any distinct values. `classes` lists them in sort order, and `index` gives each
    point's place in that list. Of two classes, the later one is positive. Pass `classes` to
    choose another order, or for a sample in which a class may be absent. `design` says
    which predictors the columns came from; by default each is a number of its own, named
    as in `X` if that is a DataFrame. `lines` has each point's line in its file, if it had one.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        feature_names: Sequence[str] | None = None,
        classes: Sequence[Any] | None = None,
        left_out: Sequence[LeftOut] = (),
        design: Design | None = None,
        lines: Sequence[int] = (),
        encoding: Encoding | None = None,
    ) -> None:
        self.left_out, self.lines, self.encoding = tuple(left_out), tuple(lines), encoding
        self.X = checked_points(X)
        self.y = np.array(y)
        if self.y.shape != (self.n,):
            raise DataError(f"There are {self.n} points, but the labels have shape {self.y.shape}.")
        self.classes, self.index = _number_the_labels(self.y, classes)
        names = _column_names(X) if feature_names is None else tuple(feature_names)
        self.feature_names = names or tuple(f"x{j + 1}" for j in range(self.d))
        if len(self.feature_names) != self.d:
            raise DataError(f"There are {self.d} features, but {len(self.feature_names)} names.")
        self.design = design or Design(tuple(map(Predictor, self.feature_names)))

    @staticmethod
    def from_table(
        table: Tabular,
        features: Sequence[str] | None = None,
        label: str | None = None,
        positive: object = None,
        *,
        categorical: Sequence[str] = (),
        count: str | None = None,
        trials: str | float | None = None,
        failures: str | None = None,
        missing: Codes = (),
        interactions: Sequence[Sequence[str]] = (),
        reference: Mapping[str, object] | None = None,
        without: Collection[object] = (),
        keep: Spellings = (),
        numeric: Sequence[str] = (),
        order: Mapping[str, Sequence[object]] | None = None,
        intercept: bool = True,
    ) -> "Dataset":
        """One point for each individual with a label and every feature. `left_out` lists the rest.

        By default the label is the table's suggestion, and the features are its sensible columns.
        `positive` names the positive class. Of more than two, it is set against all the rest.

        Text, and the `categorical` columns, become dummies. `reference` gives a category's or
        the label's reference level, and each of the `interactions` names features to multiply.
        A row stands for `count` individuals; or the label counts events, out of `trials` or
        beside `failures`. Rows with a `missing` code, or of a class in `without`, are left out.
        `keep` lists spellings such as "NA" that are not blanks. The `numeric` columns are read as
        numbers though most cells are text, and `order` lists a category's first levels.
        """
        return table.select(
            features,
            label,
            positive,
            categorical=categorical,
            count=count,
            trials=trials,
            failures=failures,
            missing=missing,
            interactions=interactions,
            reference=reference,
            without=without,
            keep=keep,
            numeric=numeric,
            order=order,
            intercept=intercept,
        )

    def encode(self, table: Tabular) -> "Dataset":
        """Another table's rows, such as a test set, with these features, levels and classes."""
        return table.encode(self)

    @property
    def counts_events(self) -> bool:
        """Whether each line of its table was a number of events out of a number of trials."""
        return bool(self.encoding and (self.encoding.trials or self.encoding.failures))

    @property
    def n(self) -> int:
        """The number of points."""
        return len(self.X)

    @property
    def d(self) -> int:
        """The number of features."""
        return int(self.X.shape[1])

    @property
    def k(self) -> int:
        """The number of classes."""
        return len(self.classes)

    @cached
    def targets(self) -> Matrix:
        """What scores are compared with: one column of ±1, or k one-hot columns if k > 2."""
        if self.k == 2:
            return 2.0 * self.index[:, None] - 1
        return np.asfortranarray(np.eye(self.k)[self.index])

    def take(self, rows: ArrayLike) -> "Dataset":
        """Some of the points, with the same classes."""
        X, y = self.X[np.asarray(rows)], self.y[np.asarray(rows)]
        lines = np.array(self.lines)[np.asarray(rows)].tolist() if self.lines else ()
        return Dataset(
            X, y, self.feature_names, self.classes, (), self.design, lines, self.encoding
        )

    def with_features(self, X: Matrix) -> "Dataset":
        """The same labels, on other features."""
        return Dataset(X, self.y, classes=self.classes)


def checked_points(X: ArrayLike) -> Matrix:
    """X as a matrix of finite numbers."""
    try:
        points = np.array(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise DataError("The features must be numbers, with the same count in each row.") from error
    if points.ndim != 2 or points.size == 0:
        raise DataError(f"X needs a row a point and a column a feature, not shape {points.shape}.")
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0] + 1
        raise DataError(f"Feature {column} is missing or infinite in row {row}.")
    return points


def _column_names(X: object) -> tuple[str, ...]:
    """A DataFrame's, unless its columns are only numbered."""
    names = tuple(getattr(X, "columns", ()))
    return tuple(map(str, names)) if any(isinstance(name, str) for name in names) else ()


def _number_the_labels(y: Any, classes: Sequence[Any] | None) -> tuple[tuple[Any, ...], Indices]:
    labels = y.tolist()
    distinct = set(labels)
    if any(label is None or label != label for label in distinct):  # only NaN differs from itself
        raise DataError("Some labels are missing.")
    order = tuple(sorted(distinct, key=label_order) if classes is None else classes)
    if len(order) < 2:
        raise DataError("There is only one class in the labels; a classifier needs two or more.")
    if unknown := distinct - set(order):
        raise DataError(f"The label {unknown.pop()!r} is not one of the classes.")
    place = {label: i for i, label in enumerate(order)}
    return order, np.array([place[label] for label in labels], dtype=np.intp)


def label_order(label: Any) -> tuple[float, str]:
    """Sort numbers by value, even when written as text ("9" before "10"), and then words."""
    try:
        value = float(label)
    except (TypeError, ValueError):
        value = np.inf
    return (np.inf if np.isnan(value) else value), str(label)


def weight_of_each_class(data: Dataset, asked: ClassWeight) -> Vector:
    """A class that is not named counts once. "balanced" gives every class the same total."""
    if isinstance(asked, str) and asked == "balanced":
        counts = np.bincount(data.index, minlength=data.k)
        balanced: Vector = data.n / (np.count_nonzero(counts) * np.maximum(counts, 1))
        return balanced
    if not isinstance(named := {} if asked is None else asked, Mapping):
        raise DataError('The class weights must be "balanced", or a dict from label to weight.')
    for label, weight in named.items():
        if label not in data.classes:
            raise DataError(f"The label {label!r} has a weight, but is not one of the classes.")
        if not (isinstance(weight, int | float | np.number) and 0 < weight < np.inf):
            raise DataError(f"The weight of class {label!r} must be above 0, not {weight!r}.")
    return np.array([named.get(label, 1) for label in data.classes], dtype=float)


def rarest_class(data: Dataset) -> int:
    """Its place among the classes. Of two that are equally rare, the later one."""
    counts = np.bincount(data.index, minlength=data.k)
    return int(min(np.flatnonzero(counts)[::-1], key=lambda c: counts[c]))
