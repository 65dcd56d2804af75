"""A user's table, and the labelled points chosen from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from logreg_core.caching import cached
from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.data import Dataset, LeftOut
from logreg_core.errors import DataError
from logreg_core.tables.cells import key, text
from logreg_core.tables.columns import MAX_CLASSES, Column, classes_of


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...] = field(repr=False)
    #: Each row's line in the file, or its row in the sheet.
    lines: tuple[int, ...] = field(repr=False)
    #: Lines that are no part of the table, such as titles and totals.
    left_out: tuple[LeftOut, ...]
    #: What a reader should know of how the file was read.
    notes: tuple[str, ...]

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached
    def numeric(self) -> tuple[str, ...]:
        """The columns that could be features."""
        return tuple(column.name for column in self.columns if column.numeric)

    @cached
    def labels(self) -> tuple[str, ...]:
        """The columns that could be the label."""
        return tuple(
            column.name
            for column in self.columns
            if column.has_few_values
            and set(self.numeric) - {column.name}
            and not _label_fault(column.name, self._labels_of(column), MAX_CLASSES)
        )

    def column(self, name: str) -> Column:
        """The column of that name, in any letter case unless two differ by that alone."""
        alike = [column for column in self.columns if key(column.name) == key(str(name))]
        found = [column for column in alike if column.name == name] or alike
        if len(found) != 1:
            raise DataError(f"There is no column {name!r}; choose from {', '.join(self.names)}.")
        return found[0]

    def classes(self, label: str) -> tuple[str, ...]:
        """The classes in a column, in order. Of two, the later is positive unless chosen."""
        return classes_of(self._labels_of(self.column(label)))

    def preview(self, rows: int = 10) -> dict[str, list[str]]:
        """The first cells of each column, as text."""
        return {column.name: list(map(text, column.cells[:rows])) for column in self.columns}

    def select(self, features: Sequence[str], label: str, positive: object = None) -> Dataset:
        """See `Dataset.from_table`."""
        target = self.column(label)
        chosen = self._features([features] if isinstance(features, str) else features, target)
        X = np.column_stack([column.numbers for column in interruptible(chosen)])
        checkpoint()
        y = np.array(target.labels, dtype=object)
        usable = np.isfinite(X).all(axis=1) & (y != "")
        dropped = [
            LeftOut(self.lines[i], _reason(int(i), chosen, target))
            for i in interruptible(np.flatnonzero(~usable), every=1000)
        ]
        if not usable.any():
            line, reason = dropped[0]
            raise DataError(f"No row has all the chosen columns. On line {line}, {reason}.")
        X, y = X[usable], y[usable]
        if fault := _label_fault(target.name, list(y), MAX_CLASSES if positive is None else len(y)):
            raise DataError(fault + (f" Rows left out: {len(dropped):,}." if dropped else ""))
        classes = classes_of(list(y))
        if positive is not None:
            one = target.class_named(positive, classes)
            rest = classes[classes[0] == one] if len(classes) == 2 else f"not {one}"
            y[y != one], classes = rest, (rest, one)
        checkpoint()
        names = [column.name for column in chosen]
        return Dataset(X, y, names, classes, left_out=sorted([*self.left_out, *dropped]))

    def _features(self, names: Sequence[str], target: Column) -> list[Column]:
        chosen = [self.column(name) for name in names]
        if not chosen:
            raise DataError("Choose at least one feature.")
        for column in chosen:
            if column is target:
                raise DataError(f"{column.name!r} is the label, so it cannot be a feature too.")
            if chosen.count(column) > 1:
                raise DataError(f"The feature {column.name!r} is chosen twice.")
            if not column.numeric:
                raise DataError(f"{column.name!r} is not numeric, so it cannot be a feature.")
            column.check_decimal(self.lines)
        return chosen

    def _labels_of(self, column: Column) -> list[str]:
        """Its labels in rows that have a number elsewhere, as a row of units or a note has not."""
        checkpoint()
        others = [c.numbers for c in self.columns if c.numeric and c is not column]
        useful = np.logical_or.reduce(np.isfinite(others)) if others else [True] * self.n
        return [label for label, use in zip(column.labels, useful, strict=True) if label and use]


def _label_fault(name: str, labels: list[str], most: int) -> str | None:
    count = len(set(labels))
    if count < 2:
        return f"There is only one class in {name!r}; a classifier needs two or more."
    if count == len(labels) > 2:
        return f"{name!r} has a different value in each row, so it cannot be the label."
    if count > most:
        return f"{name!r} has {count:,} different values; a label may have up to {most}."
    return None


def _reason(i: int, features: list[Column], target: Column) -> str:
    faulty = next((column for column in features if np.isnan(column.numbers[i])), target)
    return faulty.fault(i)
