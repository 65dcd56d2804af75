"""Discriminative and generative classifiers on equal terms, and their learning curves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from logreg_core import CrossEntropy, DataError, Dataset, Hinge, Objective, Source, optimum
from logreg_core.checkpoints import interruptible
from logreg_core.generative import Gaussians, lda, naive_bayes, qda
from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Indices, Matrix, Vector, with_ones
from logreg_ui.experiment import budget
from logreg_ui.experiment.memo import Memo
from logreg_ui.style.theme import DASHES

DRAWS = 100
SIZES = (3, 5, 10, 20, 50, 100)


@dataclass(frozen=True)
class Classifier:
    """Discriminative if it has a loss; generative if it fits Gaussians."""

    name: str
    colour: str
    loss: Loss | None = None
    gaussians: Callable[[Dataset], Gaussians] | None = None

    @property
    def dash(self) -> tuple[float, ...]:
        return DASHES[self.colour]

    def predict(self, data: Dataset, l2: float, X: Matrix) -> Indices:
        if self.gaussians:
            return self.gaussians(data).predict(X)
        return (with_ones(X) @ self.weights(data, l2) >= 0).astype(np.intp)

    def weights(self, data: Dataset, l2: float) -> Vector:
        assert self.loss is not None
        return optimum(Objective(data, self.loss, l2))


CLASSIFIERS = {
    "lr": Classifier("Logistic regression", "run0", loss=CrossEntropy()),
    "svm": Classifier("Linear SVM", "run4", loss=Hinge()),
    "nb": Classifier("Naive Bayes", "run5", gaussians=naive_bayes),
    "lda": Classifier("LDA", "run3", gaussians=lda),
    "qda": Classifier("QDA", "run2", gaussians=qda),
}

_measured = Memo(200)


def draws_seconds(n: int) -> float:
    """What `excess_errors` costs for a classifier that must be trained. See `budget`."""
    return DRAWS * (1.7e-3 + 2e-6 * n)


def excess_errors(source: Source, n: int, rival: str, l2: float, seed: int) -> Vector:
    """The error beyond Bayes' after training on each of `DRAWS` samples with `n` points per class.

    It is judged by the true probabilities at held-out points rather than by their labels, whose
    luck could put a classifier below the Bayes error. Every classifier gets the same samples, and
    NaN marks a sample that is too small for this one.
    """

    def measure() -> Vector:
        fresh, small = source.held_out(seed), source.resized(2 * n)
        truth, errors = source.posterior(fresh.X), np.full(DRAWS, np.nan)
        regret = truth.max(axis=1, keepdims=True) - truth
        for i in interruptible(range(DRAWS)):
            try:
                predicted = CLASSIFIERS[rival].predict(small.draw(DRAWS * seed + i), l2, fresh.X)
            except DataError:
                continue
            errors[i] = regret[np.arange(fresh.n), predicted].mean()
        return errors

    return _measured.get((source, n, rival, l2 if CLASSIFIERS[rival].loss else None, seed), measure)


def learning_curves(
    source: Source, sizes: Sequence[int], rivals: Sequence[str], l2: float, seed: int
) -> dict[str, Matrix]:
    """For each classifier, a row of excess errors for each size."""
    budget.expect(len(rivals) * sum(map(draws_seconds, sizes)))
    return {
        rival: np.array([excess_errors(source, n, rival, l2, seed) for n in sizes])
        for rival in rivals
    }
