"""Two-dimensional slices of a loss with three weights.

A slice gives each (w1, w2) a bias. A path leaves any flat slice, so its shadow on one can seem
to climb while the true loss falls. We take the simplest slice on which that does not happen.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg_core.numerics.arrays import Matrix, Vector, with_ones
from logreg_core.objective import Objective

#: A false climb of less than this fraction of the path's range of heights cannot be seen.
UNSEEN = 0.01


@dataclass(frozen=True, eq=False)
class Slice:
    """bias = plane·(w1, w2, 1), bent if need be to pass through the rows of `through`."""

    plane: Vector
    through: Matrix | None = None

    def lift(self, points: Matrix) -> Matrix:
        """The full weights at each (w1, w2)."""
        bias = with_ones(points) @ self.plane
        if self.through is not None:
            off_plane = self.through[:, 2] - with_ones(self.through[:, :2]) @ self.plane
            across, up = (points[:, None, j] - self.through[:, j] for j in (0, 1))
            nearness = (across**2 + up**2 + 1e-30) ** -2.0
            bias += nearness @ off_plane / nearness.sum(axis=1)
        return np.column_stack([points, bias])

    def heights(self, objective: Objective, points: Matrix) -> Vector:
        with np.errstate(all="ignore"):
            return objective.values(self.lift(points))


def best_slice(objective: Objective, paths: Sequence[Matrix], bias: float) -> Slice:
    """The slice at a fixed `bias` if the paths look right on it; else tilted; else bent."""
    paths = [_sample_steps(path) for path in paths]
    visited = np.vstack(paths)
    insisting = np.vstack([visited, *(np.tile(path[-1], (1000, 1)) for path in paths)])
    plane = np.linalg.lstsq(with_ones(insisting[:, :2]), insisting[:, 2], rcond=1e-6)[0].round(2)
    for flat in (Slice(np.array([0, 0, bias])), Slice(plane)):
        if all(_is_consistent(objective, flat, path) for path in paths):
            return flat
    return Slice(plane, through=visited)


@np.errstate(all="ignore")
def _is_consistent(objective: Objective, cut: Slice, path: Matrix) -> bool:
    """The path ends at its true height, and nowhere seems to climb while it falls."""
    true, seen = objective.value(path[-1]), cut.heights(objective, path[-1:, :2])[0]
    return bool(
        abs(seen - true) <= 0.02 * abs(true) + 1e-3 and false_climb(objective, cut, path) <= UNSEEN
    )


@np.errstate(all="ignore")
def false_climb(objective: Objective, cut: Slice, path: Matrix) -> float:
    """The most that the path seems to climb during a descent, as a fraction of its whole range.

    Heights are compared by their logarithms, as they are drawn.
    """
    true, seen = objective.values(path), cut.heights(objective, path[:, :2])
    seen = np.log(seen - seen.min(initial=0) + 1e-3)
    worst, lowest = 0.0, seen[0]
    for i in range(1, len(path)):
        lowest = min(lowest, seen[i]) if true[i] <= true[i - 1] else seen[i]
        worst = max(worst, seen[i] - lowest)
    return float(worst / max(np.ptp(seen), 0.1))


def _sample_steps(path: Matrix) -> Matrix:
    """Every early step, where a path moves fast, and fewer of the later ones."""
    return path.take(np.unique(np.geomspace(1, len(path), 60).round().astype(int) - 1), axis=0)
