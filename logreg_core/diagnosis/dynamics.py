"""How the loss is moving as a run ends: falling, rising_often, bouncing, or thrown far up."""

import numpy as np
from numpy.typing import NDArray

from logreg_core.exact.minima import tolerance
from logreg_core.numerics.arrays import Vector
from logreg_core.training import Run


def window(run: Run) -> Vector:
    """The losses of the last 50 steps, or of the last half of a shorter run."""
    return run.losses[-1 - min(50, (run.steps + 1) // 2) :]


def heights(losses: Vector) -> Vector:
    """How far each loss is above the lowest before it: all zero, if the loss only falls."""
    return losses - np.minimum.accumulate(losses)


def late_loss(run: Run) -> float:
    """The last loss; or, if that is a lucky dip, the level about which the loss now jitters."""
    losses = window(run)
    return float(max(losses[-1], losses.min() + heights(losses).mean()))


def rising_at_times(run: Run) -> bool:
    return bool((np.diff(window(run)) > 1e-9).any())


@np.errstate(all="ignore")
def overshot(run: Run) -> bool:
    """It ends far above where it has been, and does worse than weights of zero, which guess."""
    guessing = run.objective.value(np.zeros_like(run.weights[0]))
    lowest = run.losses.min()
    return late_loss(run) > max(guessing, lowest + abs(lowest) / 2) + tolerance(run.objective)


def progress(run: Run) -> float:
    """How far the lowest loss so far has fallen in the second half of the run."""
    return float(run.losses[: run.steps // 2 + 1].min() - run.losses.min())


def rebounds(run: Run) -> Vector:
    """In each quarter of the run's second half, how far the loss has come back up, at most."""
    quarters = np.array_split(heights(run.losses[run.steps // 2 :]), 4)
    return np.array([quarter.max(initial=0) for quarter in quarters])


def bouncing(run: Run) -> bool:
    """The loss goes up and down by more than it gains. A ripple on the way down does not count."""
    changes, peaks = np.diff(run.losses), rebounds(run)
    if min((changes > 1e-9).sum(), (changes < -1e-9).sum()) < 2:
        return False
    # At a kink the slope never fades, so neither does a bounce.
    dying = (peaks[1:] <= 0.8 * peaks[:-1]).all() or peaks[3] < peaks[:3].min() / 2
    fading = run.objective.loss.smooth and dying
    return bool(peaks[2:].max() > max(tolerance(run.objective), progress(run)) and not fading)


def rising_often(run: Run) -> bool:
    """The loss often rises, and by a good part of what it has left to fall."""
    losses = window(run)
    if (np.diff(losses) > 0).sum() < 10:
        return False
    rise = heights(losses)[len(losses) // 2 :].max()
    return bool(rise > max(2 * tolerance(run.objective), run.gaps[-1] / 5))


@np.errstate(all="ignore")
def descends_smoothly(run: Run) -> bool:
    """The loss never rises, and no step turns more than 90° from the one before."""
    moves = np.diff(run.weights, axis=0)
    return bool((np.diff(run.losses) <= 0).all() and (np.vecdot(moves[:-1], moves[1:]) >= 0).all())


def zigzagging(run: Run) -> bool:
    """The last step went back on the one before. The loss may be level all the same."""
    if run.steps < 3:
        return False
    with np.errstate(over="ignore", invalid="ignore"):  # the weights may be huge
        before, last = np.diff(run.weights[-3:], axis=0)
        moved = np.abs(np.diff(run.objective.scores(run.weights[-2:]), axis=0)).max() > 1e-6
        return bool(before @ last < 0 and moved)


def arrival(away: NDArray[np.bool_]) -> int:
    """The step from which it is never again `away`."""
    return int(np.flatnonzero(np.r_[True, away])[-1])
