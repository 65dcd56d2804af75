"""Ranges for axes, and coordinates for marks."""

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.numerics.arrays import Array, Matrix
from logreg_ui.scene.values import Range

CIRCLE: Matrix = np.c_[np.cos(_turn := np.linspace(0, 2 * np.pi, 61)), np.sin(_turn)]


def outline(corners: Array) -> tuple[Array, Array]:
    """The x and y of a line through rows of (x, y)."""
    return corners[..., 0], corners[..., 1]


def segments(start: Matrix, end: Matrix) -> tuple[Array, Array]:
    """The x and y of a separate line from each row of `start` to the same row of `end`."""
    return outline(np.stack([start, end, np.full(start.shape, np.nan)], axis=1).reshape(-1, 2))


def grid(x: Range, y: Range, size: int) -> Matrix:
    """size × size points, row by row from the bottom."""
    return np.stack(np.meshgrid(np.linspace(*x, size), np.linspace(*y, size)), -1).reshape(-1, 2)


def padded(values: ArrayLike, share: float = 0.08) -> Range:
    """A range that holds the finite values with room to spare, and rarely moves with them."""
    finite = np.asarray(values)[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    span = max(high - low, 1e-9 * abs(high)) or 1.0
    notch = 2.0 ** np.floor(np.log2(span / 10))
    return (
        float(np.floor((low - share * span) / notch) * notch),
        float(np.ceil((high + share * span) / notch) * notch),
    )


def square(x: Range, y: Range, growth: float = 1) -> tuple[Range, Range]:
    """Ranges with the same middles, both as long as the longer one times `growth`."""
    half = growth / 2 * max(x[1] - x[0], y[1] - y[0])
    return (sum(x) / 2 - half, sum(x) / 2 + half), (sum(y) / 2 - half, sum(y) / 2 + half)
