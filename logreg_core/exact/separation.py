"""Whether a hyperplane splits the classes: a property of the data, not of any run."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.data import Dataset
from logreg_core.exact.complexity import likelihood_work
from logreg_core.exact.inequalities import TIE, ShortestSolution
from logreg_core.exact.likelihood import Likelihood
from logreg_core.exact.preconditioning import Frame, some_rows
from logreg_core.exact.roots import is_flat
from logreg_core.exact.terms import columns_of, is_inside
from logreg_core.features import Term
from logreg_core.numerics.arrays import Indices, Matrix


class Separation(StrEnum):
    NONE = "none"
    #: Some weights put no point on the wrong side, but leave some on the boundary.
    QUASI = "quasi"
    #: Some weights put every point strictly on its own side.
    COMPLETE = "complete"


_decided: WeakKeyDictionary[Dataset, Separation] = WeakKeyDictionary()


def separation(data: Dataset, frame: Frame | None = None) -> Separation:
    """Decide by solving linear inequalities, unless a Newton fit already holds a proof.

    Pass the data's `frame` if it is at hand.
    """
    if data not in _decided:
        _decided[data] = _decide(
            frame or Frame.of(data.X, data.design.intercept), data.index, data.k
        )
    return _decided[data]


def separating_terms(data: Dataset) -> list[list[Term]]:
    """Groups of terms that each separate the classes, and would not with one term fewer.

    An interaction stands for the terms inside it too. Without all the groups, the terms that
    remain have a finite maximum.
    """

    @cache
    def verdict(terms: frozenset[Term]) -> Separation:
        if len(terms) == len(data.design.terms):
            return separation(data)
        return _decide(
            Frame.of(data.X[:, sorted(columns_of(terms))], data.design.intercept),
            data.index,
            data.k,
        )

    def separates(terms: list[Term]) -> bool:
        return bool(terms) and verdict(frozenset(terms)) in (kind, Separation.COMPLETE)

    groups, rest = [], list(data.design.terms)
    while rest and (kind := verdict(frozenset(rest))) is not Separation.NONE:
        needed = _needed(separates, [], rest)
        groups.append([term for term in needed if not any(is_inside(term, t) for t in needed)])
        rest = [term for term in rest if term not in groups[-1]]
    return sorted(groups, key=columns_of)


def _needed(
    enough: Callable[[list[Term]], bool], given: list[Term], pool: list[Term]
) -> list[Term]:
    """A part of `pool` that is enough together with `given` and has nothing to spare."""
    if enough(given):
        return []
    if len(pool) == 1:
        return pool
    first, second = pool[: len(pool) // 2], pool[len(pool) // 2 :]
    second = _needed(enough, given + first, second)
    return _needed(enough, given + second, first) + second


def _decide(frame: Frame, index: Indices, k: int) -> Separation:
    def likelihood(rows: Indices | slice) -> Likelihood:
        # Shortening a row leaves it on its side of every boundary, and brings outliers near.
        Z = frame.rows[rows] @ frame.basis
        Z /= frame.lengths[rows, None]
        return Likelihood(Z, index[rows], k)

    n, size = len(index), 100 + 30 * frame.basis.shape[1] * (k - 1)
    while 2 * size < n:  # classes that overlap in a sample overlap in the whole
        if _proof_from_fit(likelihood(some_rows(n, size))) is Separation.NONE:
            return Separation.NONE
        size *= 8
    everything = likelihood(slice(None))
    return _proof_from_fit(everything) or _proof_from_inequalities(everything)


def _proof_from_fit(likelihood: Likelihood) -> Separation | None:
    """A fit with no mistakes proves separation; one whose gradients cancel disproves it.

    If positive multiples of all the points sum to zero, no direction helps one point without
    harming another. One more Newton step makes them cancel exactly, and leaves them positive so
    long as it changes no score by much. That step can be trusted only while no direction is flat.
    """
    point = likelihood.start()
    for _ in range(40):
        step = likelihood.newton_step(point)
        if np.abs(step.scores).max() < 0.25:
            return None if is_flat(step.hessian, 1e-9) else Separation.NONE
        if step.decrement < 1e-10:
            break
        point = likelihood.advance(point, step)
        if _all_ahead(likelihood, point.weights):
            return Separation.COMPLETE
    return None


def _all_ahead(likelihood: Likelihood, W: Matrix) -> bool:
    """Whether every point's own class outscores all the k − 1 others."""
    ahead = likelihood.margins(likelihood.Z @ W) > 10 * TIE * np.abs(W).max()
    return bool(np.count_nonzero(ahead) == len(likelihood.Z) * (likelihood.k - 1))


def _proof_from_inequalities(likelihood: Likelihood) -> Separation:
    """Can the mean margin be 1 with none negative? If so, can every margin be 1?"""
    Z, k, n = likelihood.Z, likelihood.k, len(likelihood.Z)
    mean_margin = (Z.T @ (np.eye(k)[likelihood.index] - 1 / k))[:, 1:].reshape(1, -1) / n
    # Z's columns are uncorrelated and of size 1, so margins ≥ 0 sum to at least √(n/k)·‖W‖.
    harmless = ShortestSolution(mean_margin.size, longest=2 * k * np.sqrt(n * k))
    # Asking for a hair less than 0 leaves room for ties that rounding has broken.
    if not (harmless.meet(mean_margin, np.ones(1)) and _margin_matrix(harmless, likelihood, -TIE)):
        return Separation.NONE
    strict = ShortestSolution(mean_margin.size, longest=1 / (10 * TIE))
    return Separation.COMPLETE if _margin_matrix(strict, likelihood, 1.0) else Separation.QUASI


def _margin_matrix(solution: ShortestSolution, likelihood: Likelihood, floor: float) -> bool:
    """Whether the solution can also bring every margin up to the lower bound.

    Few margins matter to the answer. So start with none, and add the worst until all hold.
    """
    Z, index, k = likelihood.Z, likelihood.index, likelihood.k
    unseen = np.arange(k)[:, None] != index
    while True:
        checkpoint(likelihood_work(len(Z), Z.shape[1], k, hessian=False))
        margins = likelihood.margins(Z @ solution.w.reshape(-1, k - 1)).ravel()
        broken = np.flatnonzero(unseen.ravel() & (margins < floor - solution.tolerance))
        if not len(broken):
            return True
        if len(broken) > (count := 50 + len(solution.w)):
            worst = broken[np.argpartition(margins[broken], count)[:count]]
            # The worst are often alike, so some of the others join them.
            broken = np.union1d(worst, broken[:: len(broken) // count])
        other, point = np.divmod(broken, len(Z))
        unseen[other, point] = False
        contrast = (np.eye(k)[index[point]] - np.eye(k)[other])[:, 1:]
        rows = (Z[point, :, None] * contrast[:, None, :]).reshape(len(point), -1)
        if not solution.meet(rows, np.full(len(rows), floor)):
            return False
