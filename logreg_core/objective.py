"""The function that training minimises."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.data import ClassWeight, Dataset, weight_of_each_class
from logreg_core.errors import DataError
from logreg_core.losses import Loss
from logreg_core.models import Linear, Model
from logreg_core.numerics.arrays import Array, Indices, Matrix, Vector, in_batches, with_ones
from logreg_core.numerics.caching import cached
from logreg_core.numerics.quadratic import QuadraticModel
from logreg_core.numerics.whitening import rescale, whiten
from logreg_core.penalties import Equivalent, in_scikit_learn, least_subgradient, soft_threshold


class Objective:
    """L(w) = the mean loss over the data + (l2 / 2)·‖w‖² + l1·‖w‖₁, sparing the biases.

    With a `class_weight`, the mean is a weighted one.
    """

    def __init__(
        self,
        data: Dataset,
        loss: Loss,
        l2: float = 0.0,
        model: Model | None = None,
        *,
        l1: float = 0.0,
        class_weight: ClassWeight = None,
    ) -> None:
        check_penalties(l1, l2)
        loss_for_data = loss if data.k == 2 else loss.for_many_classes()
        if loss_for_data is None:
            raise DataError(f"{loss.name} needs two classes, and this data has {data.k}.")
        self.data, self.loss, self.l1, self.l2 = data, loss_for_data, l1, l2
        self.model = model or Linear()
        self.X, self.y = with_ones(data.X), data.targets
        self.penalised = self.model.penalised(data.d, self.y.shape[1])
        #: Whether there is an L1 term, and its strength for each weight.
        self.has_l1, self.l1_weights = bool(l1), l1 * self.penalised
        self.class_weights = weight_of_each_class(data, class_weight)
        per_point = self.class_weights[data.index, None]
        #: Whether some points count for more than others; and for how much, with a mean of 1.
        self.weighted, self.sample_weights = bool(np.ptp(per_point)), per_point / per_point.mean()

    def but(self, **changes: Any) -> "Objective":
        """A copy with some of the constructor's arguments replaced."""
        weights = dict(zip(self.data.classes, self.class_weights, strict=True))
        same = {name: getattr(self, name) for name in ("data", "loss", "l2", "model", "l1")}
        same["class_weight"] = weights
        return Objective(**same | changes)

    @property
    def scikit_learn(self) -> Equivalent:
        return in_scikit_learn(self.l1, self.l2, float(self.class_weights[self.data.index].sum()))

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
        w = np.asarray(w)
        return float(self._penalised_mean(w, self.loss.value(self.scores(w), self.y)))

    def values(self, weights: Matrix) -> Vector:
        """The value at each row of `weights`."""
        if len(weights) == 1:
            return np.array([self.value(weights[0])])
        return in_batches(self._stacked_values, weights, self.size)

    def gradient(self, w: ArrayLike, rows: Indices | None = None) -> Array:
        """∂L/∂w, or its estimate from some rows. With L1, the subgradient of least norm."""
        if self.has_l1:
            return least_subgradient(self.smooth_gradient(w, rows), np.asarray(w), self.l1_weights)
        return self.smooth_gradient(w, rows)

    def smooth_gradient(self, w: ArrayLike, rows: Indices | None = None) -> Array:
        """∂L/∂w without any L1 term, or its estimate from some of the rows."""
        w = np.asarray(w)
        X, y = (self.X, self.y) if rows is None else (self.X[rows], self.y[rows])
        slope = self.loss.slope(self.model.scores(w, X), y)
        if self.weighted:
            slope = slope * (self.sample_weights if rows is None else self.sample_weights[rows])
        g: Array = self.model.gradient(w, X, slope) / X.shape[-2]
        return g + self.l2 * self.penalised * w if self.l2 else g

    def shrink(self, w: Array, rate: float | Array) -> Array:
        """L1's proximal step: each weight moves rate·l1 towards zero, and stops there."""
        return soft_threshold(w, rate * self.l1_weights)

    def active_set(self, w: Vector) -> Indices:
        """The weights that L1 does not hold at zero."""
        return np.flatnonzero((w != 0) | (self.l1_weights == 0) | (self.gradient(w) != 0))

    def hessian(self, w: ArrayLike) -> Matrix:
        _, H = self._derivatives(np.asarray(w), self.X)
        return H + self.l2 * np.diag(self.penalised)

    def quadratic_model(self, w: Vector) -> QuadraticModel:
        """The slope and curvature at w, along each way in which the weights can move."""
        g, H, T = self.whitened_derivatives(w)
        if self.has_l1:
            g, some = least_subgradient(g, w, self.l1_weights * np.diag(T)), self.active_set(w)
            return QuadraticModel.of(g[some], H[np.ix_(some, some)], basis=T[:, some])
        if self.loss.shift_invariant:
            free = self._differences()
            g, H, T = free.T @ g, free.T @ H @ free, T @ free
        return QuadraticModel.of(g, H, basis=T)

    def whitened_derivatives(self, w: Vector) -> tuple[Vector, Matrix, Matrix]:
        """The smooth part's gradient and Hessian, in a basis T in which units drop out."""
        if not self.loss.smooth:
            name = self.loss.name
            raise DataError(f"Newton needs curvature, and {name} loss has none at its kink.")
        Z, T = self.whitened
        g, H = self._derivatives(w, Z)
        ridge = self.l2 * T.T * self.penalised
        return g + ridge @ w, H + ridge @ T, T

    @cached
    def whitened(self) -> tuple[Matrix, Matrix]:
        """Features without units, and the matrix that turns their weights into ours."""
        if not self.linear:
            return self.X, np.eye(len(self.penalised))
        Z, T = rescale(self.data.X, self.l2) if self.has_l1 else whiten(self.data.X, self.l2)
        return Z, np.kron(T, np.eye(self.y.shape[1]))

    def _differences(self) -> Matrix:
        """The moves that change softmax's objective: not those that raise all k scores alike."""
        k, columns = self.data.k, self.whitened[0].shape[1]
        alike = np.kron(np.eye(columns)[-1 if self.l2 else 0 :], np.ones(k))
        return np.linalg.svd(alike)[2][len(alike) :].T

    def _stacked_values(self, weights: Matrix) -> Vector:
        """A loss takes a row a point, so it is given the points once for each weight vector."""
        count, (n, m) = len(weights), self.y.shape
        s = self.scores(weights).transpose(2, 0, 1).reshape(m, count * n).T
        costs = self.loss.value(s, np.tile(self.y.T, count).T)
        return self._penalised_mean(weights, costs.T.reshape(-1, count, n).transpose(1, 2, 0))

    def _penalised_mean(self, w: Array, costs: Array) -> Array:
        if self.weighted:
            costs = costs * self.sample_weights
        mean: Array = costs.sum(axis=(-2, -1)) / len(self.X)
        if self.has_l1:
            mean = mean + np.abs(w) @ self.l1_weights
        return mean + self.l2 / 2 * (w**2 @ self.penalised) if self.l2 else mean

    def _derivatives(self, w: Vector, features: Matrix) -> tuple[Vector, Matrix]:
        """The mean loss's gradient and Hessian, with respect to the weights of `features`."""
        s = self.scores(w)
        n, m = s.shape
        slope = self.loss.slope(s, self.y) / n
        curvature = self.loss.curvature(s, self.y).reshape(n, m, m) / n
        if self.weighted:
            slope, curvature = slope * self.sample_weights, curvature * self.sample_weights[:, None]
        g = self.model.gradient(w, features, slope)
        return g, self.model.hessian(w, features, slope, curvature)


def check_penalties(l1: float, l2: float) -> None:
    for name, strength in (("L1", l1), ("L2", l2)):
        if not 0 <= strength < np.inf:
            raise DataError(f"The {name} penalty must be a number from 0 up, not {strength}.")
