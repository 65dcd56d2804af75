"""All the runs' final scores on one chart: how well they rank, and how honest they are."""

from collections.abc import Sequence

import numpy as np

from logreg_core import Dataset
from logreg_core.metrics import calibration, precision_recall, roc
from logreg_core.numerics.arrays import Vector
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel
from logreg_ui.scene.marks import Dots, Line, Mark, Rule
from logreg_ui.style.theme import MARKERS
from logreg_ui.views.registry import view
from logreg_ui.views.threshold import DIAGONAL

MAX_CORNERS = 500
_UP = (0, 1.02)


def _judged_on(e: Experiment) -> tuple[Dataset, str]:
    """Held-out points, if they hold both classes."""
    held = e.sample.held_out
    return (held, "test") if held and np.ptp(held.index) else (e.sample.data, "training")


def _final_scores(e: Experiment, fit: RunResult) -> Vector:
    data, _ = _judged_on(e)
    with np.errstate(over="ignore", invalid="ignore"):
        own = data is e.sample.data
        scores = fit.objective.scores(fit.run.weights[-1]) if own else fit.scores(data.X)
    return np.nan_to_num(scores[:, 0])


def _curve(fit: RunResult, x: Vector, y: Vector) -> Line:
    some = np.linspace(0, len(x) - 1, min(len(x), MAX_CORNERS)).round().astype(int)
    return Line(x[some], y[some], fit.colour, dash=fit.dash)


def _key(e: Experiment, figures: Sequence[str]) -> list[LegendEntry]:
    return [
        LegendEntry(f"Run {fit.number}{words}", fit.colour, fit.dash)
        for fit, words in zip(e.fits, figures, strict=True)
    ]


@view(
    "roc",
    applies=lambda e: e.two_classes,
    beside_data=False,
    about="Each curve tries every threshold on one run's final scores, and higher is better.",
)
def roc_view(e: Experiment) -> list[Column]:
    data, whose = _judged_on(e)
    positive = 1.0 * data.index
    left: list[Mark] = [DIAGONAL]
    right: list[Mark] = [Rule("y", float(positive.mean()), "guessing")]
    areas, averages = [], []
    for fit in e.fits:
        scores = _final_scores(e, fit)
        rates, trade = roc(scores, positive), precision_recall(scores, positive)
        alarms, found = np.bincount(data.index, scores >= fit.cut)
        recall, false_rate = found / positive.sum(), alarms / (1 - positive).sum()
        # Between two thresholds, precision is that of the lower one.
        stairs = np.repeat(np.r_[0, trade.recall], 2)[1:-1], np.repeat(trade.precision, 2)
        left += [_curve(fit, *rates), Dots(false_rate, recall, fit.colour, size=8)]
        right.append(_curve(fit, *stairs))
        right += [Dots(recall, found / (found + alarms), fit.colour, size=8)] if found else []
        areas.append(f": AUC {rates.area:.3f}")
        averages.append(f": average precision {trade.average:.3f}")
    x, y = Axis("false positive rate", (0, 1)), Axis("recall", _UP)
    dot = LegendEntry("● at the threshold", "soft")
    one = Panel(f"Final ROC, {whose}", x, y, left, legend=[*_key(e, areas), dot])
    x, y = Axis("recall", (0, 1)), Axis("precision", _UP)
    other = Panel(f"Final precision–recall, {whose}", x, y, right, legend=[*_key(e, averages), dot])
    return [Column([one]), Column([other])]


@view("calibration", applies=lambda e: e.two_classes and any(fit.link for fit in e.fits))
def calibration_view(e: Experiment) -> list[Column]:
    data, whose = _judged_on(e)
    marks: list[Mark] = [DIAGONAL]
    for fit in (fit for fit in e.fits if fit.link):
        bands = calibration(fit.chance(_final_scores(e, fit)), 1.0 * data.index)
        full = bands.counts >= min(10, bands.counts.max())  # fewer points say next to nothing
        sizes = 3 + 6 * np.sqrt(bands.counts / bands.counts.max())
        marks += [
            _curve(fit, bands.predicted[full], bands.observed[full]),
            Dots(bands.predicted[full], bands.observed[full], fit.colour, size=sizes[full]),
        ]
    key = _key(e, ["" if fit.link else ": no probabilities" for fit in e.fits])
    key.append(LegendEntry("honest", "rule", DIAGONAL.dash, 1.5))
    x = Axis(f"predicted probability of {MARKERS[1]}", (0, 1))
    y = Axis(f"share that are {MARKERS[1]}", _UP)
    return [Column([Panel(f"Final calibration, {whose}", x, y, marks, legend=key)], 1.2)]
