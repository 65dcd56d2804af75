"""From a file or pasted text to a `Table`."""

from collections import Counter
from os import PathLike
from pathlib import Path

from logreg_core.checkpoints import checkpoint
from logreg_core.errors import AmbiguityError, DataError
from logreg_core.tables.cells import decimal_marks, text
from logreg_core.tables.columns import Column
from logreg_core.tables.layout import NO_NUMBERS, columns_of, find_table
from logreg_core.tables.rows import (
    MAX_BYTES,
    MAX_COLUMNS,
    TOO_WIDE,
    Cell,
    Row,
    decode,
    text_rows,
    workbook_rows,
)
from logreg_core.tables.table import Table

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TOO_LARGE = f"The file is larger than {MAX_BYTES // 2**20} MB, which is the limit."


def read_table(
    source: str | PathLike[str] | bytes,
    name: str | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file from its path or its bytes. Its content tells which it is.

    `sheet`, `decimal` ("." or ",") and `encoding` settle what the file leaves open.
    """
    content = source if isinstance(source, bytes) else _file_content(Path(source))
    name = name or ("table" if isinstance(source, bytes) else Path(source).name)
    if len(content) > MAX_BYTES:
        raise DataError(TOO_LARGE)
    if content.startswith(OLD_OFFICE):
        raise DataError("This is an old xls workbook, or has a password. Save it as plain xlsx.")
    if content.startswith(ZIP):
        return _from_workbook(workbook_rows(content), name, sheet, decimal)
    decoded, encoding = decode(content, encoding)
    unsure = not decoded.isascii() and not encoding.lower().startswith("utf")
    notes = [f"Read as {encoding}. If letters look wrong, save the file as UTF-8."] * unsure
    return _table(name, *text_rows(decoded), decimal, notes)


def read_text(pasted: str, name: str = "pasted table", *, decimal: str | None = None) -> Table:
    """Read cells copied from a spreadsheet, or the text of a CSV file."""
    return read_table(pasted.encode(errors="replace"), name, decimal=decimal, encoding="utf-8")


def _file_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError(f"There is no readable file named {path.name[:80]!r}.") from error


def _from_workbook(
    sheets: dict[str, list[Row]], name: str, sheet: str | None, decimal: str | None
) -> Table:
    """The sheet asked for, or else the only one that holds a table."""
    if sheet is not None and sheet not in sheets:
        raise DataError(f"There is no sheet {sheet!r}; choose from {', '.join(sheets)}.")
    titles = sorted(sheets, key=lambda title: -len(sheets[title])) if sheet is None else [sheet]
    tables, faults = {}, []
    for title in titles:
        notes = [f"Read from the sheet {title!r}."] * (len(sheets) > 1)
        try:
            tables[title] = _table(name, sheets[title], None, decimal, notes)
        except DataError as fault:
            faults.append(fault)
    if not tables:
        raise faults[0] if faults else DataError("The workbook has no visible sheet.")
    likely = [title for title in sheets if title in tables and tables[title].labels]
    if len(likely) > 1:
        message = f"Several sheets hold a table: {', '.join(likely)}. Say which to read."
        raise AmbiguityError(message, "sheet", likely)
    return tables[(likely or list(tables))[0]]


def _table(
    name: str, rows: list[Row], separator: str | None, decimal: str | None, notes: list[str]
) -> Table:
    if decimal not in (None, ".", ","):
        raise DataError(f"The decimal mark must be a point or a comma, not {decimal!r}.")
    header, body, left_out = find_table(rows)
    filled = {j: c for j, c in enumerate(columns_of([header, *body])) if c.count("") < len(c)}
    if len(filled) > MAX_COLUMNS:
        raise DataError(TOO_WIDE)
    marks = {j: decimal_marks(cells[1:]) for j, cells in filled.items()}
    usual = set().union(*marks.values())
    # With no sign of decimal commas, 1.234 means what it does in most files.
    plain = "," not in usual and separator != ";"
    columns = []
    for j, title in _names({j: cells[0] for j, cells in filled.items()}).items():
        checkpoint()
        cells = filled[j][1:]
        points = plain and not any("," in cell for cell in cells if isinstance(cell, str))
        likely = {decimal} if decimal else marks[j] or ({"."} if points else usual)
        columns.append(Column(title, cells, min(likely) if len(likely) == 1 else None))
    table = Table(name, tuple(columns), tuple(r.line for r in body), tuple(left_out), tuple(notes))
    if not table.numeric:
        raise DataError(NO_NUMBERS)
    return table


def _names(header: dict[int, Cell]) -> dict[int, str]:
    """A column with no name, or with another's, is told apart by its place."""
    names = {j: text(cell) or f"column {j + 1}" for j, cell in header.items()}
    counts = Counter(names.values())
    return {
        j: f"{name} (column {j + 1})" if counts[name] > 1 else name for j, name in names.items()
    }
