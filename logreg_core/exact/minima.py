"""Where an objective is lowest, and what its curvature there allows."""

from itertools import islice

import numpy as np

from logreg_core.exact.separation import Separation, separation
from logreg_core.exact.smoothing import MovingAverage
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_core.numerics.caching import weak_cache
from logreg_core.objective import Objective
from logreg_core.optimizers import Newton


def tolerance(objective: Objective) -> float:
    """A loss this close to a minimum has reached it."""
    return 0.001 * objective.loss.unit


def significant_gap(objective: Objective) -> float:
    """How much lower a second minimum must be to count as a better one."""
    return 0.01 * objective.loss.unit


@np.errstate(all="ignore")
def local_minimum(objective: Objective, w: Vector, steps: int = 100) -> Vector:
    """The local minimum that Newton's method with a line search reaches from w."""
    if not objective.loss.smooth:
        for width in np.logspace(0, -9, 10):
            w = local_minimum(_smoothed(objective, width), w, steps)
        return w
    before = objective.value(w)
    for lower in islice(Newton().iterates(objective, w), steps):
        w, after = lower, objective.value(lower)
        if not 1e-15 <= before - after < np.inf:
            break
        before = after
    return w


def _smoothed(objective: Objective, width: float) -> Objective:
    loss = objective.loss.smoothed(width)
    loss = loss if loss.smooth else MovingAverage(loss, width)
    return objective.but(loss=loss)


@weak_cache
@np.errstate(all="ignore")
def optimum(objective: Objective) -> Vector:
    """The lowest point found. For a convex objective no point is lower.

    Otherwise this tries a second start too, and may still miss a better one. Where the loss
    falls indefinitely, this is a far point at which it has all but stopped falling.
    """
    best = local_minimum(objective, objective.start())
    if objective.linear and not objective.convex:
        probes = _probes(objective)
        rival = local_minimum(objective, probes[np.fmin(objective.values(probes), np.inf).argmin()])
        gain = np.fmin(objective.value(best), np.inf) - objective.value(rival)
        if gain > significant_gap(objective):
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
    """The lowest loss known, counting the local minimum near w where there may be several."""
    candidates = [objective.value(w)]
    if objective.linear:
        candidates.append(objective.value(optimum(objective)))
    if not objective.convex:
        candidates.append(local_minimum_value(objective, w))
    return float(np.fmin.reduce(candidates))


def local_minimum_value(objective: Objective, w: Vector) -> float:
    """The lowest loss that a short search finds from w."""
    if objective.loss.smooth:
        return objective.value(local_minimum(objective, w, steps=30))
    floors = []
    for width in (0.1, 0.01):  # wider smoothing would move the minima themselves
        w = local_minimum(_smoothed(objective, width), w, steps=15)
        floors.append(objective.value(w))
    return float(np.fmin.reduce(floors))


def active_hessian(objective: Objective, w: Vector) -> Matrix:
    """Without the weights that L1 holds at zero, whose curvature no step meets."""
    if not objective.has_l1:
        return objective.hessian(w)
    some = objective.active_set(w)
    return objective.hessian(w)[np.ix_(some, some)]


@np.errstate(all="ignore")
def largest_curvature(objective: Objective, w: Vector) -> float:
    """λmax: the largest eigenvalue of the Hessian, by size. NaN if it has none."""
    H = active_hessian(objective, w)
    return float(np.abs(np.linalg.eigvalsh(H)).max()) if np.isfinite(H).all() else np.nan


def condition_number(objective: Objective, w: Vector) -> float:
    """The sharpest curvature over the flattest. Gradient descent needs about that many steps."""
    return float(np.linalg.cond(active_hessian(objective, w)))


@weak_cache
def automatic_rate(objective: Objective) -> float:
    """1 / λmax at the usual start: a fair rate, whatever the features' units."""
    plain = objective.loss.smooth and not objective.has_l1
    smooth = objective if plain else _smoothed(objective, 1).but(l1=0)
    curvature = largest_curvature(smooth, objective.start())
    return 1 / curvature if curvature > 1e-12 else objective.loss.default_rate


def separation_of(objective: Objective, w: Vector) -> Separation:
    """The kind of separation, if any, that leaves this objective without a minimum."""
    if objective.l1 or objective.l2 or not objective.loss.always_falls:
        return Separation.NONE
    if objective.linear:
        return separation(objective.data)
    perfect = (objective.margins(w) > 0).all()  # in the features that w has learnt
    return Separation.COMPLETE if perfect else Separation.NONE
