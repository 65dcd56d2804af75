"""What a run that has reached its optimum may still get wrong, and what its penalties did."""

import numpy as np

from logreg_core import penalty_path
from logreg_core.data import rarest_class
from logreg_core.diagnosis.ill_posed import unbounded_below
from logreg_core.metrics import error_rates
from logreg_ui.experiment import budget
from logreg_ui.experiment.paths import l1_ratio
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.settings.changes import changed
from logreg_ui.settings.schema import CLASS_WEIGHT
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import figure, percent
from logreg_ui.verdicts.cures import Advice, Cure
from logreg_ui.verdicts.severity import Severity, severity

#: A class is rare with this fraction of the points or less.
RARE = 0.2
#: How much more recall a class weight must buy, and how much held-out loss underfitting must cost.
MORE_RECALL, MORE_LOSS = 0.25, 0.1
#: With fewer extra held-out errors than this, the boundary is as good.
MORE_ERRORS = 0.01


def side_effects(e: Experiment, fit: RunResult, tries: bool) -> Advice:
    """Without `tries`, only what can be said with no more training."""
    seconds = budget.cure_seconds(e.seconds) / len(e.fits) * tries
    key = (
        "side effects",
        fit.number,
        fit.settings,
        fit.cut,
        seconds,
        *(f.objective.weighted for f in e.fits),
    )

    def find() -> Advice:
        cure, missed = _rare_class(e, fit, seconds)
        remarks = [_underfitting(fit, seconds), _zeros(fit), _inflation(fit), missed]
        return Advice(cure, " ".join(filter(None, remarks)))

    return fit.memo.get(key, find)


def _zeros(fit: RunResult) -> str:
    weights = fit.run.weights[-1][fit.objective.l1_weights > 0]
    zeros = int((weights == 0).sum())
    return f"L1 ends with {zeros} of {len(weights)} weights at exactly 0." * bool(zeros)


def _underfitting(fit: RunResult, seconds: float) -> str:
    objective, strength = fit.objective, fit.objective.l1 + fit.objective.l2
    if not (strength and objective.convex and fit.held_out) or objective.weighted:
        return ""
    if fit.method.mistake_driven:  # its updates ignore the penalty
        return ""
    if 2 * budget.verdict_seconds(objective) > seconds:
        return ""
    if unbounded_below(objective.but(l1=0, l2=0), objective.start()):
        return ""  # a weaker penalty only lets it fall further
    weaker = strength / np.array([10, 100])
    path = penalty_path(objective, weaker, l1_ratio(objective.l1, objective.l2))
    fresh = objective.but(data=fit.features.of(fit.held_out), l1=0, l2=0)
    now, losses = fresh.value(fit.run.weights[-1]), fresh.values(path)
    better = f"{figure(losses.min(), 2)} at λ\N{NBSP}=\N{NBSP}{figure(weaker[losses.argmin()])}"
    errors = error_rates(fresh.data, np.vstack([fit.run.weights[-1], path]), cut=fit.cut)
    how = "" if errors[0] > errors[1:].min() + MORE_ERRORS else " in confidence only"
    said = f"It underfits{how}: test loss {figure(now, 2)}, against {better}."
    return said if now > losses.min() + MORE_LOSS else ""


def _inflation(fit: RunResult) -> str:
    objective = fit.objective
    if not (objective.weighted and fit.link):
        return ""
    c = int(objective.class_weights.argmax())
    positive = float(fit.chance(objective.scores(fit.run.weights[-1])).mean())
    promised, share = positive if c else 1 - positive, (objective.data.index == c).mean()
    return f"It expects {percent(promised)} to be {MARKERS[c]}, but {percent(share)} are."


def _rare_class(e: Experiment, fit: RunResult, seconds: float) -> Advice:
    """If most of a rare class is missed, the weight that balances it is tried."""
    data, c = fit.objective.data, rarest_class(fit.objective.data)
    rare = int((data.index == c).sum())
    if data.k > 2 or rare > RARE * data.n or fit.objective.weighted or fit.threshold != 0.5:
        return Advice()
    found = round(fit.recalls(c)[-1] * rare)
    if found >= rare / 2:
        return Advice()
    remark = f"It finds {found} of the {rare} {MARKERS[c]}."
    weight = float(min(round(data.n / rare - 1), CLASS_WEIGHT.high))
    if not seconds or fit.method.mistake_driven or any(f.objective.weighted for f in e.fits):
        return Advice(None, remark)
    weighted = changed(e.alone(fit).settings, {"weight1": weight})
    if e.seconds_for(weighted) > seconds:
        return Advice(None, remark)
    tried = Experiment(weighted, e.sample, passing=True).chosen
    if severity(tried.run) > Severity.SHORT or tried.recalls(c)[-1] < found / rare + MORE_RECALL:
        return Advice(None, remark)
    return Advice(Cure(f"Weight {MARKERS[c]} ×{weight:g}", {f"weight{fit.number}": weight}), remark)
