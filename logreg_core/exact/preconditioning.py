"""Coordinates in which neither units, nor origins, nor a few outliers cost any digits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logreg_core.checkpoints import checkpoint
from logreg_core.errors import DataError
from logreg_core.exact.roots import triangular_root
from logreg_core.features import Scaling
from logreg_core.numerics.arrays import Indices, Matrix, Vector
from logreg_core.numerics.caching import cached
from logreg_core.numerics.whitening import ROUNDING, is_constant

#: Beyond this many typical deviations from the median, a point's square may overflow.
FARTHEST = 1e100


def some_rows(n: int, size: int) -> Indices | slice:
    """About `size` of n rows, the same each time; or all of them, if that is not many more."""
    return np.random.default_rng(0).integers(n, size=size) if n > 2 * size else slice(None)


@dataclass(frozen=True)
class Frame:
    """Points measured from their median, in typical deviations, with the bias's 1 appended.

    A mean and a standard deviation would not do: one far point drags both along, and squeezes
    all the other points into their last digits.
    """

    scaling: Scaling
    rows: Matrix
    #: The length of each row.
    lengths: Vector
    #: Without one, the points are measured from the origin, and have 0 in place of the 1.
    intercept: bool = True

    @classmethod
    def of(cls, X: Matrix, intercept: bool = True) -> "Frame":
        checkpoint(500.0 * X.size)
        some = X[some_rows(len(X), 500)]
        centre = np.sort(some, axis=0)[len(some) // 2] * intercept
        rows = np.full((len(X), X.shape[1] + 1), float(intercept))
        with np.errstate(over="ignore", invalid="ignore"):
            scale = _typical_deviation(some, centre)
            if (unseen := np.isinf(scale)).any():  # constant, or else rarely anything else
                rare = X[:, unseen]
                constant = np.logical_and(is_constant(rare), intercept)
                scale[unseen] = np.where(constant, np.inf, _typical_deviation(rare, centre[unseen]))
            np.subtract(X, centre, out=rows[:, :-1])
            rows /= np.append(scale, 1)
            lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
        if not lengths.max() < FARTHEST:
            raise DataError(f"Row {lengths.argmax() + 1} is too far from the rest to compute with.")
        return cls(Scaling(centre, scale), rows, np.where(lengths, lengths, 1), intercept)

    @property
    def constant(self) -> NDArray[np.bool_]:
        """Which features never vary."""
        return np.isinf(self.scaling.scale)

    @property
    def basis(self) -> Matrix:
        """Directions for the weights, along which the rows (cut to length 1) are uncorrelated."""
        return self._directions[0]

    @property
    def rank(self) -> int:
        """How many of the columns, the bias's included, are not determined by the others."""
        return int(self.basis.shape[1])

    @property
    def idle(self) -> Matrix:
        """Directions for the weights of the varying features, along which no score changes."""
        return self._directions[1]

    @property
    def undetermined(self) -> NDArray[np.bool_]:
        """Which features' weights can be traded against others with no change in a score."""
        return np.asarray(np.linalg.norm(self.idle[:-1], axis=1) > 1e-6)

    @property
    def aliased(self) -> list[int]:
        """The features that the bias and earlier features determine, which R would drop."""
        idle, found = self.idle, []
        for j in np.flatnonzero(self.undetermined)[::-1].tolist():
            if (size := np.linalg.norm(idle[j])) > 1e-6:
                # Fixing this weight at 0 uses up one of the idle directions.
                idle = idle - np.outer(idle @ idle[j], idle[j] / size**2)
                found.append(j)
        return found[::-1]

    @cached
    def _directions(self) -> tuple[Matrix, Matrix]:
        """The directions that change some score, and those that change none."""
        varying = np.append(~self.constant, self.intercept)
        checkpoint()
        units = self.rows / self.lengths[:, None]
        spread, axes = _principal_axes(units if varying.all() else units[:, varying])
        # A column far from 0 carries more rounding error, which must not be mistaken for a
        # direction.
        offset = np.append(np.abs(self.scaling.centre) / self.scaling.scale, 0)[varying]
        real = spread > 1e-12 + 4 * ROUNDING * (offset @ np.abs(axes)) / np.sqrt(len(offset))
        real[0] = True
        directions = np.eye(len(varying))[:, varying] @ axes
        return directions[:, real] / spread[real], directions[:, ~real]


def _typical_deviation(X: Matrix, centre: Vector) -> Vector:
    """Each column's median distance from its centre, among the points that are not on it."""
    distances = np.abs(X - centre)
    apart = distances > ROUNDING * np.abs(centre)
    ordered = np.sort(np.where(apart, distances, np.inf), axis=0)
    middle: Vector = ordered[np.maximum(apart.sum(axis=0) - 1, 0) // 2, np.arange(X.shape[1])]
    return middle


def _principal_axes(rows: Matrix) -> tuple[Vector, Matrix]:
    """The root-mean-square size of the rows along each of their axes, largest first."""
    squares, axes = np.linalg.eigh(rows.T @ rows / len(rows))
    if squares[0] > 1e-8:
        return np.sqrt(squares[::-1]), axes[:, ::-1]
    # Squaring has lost the small sizes in rounding. QR is slower, but does not square.
    _, sizes, transposed = np.linalg.svd(triangular_root(rows) / np.sqrt(len(rows)))
    return np.pad(sizes, (0, len(transposed) - len(sizes))), transposed.T
