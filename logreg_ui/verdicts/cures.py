"""Finding a change that fixes a run, by trying it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from logreg_core import Outcome
from logreg_core.diagnosis.dynamics import late_loss
from logreg_core.exact.minima import significant_gap, tolerance
from logreg_ui.experiment import budget
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.settings.changes import automatic_rates, changed, differences, run_keys
from logreg_ui.settings.schema import MAX_STEPS, RATE, Settings
from logreg_ui.verdicts.labels import label
from logreg_ui.verdicts.remedies import Changes, adjustments, approaches
from logreg_ui.verdicts.severity import Severity, severity, shortfall

#: For each approach. A network has fewer, as each try must search for its own local minimum.
MAX_TRIES, MAX_NETWORK_TRIES = 8, 3
#: A change that leaves the trouble in place is offered only if it closes this fraction of the gap,
#: or ends clearly lower.
WORTHWHILE = 0.25
#: These outcomes may be temporary, so the run is tried with this many times the steps.
STEP_MULTIPLIERS = {Outcome.OSCILLATING: 4, Outcome.STALLED: 2}

ONLY_HELPS = "This helps, but falls short of convergence:"
NOTHING_HELPS = "No fix that was tried helps much."
TOO_SLOW = "Trying fixes would take too long."


class Cure(NamedTuple):
    label: str
    changes: dict[str, Any]


class Advice(NamedTuple):
    """With a remark, unless the fix is whole."""

    cure: Cure | None = None
    remark: str = ""


def needs_a_cure(fit: RunResult) -> bool:
    """A run that stopped at the user's own tolerance has done what was asked."""
    return severity(fit.run) is not Severity.NONE and fit.run.outcome is not Outcome.STOPPED


def advice(e: Experiment, fit: RunResult) -> Advice:
    if not needs_a_cure(fit):
        return Advice()
    key = ("advice", fit.number, fit.settings, e.settings.steps, e.seconds)
    return fit.memo.get(key, lambda: _Search(e, fit).advice())


class _Search:
    """Trains one run alone under other settings, for as long as the budget lasts."""

    def __init__(self, e: Experiment, fit: RunResult) -> None:
        self.whole, self.number, self.ill = e, fit.number, e.alone(fit)
        self.severity = severity(fit.run)
        self.seconds_left = budget.cure_seconds(e.seconds) / len(e.fits)
        self.tried = {self.ill.settings}
        self.cut_short = False

    def advice(self) -> Advice:
        """The first approach that leaves a milder trouble; failing that, the best attempt."""
        if longer := self._longer_run():
            return Advice(self._cure(longer), "" if self._solves(longer) else ONLY_HELPS)
        best = self.ill
        for approach in approaches(self.ill):
            for attempt in filter(self._helps, self._tuned(approach)):
                if self._solves(attempt):
                    return Advice(self._cure(attempt))
                if best is self.ill or _better(attempt, best):
                    best = attempt
            if severity(best.chosen.run) < self.severity:
                break
        if best is self.ill:
            return Advice(None, TOO_SLOW if self.cut_short else NOTHING_HELPS)
        return Advice(self._cure(best), "" if self.severity is Severity.ENDLESS else ONLY_HELPS)

    def _longer_run(self) -> Experiment | None:
        """The run with more steps, if they end its oscillation or take it off its plateau."""
        run = self.ill.chosen.run
        if run.outcome not in STEP_MULTIPLIERS:
            return None
        steps = {"steps": min(STEP_MULTIPLIERS[run.outcome] * self.ill.settings.steps, MAX_STEPS)}
        cheap = self.ill.seconds_for(changed(self.ill.settings, steps)) < self.seconds_left / 3
        longer = cheap and self._attempt(self.ill, steps)
        if not (longer and self._helps(longer)):
            return None
        halved = run.outcome is Outcome.STALLED and _gain(longer, self.ill) > shortfall(run) / 2
        return longer if halved or self._solves(longer) else None

    def _solves(self, attempt: Experiment) -> bool:
        """It converges; or it separates the classes, and there is no minimum to converge to."""
        return severity(attempt.chosen.run) < min(self.severity, Severity.SHORT)

    def _tuned(self, approach: Changes) -> Iterator[Experiment]:
        """Take the approach, then keep each adjustment that does better, and go on from there."""
        best = self._attempt(self.ill, approach) if approach else self.ill
        if best is None:
            return
        yield best
        tries = MAX_TRIES if best.architecture.linear else MAX_NETWORK_TRIES
        ideas, last_try = adjustments(best), len(self.tried) + tries
        while len(self.tried) < last_try and (idea := next(ideas, None)):
            if attempt := self._attempt(best, idea):
                yield attempt
                if severity(best.chosen.run) >= Severity.UNSTABLE or _better(attempt, best):
                    best, ideas = attempt, adjustments(attempt)

    def _attempt(self, base: Experiment, changes: Changes) -> Experiment | None:
        settings = changed(base.settings, changes)
        if settings in self.tried:
            return None
        seconds = base.seconds_for(settings)
        pressed = changed(self.whole.settings, self._changes(settings))
        if seconds > self.seconds_left or self.whole.seconds_for(pressed) > budget.MAX_SECONDS:
            self.cut_short = True
            return None
        self.seconds_left -= seconds
        self.tried.add(settings)
        attempt = Experiment(settings, base.sample, passing=True)
        if attempt.chosen.slowed:  # the button must name the rate that will be used
            rate = attempt.chosen.rate
            return self._attempt(attempt, {"lr1": rate}) if rate >= RATE.low else None
        return attempt

    def _helps(self, attempt: Experiment) -> bool:
        """Each fix lowers the loss, or makes a change that none undoes: so none can loop."""
        before, after = self.ill.chosen.run, attempt.chosen.run
        if severity(after) > Severity.SHORT:
            return False
        no_floor = self.severity in (Severity.ENDLESS, Severity.ILL_POSED)
        if no_floor or after.objective.loss != before.objective.loss:
            return True
        if severity(after) < self.severity:
            return severity(after) is Severity.NONE or _gain(attempt, self.ill) > 0
        return _gain(attempt, self.ill) > max(
            tolerance(before.objective),
            min(WORTHWHILE * shortfall(before), significant_gap(before.objective)),
        )

    def _changes(self, settings: Settings) -> Changes:
        """What turns the run into this one, under its own number."""
        changes = differences(settings, self.ill.settings)
        if changes.keys() & {"loss1", "opt1", "auto1"}:  # or it would bring a rate of its own
            changes["lr1"] = settings.runs[0].lr
            changes |= automatic_rates(settings, changes)
        keys = run_keys(settings.catalogue)
        return {
            f"{keys[key][1]}{self.number}" if key in keys else key: value
            for key, value in changes.items()
        }

    def _cure(self, attempt: Experiment) -> Cure:
        return Cure(label(self.ill.settings, attempt.settings), self._changes(attempt.settings))


def _gain(attempt: Experiment, other: Experiment) -> float:
    """How much lower it ends.

    Where the objectives differ, each is measured from its own minimum.
    """
    new, old = attempt.chosen.run, other.chosen.run
    if not np.isfinite(old.losses[-1]):
        return np.inf
    penalised = any(run.objective.l1 or run.objective.l2 for run in (new, old))
    if new.objective.loss != old.objective.loss or (penalised and new.objective != old.objective):
        return shortfall(old) - shortfall(new)
    return late_loss(old) - late_loss(new)


def _better(attempt: Experiment, other: Experiment) -> bool:
    run = attempt.chosen.run
    return severity(run) <= Severity.SHORT and _gain(attempt, other) > tolerance(run.objective) / 10
