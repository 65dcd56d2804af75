"""From predictors to the columns of X: numbers as they are, categories as dummies, and products."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Matrix
from logreg_core.caching import cached
from logreg_core.errors import DataError


@dataclass(frozen=True)
class Predictor:
    name: str
    #: A category's levels, of which the first is the reference. A number has none.
    levels: tuple[str, ...] = ()

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(f"{self.name}[{level}]" for level in self.levels[1:]) or (self.name,)

    def features(self, values: ArrayLike) -> Matrix:
        """One column of numbers; or a dummy, 1 or 0, for each level but the reference."""
        if not self.levels:
            return np.reshape(np.asarray(values, dtype=float), (-1, 1))
        names = [str(value) for value in np.ravel(np.asarray(values, dtype=object))]
        place = {level: i for i, level in enumerate(self.levels)}
        if strangers := set(names) - set(place):
            raise DataError(f"{self.name} has no level {min(strangers)!r}.")
        return np.eye(len(self.levels))[[place[name] for name in names], 1:]

    def values(self, features: Matrix) -> Any:
        """What `features` came from."""
        if not self.levels:
            return features[:, 0]
        places = features @ np.arange(1, len(self.levels))
        return np.array(self.levels, dtype=object)[places.astype(int)]


class Term(NamedTuple):
    """A predictor or an interaction, and its columns of X, which stay or go together."""

    predictors: tuple[str, ...]
    columns: range

    @property
    def name(self) -> str:
        return " × ".join(self.predictors)


@dataclass(frozen=True)
class Design:
    """The predictors' columns come first, and then the interactions'."""

    predictors: tuple[Predictor, ...]
    #: Each is the names of the predictors whose columns are multiplied.
    interactions: tuple[tuple[str, ...], ...] = ()

    @cached
    def feature_names(self) -> tuple[str, ...]:
        return tuple(name for factors in self._factors() for name in _product_names(factors))

    @cached
    def terms(self) -> tuple[Term, ...]:
        terms, start = [], 0
        for factors in self._factors():
            end = start + len(_product_names(factors))
            terms.append(Term(tuple(factor.name for factor in factors), range(start, end)))
            start = end
        return tuple(terms)

    def matrix(self, values: Mapping[str, ArrayLike]) -> Matrix:
        """X, from each predictor's values. A single value stands for every row."""
        if absent := [each.name for each in self.predictors if each.name not in values]:
            raise DataError(f"There is no value for {absent[0]!r}.")
        blocks = {each.name: each.features(values[each.name]) for each in self.predictors}
        n = max(map(len, blocks.values()))
        columns = (reduce(_products, map(blocks.__getitem__, t.predictors)) for t in self.terms)
        return np.hstack([np.broadcast_to(block, (n, block.shape[1])) for block in columns])

    def values(self, X: Matrix) -> dict[str, Any]:
        """Each predictor's values, from X."""
        own = zip(self.predictors, self.terms, strict=False)
        return {each.name: each.values(X[:, term.columns]) for each, term in own}

    def _factors(self) -> Iterator[Sequence[Predictor]]:
        named = {each.name: each for each in self.predictors}
        yield from ([each] for each in self.predictors)
        yield from ([named[name] for name in names] for names in self.interactions)


def _product_names(factors: Sequence[Predictor]) -> list[str]:
    return [" × ".join(names) for names in product(*(each.feature_names for each in factors))]


def _products(A: Matrix, B: Matrix) -> Matrix:
    """Each column of A times each column of B."""
    both = A[:, :, None] * B[:, None, :]
    return both.reshape(len(both), -1)
