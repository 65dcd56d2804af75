"""The optimum at each strength of a penalty, and how often it is wrong."""

from typing import NamedTuple

import numpy as np

from logreg_core import Dataset, Objective, penalty_path
from logreg_core.metrics import error_rates
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_ui.experiment import budget
from logreg_ui.settings.fields import log_scale

#: From the penalty sliders' lowest stop to their highest, with every stop among them.
STRENGTHS = log_scale(-4, 1, (1, 1.4, 2, 3, 5, 7))
MAX_NAMED = 6


class Path(NamedTuple):
    strengths: Vector
    #: A row for each strength.
    weights: Matrix
    errors: Vector
    held_out_errors: Vector | None

    @property
    def best(self) -> int | None:
        """The place of the strongest penalty with the fewest held-out errors."""
        errors = self.held_out_errors
        return None if errors is None else int(np.flatnonzero(errors == errors.min())[-1])


def l1_ratio(l1: float, l2: float) -> float:
    """L1's fraction of a penalty. With no penalty, the path is L2's."""
    return round(l1 / (l1 + l2), 12) if l1 else 0.0


def penalty_name(ratio: float) -> str:
    return {0: "L2", 1: "L1"}.get(ratio, "L1 + L2")  # type: ignore[call-overload, no-any-return]


def affordable_strengths(objective: Objective, ratio: float, seconds: float) -> Vector:
    """As many as the seconds allow, down to one for each power of ten; or else none."""
    cost = budget.path_seconds(objective.but(l1=ratio))
    some = (STRENGTHS[::stride] for stride in (1, 2, 3, 6))
    return np.array(next((each for each in some if len(each) * cost <= seconds), ()))


def traced(
    objective: Objective, ratio: float, strengths: Vector, held_out: Dataset | None, cut: float = 0
) -> Path:
    weights = penalty_path(objective, strengths, ratio)
    fresh = None if held_out is None else error_rates(held_out, weights, cut=cut)
    return Path(strengths, weights, error_rates(objective.data, weights, cut=cut), fresh)


def leading(weights: Matrix) -> list[int]:
    """The columns of a path that are worth a name: those that hold out longest, and largest."""
    shares = np.abs(weights) / np.abs(weights).max(axis=1, keepdims=True).clip(1e-300)
    return np.argsort(-shares.sum(axis=0), kind="stable")[:MAX_NAMED].tolist()  # type: ignore[no-any-return]
