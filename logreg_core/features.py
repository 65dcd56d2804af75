"""Changes of features: new units, and new columns made from the old."""

from dataclasses import dataclass

import numpy as np

from logreg_core.arrays import Array, Indices, Matrix, Vector
from logreg_core.checkpoints import checkpoint, interruptible

ROUNDING = 4 * np.finfo(float).eps


def is_constant(X: Matrix) -> Array:
    """Which columns vary by rounding alone. A test for a standard deviation of 0 misses them."""
    constant: Array = np.ptp(X, axis=0) <= ROUNDING * np.abs(X).max(axis=0)
    return constant


@dataclass(frozen=True)
class Scaling:
    """The map x → (x − centre) / scale."""

    centre: Vector
    scale: Vector

    @classmethod
    def standardising(cls, X: Matrix) -> "Scaling":
        """The scaling that gives each column mean 0 and variance 1. Constant columns become 0."""
        return cls(X.mean(axis=0), np.where(is_constant(X), np.inf, X.std(axis=0)))

    @classmethod
    def identity(cls, d: int) -> "Scaling":
        return cls(np.zeros(d), np.ones(d))

    def __call__(self, X: Matrix) -> Matrix:
        return (X - self.centre) / self.scale

    def original_weights(self, w: Array) -> Array:
        """Weights for unscaled features that give the scores that `w` gives on scaled ones."""
        slopes = w[..., :-1] / self.scale
        return np.concatenate([slopes, w[..., -1:] - slopes @ self.centre[:, None]], axis=-1)


def powers(degree: int) -> Indices:
    """The exponents of (x1, x2) in each monomial: x1, x2, x1², x1·x2, x2², and so on."""
    return np.array([(total - j, j) for total in range(1, degree + 1) for j in range(total + 1)])


def polynomial(X: Matrix, degree: int) -> Matrix:
    """Every monomial of two features up to `degree`."""
    x1, x2 = X.T
    return np.column_stack([x1**i * x2**j for i, j in interruptible(powers(degree))])


def whiten(X: Matrix, l2: float = 0.0) -> tuple[Matrix, Matrix]:
    """Uncorrelated unit features Z, with the bias last, and T such that Z = [X, 1] @ T.

    Z is the same, up to a rotation, whatever units and origin X was measured in. Constant and
    collinear columns add nothing to it. A penalty counts as extra variance in each feature,
    because it makes even those columns matter.
    """
    n, d = X.shape
    mean = X.mean(axis=0)
    centred = np.where(is_constant(X), 0, X - mean)
    size = np.sqrt((centred**2).mean(axis=0) + l2)
    size[size == 0] = np.inf
    rows = np.vstack([centred / np.sqrt(n), np.sqrt(l2) * np.eye(d)]) / size
    checkpoint()
    _, spread, axes = np.linalg.svd(np.linalg.qr(rows, mode="r"))
    # An axis can point either way. Every machine must choose alike, so it leans to a fixed side.
    axes *= np.copysign(1, axes @ np.sqrt(np.arange(2, d + 2)))[:, None]
    # A column far from 0 carries more rounding error, which must not pass for a direction.
    noise = 1e-13 + ROUNDING * np.abs(axes) @ (np.abs(mean) / size)
    real = spread > noise
    mix = axes[real].T / spread[real] / size[:, None]
    T = np.block([[mix, np.zeros((d, 1))], [-mean @ mix, np.ones(1)]])
    return np.column_stack([centred @ mix, np.ones(n)]), T


def rescale(X: Matrix, l2: float = 0.0) -> tuple[Matrix, Matrix]:
    """As `whiten`, but the columns are not mixed, so that a weight of zero stays one."""
    mean = X.mean(axis=0)
    centred = np.where(is_constant(X), 0, X - mean)
    size = np.sqrt((centred**2).mean(axis=0) + l2)
    size[size == 0] = 1
    T = np.diag(np.append(1 / size, 1))
    T[-1, :-1] = -mean / size
    return np.column_stack([centred / size, np.ones(len(X))]), T
