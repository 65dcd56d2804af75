"""What a table may mean other than what it seems to. These point things out, and change nothing."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from logreg_core.arrays import Vector
from logreg_core.checkpoints import interruptible
from logreg_core.tables.cells import key, text
from logreg_core.tables.counts import Role, frequencies, reaches, role_beside
from logreg_core.tables.table import Table
from logreg_core.tables.vocabulary import eventfulness

#: What surveys and instruments write for "no answer".
_NINES = [10.0**digits - less for digits in range(2, 9) for less in (1, 2, 3)]
CODES = (*_NINES, 99.9, 99.99, 999.9, 999.99, 9999.9, 88.0, 888.0, 8888.0, 777.0, 7777.0, 9.0)
NEGATIVE_CODES = (-1.0, *(-code for code in CODES))


def frequency_column(table: Table, label: str) -> str | None:
    """A column that may say how many individuals each row stands for."""
    found = frequencies(table.column(label), table.informative)
    return found.name if found else None


def trial_columns(table: Table, label: str) -> list[tuple[Role, str]]:
    """If the label may count events: the columns that may count the trials, or the failures."""
    events = table.column(label)
    roles = [(role_beside(events, other), other.name) for other in interruptible(table.columns)]
    named = [(role, name) for role, name in roles if role]
    return named or [("trials", c.name) for c in table.informative if reaches(events, c)]


def missing_codes(table: Table, columns: Iterable[str]) -> list[tuple[str, str, int]]:
    """Each (column, code, times) where a number such as 999 stands far from the others."""
    return [
        (column.name, text(code), int(np.sum(column.values == code)))
        for column in interruptible(map(table.column, columns))
        if column.numeric
        for code in _codes(column.values)
    ]


def stray_classes(table: Table, label: str) -> list[tuple[str, int]]:
    """Each (class, rows) that is so rare that it may be a slip."""
    classes = table.labelled(table.column(label))
    single = [name for name, rows in classes.sizes.items() if rows == 1 and len(classes.names) > 2]
    return [(name, classes.sizes[name]) for name in classes.strays or single]


def missing_looking_classes(table: Table, label: str) -> list[tuple[str, int]]:
    """Each (spelling, rows) that is read as a blank, but may be a class: NA beside EU and AS."""
    column = table.column(label)
    classes = column.few_levels
    if column.numeric or not classes:
        return []
    blanks = Counter(text(column.cells[i]) for i in np.flatnonzero(column.levels.index < 0))
    yes_or_no = len(classes) == 2 and any(map(eventfulness, classes))
    return [
        (spelling, rows)
        for spelling, rows in blanks.most_common()
        if key(spelling) in ("na", "nan", "null")
        and (
            all(len(name) == len(spelling) and name.isupper() for name in classes)
            or ("" in blanks or 5 * rows >= table.n)
        )
        and not yes_or_no
    ]


def _codes(values: Vector) -> list[float]:
    suspect = np.isin(values, CODES + NEGATIVE_CODES)
    if not suspect.any() or len(rest := values[~suspect]) < 3:
        return []
    low, high = float(rest.min()), float(rest.max())
    codes, times = np.unique(values[suspect], return_counts=True)
    return [
        code
        for code, count in zip(codes.tolist(), times.tolist(), strict=True)
        if _stands_apart(code, count, low, high, rest)
    ]


def _stands_apart(code: float, times: int, low: float, high: float, rest: Vector) -> bool:
    """Far beyond the other values; or beyond them, and commoner than a tail would be."""
    gap, span = max(code - high, low - code), high - low
    if gap <= 0 or span == 0:
        return False
    if code == -1:
        return low >= 0 and times > 1 and ((gap >= 2 and high > 5) or bool((rest % 1).any()))
    if gap > span:
        return True
    heaped = times >= 3 and times > np.sum(np.abs(rest - code) <= gap + 0.05 * span)
    return bool(heaped and gap > max(0.1 * span, 2)) or (code < -1 and low >= 0)
