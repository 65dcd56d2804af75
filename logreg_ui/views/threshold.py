"""What a threshold trades: the confusion matrix, the ROC curve and calibration."""

from dataclasses import replace

import numpy as np

from logreg_core.metrics import calibration, roc
from logreg_core.numerics.arrays import Matrix
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel
from logreg_ui.scene.marks import (
    Dots,
    Label,
    Line,
    Mark,
)
from logreg_ui.scene.values import Live, Words
from logreg_ui.style.theme import MARKERS
from logreg_ui.views.registry import view

DIAGONAL = Line([0, 1], [0, 1], "rule", width=1.5, dash=(5, 4))


@view("threshold", applies=lambda e: e.two_classes)
def threshold_view(e: Experiment) -> list[Column]:
    fit = e.chosen
    counts = fit.flagged
    table = _confusion(fit, counts)
    if e.sample.unsplit:
        table = replace(table, legend=[LegendEntry("training rows", "ink"), *table.legend])
    return [
        Column([table], grow=1.1),
        Column([_roc(fit, counts), _calibration(fit)], grow=0.85),
    ]


def _confusion(fit: RunResult, flagged: Matrix) -> Panel:
    negatives, positives = np.bincount(fit.objective.data.index, minlength=2)
    false_positives, found = flagged.T
    with np.errstate(invalid="ignore"):  # with nothing called positive there is no precision
        recall, precision = found / positives, found / (found + false_positives)
    marks = [
        *_cell(0, 1, Live(found, "count"), "true positives", "good"),
        *_cell(1, 1, Live(positives - found, "count"), "false negatives", "bad"),
        *_cell(0, 0, Live(false_positives, "count"), "false positives", "bad"),
        *_cell(1, 0, Live(negatives - false_positives, "count"), "true negatives", "good"),
    ]
    across = Axis("predicted", (0, 2), ticks=[(0.5, MARKERS[1]), (1.5, MARKERS[0])])
    up = Axis("actual", (0, 2), ticks=[(1.5, MARKERS[1]), (0.5, MARKERS[0])])
    title: Words = ["Recall ", Live(recall), ", precision ", Live(precision)]
    key = [
        LegendEntry("recall: TP / (TP + FN)", "soft"),
        LegendEntry("precision: TP / (TP + FP)", "soft"),
    ]
    return Panel(title, across, up, marks, legend=key, look="plain")


def _cell(x: int, y: int, count: Live, term: str, colour: str) -> list[Mark]:
    corners = (x + np.array([0.02, 0.98, 0.98, 0.02]), y + np.array([0.03, 0.03, 0.97, 0.97]))
    return [
        Line(*corners, colour, fill=0.12, width=0),
        Label(x + 0.5, y + 0.5, [count], colour, size=28, dy=-18, room=0.85),
        Label(x + 0.5, y + 0.5, term, "ink", size=15, dy=16, room=0.92),
    ]


def _roc(fit: RunResult, flagged: Matrix) -> Panel:
    index = fit.objective.data.index
    curve = roc(fit.objective.scores(fit.run.weights[-1])[:, 0], 1.0 * index)
    every = np.linspace(
        0, len(curve.true_positive_rate) - 1, min(len(curve.true_positive_rate), 1000)
    ).astype(int)
    rates = flagged / np.maximum(np.bincount(index, minlength=2), 1)
    marks: list[Mark] = [
        DIAGONAL,
        Line(
            curve.false_positive_rate[every], curve.true_positive_rate[every], fit.colour, width=3
        ),
        Dots(rates[:, :1], rates[:, 1:], "bad", size=8),
        Label(0.6, 0.12, "● this step", "bad"),
    ]
    x, y = Axis("false positive rate", (0, 1)), Axis("recall", (0, 1.02))
    return Panel(f"Final ROC, AUC {curve.area:.2f}", x, y, marks)


def _calibration(fit: RunResult) -> Panel:
    s = fit.objective.scores(fit.run.weights[-1])[:, 0]
    bands = calibration(fit.chance(s), 1.0 * fit.objective.data.index)
    sizes = 3 + 6 * np.sqrt(bands.counts / bands.counts.max())
    marks: list[Mark] = [DIAGONAL, Dots(bands.predicted, bands.observed, fit.colour, size=sizes)]
    x, y = Axis("predicted probability", (0, 1)), Axis("observed", (0, 1.02))
    return Panel("Final calibration", x, y, marks)
