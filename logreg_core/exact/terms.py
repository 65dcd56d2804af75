"""How the terms of a model stand to its columns, and to each other."""

from collections.abc import Iterable

from logreg_core.features import Term


def columns_of(terms: Iterable[Term]) -> list[int]:
    return [j for term in terms for j in term.columns]


def is_inside(part: Term, whole: Term) -> bool:
    """As age is inside age × sex."""
    return set(part.predictors) < set(whole.predictors)
