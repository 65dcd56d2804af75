"""Losses that leave nothing to find: undefined, falling without limit, or flat."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Array, Matrix, Vector
from logreg_core.diagnosis.minima import optimum
from logreg_core.diagnosis.survey import Survey, around_landmarks, by_class
from logreg_core.diagnosis.trajectory import Trajectory
from logreg_core.losses import Loss
from logreg_core.metrics import predict
from logreg_core.objective import Objective
from logreg_core.optimizers import has_trait

#: Past this, scores are at fault for anything that overflows, and not the loss.
VAST_SCORE = 1e100
_FARTHER = np.array([1e3, 1e6, 1e9, 1e12])


class Hole(NamedTuple):
    """The loss has no finite "value", "slope" or "curvature" at this margin."""

    lacks: str
    margin: float


def blow_up_level(first_loss: float) -> float:
    """A run that ends above this has diverged. One that comes back down had only a spike."""
    return max(1e8, 1000 * first_loss)


def abyss(first_loss: float) -> float:
    """A loss that falls below this has no floor worth looking for."""
    return -1e12 * max(1.0, abs(first_loss))


@np.errstate(all="ignore")
def hole(run: Trajectory) -> Hole | None:
    """What the run needed of the loss and did not get, if anything."""
    objective, loss, last = run.objective, run.objective.loss, run.losses[-1]
    if objective.data.k > 2 or (np.isfinite(last) and last > blow_up_level(run.losses[0])):
        return None
    s, y = objective.scores(run.weights[-1]), objective.y
    if last == np.inf and _overflows(loss, s, y):
        return None
    needs = {"value": loss.value, "slope": loss.slope}
    if has_trait(run.optimizer, "needs_curvature"):
        needs["curvature"] = loss.curvature
    missing = [(name, s, ~np.isfinite(f(s, y)).reshape(s.shape)) for name, f in needs.items()]
    if run.beyond is not None:  # a step to an infinite loss is only a step too long
        s = objective.scores(run.beyond)
        missing.append(("value", s, np.isnan(loss.value(s, y))))
    for name, s, where in missing:
        if len(margins := (y * s)[where & (np.abs(s) < VAST_SCORE)]):
            return Hole(name, float(margins[np.abs(margins).argmin()]) + 0.0)
    return None


def _overflows(loss: Loss, s: Array, y: Array) -> bool:
    """Whether it is defined at these scores, and only too large for a floating-point number."""
    halved = loss.value(s * 0.5 ** np.arange(1, 12, 0.25)[:, None, None], y)
    return bool((halved[np.isfinite(halved)] > VAST_SCORE).any())


@np.errstate(all="ignore")
def bottomless(objective: Objective, *leads: Vector) -> bool:
    """Whether it falls without limit. `leads` are weights, or steps, that may show the way.

    A loss with no floor is not enough: other points, or a penalty, may hold the mean up.
    """
    loss = objective.loss
    if objective.data.k > 2:
        return False
    if _has_a_pit(loss):
        return True
    if not _keeps_falling(by_class(loss.value, np.r_[_FARTHER, -_FARTHER]).reshape(4, -1)):
        return False
    bias = np.eye(len(objective.penalised))[-1]
    ways = np.array([*leads, bias, -bias, *([optimum(objective)] if objective.linear else [])])
    if (objective.values(ways) < abyss(objective.value(objective.start()))).any():
        return True  # farther out, the costs of different points may overflow both ways
    ways = _normalised(np.vstack([ways, -objective.gradient(ways[:1])]))
    far = (ways[:, None] * _FARTHER[:, None]).reshape(-1, len(bias))
    return _keeps_falling(objective.values(far).reshape(len(ways), -1))


def _normalised(rows: Matrix) -> Matrix:
    unit: Matrix = rows / np.abs(rows).max(axis=1, keepdims=True)
    return np.nan_to_num(unit)


def _has_a_pit(loss: Loss) -> bool:
    """As 1/m has, just to the left of 0. Any one point can be moved into it."""
    if not loss.landmarks:
        return False
    closing = around_landmarks(loss, np.outer([-1, 1], 1 / _FARTHER))
    return _keeps_falling(by_class(loss.value, closing.ravel()).reshape(-1, 4))


def _keeps_falling(rows: Array) -> bool:
    """Whether, along any row of ever more extreme places, the falls never die away."""
    falls = -np.diff(rows)
    steady = (falls > 1e-6 * np.abs(rows[:, 1:])).all(axis=1) & (falls[:, -1] > falls[:, -2] / 2)
    return bool((steady | np.isneginf(rows[:, -1])).any())


def falls_without_limit(run: Trajectory) -> bool:
    fell = np.append(run.losses, [] if run.beyond is None else _value(run.objective, run.beyond))
    first, last = run.weights[[0, -1]]
    return bool((fell < abyss(fell[0])).any()) or bottomless(run.objective, last, last - first)


@np.errstate(all="ignore")
def _value(objective: Objective, w: Vector) -> float:
    return objective.value(w)


def nothing_pulls(run: Trajectory) -> bool:
    """The loss is flat under every point, though not because all is well."""
    objective = run.objective
    s = objective.scores(run.weights[-1])
    if objective.loss.slope(s, objective.y).any():
        return False
    wrong = (predict(s) != objective.data.index).any()
    if not objective.gradient(run.weights[-1]).any() and (
        run.gaps[-1] > run.close or (wrong and not objective.loss.convex)
    ):
        return True
    return objective.data.k == 2 and Survey(objective.loss).constant
