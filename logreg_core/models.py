"""Models: how one flat vector of weights turns points into scores.

`X` here ends in a column of ones. Scores have shape (n, m): m is 1 for two classes, else k.
`scores` and `gradient` also take a stack of weight vectors, with one `X` or with a stack of them.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import ClassVar, Protocol

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Array, Matrix, Vector, with_ones


class Model(Protocol):
    #: Whether the scores are linear in the weights.
    linear: ClassVar[bool]
    #: Whether it can give a score for each of more than two classes.
    many_classes: ClassVar[bool]

    def layers(self, w: Array) -> tuple[Array, Array]:
        """The weights that multiply the features, and the rest."""

    def width(self, m: int) -> int:
        """How many numbers it forms from a point's features, on the way to m scores."""

    def features(self, w: Array, X: Matrix) -> Array:
        """What its last layer is a linear model of."""

    def penalised(self, d: int, m: int) -> Vector:
        """1 for each weight and 0 for each bias."""

    def start(self, d: int, m: int) -> Vector: ...

    def scores(self, w: Array, X: Matrix) -> Array: ...

    def gradient(self, w: Array, X: Matrix, slope: Array) -> Array:
        """The chain rule: from each point's ∂ℓ/∂s to the sum of their ∂ℓ/∂w."""

    def hessian(self, w: Vector, X: Matrix, slope: Matrix, curvature: Array) -> Matrix:
        """The chain rule again, from each point's (m, m) second derivative in s."""


@dataclass(frozen=True)
class Linear:
    """s = X·W, where w lists the rows of W: a row a feature, and the biases last."""

    linear: ClassVar[bool] = True
    many_classes: ClassVar[bool] = True

    def layers(self, w: Array) -> tuple[Array, Array]:
        return w, w[..., :0]

    def width(self, m: int) -> int:
        return m

    def features(self, w: Array, X: Matrix) -> Array:
        return X[:, :-1]

    def penalised(self, d: int, m: int) -> Vector:
        return np.repeat([1.0] * d + [0.0], m)

    def start(self, d: int, m: int) -> Vector:
        return np.zeros((d + 1) * m)

    def scores(self, w: Array, X: Matrix) -> Array:
        if w.shape == X.shape[-1:]:  # two classes and one weight vector, for which dot is quickest
            return X.dot(w[:, None])  # type: ignore[no-any-return]
        # X @ W, stored a class at a time, which makes sums over the classes quick.
        return (w.reshape(*w.shape[:-1], X.shape[-1], -1).mT @ X.mT).mT

    def gradient(self, w: Array, X: Matrix, slope: Array) -> Array:
        if w.shape == X.shape[-1:]:
            return slope.ravel().dot(X)  # type: ignore[no-any-return]
        return (X.mT @ slope).reshape(*w.shape[:-1], -1)

    def hessian(self, w: Vector, X: Matrix, slope: Matrix, curvature: Array) -> Matrix:
        """Xᵀ·diag(curvature)·X, once for each pair of scores."""
        columns, m = X.shape[1], slope.shape[1]
        H = np.empty((columns, m, columns, m))
        for a, b in combinations_with_replacement(range(m), 2):
            checkpoint()
            H[:, a, :, b] = H[:, b, :, a] = (X.T * curvature[:, a, b]) @ X
        return H.reshape(columns * m, columns * m)


@dataclass(frozen=True)
class Network:
    """s = [tanh(X·U), 1]·v: a linear model on features that it learns. w lists U, then v."""

    hidden: int = 8
    seed: int = 0
    linear: ClassVar[bool] = False
    many_classes: ClassVar[bool] = False

    def penalised(self, d: int, m: int) -> Vector:
        if m != 1:
            raise DataError("The network has one output, so it needs exactly two classes.")
        return np.append(Linear().penalised(d, self.hidden), Linear().penalised(self.hidden, 1))

    def start(self, d: int, m: int) -> Vector:
        """Random, because hidden units that start alike stay alike."""
        random = np.random.RandomState(self.seed)
        return np.append(0.5 * random.randn((d + 2) * self.hidden), 0)

    def layers(self, w: Array) -> tuple[Array, Array]:
        """The weights into the hidden units, and those out of them."""
        return w[..., : -self.hidden - 1], w[..., -self.hidden - 1 :]

    def width(self, m: int) -> int:
        return self.hidden

    def features(self, w: Array, X: Matrix) -> Array:
        inputs = Linear().scores(self.layers(w)[0], X)
        activations: Array = np.tanh(inputs, out=inputs)
        return activations

    def scores(self, w: Array, X: Matrix) -> Array:
        v = self.layers(w)[1][..., None]
        return self.features(w, X) @ v[..., :-1, :] + v[..., -1:, :]

    def gradient(self, w: Array, X: Matrix, slope: Array) -> Array:
        """Backpropagation: a unit's slope is the score's, times its v, times tanh′ = 1 − h²."""
        v, h = self.layers(w)[1], self.features(w, X)
        of_v = (slope.mT @ h)[..., 0, :]
        tanh_slope = np.subtract(1, np.square(h, out=h), out=h)  # in place, as h is large
        of_U = ((X.mT * slope.mT) @ tanh_slope * v[..., None, :-1]).reshape(*w.shape[:-1], -1)
        return np.concatenate([of_U, of_v, slope.sum(axis=-2)], axis=-1)

    def hessian(self, w: Vector, X: Matrix, slope: Matrix, curvature: Array) -> Matrix:
        """Summed over a few thousand points at a time, since each has a long row of J."""
        blocks = interruptible(slice(i, i + 5000) for i in range(0, len(X), 5000))
        H: Matrix = np.sum([self._hessian(w, X[b], slope[b], curvature[b]) for b in blocks], axis=0)
        return H

    def _hessian(self, w: Vector, X: Matrix, slope: Matrix, curvature: Array) -> Matrix:
        """Jᵀ·diag(curvature)·J as for a linear model, plus the second derivative of s itself."""
        (U, v), h = self.layers(w), self.features(w, X)
        tanh_slope = 1 - h**2
        of_U = X[:, :, None] * (v[:-1] * tanh_slope)[:, None, :]
        J = np.column_stack([of_U.reshape(len(X), -1), with_ones(h)])
        H: Matrix = (J.T * curvature[:, 0, 0]) @ J
        for j in range(self.hidden):
            into, out = np.arange(j, len(U), self.hidden), len(U) + j
            delta = slope[:, 0] * tanh_slope[:, j]
            H[np.ix_(into, into)] += (X.T * (-2 * v[j] * h[:, j] * delta)) @ X
            H[into, out] += X.T @ delta
            H[out, into] += X.T @ delta
        return H
