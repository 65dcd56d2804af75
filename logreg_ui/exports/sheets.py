"""The points, the steps and the final figures, as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import numpy as np

from logreg_ui.experiment.repeats import repeats
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.weight_names import weight_names
from logreg_ui.verdicts.sentences import verdict

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the byte-order mark by which spreadsheets know UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def inert(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    risky = isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell


def points_csv(e: Experiment) -> bytes:
    data = e.sample.whole.data
    names = e.sample.class_names or [name.replace("−", "-") for name in e.class_names]
    header, columns = [*data.feature_names, "label"], [*data.X.T.tolist()]
    columns.append([names[c] for c in data.index])
    if e.sample.unsplit:
        header.append("set")
        columns.append(["held-out" if held else "training" for held in e.sample.held])
    return as_csv([header, *zip(*columns, strict=True)])


def final_figures(e: Experiment) -> dict[str, object]:
    """What each run's card and formula say at its last step."""
    figures: dict[str, object] = {}
    for fit in e.fits:
        own: dict[str, object] = {
            "outcome": verdict(e, fit, cure=False).name,
            "steps": fit.run.steps,
            "loss": float(fit.run.losses[-1]),
            "accuracy": float(1 - fit.errors[-1]),
        }
        if e.sample.unsplit and fit.held_out_errors is not None:
            own["held-out accuracy"] = float(1 - fit.held_out_errors[-1])
        if e.three_weights:
            names = (f"weight {name}" for name in weight_names(e, fit))
            own |= dict(zip(names, fit.weights[-1].tolist(), strict=True))
        figures |= {f"run {fit.number} ({fit.name}) {key}": value for key, value in own.items()}
    return figures


def steps_csv(e: Experiment) -> bytes:
    """A row for each step of each run. Weights are in the features' own units, biases last.

    A run of a lower degree than another has a weight of 0 for each term that it lacks.
    """
    header = ["run", "loss name", "optimizer", "step", "loss", "error rate", "gradient length"]
    if e.sample.unsplit:
        header += ["held-out loss", "held-out error rate"]
    names = max((weight_names(e, fit) for fit in e.fits), key=len)
    rows: list[Sequence[object]] = [[*header, *(f"weight {name}" for name in names)]]
    for fit in e.fits:
        held = (fit.held_out_losses, fit.held_out_errors) if e.sample.unsplit else ()
        lacking = [-fit.objective.y.shape[1]] * (len(names) - fit.weights.shape[1])
        weights = np.insert(fit.weights, np.array(lacking, dtype=int), 0, axis=1)
        series = np.array([fit.run.losses, fit.errors, fit.run.gradient_lengths, *held, *weights.T])
        for step, numbers in enumerate(series.T.tolist()):
            rows.append([fit.number, fit.name, fit.method.name, step, *numbers])
    return as_csv(rows)


def repeats_csv(e: Experiment) -> bytes:
    """A row for each run on each sample. An empty cell means divergence, or no convergence."""
    found = repeats(e)
    steps = "steps until stopped" if e.settings.tolerance else "steps to converge"
    header = ["seed", "run", "loss name", "optimizer", "test loss", "test error", steps]
    rows: list[Sequence[object]] = [[*header, "step unit"]]
    for fit, measures in zip(e.fits, found.runs, strict=True):
        for seed, values in zip(found.seeds, np.transpose(measures).tolist(), strict=True):
            cells = ("" if np.isnan(each) else each for each in values)
            unit = "epoch" if fit.counts_epochs else "update"
            rows.append([seed, fit.number, fit.name, fit.method.name, *cells, unit])
    return as_csv(rows)
