"""The rows at a table's foot that sum it up, or remark on it."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.numerics.arrays import Vector
from logreg_core.tables.cells import is_number, is_word, key, numbers
from logreg_core.tables.decimal_marks import decimal_marks_of, spelling
from logreg_core.tables.rows import Cell, Row, filled

#: Summaries are looked for among this many rows at the end.
BOTTOM = 15
#: A row that starts with just this is a summary, whatever its numbers.
PLAINLY = re.compile(r"((grand|sub) ?)?(totals?|sum|summe|gesamt|average|mean|median|count):?")
#: One that only has such a word may be a person called Max, or the film Total Recall.
STATISTICS: dict[str, list[Callable[[Vector], float]]] = {
    r"(sub)?totals?|sum|summe|suma|somme|gesamt|insgesamt|overall|all": [np.sum, np.mean, len],
    r"averages?|avg|means?|mittel(wert)?|durchschnitt|moyenne|media|promedio": [np.mean],
    r"median": [np.median],
    r"min|minimum|lowest|smallest": [np.min],
    r"max|maximum|highest|largest": [np.max],
    r"range": [np.ptp],
    r"s\.?d|std|st\.? ?dev|stddev|deviation|stabw|standardabweichung": [
        np.std,
        partial(np.std, ddof=1),
    ],
    r"var|variance|varianz": [np.var, partial(np.var, ddof=1)],
    r"se|sem|standard error": [lambda x: np.std(x, ddof=1) / np.sqrt(len(x))],
    r"n|count|anzahl": [len],
    r"mode|q[13]|iqr|quartile|percentile|skew(ness)?|kurtosis|[27]5%|50%": [],
}
_SAMPLE = 200


def footer(body: list[Row]) -> dict[int, str]:
    """The lines among the last that are no data, and why."""
    start = max(len(body) - BOTTOM, 2)
    data, reasons = body[:start], {}
    for i in interruptible(range(start, len(body))):
        row, before = body[i], body[i - 1]
        apart = before.line in reasons or row.line - before.line > body[1].line - body[0].line
        if _is_named_summary(row, body, data, apart) or _is_sum(row, data):
            reasons[row.line] = "a summary row"
        elif filled(body[0]) > 2 and all(map(_is_remark, body[i:])):
            reasons[row.line] = "a note below the table"
        else:
            data.append(row)
    return reasons


def _is_remark(row: Row) -> bool:
    return filled(row) == 1 and any(" " in key(cell) and is_word(cell) for cell in row.cells)


def _is_named_summary(row: Row, body: list[Row], data: list[Row], apart: bool) -> bool:
    """A word such as "Average" that other rows have too is a class, not a summary."""
    j, first = next((j, key(cell)) for j, cell in enumerate(row.cells) if cell != "")
    named = [words for words in STATISTICS if re.search(rf"(?<!\w)({words})(?!\w)", first[:60])]
    if not (named or PLAINLY.fullmatch(first)) or list(map(key, _column(body, j))).count(first) > 1:
        return False
    if PLAINLY.fullmatch(first) or apart:
        return True
    statistics = [statistic for words in named for statistic in STATISTICS[words]]
    matches = (_is_statistic(row, data, k, statistics) for k in _measured(row, data) if k != j)
    return next(matches, False) and all(matches)


def _is_sum(row: Row, data: list[Row]) -> bool:
    """Two numbers or more, each the sum of a column and beyond any one of its values."""
    places = [j for j, cell in enumerate(row.cells) if is_number(cell)]
    if len(data) < 5 or len(places) < 2:
        return False
    tops = (np.abs(_values([*data[:_SAMPLE], row], j)) for j in places)
    if any(np.any(top[:-1] >= top[-1]) for top in tops):
        return False
    columns = (_values([*data, row], j) for j in places)
    return all(np.isclose(np.nansum(x[:-1]), x[-1], rtol=1e-4, atol=0) for x in columns)


def _measured(row: Row, data: list[Row]) -> list[int]:
    """The places where the row has a number below other numbers."""
    places = (j for j, cell in enumerate(row.cells) if is_number(cell))
    return [j for j in places if any(map(is_number, _column(data[:_SAMPLE], j)))]


def _is_statistic(
    row: Row, data: list[Row], j: int, statistics: list[Callable[[Vector], float]]
) -> bool:
    """Whether the row's number is one of the column's statistics, to the digits that it shows."""
    values = _values([*data, row], j)
    above, value = values[:-1][np.isfinite(values[:-1])], float(values[-1])
    places = len(repr(value).removesuffix(".0").partition(".")[2])
    if len(above) < 2:
        return False
    slack = min(0.51 * 10.0**-places, 0.1 * np.std(above)) + 1e-9 * abs(value)
    return any(abs(statistic(above) - value) <= slack for statistic in statistics)


def _column(rows: list[Row], j: int) -> list[Cell]:
    return [row.cells[j] if j < len(row.cells) else "" for row in rows]


def _values(rows: list[Row], j: int) -> Vector:
    cells = _column(rows, j)
    (decimal,) = decimal_marks_of([spelling(cells[:_SAMPLE], stored=True)], None, None)
    return numbers(cells, decimal or ".")
