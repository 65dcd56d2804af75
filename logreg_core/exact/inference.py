"""The exact fit: the weights that make the labels most likely, and how sure they are."""

from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Array, Matrix, with_ones
from logreg_core.data import Dataset, checked_points
from logreg_core.errors import BudgetError, DataError, SeparationError
from logreg_core.exact.frames import Frame
from logreg_core.exact.likelihood import Likelihood, class_probabilities
from logreg_core.exact.separation import Separation, separating_features, separation
from logreg_core.exact.solver import maximise
from logreg_core.features import Scaling
from logreg_core.links import LINKS
from logreg_core.losses import CrossEntropy
from logreg_core.special import normal_cdf

MOST_WEIGHTS = 2000


@dataclass(frozen=True, eq=False)
class Fit:
    """Weights in the features' own units, the bias last.

    With k > 2 classes they have k − 1 columns: the log-odds of each later class against the
    first. A standard error is NaN where none exists, and so is all that follows from it.
    """

    feature_names: tuple[str, ...]
    classes: tuple[Any, ...]
    link: str
    l2: float
    weights: Array
    standard_errors: Array
    #: The sum over the rows, without the penalty.
    log_likelihood: float
    #: P(positive) for each row, or a row of k for k > 2 classes.
    probabilities: Array = field(repr=False)
    #: Features that never vary. Their weight is 0.
    constant: tuple[str, ...]
    #: Features that others determine. Their weights are one of many choices that fit alike.
    collinear: tuple[str, ...]
    _scaling: Scaling = field(repr=False)
    _scaled_weights: Matrix = field(repr=False)

    def intervals(self, level: float = 0.95) -> Array:
        """Wald intervals for the weights: the last axis holds the low end and the high end."""
        if not 0 < level < 1:
            raise DataError(f"The level of an interval must lie between 0 and 1, not {level}.")
        reach = NormalDist().inv_cdf((1 + level) / 2) * self.standard_errors
        return np.stack([self.weights - reach, self.weights + reach], axis=-1)

    @property
    def p_values(self) -> Array:
        """Two-sided Wald tests of each weight against 0."""
        p: Array = 2 * normal_cdf(-np.abs(self.weights / self.standard_errors))
        return p

    @property
    def odds_ratios(self) -> Array:
        """The factor by which one more unit of a feature multiplies the odds. Logit only."""
        return self._as_odds(self.weights)

    def odds_ratio_intervals(self, level: float = 0.95) -> Array:
        return self._as_odds(self.intervals(level))

    def scores(self, X: ArrayLike) -> Matrix:
        """The scores of new rows: one column, or k − 1 against the first class."""
        points, d = checked_points(X), len(self.feature_names)
        if points.shape[1] != d:
            raise DataError(f"The fit has {d} features, but these rows have {points.shape[1]}.")
        return with_ones(self._scaling(points)) @ self._scaled_weights

    def predict_probabilities(self, X: ArrayLike) -> Array:
        """As `probabilities`, for new rows."""
        return _probabilities(self.scores(X), self.link)

    def _as_odds(self, weights: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(weights) if self.link == "logit" else np.full_like(weights, np.nan)


def maximum_likelihood(data: Dataset, link: str = "logit", l2: float = 0.0) -> Fit:
    """Fit to the last digit, or raise `SeparationError` if the likelihood has no maximum.

    `l2` adds (l2 / 2)·‖w‖² to the mean loss, where w are the weights of the standardised
    features. A maximum then always exists, but has no standard errors.
    """
    _check(data, link, l2)
    frame = Frame.of(data.X)
    if not l2 and separation(data, frame) is not Separation.NONE:
        raise _no_maximum(data)
    ridge = np.sqrt(data.n * l2) * np.diag(frame.rows.std(axis=0))[:-1] if l2 else None
    likelihood = Likelihood(frame.rows, data.index, data.k, LINKS[link], ridge)
    varying = np.eye(data.d + 1)[:, np.append(~frame.constant, True)]
    best = maximise(likelihood, varying if l2 else frame.basis)

    weights = frame.scaling.original_weights(best.weights.T).T
    errors = _standard_errors(frame.scaling, best.root)
    errors[frame.undetermined | (l2 > 0)] = np.nan
    names = np.array(data.feature_names, dtype=object)
    return Fit(
        data.feature_names,
        data.classes,
        link,
        l2,
        weights=weights[:, 0] if data.k == 2 else weights,
        standard_errors=errors[:, 0] if data.k == 2 else errors,
        log_likelihood=-likelihood.surprise(best.scores),
        probabilities=_probabilities(best.scores, link),
        constant=tuple(names[frame.constant]),
        collinear=tuple(names[frame.undetermined[:-1] & ~frame.constant]),
        _scaling=frame.scaling,
        _scaled_weights=best.weights,
    )


def _probabilities(scores: Matrix, link: str) -> Array:
    if scores.shape[1] == 1:
        return LINKS[link].probability(scores[:, 0])
    return class_probabilities(scores).T


def _standard_errors(scaling: Scaling, root: Matrix) -> Matrix:
    """√diag(H⁻¹) in the original units. Each column of the root changes units as weights do."""
    columns = root.T.reshape(root.shape[1], len(scaling.scale) + 1, -1).transpose(0, 2, 1)
    lengths: Matrix = np.hypot.reduce(scaling.original_weights(columns), axis=0, initial=0)
    return lengths.T


def _check(data: Dataset, link: str, l2: float) -> None:
    if CrossEntropy(link).for_many_classes() is None and data.k > 2:
        raise DataError(f"The {link} link needs two classes, and this data has {data.k}.")
    if not 0 <= l2 < np.inf:
        raise DataError(f"The L2 penalty must be a number from 0 up, not {l2}.")
    if not (counts := np.bincount(data.index, minlength=data.k)).all():
        raise DataError(f"The class {data.classes[counts.argmin()]!r} has no rows to fit.")
    if (size := (data.d + 1) * (data.k - 1)) > MOST_WEIGHTS:
        raise DataError(
            f"{data.d} features and {data.k} classes need {size:,} weights; "
            f"the limit is {MOST_WEIGHTS:,}."
        )


def _no_maximum(data: Dataset) -> SeparationError:
    kind, (culprits, features) = separation(data), _blame(data)
    split = "The classes are" if kind is Separation.COMPLETE else "Some of the rows are"
    return SeparationError(
        f"No maximum-likelihood fit exists ({kind} separation). {split} told apart without error "
        f"by {culprits}, so the likelihood keeps rising as the weights grow. "
        "Add an L2 penalty, or leave those features out.",
        kind,
        features,
    )


def _blame(data: Dataset) -> tuple[str, tuple[str, ...]]:
    """The features that separate the classes: in words, and by name."""
    try:
        named = [[data.feature_names[j] for j in group] for group in separating_features(data)]
    except BudgetError:
        return "some of the features (finding which would take too long)", data.feature_names
    words = ", and also by ".join(
        f"{', '.join(names[:-1])} and {names[-1]} together" if names[1:] else names[0]
        for names in named
    )
    return words, tuple(name for names in named for name in names)
