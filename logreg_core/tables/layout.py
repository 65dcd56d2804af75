"""Where the table is among a file's rows: under titles and a header, and above any totals."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from statistics import median_low
from typing import NamedTuple

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.data import LeftOut
from logreg_core.errors import DataError
from logreg_core.tables.cells import (
    DASHES,
    decimal_marks,
    is_missing,
    is_number,
    is_word,
    key,
    number,
)
from logreg_core.tables.rows import Cell, Row

#: The header is looked for among this many rows, and totals among this many at the end.
TOP, BOTTOM = 200, 6
SUMMARY = re.compile(
    r"((grand|sub) ?)?(totals?( .*)?|sum|summe|gesamt|average|mean|median|count):?"
)

NO_NUMBERS = (
    "The table has no numeric column to use as a feature. Cells must be separated by commas, "
    "semicolons or tabs, and numbers written without units."
)


class Located(NamedTuple):
    header: Row
    body: list[Row]
    left_out: list[LeftOut]


def find_table(rows: list[Row]) -> Located:
    if not rows:
        raise DataError("The file is empty.")
    if len(rows) == 1:
        raise DataError("The file has only one row; it needs column names, and data below them.")
    at = _header_index(rows[:TOP])
    header, below = rows[at], rows[at + 1 :]
    width = len(header.cells)
    long = [
        row for row in interruptible(below, 2000) if any(cell != "" for cell in row.cells[width:])
    ]
    if 2 * len(long) > len(below):
        raise DataError(
            f"Line {long[0].line} has {len(long[0].cells)} cells, but the header on line "
            f"{header.line} has {width}. Name every column, and if the numbers have decimal "
            "commas, separate the cells with semicolons."
        )
    reasons = {row.line: "above the header" for row in rows[:at]}
    reasons |= {row.line: f"more cells than the header's {width}" for row in long}
    reasons |= {
        row.line: "repeats the header"
        for row in interruptible(below, 2000)
        if row.cells == header.cells
    }
    body = [row for row in below if row.line not in reasons]
    reasons |= dict.fromkeys(_summary_lines(body), "a totals row")
    body = [row for row in body if row.line not in reasons]
    if not body:
        raise DataError(f"There is no data below the header on line {header.line}.")
    return Located(header, body, [LeftOut(*entry) for entry in sorted(reasons.items())])


def columns_of(rows: list[Row]) -> list[tuple[Cell, ...]]:
    return list(
        interruptible(zip_longest(*(row.cells for row in interruptible(rows, 2000)), fillvalue=""))
    )


def mostly_numbers(cells: tuple[Cell, ...]) -> bool:
    present = [cell for cell in cells if not is_missing(cell) and key(cell) not in DASHES]
    return 2 * sum(map(is_number, present)) >= max(len(present), 1)


def _header_index(rows: list[Row]) -> int:
    """The header is the row with the most names: words that do not recur in their columns.

    It comes no later than the first rows that are full of numbers.
    """
    columns = columns_of(rows)
    numeric = [j for j, cells in enumerate(columns) if mostly_numbers(cells[len(rows) // 2 :])]
    counts = [Counter(map(key, cells)) for cells in columns]
    numbers = [sum(is_number(columns[j][i]) for j in numeric) for i in range(len(rows))]
    full = [count >= max(median_low(numbers), 1) for count in numbers]
    first = next((i for i, pair in enumerate(pairwise(full)) if all(pair)), len(rows) - 1)

    def names(i: int) -> int:
        found = [(j, key(cell)) for j, cell in enumerate(rows[i].cells) if is_word(cell)]
        return len({word for j, word in found if j in numeric or counts[j][word] == 1})

    def rank(i: int) -> tuple[int, int, int]:
        """Of rows with as many names: the one below more blank lines, and then the earlier."""
        return names(i), rows[i].line - i, -i

    at = max(range(first + 1), key=rank)
    usual = median_low([names(i) for i in range(at + 1, len(rows))] or [0])
    if numeric and (names(at) <= usual or (at < first and _is_title(rows[at], rows[first]))):
        raise DataError(
            f"The data starts on line {rows[first].line} with no column names above it. "
            "Add a row that names each column with a word."
        )
    return at


def _is_title(row: Row, data: Row) -> bool:
    return len(row.cells) - row.cells.count("") == 1 < len(data.cells) - data.cells.count("") - 1


def _summary_lines(body: list[Row]) -> list[int]:
    """The last rows that say that they are totals, or whose numbers are the sums of the rest."""
    lines = []
    for i in interruptible(range(max(len(body) - BOTTOM, 2), len(body))):
        if _says_total(body, i) or _is_sum(body, i):
            lines.append(body[i].line)
    return lines


def _says_total(body: list[Row], i: int) -> bool:
    """A word such as "Average" that other rows have too is a class, not a summary."""
    j, first = next((j, cell) for j, cell in enumerate(body[i].cells) if cell != "")
    return bool(SUMMARY.fullmatch(key(first))) and not any(
        key(first) == key(cell) for row in body[:i] for cell in row.cells[j : j + 1]
    )


def _is_sum(body: list[Row], i: int) -> bool:
    """Two numbers or more, each the sum of a column and beyond any one of its values."""
    numeric = [j for j, cell in enumerate(body[i].cells) if is_number(cell)]
    return i >= 5 and len(numeric) >= 2 and all(_sums_column(body, i, j) for j in numeric)


def _sums_column(body: list[Row], i: int, j: int) -> bool:
    checkpoint()
    cells = [cell for row in body[: i + 1] for cell in row.cells[j : j + 1]]
    decimal = "," if decimal_marks(cells[:TOP]) == {","} else "."
    if abs(number(cells[-1], decimal)) <= max(abs(number(c, decimal)) for c in cells[:-1][:TOP]):
        return False
    *values, total = (number(cell, decimal) for cell in cells)
    return bool(np.isclose(np.nansum(values), total, rtol=1e-4, atol=0))
