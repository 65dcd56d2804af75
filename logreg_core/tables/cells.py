"""What a cell holds: a number, a word, or nothing."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.numerics.arrays import Vector
from logreg_core.tables.rows import Cell

MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "?", ".", "<na>"}
#: These stand for nothing among numbers, but may be classes among labels.
DASHES = {"-", "--", "–", "—", "none"}
SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])")
OTHER_MARK = {".": ",", ",": "."}

CURRENCY = re.compile(
    r"(?:US|[ACR]|AU|CA|NZ|HK)?\$|[¢-¥₠-₿￥円元]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|zł|Kč|kr\.?|Rs\.?"
)
UNIT = re.compile(f"%|{CURRENCY.pattern}")

_BLOCK = 2000
_AS_NAN: dict[Cell, Cell] = dict.fromkeys(["", "NA", "N/A", "?", ".", "-"], "nan")
_PLAIN = str.maketrans("−–．，％\u00a0\u202f\u2009’", "--.,%   '")
_AMOUNT = re.compile(
    rf"((?:[ (+-]|{UNIT.pattern}){{0,40}}?)"
    r"([.,]?\d(?:[\d.,' ]{0,40}\d)?|-)"
    rf"((?:[ )-]|{UNIT.pattern}){{0,9}})"
)
SPELLING = {
    mark: re.compile(
        rf"[+-]?((\d+|[1-9]\d?\d?([{group} ']\d\d\d)+)([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d+)?"
    )
    for mark, group in OTHER_MARK.items()
}
_TO_PYTHON = {mark: str.maketrans(mark, ".", group + " '") for mark, group in OTHER_MARK.items()}


def number(cell: Cell, decimal: str = ".") -> float:
    """The cell's value, or NaN. `decimal` decides the cells that can be read in two ways."""
    value = cell if isinstance(cell, float) else _parse_written_number(cell, decimal)
    return value if math.isfinite(value) else math.nan


def numbers(cells: Sequence[Cell], decimal: str) -> Vector:
    """The `number` of each cell."""
    values = np.empty(len(cells))
    for i in interruptible(range(0, len(cells), _BLOCK)):
        values[i : i + _BLOCK] = _block_of_numbers(cells[i : i + _BLOCK], decimal)
    return np.where(np.isfinite(values), values, np.nan)


def _block_of_numbers(cells: Sequence[Cell], decimal: str) -> Vector:
    """Most blocks are plain numbers, perhaps with gaps, and need no look at each cell."""
    with suppress(ValueError):
        return _plain_numbers(cells, decimal)
    with suppress(ValueError):
        return _plain_numbers(list(map(_AS_NAN.get, cells, cells)), decimal)
    value = {cell: number(cell, decimal) for cell in set(cells)}
    return np.array([value[cell] for cell in cells])


def _plain_numbers(cells: Sequence[Cell], decimal: str) -> Vector:
    written = joined(["0", *cells])  # numpy would skip a line of one blank
    if decimal == ",":
        written = written.replace(".", "_").replace(",", ".")
    return np.loadtxt([written], delimiter="\0", comments=None)[1:]


def joined(cells: Sequence[Cell]) -> str:
    """All the cells as one text to search, with a character between them that no cell has."""
    try:
        return "\0".join(cast(Sequence[str], cells))
    except TypeError:  # a workbook's numbers
        return "\0".join(map(str, cells))


def _parse_written_number(cell: str, decimal: str) -> float:
    if OTHER_MARK[decimal] not in cell and "_" not in cell:
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            pass
    plain = figures(cell)
    for mark in (decimal, OTHER_MARK[decimal]):
        if SPELLING[mark].fullmatch(plain):
            return float(plain.translate(_TO_PYTHON[mark]))
    return math.nan


def figures(cell: str) -> str:
    """The cell without its percent or currency sign, and with an accountant's minus put first."""
    plain = cell.translate(_PLAIN)
    if not (amount := _AMOUNT.fullmatch(plain)):
        return plain
    before, digits, after = amount.groups()
    signs = UNIT.sub("", before + after, count=1).replace(" ", "")
    if digits == "-":  # the accounting format's zero, if it has a currency sign
        return "0" if signs == "" and CURRENCY.search(plain) else plain
    if "-" in after and digits.isdigit() and not UNIT.search(plain):  # 2- is a school mark
        return plain
    return {"": digits, "+": digits, "-": f"-{digits}", "()": f"-{digits}"}.get(signs, plain)


def is_number(cell: Cell) -> bool:
    return not math.isnan(number(cell))


def is_missing(cell: Cell) -> bool:
    word = key(cell)
    return word in MISSING or bool(SPREADSHEET_ERROR.fullmatch(word))


def is_word(cell: Cell) -> bool:
    return not (is_number(cell) or is_missing(cell) or key(cell) in DASHES)


def text(cell: Cell) -> str:
    """The cell as it is shown: on one line, and with no ".0" after a workbook's whole number."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(cell.split())


def key(cell: Cell) -> str:
    """What the ways of typing one name or label have in common."""
    return text(cell).casefold()
