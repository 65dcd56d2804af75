"""Whether terms matter: twice the log likelihood lost without them is χ², if they do not."""

from collections.abc import Sequence
from functools import cache
from math import nan
from typing import NamedTuple

import numpy as np

from logreg_core.data import Dataset
from logreg_core.exact.likelihood import Likelihood
from logreg_core.exact.preconditioning import Frame
from logreg_core.exact.solver import maximise
from logreg_core.exact.terms import columns_of, is_inside
from logreg_core.features import Term
from logreg_core.links import LINKS
from logreg_core.numerics.arrays import Matrix
from logreg_core.numerics.special import chi_squared_tail


class LikelihoodRatio(NamedTuple):
    term: str
    statistic: float
    df: int
    #: NaN where the term adds nothing that the others do not determine.
    p: float


class Deviance(NamedTuple):
    """−2 log likelihood at a model's maximum, and how many free weights it took."""

    value: float
    free_weights: int


def likelihood_ratio(term: str, without: Deviance, including: Deviance) -> LikelihoodRatio:
    if (df := including.free_weights - without.free_weights) <= 0:
        return LikelihoodRatio(term, 0.0, 0, nan)
    statistic = max(without.value - including.value, 0.0)
    return LikelihoodRatio(term, statistic, df, chi_squared_tail(statistic, df))


def null_model(data: Dataset, link: str) -> Deviance:
    """Whatever the link, the best bias gives each class its fraction of the rows.

    With no intercept there is nothing to fit, and every score is 0.
    """
    if not data.design.intercept:
        nothing = Likelihood(np.zeros((data.n, 1)), data.index, data.k, LINKS[link])
        return Deviance(2 * nothing.start().cost, 0)
    counts = np.bincount(data.index)
    return Deviance(float(-2 * counts @ np.log(counts / data.n)), data.k - 1)


def type_two_tests(
    data: Dataset, link: str, full: Deviance, scaled_weights: Matrix
) -> tuple[LikelihoodRatio, ...]:
    """Test each term beside all the others, except the interactions that it is part of."""
    terms = data.design.terms

    @cache
    def deviance(kept: tuple[Term, ...]) -> Deviance:
        if kept == terms:
            return full
        return _refit(data, link, kept, scaled_weights) if kept else null_model(data, link)

    def test(term: Term) -> LikelihoodRatio:
        including = tuple(other for other in terms if not is_inside(term, other))
        without = tuple(other for other in including if other != term)
        return likelihood_ratio(term.name, deviance(without), deviance(including))

    return tuple(map(test, terms))


def _refit(data: Dataset, link: str, kept: Sequence[Term], scaled_weights: Matrix) -> Deviance:
    """Fewer terms cannot separate what all of them do not, so this maximum exists."""
    columns = columns_of(kept)
    frame = Frame.of(data.X[:, columns], data.design.intercept)
    likelihood = Likelihood(frame.rows, data.index, data.k, LINKS[link])
    best = maximise(likelihood, frame.basis, guess=scaled_weights[[*columns, -1]])
    return Deviance(2 * likelihood.negative_log_likelihood(best.scores), frame.rank * (data.k - 1))
