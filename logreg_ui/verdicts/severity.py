"""What is wrong with a run, in the few kinds that call for different fixes."""

from enum import IntEnum

from logreg_core import Outcome, Run, Separation
from logreg_core.diagnosis.dynamics import heights, late_loss, overshot, window
from logreg_core.exact.minima import separation_of, significant_gap
from logreg_core.metrics import predict


class Severity(IntEnum):
    """From the mildest to the worst."""

    NONE = 0
    #: It has done what can be done, but the loss has no minimum.
    ENDLESS = 1
    #: It is on its way, or held off the bottom by random batches.
    SHORT = 2
    #: It has stopped in the wrong place.
    STUCK = 3
    #: Its steps are too long.
    UNSTABLE = 4
    #: The loss is undefined where the run went, or falls without limit.
    ILL_POSED = 5


def severity(run: Run) -> Severity:
    match run.outcome:
        case Outcome.CONVERGED:
            return Severity.NONE
        case Outcome.STALLED | Outcome.SADDLE | Outcome.LOCAL_MINIMUM:
            return Severity.STUCK
        case Outcome.DIVERGED | Outcome.OSCILLATING:
            return Severity.UNSTABLE
        case Outcome.UNDEFINED | Outcome.UNBOUNDED:
            return Severity.ILL_POSED
        case Outcome.SEPARABLE:
            return Severity.SHORT if _yet_to_split(run) else Severity.ENDLESS
        case Outcome.NOISY | Outcome.STOPPED:
            return (
                Severity.SHORT if shortfall(run) > significant_gap(run.objective) else Severity.NONE
            )
    thrown = not run.objective.loss.scale_free and overshot(run)
    return Severity.UNSTABLE if thrown else Severity.SHORT


def shortfall(run: Run) -> float:
    """How far above the lowest known loss it ends."""
    return float(late_loss(run) - run.losses[-1] + run.gaps[-1])


def is_noisy(run: Run) -> bool:
    """Whether the loss's ups and downs are much of its shortfall."""
    return bool(shortfall(run) < 5 * heights(window(run)).max())


def splittable(run: Run) -> bool:
    return separation_of(run.objective, run.weights[-1]) is Separation.COMPLETE


def _yet_to_split(run: Run) -> bool:
    """Whatever threshold the picture uses."""
    predicted = predict(run.objective.scores(run.weights[-1]))
    return splittable(run) and bool((predicted != run.objective.data.index).any())
