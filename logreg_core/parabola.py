"""The parabola that matches an objective's slope and curvature at one point."""

from dataclasses import dataclass

import numpy as np

from logreg_core.arrays import Matrix, Vector

FLATTEST = 1e-12


@dataclass(frozen=True)
class Parabola:
    """A quadratic, taken apart into independent one-dimensional parabolas.

    Along column i of `directions` it has slope `slopes[i]` and curvature `curvatures[i]`.
    """

    directions: Matrix
    slopes: Vector
    curvatures: Vector

    @classmethod
    def of(cls, g: Vector, H: Matrix, basis: Matrix) -> "Parabola":
        """From the gradient and Hessian with respect to the columns of `basis`."""
        if not np.isfinite(H).all():  # there is none, and no step to take
            return cls(basis, g * np.nan, np.full(len(g), np.nan))
        curvatures, axes = np.linalg.eigh(H)
        return cls(basis @ axes, axes.T @ g, curvatures)

    def newton_step(self) -> Vector:
        """H⁻¹g. A floor on the curvatures' size keeps it finite when H is singular."""
        return self.directions @ (self.slopes / np.copysign(self._sizes, self.curvatures))

    def downhill_step(self) -> Vector:
        """|H|⁻¹g: Newton's step, turned round wherever it would climb to a maximum."""
        return self.directions @ (self.slopes / self._sizes)

    @property
    def decrement(self) -> float:
        """gᵀ|H|⁻¹g: twice the fall that the parabola promises."""
        return float(self.slopes @ (self.slopes / self._sizes))

    @property
    def _sizes(self) -> Vector:
        return np.maximum(np.abs(self.curvatures), FLATTEST)
