"""Where an objective is lowest, and what its curvature there allows."""

from itertools import islice

import numpy as np

from logreg_core.arrays import Matrix, Vector
from logreg_core.caching import remembered
from logreg_core.diagnosis.blurring import Blurred
from logreg_core.objective import Objective
from logreg_core.optimizers import Newton, update_rule

#: A run within this much loss, in the loss's `unit`, of a minimum has reached it.
CLOSE = 0.001
#: How much lower a second minimum must be to count as a better one.
CLEARLY_LOWER = 0.01


@np.errstate(all="ignore")
def settle(objective: Objective, w: Vector, steps: int = 100) -> Vector:
    """Follow safe Newton from w until the loss stops falling: the bottom of w's own valley."""
    if not objective.loss.smooth:
        for width in np.logspace(0, -9, 10):
            w = settle(_rounded(objective, width), w, steps)
        return w
    before = objective.value(w)
    for lower in islice(update_rule(Newton(), objective)(objective, w), steps):
        w, after = lower, objective.value(lower)
        if not 1e-15 <= before - after < np.inf:
            break
        before = after
    return w


def _rounded(objective: Objective, width: float) -> Objective:
    loss = objective.loss.rounded(width)
    loss = loss if loss.smooth else Blurred(loss, width)
    return objective.but(loss=loss)


@remembered
@np.errstate(all="ignore")
def optimum(objective: Objective) -> Vector:
    """The lowest point found. For a convex objective no point is lower.

    Otherwise this tries a second valley too, and may still miss a better one. Where the loss
    falls for ever, this is a far point at which it has all but stopped falling.
    """
    best = settle(objective, objective.start())
    if objective.linear and not objective.convex:
        probes = _probes(objective)
        rival = settle(objective, probes[np.fmin(objective.values(probes), np.inf).argmin()])
        gain = np.fmin(objective.value(best), np.inf) - objective.value(rival)
        if gain > CLEARLY_LOWER * objective.loss.unit:
            return rival
    return best


def _probes(objective: Objective) -> Matrix:
    """Boundaries at all angles and two sharpnesses, scaled to the data."""
    _, basis = objective.whitened
    directions = np.random.RandomState(0).randn(100, basis.shape[1])
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return np.vstack([3 * directions, 10 * directions]) @ basis.T


@np.errstate(all="ignore")
def lowest_known(objective: Objective, w: Vector) -> float:
    """The lowest loss known, counting the valley of w where there may be several."""
    candidates = [objective.value(w)]
    if objective.linear:
        candidates.append(objective.value(optimum(objective)))
    if not objective.convex:
        candidates.append(valley_floor(objective, w))
    return float(np.fmin.reduce(candidates))


def valley_floor(objective: Objective, w: Vector) -> float:
    """The lowest loss that a short search finds in the valley of w."""
    if objective.loss.smooth:
        return objective.value(settle(objective, w, steps=30))
    floors = []
    for width in (0.1, 0.01):  # a wider rounding would move the valleys themselves
        w = settle(_rounded(objective, width), w, steps=15)
        floors.append(objective.value(w))
    return float(np.fmin.reduce(floors))


def movable_hessian(objective: Objective, w: Vector) -> Matrix:
    """Without the weights that L1 holds at zero, whose curvature no step meets."""
    some = objective.movable(w)
    return objective.hessian(w)[np.ix_(some, some)]


@np.errstate(all="ignore")
def sharpest_curvature(objective: Objective, w: Vector) -> float:
    """λmax: the largest eigenvalue of the Hessian, by size. NaN if it has none."""
    if not np.isfinite(objective.hessian(w)).all():
        return np.nan
    return float(np.abs(np.linalg.eigvalsh(movable_hessian(objective, w))).max())


def condition_number(objective: Objective, w: Vector) -> float:
    """The sharpest curvature over the flattest. Gradient descent needs about that many steps."""
    return float(np.linalg.cond(movable_hessian(objective, w)))


@remembered
def cautious_rate(objective: Objective) -> float:
    """1 / λmax at the usual start: a fair rate, whatever the features' units."""
    curvature = sharpest_curvature(_rounded(objective, 1).but(l1=0), objective.start())
    return 1 / curvature if curvature > 1e-12 else objective.loss.default_rate
