"""A chosen column, read as numbers, levels or counts, with the rows that it cannot give."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from logreg_core.numerics.caching import cached
from logreg_core.tables.cells import text
from logreg_core.tables.columns import Column
from logreg_core.tables.levels import Levels


@dataclass(frozen=True, eq=False)
class ChosenColumn:
    column: Column
    #: None if it is read as numbers.
    levels: Levels | None = None
    #: Values that stand for a missing one.
    codes: Collection[object] = ()
    #: Levels whose rows are left out.
    without: Collection[object] = ()
    #: Spellings that are levels, though they look missing.
    keep: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.column.name

    @cached
    def usable(self) -> NDArray[np.bool_]:
        unwanted = {self.column.identity(each) for each in (*self.codes, *self.without)}
        if self.levels is None:
            numbers = [each for each in unwanted if isinstance(each, float)]
            return np.isfinite(self.column.numbers) & ~np.isin(self.column.numbers, numbers)
        wanted = [
            not unwanted or self.column.identity(n) not in unwanted for n in self.levels.names
        ]
        return np.array([*wanted, False])[self.levels.index]

    def fault(self, i: int) -> str:
        """Why row i cannot be used."""
        cell, identity = self.column.cells[i], self.column.identity
        if any(identity(cell) == identity(code) for code in self.codes):
            return f"{self.name} is {text(cell)}, a code for a missing value"
        if any(identity(cell) == identity(level) for level in self.without):
            return f"{self.name} is {text(cell)[:40]!r}, a class that is left out"
        return self.column.fault(i)


class Rows(Protocol):
    """A table, as far as choosing from its columns needs one."""

    @property
    def lines(self) -> Sequence[int]: ...
    def column(self, name: str) -> Column: ...
