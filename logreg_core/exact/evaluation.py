"""How well the exact fit does on rows that it has not seen."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.exact.inference import Fit, maximum_likelihood
from logreg_core.exact.separation import Separation, separation
from logreg_core.metrics import Calibration, Roc, calibration, confusion, roc
from logreg_core.numerics.arrays import Array, Indices, Matrix


@dataclass(frozen=True, eq=False)
class HeldOut:
    training_rows: Indices
    test_rows: Indices
    #: The penalty used. It is more than was asked for if the training rows had no maximum.
    l2: float
    accuracy: float
    #: The accuracy of always naming the training rows' commonest class.
    baseline: float
    confusion: Array
    #: For the positive class; with k > 2, for each class against the rest. A class is absent
    #: unless the test rows hold both it and another.
    roc: dict[Any, Roc]
    calibration: dict[Any, Calibration]
    test: Dataset = field(repr=False)
    #: For each test row, the probability of each class.
    probabilities: Matrix = field(repr=False)
    #: The fit to the training rows, which are its `data`.
    fit: Fit = field(repr=False)

    def confusion_at(self, threshold: float) -> Array:
        """As `confusion`, if a row is called positive once its probability reaches `threshold`."""
        if self.test.k > 2:
            raise DataError(f"A threshold needs two classes, and this data has {self.test.k}.")
        if not 0 <= threshold <= 1:
            raise DataError(f"A threshold must lie between 0 and 1, not {threshold}.")
        return confusion(self.test, predicted_classes(self.probabilities, threshold))


def predicted_classes(probabilities: Array, threshold: float = 0.5) -> Indices:
    """From a column for each class, or from P(positive). A threshold applies to two classes."""
    if probabilities.ndim == 2 and probabilities.shape[1] > 2:
        return np.asarray(probabilities.argmax(axis=1))
    positive = probabilities.reshape(len(probabilities), -1)[:, -1]
    return (positive >= threshold).astype(np.intp)


def stratified_split(data: Dataset, share: float = 0.25, seed: int = 0) -> tuple[Indices, Indices]:
    """Training rows and test rows. Each class is in both, unless it has only one row."""
    if not 0 < share < 1:
        raise DataError(f"The share of rows held out must lie between 0 and 1, not {share}.")
    shuffled = np.random.RandomState(seed).permutation(data.n)
    held = np.zeros(data.n, dtype=bool)
    for c in range(data.k):
        rows = shuffled[data.index[shuffled] == c]
        held[rows[: min(max(round(share * len(rows)), 1), len(rows) - 1)]] = True
    if not held.any():
        raise DataError("No row can be held out, because no class has more than one.")
    return np.flatnonzero(~held), np.flatnonzero(held)


def held_out(
    data: Dataset,
    link: str = "logit",
    l2: float = 0.0,
    share: float = 0.25,
    seed: int = 0,
    *,
    l1: float = 0.0,
    test: Dataset | None = None,
) -> HeldOut:
    """Fit on most of the rows, and score the rest; or fit on all of them, and score `test`."""
    if test is None:
        training_rows, test_rows = stratified_split(data, share, seed)
        training, test = data.take(training_rows), data.take(test_rows)
    elif (test.feature_names, test.classes) == (data.feature_names, data.classes):
        training, training_rows, test_rows = data, np.arange(data.n), np.arange(test.n)
    else:
        raise DataError(
            "The test set has other features or classes than the training set. "
            "Make it with data.encode(table)."
        )
    if not (l1 or l2) and separation(training) is not Separation.NONE:
        l2 = 1 / training.n  # a standard normal prior on each standardised weight
    fit = maximum_likelihood(training, link, l2, l1=l1)
    p = fit.predict_probabilities(test.X)
    p = np.column_stack([1 - p, p]) if data.k == 2 else p
    predicted = predicted_classes(p)
    members = np.eye(data.k)[test.index]
    shown = [c for c in ([1] if data.k == 2 else range(data.k)) if np.ptp(members[:, c])]
    return HeldOut(
        training_rows,
        test_rows,
        l2,
        accuracy=float((predicted == test.index).mean()),
        baseline=float(members[:, np.bincount(training.index).argmax()].mean()),
        confusion=confusion(test, predicted),
        roc={data.classes[c]: roc(p[:, c], members[:, c]) for c in shown},
        calibration={data.classes[c]: calibration(p[:, c], members[:, c]) for c in shown},
        test=test,
        probabilities=p,
        fit=fit,
    )
