"""From the bytes of a text file to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import fmean

from logreg_core.checkpoints import checkpoint
from logreg_core.errors import DataError
from logreg_core.tables.cells import is_number
from logreg_core.tables.rows import LAST_COLUMN, MAX_BYTES, TOO_WIDE, Row, composed, within_limits

#: What a text file is taken for, unless its encoding is given. With more, detection would be less
#: reliable.
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 latin1 cp1252 cp1251 cp932 gb18030"

#: Marks that may separate cells. Of two that fit a file equally well, the earlier is taken.
MARKS = "\t;,|"
#: Separators that are runs of white space: any, or only wider ones if cells hold single spaces.
SPACES, GAPS = " ", "  "
#: A spreadsheet may write all of its 1,048,576 rows, though nearly all are blank.
MAX_LINES = 1_100_000
#: The characters from which the format and the separator are found.
SAMPLE = 50_000

_DECLARATION = re.compile(r'"?sep=(\\t|[^"\n]?)"*[,;\t ]*\n', re.IGNORECASE)
#: Formats that would pass for broken CSV, each with what marks it.
_OTHER_FORMATS = {
    "a JSON": re.compile(r'\A\s*(\[\s*)?(\{\s*"[^"]*"\s*:|\[\s*\[)'),
    "an ARFF (Weka)": re.compile(r"^[ \t]*@(relation|attribute)[ \t]", re.I | re.M),
    "a LIBSVM (svmlight)": re.compile(
        r"\A(\s*#.*\n)*\s*"
        r"([-+]?[\d.]+([ \t]+(qid|\d+):[-+]?[\d.]+(e[-+]?\d+)?)+[ \t\r]*(#.*)?\n){2}",
        re.I,
    ),
}
_SINGLE_QUOTED = re.compile(r"(^|[,;\t|] ?)'([^'\r\n]*)'(?=[,;\t|\r]|$)", re.M)
_QUOTED = re.compile(r'"[^"]*"')
_STRAY = re.compile(r'[\t;|"]')
_JOINED_NUMBER = re.compile(r"\d -?\d|\S -?\d+\.\d")
_GAP = re.compile(r"\s{2,}|\t")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet

    checkpoint()
    if encoding is None:
        encoding = chardet.detect(
            content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS.split(), prefer_superset=True
        )["encoding"]
    if encoding is None:
        raise DataError("The file holds binary data, not text. Save it as CSV, TSV or xlsx.")
    try:
        return content.decode(encoding), encoding
    except (UnicodeError, LookupError) as error:
        raise DataError(f"The file cannot be read as {encoding}. Save it as UTF-8.") from error


def text_rows(text: str) -> tuple[list[Row], str]:
    """The rows that are not blank, and what separates their cells."""
    checkpoint()
    text = composed(text.removeprefix("\ufeff").replace("\0", "").removesuffix("\x1a"))
    _refuse_other_formats(start_of_text := text[:SAMPLE])
    if '"' not in text and _SINGLE_QUOTED.search(start_of_text):
        text = _SINGLE_QUOTED.sub(r'\1"\2"', text)
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise DataError(f"The file has more than {MAX_LINES:,} lines, counting blank ones.")
    lines = io.StringIO(text, newline=None)
    declared = _DECLARATION.fullmatch(lines.readline())
    checkpoint()
    start = lines.tell() if declared else 0
    lines.seek(start)
    stated = declared[1].replace("\\t", "\t") if declared else ""
    separator = stated or _separator(_sample(lines))
    lines.seek(start)
    skipped = int(bool(declared))
    if separator == SPACES:  # R, which writes such files, puts \ before a quotation mark in a cell
        tidy = (line.strip().replace("\t", " ").replace('\\"', '""') + "\n" for line in lines)
        rows = _split(tidy, " ", skipped)
    elif separator == GAPS:
        rows = _split((_GAP.sub("\t", line.strip()) + "\n" for line in lines), "\t", skipped)
    else:
        rows = _split(lines, separator, skipped)
    return within_limits(rows), separator


def _refuse_other_formats(start: str) -> None:
    for name, mark in _OTHER_FORMATS.items():
        if mark.search(start):
            raise DataError(f"This is {name} file. Save it as CSV, TSV or xlsx.")


def _sample(lines: io.StringIO) -> list[str]:
    return [line[:5000] for line in lines.readlines(SAMPLE) if line.strip()]


def _separator(lines: list[str]) -> str:
    if not lines:
        return ","
    mark = _likeliest_mark(lines)
    unquoted = [_QUOTED.sub("q", line.replace('\\"', "")) for line in lines]
    bare = [line.strip() for line in unquoted]
    # A tab at either end of a line may mark an empty cell.
    if _separates(mark, bare) or (mark == "\t" and _separates(mark, unquoted)):
        return mark
    words, cells = (_agreement(map(split, bare[-30:])) for split in (str.split, _GAP.split))
    if any(map(_JOINED_NUMBER.search, bare[-30:])):
        cells = 0.0
    header_has_spaces = len(bare[0].split()) > len(_GAP.split(bare[0])) == len(bare[-1].split())
    if max(words, cells) <= 1 / 2:
        return mark
    return GAPS if cells > words or (cells == words and header_has_spaces) else SPACES


def _likeliest_mark(lines: list[str]) -> str:
    """The right mark gives rows of one width and clean cells, and splits the header too."""
    splits = {m: list(csv.reader(lines, delimiter=m, skipinitialspace=True)) for m in MARKS}
    tops = {mark: _top(rows) for mark, rows in splits.items() if _agreement(rows[-30:])}

    def fitness(mark: str) -> float:
        last = splits[mark][-30:]  # the least likely to be titles
        clean = fmean(_cleanness(cell) for row in last for cell in row[:LAST_COLUMN])
        return _agreement(last) * (1 + clean) * (1 if tops[mark] == min(tops.values()) else 0.85)

    return max(tops, key=fitness, default=",")


def _top(rows: list[list[str]]) -> int:
    """Where the first run of split rows begins that is longer than a title."""
    runs = (i for i in range(len(rows)) if all(len(row) > 1 for row in rows[i : i + 3]))
    return next(runs, len(rows))


def _cleanness(cell: str) -> float:
    """Commas are common inside a cell, and the other marks are not."""
    if _STRAY.search(cell):
        return 0.0
    return 0.5 if "," in cell and not is_number(cell.strip()) else 1.0


def _separates(mark: str, lines: list[str]) -> bool:
    """Whether the mark is between cells, and no decimal comma, nor a tab that lines columns up."""
    if mark != "\t":
        marked = [
            any(word.endswith(mark) or not is_number(word) for word in line.split() if mark in word)
            for line in [lines[0], *lines[len(lines) // 2 :][-30:]]
        ]
        alike = lines[0].count(mark) == lines[-1].count(mark)
        return (marked[0] and alike) or 2 * sum(marked) > len(marked)
    first = lines[-1].split("\t")[0]
    if sum(map(is_number, first.split())) > 2 and not is_number(first):
        return False
    tabbed = [line for line in lines if mark in line]
    uneven = len({line.count(mark) for line in tabbed}) > 1
    return not (uneven and _agreement(map(str.split, tabbed)) == 1)


def _agreement(rows: Iterable[list[str]]) -> float:
    """The fraction of rows that have the commonest number of cells, if that is more than one."""
    widths = Counter(map(len, rows))
    width, count = widths.most_common(1)[0]
    return count / widths.total() if width > 1 else 0.0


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
            if written := "".join(kept := cells[:LAST_COLUMN]):
                has_spaces = written.split() != [written]
                yield Row(line, tuple(map(str.strip, kept) if has_spaces else kept))
            line = end + 1
    except csv.Error as error:
        raise DataError(f"Line {line} has an unclosed quotation mark or a huge cell.") from error


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    """A cell may run over several lines, but not over lines that are rows of numbers themselves."""
    later = cell.split("\n")[1:]
    rows = [line for line in later if line.count(separator) >= max(width - 1, 1)]
    return 2 * sum(bool(re.search(r"\d", row)) for row in rows) >= max(len(later), 1)
