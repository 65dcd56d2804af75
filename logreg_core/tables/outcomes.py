"""Which columns could be the outcome."""

from collections.abc import Mapping, Sequence

from logreg_core.tables.columns import Column
from logreg_core.tables.levels import Levels
from logreg_core.tables.vocabulary import (
    MISSING_CODES,
    OUTCOME,
    TRAIT,
    event_score,
    only_says,
    says,
)

#: Whole numbers with more values than this are a measurement, unless their name says otherwise.
MAX_NUMBERED_CLASSES = 10


def candidates(
    classes: Mapping[Column, Levels], events: Sequence[Column], columns: Sequence[Column]
) -> list[Column]:
    """Every column of two classes, and any other with as good a claim. The likeliest is first."""
    first, last = columns[0], columns[-1]
    two = [c for c, levels in classes.items() if _two_classes(c, levels) and c not in events]
    more = [c for c, levels in classes.items() if c not in two and _are_classes(c, levels)]
    likely = [c for c in two if not says(c.name, TRAIT)]
    if any(c is last or says(c.name, OUTCOME) for c in likely):
        rivals = [c for c in more if only_says(c.name, OUTCOME)]
        has_trials = any(c.name.casefold() in ("n", "trials") for c in columns)
        events = [c for c in events if has_trials or event_score(c.name) > 0]
    elif events:
        rivals = [c for c in more if only_says(c.name, OUTCOME) or (c is last and not c.numeric)]
    elif any(c is first or _yes_or_no(c, classes[c]) for c in likely):
        last_is_rival = not last.numeric or first not in likely
        rivals = [c for c in more if says(c.name, OUTCOME) or (c is last and last_is_rival)]
    else:
        marked = [c for c in more if not c.numeric or says(c.name, OUTCOME) or c is last]
        rivals = marked or more

    def claim(c: Column) -> tuple[bool, ...]:
        named = only_says(c.name, OUTCOME) or (c in two and says(c.name, OUTCOME))
        return c in events, not says(c.name, TRAIT), named, c in two, c is last, c is first

    return sorted(dict.fromkeys([*events, *two, *rivals]), key=claim, reverse=True)


def _two_classes(column: Column, levels: Levels) -> bool:
    """Strays do not count, nor does a 9 beside 0 and 1, nor "unknown" beside yes and no."""
    usual = levels.usual
    if len(usual) != 3:
        return len(usual) == 2
    if not column.numeric:
        return sorted(map(event_score, usual)) == [-1, 0, 1]
    rest = {column.identity(level) for level in usual} - (set(MISSING_CODES) - {-1})
    return rest in ({0, 1}, {1, 2})


def _yes_or_no(column: Column, levels: Levels) -> bool:
    return column.numeric or any(map(event_score, levels.usual))


def _are_classes(column: Column, levels: Levels) -> bool:
    """A few values, many times each."""
    k = len(levels.usual)
    if k > max(3, len(levels.index) // 3):
        return False
    if not column.numeric or only_says(column.name, OUTCOME):
        return True
    return column.whole and k <= MAX_NUMBERED_CLASSES
