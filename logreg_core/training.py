"""The one training loop."""

import math
from dataclasses import replace
from itertools import islice
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Vector, in_batches
from logreg_core.caching import cached
from logreg_core.checkpoints import interruptible
from logreg_core.diagnosis.ill_posed import VAST_SCORE, abyss, blow_up_level
from logreg_core.diagnosis.outcomes import Outcome, read_outcome
from logreg_core.diagnosis.trajectory import Trajectory
from logreg_core.errors import DataError
from logreg_core.objective import Objective
from logreg_core.optimizers import FirstOrder, Optimizer, has_trait, update_rule


class Run(Trajectory):
    """The weights and the loss at every step, and how it all ended."""

    @cached
    def outcome(self) -> Outcome:
        return read_outcome(self)


def train(
    objective: Objective, optimizer: Optimizer, steps: int = 300, start: ArrayLike | None = None
) -> Run:
    """Take `steps` steps and record each. A run that diverges is cut where its loss blew up."""
    if steps < 0:
        raise DataError(f"The number of steps cannot be negative, as {steps} is.")
    with np.errstate(all="ignore"):  # blowing up is a result, not a fault
        weights = [_checked_start(objective, start)]
        losses = [objective.value(weights[0])]
        floor, ceiling = abyss(losses[0]), blow_up_level(losses[0])
        finite, beyond = np.isfinite(losses[0]), None
        iterates = update_rule(optimizer, objective)(objective, weights[0].copy())
        if iterates is None or isinstance(iterates, np.ndarray):
            raise DataError("An optimizer must yield its weights at each step, not return them.")
        for w in interruptible(islice(iterates, steps if finite else 0)):
            loss = objective.value(w)
            if not math.isfinite(loss):
                finite, beyond = False, np.array(w)
                break
            weights.append(np.array(w))  # a copy, in case the optimizer works in place
            losses.append(loss)
            if loss < floor:
                break
    blew_up = not (finite and floor <= losses[-1] <= ceiling)
    if blew_up and max(losses) > ceiling:
        end = 1 + int(np.argmax(np.array(losses) > ceiling))
        weights, losses, beyond = weights[:end], losses[:end], None
    return Run(objective, optimizer, np.array(weights), np.array(losses), blew_up, beyond)


def sweep_rates(run: Run, rates: Vector, steps: int) -> Vector:
    """The final loss of this run at each of other learning rates; inf where it blows up."""
    if not has_trait(run.optimizer, "has_rate"):
        raise DataError("This optimizer has no learning rate to sweep.")

    def final_losses(some: Vector) -> Vector:
        optimizer = replace(cast(FirstOrder, run.optimizer), learning_rate=some[:, None])
        starts = np.tile(run.weights[0], (len(some), 1))
        iterates = update_rule(optimizer, run.objective)(run.objective, starts)
        *_, ends = starts, *interruptible(islice(iterates, steps))
        return run.objective.values(ends)

    with np.errstate(all="ignore"):
        final = in_batches(final_losses, rates, run.objective.size)
    return np.where(final <= blow_up_level(run.losses[0]), final, np.inf)


def _checked_start(objective: Objective, start: ArrayLike | None) -> Vector:
    usual = objective.start()
    w = usual if start is None else np.array(start, dtype=float)
    if w.shape != usual.shape:
        raise DataError(f"The start needs {len(usual)} numbers, bias last, not shape {w.shape}.")
    vast = not np.abs(objective.scores(w)).max() < VAST_SCORE
    if not np.isfinite(w).all() or (vast and not np.isfinite(objective.value(w))):
        raise DataError("The start must be finite, and small enough for its loss to be finite.")
    return w
