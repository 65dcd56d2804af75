"""The quadratic approximation of an objective at one point."""

from dataclasses import dataclass

import numpy as np

from logreg_core.numerics.arrays import Matrix, Vector

#: A curvature of smaller magnitude is raised to this, so that a step stays finite.
MIN_CURVATURE = 1e-12


@dataclass(frozen=True)
class QuadraticModel:
    """A quadratic, in the eigenvectors of its Hessian.

    Along column i of `directions` it has slope `slopes[i]` and curvature `curvatures[i]`.
    """

    directions: Matrix
    slopes: Vector
    curvatures: Vector

    @classmethod
    def of(cls, g: Vector, H: Matrix, basis: Matrix) -> "QuadraticModel":
        """From the gradient and Hessian with respect to the columns of `basis`."""
        if not np.isfinite(H).all():  # there is no approximation, and no step to take
            return cls(basis, g * np.nan, np.full(len(g), np.nan))
        curvatures, axes = np.linalg.eigh(H)
        return cls(basis @ axes, axes.T @ g, curvatures)

    def newton_step(self) -> Vector:
        """H⁻¹g."""
        return self.directions @ (self.slopes / np.copysign(self._magnitudes, self.curvatures))

    def descent_step(self) -> Vector:
        """|H|⁻¹g: Newton's step, reversed in each direction where it would head for a maximum."""
        return self.directions @ (self.slopes / self._magnitudes)

    @property
    def decrement(self) -> float:
        """gᵀ|H|⁻¹g, the squared Newton decrement: twice the decrease that the model predicts."""
        return float(self.slopes @ (self.slopes / self._magnitudes))

    @property
    def _magnitudes(self) -> Vector:
        return np.maximum(np.abs(self.curvatures), MIN_CURVATURE)


def positive_definite(H: Matrix) -> Matrix:
    """|H|: the same eigenvectors, with the magnitudes of the eigenvalues."""
    curvatures, axes = np.linalg.eigh(H)
    magnitudes = np.maximum(np.abs(curvatures), MIN_CURVATURE * max(1, np.abs(curvatures).max()))
    absolute: Matrix = axes * magnitudes @ axes.T
    return absolute
