"""Losses: what one point costs, given its score s and its label y = ±1.

A loss gives its value and two derivatives in s. `Objective` does the chain rule for all of them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from logreg_core.errors import DataError
from logreg_core.links import LINKS, Link
from logreg_core.numerics.arrays import Array
from logreg_core.numerics.special import log_softmax, sigmoid, softmax


class Loss(ABC):
    """Scores and targets have a row a point: one column for two classes, else k."""

    #: Whether every minimum is the lowest. If not, other local minima are searched for.
    convex: bool = False
    #: Whether its slope is continuous, as Newton's method needs. Its curvature may jump.
    smooth: bool = True
    #: Whether a larger margin y·s always costs less, so that separable data has no optimum.
    always_falls: bool = False
    #: Whether it is quadratic in s.
    constant_hessian: bool = False
    #: Whether scaling the scores only scales the loss, so that nothing but their signs matters.
    scale_free: bool = False
    #: Whether adding one number to all of a point's k scores changes nothing.
    shift_invariant: bool = False
    #: Whether it is −log of the label's probability, so that its curvature measures certainty.
    likelihood: bool = False
    #: For gradient descent: about 1 / (4 × its curvature at s = 0), so that losses compare fairly.
    default_rate: float = 1.0
    #: How small it is beside cross-entropy. The verdicts' tolerances shrink by as much.
    unit: float = 1.0
    #: Margins at which it may do something sudden, for a `LossProfile` to look closely at.
    breakpoints: tuple[float, ...] = ()

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def value(self, s: Array, y: Array) -> Array: ...

    @abstractmethod
    def slope(self, s: Array, y: Array) -> Array: ...

    @abstractmethod
    def curvature(self, s: Array, y: Array) -> Array: ...

    @property
    def probability_link(self) -> Link | None:
        """What turns a single score into P(y = +1), if this loss gives scores that meaning."""
        return None

    def probability(self, s: Array) -> Array | None:
        return self.probability_link.probability(s) if self.probability_link else None

    def for_many_classes(self) -> "Loss | None":
        """The form of this loss for more than two classes, if it has one."""
        return None

    def smoothed(self, width: float) -> "Loss":
        """This loss with any kink smoothed over `width`, so that Newton can minimise it."""
        return self


@dataclass(frozen=True)
class CrossEntropy(Loss):
    """−log P(y | s). With the logit link that is log(1 + exp(−y·s))."""

    link: str = "logit"
    convex = True
    always_falls = True
    likelihood = True

    def __post_init__(self) -> None:
        if self.link not in LINKS:
            raise DataError(f"There is no link {self.link!r}; choose from {', '.join(LINKS)}.")

    @property
    def name(self) -> str:
        return "Cross-entropy" if self.link == "logit" else f"Cross-entropy, {self.link}"

    @property
    def default_rate(self) -> float:  # type: ignore[override]
        return 1.0 if self.link == "logit" else 0.4

    def value(self, s: Array, y: Array) -> Array:
        return LINKS[self.link].negative_log_likelihood(s, y)

    def slope(self, s: Array, y: Array) -> Array:
        return LINKS[self.link].slope(s, y)

    def curvature(self, s: Array, y: Array) -> Array:
        return LINKS[self.link].curvature(s, y)

    @property
    def probability_link(self) -> Link:
        return LINKS[self.link]

    def for_many_classes(self) -> Loss | None:
        return Softmax() if self.link == "logit" else None


@dataclass(frozen=True)
class LeastSquares(Loss):
    """(y − s)²: linear regression on the labels. It penalises confident correct predictions."""

    name = "Least squares"
    convex = True
    constant_hessian = True
    default_rate = 0.125

    def value(self, s: Array, y: Array) -> Array:
        return (y - s) ** 2

    def slope(self, s: Array, y: Array) -> Array:
        return 2.0 * (s - y)

    def curvature(self, s: Array, y: Array) -> Array:
        """2 for each score, and nothing between the scores of different classes."""
        return np.tile(2 * np.eye(s.shape[1]).ravel(), (len(s), 1))

    def for_many_classes(self) -> Loss:
        return self


@dataclass(frozen=True)
class Brier(Loss):
    """(σ(s) − t)² for t = 0 or 1, which is the square of σ(−y·s), the wrong class's probability."""

    name = "Brier"
    always_falls = True
    default_rate = 2.0

    def value(self, s: Array, y: Array) -> Array:
        return sigmoid(-y * s) ** 2

    def slope(self, s: Array, y: Array) -> Array:
        right, wrong = sigmoid(y * s), sigmoid(-y * s)
        return -2 * y * wrong**2 * right

    def curvature(self, s: Array, y: Array) -> Array:
        right, wrong = sigmoid(y * s), sigmoid(-y * s)
        return 2 * wrong**2 * right * (2 * right - wrong)

    @property
    def probability_link(self) -> Link:
        return LINKS["logit"]


@dataclass(frozen=True)
class Hinge(Loss):
    """max(0, 1 − y·s): with an L2 penalty, the linear support vector machine."""

    margin: ClassVar[float] = 1.0
    name = "Hinge"
    convex = True
    smooth = False
    default_rate = 0.2

    def value(self, s: Array, y: Array) -> Array:
        return np.maximum(0, self.margin - y * s)

    def slope(self, s: Array, y: Array) -> Array:
        return np.where(y * s <= self.margin, -y, 0.0)

    def curvature(self, s: Array, y: Array) -> Array:
        return np.zeros_like(s)

    def smoothed(self, width: float) -> Loss:
        return SmoothedHinge(self.margin, width)


@dataclass(frozen=True)
class PerceptronLoss(Hinge):
    """max(0, −y·s): only mistakes cost anything."""

    margin = 0.0
    name = "Perceptron"
    scale_free = True


@dataclass(frozen=True)
class SmoothedHinge(Loss):
    """Cross-entropy, shrunk by `width` about the hinge's kink. It tends to the hinge."""

    margin: float
    width: float
    name = "Rounded hinge"
    convex = True

    def value(self, s: Array, y: Array) -> Array:
        return self.width * np.logaddexp(0, -self._past_kink(s, y))

    def slope(self, s: Array, y: Array) -> Array:
        return -y * sigmoid(-self._past_kink(s, y))

    def curvature(self, s: Array, y: Array) -> Array:
        z = self._past_kink(s, y)
        return sigmoid(z) * sigmoid(-z) / self.width

    def _past_kink(self, s: Array, y: Array) -> Array:
        return (y * s - self.margin) / self.width


@dataclass(frozen=True)
class Softmax(Loss):
    """Cross-entropy for k classes: −log p of the true class, where p ∝ exp(s) and y is one-hot."""

    name = "Cross-entropy"
    convex = True
    always_falls = True
    shift_invariant = True
    likelihood = True

    def value(self, s: Array, y: Array) -> Array:
        return -y * log_softmax(s)

    def slope(self, s: Array, y: Array) -> Array:
        """p − y. The true class's 1 − p is summed from the others, since p may round to 1."""
        others = self.probability(s) * (1 - y)
        slope: Array = others - y * others.sum(axis=-1, keepdims=True)
        return slope

    def curvature(self, s: Array, y: Array) -> Array:
        """diag(p) − ppᵀ for each point. It is singular: adding 1 to every score changes nothing."""
        p, same = self.probability(s), np.eye(s.shape[1])
        pairs = p[:, :, None] * p[:, None, :] * (1 - same)
        hessian: Array = same * pairs.sum(axis=2, keepdims=True) - pairs
        return hessian

    def probability(self, s: Array) -> Array:
        return softmax(s)

    def for_many_classes(self) -> Loss:
        return self


LOSSES: dict[str, Loss] = {
    "ce": CrossEntropy(),
    "ls": LeastSquares(),
    "brier": Brier(),
    "probit": CrossEntropy("probit"),
    "cloglog": CrossEntropy("cloglog"),
    "hinge": Hinge(),
    "perceptron": PerceptronLoss(),
}
