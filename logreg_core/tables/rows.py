"""A file's rows of cells, and the limits on them."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 200
#: Blank columns do not count towards the limit, but no cell is looked for beyond this one.
LAST_COLUMN = 2 * MAX_COLUMNS

TOO_LONG = f"The table has more than {MAX_ROWS:,} rows, which is the limit."
TOO_WIDE = (
    f"The table has more than {MAX_COLUMNS} columns, which is the limit. If it lies sideways, "
    "with a variable in each row, transpose it."
)

#: Text, or a number that a workbook stores as one. A blank cell is "".
Cell: TypeAlias = str | float


class Row(NamedTuple):
    line: int
    cells: tuple[Cell, ...]


def columns_of(rows: Sequence[Row], width: int) -> list[tuple[Cell, ...]]:
    """The first columns, with a blank where a row stops short."""
    cells: list[Cell] = []
    for row in interruptible(rows, every=2000):
        cells += fitted(row.cells, width)
    return [tuple(cells[j::width]) for j in interruptible(range(width))]


def fitted(cells: tuple[Cell, ...], width: int) -> tuple[Cell, ...]:
    """Cut or padded to this width."""
    return cells if len(cells) == width else cells[:width] + ("",) * (width - len(cells))


def filled(row: Row) -> int:
    """The number of its cells that are not blank."""
    return len(row.cells) - row.cells.count("")


def composed(text: str) -> str:
    """With each accent joined to its letter, so that words which look alike are equal."""
    return unicodedata.normalize("NFC", text)


def within_limits(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not blank."""
    kept = []
    for row in interruptible(rows, every=20):
        if any(row.cells) or filled(row):
            kept.append(row)
        if len(row.cells) > MAX_COLUMNS and filled(row) > MAX_COLUMNS:
            raise DataError(TOO_WIDE)
        if len(kept) > MAX_ROWS + 1:
            raise DataError(TOO_LONG)
    return kept
