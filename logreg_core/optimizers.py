"""Optimizers: each yields the weights after one step, then after the next, and so on.

No gradient step lands exactly on L1's corner, so with that penalty `proximal_iterates` is used: it
steps on the smooth part, and then shrinks the weights.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal, Protocol

import numpy as np

from logreg_core.arrays import Array, Vector
from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.objective import Objective
from logreg_core.parabola import FLATTEST, Parabola
from logreg_core.penalties import lasso


class Optimizer(Protocol):
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]: ...


Trait = Literal[
    "has_rate",  # it is a `FirstOrder`, with a learning rate
    "has_stable_limit",  # it settles at a minimum only if its rate is below 2 / λmax there
    "stochastic",  # it steps on a random `batch` of rows, and its rate may `decay`
    "needs_curvature",  # it uses the Hessian
    "mistake_driven",  # it learns from wrong points alone, and stops when there are none
    "exact",  # it goes to the optimum in one step
]


def has_trait(optimizer: object, trait: Trait) -> bool:
    """An optimizer has the traits that its class declares, and no others."""
    return bool(getattr(optimizer, trait, False))


def is_proximal(kind: type) -> bool:
    """Whether it has steps for L1. A parent's will not do, if the child's usual steps differ."""
    own = (vars(each) for each in kind.__mro__)
    names = next((each for each in own if {"iterates", "proximal_iterates"} & each.keys()), None)
    return names is not None and "proximal_iterates" in names


def update_rule(
    optimizer: Optimizer, objective: Objective
) -> Callable[[Objective, Vector], Iterator[Vector]]:
    """The method by which this optimizer trains this objective."""
    if not objective.sparse:
        return optimizer.iterates
    if not is_proximal(type(optimizer)):
        raise DataError(
            f"{type(optimizer).__name__} has no step for an L1 penalty, so it would not reach "
            "exact zeros. Use another optimizer, or give it a proximal_iterates method that calls "
            "objective.shrink(w, rate) after each step along objective.smooth_gradient(w)."
        )
    return optimizer.proximal_iterates  # type: ignore[attr-defined, no-any-return]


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

    def proximal_iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            w = w - self.learning_rate * objective.smooth_gradient(w)
            w = objective.shrink(w, self.learning_rate)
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

    def proximal_iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        # Any one batch would knock a weight off zero, so the sum of all steps is shrunk.
        random, unshrunk, rates = np.random.RandomState(self.seed), w, 0 * self.learning_rate
        for i in count():
            rows = random.randint(objective.data.n, size=self.batch)
            rate = self.learning_rate / (1 + i / 20 if self.decay else 1)
            unshrunk, rates = unshrunk - rate * objective.smooth_gradient(w, rows), rates + rate
            w = objective.shrink(unshrunk, rates)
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

    def proximal_iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        before = w
        while True:
            step = self.beta * (w - before) - self.learning_rate * objective.smooth_gradient(w)
            before, w = w, objective.shrink(w + step, self.learning_rate)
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

    def proximal_iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        m = v = np.zeros_like(w)
        for t in count(1):
            g = objective.smooth_gradient(w)
            m = self.beta1 * m + (1 - self.beta1) * g
            v = self.beta2 * v + (1 - self.beta2) * g**2
            rates = self.learning_rate / (np.sqrt(v / (1 - self.beta2**t)) + 1e-8)
            w = objective.shrink(w - rates * m / (1 - self.beta1**t), rates)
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
                w = backtrack(objective, w, parabola.downhill_step(), parabola.decrement)
            else:
                w = w - parabola.newton_step()  # H⁻¹g
            yield w

    def proximal_iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            step, slope = lasso_step(objective, w)  # to the bottom of the parabola plus L1
            w = backtrack(objective, w, step, slope) if self.line_search else w - step
            yield w


def lasso_step(objective: Objective, w: Vector) -> tuple[Vector, float]:
    """What to subtract from w, and the fall that its slope promises. Curvatures count by size."""
    g, H, T = objective.quadratic(w)
    if not (np.isfinite(g).all() and np.isfinite(H).all()):  # there is no parabola to go by
        return w * np.nan, np.nan
    parabola = Parabola.of(g, H, basis=np.eye(len(g)))
    axes, sizes = parabola.directions, np.abs(parabola.curvatures)
    sizes = np.maximum(sizes, FLATTEST * max(1, sizes.max()))
    here, corners = w / np.diag(T), objective.corners * np.diag(T)
    there = lasso(g, axes * sizes @ axes.T, corners, here)
    slope = g @ (here - there) + corners @ (np.abs(here) - np.abs(there))
    step, biases = np.where((there == 0) & (corners > 0), w, T @ (here - there)), corners == 0
    if objective.loss.shift_invariant:  # moving all the biases alike would do nothing
        step[biases] -= step[biases].mean()
    return step, float(slope)


def backtrack(objective: Objective, w: Vector, step: Vector, slope: float) -> Vector:
    """Halve the downhill step until the loss falls by a fair part of what its slope promises."""
    before = objective.value(w)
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
