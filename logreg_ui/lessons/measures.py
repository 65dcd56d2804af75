"""Measurements that several lessons share."""

from typing import Any

import numpy as np

from logreg_core.metrics import angle_between, predict, recall
from logreg_core.numerics.arrays import Vector
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import FAR_IDS

#: Lengths of the gradient between which Newton is timed.
NEAR, DONE = 1e-3, 1e-12


def accuracy(fit: RunResult) -> float:
    return float(1 - fit.errors[-1])


def held_out_accuracy(fit: RunResult) -> float:
    assert fit.held_out_errors is not None
    return float(1 - fit.held_out_errors[-1])


def clean_accuracy(e: Experiment, fit: RunResult) -> float:
    """On the training points other than the far ones."""
    right = predict(fit.scores(e.sample.data.X), fit.cut) == e.sample.data.index
    near = e.sample.ids < FAR_IDS
    return float(right[near].sum() / max(near.sum(), 1))


def recalls(e: Experiment, fit: RunResult) -> Vector:
    return recall(e.sample.data, predict(fit.scores(e.sample.data.X), fit.cut))


def turned_by_far_points(e: Experiment, fit: RunResult) -> float:
    return angle_between(fit.weights[-1], e.without_far_points.fits[fit.number - 1].weights[-1])


def first_step(reached: Any) -> int | None:
    steps = np.flatnonzero(reached)
    return int(steps[0]) if len(steps) else None
