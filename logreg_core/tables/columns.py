"""One column of a table, read as numbers or as labels."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.errors import AmbiguityError, DataError
from logreg_core.numerics.arrays import Indices, Vector
from logreg_core.numerics.caching import cached
from logreg_core.tables.cells import (
    is_number,
    is_word,
    joined,
    number,
    numbers,
    text,
)
from logreg_core.tables.dates import holds_dates
from logreg_core.tables.decimal_marks import reads_two_ways
from logreg_core.tables.levels import MAX_LEVELS, Factorised, Levels, factorise, identity
from logreg_core.tables.rows import Cell
from logreg_core.tables.vocabulary import event_score

MAX_GRADES = 12
_OPEN_ENDED = re.compile(r"[<>≤≥]=? ?[\d.,]+|[\d.,]+ ?(\+|or more|or less)")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: tuple[Cell, ...] = field(repr=False)
    #: The decimal mark, or None if the file does not decide it.
    decimal: str | None

    @cached
    def numbers(self) -> Vector:
        """Each cell's value, or NaN."""
        return self._values_and_scaling[0]

    @property
    def mixes_percent(self) -> bool:
        """Whether it has both 45% and 0.45, so that its percentages are read as proportions."""
        return self._values_and_scaling[1]

    @cached
    def _values_and_scaling(self) -> tuple[Vector, bool]:
        cells, codes = self._factorised if self.has_few_values else (self.cells, slice(None))
        values, written = numbers(cells, self.decimal or ".")[codes], joined(cells)
        if not any(sign in written for sign in "%％"):
            return values, False
        marked = np.array([text(cell).endswith(("%", "％")) for cell in self.cells])
        usable = np.isfinite(values) & (values != 0)
        percentages, plain = (np.abs(values[usable & some]) for some in (marked, ~marked))
        # Beside 45%, a plain 0.45 is a proportion, and a plain 45 has only lost its sign.
        mixed = len(percentages) and len(plain) and np.median(percentages) > 10 * np.median(plain)
        return (np.where(marked, values / 100, values), True) if mixed else (values, False)

    def take(self, rows: Indices) -> "Column":
        """Some of the cells, which are read as they were among all of them."""
        some = Column(self.name, tuple(map(self.cells.__getitem__, rows.tolist())), self.decimal)
        read = (self.numbers[rows], self.mixes_percent)
        vars(some).update(_values_and_scaling=read, is_date=self.is_date)
        if not self.numeric or np.isfinite(read[0]).any():
            vars(some)["numeric"] = self.numeric
        return some

    @cached
    def non_numbers(self) -> Counter[Cell]:
        """How often each cell that is not a number occurs."""
        gaps = np.isnan(self.numbers)
        return Counter(compress(self.cells, gaps.tolist()) if gaps.any() else ())

    @cached
    def is_date(self) -> bool:
        """Whether it holds dates or times."""
        return holds_dates(self.name, self.cells)

    @cached
    def numeric(self) -> bool:
        """Whether it holds numbers that are not dates or grades, and no more words than numbers."""
        if self.is_date:
            return False
        others = self.non_numbers
        words = sum(count for cell, count in interruptible(others.items(), 1000) if is_word(cell))
        return len(self.cells) - others.total() >= max(words, 1) and not self._graded(others)

    def _graded(self, others: Counter[Cell]) -> bool:
        """A few recurring levels, of which some are like 3+, <5 or 2b."""
        if not others or not 0 < len(self.few_levels) <= min(MAX_GRADES, len(self.cells) / 2):
            return False
        grades = [c for c in others if is_word(c) and re.search(r"\d", text(c))]
        rows = sum(others[grade] for grade in grades)
        common = rows > 1 and 20 * rows > len(self.cells)
        return common or any(_OPEN_ENDED.fullmatch(text(grade)) for grade in grades)

    @property
    def doubtful(self) -> int | None:
        """The first row whose value hangs on a decimal mark that is not known."""
        if self.decimal:
            return None
        return next((i for i, cell in enumerate(self.cells) if reads_two_ways(cell)), None)

    def check_decimal(self, lines: Sequence[int]) -> None:
        """Ask for the decimal mark if a value hangs on it. `lines` has each row's line."""
        if (i := self.doubtful) is None:
            return
        cell = text(self.cells[i])
        whole = text(max(number(cell, "."), number(cell, ","), key=abs))
        decimal, thousands = f"{cell} is a decimal", f"{cell} means {whole}"
        raise AmbiguityError(
            f"On line {lines[i]}, {self.name} is {cell}. That may be a number with three "
            f"decimals, or {whole} with its thousands set apart. Say which it is.",
            "decimal",
            (".", ","),
            (decimal, thousands) if "." in cell else (thousands, decimal),
        )

    @cached
    def values(self) -> Vector:
        """The numbers, without the gaps."""
        finite = np.isfinite(self.numbers)
        return self.numbers if finite.all() else self.numbers[finite]

    @cached
    def extent(self) -> tuple[float, float]:
        return float(self.values.min()), float(self.values.max())

    @cached
    def whole(self) -> bool:
        """Whether its numbers are all whole. Beyond 2⁵³ every float is, which says nothing."""
        return bool(((self.values == np.rint(self.values)) & (np.abs(self.values) < 2**53)).all())

    @cached
    def blank_share(self) -> float:
        others = self.non_numbers
        blanks = (count for cell, count in interruptible(others.items(), 1000) if not is_word(cell))
        if self.has_few_values and not self.numeric:  # a dash, or "none", may be a level
            return float(np.mean(self.levels.index < 0))
        return sum(blanks) / len(self.cells)

    @cached
    def has_few_values(self) -> bool:
        """A quick test that rules out most columns as labels. A class may have many spellings."""
        checkpoint()
        most = 20 * MAX_LEVELS
        return len(set(self.cells[: 2 * most])) <= most and len(self._factorised.distinct) <= most

    @cached
    def _factorised(self) -> Factorised:
        return factorise(self.cells)

    @cached
    def levels(self) -> Levels:
        return Levels.of(self._factorised, self.decimal or ".")

    @cached
    def few_levels(self) -> tuple[str, ...]:
        """Its levels, or none if they are too many for a category."""
        few = self.has_few_values and len(self.levels.names) <= MAX_LEVELS
        return self.levels.names if few else ()

    @cached
    def doubtful_blanks(self) -> dict[str, int]:
        """The rows under each spelling that is read as a blank, but may be a level."""
        levels = self.few_levels
        if self.numeric or not levels or any(map(event_score, levels)):
            return {}
        blanks = Counter(text(self.cells[i]) for i in np.flatnonzero(self.levels.index < 0))
        like_na = all(len(level) <= 5 and level.isupper() and len(level) > 1 for level in levels)
        return {
            spelling: rows
            for spelling, rows in blanks.items()
            if spelling.casefold() in ("na", "nan", "null")
            and (like_na or "" in blanks or 5 * rows >= len(self.cells))
        }

    def levels_keeping(self, keep: Sequence[str]) -> Levels:
        return Levels.of(self._factorised, self.decimal or ".", keep) if keep else self.levels

    def identity(self, value: object) -> str | float:
        return identity(value if isinstance(value, float) else str(value), self.decimal or ".")

    def class_named(self, name: object, classes: Sequence[str]) -> str:
        for label in classes:
            if self.identity(label) == self.identity(name):
                return label
        choices = ", ".join(classes[:MAX_LEVELS])
        raise DataError(f"There is no class {name!r} in {self.name!r}; choose from {choices}.")

    def fault(self, i: int) -> str:
        """Why row i cannot be used."""
        if not is_word(self.cells[i]) and not is_number(self.cells[i]):
            return f"{self.name} is missing"
        return f"{self.name} is {text(self.cells[i])[:40]!r}, which is not a number"
