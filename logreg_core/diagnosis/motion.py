"""How the loss is moving as a run ends: falling, rippling, bouncing, or thrown far up."""

import numpy as np

from logreg_core.arrays import Vector
from logreg_core.diagnosis.minima import CLOSE
from logreg_core.diagnosis.trajectory import Trajectory


def window(run: Trajectory) -> Vector:
    """The losses of the last 50 steps, or of the last half of a shorter run."""
    return run.losses[-1 - min(50, (run.steps + 1) // 2) :]


def late_loss(run: Trajectory) -> float:
    """The last loss; or, where that may be a lucky dip, the window's mean if it is higher."""
    return float(max(run.losses[-1], window(run).mean() if rising_at_times(run) else 0))


def rising_at_times(run: Trajectory) -> bool:
    return bool((np.diff(window(run)) > 1e-9).any())


def overshot(run: Trajectory) -> bool:
    """It ends far above where it has been, and does worse than weights of zero, which guess."""
    guessing = run.objective.value(np.zeros_like(run.weights[0]))
    return late_loss(run) > max(guessing, 1.5 * run.losses.min()) + CLOSE


def progress(run: Trajectory) -> float:
    """How far the lowest loss so far has fallen in the second half of the run."""
    return float(run.losses[: run.steps // 2 + 1].min() - run.losses.min())


def rebounds(run: Trajectory) -> Vector:
    """In each quarter of the run's second half, how far the loss has come back up, at most."""
    late = run.losses[run.steps // 2 :]
    heights = late - np.minimum.accumulate(late)
    return np.array([part.max(initial=0) for part in np.array_split(heights, 4)])


def bouncing(run: Trajectory) -> bool:
    """The loss goes up and down by more than it gains. A ripple on the way down does not count."""
    changes, heights = np.diff(run.losses), rebounds(run)
    if min((changes > 1e-9).sum(), (changes < -1e-9).sum()) < 2:
        return False
    # At a corner the slope never fades, so neither does a bounce.
    fading = run.objective.loss.smooth and (heights[1:] <= 0.8 * heights[:-1]).all()
    return bool(heights[2:].max() > max(CLOSE, progress(run)) and not fading)


def zigzagging(run: Trajectory) -> bool:
    """The last step went back on the one before. The loss may be level all the same."""
    if run.steps < 3:
        return False
    before, last = np.diff(run.weights[-3:], axis=0)
    moved = np.abs(np.diff(run.objective.scores(run.weights[-2:]), axis=0)).max() > 1e-6
    return bool(before @ last < 0 and moved)


def arrival(distances: Vector) -> int:
    """The step from which a distance stays under `CLOSE`."""
    return int(np.flatnonzero(np.r_[True, distances >= CLOSE])[-1])
