"""Columns that were computed from the counts, and so would predict the outcome from itself."""

from collections.abc import Sequence

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.numerics.arrays import Vector
from logreg_core.tables.columns import Column


def derived_from(
    columns: Sequence[Column], events: Column, trials: Column | float | None, rest: Column | None
) -> list[Column]:
    """The other columns that follow from the events, and from the trials or the rest of them."""
    n: Vector
    if rest is not None:
        n = events.numbers + rest.numbers
    elif trials is not None:
        n = trials.numbers if isinstance(trials, Column) else np.full(len(events.cells), trials)
    else:
        return []
    derived = _derived(events.numbers, n)
    others = [c for c in columns if c.numeric and c not in (events, trials, rest)]
    return [c for c in interruptible(others) if any(_rounds(c, *each) for each in derived)]


def _derived(y: Vector, n: Vector) -> list[tuple[Vector, int]]:
    """Each quantity, with the fewest decimals at which agreeing with it is no coincidence."""
    found = [(n, 0)]
    with np.errstate(all="ignore"):
        for k in (y, n - y):
            odds, empirical_odds = k / (n - k), (k + 0.5) / (n - k + 0.5)
            found += [(k, 0), (100 * k / n, 0), (1000 * k / n, 0), (k / n, 2), (odds, 2)]
            found += [(np.log(odds), 2), (np.log(empirical_odds), 2)]
    return found


def _rounds(column: Column, exact: Vector, fewest: int) -> bool:
    """Whether the column is `exact`, rounded or cut short."""
    known = np.isfinite(column.numbers) & np.isfinite(exact)
    shown, exact = column.numbers[known], exact[known]
    if len(shown) < 2 or 2 * len(shown) < len(known) or (np.abs(shown - exact) >= 1).any():
        return False
    decimals = next((d for d in range(fewest, 6) if (np.round(shown, d) == shown).all()), 6)
    return bool((np.abs(shown - exact) < 0.999 * 10.0**-decimals).all())
