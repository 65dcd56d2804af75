"""Whether a hyperplane splits the classes: a property of the data, not of any run."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from logreg_core.arrays import Indices, Matrix, Vector
from logreg_core.checkpoints import checkpoint
from logreg_core.data import Dataset
from logreg_core.design import Term
from logreg_core.errors import DataError
from logreg_core.exact.frames import Frame, some_rows
from logreg_core.exact.likelihood import Likelihood
from logreg_core.exact.roots import is_flat
from logreg_core.exact.terms import columns_of, is_inside

#: A margin this small, beside the spread of the points, is rounding: the point is on the boundary.
TIE = 1e-11
#: An entry of a linear program takes about as long as this many multiplications.
LINEAR_PROGRAM = 3e4


class Separation(StrEnum):
    NONE = "none"
    #: Some weights put no point on the wrong side, but leave some on the boundary.
    QUASI = "quasi"
    #: Some weights put every point strictly on its own side.
    COMPLETE = "complete"


_decided: WeakKeyDictionary[Dataset, Separation] = WeakKeyDictionary()


def separation(data: Dataset, frame: Frame | None = None) -> Separation:
    """Decide by a linear program, unless a Newton fit already holds a proof.

    Pass the data's `frame` if it is at hand.
    """
    if data not in _decided:
        _decided[data] = _decide(frame or Frame.of(data.X), data.index, data.k)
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
        return _decide(Frame.of(data.X[:, sorted(columns_of(terms))]), data.index, data.k)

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
        # Shortening a row leaves it on its side of every boundary, and brings far points near.
        Z = frame.rows[rows] @ frame.basis
        Z /= frame.lengths[rows, None]
        return Likelihood(Z, index[rows], k)

    n, size = len(index), 100 + 30 * frame.basis.shape[1] * (k - 1)
    while 2 * size < n:  # classes that overlap in a sample overlap in the whole
        if _proof_from_fit(likelihood(some_rows(n, size))) is Separation.NONE:
            return Separation.NONE
        size *= 8
    everything = likelihood(slice(None))
    return _proof_from_fit(everything) or _linear_program(everything)


def _proof_from_fit(likelihood: Likelihood) -> Separation | None:
    """A fit with no mistakes proves separation; one whose pulls balance disproves it.

    If positive pulls on all the points sum to zero, no direction helps one point without harming
    another. One more Newton step balances the pulls exactly, and leaves them positive so long as
    it changes no score by much. That step can be trusted only while no direction is flat.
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


def _linear_program(likelihood: Likelihood) -> Separation:
    """Can the sum of the margins be positive with none negative? If so, can the least be?"""
    Z, k = likelihood.Z, likelihood.k
    mean_margin = (Z.T @ (k * np.eye(k)[likelihood.index] - 1))[:, 1:].ravel() / len(Z)
    if np.abs(_best_weights(likelihood, np.append(mean_margin, 0))).max() < 0.5:
        return Separation.NONE  # weights that gained anything would have grown to their bound
    widest = _best_weights(likelihood, np.append(0 * mean_margin, 1))
    return Separation.COMPLETE if _all_ahead(likelihood, widest) else Separation.QUASI


def _best_weights(likelihood: Likelihood, gain: Vector) -> Matrix:
    """Maximise gain·(W, t) with W in [−1, 1], and every margin at least t ≥ 0.

    Few margins matter to the answer. So start with none, and add the worst until all hold.
    """
    Z, index, k = likelihood.Z, likelihood.index, likelihood.k
    unseen = np.arange(k)[:, None] != index
    A = np.empty((0, len(gain)))
    while True:
        solution = _solve(gain, A)
        W, least = solution[:-1].reshape(-1, k - 1), solution[-1]
        slack = np.where(unseen, likelihood.margins(Z @ W) - least, 0).ravel()
        broken = np.flatnonzero(slack < -TIE)
        if not len(broken) or not W.any() or (gain[-1] and least < TIE):
            return W
        if len(broken) > (count := 50 + 2 * len(gain)):
            worst = broken[np.argpartition(slack[broken], count)[:count]]
            # The worst are often alike, so some of the others join them.
            broken = np.union1d(worst, broken[:: len(broken) // count])
        other, point = np.divmod(broken, len(Z))
        unseen[other, point] = False
        contrast = (np.eye(k)[index[point]] - np.eye(k)[other])[:, 1:]
        rows = (Z[point, :, None] * contrast[:, None, :]).reshape(len(point), -1)
        A = np.vstack([A, np.column_stack([rows, -np.ones(len(rows))])])


def _solve(gain: Vector, A: Matrix) -> Vector:
    """Maximise gain·x subject to A·x ≥ 0."""
    from scipy.optimize import linprog  # slow to import, and rarely needed

    bounds = [(-1.0, 1.0)] * (len(gain) - 1) + [(0.0, gain[-1])]
    # The solver forgives errors of 1e-7, so rows are magnified to make that a tie. It may give
    # up on a problem so tight, and then gets a looser one. Every constraint passes through the
    # origin, where the simplex method can circle for ever: hence interior points, and a limit.
    for tie in (TIE, 100 * TIE, 1e4 * TIE):
        checkpoint(LINEAR_PROGRAM * A.size)
        result = linprog(
            -gain,
            -A * (1e-7 / tie),
            np.zeros(len(A)),
            bounds=bounds,
            method="highs-ipm",
            options={"maxiter": 1000 + 20 * len(gain)},
        )
        if result.success:
            return np.asarray(result.x)
    raise DataError("The classes are too close to separated to tell whether they are.")
