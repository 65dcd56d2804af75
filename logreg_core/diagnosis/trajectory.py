"""The record that training leaves, and what can be measured along it."""

from dataclasses import dataclass

import numpy as np

from logreg_core.arrays import Matrix, Vector, in_batches
from logreg_core.caching import cached
from logreg_core.diagnosis.minima import CLEARLY_LOWER, CLOSE, lowest_known
from logreg_core.objective import Objective
from logreg_core.optimizers import Optimizer


@dataclass(frozen=True, eq=False)
class Trajectory:
    """Row i of `weights` and `losses` is the state after i steps; row 0 is the start."""

    objective: Objective
    optimizer: Optimizer
    weights: Matrix
    losses: Vector
    blew_up: bool = False
    #: Where the next step went, if the loss there was not finite.
    beyond: Vector | None = None

    @property
    def steps(self) -> int:
        return len(self.losses) - 1

    @property
    def close(self) -> float:
        return CLOSE * self.objective.loss.unit

    @property
    def clearly_lower(self) -> float:
        return CLEARLY_LOWER * self.objective.loss.unit

    @cached
    def gaps(self) -> Vector:
        """How far each loss is above the lowest that this objective is known to reach."""
        return self.losses - lowest_known(self.objective, self.weights[self.losses.argmin()])

    @cached
    def gradient_lengths(self) -> Vector:
        with np.errstate(over="ignore", invalid="ignore"):
            gradients = in_batches(self.objective.gradient, self.weights, self.objective.size)
        lengths: Vector = np.hypot.reduce(gradients, axis=1)
        return lengths

    @cached
    def weight_lengths(self) -> Vector:
        """‖w‖ without the bias: how sharply the probability changes across the boundary."""
        lengths: Vector = np.hypot.reduce(self.weights * self.objective.penalised, axis=1)
        return lengths
