"""From the bytes of an xlsx workbook to rows of cells."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from zipfile import ZipFile

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.errors import CancelledError, DataError
from logreg_core.tables.rows import (
    LAST_COLUMN,
    MAX_BYTES,
    MAX_ROWS,
    TOO_LONG,
    TOO_WIDE,
    Cell,
    Row,
    composed,
    fitted,
    within_limits,
)

MAX_UNPACKED_BYTES = 10 * MAX_BYTES
#: A workbook's cell takes about as long to read as this many multiplications.
CELL_WORK = 4e5

#: What stands in the cell of a formula that was never calculated.
UNSAVED = "#UNSAVED!"

_BARE_FORMULA = re.compile(rb"f(>| [^<>]*/>|/>)(<(\w+:)?v ?(/>|>0?</(\w+:)?v>))?</(\w+:)?c>")


class UnsavedFormulaError(DataError):
    """A table has formulas whose values are not in the file."""


class _InterruptibleFile(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        checkpoint()
        return super().read(size)


def workbook_rows(content: bytes) -> dict[str, list[Row]]:
    """The rows that are not blank, for each visible sheet. Formulas give their saved values."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            _check_format(archive)
            doubtful = _scan(archive)
            stale = b'fullCalcOnLoad="1"' in _start_of(archive, "xl/workbook.xml")
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            sheets = _sheets(content, data_only=True)
            formulas = _sheets(content, data_only=False) if doubtful else {}
            found = {}
            for title, sheet in sheets.items():
                values = _marked(sheet, formulas[title], stale) if doubtful else sheet.values
                found[title] = _padded(within_limits(_sheet_rows(values)))
            return found
    except CancelledError as error:
        raise CancelledError("The workbook is too large to read here. Save it as CSV.") from error
    except DataError:
        raise
    except Exception as error:  # a damaged workbook fails in many ways, none of them documented
        raise DataError("The file is damaged, or is not an xlsx workbook.") from error


def check_saved(rows: Sequence[Row], names: Sequence[str]) -> None:
    """Refuse a table in which a formula would pass for a blank."""
    for line, cells in interruptible(rows, every=2000):
        if UNSAVED in cells:
            raise UnsavedFormulaError(
                f"In row {line}, {names[cells.index(UNSAVED)]} is a formula with no saved value. "
                "Open the workbook in a spreadsheet program, recalculate it and save it again."
            )


def _check_format(archive: ZipFile) -> None:
    if b"purl.oclc.org/ooxml" in _start_of(archive, "xl/workbook.xml"):
        raise DataError(
            "This is a Strict Open XML workbook, which cannot be read. Save it as an ordinary "
            "Excel workbook (xlsx), or as CSV."
        )
    if b"opendocument" in _start_of(archive, "mimetype"):
        raise DataError("This is an OpenDocument file. Save it as xlsx or CSV.")
    if "[Content_Types].xml" not in archive.namelist():
        raise DataError("This is a zip archive, not an xlsx workbook. Unpack it first.")


def _start_of(archive: ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        return b""
    with archive.open(name) as part:
        return part.read(2**20)


def _scan(archive: ZipFile) -> bool:
    """Refuse what is plainly too large before parsing it, and say if a formula may lack a value."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise DataError(f"The workbook unpacks to more than {limit} MB, which is the limit.")
    doubtful, cells = False, 0
    for part in archive.infolist():
        with archive.open(part) as xml:
            rows = 0
            for block in iter(partial(xml.read, 2**22), b""):
                rows += block.count(b"</c></row>")
                cells += (more := block.count(b"</c>"))
                checkpoint(CELL_WORK * more)
                doubtful = doubtful or bool(_BARE_FORMULA.search(block))
            if rows > MAX_ROWS + 1:
                raise DataError(TOO_LONG)
    checkpoint(CELL_WORK * cells * doubtful)  # such a workbook is parsed twice
    return doubtful


def _sheets(content: bytes, data_only: bool) -> dict[str, Any]:
    from openpyxl import load_workbook

    book = load_workbook(_InterruptibleFile(content), read_only=True, data_only=data_only)
    visible = {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
    for sheet in visible.values():
        sheet.reset_dimensions()  # some programs state them wrongly
    return visible


def _marked(sheet: Any, formulas: Any, stale: bool) -> Iterator[list[object]]:
    """The sheet's values, with `UNSAVED` for each formula that has none.

    Some programs save 0 for every formula, and mark the workbook as `stale`.
    """
    nothing = (None, 0) if stale else (None,)
    for saved, written in zip(sheet.rows, formulas.rows, strict=True):
        yield [
            UNSAVED
            if source.data_type == "f" and cell.data_type != "str" and cell.value in nothing
            else cell.value
            for cell, source in zip(saved, written, strict=True)
        ]


def _sheet_rows(rows: Iterable[Sequence[object]]) -> Iterator[Row]:
    for line, values in enumerate(rows, start=1):
        if line > 2**20:  # the last row that a spreadsheet has
            raise DataError(TOO_LONG)
        if (beyond := values[LAST_COLUMN:]).count(None) < len(beyond):
            raise DataError(TOO_WIDE)
        yield Row(line, tuple(map(_cell, values[:LAST_COLUMN])))


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else composed(str(value)).strip()


def _padded(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, fitted(cells, width)) for line, cells in rows]
