"""Minimising a quadratic plus an L1 penalty, which is the proximal Newton step."""

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.numerics.arrays import Matrix, Vector


def lasso(g: Vector, H: Matrix, l1_weights: Vector, w: Vector) -> Vector:
    """The x that minimises g·(x − w) + ½(x − w)ᵀH(x − w) + Σ kinks·|x|, for a positive H.

    Once the signs of x are chosen the rest is quadratic. So go to the lowest point with these
    signs, release each zero whose gradient exceeds its L1 weight, and repeat.
    """
    x, signs = w, np.sign(w)
    for _ in interruptible(range(10 + 2 * len(w))):
        x = _lowest_with_signs(g + H @ (x - w), H, l1_weights, x, signs)
        slope = g + H @ (x - w)
        released = (x == 0) & (np.abs(slope) > l1_weights * (1 + 1e-10)) & (l1_weights > 0)
        before, signs = signs, np.where(released, -np.sign(slope), np.sign(x))
        if not released.any() or (signs == before).all():
            break
    return x


def _lowest_with_signs(
    g: Vector, H: Matrix, l1_weights: Vector, x: Vector, signs: Vector
) -> Vector:
    """Move towards the quadratic's minimum. A weight that would change its sign stays at zero."""
    while True:
        checkpoint()
        free, move = (signs != 0) | (l1_weights == 0), np.zeros_like(x)
        move[free] = -np.linalg.solve(H[np.ix_(free, free)], (g + l1_weights * signs)[free])
        crossing = (l1_weights > 0) & ((x + move) * signs < 0)
        if not crossing.any():
            return x + move
        reach = np.divide(-x, move, out=np.full(len(x), np.inf), where=crossing)
        share = reach.min()
        x, g = np.where(reach == share, 0, x + share * move), g + share * H @ move
        signs = np.where(reach == share, 0, signs)
