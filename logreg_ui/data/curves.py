"""The fitted probability against one predictor, with the others held at one row's values."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from logreg_core import Dataset, Fit
from logreg_core.features import Predictor
from logreg_core.numerics.arrays import Array
from logreg_core.tables.cells import number
from logreg_ui.scene.charts import Chart, Series
from logreg_ui.tables.selection import Selection

MAX_COLOURS, MAX_DOTS, LARGEST = 6, 1500, 1e15
Row = Mapping[str, Any]


def typical_row(data: Dataset) -> dict[str, Any]:
    """Each number's median, to four digits, and each category's commonest level."""
    values = data.design.values(data.X)
    return {
        each.name: Counter(values[each.name]).most_common(1)[0][0]
        if each.levels
        else float(f"{np.median(values[each.name]):.4g}")
        for each in data.design.predictors
    }


def typed_row(s: Selection) -> dict[str, Any]:
    """The typical row, with what the user has typed where that still fits."""
    row = dict(s.file.once(("typical", s.recipe), lambda: typical_row(s.dataset)))
    for each in s.dataset.design.predictors:
        typed = s.row.get(each.name, "")
        if typed in each.levels:
            row[each.name] = typed
        elif not each.levels and abs(value := number(typed)) <= LARGEST:
            row[each.name] = value
    return row


def groupings(s: Selection, against: Predictor) -> list[Predictor]:
    """The categories that can each have a curve. With more classes, those have the colours."""
    others = (each for each in s.dataset.design.predictors if each is not against)
    return [each for each in others if 0 < len(each.levels) <= MAX_COLOURS and s.dataset.k == 2]


def chosen_axes(s: Selection) -> tuple[Predictor, Predictor | None]:
    """At first: against the first number, and by the first category."""
    predictors = s.dataset.design.predictors
    against = min(
        predictors, key=lambda p: (p.name != s.against, bool(p.levels), s.has_few_values(p.name))
    )
    options = groupings(s, against) if s.by != "" else []
    return against, min(options, key=lambda each: each.name != s.by, default=None)


def probability_chart(s: Selection, fit: Fit, row: Row) -> Chart:
    data, (against, by) = s.dataset, chosen_axes(s)
    values = data.design.values(data.X)
    x = values[against.name]
    if against.levels:
        grid: Any = np.array(against.levels)
    else:
        grid = np.linspace(min(x.min(), row[against.name]), max(x.max(), row[against.name]), 120)
    series: list[Series] = []
    for i, (name, held, rows, c) in enumerate(_groups(data, by, values)):
        colour = f"class{i if by or data.k > 2 else 1}"
        X = data.design.matrix({**row, **held, against.name: grid})
        p = fit.predict_probabilities(X)
        band = fit.probability_band(X) if data.k == 2 else None
        band = band if band and np.isfinite(band).all() else None
        series += [
            _observed(x[rows], data.index[rows] == c, colour, zeros=data.k == 2),
            Series(grid, p if data.k == 2 else p[:, c], name, colour, band=band),
        ]
    event = data.classes[1] if s.counts_events else f"{s.label} = {data.classes[1]}"
    up = f"P({event})" if data.k == 2 else "probability"
    return Chart("", against.name, up, series, against.levels)


def _groups(
    data: Dataset, by: Predictor | None, values: Row
) -> Iterator[tuple[str, Row, Any, int]]:
    """For each curve: its name, what it holds fixed, its rows, and its class."""
    if by:
        for level in by.levels:
            yield f"{by.name}: {level}", {by.name: level}, values[by.name] == level, 1
    elif data.k == 2:
        yield "fitted", {}, slice(None), 1
    else:
        for c, name in enumerate(data.classes[:MAX_COLOURS]):
            yield str(name), {}, slice(None), c


def _observed(x: Array, positive: Array, colour: str, zeros: bool) -> Series:
    """A dot a row; or, if values repeat, a dot a value, at the share that is positive there."""
    places, which = np.unique(x, return_inverse=True)
    if x.dtype != object and len(x) < 4 * len(places):
        places, which = x, np.arange(len(x))
    sizes = np.bincount(which)
    shares = np.bincount(which, positive) / sizes
    shown = np.flatnonzero((shares > 0) | zeros)
    some = shown[:: len(shown) // MAX_DOTS + 1]
    widths = 7 * np.sqrt(sizes / max(1, sizes.max() / 9))
    return Series(places[some], shares[some], "", colour, dots=widths[some].clip(4))
