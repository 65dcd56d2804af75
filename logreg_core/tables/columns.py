"""One column of a table, read as numbers or as labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from logreg_core.arrays import Vector
from logreg_core.caching import cached
from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.data import label_order
from logreg_core.errors import AmbiguityError, DataError
from logreg_core.tables.cells import (
    is_missing,
    is_number,
    is_word,
    key,
    number,
    reads_two_ways,
    text,
)
from logreg_core.tables.dates import holds_dates
from logreg_core.tables.rows import Cell

MAX_CLASSES = 50


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: tuple[Cell, ...] = field(repr=False)
    #: The decimal mark, or None if the file does not settle it.
    decimal: str | None

    @cached
    def numbers(self) -> Vector:
        """Each cell's value, or NaN."""
        decimal = self.decimal or "."
        return np.array([number(cell, decimal) for cell in interruptible(self.cells, every=2000)])

    @cached
    def is_date(self) -> bool:
        """Whether it holds dates or times."""
        return holds_dates(self.name, self.cells)

    @cached
    def numeric(self) -> bool:
        """Whether it holds numbers that are not dates, and no more words than numbers."""
        if self.is_date:
            return False
        others = Counter(self.cells[i] for i in np.flatnonzero(np.isnan(self.numbers)))
        words = sum(count for cell, count in interruptible(others.items(), 1000) if is_word(cell))
        return len(self.cells) - others.total() >= max(words, 1)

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

    @property
    def has_few_values(self) -> bool:
        """A quick test that rules out most columns as labels. A class may have many spellings."""
        checkpoint()
        return len(set(self.cells)) <= 20 * MAX_CLASSES

    @cached
    def labels(self) -> list[str]:
        """Each cell's class in its commonest spelling, or "" where it is missing."""
        spellings: dict[str | float, str] = {}
        label = {
            cell: "" if is_missing(cell) else spellings.setdefault(self._class(cell), text(cell))
            for cell, _ in interruptible(Counter(self.cells).most_common(), every=1000)
        }
        dashes = {name for name in spellings.values() if not name.strip("-–—")}
        others = set(spellings.values()) - dashes
        if len(others) > 1 and "+" not in others:  # beside yes and no, a dash is a blank
            label = {cell: "" if name in dashes else name for cell, name in label.items()}
        return [label[cell] for cell in self.cells]

    def class_named(self, name: object, classes: Sequence[str]) -> str:
        for label in classes:
            if self._class(label) == self._class(str(name)):
                return label
        choices = ", ".join(classes[:MAX_CLASSES])
        raise DataError(f"There is no class {name!r} in {self.name!r}; choose from {choices}.")

    def fault(self, i: int) -> str:
        """Why row i cannot be used."""
        if not is_word(self.cells[i]) and not is_number(self.cells[i]):
            return f"{self.name} is missing"
        return f"{self.name} is {text(self.cells[i])[:40]!r}, which is not a number"

    def _class(self, cell: Cell) -> str | float:
        """Yes and YES are one class, and so are 1 and 1.0."""
        return number(cell, self.decimal or ".") if is_number(cell) else key(cell)


def classes_of(labels: Sequence[str]) -> tuple[str, ...]:
    """The distinct labels, in an order that letter case has no part in."""
    return tuple(
        sorted(set(labels), key=lambda c: label_order(number(c) if is_number(c) else key(c)))
    )
