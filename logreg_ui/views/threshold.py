"""What a threshold trades: the confusion matrix, the ROC curve and calibration."""

import numpy as np

from logreg_core.arrays import Matrix, in_batches
from logreg_core.metrics import calibration, predict, roc
from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.scene.marks import Part, axis, column, dots, line, live, panel, text
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import figure

DIAGONAL = line([0, 1], [0, 1], "rule", width=1.5, dash=(5, 4))


def threshold_view(e: Experiment) -> list[Part]:
    fit = e.chosen
    counts = fit.memo.get(("flagged", fit.cut), lambda: _flagged(fit))
    return [
        column(_confusion(fit, counts), grow=0.8),
        column(_roc(fit, counts), _calibration(fit), grow=0.72),
    ]


def _flagged(fit: Trial) -> Matrix:
    """How many of each class are called positive, at each step."""
    objective, members = fit.objective, np.eye(2)[fit.objective.data.index]
    return in_batches(
        lambda some: predict(objective.scores(some), fit.cut) @ members,
        fit.run.weights,
        objective.data.n,
    )


def _confusion(fit: Trial, flagged: Matrix) -> Part:
    totals = np.bincount(fit.objective.data.index, minlength=2)
    cells = (
        (0, 1, "found", flagged[:, 1], "good"),
        (1, 1, "missed", totals[1] - flagged[:, 1], "bad"),
        (0, 0, "false alarms", flagged[:, 0], "bad"),
        (1, 0, "cleared", totals[0] - flagged[:, 0], "good"),
    )
    layers = []
    for x, y, name, count, colour in cells:
        corners = (x + np.array([0.02, 0.98, 0.98, 0.02]), y + np.array([0.03, 0.03, 0.97, 0.97]))
        layers += [
            line(*corners, colour, fill=0.12, width=0),
            text(x + 0.5, y + 0.5, [live(count, "count")], colour, size=34, dy=-12, room=0.85),
            text(x + 0.5, y + 0.5, name, "ink", size=15, dy=18, room=0.92),
        ]
    across = axis("called", (0, 2), ticks=[[0.5, MARKERS[1]], [1.5, MARKERS[0]]])
    up = axis("truly", (0, 2), ticks=[[1.5, MARKERS[1]], [0.5, MARKERS[0]]])
    return panel(f"At threshold {figure(fit.threshold)}", across, up, layers, plain=True)


def _roc(fit: Trial, flagged: Matrix) -> Part:
    index = fit.objective.data.index
    curve = roc(fit.objective.scores(fit.run.weights[-1])[:, 0], 1.0 * index)
    every = np.linspace(0, len(curve.hits) - 1, min(len(curve.hits), 1000)).astype(int)
    rates = flagged / np.maximum(np.bincount(index, minlength=2), 1)
    layers = [
        DIAGONAL,
        line(curve.false_alarms[every], curve.hits[every], fit.colour, width=3),
        dots(rates[:, :1], rates[:, 1:], "bad", size=8),
        text(0.6, 0.12, "● this step", "bad"),
    ]
    x, y = axis("false alarms", (0, 1), percent=True), axis("found", (0, 1.02), percent=True)
    return panel(f"Final ROC, area {curve.area:.2f}", x, y, layers)


def _calibration(fit: Trial) -> Part:
    s = fit.objective.scores(fit.run.weights[-1])[:, 0]
    bands = calibration(fit.chance(s), 1.0 * fit.objective.data.index)
    sizes = 3 + 6 * np.sqrt(bands.counts / bands.counts.max())
    layers = [DIAGONAL, dots(bands.promised, bands.observed, fit.colour, size=sizes)]
    x, y = axis("promised", (0, 1), percent=True), axis("observed", (0, 1.02), percent=True)
    return panel("Final calibration", x, y, layers)
