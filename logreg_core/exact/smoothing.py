"""Smoothing the kinks of a loss that does not say how."""

from dataclasses import dataclass

import numpy as np

from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Array

_MIDPOINTS = np.linspace(-1, 1, 17)[1::2]


@dataclass(frozen=True)
class MovingAverage(Loss):
    """The mean of a loss from s − width to s + width, whose derivatives are differences."""

    sharp: Loss
    width: float
    name = "Blurred"

    def value(self, s: Array, y: Array) -> Array:
        mean: Array = np.mean([self.sharp.value(s + self.width * t, y) for t in _MIDPOINTS], axis=0)
        return mean

    def slope(self, s: Array, y: Array) -> Array:
        h = self.width
        return (self.sharp.value(s + h, y) - self.sharp.value(s - h, y)) / (2 * h)

    def curvature(self, s: Array, y: Array) -> Array:
        h = self.width
        return (self.sharp.slope(s + h, y) - self.sharp.slope(s - h, y)) / (2 * h)
