"""Many runs of one experiment, trained at once as a stack of arrays.

A small run spends its time in starting numpy's operations, and a stack shares that cost. Each run
gets the weights that `train` would give it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.models import Linear, Network
from logreg_core.numerics.arrays import NUMBERS_PER_BATCH, Array, Indices, Vector
from logreg_core.objective import Objective
from logreg_core.optimizers import FirstOrder, Optimizer, StochasticDescent
from logreg_core.training import Run, check_training, initial_weights, record_run, step_norm, train
from logreg_core.traits import is_vectorised


@np.errstate(all="ignore")
def train_many(
    objectives: Sequence[Objective],
    optimizers: Sequence[Optimizer],
    steps: int = 300,
    start: ArrayLike | None = None,
    tolerance: float | None = None,
) -> list[Run]:
    """As `train`, for each objective with its optimizer.

    Runs are stacked if they differ only in their points, learning rates and seeds.
    """
    if hasattr(optimizers, "iterates"):
        raise DataError("Give a list with one optimizer for each objective.")
    if len(objectives) != len(optimizers):
        raise DataError(
            f"Give one optimizer for each objective, not {len(optimizers)} for {len(objectives)}."
        )
    pairs = list(zip(objectives, optimizers, strict=True))
    if not (pairs and _can_be_stacked(pairs)):
        return [train(*pair, steps, start, tolerance) for pair in pairs]
    check_training(*pairs[0], steps, tolerance)
    size, runs = stack_size(objectives[0]), []
    for some in (pairs[i : i + size] for i in range(0, len(pairs), size)):
        histories = _weight_histories(some, steps, start, tolerance or 0)
        for (objective, optimizer), weights in zip(interruptible(some), histories, strict=True):
            losses = objective.values(weights)
            runs.append(record_run(objective, optimizer, weights, losses, tolerance))
    return runs


def stack_size(objective: Objective) -> int:
    """How many such objectives are trained at once."""
    return max(1, NUMBERS_PER_BATCH // objective.size)


def _weight_histories(
    pairs: Sequence[tuple[Objective, Any]], steps: int, start: ArrayLike | None, tolerance: float
) -> list[Array]:
    """The stack goes on until every run has stopped. Each is then cut at its own last step."""
    objectives, optimizers = zip(*pairs, strict=True)
    history = [np.array([initial_weights(each, start) for each in objectives])]
    lengths, running = np.ones(len(pairs), int), np.ones(len(pairs), bool)
    iterates = _stacked_optimizer(optimizers).iterates(_StackedObjective(objectives), history[0])
    for w in interruptible(islice(iterates, steps)):
        lengths += running
        running &= step_norm(history[-1], w) >= tolerance  # which is false after an overflow too
        history.append(w.copy())
        if not running.any():
            break
    by_run = np.stack(history, axis=1)
    return [weights[:length] for weights, length in zip(by_run, lengths, strict=True)]


class _StackedObjective(Objective):
    """Its arrays have a first axis with an entry for each objective. It gives only gradients."""

    def __init__(self, objectives: Sequence[Objective]) -> None:
        vars(self).update(vars(objectives[0]))
        self.X, self.y, self.sample_weights = (
            np.stack([getattr(each, name) for each in objectives])
            for name in ("X", "y", "sample_weights")
        )
        self.weighted = any(each.weighted for each in objectives)
        self._each = np.arange(len(objectives))[:, None]

    def smooth_gradient(self, w: ArrayLike, rows: Indices | None = None) -> Array:
        """`rows` has a column for each objective."""
        index = None if rows is None else (self._each, rows.T)
        return super().smooth_gradient(w, cast(Indices | None, index))


@dataclass(frozen=True)
class _StackedDescent(StochasticDescent):
    members: Sequence[StochasticDescent] = ()

    def rows_of_each_step(self, n: int) -> Iterator[Indices]:
        """A column for each member, from its own seed."""
        draws = zip(*(each.rows_of_each_step(n) for each in self.members), strict=True)
        return (np.array(rows).T for rows in draws)


def _stacked_optimizer(optimizers: Sequence[Any]) -> FirstOrder:
    rates: Vector = np.array([[each.learning_rate] for each in optimizers])
    first: FirstOrder = replace(optimizers[0], learning_rate=rates)
    if type(first) is StochasticDescent:
        return _StackedDescent(**vars(first), members=optimizers)
    return first


def _can_be_stacked(pairs: Sequence[tuple[Objective, Optimizer]]) -> bool:
    def shared(objective: Objective, optimizer: Optimizer) -> tuple[object, ...]:
        own = {"learning_rate", *["seed"] * (type(optimizer) is StochasticDescent)}
        settings = {name: x for name, x in vars(optimizer).items() if name not in own}
        problem = (objective.loss, objective.l1, objective.l2, type(objective.model))
        return *problem, objective.X.shape, objective.size, type(optimizer), settings

    objective, optimizer = pairs[0]
    if not (is_vectorised(optimizer) and type(objective.model) in (Linear, Network)):
        return False
    return all(shared(*pair) == shared(objective, optimizer) for pair in pairs)
