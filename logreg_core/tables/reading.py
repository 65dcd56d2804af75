"""From a file or pasted text to a `Table`."""

from collections import Counter
from os import PathLike
from pathlib import Path

from logreg_core.checkpoints import interruptible
from logreg_core.errors import AmbiguityError, DataError
from logreg_core.tables.cells import UNIT, is_number
from logreg_core.tables.columns import Column
from logreg_core.tables.decimal_marks import decimal_marks_of, spelling
from logreg_core.tables.delimited import decode, text_rows
from logreg_core.tables.layout import Located, find_table
from logreg_core.tables.rows import MAX_BYTES, MAX_COLUMNS, TOO_WIDE, Row, columns_of
from logreg_core.tables.table import Table
from logreg_core.tables.workbooks import UnsavedFormulaError, check_saved, workbook_rows

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TOO_LARGE = f"The file is larger than {MAX_BYTES // 2**20} MB, which is the limit."


def read_table(
    source: str | PathLike[str] | bytes,
    name: str | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
) -> Table:
    """Read a text file or an xlsx workbook from its path or bytes. Its content decides which.

    `sheet`, `decimal` ("." or ","), `encoding` and `header` ("yes" or "no") decide what the file
    leaves open.
    """
    if decimal not in (None, ".", ","):
        raise DataError(f"The decimal mark must be a point or a comma, not {decimal!r}.")
    if header not in (None, "yes", "no"):
        raise DataError(f"Whether there is a header must be 'yes' or 'no', not {header!r}.")
    content = source if isinstance(source, bytes) else _file_content(Path(source))
    name = name or ("table" if isinstance(source, bytes) else Path(source).name)
    if len(content) > MAX_BYTES:
        raise DataError(TOO_LARGE)
    if content.startswith(OLD_OFFICE):
        raise DataError("This is an old xls workbook, or has a password. Save it as plain xlsx.")
    if content.startswith(ZIP):
        return _from_workbook(workbook_rows(content), name, sheet, decimal, header)
    decoded, encoding = decode(content, encoding)
    unsure = not decoded.isascii() and not encoding.lower().startswith("utf")
    notes = [f"Read as {encoding}. If letters look wrong, save the file as UTF-8."] * unsure
    rows, separator = text_rows(decoded)
    located = find_table(rows, header, separator, quoted='\n"' in decoded)
    return _table(name, located, separator, decimal, notes)


def read_text(
    pasted: str,
    name: str = "pasted table",
    *,
    decimal: str | None = None,
    header: str | None = None,
) -> Table:
    """Read cells copied from a spreadsheet, or the text of a CSV file."""
    content = pasted.encode(errors="replace")
    return read_table(content, name, decimal=decimal, encoding="utf-8", header=header)


def _file_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError(f"There is no readable file named {path.name[:80]!r}.") from error


def _from_workbook(
    sheets: dict[str, list[Row]],
    name: str,
    sheet: str | None,
    decimal: str | None,
    header: str | None,
) -> Table:
    """The sheet asked for, or else the only one that holds a table."""
    if sheet is not None and sheet not in sheets:
        raise DataError(f"There is no sheet {sheet!r}; choose from {', '.join(sheets)}.")
    if not sheets:
        raise DataError("The workbook has no visible sheet.")
    read: dict[str, Table | DataError] = {}
    for title in sheets if sheet is None else [sheet]:
        notes = [f"Read from the sheet {title!r}."] * (len(sheets) > 1)
        try:
            located = find_table(sheets[title], header)
            check_saved(located.body, located.names)
            read[title] = _table(name, located, None, decimal, notes)
        except DataError as fault:
            read[title] = fault
    longest = max(read, key=lambda title: (isinstance(read[title], Table), len(sheets[title])))
    likely = [title for title in read if _may_be_the_data(read[title], title == longest)]
    if len(likely) > 1:
        message = f"Several sheets hold a table: {', '.join(likely)}. Say which to read."
        raise AmbiguityError(message, "sheet", likely)
    if isinstance(found := read[likely[0] if likely else longest], DataError):
        raise found
    return found


def _may_be_the_data(found: Table | DataError, longest: bool) -> bool:
    """A short sheet of words is a description of the data."""
    if isinstance(found, DataError):
        return isinstance(found, AmbiguityError | UnsavedFormulaError)
    return bool((longest or found.numeric) and found.outcomes)


def _table(
    name: str, located: Located, separator: str | None, decimal: str | None, notes: list[str]
) -> Table:
    header, body = located.header, located.body
    kept = {
        j: cells
        for j, cells in enumerate(columns_of(body, len(header)))
        if header[j] != "" or any(cell != "" for cell in cells)
    }
    if len(kept) > MAX_COLUMNS:
        raise DataError(TOO_WIDE)
    if len(kept) < 2:
        raise DataError(
            "The table has only one column, and needs an outcome and a predictor. Cells must be "
            "separated by commas, semicolons, tabs or spaces."
        )
    names = _with_unique_names({j: located.names[j] for j in kept})
    texts = [spelling(cells, stored=separator is None) for cells in interruptible(kept.values())]
    marks = decimal_marks_of(texts, separator, decimal)
    columns = tuple(map(Column, names, kept.values(), marks))
    notes = [*notes, *located.notes, *filter(None, map(_unit_note, interruptible(columns), texts))]
    lines = tuple(row.line for row in body)
    return Table(name, columns, lines, tuple(located.left_out), tuple(notes))


def _with_unique_names(names: dict[int, str]) -> list[str]:
    """A column with another's name is distinguished by its place."""
    counts = Counter(names.values())
    return [f"{name} (column {j + 1})" if counts[name] > 1 else name for j, name in names.items()]


def _unit_note(column: Column, written: str) -> str | None:
    """What became of the signs beside a column's numbers, where that is not obvious."""
    besides_figures = written.encode().translate(None, b"0123456789.,-\0").decode()
    if not UNIT.search(besides_figures) or not column.numeric:
        return None
    cells = interruptible({cell for cell in column.cells if isinstance(cell, str)}, every=2000)
    units = sorted({unit[0] for cell in cells if (unit := UNIT.search(cell)) and is_number(cell)})
    if len(units) > 1:
        return f"{column.name} mixes {' and '.join(units)}. Its numbers are not converted."
    if column.mixes_percent:
        return f"{column.name} mixes percentages and proportions: 45% is read as 0.45."
    return f"{column.name} is in percent: 45% is read as 45." if units == ["%"] else None
