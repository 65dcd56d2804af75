"""Changes that may help a run, the likeliest first. None of them has been tried yet.

Each is for an experiment with one run, and names its settings as links do.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from logreg_core import Objective, Outcome, optimum, stable_limit
from logreg_core.diagnosis.dynamics import rising_at_times, window
from logreg_core.diagnosis.ill_posed import gradient_vanishes
from logreg_core.exact.minima import condition_number, tolerance
from logreg_core.numerics.arrays import Matrix
from logreg_ui.experiment import stable_rates
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.settings.changes import changed
from logreg_ui.settings.compatibility import compatible_methods
from logreg_ui.settings.fields import log_scale
from logreg_ui.settings.schema import MAX_STEPS, RATE, WEIGHT
from logreg_ui.verdicts.severity import Severity, is_noisy, severity

Changes = dict[str, Any]

#: A condition number above which gradient descent crawls.
ILL_CONDITIONED = 200
ROUND_RATES = (*log_scale(-6, -3)[:-1], *RATE.stops)
LARGE_BATCH = 50
#: The methods to turn to when a run's own cannot finish: the first that suits the problem.
STRONGEST = ("newton", "adam")


def approaches(e: Experiment) -> Iterator[Changes]:
    """Changes of problem or method. No change at all means keeping both, and only tuning."""
    fit, kind = e.chosen, severity(e.chosen.run)
    if kind is Severity.ENDLESS:
        penalty = {e.settings.key_for("l2", 1): 0.1 if e.architecture.straight else 0.01}
        yield penalty
        yield from (penalty | other for other in _stronger(e))
    elif kind is Severity.ILL_POSED:
        yield from _well_posed(e)
    elif fit.method.mistake_driven:
        yield from [{}] if kind is Severity.SHORT else []
        yield {"loss1": "ce", "opt1": "gd"}
    elif fit.method.safer:
        yield {"opt1": fit.method.safer}
    elif kind is not Severity.STUCK:
        yield {}
        yield from _stronger(e)
    if kind is Severity.STUCK:
        if e.three_weights and (
            fit.run.outcome is not Outcome.STALLED or gradient_vanishes(fit.run)
        ):
            yield _best_start(fit.objective)
        yield {"loss1": "ce"}
        yield {}


def adjustments(e: Experiment) -> Iterator[Changes]:
    """Changes of rate, length, batch or units."""
    fit = e.chosen
    if severity(fit.run) is Severity.ILL_POSED:
        if fit.method.has_rate and _stepped_into_undefined_region(fit):
            yield _at_rate(fit.rate / 5)
    elif not fit.method.has_rate:
        yield from _longer(e)
        yield from _standardised(e)
    elif severity(fit.run) is Severity.UNSTABLE:
        if _fair(fit) < RATE.stops[0]:
            yield from _standardised(e)
        yield _at_rate(min(_fair(fit), fit.rate / 3))
    else:
        if ill_conditioned(e, fit):
            yield from _standardised(e)
        if has_small_rate(fit):
            yield _at_rate(_fair(fit))
        yield from _less_noisy(e) if fit.method.stochastic else _faster(e)


def _well_posed(e: Experiment) -> Iterator[Changes]:
    """Keeping the loss if that can be done: with a penalty, shorter steps or another start."""
    fit = e.chosen
    if fit.run.outcome is Outcome.UNBOUNDED:
        yield from [] if fit.objective.l2 else [{e.settings.key_for("l2", 1): 0.1}]
    elif _stepped_into_undefined_region(fit):
        yield {}
    elif e.three_weights:
        yield {"start1": (0.0, 0.0, 0.0) if fit.run.weights[0].any() else (0.1, 0.1, 0.1)}
    yield {"loss1": "ce"}


def _stepped_into_undefined_region(fit: RunResult) -> bool:
    """And did not start in one."""
    run = fit.run
    fair_start = np.isfinite([run.losses[0], run.gradient_lengths[0]]).all()
    return run.outcome is Outcome.UNDEFINED and bool(fair_start)


def _fair(fit: RunResult, objective: Objective | None = None) -> float:
    """A rate that suits this run's method, on its own objective or on another."""
    return stable_rates.fair_rate(fit.method, objective or fit.objective, fit.settings.decay)


def has_small_rate(fit: RunResult) -> bool:
    return fit.method.has_rate and fit.method.registered and _fair(fit) >= 4 * fit.rate


def ill_conditioned(e: Experiment, fit: RunResult) -> float | None:
    """The condition number, if it is large and the features' units may be the cause."""
    objective = fit.objective
    if e.settings.std or not (objective.convex and e.two_classes and stable_limit(objective)):
        return None
    condition = condition_number(objective, optimum(objective))
    return condition if ILL_CONDITIONED < condition < 1e15 else None


def _faster(e: Experiment) -> Iterator[Changes]:
    fit = e.chosen
    if _would_arrive(fit, _more_steps(e)):
        yield from _longer(e)
    if not e.architecture.straight:
        yield from _standardised(e)
    if not rising_at_times(fit.run):
        limit = stable_limit(fit.objective) if fit.method.has_stable_limit else None
        yield _at_rate(max(fit.rate, min(5 * fit.rate, 0.8 * (limit or np.inf))))
    yield from _longer(e)
    yield from _standardised(e)
    if rising_at_times(fit.run) or not fit.loss.smooth:
        yield _at_rate(fit.rate / 3) | {"steps": _more_steps(e)}
    yield _at_rate(2 * fit.rate)


def _less_noisy(e: Experiment) -> Iterator[Changes]:
    fit = e.chosen
    if is_noisy(fit.run):
        yield {"decay1": True}
    yield {"batch1": max(LARGE_BATCH, fit.settings.batch)}
    yield _at_rate(3 * fit.rate)
    yield from _standardised(e)
    yield from _longer(e)
    yield _at_rate(fit.rate / 3)


def _would_arrive(fit: RunResult, steps: int) -> bool:
    """Whether the gap would close by then, if it went on shrinking by the same factor a step."""
    gaps = np.maximum(fit.run.gaps[-len(window(fit.run)) :], 1e-300)
    shrinking = np.log(gaps[-1] / gaps[0]) / max(1, len(gaps) - 1)
    return bool(
        shrinking * (steps - fit.run.steps) < np.log(tolerance(fit.run.objective) / gaps[-1])
    )


def _more_steps(e: Experiment) -> int:
    steps = max(300, 5 * e.settings.steps)
    return steps if steps <= MAX_STEPS / 2 else MAX_STEPS


def _longer(e: Experiment) -> Iterator[Changes]:
    steps = e.chosen.method.steps(_more_steps(e))
    if e.chosen.run.steps == e.settings.steps < steps:
        yield {"steps": steps}


def _standardised(e: Experiment) -> Iterator[Changes]:
    """With another rate, if the old one is far from suiting the new units."""
    if e.settings.std or _nearly_standard(e.features.data.X):
        return
    fit, change = e.chosen, {"std": True}
    if fit.method.has_rate and not fit.settings.auto:
        rate = _fair(fit, e.objective(changed(e.settings, change), fit.settings))
        if not rate / 3 < fit.rate < 3 * rate:
            change |= _at_rate(rate)
    yield change


def _nearly_standard(X: Matrix) -> bool:
    centre, spread = np.abs(X.mean(axis=0)), X.std(axis=0)
    return bool(((centre < spread / 2) & (spread > 1 / 3) & (spread < 3)).all())


def _at_rate(rate: float) -> Changes:
    rung = max((each for each in ROUND_RATES if each <= rate * 1.001), default=RATE.low)
    return {"lr1": rung}


def _stronger(e: Experiment) -> Iterator[Changes]:
    own = e.chosen.settings
    key = next(key for key in STRONGEST if key in compatible_methods(e.settings, own))
    if key != own.opt:
        rated = e.settings.catalogue.methods[key].has_rate
        yield {"opt1": key} | ({} if rated else {"lr1": own.lr, "auto1": own.auto})


def _best_start(objective: Objective) -> Changes:
    best = optimum(objective)
    best = best / max(1, np.abs(best).max() / WEIGHT.high)
    return {"start1": tuple(float(f"{w:.2g}") for w in best)}
