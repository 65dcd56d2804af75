"""The maximum of a likelihood that is known to have one."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logreg_core.errors import DataError
from logreg_core.exact.likelihood import Likelihood, Point, Step, class_probabilities
from logreg_core.exact.preconditioning import some_rows
from logreg_core.exact.roots import triangular_root
from logreg_core.numerics.arrays import Matrix, Vector

MAX_ITERATIONS = 500
ILL_CONDITIONED = 1e-6


class Maximum(NamedTuple):
    weights: Matrix
    scores: Matrix
    #: R, such that R·Rᵀ is the inverse Hessian there. It has a row for each entry of `weights`.
    root: Matrix


def maximise(likelihood: Likelihood, basis: Matrix, guess: Matrix | None = None) -> Maximum:
    """Follow Newton, within the span of `basis`, until no score moves.

    A still cost is no sign of the maximum: while a far point is being pushed to its own side, the
    cost falls by less than rounding and the weights have hardly begun to move.
    """
    local = _in_basis(likelihood, basis)
    point = _subsample_estimate(local) if guess is None else _warm_start(local, basis, guess)
    before = np.inf
    for _ in range(MAX_ITERATIONS):
        step = local.newton_step(point)
        if step.conditioning < ILL_CONDITIONED:
            R = _root_among_features(local, point)
            basis = np.linalg.solve(R.T, basis.T).T
            local = _in_basis(likelihood, basis)
            point = local.at(R @ point.weights)
            step = local.newton_step(point)
        if step.conditioning < ILL_CONDITIONED and local.k > 2:
            step = local.newton_step(point, np.linalg.inv(_root_among_classes(local, point)))
        change = _largest_change(local, point, step)
        if change < 1e-8 or before <= change < 1e-4:  # at rest, or moved by rounding alone
            root = (basis @ step.root.reshape(basis.shape[1], -1)).reshape(-1, len(step.root))
            return Maximum(basis @ (point.weights + step.weights), point.scores + step.scores, root)
        point, before = local.advance(point, step), change
    raise DataError(
        "The maximum cannot be found to working precision: some rows are too far from the rest, "
        "or the classes are all but separated. Leave out the far rows, or add an L2 penalty."
    )


def _in_basis(likelihood: Likelihood, basis: Matrix) -> Likelihood:
    ridge = None if likelihood.ridge is None else likelihood.ridge @ basis
    return replace(likelihood, Z=likelihood.Z @ basis, ridge=ridge)


def _subsample_estimate(likelihood: Likelihood) -> Point:
    """The first steps are quicker on a sample, and longer without the outliers."""
    zero = likelihood.start()
    few = likelihood.take(some_rows(len(likelihood.Z), 4000 + 50 * zero.weights.size))
    sizes = np.abs(few.Z).max(axis=1)
    few = few.take(np.flatnonzero(sizes <= 1000 * np.median(sizes)))
    point = few.start()
    for _ in range(5):
        point = few.advance(point, few.newton_step(point))
    warm = likelihood.at(point.weights)
    return warm if warm.cost < zero.cost else zero


def _warm_start(likelihood: Likelihood, basis: Matrix, guess: Matrix) -> Point:
    """Start from the guess, unless it is worse than no weights at all."""
    warm = likelihood.at(np.linalg.lstsq(basis, guess)[0])
    return warm if warm.cost < likelihood.start().cost else _subsample_estimate(likelihood)


def _largest_change(likelihood: Likelihood, point: Point, step: Step) -> float:
    """How far the step moves any margin, beside that margin's size."""
    moved, now = step.scores, point.scores
    if likelihood.k > 2:
        moved, now = likelihood.margins(moved), likelihood.margins(now)
    return float((np.abs(moved) / (1 + np.abs(now))).max())


def _root_among_features(likelihood: Likelihood, point: Point) -> Matrix:
    """R with RᵀR = Zᵀ·diag(curvature)·Z. In the basis R⁻¹, no mix of features is flat."""
    R = _weighted_root(likelihood.Z, likelihood.curvatures(point.scores))
    return R if likelihood.ridge is None else triangular_root(R, likelihood.ridge)


def _root_among_classes(likelihood: Likelihood, point: Point) -> Matrix:
    """R with RᵀR = H, from diag(p) − ppᵀ = the sum over pairs of pᵢ·pⱼ·(eᵢ − eⱼ)(eᵢ − eⱼ)ᵀ."""
    Z, k, p = likelihood.Z, likelihood.k, class_probabilities(point.scores)
    e, R = np.eye(k)[:, 1:], likelihood.penalty
    for i in range(1, k):
        R = triangular_root(
            R, *(np.kron(_weighted_root(Z, p[i] * p[j]), e[i] - e[j]) for j in range(i))
        )
    return R


def _weighted_root(Z: Matrix, weights: Vector) -> Matrix:
    floor = 1e-24 / np.einsum("ij,ij->i", Z, Z).clip(min=1)  # keeps the root invertible
    return triangular_root(Z * np.sqrt(weights + floor)[:, None])
