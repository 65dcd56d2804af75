"""From chosen columns to a `Dataset`, with one row for each individual."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.data import Dataset, Encoding, LeftOut
from logreg_core.errors import DataError
from logreg_core.features import Design, Predictor
from logreg_core.numerics.arrays import Indices, Matrix, Vector
from logreg_core.tables.cells import text
from logreg_core.tables.chosen_column import ChosenColumn
from logreg_core.tables.levels import MAX_LEVELS, Levels
from logreg_core.tables.specification import MAX_INDIVIDUALS, Specification

MAX_CELLS, MAX_FEATURES = 20_000_000, 2000


def individuals(spec: Specification, left_out: Sequence[LeftOut]) -> Dataset:
    complete, dropped = _complete_rows(spec)
    rows, labels, times = _groups(spec, complete)
    if len(labels.names) < 2:
        raise DataError(label_fault(spec.label.name, labels, 2) + _blame(spec, len(dropped)))
    most = MAX_LEVELS if spec.positive is None else len(rows)
    if fault := label_fault(spec.label.name, labels, most, counted=times.max() > 1):
        raise DataError(fault + _blame(spec, len(dropped)))
    X, design = _features(spec, rows, times.sum(), len(dropped))
    class_of, classes = _classes(spec, labels)
    y = np.array([*class_of.values()], dtype=object)[labels.index]
    groups = Dataset(X, y, design.feature_names, classes, (), design, (), _encoding(spec, class_of))
    return _repeated(groups, times, np.array(spec.lines)[rows], [*left_out, *dropped])


def encoded(spec: Specification, like: Dataset, left_out: Sequence[LeftOut]) -> Dataset:
    """As `individuals`, but with the levels and the classes of another data set."""
    assert like.encoding is not None
    complete, dropped = _complete_rows(spec)
    rows, labels, times = _groups(spec, complete)
    lines = np.array(spec.lines)[rows]
    _check_size(like.design, times.sum())
    values = {
        predictor.name: _known_levels(each, each.levels.take(rows), predictor.levels, lines)
        if each.levels
        else each.column.numbers[rows]
        for each, predictor in zip(spec.features, like.design.predictors, strict=True)
    }
    class_of = like.encoding.classes
    y = np.array(
        [class_of[x] for x in _known_levels(spec.label, labels, [*class_of], lines)], dtype=object
    )
    with np.errstate(over="ignore", invalid="ignore"):  # Dataset refuses an infinite product
        X = like.design.matrix(values)
    groups = Dataset(X, y, like.feature_names, like.classes, (), like.design, (), like.encoding)
    return _repeated(groups, times, lines, [*left_out, *dropped])


def _known_levels(of: ChosenColumn, levels: Levels, known: Sequence[str], lines: Indices) -> Any:
    """Each row's level, as the training rows spell it."""
    spelt = {of.column.identity(name): name for name in known}
    for i, name in enumerate(levels.names):
        if of.column.identity(name) not in spelt:
            raise DataError(
                f"On line {lines[np.argmax(levels.index == i)]}, {of.name} is {name[:40]!r}. No "
                f"training row has that level; they have {', '.join(known[:MAX_LEVELS])}. Merge it "
                "with one of those, or make it a code for a missing value."
            )
    names = [spelt[of.column.identity(name)] for name in levels.names]
    return np.array(names, dtype=object)[levels.index]


def _repeated(groups: Dataset, times: Vector, lines: Indices, left_out: list[LeftOut]) -> Dataset:
    """With each group's point as many times as it has individuals."""
    checkpoint()
    groups.lines = tuple(lines.tolist())
    data = (
        groups
        if (times == 1).all()
        else groups.take(np.repeat(np.arange(groups.n), times.astype(np.intp)))
    )
    data.left_out = tuple(sorted(left_out))
    return data


def _encoding(spec: Specification, class_of: Mapping[str, str]) -> Encoding:
    count, failures = (each.name if each else None for each in (spec.count, spec.failures))
    trials = spec.trials.name if isinstance(spec.trials, ChosenColumn) else spec.trials
    missing = {each.name: (*each.codes, *each.without) for each in spec.chosen}
    keep = {each.name: each.keep for each in spec.chosen}
    return Encoding(spec.label.name, class_of, count, trials, failures, missing, keep)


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
            + " If it is a proportion, multiply it by the number of trials in a new column."
            * bool(0 < counts[bad][0] < 1)
        )
    return counts


def _features(spec: Specification, rows: Indices, n: float, dropped: int) -> tuple[Matrix, Design]:
    predictors, values = [], {}
    all_rows = np.array_equal(rows, np.arange(len(spec.lines)))  # which need no copy
    for each in interruptible(spec.features):
        if each.levels is None:
            predictors.append(Predictor(each.name))
            values[each.name] = each.column.numbers if all_rows else each.column.numbers[rows]
            continue
        levels = each.levels.take(rows)
        if fault := _category_fault(each.name, levels, n):
            raise DataError(fault + _blame(spec, dropped))
        predictors.append(Predictor(each.name, _in_order(spec, each, levels)))
        values[each.name] = _names_of(levels)
    design = Design(tuple(predictors), spec.interactions, spec.intercept)
    _check_size(design, n)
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


def _check_size(design: Design, n: float) -> None:
    widths = {each.name: len(each.feature_names) for each in design.predictors}
    products = (prod(map(widths.__getitem__, term)) for term in design.interactions)
    d = sum(widths.values()) + sum(products)
    if d > MAX_FEATURES:
        raise DataError(
            f"These categories and interactions make {d:,} features; the limit is {MAX_FEATURES:,}."
        )
    if n * d > MAX_CELLS:
        raise DataError(
            f"{n:,.0f} rows of {d:,} features are more than {MAX_CELLS:,} numbers, which is the "
            "limit. Choose fewer predictors."
        )


def _classes(spec: Specification, labels: Levels) -> tuple[dict[str, str], tuple[str, ...]]:
    """Each level's class, and the classes with the reference first."""
    classes = _in_order(spec, spec.label, labels)
    if spec.positive is None:
        return {name: name for name in labels.names}, classes
    one = spec.label.column.class_named(spec.positive, classes)
    rest = classes[classes[0] == one] if len(classes) == 2 else f"not {one}"
    return {name: one if name == one else rest for name in labels.names}, (rest, one)


def _in_order(spec: Specification, of: ChosenColumn, levels: Levels) -> tuple[str, ...]:
    """A level that is listed in the order may have lost its rows, but the reference may not."""
    named, every = of.column.class_named, (of.levels or levels).names
    first = [named(spec.reference[of.name], levels.names)] if of.name in spec.reference else []
    first += [named(name, every) for name in spec.order.get(of.name, ())]
    return tuple(name for name in dict.fromkeys([*first, *levels.names]) if name in levels.names)


def _names_of(levels: Levels) -> Any:
    return np.array(levels.names, dtype=object)[levels.index]
