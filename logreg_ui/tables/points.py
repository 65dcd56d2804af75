"""Two columns of a table, as points for the playground."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from logreg_core import DataError, Dataset, Table
from logreg_core.numerics.arrays import Vector
from logreg_core.tables.chosen_column import ChosenColumn
from logreg_ui.experiment.samples import Sample, uploaded
from logreg_ui.settings.schema import MAX_CATEGORIES


def plotted_points(
    table: Table, data: Dataset, codes: Mapping[str, Sequence[str]], categories: Sequence[str]
) -> Sample:
    """The rows and classes of `data`, on the two columns that `codes` names."""
    if len(pair := tuple(codes)) < 2:
        raise DataError("The playground needs two columns of numbers.")
    rows = np.searchsorted(table.lines, data.lines)
    X = np.column_stack([_numbers(table, name, codes[name])[rows] for name in pair])
    if not (whole := np.isfinite(X).all(axis=1)).any():
        raise DataError(f"None of the fit's rows has both {pair[0]} and {pair[1]}.")
    levels = {name: _levels(table, name)[rows[whole]] for name in categories[:MAX_CATEGORIES]}
    return uploaded(Dataset(X[whole], data.y[whole], pair, data.classes), levels)


def _numbers(table: Table, name: str, codes: Sequence[str]) -> Vector:
    column = table.column(name)
    column.check_decimal(table.lines)
    return np.where(ChosenColumn(column, codes=codes).usable, column.numbers, np.nan)


def _levels(table: Table, name: str) -> Any:
    levels = table.column(name).levels
    return np.array([*levels.names, ""], dtype=object)[levels.index]


def fingerprint(data: Dataset) -> str:
    points = np.column_stack([data.X, data.index]).astype("<f8")
    return hashlib.sha256(points.tobytes()).hexdigest()[:8]
