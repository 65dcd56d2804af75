"""Optimizers: each yields the weights after one step, then after the next, and so on.

The L1 penalty has a kink at zero, on which no gradient step lands exactly. So an optimizer steps
along `smooth_gradient`, which is the whole gradient unless there is an L1 term. If there is one, it
then takes the proximal step `shrink`, which moves each weight towards zero and stops there.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Protocol

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Array, Indices, Vector
from logreg_core.numerics.lasso import lasso
from logreg_core.numerics.quadratic import positive_definite
from logreg_core.objective import Objective
from logreg_core.traits import hyperparameter, proximal, vectorised


class Optimizer(Protocol):
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]: ...


@dataclass(frozen=True)
class FirstOrder:
    """A gradient method. With a column of learning rates, it trains a stack of weight vectors."""

    learning_rate: float | Array
    has_rate = True

    def __post_init__(self) -> None:
        if not np.all(np.isfinite(self.learning_rate) & (self.learning_rate > 0)):
            raise DataError(f"The learning rate must be above 0, not {self.learning_rate}.")

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        raise NotImplementedError


@dataclass(frozen=True)
class GradientDescent(FirstOrder):
    has_stable_limit = True

    @proximal
    @vectorised
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            w = w - self.learning_rate * objective.smooth_gradient(w)
            if objective.has_l1:
                w = objective.shrink(w, self.learning_rate)
            yield w


@dataclass(frozen=True)
class StochasticDescent(FirstOrder):
    """Gradient descent on mini-batches of rows.

    A step is one update, on rows drawn with replacement. With `shuffle` it is an epoch: as many
    updates as it takes to visit every row once, in a new random order.
    """

    batch: int = hyperparameter(1, "Batch size", 1, 500, stops=(1, 2, 5, 10, 20, 50, 100))
    decay: bool = hyperparameter(
        False, "Decay the rate", help="The rate is divided by 1 + step/20."
    )
    seed: int = 0
    shuffle: bool = hyperparameter(
        False,
        "Shuffle, and count epochs",
        help="One step is then an epoch, which visits every point once in a new random order.",
    )
    stochastic = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.batch < 1:
            raise DataError(f"A batch needs at least one row, not {self.batch}.")

    @proximal
    @vectorised
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        if objective.has_l1:
            unshrunk, total_rate = w, 0 * self.learning_rate
        for i, rows in enumerate(self.rows_of_each_step(objective.data.n)):
            rate = self.learning_rate / (1 + i / 20 if self.decay else 1)
            for first in range(0, len(rows), self.batch):
                step = rate * objective.smooth_gradient(w, rows[first : first + self.batch])
                if objective.has_l1:
                    # Dual averaging: one batch would move a weight off zero, so shrink the sum.
                    unshrunk, total_rate = unshrunk - step, total_rate + rate
                    w = objective.shrink(unshrunk, total_rate)
                else:
                    w = w - step
            yield w

    def rows_of_each_step(self, n: int) -> Iterator[Indices]:
        random = np.random.RandomState(self.seed)
        while True:
            yield random.permutation(n) if self.shuffle else random.randint(n, size=self.batch)


@dataclass(frozen=True)
class Momentum(FirstOrder):
    """The heavy-ball method: each step keeps a fraction `beta` of the one before."""

    beta: float = 0.9

    @proximal
    @vectorised
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        velocity = np.zeros_like(w)
        while True:
            velocity = self.beta * velocity + objective.smooth_gradient(w)
            if objective.has_l1:
                before = w
                w = objective.shrink(w - self.learning_rate * velocity, self.learning_rate)
                velocity = (before - w) / self.learning_rate  # of the step that was taken
            else:
                w = w - self.learning_rate * velocity
            yield w


@dataclass(frozen=True)
class Adam(FirstOrder):
    """A moving average of the gradient, divided by its root mean square, weight by weight."""

    beta1: float = 0.9
    beta2: float = 0.999

    @proximal
    @vectorised
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        m = v = np.zeros_like(w)
        for t in count(1):
            g = objective.smooth_gradient(w)
            m = self.beta1 * m + (1 - self.beta1) * g
            v = self.beta2 * v + (1 - self.beta2) * g**2
            mean, rms = m / (1 - self.beta1**t), np.sqrt(v / (1 - self.beta2**t)) + 1e-8
            w = w - self.learning_rate * mean / rms
            if objective.has_l1:
                w = objective.shrink(w, self.learning_rate / rms)
            yield w


@dataclass(frozen=True)
class Newton:
    """Step to the stationary point of the quadratic approximation.

    That point may be a maximum, or far beyond where the approximation holds. So by default the
    step is made a descent direction, and halved until the loss falls. `line_search=False` does
    neither.
    """

    line_search: bool = True
    needs_curvature = True

    @proximal
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            if objective.has_l1:
                step, decrement = proximal_newton_step(objective, w)
            else:
                step, decrement = newton_step(objective, w, self.line_search)  # H⁻¹g
            w = backtrack(objective, w, step, decrement) if self.line_search else w - step
            yield w


def newton_step(objective: Objective, w: Vector, descend: bool) -> tuple[Vector, float]:
    """What to subtract from w, and the decrease that the gradient predicts for that."""
    quadratic = objective.quadratic_model(w)
    return quadratic.descent_step() if descend else quadratic.newton_step(), quadratic.decrement


def proximal_newton_step(objective: Objective, w: Vector) -> tuple[Vector, float]:
    """Likewise, to the minimum of the quadratic approximation plus the L1 term."""
    g, H, T = objective.whitened_derivatives(w)
    if not (np.isfinite(g).all() and np.isfinite(H).all()):
        return w * np.nan, np.nan
    z, l1 = w / np.diag(T), objective.l1_weights * np.diag(T)  # in the whitened basis
    z_next = lasso(g, positive_definite(H), l1, z)
    decrement = g @ (z - z_next) + l1 @ (np.abs(z) - np.abs(z_next))
    step, biases = np.where((z_next == 0) & (l1 > 0), w, T @ (z - z_next)), l1 == 0
    if objective.loss.shift_invariant:  # moving all the biases equally would do nothing
        step[biases] -= step[biases].mean()
    return step, float(decrement)


def backtrack(objective: Objective, w: Vector, step: Vector, decrement: float) -> Vector:
    """A backtracking line search: halve the step until it meets the Armijo condition."""
    before = objective.value(w)
    for halvings in interruptible(range(60)):
        size = 0.5**halvings
        if objective.value(w - size * step) <= before - 1e-4 * size * decrement + 1e-15:
            return w - size * step
    return w


def reweighted_least_squares(objective: Objective, w: Vector) -> Vector:
    """Regress the working targets s − ℓ′/ℓ″ on the features, counting each point ℓ″ times.

    For a convex loss with no penalty, the answer is where a full Newton step from w lands.
    """
    s, y = objective.scores(w), objective.y
    root = np.sqrt(np.maximum(objective.loss.curvature(s, y), 1e-300))
    scaled_targets = root * s - objective.loss.slope(s, y) / root
    return np.linalg.lstsq(root * objective.X, scaled_targets[:, 0])[0]


@dataclass(frozen=True)
class Perceptron:
    """Pick a point on the wrong side and add y·x to the weights. Stop when there is none."""

    seed: int = 0
    mistake_driven = True

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        if objective.data.k > 2 or not objective.linear:
            raise DataError("The perceptron rule needs two classes and a linear model.")
        if objective.weighted:
            raise DataError(
                "The perceptron rule corrects all mistakes alike: it has no class weights."
            )
        random = np.random.RandomState(self.seed)
        X, y = objective.X, objective.y[:, 0]
        while len(wrong := np.flatnonzero(y * (X @ w) <= 0)):
            i = wrong[int(random.rand() * len(wrong))]
            w = w + y[i] * X[i]
            yield w
