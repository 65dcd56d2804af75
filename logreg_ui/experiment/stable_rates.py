"""The learning rate that a penalty leaves room for.

L2 adds λ to every curvature, and either penalty keeps the weights near zero, where the loss curves
most. So a rate that suits a problem can be too large for it once it is penalised.
"""

from collections.abc import Callable

from logreg_core import Objective, Outcome, Run
from logreg_core.diagnosis.dynamics import bouncing, overshot
from logreg_core.exact.minima import automatic_rate
from logreg_core.traits import has_trait
from logreg_ui.settings.methods import Method


def fair_rate(method: Method, objective: Objective, decay: bool) -> float:
    """A rate that suits this method on this objective."""
    rate = method.usual_rate(automatic_rate(objective))
    return rate / 5 if method.stochastic and not decay else rate


def train_at_a_stable_rate(
    run_on: Callable[[Objective, float], Run],
    objective: Objective,
    method: Method,
    rate: float,
    decay: bool,
    may_retry: bool,
) -> tuple[Run, float]:
    """The run and its rate: the one asked for, unless the penalty is what makes that unstable."""
    if not (method.has_rate and method.registered and objective.l1 + objective.l2):
        return run_on(objective, rate), rate
    if may_retry or not _overshoots_alone(objective, rate):
        run = run_on(objective, rate)
        if not (may_retry and _destabilised_by_penalty(run, rate, run_on)):
            return run, rate
    lower = float(f"{min(fair_rate(method, objective, decay), rate / 2):.1g}")
    return run_on(objective, lower), lower


def _overshoots_alone(objective: Objective, rate: float) -> bool:
    """Whether L2's own part of a step takes a weight all the way to zero, or beyond."""
    return rate * objective.l2 >= 1


def _destabilised_by_penalty(
    run: Run, rate: float, run_on: Callable[[Objective, float], Run]
) -> bool:
    """Whether its steps are too long, and the same steps do better without the penalty."""
    if not (run.outcome in (Outcome.DIVERGED, Outcome.OSCILLATING) or overshot(run)):
        return False
    if _overshoots_alone(run.objective, rate):
        return True
    if not (run.objective.loss.smooth or run.blew_up):  # at a kink, every fixed rate bounces
        return False
    free = run_on(run.objective.but(l1=0, l2=0), rate)
    if free.blew_up or run.blew_up:
        return not free.blew_up
    return not (overshot(free) or (bouncing(free) and not has_trait(run.optimizer, "stochastic")))
