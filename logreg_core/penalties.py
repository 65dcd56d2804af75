"""The L1 penalty's kink, and how a penalty is written in scikit-learn.

L2 is one more smooth term. L1 has a kink at zero, where it can hold a weight against any gradient
that is weaker than itself. `l1_weights` is its size for each weight: l1, or 0 for a bias.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.numerics.arrays import Array, Vector


def soft_threshold(w: Array, amount: Array) -> Array:
    """Move each weight towards zero by `amount`, and stop there."""
    shrunk: Array = w - np.clip(w, -amount, amount)
    return shrunk


def least_subgradient(g: Array, w: Array, l1_weights: Vector) -> Array:
    """A smooth gradient plus L1's. At a kink, L1 cancels as much of g as it can."""
    return np.where(w == 0, soft_threshold(g, l1_weights), g + l1_weights * np.sign(w))


class Equivalent(NamedTuple):
    """The arguments that give scikit-learn's `LogisticRegression` the same optimum."""

    C: float
    l1_ratio: float


def in_scikit_learn(l1: float, l2: float, points: float) -> Equivalent:
    """It multiplies the summed loss by C, where we add λ times the penalty to the mean loss.

    With class weights, `points` is the sum of all the points' weights.
    """
    if not l1 + l2:
        return Equivalent(np.inf, 0.0)
    return Equivalent(1 / (points * (l1 + l2)), l1 / (l1 + l2))
