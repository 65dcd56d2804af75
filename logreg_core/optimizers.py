"""Optimizers: each yields the weights after one step, then after the next, and so on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal, Protocol

import numpy as np

from logreg_core.arrays import Array, Vector
from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.objective import Objective
from logreg_core.parabola import Parabola


class Optimizer(Protocol):
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]: ...


Trait = Literal[
    "has_rate",  # it is a `FirstOrder`, with a learning rate
    "has_stable_limit",  # it settles at a minimum only if its rate is below 2 / λmax there
    "stochastic",  # it steps on a random `batch` of rows, and its rate may `decay`
    "needs_curvature",  # it uses the Hessian
    "mistake_driven",  # it learns from wrong points alone, and stops when there are none
]


def has_trait(optimizer: object, trait: Trait) -> bool:
    """An optimizer has the traits that its class declares, and no others."""
    return bool(getattr(optimizer, trait, False))


@dataclass(frozen=True)
class FirstOrder:
    """What the gradient methods share. A column of rates runs a stack of weights side by side."""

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

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            w = w - self.learning_rate * objective.gradient(w)
            yield w


@dataclass(frozen=True)
class StochasticDescent(FirstOrder):
    """Descent on a few rows, drawn with replacement. With `decay`, step 20 has half the rate."""

    batch: int = 1
    decay: bool = False
    seed: int = 0
    stochastic = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.batch < 1:
            raise DataError(f"A batch needs at least one row, not {self.batch}.")

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        random = np.random.RandomState(self.seed)
        for i in count():
            rows = random.randint(objective.data.n, size=self.batch)
            slowing = 1 + i / 20 if self.decay else 1
            w = w - self.learning_rate / slowing * objective.gradient(w, rows)
            yield w


@dataclass(frozen=True)
class Momentum(FirstOrder):
    """The heavy ball: each step keeps a share `beta` of the one before."""

    beta: float = 0.9

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        velocity = np.zeros_like(w)
        while True:
            velocity = self.beta * velocity + objective.gradient(w)
            w = w - self.learning_rate * velocity
            yield w


@dataclass(frozen=True)
class Adam(FirstOrder):
    """A running mean of the gradient, divided by its running size, weight by weight."""

    beta1: float = 0.9
    beta2: float = 0.999

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        m = v = np.zeros_like(w)
        for t in count(1):
            g = objective.gradient(w)
            m = self.beta1 * m + (1 - self.beta1) * g
            v = self.beta2 * v + (1 - self.beta2) * g**2
            mean, size = m / (1 - self.beta1**t), np.sqrt(v / (1 - self.beta2**t))
            w = w - self.learning_rate * mean / (size + 1e-8)
            yield w


@dataclass(frozen=True)
class Newton:
    """Jump to the flat point of the local parabola.

    That point may be a maximum, or far beyond where the parabola fits. So by default the step
    is turned downhill and halved until the loss falls. `line_search=False` does neither.
    """

    line_search: bool = True
    needs_curvature = True

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            parabola = objective.parabola(w)
            if self.line_search:
                w = backtrack(objective, w, parabola)
            else:
                w = w - parabola.newton_step()  # H⁻¹g
            yield w


def backtrack(objective: Objective, w: Vector, parabola: Parabola) -> Vector:
    """Halve the downhill step until the loss falls by a fair part of what its slope promises."""
    before, step, slope = objective.value(w), parabola.downhill_step(), parabola.decrement
    for halvings in interruptible(range(60)):
        size = 0.5**halvings
        if objective.value(w - size * step) <= before - 1e-4 * size * slope + 1e-15:
            return w - size * step
    return w


@dataclass(frozen=True)
class Perceptron:
    """Pick a point on the wrong side and add y·x to the weights. Stop when there is none."""

    seed: int = 0
    mistake_driven = True

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        if objective.data.k > 2 or not objective.linear:
            raise DataError("The perceptron rule needs two classes and a linear model.")
        random = np.random.RandomState(self.seed)
        X, y = objective.X, objective.y[:, 0]
        while len(wrong := np.flatnonzero(y * (X @ w) <= 0)):
            i = wrong[int(random.rand() * len(wrong))]
            w = w + y[i] * X[i]
            yield w
