"""The L1 penalty's corner, and how a penalty is written in scikit-learn.

L2 is one more smooth term. L1 has a corner at zero, where it can hold a weight against any pull
that is weaker than itself. `corners` is its size for each weight: l1, or 0 for a bias.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Array, Matrix, Vector
from logreg_core.checkpoints import checkpoint, interruptible


def soft_threshold(w: Array, amount: Array) -> Array:
    """Move each weight towards zero by `amount`, and stop there."""
    shrunk: Array = w - np.clip(w, -amount, amount)
    return shrunk


def least_subgradient(g: Array, w: Array, corners: Vector) -> Array:
    """A smooth gradient plus L1's. At a corner, L1 cancels as much of g as it can."""
    return np.where(w == 0, soft_threshold(g, corners), g + corners * np.sign(w))


def lasso(g: Vector, H: Matrix, corners: Vector, w: Vector) -> Vector:
    """The x that minimises g·(x − w) + ½(x − w)ᵀH(x − w) + Σ corners·|x|, for a positive H.

    Once the signs of x are chosen the rest is a parabola. So go to the lowest point with these
    signs, release each zero that is pulled harder than its corner holds it, and repeat.
    """
    x, signs = w, np.sign(w)
    for _ in interruptible(range(10 + 2 * len(w))):
        x = _lowest_with_signs(g + H @ (x - w), H, corners, x, signs)
        slope = g + H @ (x - w)
        released = (x == 0) & (np.abs(slope) > corners * (1 + 1e-10)) & (corners > 0)
        before, signs = signs, np.where(released, -np.sign(slope), np.sign(x))
        if not released.any() or (signs == before).all():
            break
    return x


def _lowest_with_signs(g: Vector, H: Matrix, corners: Vector, x: Vector, signs: Vector) -> Vector:
    """Head for the parabola's bottom. A weight that would change its sign stays at zero."""
    while True:
        checkpoint()
        free, move = (signs != 0) | (corners == 0), np.zeros_like(x)
        move[free] = -np.linalg.solve(H[np.ix_(free, free)], (g + corners * signs)[free])
        crossing = (corners > 0) & ((x + move) * signs < 0)
        if not crossing.any():
            return x + move
        reach = np.divide(-x, move, out=np.full(len(x), np.inf), where=crossing)
        share = reach.min()
        x, g = np.where(reach == share, 0, x + share * move), g + share * H @ move
        signs = np.where(reach == share, 0, signs)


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
