"""Metrics that mean the same for every loss."""

from typing import NamedTuple

import numpy as np

from logreg_core.data import Dataset
from logreg_core.models import Linear, Model
from logreg_core.numerics.arrays import Array, Indices, Matrix, Vector, in_batches, with_ones


def predict(scores: Array, cut: float = 0.0) -> Indices:
    """Class numbers: positive where a single score reaches `cut`, else the largest score's."""
    if scores.shape[-1] == 1:
        return (scores[..., 0] >= cut).astype(np.intp)
    largest: Indices = scores.argmax(axis=-1)
    return largest


def error_rates(
    data: Dataset, weights: Matrix, model: Model | None = None, cut: float = 0.0
) -> Vector:
    """The fraction of the points that each row of `weights` gets wrong."""
    X, scorer = with_ones(data.X), model or Linear()

    def share_wrong(some: Matrix) -> Vector:
        share: Vector = (predict(scorer.scores(some, X), cut) != data.index).mean(axis=1)
        return share

    return in_batches(share_wrong, weights, data.n * scorer.width(data.targets.shape[1]))


def confusion(data: Dataset, predicted: Indices) -> Array:
    """Counts with a row for each true class and a column for each predicted one."""
    one_hot = np.eye(data.k)
    counts: Array = one_hot[data.index].T @ one_hot[predicted]
    return counts


def recall(data: Dataset, predicted: Indices) -> Vector:
    """The fraction of each class that is found."""
    counts = confusion(data, predicted)
    found: Vector = np.diag(counts) / np.maximum(counts.sum(axis=1), 1)
    return found


class Roc(NamedTuple):
    false_positive_rate: Vector
    true_positive_rate: Vector

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


def roc(scores: Vector, positive: Array) -> Roc:
    """The fraction of negatives and of positives at or above each possible threshold."""
    _, level = np.unique(-scores, return_inverse=True)
    false_positive_rate, true_positive_rate = (
        np.r_[0, np.bincount(level, members).cumsum()] / max(members.sum(), 1)
        for members in (1.0 - positive, 1.0 * positive)
    )
    return Roc(false_positive_rate, true_positive_rate)


class PrecisionRecall(NamedTuple):
    recall: Vector
    precision: Vector

    @property
    def average(self) -> float:
        """The mean precision at the thresholds that find each positive."""
        return float(np.diff(self.recall, prepend=0) @ self.precision)


def precision_recall(scores: Vector, positive: Array) -> PrecisionRecall:
    """The fraction of positives found, and of alarms that are right, as the threshold falls."""
    _, level = np.unique(-scores, return_inverse=True)
    found, flagged = np.bincount(level, 1.0 * positive).cumsum(), np.bincount(level).cumsum()
    return PrecisionRecall(found / max(found[-1], 1), found / flagged)


class Calibration(NamedTuple):
    predicted: Vector
    observed: Vector
    counts: Vector


def calibration(probabilities: Vector, positive: Array, bins: int = 10) -> Calibration:
    """In each occupied band of probability: the mean promised, and the share truly positive."""
    band = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], probabilities)
    counts = np.bincount(band).astype(float)
    used = counts > 0
    predicted, observed = (
        np.bincount(band, x)[used] / counts[used] for x in (probabilities, positive)
    )
    return Calibration(predicted, observed, counts[used])


def angle_between(a: Vector, b: Vector) -> float:
    """The angle in degrees between the boundaries of two weight vectors (w1, w2, bias)."""
    return float(abs(np.degrees(np.arctan2(a[0] * b[1] - a[1] * b[0], a[:2] @ b[:2]))))
