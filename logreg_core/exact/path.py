"""The optimum itself: as a run of one step, and as a path while the penalty changes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.exact.minima import local_minimum, optimum
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_core.objective import Objective
from logreg_core.traits import proximal


@dataclass(frozen=True)
class Exact:
    """Go straight to the lowest point, wherever the start is."""

    exact = True

    @proximal
    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        if not objective.linear:
            raise DataError("A network has many local minima, so it has no exact optimum to go to.")
        yield optimum(objective)


def penalty_path(objective: Objective, strengths: ArrayLike, l1_ratio: float = 1.0) -> Matrix:
    """The optimum for each strength λ, with l1 = λ·l1_ratio and l2 the rest of λ.

    It works from the strongest to the weakest. For a convex objective, each search starts
    where the last one ended.
    """
    each = np.asarray(strengths, dtype=float)
    if each.ndim != 1 or not ((each > 0) & (each < np.inf)).all():
        raise DataError("A path needs a list of strengths, each above 0.")
    if not 0 <= l1_ratio <= 1:
        raise DataError(f"L1's share of the penalty must lie from 0 to 1, not {l1_ratio}.")
    if not objective.linear:
        raise DataError("A network has many local minima, and no one path.")
    w = objective.start()
    path = np.empty((len(each), len(w)))
    for i in interruptible(np.argsort(-each)):
        penalised = objective.but(l1=each[i] * l1_ratio, l2=each[i] * (1 - l1_ratio))
        w = path[i] = local_minimum(penalised, w) if objective.convex else optimum(penalised)
    return path
