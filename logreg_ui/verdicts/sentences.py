"""How a run ended, in one sentence computed from it, and the change that would cure it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from logreg_core import Outcome, Separation, optimum, stable_limit
from logreg_core.diagnosis.minima import cautious_rate, condition_number
from logreg_core.diagnosis.outcomes import CLOSE, above_stable_limit, endless_descent, window
from logreg_ui.experiment import budget
from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.experiment.samples import Sample, sample_for
from logreg_ui.settings.changes import changed
from logreg_ui.settings.methods import METHODS
from logreg_ui.settings.schema import MAX_STEPS, RATE, WEIGHT, Settings
from logreg_ui.style.words import counted, figure

NARROW_VALLEY = 200
MOST_FOLLOW_UPS = 6


class Cure(NamedTuple):
    label: str
    changes: dict[str, Any]


class Verdict(NamedTuple):
    name: str
    tone: str
    sentence: str
    cure: Cure | None


Reason = tuple[str, Cure | None]


def verdict(experiment: Experiment, fit: Trial) -> Verdict:
    name, tone, explain = _OUTCOMES[fit.run.outcome]
    return Verdict(name, tone, *explain(experiment, fit))


def steadied(settings: Settings, number: int, upload: Sample | None) -> Settings:
    """A cure changes the problem. If the old rate does not suit the new one, mend that too.

    Where runs are dear it gives up sooner, and the card offers the next cure instead.
    """
    spent = 0.0
    for _ in range(MOST_FOLLOW_UPS):
        e = Experiment(settings, sample_for(settings, upload))
        fit = e.fits[number - 1]
        cure = verdict(e, fit).cure
        if cure is None or fit.run.outcome not in (Outcome.DIVERGED, Outcome.OSCILLATING):
            break
        spent += e.seconds
        if spent + e.seconds > budget.MOST_SECONDS:
            break
        settings = changed(settings, cure.changes)
    return settings


def _converged(e: Experiment, fit: Trial) -> Reason:
    if fit.method.mistake_driven:
        return f"No mistakes are left after {counted(fit.run.steps, 'update')}.", None
    if not fit.objective.convex:
        return f"It settled at loss {figure(fit.run.losses[-1])}; lower minima may exist.", None
    arrival = np.flatnonzero(np.r_[True, fit.run.gaps >= CLOSE])[-1]
    return f"Within {CLOSE} of the lowest loss from step {arrival}.", None


def _separable(e: Experiment, fit: Trial) -> Reason:
    complete = endless_descent(fit.objective, fit.run.weights[-1]) is Separation.COMPLETE
    split = "The classes can be split" if complete else "Some points can be split off"
    if complete and fit.errors[-1] and (cure := _bolder(fit)):
        return f"{split}, but rate {figure(fit.rate)} is too timid to have done it yet.", cure
    split += " (not yet by this run)" if complete and fit.errors[-1] else ""
    length = f"‖{e.settings.notation.w}‖ ends at {figure(fit.run.weight_lengths[-1])}"
    penalty = 0.1 if e.architecture.straight else 0.01
    return f"{split}, so no weights are best; {length}.", Cure("Add L2", {"l2": penalty})


def _diverged(e: Experiment, fit: Trial) -> Reason:
    reached = f"the loss reached {figure(fit.run.losses[-1], 2)} at step {fit.run.steps}"
    if fit.method.needs_curvature:
        return f"The full Newton step overshot: {reached}.", _safeguard(fit)
    if not fit.method.has_rate:
        return f"The features are so large that {reached}.", _standardise(e)
    return _over_the_limit(fit) or f"Rate {figure(fit.rate)} overshot: {reached}.", _calm(e, fit)


def _oscillating(e: Experiment, fit: Trial) -> Reason:
    if fit.method.mistake_driven:
        cure = Cure("Use cross-entropy", {f"loss{fit.number}": "ce", f"opt{fit.number}": "gd"})
        return "No boundary splits the classes, so a mistake always remains.", cure
    losses = window(fit.run)
    bounce = f"keeps the loss bouncing over a range of {figure(float(np.ptp(losses)), 2)}"
    if fit.method.needs_curvature:
        return f"The Newton step {bounce}.", _safeguard(fit)
    return _over_the_limit(fit) or f"Rate {figure(fit.rate)} {bounce}.", _calm(e, fit)


def _stalled(e: Experiment, fit: Trial) -> Reason:
    count = int((fit.objective.margins(fit.run.weights[-1]) <= 0).sum())
    wrong, pull = counted(count, "wrong point"), "pulls" if count == 1 else "pull"
    slope = figure(fit.run.gradient_lengths[-1], 2)
    cure = _safeguard(fit) or Cure("Use cross-entropy", {f"loss{fit.number}": "ce"})
    return (
        f"{wrong} hardly {pull} (gradient {slope}), {figure(fit.run.gaps[-1], 2)} above the best "
        "loss.",
        cure,
    )


def _saddle(e: Experiment, fit: Trial) -> Reason:
    lowest = np.linalg.eigvalsh(fit.objective.hessian(fit.run.weights[-1]))[0]
    sentence = f"The gradient is zero, but a curvature of {figure(lowest, 2)} leads down."
    return sentence, _safeguard(fit) or _better_start(e, fit)


def _local_minimum(e: Experiment, fit: Trial) -> Reason:
    loss, gap = fit.run.losses[-1], fit.run.gaps[-1]
    sentence = f"It settled at loss {figure(loss)}; another valley reaches {figure(loss - gap)}."
    return sentence, _better_start(e, fit)


def _noisy(e: Experiment, fit: Trial) -> Reason:
    own, gap = fit.settings, fit.run.gaps[-len(window(fit.run)) :].mean()
    if (
        gap > 5 * np.abs(np.diff(window(fit.run))).max(initial=0)
        and gap > CLOSE
        and (bolder := _bolder(fit))
    ):
        return f"Still {figure(gap, 2)} above the lowest loss: its rate is timid.", bolder
    cure = None
    if gap > CLOSE and not own.decay:
        cure = Cure("Decay the rate", {f"decay{fit.number}": True})
    elif gap > CLOSE and own.batch < 50:
        cure = Cure("Batches of 50", {f"batch{fit.number}": 50})
    return f"On random batches it ends about {figure(gap, 2)} above the lowest loss.", cure


def _step_limit(e: Experiment, fit: Trial) -> Reason:
    steps, objective = e.settings.steps, fit.objective
    longer = min(MAX_STEPS, max(50, 5 * steps))
    more = (
        Cure(f"Run {longer:,} steps", {"steps": longer})
        if fit.run.steps == steps < longer
        else None
    )
    if fit.method.mistake_driven:
        return "The classes can be split, but it has not yet found how.", more
    short = f"Still {figure(fit.run.gaps[-1], 2)} above the lowest loss found"
    if fit.method.needs_curvature and fit.run.losses[-1] > fit.run.losses[0]:
        return (
            f"Newton has climbed to {figure(fit.run.gaps[-1], 2)} above the lowest loss found.",
            _safeguard(fit),
        )
    if not fit.method.has_rate:
        return f"{short}.", _safeguard(fit) or more
    if sentence := _over_the_limit(fit):
        return sentence, _calm(e, fit)
    if objective.convex and objective.loss.smooth and e.two_classes and not e.settings.std:
        condition = condition_number(objective, optimum(objective))
        if NARROW_VALLEY < condition < 1e15:
            return f"{short}, with condition number {figure(condition, 2)}.", _standardise(e)
    if bolder := _bolder(fit):
        return f"{short}: rate {figure(fit.rate)} is timid.", bolder
    return f"{short}.", more


def _bolder(fit: Trial) -> Cure | None:
    """A much larger rate, if plain or stochastic descent could safely have one."""
    if not (fit.method.has_stable_limit or fit.method.stochastic) or not fit.objective.linear:
        return None
    rate = _rung_below(cautious_rate(fit.objective) / (5 if fit.method.stochastic else 1))
    return _use_rate(fit, rate) if rate and rate >= 3 * fit.rate else None


def _over_the_limit(fit: Trial) -> str | None:
    limit = stable_limit(fit.objective) if above_stable_limit(fit.run) else None
    if limit is None:
        return None
    return f"Rate {figure(fit.rate)} is above this problem's stable limit of {figure(limit)}."


def _calm(e: Experiment, fit: Trial) -> Cure | None:
    rate = _rung_below(min(cautious_rate(fit.objective), fit.rate / 3))
    return _use_rate(fit, rate) if rate else _standardise(e)


def _rung_below(rate: float) -> float | None:
    return max((rung for rung in RATE.rungs if rung <= rate), default=None)


def _use_rate(fit: Trial, rate: float) -> Cure:
    return Cure(f"Use rate {figure(rate)}", {f"lr{fit.number}": rate, f"auto{fit.number}": False})


def _standardise(e: Experiment) -> Cure | None:
    return None if e.settings.std else Cure("Standardise", {"std": True})


def _safeguard(fit: Trial) -> Cure | None:
    if (safer := fit.method.safer) is None:
        return None
    return Cure(f"Use safe {METHODS[safer].name}", {f"opt{fit.number}": safer})


def _better_start(e: Experiment, fit: Trial) -> Cure | None:
    if not e.three_weights:
        return None
    best = optimum(fit.objective)
    best = best / max(1, np.abs(best).max() / WEIGHT.high)
    return Cure("Start there", {f"start{fit.number}": tuple(float(f"{w:.2g}") for w in best)})


_OUTCOMES: dict[Outcome, tuple[str, str, Callable[[Experiment, Trial], Reason]]] = {
    Outcome.CONVERGED: ("Converged", "good", _converged),
    Outcome.SEPARABLE: ("Separable", "warn", _separable),
    Outcome.DIVERGED: ("Diverged", "bad", _diverged),
    Outcome.OSCILLATING: ("Oscillating", "bad", _oscillating),
    Outcome.STALLED: ("Stalled", "bad", _stalled),
    Outcome.SADDLE: ("Saddle", "bad", _saddle),
    Outcome.LOCAL_MINIMUM: ("Local minimum", "bad", _local_minimum),
    Outcome.NOISY: ("Noisy", "warn", _noisy),
    Outcome.STEP_LIMIT: ("Step limit", "warn", _step_limit),
}
