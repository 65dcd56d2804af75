"""How a run ended. No rule here depends on the features' units."""

from enum import StrEnum
from typing import cast

import numpy as np

from logreg_core.diagnosis.dynamics import (
    arrival,
    bouncing,
    overshot,
    progress,
    rising_often,
    window,
    zigzagging,
)
from logreg_core.diagnosis.ill_posed import (
    falls_without_limit,
    gradient_vanishes,
    unbounded_below,
    undefined_region,
)
from logreg_core.exact.minima import (
    largest_curvature,
    local_minimum_value,
    optimum,
    separation_of,
    significant_gap,
    tolerance,
)
from logreg_core.exact.separation import Separation, separation
from logreg_core.metrics import predict
from logreg_core.numerics.caching import weak_cache
from logreg_core.objective import Objective
from logreg_core.optimizers import FirstOrder
from logreg_core.training import Run, lower_limit
from logreg_core.traits import has_trait


class Outcome(StrEnum):
    CONVERGED = "converged"
    SEPARABLE = "separable"
    DIVERGED = "diverged"
    OSCILLATING = "oscillating"
    STALLED = "stalled"
    SADDLE = "saddle"
    LOCAL_MINIMUM = "local_minimum"
    NOISY = "noisy"
    STEP_LIMIT = "step_limit"
    STOPPED = "stopped"
    UNDEFINED = "undefined"
    UNBOUNDED = "unbounded"


ILL_POSED = (Outcome.UNDEFINED, Outcome.UNBOUNDED)


@np.errstate(all="ignore")
def diagnose(run: Run) -> Outcome:
    """The first description that fits."""
    if undefined_region(run) and not run.losses[-1] < lower_limit(run.losses[0]):
        return Outcome.UNDEFINED
    if falls_without_limit(run):
        return Outcome.UNBOUNDED
    if diverged(run):
        return Outcome.DIVERGED
    if has_trait(run.optimizer, "mistake_driven"):
        return _judged_by_mistakes(run)
    if has_trait(run.optimizer, "exact") and run.steps:  # there is no training to judge
        return Outcome.SEPARABLE if _has_no_minimum(run) else Outcome.CONVERGED
    if gradient_vanishes(run) or _on_a_plateau(run):
        return Outcome.STALLED
    if _at_a_saddle(run):
        return Outcome.SADDLE
    if _oscillating(run):
        return Outcome.OSCILLATING
    if _in_a_local_minimum(run) and not has_trait(run.optimizer, "stochastic"):
        return Outcome.LOCAL_MINIMUM
    if run.met_tolerance:
        arrived = _converged_locally(run) and not _has_no_minimum(run)
        return Outcome.CONVERGED if arrived else Outcome.STOPPED
    if _has_no_minimum(run):
        return Outcome.SEPARABLE
    if has_trait(run.optimizer, "stochastic"):
        return Outcome.NOISY
    return Outcome.CONVERGED if _converged_locally(run) else Outcome.STEP_LIMIT


def converged_from(run: Run) -> int:
    """The step from which a converged run stays at its minimum. For any other, its last step."""
    if run.outcome is not Outcome.CONVERGED or has_trait(run.optimizer, "mistake_driven"):
        return run.steps
    distances = run.gaps if run.objective.convex else np.abs(run.losses - run.losses[-1])
    return arrival(distances >= tolerance(run.objective))


@weak_cache
@np.errstate(all="ignore")
def stable_limit(objective: Objective) -> float | None:
    """2 / λmax at the optimum: above this rate gradient descent does not converge to it.

    None where there is no smooth optimum, or where the optima differ in their curvature.
    """
    if not (objective.linear and objective.loss.smooth):
        return None
    best = optimum(objective)
    if separation_of(objective, best) is not Separation.NONE:
        return None
    if (
        not objective.quadratic_model(best).curvatures.max() >= 1e-8
    ):  # it only flattens out, far away
        return None
    if not objective.loss.constant_hessian and 0 <= objective.value(best) < 1e-12:
        return None  # as for the squared hinge on separable data: a whole region has zero loss
    if not np.isfinite(objective.value(best)) or unbounded_below(objective, best):
        return None
    return 2 / largest_curvature(objective, best)


def largest_stable_rate(run: Run) -> float | None:
    """The bound on this run's rate. A non-convex objective has none: each minimum has its own."""
    applies = has_trait(run.optimizer, "has_stable_limit") and run.objective.convex
    limit = stable_limit(run.objective) if applies else None
    return limit if limit and limit > 1e-9 else None  # below that, rounding hides the optimum


def above_stable_limit(run: Run) -> bool:
    if (limit := largest_stable_rate(run)) is None:
        return False
    return bool(cast(FirstOrder, run.optimizer).learning_rate >= limit * (1 - 1e-9))


def diverged(run: Run) -> bool:
    return run.blew_up or _grows_without_bound(run)


def _grows_without_bound(run: Run) -> bool:
    """It is huge and at its peak; or it is quadratic, where an overshoot grows geometrically."""
    vast = window(run).min() > 1000 * max(1, run.losses[0])
    if vast and run.losses[-2:].max() == run.losses.max():
        return True
    rising = run.steps > 0 and run.losses[-1] > run.losses[-2] * (1 + 1e-9)
    quadratic = run.objective.linear and run.objective.loss.constant_hessian
    return bool(rising and quadratic and not run.objective.has_l1 and above_stable_limit(run))


def _judged_by_mistakes(run: Run) -> Outcome:
    if (run.objective.margins(run.weights[-1]) > 0).all():
        return Outcome.CONVERGED
    can_finish = separation(run.objective.data) is Separation.COMPLETE
    return Outcome.STEP_LIMIT if can_finish else Outcome.OSCILLATING


def _on_a_plateau(run: Run) -> bool:
    """The loss is high and constant, because the misclassified points have almost no gradient."""
    objective, w = run.objective, run.weights[-1]
    still = (
        tolerance(run.objective)
        if has_trait(run.optimizer, "stochastic")
        else significant_gap(run.objective)
    )
    if objective.loss.convex or run.steps == 0 or np.ptp(window(run)) >= still:
        return False
    if _leaving_the_plateau(run):
        return False
    s, y = objective.scores(w), objective.y
    wrong = predict(s) != objective.data.index
    if not wrong.any() or run.gaps[-1] < tolerance(run.objective):
        return False
    on_the_boundary = np.abs(objective.loss.slope(0 * s, y))
    slope = np.abs(objective.loss.slope(s, y)) / np.where(on_the_boundary > 0, on_the_boundary, 1)
    all_small = slope.mean() < 0.02 and run.gaps[-1] > significant_gap(run.objective)
    return bool(slope[wrong].mean() < 0.1 or all_small)


def _leaving_the_plateau(run: Run) -> bool:
    """On a sigmoid's tail the gradient grows like 1 / (T − t), where T is the step of escape."""
    span = len(window(run)) - 1
    before, now = np.linalg.norm(run.objective.gradient(run.weights[[-1 - span, -1]]), axis=1)
    return bool(now > before * (1 + span / (2 * run.steps)) and now > 1e-6)


def _at_a_saddle(run: Run) -> bool:
    if run.objective.convex or not run.objective.loss.smooth:
        return False
    quadratic = run.objective.quadratic_model(run.weights[-1])
    return bool(np.linalg.norm(quadratic.slopes) < 1e-6 and quadratic.curvatures[0] < -1e-4)


def _oscillating(run: Run) -> bool:
    if has_trait(run.optimizer, "stochastic"):  # its loss is always noisy, which is not oscillation
        return overshot(run)
    getting_nowhere = progress(run) < tolerance(run.objective) / 10 and run.gaps[
        -1
    ] > significant_gap(run.objective)
    if not run.objective.linear and rising_often(run):
        return True
    return bouncing(run) or ((above_stable_limit(run) or getting_nowhere) and zigzagging(run))


def _has_no_minimum(run: Run) -> bool:
    """Whether the lack of a minimum is the main thing to say about this run."""
    apart = separation_of(run.objective, run.weights[-1])
    if apart is Separation.QUASI:
        return bool(run.gaps[-1] < significant_gap(run.objective))
    return apart is Separation.COMPLETE and (
        run.gaps[-1] < tolerance(run.objective) or not overshot(run)
    )


def _converged_locally(run: Run) -> bool:
    """Whether the run is at the nearest local minimum."""
    if run.objective.convex:
        return bool(run.gaps[-1] < tolerance(run.objective))
    if not run.objective.linear:  # the search for a local minimum can fail, so ask the run too
        return bool(
            run.gaps[-1] < tolerance(run.objective)
            and np.ptp(window(run)) < tolerance(run.objective)
        )
    objective, w = run.objective, run.weights[-1]
    fall = run.losses[-1] - local_minimum_value(objective, w)
    if not objective.loss.smooth:
        return bool(
            fall < tolerance(run.objective) and np.ptp(window(run)) < tolerance(run.objective)
        )
    quadratic = objective.quadratic_model(w)
    # Brier loss can keep falling very slowly, so the quadratic approximation decides.
    strictly_convex = quadratic.curvatures[0] > 1e-6 and quadratic.decrement / 2 < tolerance(
        run.objective
    )
    return bool(
        fall < (significant_gap(run.objective) if strictly_convex else tolerance(run.objective))
    )


def _in_a_local_minimum(run: Run) -> bool:
    above = run.gaps[-1] > significant_gap(run.objective) + tolerance(run.objective)
    return not run.objective.convex and above and _converged_locally(run)
