"""Links: ways to turn a score s into P(y = +1).

Each gives −log P(y | s) for y = ±1, and its first two derivatives in s. None of them forms a
probability and then takes its logarithm, since the probability rounds to 0 or 1 long before
its logarithm is large.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Protocol

import numpy as np

from logreg_core.numerics.arrays import Array
from logreg_core.numerics.special import (
    exprel,
    log_normal_cdf,
    log_normal_cdf_slope,
    normal_cdf,
    sigmoid,
)

#: Above this score, sums of exp(s) would overflow.
_CAP = 600


class Link(Protocol):
    def probability(self, s: Array) -> Array: ...
    def score(self, p: Array) -> Array: ...


class LikelihoodLink(Link, Protocol):
    """One that cross-entropy can be built on."""

    def negative_log_likelihood(self, s: Array, y: Array) -> Array: ...
    def slope(self, s: Array, y: Array) -> Array: ...
    def curvature(self, s: Array, y: Array) -> Array: ...


class Logit:
    """P = σ(s). As σ(−s) = 1 − σ(s), P(y | s) = σ(y·s)."""

    def probability(self, s: Array) -> Array:
        return sigmoid(s)

    def score(self, p: Array) -> Array:
        return np.log(p / (1 - p))

    def negative_log_likelihood(self, s: Array, y: Array) -> Array:
        return np.logaddexp(0, -y * s)

    @np.errstate(over="ignore")
    def slope(self, s: Array, y: Array) -> Array:
        """−y·σ(−y·s)."""
        return -y / (1.0 + np.exp(y * s))

    def curvature(self, s: Array, y: Array) -> Array:
        return sigmoid(s) * sigmoid(-s)


@dataclass(frozen=True)
class ScaledLogit:
    """P = σ(k·s). Exponential loss, for one, learns half the log-odds, so its k is 2."""

    k: float

    def probability(self, s: Array) -> Array:
        return sigmoid(self.k * s)

    def score(self, p: Array) -> Array:
        return Logit().score(p) / self.k


class Probit:
    """P = Φ(s), the normal distribution function."""

    def probability(self, s: Array) -> Array:
        return normal_cdf(s)

    def score(self, p: Array) -> Array:
        return np.asarray(np.vectorize(NormalDist().inv_cdf)(p))

    def negative_log_likelihood(self, s: Array, y: Array) -> Array:
        return -log_normal_cdf(y * s)

    def slope(self, s: Array, y: Array) -> Array:
        return -y * log_normal_cdf_slope(y * s)

    def curvature(self, s: Array, y: Array) -> Array:
        # Far on the wrong side, ratio + margin cancels to nothing: use its series there.
        near, far = np.maximum(y * s, -1e3), np.minimum(y * s, -1e3)
        ratio = log_normal_cdf_slope(near)
        return np.where(y * s > -1e3, ratio * (ratio + near), 1 - far**-2.0)


class Cloglog:
    """P = 1 − exp(−u), with u = exp(s): the probability of at least one event at rate u."""

    def probability(self, s: Array) -> Array:
        return -np.expm1(-_rate(s))

    def score(self, p: Array) -> Array:
        return np.log(-np.log1p(-p))

    def negative_log_likelihood(self, s: Array, y: Array) -> Array:
        u = _rate(s)
        rare = -s - np.log(exprel(-u))  # 1 − exp(−u) = u · exprel(−u), exact as u → 0
        common = -np.log1p(-np.exp(-np.maximum(u, 1)))
        return np.where(y > 0, np.where(s < 0, rare, common), np.where(s > _CAP, np.inf, u))

    def slope(self, s: Array, y: Array) -> Array:
        u = _rate(s)
        return np.where(y > 0, -1 / exprel(u), u)

    def curvature(self, s: Array, y: Array) -> Array:
        u = _rate(s)
        ratio = 1 / exprel(u)
        excess = np.where(u < 1e-4, u / 2 * (1 + np.minimum(u, 1) / 6), u + ratio - 1)
        return np.where(y > 0, ratio * excess, u)


def _rate(s: Array) -> Array:
    return np.exp(np.minimum(s, _CAP))


LINKS: dict[str, LikelihoodLink] = {"logit": Logit(), "probit": Probit(), "cloglog": Cloglog()}
