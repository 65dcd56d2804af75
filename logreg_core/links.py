"""Links: ways to turn a score s into P(y = +1).

Each gives −log P(y | s) for y = ±1, and its first two derivatives in s. None of them forms a
probability and then takes its logarithm, since the probability rounds to 0 or 1 long before
its logarithm is large.
"""

from typing import Protocol

import numpy as np
import scipy

from logreg_core.arrays import Array


@np.errstate(over="ignore")
def sigmoid(s: Array) -> Array:
    """σ(s). Where exp overflows to infinity the answer is 0, as it should be.

    Exported scripts use this same arithmetic, so that they can follow even a chaotic run.
    """
    p: Array = 1 / (1 + np.exp(-s))
    return p


class Link(Protocol):
    def probability(self, s: Array) -> Array: ...
    def score(self, p: Array) -> Array: ...
    def surprise(self, s: Array, y: Array) -> Array: ...
    def slope(self, s: Array, y: Array) -> Array: ...
    def curvature(self, s: Array, y: Array) -> Array: ...


class Logit:
    """P = σ(s). As σ(−s) = 1 − σ(s), P(y | s) = σ(y·s)."""

    def probability(self, s: Array) -> Array:
        return sigmoid(s)

    def score(self, p: Array) -> Array:
        return np.log(p / (1 - p))

    def surprise(self, s: Array, y: Array) -> Array:
        return np.logaddexp(0, -y * s)

    def slope(self, s: Array, y: Array) -> Array:
        return -y * sigmoid(-y * s)

    def curvature(self, s: Array, y: Array) -> Array:
        return sigmoid(s) * sigmoid(-s)


class Probit:
    """P = Φ(s), the normal distribution function."""

    def probability(self, s: Array) -> Array:
        return scipy.special.ndtr(s)

    def score(self, p: Array) -> Array:
        return scipy.special.ndtri(p)

    def surprise(self, s: Array, y: Array) -> Array:
        return -scipy.special.log_ndtr(y * s)

    def slope(self, s: Array, y: Array) -> Array:
        return -y * _hazard(y * s)

    def curvature(self, s: Array, y: Array) -> Array:
        # Far on the wrong side, hazard + margin cancels to nothing: use its series there.
        near, far = np.maximum(y * s, -1e3), np.minimum(y * s, -1e3)
        return np.where(y * s > -1e3, _hazard(near) * (_hazard(near) + near), 1 - far**-2.0)


def _hazard(margin: Array) -> Array:
    """φ / Φ, with the exponential that both share cancelled by hand."""
    ratio: Array = np.sqrt(2 / np.pi) / scipy.special.erfcx(-margin / np.sqrt(2))
    return ratio


class Cloglog:
    """P = 1 − exp(−u), with u = exp(s): the chance of at least one event at rate u."""

    def probability(self, s: Array) -> Array:
        return -np.expm1(-_rate(s))

    def score(self, p: Array) -> Array:
        return np.log(-np.log1p(-p))

    def surprise(self, s: Array, y: Array) -> Array:
        u = _rate(s)
        rare = -s - np.log(scipy.special.exprel(-u))  # 1 − exp(−u) = u · exprel(−u), exact as u → 0
        common = -np.log1p(-np.exp(-np.maximum(u, 1)))
        return np.where(y > 0, np.where(s < 0, rare, common), u)

    def slope(self, s: Array, y: Array) -> Array:
        u = _rate(s)
        return np.where(y > 0, -1 / scipy.special.exprel(u), u)

    def curvature(self, s: Array, y: Array) -> Array:
        u = _rate(s)
        pull = 1 / scipy.special.exprel(u)
        excess = np.where(u < 1e-4, u / 2 * (1 + np.minimum(u, 1) / 6), u + pull - 1)
        return np.where(y > 0, pull * excess, u)


def _rate(s: Array) -> Array:
    """exp(s), held at 1e260 so that sums of it remain floating-point numbers."""
    return np.exp(np.minimum(s, 600))


LINKS: dict[str, Link] = {"logit": Logit(), "probit": Probit(), "cloglog": Cloglog()}
