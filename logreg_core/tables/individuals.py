"""From chosen columns to a `Dataset`, with one row for each individual."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from numbers import Real
from typing import Any

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.data import Dataset, LeftOut
from logreg_core.errors import DataError
from logreg_core.features import Design, Predictor
from logreg_core.numerics.arrays import Indices, Matrix, Vector
from logreg_core.tables.cells import text
from logreg_core.tables.chosen_column import ChosenColumn
from logreg_core.tables.levels import MAX_LEVELS, Levels

MAX_INDIVIDUALS, MAX_CELLS, MAX_FEATURES = 2_000_000, 20_000_000, 2000


@dataclass(frozen=True)
class Specification:
    """The arguments of `Dataset.from_table`, with their columns found."""

    lines: Sequence[int]
    features: Sequence[ChosenColumn]
    label: ChosenColumn
    positive: object
    interactions: tuple[tuple[str, ...], ...]
    reference: Mapping[str, object]
    count: ChosenColumn | None
    trials: ChosenColumn | float | None
    failures: ChosenColumn | None

    def __post_init__(self) -> None:
        for each in self.features:
            if each.name in self.reference and each.levels is None:
                raise DataError(f"{each.name!r} is not a category, so it has no reference level.")
        trials = self.trials
        if isinstance(trials, ChosenColumn | None):
            return
        if not isinstance(trials, Real) or not 1 <= trials <= MAX_INDIVIDUALS or trials % 1:
            raise DataError(
                f"The trials must be a column, or a whole number from 1 to {MAX_INDIVIDUALS:,}."
            )

    @property
    def chosen(self) -> list[ChosenColumn]:
        every = [*self.features, self.label, self.count, self.trials, self.failures]
        return [each for each in every if isinstance(each, ChosenColumn)]


def individuals(spec: Specification, left_out: Sequence[LeftOut]) -> Dataset:
    complete, dropped = _complete_rows(spec)
    rows, labels, times = _groups(spec, complete)
    if len(labels.names) < 2:
        raise DataError(label_fault(spec.label.name, labels, 2) + _blame(spec, len(dropped)))
    most = MAX_LEVELS if spec.positive is None else len(rows)
    if fault := label_fault(spec.label.name, labels, most, counted=times.max() > 1):
        raise DataError(fault + _blame(spec, len(dropped)))
    X, design = _features(spec, rows, times.sum(), len(dropped))
    y, classes = _classes(spec, labels)
    checkpoint()
    each = np.repeat(np.arange(len(rows)), times.astype(np.intp))
    lines = np.array(spec.lines, dtype=object)[rows[each]].tolist()
    left_out = sorted([*left_out, *dropped])
    return Dataset(X[each], y[each], design.feature_names, classes, left_out, design, lines)


def label_fault(name: str, labels: Levels, most: int, counted: bool = False) -> str:
    """Why these cannot be the classes, or "" if they can."""
    count = len(labels.names)
    if count < 2:
        return f"There is only one class in {name!r}; a classifier needs two or more."
    if count == sum(labels.sizes.values()) > 2 and not counted:
        return f"{name!r} has a different value in each row, so it cannot be the label."
    if count > most:
        return f"{name!r} has {count:,} different values; a label may have up to {most}."
    return ""


def _complete_rows(spec: Specification) -> tuple[Indices, list[LeftOut]]:
    chosen = spec.chosen
    usable = np.array([each.usable for each in interruptible(chosen)])
    complete, culprit = usable.all(axis=0), usable.argmin(axis=0)
    dropped = [
        LeftOut(spec.lines[i], chosen[culprit[i]].fault(i))
        for i in interruptible(np.flatnonzero(~complete).tolist(), every=1000)
    ]
    if not complete.any():
        line, reason = dropped[0]
        raise DataError(f"No row has all the chosen columns. On line {line}, {reason}.")
    return np.flatnonzero(complete), dropped


def _blame(spec: Specification, dropped: int) -> str:
    """A sentence on the rows left out, and the predictor that costs the most of them."""
    worst = min(spec.features, key=lambda each: each.usable.sum())
    lacking, n = int((~worst.usable).sum()), len(spec.lines)
    said = f" Rows left out: {dropped:,}." if dropped else ""
    if dropped and 2 * lacking >= dropped:
        said += f" {worst.name!r} is blank in {lacking:,} of {n:,} rows; try without it."
    return said


def _groups(spec: Specification, rows: Indices) -> tuple[Indices, Levels, Vector]:
    """Groups of like individuals: each one's row in the table, its class and its size."""
    label = spec.label
    if label.levels is None:
        labels = Levels((f"not {label.name}", label.name), np.tile([1, 0], len(rows)))
        rows, times = np.repeat(rows, 2), _events_and_failures(spec, rows).ravel()
    else:
        labels = Levels(label.levels.names, label.levels.index[rows])
        times = _counts(spec, spec.count, rows) if spec.count else np.ones(len(rows))
    if times.max() > MAX_INDIVIDUALS or times.sum() > MAX_INDIVIDUALS:
        raise DataError(f"The counts add up to more than {MAX_INDIVIDUALS:,}, which is the limit.")
    if not times.any():
        raise DataError("Every count is 0, so there is nothing to fit.")
    some = np.flatnonzero(times)
    return rows[some], labels.take(some), times[some]


def _events_and_failures(spec: Specification, rows: Indices) -> Matrix:
    events = _counts(spec, spec.label, rows)
    if spec.failures:
        return np.column_stack([events, _counts(spec, spec.failures, rows)])
    given = spec.trials
    trials = (
        _counts(spec, given, rows) if isinstance(given, ChosenColumn) else np.full(len(rows), given)
    )
    if (events > trials).any():
        i = np.argmax(events > trials)
        raise DataError(
            f"On line {spec.lines[rows[i]]}, {spec.label.name} is {events[i]:g}, "
            f"which is more than the {trials[i]:g} trials."
        )
    return np.column_stack([events, trials - events])


def _counts(spec: Specification, choice: ChosenColumn, rows: Indices) -> Vector:
    counts = choice.column.numbers[rows]
    if (bad := (counts < 0) | (counts % 1 != 0)).any():
        i = rows[bad.argmax()]
        raise DataError(
            f"On line {spec.lines[i]}, {choice.name} is {text(choice.column.cells[i])}, "
            "but a count must be a whole number, 0 or more."
        )
    return counts


def _features(spec: Specification, rows: Indices, n: float, dropped: int) -> tuple[Matrix, Design]:
    predictors, values = [], {}
    for each in interruptible(spec.features):
        if each.levels is None:
            predictors.append(Predictor(each.name))
            values[each.name] = each.column.numbers[rows]
            continue
        levels = each.levels.take(rows)
        if fault := _category_fault(each.name, levels, n):
            raise DataError(fault + _blame(spec, dropped))
        predictors.append(Predictor(each.name, _reference_first(spec, each, levels)))
        values[each.name] = _names_of(levels)
    _check_size(predictors, spec.interactions, n)
    design = Design(tuple(predictors), spec.interactions)
    with np.errstate(over="ignore", invalid="ignore"):  # Dataset refuses an infinite product
        return design.matrix(values), design


def _category_fault(name: str, levels: Levels, n: float) -> str:
    count = len(levels.names)
    if count < 2:
        return f"{name!r} is {levels.names[0]!r} in every row used, so it predicts nothing."
    if count > MAX_LEVELS:
        return f"{name!r} has {count:,} different values; a category may have up to {MAX_LEVELS}."
    if count == n > 2:
        return f"{name!r} has a different value in each row, so it cannot be a category."
    return ""


def _check_size(
    predictors: Sequence[Predictor], interactions: Sequence[Sequence[str]], n: float
) -> None:
    widths = {each.name: len(each.feature_names) for each in predictors}
    d = sum(widths.values()) + sum(prod(map(widths.__getitem__, term)) for term in interactions)
    if d > MAX_FEATURES:
        raise DataError(
            f"These categories and interactions make {d:,} features; the limit is {MAX_FEATURES:,}."
        )
    if n * d > MAX_CELLS:
        raise DataError(
            f"{n:,.0f} rows of {d:,} features are more than {MAX_CELLS:,} numbers, which is the "
            "limit. Choose fewer predictors."
        )


def _classes(spec: Specification, labels: Levels) -> tuple[Any, tuple[str, ...]]:
    """Each group's label, and the classes with the reference first."""
    y, classes = _names_of(labels), _reference_first(spec, spec.label, labels)
    if spec.positive is None:
        return y, classes
    one = spec.label.column.class_named(spec.positive, classes)
    rest = classes[classes[0] == one] if len(classes) == 2 else f"not {one}"
    y[y != one] = rest
    return y, (rest, one)


def _reference_first(spec: Specification, of: ChosenColumn, levels: Levels) -> tuple[str, ...]:
    first = of.column.class_named(spec.reference.get(of.name, levels.names[0]), levels.names)
    return (first, *(name for name in levels.names if name != first))


def _names_of(levels: Levels) -> Any:
    return np.array(levels.names, dtype=object)[levels.index]
