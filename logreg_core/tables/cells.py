"""What a cell holds: a number, a word, or nothing."""

import math
import re
from collections.abc import Iterable

from logreg_core.checkpoints import interruptible
from logreg_core.tables.rows import Cell

MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "?", ".", "<na>"}
#: These stand for nothing among numbers, but may be classes among labels.
DASHES = {"-", "--", "–", "—", "none"}
SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])")
OTHER_MARK = {".": ",", ",": "."}

_PLAIN = str.maketrans("−．，\u00a0\u202f\u2009’", "-.,   '")
_SPELLING = {
    mark: re.compile(
        rf"[+-]?((\d+|[1-9]\d?\d?([{group} ']\d\d\d)+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?"
    )
    for mark, group in OTHER_MARK.items()
}
_TO_PYTHON = {mark: str.maketrans(mark, ".", group + " '") for mark, group in OTHER_MARK.items()}
_TWO_WAYS = re.compile(r"[+−-]?[1-9]\d?\d?[.,]\d\d\d")


def number(cell: Cell, decimal: str = ".") -> float:
    """The cell's value, or NaN. `decimal` settles the cells that can be read in two ways."""
    value = cell if isinstance(cell, float) else _spelt_number(cell, decimal)
    return value if math.isfinite(value) else math.nan


def _spelt_number(cell: str, decimal: str) -> float:
    if OTHER_MARK[decimal] not in cell and "_" not in cell:
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            pass
    plain = cell.translate(_PLAIN)
    for mark in (decimal, OTHER_MARK[decimal]):
        if _SPELLING[mark].fullmatch(plain):
            return float(plain.translate(_TO_PYTHON[mark]))
    return math.nan


def is_number(cell: Cell) -> bool:
    return not math.isnan(number(cell))


def is_missing(cell: Cell) -> bool:
    word = key(cell)
    return word in MISSING or bool(SPREADSHEET_ERROR.fullmatch(word))


def is_word(cell: Cell) -> bool:
    return not (is_number(cell) or is_missing(cell) or key(cell) in DASHES)


def reads_two_ways(cell: Cell) -> bool:
    """1,234 and 1.234 are each about one in some countries, and over a thousand in others."""
    return isinstance(cell, str) and bool(_TWO_WAYS.fullmatch(cell))


def decimal_marks(cells: Iterable[Cell]) -> set[str]:
    """The marks that some cell can only be using as its decimal mark."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    return {
        mark
        for mark, other in OTHER_MARK.items()
        if any(
            _SPELLING[mark].fullmatch(plain := cell.translate(_PLAIN))
            and not _SPELLING[other].fullmatch(plain)
            for cell in interruptible(texts, every=2000)
            if mark in cell
        )
    }


def text(cell: Cell) -> str:
    """The cell as it is shown: on one line, and with no ".0" after a workbook's whole number."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(cell.split())


def key(cell: Cell) -> str:
    """What the ways of typing one name or label have in common."""
    return text(cell).casefold()
