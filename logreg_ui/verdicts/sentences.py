"""How a run ended, in one sentence computed from it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg_core import Outcome, optimum, stable_limit
from logreg_core.diagnosis.ill_posed import blow_up_level, hole, nothing_pulls
from logreg_core.diagnosis.motion import arrival, heights
from logreg_core.diagnosis.outcomes import above_stable_limit
from logreg_core.diagnosis.survey import Survey
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.trials import Trial
from logreg_ui.style.words import counted, figure
from logreg_ui.verdicts.cures import Advice, Cure, advice
from logreg_ui.verdicts.remedies import narrow_valley, timid
from logreg_ui.verdicts.side_effects import side_effects
from logreg_ui.verdicts.troubles import Trouble, jittery, shortfall, splittable, trouble


class Verdict(NamedTuple):
    name: str
    tone: str
    sentence: str
    cure: Cure | None
    #: The step from which the sentence is true of the picture.
    step: int


def verdict(experiment: Experiment, fit: Trial, *, cure: bool = True) -> Verdict:
    """Finding a cure takes training. Without `cure` there is none, and nothing is said of one."""
    if fit.unjudged:
        return _unjudged(fit)
    outcome, kind = fit.run.outcome, trouble(fit.run)
    name, tone, explain = _SPECIAL.get((outcome, kind)) or _OUTCOMES[outcome]
    found, remark = advice(experiment, fit) if cure else Advice()
    if kind is Trouble.NONE:
        found, remark = side_effects(experiment, fit, tries=cure)
        if remark and outcome is Outcome.CONVERGED and fit.objective.convex:
            explain = _arrived  # a card has no room for both that and the weights' lag
    if found and found.changes.get("std") and kind is Trouble.UNSTABLE and not remark:
        remark = "Standardising changes which rates work."
    sentence = f"{explain(experiment, fit)} {remark}".strip()
    return Verdict(name, tone, sentence, found, _true_from(fit))


def _unjudged(fit: Trial) -> Verdict:
    run = fit.run
    if run.blew_up:
        return Verdict("Diverged", "bad", _blown_up(fit), None, run.steps)
    return Verdict("Not judged", "warn", fit.unjudged, None, run.steps)


def _true_from(fit: Trial) -> int:
    run = fit.run
    if run.outcome is not Outcome.CONVERGED or fit.method.mistake_driven:
        return run.steps
    distances = run.gaps if run.objective.convex else np.abs(run.losses - run.losses[-1])
    return arrival(distances >= run.close)


def _arrived(e: Experiment, fit: Trial) -> str:
    if fit.method.exact:
        return "A solver went straight to the lowest loss."
    return f"Within {figure(fit.run.close)} of its lowest loss since step {_true_from(fit):,}."


def _converged(e: Experiment, fit: Trial) -> str:
    if fit.method.mistake_driven:
        return f"No mistakes are left after {counted(fit.run.steps, 'update')}."
    if fit.method.exact:
        return (
            _arrived(e, fit) if fit.objective.convex else "The lowest valley that a solver found."
        )
    since = f"since step {_true_from(fit):,}"
    if not fit.objective.convex:
        return (
            f"The loss has hardly moved {since}, though the weights may. Lower valleys may exist."
        )
    return f"Within {figure(fit.run.close)} of the lowest loss {since}{_weights_lag(e, fit)}."


def _weights_lag(e: Experiment, fit: Trial) -> str:
    """A valley's floor is flat, so two runs can agree on the loss and differ in their weights."""
    best = optimum(fit.objective)
    if np.abs(best).max() > 1e-3 and fit.objective.value(2 * best) <= fit.objective.value(best):
        return "; other weights can do as well"
    arrived = fit.run.gaps[-1] < 1e-10 or np.allclose(fit.run.weights[-1], best, rtol=3e-4, atol=0)
    if arrived or not fit.loss.smooth:  # with corners, several weights may be best
        return ""
    if not fit.three_weights:
        return "; the weights still creep towards the best ones"
    best = np.where(np.abs(best) > 1e-12 * np.abs(best).max(), best, 0)  # the rest is rounding
    weights = ", ".join(map(figure, fit.features.original_weights(best)))
    return f"; the weights still creep towards their best values, {weights}"


def _separable(e: Experiment, fit: Trial) -> str:
    split = "The classes can be split" if splittable(fit.run) else "Some points can be split off"
    length = f"‖{e.settings.notation.w}‖, now {figure(fit.run.weight_lengths[-1])}"
    return f"{split}, so no weights are best: the loss falls for ever as {length}, grows."


def _not_split(e: Experiment, fit: Trial) -> str:
    if timid(fit):
        return f"The classes are separable, but rate {figure(fit.rate)} is too timid to split them."
    return "The classes are separable, but this run has not yet found how."


def _diverged(e: Experiment, fit: Trial) -> str:
    return _over_the_limit(fit) or _blown_up(fit)


def _blown_up(fit: Trial) -> str:
    run, method = fit.run, fit.method
    if run.blew_up and run.losses[-1] <= blow_up_level(run.losses[0]):
        return f"{_stride(fit)} left the loss with no finite value at step {run.steps + 1}."
    reached = f"the loss reached {figure(run.losses[-1], 2)} at step {run.steps}"
    if not method.vetted:  # its steps may be too long, or go the wrong way
        return f"Its steps ran away: {reached}."
    if method.needs_curvature:
        return f"The full Newton step overshot: {reached}."
    if not method.has_rate:
        return f"The features are so large that {reached}."
    return f"Rate {figure(fit.rate)} overshot: {reached}."


def _oscillating(e: Experiment, fit: Trial) -> str:
    if fit.method.mistake_driven:
        return "No boundary splits the classes, so a mistake always remains."
    if sentence := _over_the_limit(fit):
        return sentence
    late = fit.run.losses[fit.run.steps // 2 :]
    low, high = figure(late.min()), figure(late.max())
    if low == high:
        return f"{_stride(fit)} keeps the weights bouncing from side to side."
    return f"{_stride(fit)} is too large: late on, the loss bounces from {low} to {high}."


def _overshot(e: Experiment, fit: Trial) -> str:
    losses = fit.run.losses
    top = int(heights(losses).argmax())
    leap = f"from {figure(losses[: top + 1].min())} up to {figure(losses[top])}"
    return f"{_stride(fit)} is too large: it threw the loss {leap}."


def _undefined(e: Experiment, fit: Trial) -> str:
    run, found = fit.run, hole(fit.run)
    assert found is not None
    step = arrival((run.weights != run.weights[-1]).any(axis=1))
    if run.beyond is not None and found.lacks == "value":
        step = run.steps + 1
    lack = f"no finite {found.lacks} at margin {figure(found.margin)}"
    return f"The loss has {lack}, where {f'step {step:,}' if step else 'the start'} puts a point."


def _unbounded(e: Experiment, fit: Trial) -> str:
    now = f"at step {fit.run.steps:,} it is {figure(fit.run.losses[-1])}"
    return f"This loss can fall without limit, so no weights are best; {now}."


def _stalled(e: Experiment, fit: Trial) -> str:
    if nothing_pulls(fit.run):
        if e.two_classes and Survey(fit.loss).constant:
            return "This loss is the same for every score, so no point pulls."
        return "The loss is flat where the points lie, so none of them pulls."
    slope, gap = figure(fit.run.gradient_lengths[-1], 2), figure(fit.run.gaps[-1], 2)
    return f"The points it gets wrong hardly pull (gradient {slope}), {gap} above the best loss."


def _saddle(e: Experiment, fit: Trial) -> str:
    lowest = np.linalg.eigvalsh(fit.objective.hessian(fit.run.weights[-1]))[0]
    return f"The gradient is zero, but a curvature of {figure(lowest, 2)} leads down."


def _local_minimum(e: Experiment, fit: Trial) -> str:
    loss, gap = fit.run.losses[-1], fit.run.gaps[-1]
    return f"It settled at loss {figure(loss)}; another valley reaches {figure(loss - gap)}."


def _noisy(e: Experiment, fit: Trial) -> str:
    gap = shortfall(fit.run)
    if timid(fit) or not jittery(fit.run):
        return _step_limit(e, fit)
    return f"Random batches at rate {figure(fit.rate)} leave it about {_above(fit, gap)}."


def _close_enough(e: Experiment, fit: Trial) -> str:
    gap = shortfall(fit.run)
    return f"Random batches never quite settle, but it is only about {_above(fit, gap)}."


def _step_limit(e: Experiment, fit: Trial) -> str:
    if fit.method.mistake_driven:
        return _not_split(e, fit)
    if fit.run.gaps[-1] < fit.run.close:  # no lower loss is known, but it has not come to rest
        return "The loss has not yet settled."
    above = _above(fit, fit.run.gaps[-1])
    if fit.method.needs_curvature and fit.run.losses[-1] > fit.run.losses[0]:
        return f"{'Newton' if fit.method.vetted else 'It'} has climbed to {above}."
    if sentence := _over_the_limit(fit):
        return sentence
    if fit.method.has_rate and (condition := narrow_valley(e, fit)):
        return f"Still {above}, in a narrow valley (condition number {figure(condition, 2)})."
    if timid(fit):
        return f"Still {above}: rate {figure(fit.rate)} is timid."
    return f"Still {above}."


def _above(fit: Trial, gap: float) -> str:
    size = figure(gap, 2)
    if gap > fit.run.close and size == figure(fit.run.close):
        size = f"a little over {size}"
    return f"{size} above the lowest loss{'' if fit.objective.convex else ' found'}"


def _stride(fit: Trial) -> str:
    return f"Rate {figure(fit.rate)}" if fit.method.has_rate else "Its step"


def _over_the_limit(fit: Trial) -> str | None:
    limit = stable_limit(fit.objective) if above_stable_limit(fit.run) else None
    if limit is None:
        return None
    above = f"Rate {figure(fit.rate)} is above this problem's stable limit of {figure(limit)}."
    return above + " L2 holds that limit under 2/λ." * (fit.rate * fit.objective.l2 >= 1)


#: A name, a tone and a sentence.
_Wording = tuple[str, str, Callable[[Experiment, Trial], str]]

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
    Outcome.UNDEFINED: ("Undefined", "bad", _undefined),
    Outcome.UNBOUNDED: ("Unbounded", "bad", _unbounded),
}
#: Where the outcome's own name would point at the wrong thing.
_SPECIAL: dict[tuple[Outcome, Trouble], _Wording] = {
    (Outcome.SEPARABLE, Trouble.SHORT): ("Not split yet", "warn", _not_split),
    (Outcome.NOISY, Trouble.NONE): ("Close enough", "good", _close_enough),
    (Outcome.STEP_LIMIT, Trouble.UNSTABLE): ("Overshot", "bad", _overshot),
}
