"""Which of a file's first rows name its columns, if any do."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from statistics import median_high, median_low
from typing import NamedTuple

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.errors import AmbiguityError
from logreg_core.numerics.arrays import Vector
from logreg_core.numerics.caching import cached
from logreg_core.tables.cells import is_number, is_word, key, number, text
from logreg_core.tables.dates import is_date
from logreg_core.tables.rows import Cell, Row, columns_of, filled

_COMMENT = re.compile(r"[#%]( |$)|##|@(relation|attribute|data)", re.IGNORECASE)


class Header(NamedTuple):
    #: A name for each column, or "". Empty if the file has no header.
    cells: Sequence[Cell]
    #: The places of the header's rows. The rows before them are titles.
    rows: range
    #: The place of the first row of data.
    end: int


class HeaderCandidates:
    """A file's first rows, with each cell judged by what its column holds further down."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows, self.columns = rows, columns_of(rows, max(len(row.cells) for row in rows))
        lower = max(len(rows) // 2, 1)
        self.width = median_high([len(row.cells) for row in rows[lower:]])
        self.usual = median_low([filled(row) for row in rows[lower:]])
        self.values = np.array([list(map(number, c)) for c in interruptible(self.columns)]).T
        self.words = [
            {j: key(cell) for j, cell in enumerate(row.cells) if np.isnan(x[j]) and is_word(cell)}
            for row, x in zip(interruptible(rows, every=20), self.values, strict=True)
        ]
        numbers = np.isfinite(self.values[lower:]).sum(axis=0)
        words = Counter(j for row in self.words[lower:] for j in row)
        self.numeric = [j for j, count in enumerate(numbers) if count >= max(words[j], 1)]
        # Rows that are alike count once, as a header may be repeated.
        distinct = {row.cells: found for row, found in zip(rows, self.words, strict=True)}
        self.counts = Counter(entry for found in distinct.values() for entry in found.items())

    def names(self, i: int) -> int:
        """How many of row i's words could be names: those that their columns do not repeat."""
        return len({word for j, word in self.words[i].items() if self.counts[j, word] == 1})

    def repeats(self, i: int) -> int:
        """How many of row i's words are what their columns hold: categories, or dates."""
        return sum(
            self.counts[j, word] > 1 or (j not in self.numeric and is_date(word))
            for j, word in self.words[i].items()
        )

    def mismatches(self, i: int) -> int:
        """How many of row i's words stand over columns where a new word is rare."""
        return sum(
            self.counts[j, word] == 1 and 4 * self._lone_words[j] <= len(self.rows) + 2
            for j, word in self.words[i].items()
        )

    @cached
    def _lone_words(self) -> Counter[int]:
        return Counter(j for (j, _), count in self.counts.items() if count == 1)

    def is_title(self, i: int) -> bool:
        """A comment, or a row with too little in it to be names or data."""
        row = self.rows[i]
        if _is_comment(row):  # the last one may be the header
            width = len(row.cells) - (row.cells[0] == "#" and len(row.cells) > self.width)
            return width != self.width or any(map(_is_comment, self.rows[i + 1 : i + 2]))
        return filled(row) == 1 and (self.usual > 2 or len(row.cells) + 1 < self.width)

    def is_header(self, i: int) -> bool | None:
        """Whether row i names the columns, or None if it could as well be data."""
        places = np.flatnonzero(np.isfinite(self.values[i]))
        values, mismatches, repeats = self.values[i, places], self.mismatches(i), self.repeats(i)
        if not len(values):
            if self.names(i) < max(repeats, 1):
                return False
            return True if mismatches >= repeats else None
        if mismatches > len(values) + repeats:
            return True
        apart = [self._stands_apart(i, int(j)) for j in places]
        if repeats:
            return None if _are_headings(values) and all(apart) and len(apart) > 1 else False
        if not _are_headings(values):
            return None if mismatches or (all(apart) and len(apart) > 1) else False
        if mismatches or all(apart):
            return True
        by_chance = len(values) < (2 if _is_year(values[0]) else 4)
        return False if by_chance and not any(apart) else None

    def _stands_apart(self, i: int, j: int) -> bool:
        """Whether a number is unlike those below it: far off, or whole where none of them is."""
        value, below = self.values[i, j], self.values[i + 1 :, j]
        below = below[np.isfinite(below)]
        if len(below) < 4:
            return j not in self.numeric or (_is_year(value) and not any(map(_is_year, below)))
        reach = np.ptp(below) if len(set(below)) > 2 else 0
        digits = [text(cell).isdigit() for cell in self.columns[j][i:]]
        whole = digits[0] and sum(digits[1:]) < len(below) / 20
        return bool(whole or not below.min() - reach <= value <= below.max() + reach)


def _is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(text(row.cells[0])))


def _is_year(value: float) -> bool:
    return 1800 <= value <= 2100 and value % 1 == 0


def _are_headings(values: Vector) -> bool:
    """Years, or numbers in even steps such as 0, 1, 2."""
    steps = np.diff(values)
    if all(map(_is_year, values)):
        return len(set(values)) == len(values)
    if len(steps) < 2:
        return list(steps) == [1]
    return bool(steps[0] > 0 and np.allclose(steps, steps[0]))


def find_header(rows: list[Row], stated: str | None) -> Header:
    """The header is the row with the most names, no later than the first rows full of data."""
    top = HeaderCandidates(rows)
    candidates = [i for i in range(_first_data(top) + 1) if not top.is_title(i)] or [0]
    # Of rows with as many names: the one below more blank lines, and then the earlier.
    best = max(candidates, key=lambda i: (top.names(i), rows[i].line - i, -i))
    wide = (i for i in candidates if 2 * filled(rows[i]) > top.usual)
    at = best if top.is_header(best) else next(wide, best)
    verdict = top.is_header(at) if stated is None else stated == "yes"
    if verdict is None:
        raise _doubt(rows[at])
    return _with_second_row(top, at) if verdict else Header([], range(at, at), at)


def _first_data(top: HeaderCandidates) -> int:
    """The first of two rows running that have the usual count of numbers, or else of categories."""
    counts = np.isfinite(top.values[:, top.numeric]).sum(axis=1).tolist()
    if not top.numeric:
        counts = [top.repeats(i) for i in range(len(top.rows))]
    least = max(median_low(counts), 1)
    pairs = enumerate(pairwise(counts))
    return next((i for i, pair in pairs if min(pair) >= least), len(counts) - 1)


def _doubt(row: Row) -> AmbiguityError:
    start = ", ".join(text(cell)[:20] for cell in row.cells[:6]) + ", …" * (len(row.cells) > 6)
    return AmbiguityError(
        f"Line {row.line} ({start}) may name the columns, or be the first row of data. Say which.",
        "header",
        ("yes", "no"),
        (f"Line {row.line} names the columns", f"Line {row.line} is data"),
    )


def _with_second_row(top: HeaderCandidates, at: int) -> Header:
    """A row next to the header may supply the names that it lacks, or give units."""
    rows, cells = top.rows, top.rows[at].cells
    used = [j for j, column in enumerate(top.columns) if any(c != "" for c in column[at + 2 :])]
    below = at + 2 < len(rows) and _continues_header(top, at + 1)
    above = at > 0 and filled(rows[at - 1]) > 1 and rows[at - 1].line + 1 == rows[at].line
    for first, adjoins in ((at, below), (at - 1, above)):
        if adjoins and len(rows[first].cells) <= top.width >= len(rows[first + 1].cells):
            names = _merged(rows[first].cells, rows[first + 1].cells, upper_leads=first == at)
            if _distinct(names, used) > _distinct(cells, used):
                return Header(names, range(first, first + 2), max(first + 2, at + 1 + below))
    return Header(cells, range(at, at + 1), at + 1 + below)


def _continues_header(top: HeaderCandidates, i: int) -> bool:
    worded = any(j in top.numeric for j in top.words[i])
    gaps = "" in top.rows[i].cells and "" in top.rows[i - 1].cells
    dressed = not any(map(is_number, top.rows[i].cells))
    return bool(((worded and dressed) or gaps) and not top.repeats(i) and top.is_header(i))


def _distinct(names: Sequence[Cell], places: list[int]) -> int:
    return len({names[j] for j in places if j < len(names)} - {""})


def _merged(upper: Sequence[Cell], lower: Sequence[Cell], upper_leads: bool) -> list[Cell]:
    """A name that spans columns gives way to those below it, and comes before any twins there."""
    pairs = [(text(a), text(b)) for a, b in zip_longest(upper, lower, fillvalue="")]
    twins = Counter(name for _, name in pairs)
    names: list[Cell] = []
    group = ""
    for (over, under), (next_over, next_under) in pairwise([*pairs, ("", "")]):
        spans = over in ("", group) or (next_over in ("", over) and next_under != "")
        group = over or group
        if under and twins[under] > 1:
            names.append(f"{group} {under}".strip())
        else:
            names.append(under if under and (spans or not upper_leads) else over)
    return names
