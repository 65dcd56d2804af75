"""What a table may mean other than what it seems to. These point things out, and change nothing."""

from collections.abc import Iterable

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.numerics.arrays import Vector
from logreg_core.numerics.caching import weak_cache
from logreg_core.tables.cells import text
from logreg_core.tables.columns import Column
from logreg_core.tables.count_columns import partners
from logreg_core.tables.counts import CountRole, frequencies, reaches, role_beside
from logreg_core.tables.restated import derived_from
from logreg_core.tables.table import Table
from logreg_core.tables.vocabulary import MISSING_CODES


def frequency_column(table: Table, label: str) -> str | None:
    """A column that may say how many individuals each row stands for."""
    found = frequencies(table.column(label), table.informative)
    return found.name if found else None


def trial_columns(table: Table, label: str) -> list[tuple[CountRole, str]]:
    """If the label may count events: the columns that may count the trials, or the failures."""
    events = table.column(label)
    roles = [(role_beside(events, other), other.name) for other in interruptible(table.columns)]
    named = [(role, name) for role, name in roles if role]
    usable = [c for c in table.columns if c.name not in table.unsuitable or len(c.few_levels) == 1]
    shaped = [(role, other.name) for role, other in partners(events, usable)]
    return named or shaped or [("trials", c.name) for c in usable if reaches(events, c)]


def restated_counts(
    table: Table, label: str, *, trials: str | float | None = None, failures: str | None = None
) -> list[str]:
    """The columns that the counts determine: the survivors, the total, the proportion killed."""
    total = table.column(trials) if isinstance(trials, str) else trials
    rest = None if failures is None else table.column(failures)
    return [c.name for c in derived_from(table.columns, table.column(label), total, rest)]


def missing_codes(table: Table, columns: Iterable[str]) -> list[tuple[str, str, int]]:
    """Each (column, code, times) where a number such as 999 stands far from the others."""
    return [
        (column.name, text(code), int(np.sum(column.values == code)))
        for column in interruptible(map(table.column, columns))
        if column.numeric
        for code in _codes(column)
    ]


def stray_classes(table: Table, label: str) -> list[tuple[str, int]]:
    """Each (class, rows) that is so rare that it may be an error."""
    classes = table.labelled(table.column(label))
    if set(classes.sizes.values()) == {1}:  # these are no classes at all
        return []
    single = [name for name, rows in classes.sizes.items() if rows == 1 and len(classes.names) > 2]
    return [(name, classes.sizes[name]) for name in classes.strays or single]


def missing_looking_classes(table: Table, label: str) -> list[tuple[str, int]]:
    """Each (spelling, rows) that is read as a blank, but may be a class: NA beside EU and AS."""
    return list(table.column(label).doubtful_blanks.items())


@weak_cache
def _codes(column: Column) -> list[float]:
    values = column.values
    suspect = np.isin(values, MISSING_CODES)
    if not suspect.any() or len(rest := values[~suspect]) < 3:
        return []
    codes, times = np.unique(values[suspect], return_counts=True)
    return [
        code
        for code, count in zip(codes.tolist(), times.tolist(), strict=True)
        if _stands_apart(code, count, rest)
    ]


def _stands_apart(code: float, times: int, rest: Vector) -> bool:
    """Far beyond the other values; or beyond them, and commoner than a tail would be."""
    low, high = float(rest.min()), float(rest.max())
    gap, span = max(code - high, low - code), high - low
    if gap <= 0 or span == 0:
        return False
    if code == -1:  # or else the end of a scale such as -1, 0, 1
        return low >= 0 and times > 1 and high > 5
    if code == 9:
        return code > high and times > 1 and gap >= span and low >= 0
    if gap > span or (code < 0 <= low):
        return True
    in_the_tail = int(np.sum(np.abs(rest - code) <= gap + 0.02 * span))
    return times >= 3 and gap > max(3, (0.1 if times > in_the_tail else 0.25) * span)
