"""Signs that a table's rows stand for several individuals each."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Literal

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.numerics.arrays import Indices
from logreg_core.tables import vocabulary
from logreg_core.tables.columns import Column
from logreg_core.tables.vocabulary import event_score, negates, says

CountRole = Literal["trials", "failures"]


def holds_counts(column: Column) -> bool:
    return column.numeric and column.whole and column.extent[0] >= 0 and column.extent[1] > 1


def role_beside(events: Column, other: Column) -> CountRole | None:
    """What `other` may count, if `events` counts events."""
    if other is events or not (other.numeric and other.whole and holds_counts(events)):
        return None
    if _opposites(events.name, other.name) and other.extent[0] >= 0:
        return "failures"
    if not (named_trials(other) or _steady_bound(events, other)):
        return None
    if (events.numbers > other.numbers).any():
        return None
    numbered = events.few_levels == tuple(map(str, range(1, len(events.few_levels) + 1)))
    far_below = events.few_levels and not (2 * events.numbers >= other.numbers).any()
    return None if numbered and far_below else "trials"  # as classes 1, 2, 3 beside any total


def named_trials(column: Column) -> bool:
    name = vocabulary.words(column.name)
    sized = name[-1:] == ["size"] and name[0] in ("size", "group", "sample", "batch", "litter")
    return sized or says(column.name, vocabulary.TRIALS)


def reaches(events: Column, other: Column) -> bool:
    """Whether the events, which start from none, sometimes equal `other` and never pass it."""
    if other is events or not (holds_counts(events) and holds_counts(other)):
        return False
    spare = other.numbers - events.numbers
    return bool(events.extent[0] == 0 and (spare == 0).any() and not (spare < 0).any())


def event_columns(columns: Sequence[Column]) -> list[Column]:
    """The columns that seem to count events, where another counts the trials or the failures."""
    counts = [column for column in columns if holds_counts(column)]
    pairs = interruptible(product(counts, filter(_may_be_trials_or_failures, counts)), every=100)
    found = list(dict.fromkeys(column for column, other in pairs if _counts_events(column, other)))
    if named := [column for column in found if side(column.name) > 0]:
        return named
    found = [c for c in found if not says(c.name, vocabulary.MEASURE) and not is_design(c)]
    if found and any(frequencies(c, columns) for c in columns if len(c.few_levels) == 2):
        return []  # what looks like the trials counts the individuals of each class
    return found


def frequencies(label: Column, columns: Sequence[Column]) -> Column | None:
    """The column that says how many individuals are like each row."""
    counts = [c for c in columns if c is not label and holds_counts(c)]
    for column in counts:
        if column.name.casefold() in ("count", "counts", "freq"):
            return column
    named = [column for column in counts if says(column.name, vocabulary.FREQUENCY)]
    for column in interruptible(named or counts[-1:]):
        rest = [c for c in columns if c is not label and c is not column]
        if rest and label.few_levels and all(c.has_few_values for c in rest):
            patterns, n = _patterns(rest), len(label.cells)
            cells = len(np.unique(patterns * (len(label.few_levels) + 1) + label.levels.index))
            kinds = patterns.max() + 1
            crossed = kinds <= 0.8 * n if named else kinds * len(label.few_levels) == n
            if cells == n and crossed:
                return column
    return None


def _patterns(columns: Sequence[Column]) -> Indices:
    """A number for each row, the same for rows that agree in all the columns."""
    patterns = np.zeros(len(columns[0].cells), dtype=np.intp)
    for column in interruptible(columns):
        pairs = patterns * (len(column.levels.names) + 1) + column.levels.index
        patterns = np.unique(pairs, return_inverse=True)[1]
    return patterns


def _may_be_trials_or_failures(column: Column) -> bool:
    """A necessary condition of `_counts_events`, with which a wide table skips most pairs."""
    negated = "".join(vocabulary.words(column.name)).startswith(tuple(vocabulary.NEGATION))
    return negated or side(column.name) < 0 or named_trials(column) or _constant(column)


def _counts_events(column: Column, other: Column) -> bool:
    role = None if _constant(column) else role_beside(column, other)
    if role == "failures":
        return side(other.name) < 0 or negates(other.name, column.name)
    killed = says(column.name, vocabulary.EVENT - vocabulary.TRIALS)  # as in "number killed"
    return role == "trials" and (killed or not named_trials(column))


def _opposites(one: str, other: str) -> bool:
    if negates(one, other) or negates(other, one):
        return True
    return side(one) * side(other) < 0


def side(name: str) -> int:
    """In a column's name, n is for "number", and survivors are what the dead are set against."""
    rest = " ".join(_without_number(word) for word in vocabulary.words(name) if word != "n")
    return -1 if rest in ("survived", "survivors") else event_score(rest)


def _without_number(word: str) -> str:
    """The dead in numdead and ndead."""
    rest = re.sub(r"^(number|num|nb|n)(?=.{3})", "", word)
    return rest if event_score(rest) and not event_score(word) else word


def _constant(column: Column) -> bool:
    return len(column.few_levels) == 1


def _steady_bound(events: Column, other: Column) -> bool:
    return _constant(other) and other.values[0] <= 4 * events.extent[1]


def is_design(column: Column) -> bool:
    """Whether its values are equally common, and climb by equal steps or factors, as doses do."""
    values, times = np.unique(column.values, return_counts=True)
    steps = [np.diff(values), values[1:] / np.maximum(values[:-1], 0.5)]
    balanced = len(values) > 2 and bool(np.ptp(times) <= 1)
    return balanced and any(np.ptp(step) == 0 for step in steps)
