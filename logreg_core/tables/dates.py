"""Dates and times, which are neither numbers to weigh nor categories."""

import re
from collections.abc import Sequence

from logreg_core.tables.cells import is_missing, is_number, key, number
from logreg_core.tables.rows import Cell

_DAY, _MONTH, _YEAR = r"(0?[1-9]|[12]\d|3[01])", r"(0?[1-9]|1[012])", r"(1[6-9]|2[01])\d\d"
_NAME = (
    r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
    r"(r?uary?|ch|z|il|[eiy]|ust|t|(t?em|o)ber)?"
)
_NTH, _GAP = rf"{_DAY}(st|nd|rd|th)?", r"[-/., ]{1,2}"
_PACKED = rf"{_YEAR}(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])"
_DATE = "|".join(
    [
        rf"{_YEAR}{_GAP}({_MONTH}|{_NAME}){_GAP}{_DAY}",
        rf"{_DAY}[-/.] ?{_DAY}[-/.] ?({_YEAR}|\d\d)",
        rf"({_NTH}({_GAP})?)?{_NAME}({_GAP})?({_YEAR}|\d\d)",
        rf"{_NAME}{_GAP}{_NTH}({_GAP}({_YEAR}|\d\d))?|{_NTH}{_GAP}{_NAME}",
        rf"{_YEAR}[-/]({_MONTH}|{_NAME})|{_MONTH}[-/]{_YEAR}|{_YEAR}[- ]?q[1-4]",
        rf"{_YEAR}年{_MONTH}月({_DAY}日)?",
        rf"{_PACKED}(t\d{{4,6}}z?)?",
    ]
)
_WEEKDAY = r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_TIME = r"\d\d?:[0-5]\d(:\d\d([.,]\d+)?)?( ?[ap]m)?( ?(z|utc|[a-z]{2,3}t))?( ?[+-]\d\d(:?\d\d)?)?"
_MOMENT = re.compile(rf"({_WEEKDAY})?({_DATE})((t|,? ){_TIME})?|(\d+ days?,? )?{_TIME}")

_SAYS_DATE = re.compile(
    r"(?<![a-z])((birth)?(date|day)|datum|fecha|datetime|timestamp|dob|born"
    r"|joined|created|updated|started|hired)(?![a-z])"
)
#: A date of about 1950 to 2070 as a spreadsheet's days, and as Unix seconds or milliseconds.
_SERIALS = (18_000, 62_000), (1e8, 3e9), (1e11, 3e12)
_SAMPLE = 200


def is_date(cell: Cell) -> bool:
    return bool(_MOMENT.fullmatch(key(cell)))


def holds_dates(name: str, cells: Sequence[Cell]) -> bool:
    """Mostly dates. A number is one only if all are: 20240131, or 45322 in a column "date"."""
    sample = [cell for cell in cells[:: len(cells) // _SAMPLE + 1] if not is_missing(cell)]
    values = [number(cell) for cell in sample if is_number(cell)]
    if 2 * len(values) <= len(sample):
        return 2 * sum(map(is_date, sample)) > len(sample)
    if _SAYS_DATE.search(key(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))) and any(
        low <= min(values) and max(values) <= high for low, high in _SERIALS
    ):
        return True
    return all(map(is_date, values))
