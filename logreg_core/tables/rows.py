"""From the bytes of a text file or a workbook to rows of cells, within the limits."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias
from zipfile import ZipFile

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.errors import BudgetError, DataError

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 10 * MAX_BYTES
MAX_ROWS = 100_000
MAX_COLUMNS = 200
#: Blank columns do not count towards the limit, but no cell is looked for beyond this one.
LAST_COLUMN = 2 * MAX_COLUMNS
#: A workbook's cell takes about as long to read as this many multiplications.
CELL_WORK = 4e5

#: What a text file is taken for, unless its encoding is given. More would be told apart worse.
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 cp932 gb18030"

TOO_LONG = f"The table has more than {MAX_ROWS:,} rows, which is the limit."
TOO_WIDE = f"The table has more than {MAX_COLUMNS} columns, which is the limit."

#: Text, or a number that a workbook stores as one. A blank cell is "".
Cell: TypeAlias = str | float


class Row(NamedTuple):
    line: int
    cells: list[Cell]


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet

    checkpoint()
    if encoding is None:
        known = ENCODINGS.split()
        guesses = chardet.detect_all(
            content, True, max_bytes=MAX_BYTES, include_encodings=known, prefer_superset=True
        )
        # One accented letter can score alike in two alphabets. A tie goes to the commoner.
        encoding = max(
            guesses,
            key=lambda g: g["confidence"] * (1.05 if g["encoding"] == "Windows-1252" else 1),
        )["encoding"]
    if encoding is None:
        raise DataError("The file holds binary data, not text. Save it as CSV, TSV or xlsx.")
    try:
        return content.decode(encoding), encoding
    except (UnicodeError, LookupError) as error:
        raise DataError(f"The file cannot be read as {encoding}. Save it as UTF-8.") from error


def text_rows(text: str) -> tuple[list[Row], str]:
    """The rows that are not blank, and the character that separates their cells."""
    checkpoint()
    lines = io.StringIO(_composed(text.removeprefix("\ufeff").replace("\0", "")), newline=None)
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t ]*\n', lines.readline(), re.IGNORECASE)
    checkpoint()
    start = lines.tell() if declared else 0
    lines.seek(start)
    separator = declared[1] if declared else _separator(lines.readlines(20_000))
    lines.seek(start)
    return _within_limits(_split(lines, separator, skipped=int(bool(declared)))), separator


def _separator(lines: list[str]) -> str:
    from clevercsv import Detector

    # The last lines are the least likely to be titles.
    filled = [line[:5000] for line in lines if line.strip()]
    dialect = Detector().detect("".join(filled[-30:]), delimiters=[",", ";", "\t", "|"])
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def _split(lines: Iterable[str], separator: str, skipped: int) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = skipped + 1
    try:
        for cells in reader:
            end = skipped + reader.line_num
            if end > line and any(_holds_a_row(cell, separator, len(cells)) for cell in cells):
                raise DataError(f"Line {line} opens a quotation mark that it does not close.")
            if len(cells) > LAST_COLUMN and "".join(cells[LAST_COLUMN:]).strip():
                raise DataError(TOO_WIDE)
            yield Row(line, [cell.strip() for cell in cells[:LAST_COLUMN]])
            line = end + 1
    except csv.Error as error:
        raise DataError(f"Line {line} has an unclosed quotation mark or a huge cell.") from error


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    """A cell may run over several lines, but not over lines that are rows of numbers themselves."""
    later = cell.split("\n")[1:]
    rows = [line for line in later if line.count(separator) >= max(width - 1, 1)]
    return 2 * sum(bool(re.search(r"\d", row)) for row in rows) >= max(len(later), 1)


class _InterruptibleFile(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        checkpoint()
        return super().read(size)


def workbook_rows(content: bytes) -> dict[str, list[Row]]:
    """The rows that are not blank, for each visible sheet. Formulas give their saved values."""
    from openpyxl import load_workbook

    try:
        _check_unpacked(content)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            book = load_workbook(_InterruptibleFile(content), read_only=True, data_only=True)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    sheets[sheet.title] = _padded(_within_limits(_sheet_rows(sheet.values)))
            return sheets
    except BudgetError as error:
        raise BudgetError("The workbook would take too long to read. Save it as CSV.") from error
    except DataError:
        raise
    except Exception as error:  # a damaged workbook fails in many ways, none of them documented
        raise DataError("The file is damaged, or is not an xlsx workbook.") from error


def _check_unpacked(content: bytes) -> None:
    """Refuse what is plainly too large, before the slow work of parsing it."""
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 2**20
            raise DataError(f"The workbook unpacks to more than {limit} MB, which is the limit.")
        for part in archive.infolist():
            with archive.open(part) as xml:
                rows = 0
                for block in iter(partial(xml.read, 2**22), b""):
                    rows += block.count(b"</c></row>")
                    checkpoint(CELL_WORK * block.count(b"</c>"))
                if rows > MAX_ROWS + 1:
                    raise DataError(TOO_LONG)


def _sheet_rows(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    for line, values in enumerate(rows, start=1):
        if line > 2**20:  # the last row that a spreadsheet has
            raise DataError(TOO_LONG)
        if (beyond := values[LAST_COLUMN:]).count(None) < len(beyond):
            raise DataError(TOO_WIDE)
        yield Row(line, [_cell(value) for value in values[:LAST_COLUMN]])


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else _composed(str(value)).strip()


def _composed(text: str) -> str:
    """With each accent joined to its letter, so that words which look alike are equal."""
    return unicodedata.normalize("NFC", text)


def _padded(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _within_limits(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in interruptible(rows, every=20):
        if filled := len(row.cells) - row.cells.count(""):
            kept.append(row)
        if filled > MAX_COLUMNS:
            raise DataError(TOO_WIDE)
        if len(kept) > MAX_ROWS + 1:
            raise DataError(TOO_LONG)
    return kept
