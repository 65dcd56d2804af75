"""What follows from the maximum of a likelihood: intervals, tests and predictions."""

from dataclasses import dataclass, field
from math import inf, nan, prod
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_core.data import Dataset, checked_points
from logreg_core.errors import DataError
from logreg_core.exact.collinearity import HIGH_INFLATION, variance_inflation
from logreg_core.exact.grouping import Grouping, grouping
from logreg_core.exact.likelihood import class_probabilities
from logreg_core.exact.likelihood_ratios import (
    Deviance,
    LikelihoodRatio,
    likelihood_ratio,
    null_model,
    type_two_tests,
)
from logreg_core.exact.solver import Maximum
from logreg_core.features import Scaling
from logreg_core.links import LINKS
from logreg_core.numerics.arrays import Array, Matrix, Vector, with_ones
from logreg_core.numerics.caching import cached
from logreg_core.numerics.special import normal_cdf

ALL_TERMS = "all terms"


@dataclass(frozen=True, eq=False)
class Estimates:
    """Weights in the features' own units, the bias last.

    With k > 2 classes they have k − 1 columns: the log-odds of each later class against the
    first. A standard error is NaN where none exists, and so is all that follows from it.
    """

    data: Dataset = field(repr=False)
    link: str
    l2: float
    weights: Array
    standard_errors: Array
    #: The sum over the rows, without the penalty.
    log_likelihood: float
    #: How many weights the rows determine, the bias included.
    free_weights: int
    #: Features that never vary. Their weight is 0.
    constant: tuple[str, ...]
    #: Terms that determine each other, in whole or in part.
    collinear: tuple[str, ...]
    _scaling: Scaling = field(repr=False)
    _maximum: Maximum = field(repr=False)
    #: See `Frame.idle`.
    _idle: Matrix = field(repr=False)
    l1: float = 0.0
    #: Features that earlier ones determine. They are dropped, and so have weight 0.
    aliased: tuple[str, ...] = ()

    @property
    def penalised(self) -> bool:
        return bool(self.l1 or self.l2)

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.data.feature_names

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.data.classes

    # Each weight

    def intervals(self, level: float = 0.95) -> Array:
        """Wald intervals for the weights: the last axis holds the low end and the high end."""
        reach = _critical_z(level) * self.standard_errors
        return np.stack([self.weights - reach, self.weights + reach], axis=-1)

    @property
    def z_values(self) -> Array:
        return self.weights / self.standard_errors

    @property
    def p_values(self) -> Array:
        """Two-sided Wald tests of each weight against 0."""
        p: Array = 2 * normal_cdf(-np.abs(self.z_values))
        return p

    @property
    def odds_ratios(self) -> Array:
        """The factor by which one more unit of a feature multiplies the odds. Logit only."""
        return self._as_odds(self.weights)

    def odds_ratio_intervals(self, level: float = 0.95) -> Array:
        return self._as_odds(self.intervals(level))

    # The whole model

    @property
    def deviance(self) -> float:
        return -2 * self.log_likelihood

    @property
    def null_deviance(self) -> float:
        """The deviance of the model that has only a bias."""
        return self._null.value

    @property
    def residual_df(self) -> int:
        return self.data.n - self.free_weights

    @property
    def null_df(self) -> int:
        return self.data.n - self._null.free_weights

    @property
    def grouped_deviance(self) -> float:
        """For events out of trials, the residual deviance of the table's rows, as R prints it."""
        return max(self.deviance - self.grouping.saturated_deviance, 0.0)

    @property
    def grouped_df(self) -> int:
        return self.grouping.rows - self.free_weights

    @cached
    def grouping(self) -> Grouping:
        return grouping(self.data)

    @property
    def aic(self) -> float:
        return nan if self.penalised else self.deviance + 2 * self.free_weights

    @property
    def mcfadden(self) -> float:
        """McFadden's R²: the fraction of the null deviance that the terms remove."""
        return 1 - self.deviance / self.null_deviance

    @property
    def overall_test(self) -> LikelihoodRatio:
        test = likelihood_ratio(ALL_TERMS, self._null, self._full)
        return test._replace(statistic=nan, p=nan) if self.penalised else test

    # Each term

    @cached
    def term_tests(self) -> tuple[LikelihoodRatio, ...]:
        """Likelihood-ratio tests of type II. Each costs a fit or two."""
        if self.penalised:
            return ()
        return type_two_tests(self.data, self.link, self._full, self._maximum.weights)

    @property
    def inflation(self) -> dict[str, float]:
        """Each term's (generalised) variance inflation factor, unless it never varies."""
        return {
            name: inf if name in self.collinear else prod(factors.tolist())
            for name, factors in self._inflation.items()
            if len(factors) or name in self.collinear
        }

    @property
    def nearly_collinear(self) -> tuple[str, ...]:
        """Terms that others all but determine, so that their weights mislead."""
        return tuple(
            name
            for name, factors in self._inflation.items()
            if (factors >= HIGH_INFLATION).any() and name not in self.collinear
        )

    # Each row

    @cached
    def probabilities(self) -> Array:
        """P(positive) for each row, or a row of k for k > 2 classes."""
        return self._as_probabilities(self._maximum.scores)

    def scores(self, X: ArrayLike) -> Matrix:
        """The scores of new rows: one column, or k − 1 against the first class."""
        return self._scaled_rows(X) @ self._maximum.weights

    def predict_probabilities(self, X: ArrayLike) -> Array:
        """As `probabilities`, for new rows."""
        return self._as_probabilities(self.scores(X))

    def probability_band(self, X: ArrayLike, level: float = 0.95) -> tuple[Vector, Vector]:
        """The low and high ends of P(positive) for new rows: their scores' Wald intervals.

        A row that breaks a collinearity, or moves a constant, has no one score, and gets NaN.
        """
        if self.data.k > 2:
            raise DataError(f"A band needs two classes, and this fit has {self.data.k}.")
        errors = np.hypot.reduce(self._scaled_rows(X) @ self._maximum.root, axis=1, initial=0)
        scores, reach = self.scores(X)[:, 0], _critical_z(level) * errors
        ends = LINKS[self.link].probability(np.stack([scores - reach, scores + reach]))
        low, high = np.where(self._determined(X) & (not self.penalised), ends, nan)
        return low, high

    @property
    def _full(self) -> Deviance:
        return Deviance(self.deviance, self.free_weights)

    @cached
    def _null(self) -> Deviance:
        return null_model(self.data, self.link)

    @cached
    def _inflation(self) -> dict[str, Vector]:
        """It is defined on centred features, and so needs an intercept."""
        return variance_inflation(self.data) if self.data.design.intercept else {}

    def _scaled_rows(self, X: ArrayLike) -> Matrix:
        points, d = checked_points(X), self.data.d
        if points.shape[1] != d:
            raise DataError(f"The fit has {d} features, but these rows have {points.shape[1]}.")
        return with_ones(self._scaling(points))

    def _determined(self, X: ArrayLike) -> NDArray[np.bool_]:
        """Whether each row has the same score under all the weights that fit alike."""
        rows, constant = self._scaled_rows(X), np.isinf(self._scaling.scale)
        moved = ~np.isclose(checked_points(X), self._scaling.centre, rtol=1e-9, atol=0) & constant
        astray = np.abs(rows @ self._idle) > 1e-6 * np.abs(rows).max(axis=1, keepdims=True)
        return np.asarray(~moved.any(axis=1) & ~astray.any(axis=1))

    def _as_probabilities(self, scores: Matrix) -> Array:
        if self.data.k == 2:
            return LINKS[self.link].probability(scores[:, 0])
        return class_probabilities(scores).T

    def _as_odds(self, weights: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(weights) if self.link == "logit" else np.full_like(weights, np.nan)


def _critical_z(level: float) -> float:
    if not 0 < level < 1:
        raise DataError(f"The level of an interval must lie between 0 and 1, not {level}.")
    return NormalDist().inv_cdf((1 + level) / 2)
