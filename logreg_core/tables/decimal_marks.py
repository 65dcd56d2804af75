"""Whether a point or a comma marks decimals, or sets thousands apart."""

import re
from collections.abc import Iterator, Sequence

from logreg_core.checkpoints import interruptible
from logreg_core.tables.cells import OTHER_MARK, SPELLING, figures, joined
from logreg_core.tables.rows import Cell

_TWO_WAYS = re.compile(r"[+-]?[1-9]\d?\d?[.,]\d\d\d")
#: In a `spelling`: any with a mark that is not plainly of the kind above.
_TELLING = re.compile(rf"\0(?!{_TWO_WAYS.pattern}\0)([^\0.,]*[.,][^\0]*)")
_DOLLARS = re.compile(r"[-( ]*(US)?[$£¥][-( ]*\d+,\d\d\d\)?")
_WHOLE = re.compile(r"\0[^\0\d.,]{0,4}(\d+)[^\0\d.,]{0,4}(?=\0)")
_ENDS_IN_ZERO = re.compile(r"\.\d\d0")


def reads_two_ways(cell: Cell) -> bool:
    """1,234 and 1.234 are each about one in some countries, and over a thousand in others."""
    return isinstance(cell, str) and bool(_TWO_WAYS.fullmatch(figures(cell)))


def decimal_marks_of(
    texts: Sequence[str], separator: str | None, stated: str | None
) -> list[str | None]:
    """The decimal mark of each column's `spelling`, or None if the file does not decide it."""
    shown = [_shown(written) for written in interruptible(texts)]
    usual = set().union(*shown)

    def likely(written: str, own: set[str]) -> set[str]:
        if stated:
            return own if own and stated not in written else {stated}
        if own:
            return own
        if "," in written:
            return usual
        if "." not in written:
            return {"."}
        if "," in usual:
            return usual
        if _may_be_thousands(written):
            return set()
        # With no sign of decimal commas, 1.234 means what it does in most files.
        return usual if separator == ";" else {"."}

    found = (likely(written, own) for written, own in zip(texts, shown, strict=True))
    return [min(marks) if len(marks) == 1 else None for marks in interruptible(found)]


def spelling(cells: Sequence[Cell], stored: bool) -> str:
    """A column as one text. The numbers that a workbook has `stored` show no mark."""
    if stored:
        cells = [c if isinstance(c, str) else f"{c:.0f}" if c.is_integer() else "" for c in cells]
    return f"\0{joined(cells)}\0"


def _shown(written: str) -> set[str]:
    """The decimal marks that some cell calls for: a point in 2.5, and in 2,000,000 too."""
    present = [mark for mark in OTHER_MARK if mark in written]
    found: set[str] = set()
    for mark in _calls(written) if present else ():
        found.add(mark)
        if len(found) == len(present):
            break
    return found


def _calls(written: str) -> Iterator[str]:
    for match in interruptible(_TELLING.finditer(written), every=2000):
        plain = figures(match[1])
        marks = [mark for mark in OTHER_MARK if SPELLING[mark].fullmatch(plain)]
        if len(marks) == 1:
            yield marks[0]
        elif _DOLLARS.fullmatch(match[1]):
            yield "."


def _may_be_thousands(written: str) -> bool:
    """Whether 1.474 stands beside 849, or beside both 7 and 1.250, which no one format writes."""
    digits = {len(whole) for whole in _WHOLE.findall(written)}
    return max(digits, default=0) >= (1 if _ENDS_IN_ZERO.search(written) else 3)
