"""Counts of events that are known by their shape, where the names of the columns do not say."""

from collections.abc import Sequence

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.tables.columns import Column
from logreg_core.tables.counts import CountRole, holds_counts, is_design, side
from logreg_core.tables.vocabulary import FREQUENCY, MEASURE, TRAIT, says

#: A table with a row for each group is rarely longer or wider than this.
MAX_GROUPS, MAX_COUNT_COLUMNS = 100, 20


def may_count(column: Column) -> bool:
    short = len(column.cells) <= MAX_GROUPS
    return short and holds_counts(column) and column.extent[0] < column.extent[1]


def partners(events: Column, columns: Sequence[Column]) -> list[tuple[CountRole, Column]]:
    """The columns that it never exceeds, and those that make it up to a constant."""
    if not _is_tally(events):
        return []
    others = [c for c in interruptible(columns) if c is not events and holds_counts(c)]
    return [(role, other) for other in others if (role := _role(events, other))]


def tallies(
    informative: Sequence[Column], columns: Sequence[Column], rivals: Sequence[Column]
) -> list[Column]:
    """What may count events, if every other possible outcome seems to be a design variable."""
    if len(columns) > MAX_COUNT_COLUMNS or len(informative) < 2:
        return []
    found = [
        c for c in informative if _is_tally(c) and not says(c.name, MEASURE) and not is_design(c)
    ]
    paired = [c for c in found if partners(c, columns)]
    totals = {other for c in paired for _, other in partners(c, columns)}
    rivals = [c for c in rivals if c not in totals and c not in found]
    if not found or not all(any(_crossed(c, other) for other in informative) for c in rivals):
        return []
    if named := [c for c in paired or found if side(c.name) > 0]:
        return named
    if not paired and rivals and all(says(c.name, TRAIT) for c in rivals):
        return [c for c in found if not says(c.name, FREQUENCY)]
    return paired[::-1]


def _is_tally(column: Column) -> bool:
    """Its values are too varied to be classes."""
    n = len(column.cells)
    return may_count(column) and len(np.unique(column.values)) > max(min(3, n - 1), n // 3)


def _role(events: Column, other: Column) -> CountRole | None:
    both = np.isfinite(events.numbers + other.numbers)
    y, m = events.numbers[both], other.numbers[both]
    if len(y) < 2:
        return None
    if len(y) > 2 and np.ptp(y + m) == 0:
        return "failures"
    return "trials" if (y <= m).all() and not says(other.name, MEASURE) else None


def _crossed(one: Column, other: Column) -> bool:
    """Whether every pair of their levels is as common, or nearly every pair occurs just once."""
    a, b = len(one.few_levels), len(other.few_levels)
    if one is other or min(a, b) < 2:
        return False
    cells = np.zeros((a + 1, b + 1))
    np.add.at(cells, (one.levels.index, other.levels.index), 1)
    cells = cells[:a, :b]  # blanks, at -1, fell in the last row and column
    return bool(np.ptp(cells) == 0 or (cells.max() == 1 and cells.mean() >= 0.75))
