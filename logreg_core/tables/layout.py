"""Where the table is among a file's rows: under titles and a header, and above any totals."""

from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from logreg_core.checkpoints import interruptible
from logreg_core.data import LeftOut
from logreg_core.errors import AmbiguityError, DataError
from logreg_core.tables.cells import is_number, is_word, text
from logreg_core.tables.delimited import GAPS, SPACES
from logreg_core.tables.headers import find_header
from logreg_core.tables.rows import MAX_ROWS, TOO_LONG, Cell, Row, filled
from logreg_core.tables.summaries import footer

#: The header is looked for among this many rows.
TOP = 200

NO_HEADER = "No header was found, so the columns are named by their place."
ROW_NAMES = "The header is one cell short, so the first column is taken for the rows' names."


class Located(NamedTuple):
    #: A cell for each column, blank where the file gives no name.
    header: Sequence[Cell]
    body: list[Row]
    left_out: list[LeftOut]
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return [text(cell) or f"column {j + 1}" for j, cell in enumerate(self.header)]


def find_table(
    rows: list[Row], stated: str | None, separator: str | None = None, quoted: bool = False
) -> Located:
    """`stated` says whether there is a header, and `quoted` that lines start with a quotation."""
    if not rows:
        raise DataError("The file is empty.")
    if len(rows) == 1:
        raise DataError("The file has only one row; it needs column names, and data below them.")
    if _lies_sideways(rows):
        raise DataError(
            "This table lies sideways: each row is a variable, named in its first cell. Transpose "
            "it, so that each column is a variable."
        )
    spaced = separator in (SPACES, GAPS)
    found = find_header(_titles_whole(rows[:TOP]) if spaced else rows[:TOP], stated)
    below = rows[found.end :]
    if not below:
        raise DataError(f"There is no data below the header on line {rows[-1].line}.")
    header, notes = _uncommented(found.cells, below), []
    if not found.rows:
        header, notes = [""] * median_high(len(row.cells) for row in below), [NO_HEADER]
    elif _has_row_names(header, below[:TOP], commas=separator == "," and not quoted):
        header, notes = ["", *header], [ROW_NAMES]
    elif any(map(is_number, header)):
        notes = [f"Line {rows[found.rows[-1]].line} has numbers, but is taken for the header."]
    if found.rows and separator and not stated:
        _check_header_length(header, rows[found.rows[-1]].line, below)

    above = "above the header" if found.rows else "above the table"
    reasons = {row.line: above for row in rows[: found.rows.start]}
    reasons |= {row.line: "units or notes" for row in rows[found.rows.stop : found.end]}
    reasons |= _misfits(below, len(header), spaced, named=bool(found.rows))
    for cells in (rows[i].cells for i in found.rows):
        reasons |= {row.line: "repeats the header" for row in below if row.cells == cells}
    body = [row for row in below if row.line not in reasons]
    reasons |= footer(body)
    body = [row for row in body if row.line not in reasons]
    if not body:
        raise DataError(f"There is no data below the header on line {rows[found.end - 1].line}.")
    if len(body) > MAX_ROWS:
        raise DataError(TOO_LONG)
    return Located(header, body, [LeftOut(*entry) for entry in sorted(reasons.items())], notes)


def _lies_sideways(rows: list[Row]) -> bool:
    """It is wider than long, and beside their names one row holds classes and one measurements."""
    width = len(rows[len(rows) // 2].cells)
    if width <= max(len(rows), 8):
        return False
    full = [row.cells for row in rows if 2 * filled(row) > width]
    body = full[1:] if full and all(map(is_word, full[0][1:])) and len({*full[0]}) > 4 else full
    names = [cells[0] for cells in full[1:]]
    named = all(map(is_word, names)) and len({*names}) == len(names)
    kinds = [len({*cells[1:]} - {""}) for cells in body]
    return named and any(2 <= n <= 3 for n in kinds) and any(2 * n > min(width, 16) for n in kinds)


def _check_header_length(header: Sequence[Cell], line: int, below: list[Row]) -> None:
    """A separator inside a name would shift each later name to the wrong column."""
    names = max((j + 1 for j, cell in enumerate(header) if cell != ""), default=0)
    if not any(len(row.cells) >= names for row in below):
        cells = max(len(row.cells) for row in below)
        raise AmbiguityError(
            f"The header on line {line} has {names} names, but no row has more than {cells} cells. "
            "If a name holds the separator, put it in double quotes and load the file again.",
            "header",
            ("yes",),
            (f"The names are right, and the columns after {text(header[cells - 1])} are empty",),
        )


def _titles_whole(rows: list[Row]) -> list[Row]:
    """Spaces cut a sentence into cells too, but rarely into as many as the table has."""
    width = median_high(len(row.cells) for row in rows[len(rows) // 2 :])
    return [
        row
        if len(row.cells) - (row.cells[0] == "#") in (width - 1, width)
        else Row(row.line, (" ".join(map(text, row.cells)),))
        for row in rows
    ]


def _uncommented(header: Sequence[Cell], below: list[Row]) -> Sequence[Cell]:
    """numpy writes "# " before the names."""
    if header[:1] == ("#",) and len(header) > len(below[0].cells):
        return header[1:]
    return header


def _has_row_names(header: Sequence[Cell], below: list[Row], commas: bool) -> bool:
    """R names each row, but not the column of those names. A decimal comma adds a cell too."""
    longer = [row.cells for row in below if len(row.cells) == len(header) + 1]
    names = {cells[0] for cells in longer if is_word(cells[0]) or text(cells[0]).isdigit()}
    points = any("." in text(cell) and is_number(cell) for cells in longer for cell in cells)
    return (
        2 * sum(cells[-1] != "" for cells in longer) > len(below)
        and len(names) == len(longer)
        and (points or not commas)
    )


def _misfits(rows: list[Row], width: int, spaced: bool, named: bool) -> dict[int, str]:
    """Rows whose cells cannot be matched to columns. Between spaces, a blank leaves no trace."""
    uneven = [row for row in interruptible(rows, 2000) if len(row.cells) != width]
    long = [row for row in interruptible(uneven, 2000) if any(c != "" for c in row.cells[width:])]
    if 2 * len(long) > len(rows):
        raise DataError(
            f"Line {long[0].line} has {len(long[0].cells)} cells, but the header has {width}. "
            "Name every column, and if the numbers have decimal commas, separate the cells with "
            "semicolons."
        )
    whose = "the header's" if named else "the usual"
    short = [row for row in uneven if spaced and len(row.cells) < width]
    return {row.line: f"more cells than {whose} {width}" for row in long} | {
        row.line: f"fewer cells than {whose} {width}" for row in short
    }
