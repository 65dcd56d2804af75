"""Cells read as the classes of a label, or the levels of a category."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.data import label_order
from logreg_core.numerics.arrays import Indices
from logreg_core.numerics.caching import cached
from logreg_core.tables.cells import is_missing, is_number, key, number, text
from logreg_core.tables.rows import Cell

MAX_LEVELS = 50
#: A whole number with zeros after its point, or any number with an exponent.
_PADDED = re.compile(r"[+-]?(\d+[.,]0+|\d[.,]\d+[eE][+-]?\d+)")


class Factorised(NamedTuple):
    """A column's distinct cells, as they first appear, and each row's place among them."""

    distinct: list[Cell]
    codes: Indices


def factorise(cells: Sequence[Cell]) -> Factorised:
    places: dict[Cell, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
    return Factorised(list(places), codes.astype(np.min_scalar_type(len(places))))


@dataclass(frozen=True, eq=False)
class Levels:
    names: tuple[str, ...]
    #: Each row's place among the names, or -1 where it has none.
    index: Indices

    @classmethod
    def of(cls, cells: Factorised, decimal: str, keep: Collection[str] = ()) -> "Levels":
        """Each level has its commonest spelling. Those in `keep` are never taken for blanks."""
        kept = set(map(key, keep)) - {""}
        spellings: dict[str | float, str] = {}
        by_frequency = np.argsort(-np.bincount(cells.codes), kind="stable")
        level = {
            cell: spellings.setdefault(identity(cell, decimal), _spelling(cell, decimal))
            for cell in interruptible(map(cells.distinct.__getitem__, by_frequency), every=1000)
            if not is_missing(cell) or key(cell) in kept
        }
        found = set(spellings.values())
        dashes = {name for name in found if not name.strip("-–—")}
        if len(found - dashes) > 1 and "+" not in found:  # beside yes and no, a dash is a blank
            found -= dashes - kept
        names = _in_order(found, decimal)
        places = {name: i for i, name in enumerate(names)}
        place = {cell: places.get(name, -1) for cell, name in level.items()}
        index = np.array([place.get(cell, -1) for cell in cells.distinct], dtype=np.intp)
        return cls(names, index[cells.codes])

    @cached
    def sizes(self) -> dict[str, int]:
        """The number of rows at each level."""
        counts = np.bincount(self.index + 1, minlength=len(self.names) + 1)[1:]
        return dict(zip(self.names, counts.tolist(), strict=True))

    @cached
    def strays(self) -> tuple[str, ...]:
        """Levels beyond the two commonest that are so rare that they may be errors."""
        ranked = sorted(self.names, key=lambda name: -self.sizes[name])
        sizes = [self.sizes[name] for name in ranked]
        n = rest = sum(sizes)
        for k, size in enumerate(sizes):
            if k >= 2 and sizes[k - 1] > 1:
                far_rarer = 8 * size <= sizes[k - 1] and 20 * rest <= n
                if far_rarer or (size == 1 and 5 * rest <= n):
                    return tuple(ranked[k:])
            rest -= size
        return ()

    @property
    def usual(self) -> tuple[str, ...]:
        """The levels that are not strays."""
        return tuple(name for name in self.names if name not in self.strays)

    def take(self, rows: Indices) -> "Levels":
        """Some of the rows, and only the levels that they have."""
        shifted = self.index[rows] + 1
        used = np.flatnonzero(np.bincount(shifted)[1:])
        places = np.full(len(self.names) + 1, -1)
        places[used + 1] = np.arange(len(used))
        return Levels(tuple(self.names[i] for i in used), places[shifted])


def identity(cell: Cell, decimal: str) -> str | float:
    """Yes and YES are one level, and so are 1 and 1.0."""
    return number(cell, decimal) if is_number(cell) else key(cell)


def _spelling(cell: Cell, decimal: str) -> str:
    return text(
        number(cell, decimal) if is_number(cell) and _PADDED.fullmatch(text(cell)) else cell
    )


def _in_order(names: Iterable[str], decimal: str) -> tuple[str, ...]:
    """Numbers by value and then words, in an order that letter case has no part in."""
    places = {name: label_order(identity(name, decimal)) for name in interruptible(names, 1000)}
    return tuple(sorted(places, key=places.__getitem__))
