"""The training loop, and the record that it leaves."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Matrix, Vector, in_batches
from logreg_core.numerics.caching import cached
from logreg_core.objective import Objective
from logreg_core.optimizers import FirstOrder, Optimizer
from logreg_core.traits import has_trait, is_proximal

if TYPE_CHECKING:
    from logreg_core.diagnosis.outcomes import Outcome

#: With scores above this, an overflow is due to the weights and not to the loss.
HUGE_SCORE = 1e100


@np.errstate(all="ignore")  # overflow is how a run diverges, and is a result
def train(
    objective: Objective, optimizer: Optimizer, steps: int = 300, start: ArrayLike | None = None
) -> "Run":
    """Take `steps` steps, and record the weights and the loss after each."""
    w = _initial_weights(objective, start)
    weights, losses = [w], [objective.value(w)]
    for w in _iterates(optimizer, objective, weights[0], steps):
        weights.append(np.array(w))  # a copy, in case the optimizer works in place
        losses.append(objective.value(w))
        if not lower_limit(losses[0]) <= losses[-1] < math.inf:
            break
    return _truncated_if_diverged(Run(objective, optimizer, np.array(weights), np.array(losses)))


@dataclass(frozen=True, eq=False)
class Run:
    """Row i of `weights` and `losses` is the state after i steps; row 0 is the start."""

    objective: Objective
    optimizer: Optimizer
    weights: Matrix
    losses: Vector
    #: Whether the loss overflowed or left its limits, so that the run is truncated.
    blew_up: bool = False
    #: The weights after one more step, if the loss was not finite there.
    nonfinite_iterate: Vector | None = None

    @property
    def steps(self) -> int:
        return len(self.losses) - 1

    @cached
    def gradient_lengths(self) -> Vector:
        """The gradient norm at each step."""
        with np.errstate(over="ignore", invalid="ignore"):
            gradients = in_batches(self.objective.gradient, self.weights, self.objective.size)
        lengths: Vector = np.hypot.reduce(gradients, axis=1)
        return lengths

    @cached
    def weight_lengths(self) -> Vector:
        """‖w‖ without the bias: how sharply the probability changes across the boundary."""
        lengths: Vector = np.hypot.reduce(self.weights * self.objective.penalised, axis=1)
        return lengths

    @cached
    def gaps(self) -> Vector:
        """The suboptimality L − L* at each step, where L* is the lowest loss known."""
        from logreg_core.exact.minima import lowest_known  # loaded on first use

        return self.losses - lowest_known(self.objective, self.weights[self.losses.argmin()])

    @cached
    def outcome(self) -> "Outcome":
        from logreg_core.diagnosis.outcomes import diagnose  # loaded on first use

        return diagnose(self)


def upper_limit(first_loss: float) -> float:
    """A run that ends above this has diverged. One that comes back down had only a spike."""
    return max(1e8, 1000 * first_loss)


def lower_limit(first_loss: float) -> float:
    """A loss that falls below this is taken to be unbounded below."""
    return -1e12 * max(1.0, abs(first_loss))


def sweep_rates(run: Run, rates: Vector, steps: int) -> Vector:
    """The final loss of this run at each of other learning rates; inf where it diverges.

    The rates are trained side by side, so the optimizer must accept a stack of weight vectors.
    """
    if not has_trait(run.optimizer, "has_rate"):
        raise DataError("This optimizer has no learning rate to sweep.")

    def final_losses(some: Vector) -> Vector:
        optimizer = replace(cast(FirstOrder, run.optimizer), learning_rate=some[:, None])
        weights = np.tile(run.weights[0], (len(some), 1))
        for iterate in interruptible(islice(optimizer.iterates(run.objective, weights), steps)):
            weights = iterate
        return run.objective.values(weights)

    with np.errstate(all="ignore"):
        final = in_batches(final_losses, rates, run.objective.size)
    return np.where(final <= upper_limit(run.losses[0]), final, np.inf)


def _initial_weights(objective: Objective, start: ArrayLike | None) -> Vector:
    default = objective.start()
    w = default if start is None else np.array(start, dtype=float)
    if w.shape != default.shape:
        raise DataError(f"The start needs {len(default)} numbers, bias last, not shape {w.shape}.")
    huge = not np.abs(objective.scores(w)).max() < HUGE_SCORE
    if not np.isfinite(w).all() or (huge and not np.isfinite(objective.value(w))):
        raise DataError("The start must be finite, and small enough for its loss to be finite.")
    return w


def _iterates(
    optimizer: Optimizer, objective: Objective, w: Vector, steps: int
) -> Iterable[Vector]:
    """The optimizer's first `steps` iterates; or none, if the loss is undefined at the start."""
    if steps < 0:
        raise DataError(f"The number of steps cannot be negative, as {steps} is.")
    if objective.has_l1 and not is_proximal(optimizer):
        raise DataError(
            f"{type(optimizer).__name__} has no proximal step, so with L1 it would not reach exact "
            "zeros. Use another optimizer; or step along objective.smooth_gradient(w), then call "
            "objective.shrink(w, rate), and mark iterates with @proximal."
        )
    iterates = optimizer.iterates(objective, w.copy())
    if iterates is None or isinstance(iterates, np.ndarray):
        raise DataError("An optimizer must yield its weights at each step, not return them.")
    return interruptible(islice(iterates, steps if math.isfinite(objective.value(w)) else 0))


def _truncated_if_diverged(run: Run) -> Run:
    """Such a run ends where its loss first passed the upper limit, or was last finite."""
    first, last = run.losses[[0, -1]]
    if math.isfinite(last) and lower_limit(first) <= last <= upper_limit(first):
        return run
    end, nonfinite_iterate = len(run.losses), None
    if run.steps and not math.isfinite(last):
        end, nonfinite_iterate = run.steps, run.weights[-1]
    if len(above := np.flatnonzero(run.losses[:end] > upper_limit(first))):
        end, nonfinite_iterate = int(above[0]) + 1, None
    weights, losses = run.weights[:end], run.losses[:end]
    return Run(run.objective, run.optimizer, weights, losses, True, nonfinite_iterate)
