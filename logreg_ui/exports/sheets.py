"""The points and the steps, as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from logreg_ui.experiment.runs import Experiment

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which spreadsheets know UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    risky = isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell


def points_csv(e: Experiment) -> bytes:
    data = e.sample.data
    names = e.sample.class_names or [name.replace("−", "-") for name in e.class_names]
    rows = ([*x, names[c]] for x, c in zip(data.X.tolist(), data.index, strict=True))
    return as_csv([[*data.feature_names, "label"], *rows])


def steps_csv(e: Experiment) -> bytes:
    """A row for each step of each run. Weights are in the features' own units, biases last."""
    count = e.chosen.weights.shape[1]
    weights = [*e.sample.data.feature_names, "bias"] if e.three_weights else range(1, count + 1)
    header = ["run", "loss name", "optimizer", "step", "loss", "error rate", "gradient length"]
    rows: list[Sequence[object]] = [[*header, *(f"weight {name}" for name in weights)]]
    for fit in e.fits:
        series = (fit.run.losses, fit.errors, fit.run.gradient_lengths, *fit.weights.T)
        for step, numbers in enumerate(zip(*(values.tolist() for values in series), strict=True)):
            rows.append([fit.number, fit.loss.name, fit.method.name, step, *numbers])
    return as_csv(rows)
