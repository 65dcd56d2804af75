"""Making the columns of X: standardisation, polynomials, dummy variables and interactions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.checkpoints import interruptible
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Array, Indices, Matrix, Vector
from logreg_core.numerics.caching import cached
from logreg_core.numerics.whitening import is_constant


@dataclass(frozen=True)
class Scaling:
    """The map x → (x − centre) / scale."""

    centre: Vector
    scale: Vector

    @classmethod
    def standardising(cls, X: Matrix) -> "Scaling":
        """The scaling that gives each column mean 0 and variance 1. Constant columns become 0."""
        return cls(X.mean(axis=0), np.where(is_constant(X), np.inf, X.std(axis=0)))

    @classmethod
    def identity(cls, d: int) -> "Scaling":
        return cls(np.zeros(d), np.ones(d))

    def __call__(self, X: Matrix) -> Matrix:
        return (X - self.centre) / self.scale

    def original_weights(self, w: Array) -> Array:
        """Weights for unscaled features that give the scores that `w` gives on scaled ones."""
        slopes = w[..., :-1] / self.scale
        return np.concatenate([slopes, w[..., -1:] - slopes @ self.centre[:, None]], axis=-1)


def powers(degree: int) -> Indices:
    """The exponents of (x1, x2) in each monomial: x1, x2, x1², x1·x2, x2², and so on."""
    return np.array([(total - j, j) for total in range(1, degree + 1) for j in range(total + 1)])


def polynomial(X: Matrix, degree: int) -> Matrix:
    """Every monomial of two features up to `degree`."""
    x1, x2 = X.T
    return np.column_stack([x1**i * x2**j for i, j in interruptible(powers(degree))])


@dataclass(frozen=True)
class Predictor:
    name: str
    #: A category's levels, of which the first is the reference. A number has none.
    levels: tuple[str, ...] = ()
    #: The first level that has a dummy: 1, or 0 if the dummies stand in for an intercept.
    first: int = 1

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(f"{self.name}[{x}]" for x in self.levels[self.first :]) or (self.name,)

    def features(self, values: ArrayLike) -> Matrix:
        """One column of numbers; or a dummy, 1 or 0, for each level but the reference."""
        if not self.levels:
            return np.reshape(np.asarray(values, dtype=float), (-1, 1))
        names = [str(value) for value in np.ravel(np.asarray(values, dtype=object))]
        place = {level: i for i, level in enumerate(self.levels)}
        if unknown := set(names) - set(place):
            raise DataError(f"{self.name} has no level {min(unknown)!r}.")
        return np.eye(len(self.levels))[[place[name] for name in names], self.first :]

    def values(self, features: Matrix) -> Any:
        """What `features` came from."""
        if not self.levels:
            return features[:, 0]
        places = features @ np.arange(self.first, len(self.levels))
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
    #: Without one, the first category has a dummy for every level, as in R.
    intercept: bool = True

    @cached
    def main_effects(self) -> tuple[Predictor, ...]:
        """The predictors, as they are coded outside interactions."""
        full = None if self.intercept else next((p for p in self.predictors if p.levels), None)
        return tuple(replace(p, first=0) if p is full else p for p in self.predictors)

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
        used = dict.fromkeys(factor for factors in self._factors() for factor in factors)
        blocks = {each: each.features(values[each.name]) for each in used}
        n = max(map(len, blocks.values()))
        columns = (reduce(_products, map(blocks.__getitem__, each)) for each in self._factors())
        return np.hstack([np.broadcast_to(block, (n, block.shape[1])) for block in columns])

    def values(self, X: Matrix) -> dict[str, Any]:
        """Each predictor's values, from X."""
        own = zip(self.main_effects, self.terms, strict=False)
        return {each.name: each.values(X[:, term.columns]) for each, term in own}

    def _factors(self) -> Iterator[Sequence[Predictor]]:
        named = {each.name: each for each in self.predictors}
        yield from ([each] for each in self.main_effects)
        yield from ([named[name] for name in names] for names in self.interactions)


def _product_names(factors: Sequence[Predictor]) -> list[str]:
    return [" × ".join(names) for names in product(*(each.feature_names for each in factors))]


def _products(A: Matrix, B: Matrix) -> Matrix:
    """Each column of A times each column of B."""
    both = A[:, :, None] * B[:, None, :]
    return both.reshape(len(both), -1)
