"""What changes when events out of trials are counted by row, as R does, and not by trial."""

from math import lgamma
from typing import NamedTuple

import numpy as np

from logreg_core.data import Dataset


class Grouping(NamedTuple):
    rows: int
    #: Of the saturated model, which gives each row its own observed proportion.
    saturated_deviance: float
    #: The sum of the logarithms of the rows' binomial coefficients.
    log_coefficients: float


def grouping(data: Dataset) -> Grouping:
    """Other data has one trial in each row, which the saturated model fits exactly."""
    if not data.counts_events:
        return Grouping(data.n, 0.0, 0.0)
    row = np.unique(data.lines, return_inverse=True)[1]
    trials, events = np.bincount(row), np.bincount(row, data.index)
    counts, totals = np.r_[events, trials - events], np.r_[trials, trials]
    some = counts > 0
    log_likelihood = counts[some] @ np.log(counts[some] / totals[some])
    log_factorials = [sum(map(lgamma, (each + 1).tolist())) for each in (trials, counts)]
    return Grouping(len(trials), float(-2 * log_likelihood), log_factorials[0] - log_factorials[1])
