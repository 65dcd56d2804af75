"""The loss, the gradient and a step on six points, term by term. There is no bias."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg_core import Dataset, Objective
from logreg_core.losses import LOSSES, Loss
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_core.numerics.special import sigmoid
from logreg_ui.settings.fields import Choice, Number, Numbers, setting
from logreg_ui.settings.schema import LOSS, METHOD, Settings

NAMES = "ABCDEF"
LABELS = np.array([1, 1, 1, 0, 0, 0])
REACH, LARGEST_WEIGHT, LEARNING_RATE = 5, 20, 1.0
_POINT = Numbers(("x₁", "x₂"), Number(-REACH, REACH, 0.25))
WEIGHTS = Numbers(("w₁", "w₂"), Number(-LARGEST_WEIGHT, LARGEST_WEIGHT, 0.25))
OPTIMIZER = METHOD.only(["gd", "newton"])


def _point(name: str, *place: float) -> Any:
    return setting(place, f"Point {name}", _POINT)


@dataclass(frozen=True)
class SixPointSettings(Settings):
    point1: tuple[float, ...] = _point("A", 3.0, 3.0)
    point2: tuple[float, ...] = _point("B", 1.0, 2.0)
    point3: tuple[float, ...] = _point("C", -4.0, -2.0)
    point4: tuple[float, ...] = _point("D", -1.0, -3.0)
    point5: tuple[float, ...] = _point("E", -3.0, -1.0)
    point6: tuple[float, ...] = _point("F", 2.0, 0.0)
    term: int = setting(3, "Selected point", Number(1, len(NAMES)))
    termweights: tuple[float, ...] = setting((1.0, 0.0), "Weights", WEIGHTS)
    termloss: str = setting(
        "ce", "Loss", Choice({key: LOSS.labels[key] for key in ("ce", "brier", "ls")})
    )
    termopt: str = setting("gd", "Optimizer", OPTIMIZER)

    @property
    def terms(self) -> "Terms":
        places = [getattr(self, f"point{i + 1}") for i in range(len(NAMES))]
        return Terms.of(places, self.termweights, LOSSES[self.termloss])

    @property
    def next_weights(self) -> Vector | None:
        """None if there is no such step, or if it leaves the range of the weights."""
        terms = self.terms
        step = terms.newton_step if self.termopt == "newton" else terms.descent_step
        inside = step is not None and np.abs(terms.w + step).max() <= LARGEST_WEIGHT
        return terms.w + step if inside and step is not None else None


@dataclass(frozen=True)
class Terms:
    objective: Objective
    w: Vector

    @classmethod
    def of(cls, places: Sequence[Sequence[float]], w: Sequence[float], loss: Loss) -> "Terms":
        return cls(Objective(Dataset(places, LABELS), loss), np.array(w))

    @property
    def X(self) -> Matrix:
        return self.objective.data.X

    @property
    def scores(self) -> Vector:
        return self.X @ self.w

    @property
    def probabilities(self) -> Vector:
        return sigmoid(self.scores)

    @property
    def losses(self) -> Vector:
        return self.objective.loss.value(self.scores, 2.0 * LABELS - 1)

    @property
    def slopes(self) -> Vector:
        """The derivative of each point's loss with respect to its score."""
        return self.objective.loss.slope(self.scores, 2.0 * LABELS - 1)

    @property
    def gradients(self) -> Matrix:
        """A row for each point. Their mean is the gradient."""
        return self.slopes[:, None] * self.X

    @property
    def gradient(self) -> Vector:
        return self.objective.gradient([*self.w, 0])[:2]

    @property
    def hessian(self) -> Matrix:
        return self.objective.hessian([*self.w, 0])[:2, :2]

    @property
    def inverse_hessian(self) -> Matrix | None:
        singular = np.linalg.matrix_rank(self.hessian, tol=1e-9) < 2
        return None if singular else np.linalg.inv(self.hessian)

    @property
    def descent_step(self) -> Vector:
        return -LEARNING_RATE * self.gradient

    @property
    def newton_step(self) -> Vector | None:
        inverse = self.inverse_hessian
        return None if inverse is None else -inverse @ self.gradient
