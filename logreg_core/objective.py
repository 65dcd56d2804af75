"""The function that training minimises."""

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Array, Indices, Matrix, Vector, in_batches, with_ones
from logreg_core.caching import cached
from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.features import whiten
from logreg_core.losses import Loss
from logreg_core.models import Linear, Model
from logreg_core.parabola import Parabola


class Objective:
    """L(w) = the mean loss over the data + (l2 / 2)·‖w‖², leaving biases out of the penalty."""

    def __init__(
        self, data: Dataset, loss: Loss, l2: float = 0.0, model: Model | None = None
    ) -> None:
        if not 0 <= l2 < np.inf:
            raise DataError(f"The L2 penalty must be a number from 0 up, not {l2}.")
        fitting = loss if data.k == 2 else loss.for_many_classes()
        if fitting is None:
            raise DataError(f"{loss.name} needs two classes, and this data has {data.k}.")
        self.data, self.loss, self.l2 = data, fitting, l2
        self.model = model or Linear()
        self.X, self.y = with_ones(data.X), data.targets
        self.penalised = self.model.penalised(data.d, self.y.shape[1])

    @property
    def linear(self) -> bool:
        return self.model.linear

    @property
    def convex(self) -> bool:
        return self.linear and self.loss.convex

    @property
    def size(self) -> int:
        """How many numbers the widest layer holds, for all the points."""
        return self.data.n * self.model.width(self.y.shape[1])

    def start(self) -> Vector:
        return self.model.start(self.data.d, self.y.shape[1])

    def scores(self, w: ArrayLike) -> Array:
        return self.model.scores(np.asarray(w), self.X)

    def margins(self, w: ArrayLike) -> Array:
        """y·s, for two classes: positive for each point that is on its own side."""
        return self.y * self.scores(w)

    def value(self, w: ArrayLike) -> float:
        return float(self._penalised_mean(np.asarray(w)))

    def values(self, weights: Matrix) -> Vector:
        """The value at each row of `weights`."""
        return in_batches(self._penalised_mean, weights, self.size)

    def gradient(self, w: ArrayLike, rows: Indices | None = None) -> Array:
        """∂L/∂w, or its estimate from some of the rows."""
        w = np.asarray(w)
        X, y = (self.X, self.y) if rows is None else (self.X[rows], self.y[rows])
        g = self.model.gradient(w, X, self.loss.slope(self.model.scores(w, X), y)) / len(X)
        return g + self.l2 * self.penalised * w if self.l2 else g

    def hessian(self, w: ArrayLike) -> Matrix:
        _, H = self._derivatives(np.asarray(w), self.X)
        return H + self.l2 * np.diag(self.penalised)

    def parabola(self, w: Vector) -> Parabola:
        """The gradient and Hessian at w, measured so that the features' units drop out."""
        if not self.loss.smooth:
            raise DataError(f"Newton needs curvature, and {self.loss.name} loss has none.")
        Z, T = self.whitened
        g, H = self._derivatives(w, Z)
        shrink = self.l2 * T.T * self.penalised
        g, H = g + shrink @ w, H + shrink @ T
        if self.loss.shift_invariant:
            free = self._differences()
            g, H, T = free.T @ g, free.T @ H @ free, T @ free
        return Parabola.of(g, H, basis=T)

    @cached
    def whitened(self) -> tuple[Matrix, Matrix]:
        """Features without units, and the matrix that turns their weights into ours."""
        if not self.linear:
            return self.X, np.eye(len(self.penalised))
        Z, T = whiten(self.data.X, self.l2)
        return Z, np.kron(T, np.eye(self.y.shape[1]))

    def _differences(self) -> Matrix:
        """The moves that change softmax's objective: not those that raise all k scores alike."""
        k, columns = self.data.k, self.whitened[0].shape[1]
        alike = np.kron(np.eye(columns)[-1 if self.l2 else 0 :], np.ones(k))
        return np.linalg.svd(alike)[2][len(alike) :].T

    def _penalised_mean(self, w: Array) -> Array:
        mean: Array = self.loss.value(self.scores(w), self.y).sum(axis=(-2, -1)) / len(self.X)
        return mean + self.l2 / 2 * (w**2 @ self.penalised) if self.l2 else mean

    def _derivatives(self, w: Vector, features: Matrix) -> tuple[Vector, Matrix]:
        """The mean loss's gradient and Hessian, with respect to the weights of `features`."""
        s = self.scores(w)
        n, m = s.shape
        slope = self.loss.slope(s, self.y) / n
        curvature = self.loss.curvature(s, self.y).reshape(n, m, m) / n
        g = self.model.gradient(w, features, slope)
        return g, self.model.hessian(w, features, slope, curvature)
