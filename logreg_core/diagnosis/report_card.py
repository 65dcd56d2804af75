"""Four questions to ask of a loss, answered by measuring it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg_core.diagnosis.profile import LossProfile, around_breakpoints, by_class
from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Array, Matrix, Vector
from logreg_core.numerics.special import sigmoid

#: The true probabilities of the positive class at which a loss's best score is looked for.
CHANCES = np.array([0.1, 0.2, 0.3, 0.4, 0.45, 0.55, 0.6, 0.7, 0.8, 0.9])
LINEAR = "(s + 1)/2"
_SCORES = 0.001 * np.sinh(np.arange(-2100, 2101) / 100)


@dataclass(frozen=True)
class ReportCard:
    #: A margin at which it has no value, one at which it is not convex, and the one from which it
    #: rises. Each is None if there is none.
    undefined_at: float | None
    bends_down_at: float | None
    rises_from: float | None
    #: The limit of |∂ℓ/∂s| over all margins, which may be infinite.
    largest_slope: float
    #: For each of `CHANCES`, the score with the least expected loss; NaN if no score is best.
    best_scores: tuple[float, ...]
    #: The formula that turns those scores back into the probabilities, if it is a familiar one.
    probability: str | None

    @property
    def convex(self) -> bool:
        return self.undefined_at is None and self.bends_down_at is None

    @property
    def bounded_pull(self) -> bool:
        return bool(np.isfinite(self.largest_slope))

    @property
    def punishes_being_too_right(self) -> bool:
        return self.rises_from is not None

    @property
    def gives_probability(self) -> bool:
        """Whether each probability has a best score of its own, so that the score determines it."""
        return bool((np.diff(self.best_scores) > 0).all())


def report_card(loss: Loss) -> ReportCard:
    profile, best = LossProfile(loss), best_scores(loss)
    return ReportCard(
        profile.undefined_at,
        profile.bends_down_at,
        profile.rises_from,
        _largest_slope(profile),
        tuple(best.tolist()),
        _probability(profile, best),
    )


@np.errstate(over="ignore")
def _largest_slope(profile: LossProfile) -> float:
    """It has no limit if it is still growing at the ends, or on the way to a breakpoint."""
    closing = around_breakpoints(profile.loss, np.outer([-1, 1], [1e-8, 1e-11]))
    sooner, later = np.abs(by_class(profile.loss.slope, closing.ravel())).reshape(-1, 2).T
    slopes = np.abs(profile.slopes)
    within = np.fmax.reduce(slopes[:, np.abs(profile.margins) <= 1e5], axis=None, initial=0)
    strongest = float(np.fmax.reduce(slopes, axis=None, initial=0))
    at_a_landmark = (later > 1.5 * sooner + 1e-6) & (later > profile.typical_slope)
    growing = strongest > 1.01 * within or strongest > 1e100 or at_a_landmark.any()
    return np.inf if growing else strongest


@np.errstate(all="ignore")
def expected(f: Callable[[Array, Array], Array], s: Array) -> Matrix:
    """q·f(s, +1) + (1 − q)·f(s, −1), with a row for each probability q."""
    positive = by_class(f, s.ravel())[0].reshape(s.shape)
    negative = by_class(f, -s.ravel())[1].reshape(s.shape)
    q = CHANCES[:, None]
    mean: Matrix = q * positive + (1 - q) * negative
    return mean


@np.errstate(all="ignore")
def best_scores(loss: Loss) -> Vector:
    """For each probability, the score with the least expected loss; NaN if there is no such score.

    It is found from the slope, since far from 0 the loss can be level to within rounding.
    """
    costs = np.nan_to_num(expected(loss.value, _SCORES), nan=np.inf, posinf=np.inf)
    lowest = costs.min(axis=1, keepdims=True)
    slopes, i = expected(loss.slope, _SCORES), np.arange(len(_SCORES))
    last_sloping = np.maximum.accumulate(np.where(slopes != 0, i, 0), axis=1)
    was_falling = np.take_along_axis(slopes, last_sloping, axis=1)[:, :-1] < 0
    least = np.minimum(costs[:, :-1], costs[:, 1:]) <= lowest + 1e-9 * np.abs(lowest)
    turns_up = was_falling & (slopes[:, 1:] > 0) & least
    first = turns_up.argmax(axis=1)
    closer = np.linspace(_SCORES[first], _SCORES[first + 1], 201, axis=1)
    best = closer[np.arange(len(CHANCES)), (expected(loss.slope, closer) > 0).argmax(axis=1) - 1]
    return np.where(turns_up.any(axis=1), best, np.nan)


def _probability(profile: LossProfile, best: Vector) -> str | None:
    if np.isnan(best).any():
        return None
    readings = {"σ(s)": sigmoid(best), LINEAR: (best + 1) / 2}
    if k := profile.odds_scale:
        readings[f"σ({k:.3g}s)"] = sigmoid(k * best)
    if link := profile.loss.probability_link:
        readings["its link"] = link.probability(best)
    true = (name for name, chances in readings.items() if np.allclose(chances, CHANCES, 0, 0.002))
    return next(true, None)
