"""Losses that leave nothing to find: undefined, falling without limit, or flat."""

from typing import NamedTuple

import numpy as np

from logreg_core.diagnosis.profile import LossProfile, around_breakpoints, by_class
from logreg_core.exact.minima import optimum, tolerance
from logreg_core.losses import Loss
from logreg_core.metrics import predict
from logreg_core.numerics.arrays import Array, Matrix, Vector
from logreg_core.objective import Objective
from logreg_core.training import HUGE_SCORE, Run, lower_limit, upper_limit
from logreg_core.traits import has_trait

_FARTHER = np.array([1e3, 1e6, 1e9, 1e12])


class UndefinedRegion(NamedTuple):
    """The loss has no finite "value", "slope" or "curvature" at this margin."""

    lacks: str
    margin: float


@np.errstate(all="ignore")
def undefined_region(run: Run) -> UndefinedRegion | None:
    """What the run needed of the loss and did not get, if anything."""
    objective, loss, last = run.objective, run.objective.loss, run.losses[-1]
    if objective.data.k > 2 or (np.isfinite(last) and last > upper_limit(run.losses[0])):
        return None
    s, y = objective.scores(run.weights[-1]), objective.y
    if last == np.inf and _overflows(loss, s, y):
        return None
    needs = {"value": loss.value, "slope": loss.slope}
    if has_trait(run.optimizer, "needs_curvature"):
        needs["curvature"] = loss.curvature
    missing = [(name, s, ~np.isfinite(f(s, y)).reshape(s.shape)) for name, f in needs.items()]
    if run.nonfinite_iterate is not None:  # a step to an infinite loss is only a step too long
        s = objective.scores(run.nonfinite_iterate)
        missing.append(("value", s, np.isnan(loss.value(s, y))))
    for name, s, where in missing:
        if len(margins := (y * s)[where & (np.abs(s) < HUGE_SCORE)]):
            return UndefinedRegion(name, float(margins[np.abs(margins).argmin()]) + 0.0)
    return None


def _overflows(loss: Loss, s: Array, y: Array) -> bool:
    """Whether it is defined at these scores, and only too large for a floating-point number."""
    halved = loss.value(s * 0.5 ** np.arange(1, 12, 0.25)[:, None, None], y)
    return bool((halved[np.isfinite(halved)] > HUGE_SCORE).any())


@np.errstate(all="ignore")
def unbounded_below(objective: Objective, *leads: Vector) -> bool:
    """Whether it falls without limit. `leads` are weights, or steps, that may show the way.

    A loss that is unbounded below is not enough: other points, or a penalty, may hold the mean up.
    """
    loss = objective.loss
    if objective.data.k > 2:
        return False
    if _has_a_pole(loss):
        return True
    if not _keeps_falling(by_class(loss.value, np.r_[_FARTHER, -_FARTHER]).reshape(4, -1)):
        return False
    bias = np.eye(len(objective.penalised))[-1]
    ways = np.array([*leads, bias, -bias, *([optimum(objective)] if objective.linear else [])])
    if (objective.values(ways) < lower_limit(objective.value(objective.start()))).any():
        return True  # farther out, the costs of different points may overflow both ways
    ways = _normalised(np.vstack([ways, -objective.gradient(ways[:1])]))
    far = (ways[:, None] * _FARTHER[:, None]).reshape(-1, len(bias))
    return _keeps_falling(objective.values(far).reshape(len(ways), -1))


def _normalised(rows: Matrix) -> Matrix:
    unit: Matrix = rows / np.abs(rows).max(axis=1, keepdims=True)
    return np.nan_to_num(unit)


def _has_a_pole(loss: Loss) -> bool:
    """As 1/m has, just to the left of 0. Any one point can be moved into it."""
    if not loss.breakpoints:
        return False
    closing = around_breakpoints(loss, np.outer([-1, 1], 1 / _FARTHER))
    return _keeps_falling(by_class(loss.value, closing.ravel()).reshape(-1, 4))


def _keeps_falling(rows: Array) -> bool:
    """Whether, along any row of ever more extreme places, the falls never die away."""
    falls = -np.diff(rows)
    steady = (falls > 1e-6 * np.abs(rows[:, 1:])).all(axis=1) & (falls[:, -1] > falls[:, -2] / 2)
    return bool((steady | np.isneginf(rows[:, -1])).any())


def falls_without_limit(run: Run) -> bool:
    fell = np.append(
        run.losses,
        [] if run.nonfinite_iterate is None else _value(run.objective, run.nonfinite_iterate),
    )
    first, last = run.weights[[0, -1]]
    return bool((fell < lower_limit(fell[0])).any()) or unbounded_below(
        run.objective, last, last - first
    )


@np.errstate(all="ignore")
def _value(objective: Objective, w: Vector) -> float:
    return objective.value(w)


def gradient_vanishes(run: Run) -> bool:
    """The loss is flat under every point, though not because all is well."""
    objective = run.objective
    s = objective.scores(run.weights[-1])
    if objective.loss.slope(s, objective.y).any():
        return False
    wrong = (predict(s) != objective.data.index).any()
    if not objective.gradient(run.weights[-1]).any() and (
        run.gaps[-1] > tolerance(run.objective) or (wrong and not objective.loss.convex)
    ):
        return True
    return objective.data.k == 2 and LossProfile(objective.loss).constant
