"""What is wrong with a run, in the few kinds that call for different cures."""

from enum import IntEnum

from logreg_core import Outcome, Run, Separation
from logreg_core.diagnosis.motion import heights, late_loss, overshot, window
from logreg_core.exact.minima import endless_descent, significant_gap
from logreg_core.metrics import predict


class Trouble(IntEnum):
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


def trouble(run: Run) -> Trouble:
    match run.outcome:
        case Outcome.CONVERGED:
            return Trouble.NONE
        case Outcome.STALLED | Outcome.SADDLE | Outcome.LOCAL_MINIMUM:
            return Trouble.STUCK
        case Outcome.DIVERGED | Outcome.OSCILLATING:
            return Trouble.UNSTABLE
        case Outcome.UNDEFINED | Outcome.UNBOUNDED:
            return Trouble.ILL_POSED
        case Outcome.SEPARABLE:
            return Trouble.SHORT if _yet_to_split(run) else Trouble.ENDLESS
        case Outcome.NOISY:
            return (
                Trouble.SHORT if shortfall(run) > significant_gap(run.objective) else Trouble.NONE
            )
    thrown = not run.objective.loss.scale_free and overshot(run)
    return Trouble.UNSTABLE if thrown else Trouble.SHORT


def shortfall(run: Run) -> float:
    """How far above the lowest known loss it ends."""
    return float(late_loss(run) - run.losses[-1] + run.gaps[-1])


def jittery(run: Run) -> bool:
    """Whether the loss's ups and downs are much of its shortfall."""
    return bool(shortfall(run) < 5 * heights(window(run)).max())


def splittable(run: Run) -> bool:
    return endless_descent(run.objective, run.weights[-1]) is Separation.COMPLETE


def _yet_to_split(run: Run) -> bool:
    """Whatever threshold the picture uses."""
    predicted = predict(run.objective.scores(run.weights[-1]))
    return splittable(run) and bool((predicted != run.objective.data.index).any())
