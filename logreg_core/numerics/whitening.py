"""Changes of basis in which the features' units and origin do not affect the Hessian."""

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.numerics.arrays import Array, Matrix

ROUNDING = 4 * np.finfo(float).eps


def is_constant(X: Matrix) -> Array:
    """Which columns vary by rounding alone. A test for a standard deviation of 0 misses them."""
    constant: Array = np.ptp(X, axis=0) <= ROUNDING * np.abs(X).max(axis=0)
    return constant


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
    # A column far from 0 carries more rounding error, which must not be mistaken for a direction.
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
