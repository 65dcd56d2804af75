"""The training loop, and the record that it leaves."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import NUMBERS_PER_BATCH, Array, Matrix, Vector, in_batches
from logreg_core.numerics.caching import cached
from logreg_core.objective import Objective
from logreg_core.optimizers import FirstOrder, Optimizer
from logreg_core.traits import has_trait, is_proximal, is_vectorised

if TYPE_CHECKING:
    from logreg_core.diagnosis.outcomes import Outcome

#: With scores above this, an overflow is due to the weights and not to the loss.
HUGE_SCORE = 1e100


@np.errstate(all="ignore")  # overflow is how a run diverges, and is a result
def train(
    objective: Objective,
    optimizer: Optimizer,
    steps: int = 300,
    start: ArrayLike | None = None,
    tolerance: float | None = None,
) -> "Run":
    """Take `steps` steps, or stop once one moves the weights by less than `tolerance`."""
    check_training(objective, optimizer, steps, tolerance)
    w = initial_weights(objective, start)
    weights, losses = [w[None]], [objective.values(w[None])]
    first_loss = losses[0][0]
    iterates = _iterates(optimizer, objective, w, steps if math.isfinite(first_loss) else 0)
    for block in _blocks(iterates, len(w), 1 if tolerance else _block_size(objective, optimizer)):
        weights.append(block)
        losses.append(objective.values(block))
        if tolerance and step_norm(weights[-2][-1], block[-1]) < tolerance:
            break
        if not _in_range(losses[-1][-1], first_loss):
            break
    return record_run(objective, optimizer, np.vstack(weights), np.hstack(losses), tolerance)


def step_norm(before: Array, after: Array) -> Array:
    """How far the weights moved, in Euclidean norm."""
    norm: Array = np.linalg.norm(after - before, axis=-1)
    return norm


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
    #: The one that `train` was given.
    tolerance: float | None = None

    @property
    def steps(self) -> int:
        return len(self.losses) - 1

    @property
    def epochs(self) -> float:
        """How many passes over the data its steps add up to."""
        if has_trait(self.optimizer, "stochastic") and not has_trait(self.optimizer, "shuffle"):
            return self.steps * int(getattr(self.optimizer, "batch", 1)) / self.objective.data.n
        return self.steps

    @property
    def met_tolerance(self) -> bool:
        """Whether it stopped because its last step was shorter than the tolerance."""
        if self.blew_up or not (self.tolerance and self.steps):
            return False
        return bool(step_norm(*self.weights[-2:]) < self.tolerance)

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


def initial_weights(objective: Objective, start: ArrayLike | None) -> Vector:
    default = objective.start()
    w = default if start is None else np.array(start, dtype=float)
    if w.shape != default.shape:
        raise DataError(f"The start needs {len(default)} numbers, bias last, not shape {w.shape}.")
    huge = not np.abs(objective.scores(w)).max() < HUGE_SCORE
    if not np.isfinite(w).all() or (huge and not np.isfinite(objective.value(w))):
        raise DataError("The start must be finite, and small enough for its loss to be finite.")
    return w


def check_training(
    objective: Objective, optimizer: Optimizer, steps: int, tolerance: float | None
) -> None:
    if tolerance is not None and not 0 <= tolerance < math.inf:
        raise DataError(f"The tolerance must be a number from 0 up, not {tolerance}.")
    if steps < 0:
        raise DataError(f"The number of steps cannot be negative, as {steps} is.")
    if objective.has_l1 and not is_proximal(optimizer):
        raise DataError(
            f"{type(optimizer).__name__} has no proximal step, so with L1 it would not reach exact "
            "zeros. Use another optimizer; or step along objective.smooth_gradient(w), then call "
            "objective.shrink(w, rate), and mark iterates with @proximal."
        )


def _iterates(
    optimizer: Optimizer, objective: Objective, w: Vector, steps: int
) -> Iterator[Vector]:
    iterates = optimizer.iterates(objective, w.copy())
    if iterates is None or isinstance(iterates, np.ndarray):
        raise DataError("An optimizer must yield its weights at each step, not return them.")
    return iter(interruptible(islice(iterates, steps)))


def _block_size(objective: Objective, optimizer: Optimizer) -> int:
    """Losses are quicker to compute for many steps at once.

    A vectorised optimizer carries on harmlessly after an overflow, so it can wait for them.
    """
    if not is_vectorised(optimizer) or has_trait(optimizer, "shuffle"):
        return 1
    return max(1, NUMBERS_PER_BATCH // max(objective.size, objective.X.size // 10))


def _blocks(iterates: Iterator[Vector], d: int, size: int) -> Iterator[Matrix]:
    """Each holds a copy of the next few iterates, so an optimizer may work in place."""
    while len(block := np.fromiter(islice(iterates, size), (float, (d,)))):
        yield block


def _in_range(loss: float | Vector, first_loss: float) -> NDArray[np.bool_]:
    return np.logical_and(lower_limit(first_loss) <= loss, loss < math.inf)


def record_run(
    objective: Objective,
    optimizer: Optimizer,
    weights: Matrix,
    losses: Vector,
    tolerance: float | None,
) -> Run:
    """One that diverged ends where its loss first passed the upper limit, or was last finite."""
    outside = np.flatnonzero(~_in_range(losses, losses[0]))
    if not len(outside) and losses[-1] <= upper_limit(losses[0]):
        return Run(objective, optimizer, weights, losses, tolerance=tolerance)
    end, nonfinite_iterate = (outside[0] + 1 if len(outside) else len(losses)), None
    if end > 1 and not math.isfinite(losses[end - 1]):
        end, nonfinite_iterate = end - 1, weights[end - 1]
    if len(above := np.flatnonzero(losses[:end] > upper_limit(losses[0]))):
        end, nonfinite_iterate = above[0] + 1, None
    return Run(
        objective, optimizer, weights[:end], losses[:end], True, nonfinite_iterate, tolerance
    )
