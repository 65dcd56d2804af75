"""How a run ended, in one sentence computed from it.

A sentence reports what was observed. It names a cause only where the mathematics guarantees it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg_core import Outcome, optimum
from logreg_core.diagnosis.dynamics import arrival, heights, rising_at_times, rising_often, window
from logreg_core.diagnosis.ill_posed import gradient_vanishes, undefined_region
from logreg_core.diagnosis.outcomes import above_stable_limit, converged_from, largest_stable_rate
from logreg_core.diagnosis.profile import LossProfile
from logreg_core.exact.minima import largest_curvature, tolerance
from logreg_core.training import upper_limit
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.style.words import counted, figure
from logreg_ui.verdicts.cures import STEP_MULTIPLIERS, Advice, Cure, advice
from logreg_ui.verdicts.remedies import has_small_rate, ill_conditioned
from logreg_ui.verdicts.severity import Severity, is_noisy, severity, shortfall, splittable
from logreg_ui.verdicts.side_effects import side_effects


class Verdict(NamedTuple):
    name: str
    tone: str
    sentence: str
    cure: Cure | None
    #: The step from which the sentence is true of the picture.
    step: int


def verdict(experiment: Experiment, fit: RunResult, *, cure: bool = True) -> Verdict:
    """Finding a fix takes training. Without `cure` there is none, and nothing is said of one."""
    if fit.why_no_verdict:
        return _unjudged(fit)
    outcome, kind = fit.run.outcome, severity(fit.run)
    if outcome is Outcome.NOISY and kind is Severity.SHORT and not is_noisy(fit.run):
        outcome = Outcome.STEP_LIMIT
    if outcome is Outcome.OSCILLATING and _rose_and_stayed(fit):
        outcome = Outcome.STEP_LIMIT
    name, tone, explain = _SPECIAL.get((outcome, kind)) or _OUTCOMES[outcome]
    found, remark = advice(experiment, fit) if cure else Advice()
    if fit.run.outcome in STEP_MULTIPLIERS and found and found.changes.keys() == {"steps"}:
        name, tone, explain = _OUTCOMES[Outcome.STEP_LIMIT]
    if kind is Severity.NONE:
        found, remark = side_effects(experiment, fit, tries=cure)
        if remark and outcome is Outcome.CONVERGED and fit.objective.convex:
            explain = _arrived  # a card has no room for both that and the optimal weights
    if found and found.changes.get("std") and kind is Severity.UNSTABLE and not remark:
        remark = "Standardising changes which rates are stable."
    sentence = f"{explain(experiment, fit)} {remark}".strip()
    return Verdict(name, tone, sentence, found, converged_from(fit.run))


def _unjudged(fit: RunResult) -> Verdict:
    run = fit.run
    if run.blew_up:
        return Verdict("Diverged", "bad", _blown_up(fit), None, run.steps)
    return Verdict("Not judged", "warn", fit.why_no_verdict, None, run.steps)


def convergence_step(fit: RunResult) -> int:
    """From this step on, the loss is within the tolerance. 0 if no steps led there."""
    if fit.why_no_verdict or fit.method.exact or fit.method.mistake_driven:
        return 0
    return converged_from(fit.run) if fit.run.outcome is Outcome.CONVERGED else 0


def _arrived(e: Experiment, fit: RunResult) -> str:
    if fit.method.mistake_driven:
        return f"No mistakes are left after {counted(fit.run.steps, 'update')}."
    if fit.method.exact:
        return "A solver went straight to the lowest loss."
    return f"Within {figure(tolerance(fit.objective))} of the lowest loss."


def _converged(e: Experiment, fit: RunResult) -> str:
    if fit.objective.convex or fit.method.mistake_driven:
        alone = sum(each.objective is fit.objective for each in e.fits) == 1 < len(e.fits)
        return _arrived(e, fit).removesuffix(".") + f"{_weights_lag(fit, name_optimum=not alone)}."
    if fit.method.exact:
        return "The lowest loss that a solver found. A lower minimum may exist."
    step = converged_from(fit.run)
    still = f"has hardly moved since step {step:,}" if step < fit.run.steps else "is near a minimum"
    return f"The loss {still}. A lower minimum may exist."


def _weights_lag(fit: RunResult, name_optimum: bool) -> str:
    """The loss is flat near its minimum, so runs can agree on it and differ in their weights."""
    if fit.method.exact or fit.method.mistake_driven:
        return ""
    best = optimum(fit.objective)
    if np.abs(best).max() > 1e-3 and fit.objective.value(2 * best) <= fit.objective.value(best):
        return "; other weights can do as well"
    arrived = fit.run.gaps[-1] < 1e-10 or np.allclose(fit.run.weights[-1], best, rtol=3e-4, atol=0)
    if arrived or not (name_optimum and fit.loss.smooth):  # with kinks, several may be optimal
        return ""
    if not fit.three_weights:
        return "; the weights are not exactly optimal"
    best = np.where(np.abs(best) > 1e-12 * np.abs(best).max(), best, 0)  # the rest is rounding
    optimal, reached = (
        ", ".join(map(figure, w)) for w in (fit.features.original_weights(best), fit.weights[-1])
    )
    return f"; the optimal weights are {optimal}" if optimal != reached else ""


def _separable(e: Experiment, fit: RunResult) -> str:
    split = "The classes are separable" if splittable(fit.run) else "Some points are separable"
    norm = f"‖{e.settings.notation.w}‖, now {figure(fit.run.weight_lengths[-1])}"
    return f"{split}, so the loss has no minimum: it can always fall as {norm}, grows."


def _not_split(e: Experiment, fit: RunResult) -> str:
    if _rate_is_too_small(fit):
        return f"The classes are separable, but rate {figure(fit.rate)} is too small to get there."
    return "The classes are separable, but this run has not separated them."


def _diverged(e: Experiment, fit: RunResult) -> str:
    return _over_the_limit(fit) or _blown_up(fit)


def _blown_up(fit: RunResult) -> str:
    run = fit.run
    if run.blew_up and run.losses[-1] <= upper_limit(run.losses[0]):
        when = "the start" if run.nonfinite_iterate is None else f"step {run.steps + 1:,}"
        return f"The loss is too large to compute at {when}."
    return f"The loss reached {figure(run.losses[-1], 2)} at step {run.steps:,}."


def _oscillating(e: Experiment, fit: RunResult) -> str:
    if fit.method.mistake_driven:
        boundary = "line" if fit.three_weights else "boundary of this model"
        return f"No {boundary} separates the classes, so a mistake always remains."
    if sentence := _over_the_limit(fit):
        return sentence
    if (rise := _late_rise(fit)) < tolerance(fit.run.objective):
        return "The weights change direction from one step to the next."
    return f"Late in the run, the loss still rises by up to {figure(rise, 2)}."


def _late_rise(fit: RunResult) -> float:
    return float(heights(fit.run.losses[fit.run.steps // 2 :]).max())


def _rose_and_stayed(fit: RunResult) -> bool:
    return fit.method.stochastic and _late_rise(fit) < tolerance(fit.run.objective)


def _overshot(e: Experiment, fit: RunResult) -> str:
    losses = fit.run.losses
    top = int(heights(losses).argmax())
    rise = f"from {figure(losses[: top + 1].min())} to {figure(losses[top])}"
    return _over_the_limit(fit) or f"The loss rose {rise}."


def _undefined(e: Experiment, fit: RunResult) -> str:
    run, found = fit.run, undefined_region(fit.run)
    assert found is not None
    step = arrival((run.weights != run.weights[-1]).any(axis=1))
    if run.nonfinite_iterate is not None and found.lacks == "value":
        step = run.steps + 1
    lack = f"no finite {found.lacks} at margin {figure(found.margin)}"
    return f"The loss has {lack}, where {f'step {step:,}' if step else 'the start'} puts a point."


def _unbounded(e: Experiment, fit: RunResult) -> str:
    now = f"at step {fit.run.steps:,} it is {figure(fit.run.losses[-1])}"
    return f"This loss has no lower bound, and so no minimum; {now}."


def _stalled(e: Experiment, fit: RunResult) -> str:
    if gradient_vanishes(fit.run):
        if e.two_classes and LossProfile(fit.loss).constant:
            return "This loss is the same for every score, so its gradient is zero."
        return "The loss is flat where the points lie, so every point's gradient is zero."
    norm = f"gradient norm {figure(fit.run.gradient_lengths[-1], 2)}"
    return f"The loss has almost stopped falling ({norm}), {_above(fit, fit.run.gaps[-1])}."


def _saddle(e: Experiment, fit: RunResult) -> str:
    lowest = np.linalg.eigvalsh(fit.objective.hessian(fit.run.weights[-1]))[0]
    return f"The gradient is zero, but a curvature of {figure(lowest, 2)} leads down."


def _local_minimum(e: Experiment, fit: RunResult) -> str:
    loss, gap = fit.run.losses[-1], fit.run.gaps[-1]
    return f"It stopped at loss {figure(loss)}; other weights reach {figure(loss - gap)}."


def _noisy(e: Experiment, fit: RunResult) -> str:
    low, high = figure(window(fit.run).min()), figure(window(fit.run).max())
    lowest = figure(fit.run.losses[-1] - fit.run.gaps[-1])
    return f"Late in the run, the loss is between {low} and {high}; {_lowest(fit)} is {lowest}."


def _stopped(e: Experiment, fit: RunResult) -> str:
    run = fit.run
    rule = f"{fit.step_name.title()} {run.steps:,} moved the weights less than the tolerance."
    if fit.method.stochastic and not fit.counts_epochs:
        return f"{rule} One batch can do that by chance: turn on Shuffle to test whole epochs."
    if run.steps == 1:
        return f"{rule} Lower the tolerance{', or raise the rate' * fit.method.has_rate}."
    if splittable(run):
        return f"{rule} The classes are separable, so the loss has no minimum."
    return f"{rule} It ends {_above(fit, run.gaps[-1])}."


def _close_enough(e: Experiment, fit: RunResult) -> str:
    if (gap := shortfall(fit.run)) < tolerance(fit.run.objective):
        return f"It ends within {figure(tolerance(fit.run.objective))} of {_lowest(fit)}."
    return f"It ends about {_above(fit, gap)}."


def _step_limit(e: Experiment, fit: RunResult) -> str:
    if fit.method.mistake_driven:
        return _not_split(e, fit)
    if fit.run.gaps[-1] < tolerance(
        fit.run.objective
    ):  # no lower loss is known, but it has not come to rest
        return "The loss was still changing late in the run."
    above = _above(fit, fit.run.gaps[-1])
    if fit.run.losses[-1] > fit.run.losses[0]:
        return _over_the_limit(fit) or f"The loss has risen to {above}."
    if sentence := _over_the_limit(fit):
        return sentence
    if rising_often(fit.run):
        return f"The loss rises and falls, and ends {above}."
    if fit.method.has_rate and (condition := ill_conditioned(e, fit)):
        return (
            f"Still {above}. The loss is ill-conditioned: condition number {figure(condition, 2)}."
        )
    if _rate_is_too_small(fit):
        return f"Still {above}: rate {figure(fit.rate)} is too small."
    return f"Still {above}."


def _rate_is_too_small(fit: RunResult) -> bool:
    """Said only of gradient descent on a smooth convex loss, which a larger rate speeds up."""
    steady = fit.method.has_stable_limit and fit.objective.convex and fit.loss.smooth
    if not (steady and has_small_rate(fit)) or rising_at_times(fit.run):
        return False
    return fit.rate * largest_curvature(fit.objective, fit.run.weights[0]) <= 1


def _lowest(fit: RunResult) -> str:
    return "the lowest loss" if fit.objective.convex else "the lowest loss found"


def _above(fit: RunResult, gap: float) -> str:
    size = figure(gap, 2)
    if gap > tolerance(fit.run.objective) and size == figure(tolerance(fit.run.objective)):
        size = f"a little over {size}"
    return f"{size} above {_lowest(fit)}"


def _over_the_limit(fit: RunResult) -> str | None:
    limit = largest_stable_rate(fit.run)
    if limit is None or not above_stable_limit(fit.run):
        return None
    above = f"Rate {figure(fit.rate)} is above the largest stable rate, 2/λmax = {figure(limit)}."
    return above + " L2 keeps that limit under 2/λ." * (fit.rate * fit.objective.l2 >= 1)


#: A name, a tone and a sentence.
_Wording = tuple[str, str, Callable[[Experiment, RunResult], str]]

_OUTCOMES: dict[Outcome, _Wording] = {
    Outcome.CONVERGED: ("Converged", "good", _converged),
    Outcome.SEPARABLE: ("Separable", "warn", _separable),
    Outcome.DIVERGED: ("Diverged", "bad", _diverged),
    Outcome.OSCILLATING: ("Oscillating", "bad", _oscillating),
    Outcome.STALLED: ("Stalled", "bad", _stalled),
    Outcome.SADDLE: ("Saddle", "bad", _saddle),
    Outcome.LOCAL_MINIMUM: ("Local minimum", "bad", _local_minimum),
    Outcome.NOISY: ("Noisy", "warn", _noisy),
    Outcome.STEP_LIMIT: ("Step limit", "warn", _step_limit),
    Outcome.STOPPED: ("Stopped early", "warn", _stopped),
    Outcome.UNDEFINED: ("Undefined", "bad", _undefined),
    Outcome.UNBOUNDED: ("Unbounded", "bad", _unbounded),
}
#: Where the outcome's own name would point at the wrong thing.
_SPECIAL: dict[tuple[Outcome, Severity], _Wording] = {
    (Outcome.SEPARABLE, Severity.SHORT): ("Not separated yet", "warn", _not_split),
    (Outcome.NOISY, Severity.NONE): ("Close enough", "good", _close_enough),
    (Outcome.STEP_LIMIT, Severity.UNSTABLE): ("Overshot", "bad", _overshot),
}
