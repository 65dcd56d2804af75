"""Special functions, in forms that keep their digits far into the tails."""

import math

import numpy as np

from logreg_core.numerics.arrays import Array

ROOT_TWO_PI = float(np.sqrt(2 * np.pi))
#: The midpoint rule of `mills_ratio`.
SPACING = 0.7
SQUARED_NODES = (SPACING * np.arange(0.5, 12)[:, None]) ** 2
NODE_WEIGHTS = 2 * SPACING * np.exp(-0.5 * SQUARED_NODES[:, 0]) / ROOT_TWO_PI


@np.errstate(over="ignore")
def sigmoid(s: Array) -> Array:
    """σ(s). Where exp overflows to infinity the answer is 0, as it should be."""
    p: Array = 1.0 / (1.0 + np.exp(-s))
    return p


def log_sigmoid(s: Array) -> Array:
    """log σ(s), which is finite even where σ(s) rounds to 0."""
    return -np.logaddexp(0, -s)


def softmax(s: Array) -> Array:
    """exp(s), scaled so that each row sums to 1. With the largest score at 0, none overflows."""
    odds = np.exp(s - s.max(axis=-1, keepdims=True))
    p: Array = odds / odds.sum(axis=-1, keepdims=True)
    return p


def log_softmax(s: Array) -> Array:
    """The logarithm of softmax, which is finite even where a probability rounds to 0."""
    behind = s - s.max(axis=-1, keepdims=True)
    logs: Array = behind - np.log(np.exp(behind).sum(axis=-1, keepdims=True))
    return logs


@np.errstate(over="ignore")
def exprel(u: Array) -> Array:
    """(exp(u) − 1) / u, which is 1 at u = 0."""
    u = np.where(u == 0, 1e-300, u)
    ratio: Array = np.expm1(u) / u
    return ratio


def mills_ratio(z: Array) -> Array:
    """Φ(−z) / φ(z) for z ≥ 0: the normal tail, without the exponential that makes it vanish.

    It is the integral of z·exp(−t²/2) / (z² + t²) / √(2π) over all t. The midpoint rule gives that
    to the last digit, once a term is added for the poles at t = ±iz when they are near.
    """
    row = np.maximum(z, 1e-300).reshape(1, -1)
    terms = SQUARED_NODES / row
    terms += row
    rule = (NODE_WEIGHTS @ np.reciprocal(terms, out=terms)).reshape(z.shape)
    near = np.minimum(z, 9.0)
    poles = ROOT_TWO_PI * np.exp(0.5 * near * near) / (1.0 + np.exp(2 * np.pi / SPACING * near))
    ratio: Array = rule + poles * (z < 9.0)
    return ratio


@np.errstate(over="ignore")
def normal_cdf(z: Array) -> Array:
    """Φ(z)."""
    tail = np.exp(-0.5 * z * z) / ROOT_TWO_PI * mills_ratio(np.abs(z))
    return np.where(z < 0, tail, 1 - tail)


@np.errstate(over="ignore", divide="ignore")
def log_normal_cdf(z: Array) -> Array:
    """log Φ(z)."""
    log_tail: Array = np.log(mills_ratio(np.abs(z)) / ROOT_TWO_PI) - 0.5 * z * z
    return np.where(z < 0, log_tail, np.log1p(-np.exp(log_tail)))


@np.errstate(over="ignore", divide="ignore")
def log_normal_cdf_slope(z: Array) -> Array:
    """φ(z) / Φ(z)."""
    ratio, density = mills_ratio(np.abs(z)), np.exp(-0.5 * z * z) / ROOT_TWO_PI
    return np.where(z < 0, 1 / ratio, density / (1 - density * ratio))


def chi_squared_tail(x: float, df: int) -> float:
    """P(χ² > x). Each two more degrees of freedom add hᵃ·exp(−h) / a!, where h = x / 2."""
    if (h := x / 2) <= 0:
        return 1.0
    powers = (m / 2 for m in range(df % 2, df, 2))
    steps = sum(math.exp(a * math.log(h) - h - math.lgamma(a + 1)) for a in powers)
    return min(steps + (math.erfc(math.sqrt(h)) if df % 2 else 0), 1.0)
