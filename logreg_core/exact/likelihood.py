"""The likelihood of a linear model, and Newton's step up it.

`Objective` serves every loss and model. This serves one purpose, to the last digit and on large
tables. The first class scores 0, so weights W have a column for each of the other classes, and
the Hessian is not singular by construction.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.exact.complexity import likelihood_work
from logreg_core.exact.roots import inverse_root
from logreg_core.links import LINKS, LikelihoodLink
from logreg_core.numerics.arrays import Indices, Matrix, Vector
from logreg_core.numerics.caching import cached

#: Rows that are multiplied at once: few enough to stay in the processor's cache.
BLOCK = 2048


class Point(NamedTuple):
    weights: Matrix
    scores: Matrix
    #: −log likelihood, plus the penalty.
    cost: float


class Step(NamedTuple):
    """Newton's step from a point."""

    weights: Matrix
    scores: Matrix
    #: gᵀH⁻¹g: twice the fall in cost that the step promises.
    decrement: float
    hessian: Matrix
    #: R, such that R·Rᵀ = H⁻¹.
    root: Matrix
    #: The flattest curvature over the sharpest, once H's diagonal is scaled to 1.
    conditioning: float


@dataclass(frozen=True)
class Likelihood:
    """Rows `Z` of class `index` among k. `ridge` adds the penalty ‖ridge·W‖² / 2."""

    Z: Matrix
    index: Indices
    k: int
    link: LikelihoodLink = LINKS["logit"]
    ridge: Matrix | None = None

    def take(self, rows: Indices | slice) -> "Likelihood":
        return replace(self, Z=self.Z[rows], index=self.index[rows])

    def start(self) -> Point:
        return self.at(np.zeros((self.Z.shape[1], self.k - 1)))

    def at(self, W: Matrix) -> Point:
        checkpoint(likelihood_work(len(self.Z), len(W), self.k, hessian=False))
        s = self.Z @ W
        return Point(
            W,
            s,
            self.negative_log_likelihood(s) + float(((self.penalty @ W.ravel()) ** 2).sum()) / 2,
        )

    def negative_log_likelihood(self, s: Matrix) -> float:
        """−log likelihood."""
        if self.k == 2:
            return float(self.link.negative_log_likelihood(s[:, 0], self._signs).sum())
        behind = -self.margins(s)
        top = behind.max(axis=0)
        return float((top + np.log(np.exp(behind - top).sum(axis=0))).sum())

    def margins(self, s: Matrix) -> Matrix:
        """By how much each point's own class outscores each class: a row a class."""
        scores = _with_reference(s)
        lead: Matrix = scores[self.index, np.arange(len(s))] - scores
        return lead

    def curvatures(self, s: Matrix) -> Vector:
        """How much each row counts in the Hessian."""
        if self.k == 2:
            return self.link.curvature(s[:, 0], self._signs)
        p = class_probabilities(s)
        pairs: Vector = (p[1:] * p.cumsum(axis=0)[:-1]).sum(axis=0)
        return pairs

    def newton_step(self, point: Point, root: Matrix | None = None) -> Step:
        """Pass the `root` of H⁻¹ if it is known to more digits than H would give."""
        derivatives = self._binary_derivatives if self.k == 2 else self._softmax_derivatives
        g, H = derivatives(point.scores)
        if self.ridge is not None:
            g, H = g + self._penalty_matrix @ point.weights.ravel(), H + self._penalty_matrix
        size = np.sqrt(np.maximum(np.diag(H), 1e-200))
        scaled_root, conditioning = inverse_root(H / size / size[:, None])
        if root is None:
            root = scaled_root / size[:, None]
        pull = g @ root
        W = -(root @ pull).reshape(point.weights.shape)
        return Step(W, self.Z @ W, float(pull @ pull), H, root, conditioning)

    def advance(self, point: Point, step: Step) -> Point:
        """Take the step, halved until the cost falls, as far as rounding lets that be seen."""
        for halvings in range(200):
            size = 0.5**halvings
            trial = self.at(point.weights + size * step.weights)
            if trial.cost <= point.cost * (1 + 1e-13) - 1e-4 * size * step.decrement:
                return trial
        return point

    @cached
    def penalty(self) -> Matrix:
        """P, for the penalty ‖P·w‖² / 2. Weights of k > 2 classes are measured from their mean."""
        ridge = np.empty((0, self.Z.shape[1])) if self.ridge is None else self.ridge
        if self.k == 2:
            return ridge
        return np.kron(ridge, (np.eye(self.k) - 1 / self.k)[:, 1:])

    @cached
    def _penalty_matrix(self) -> Matrix:
        """PᵀP, the penalty's Hessian."""
        assert self.ridge is not None
        among_classes = np.eye(self.k - 1) - (1 / self.k if self.k > 2 else 0)
        return np.kron(self.ridge.T @ self.ridge, among_classes)

    def _blocks(self) -> Iterator[slice]:
        """The rows, a few at a time."""
        n, d = self.Z.shape
        size = BLOCK if d * self.k < 1000 else BLOCK // 4
        for i in range(0, n, size):
            checkpoint(likelihood_work(min(size, n - i), d, self.k))
            yield slice(i, i + size)

    @cached
    def _signs(self) -> Vector:
        return 2.0 * self.index - 1

    def _binary_derivatives(self, s: Matrix) -> tuple[Vector, Matrix]:
        """Zᵀ·slope and Zᵀ·diag(curvature)·Z."""
        roots = np.sqrt(self.curvatures(s))[:, None]
        H = np.zeros((self.Z.shape[1],) * 2)
        for rows in self._blocks():
            weighted = self.Z[rows] * roots[rows]
            H += weighted.T @ weighted
        return self.link.slope(s[:, 0], self._signs) @ self.Z, H

    def _softmax_derivatives(self, s: Matrix) -> tuple[Vector, Matrix]:
        """The same for p − y and diag(p) − ppᵀ, with 1 − p summed from the other classes.

        Subtraction would round it to 0, and lose an outlier's gradient.
        """
        (n, d), k, p = self.Z.shape, self.k, class_probabilities(s)
        H = np.zeros((d, k, d, k))
        for rows in self._blocks():
            weighted = (self.Z[rows].T[:, None] * p[:, rows]).reshape(d * k, -1)
            H -= (weighted @ weighted.T).reshape(H.shape)
        same = np.arange(k)
        H[:, same, :, same] = 0
        H[:, same, :, same] = -H.sum(axis=3).transpose(1, 0, 2)
        own = self.index, np.arange(n)
        p[own] = 0
        p[own] = -p.sum(axis=0)
        return (p[1:] @ self.Z).T.ravel(), H[:, 1:, :, 1:].reshape(d * (k - 1), -1)


def class_probabilities(s: Matrix) -> Matrix:
    """The softmax of 0 and the scores: a row a class."""
    scores = _with_reference(s)
    odds = np.exp(scores - scores.max(axis=0))
    p: Matrix = odds / odds.sum(axis=0)
    return p


def _with_reference(s: Matrix) -> Matrix:
    scores = np.zeros((s.shape[1] + 1, len(s)))
    scores[1:] = s.T
    return scores
