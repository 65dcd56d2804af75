"""Why a likelihood has no maximum, in the words of the table."""

from collections.abc import Sequence

from logreg_core.data import Dataset
from logreg_core.errors import CancelledError, SeparationError
from logreg_core.exact.separation import Separation, separating_terms, separation
from logreg_core.features import Term

MAX_NAMED_LEVELS = 3


def separation_error(data: Dataset) -> SeparationError:
    kind, blamed = separation(data), data.design.terms
    try:
        groups = separating_terms(data)
    except CancelledError:
        culprits, gaps = "some of the features (the search for them was stopped)", ""
    else:
        blamed = tuple(term for group in groups for term in group)
        culprits, gaps = ", and also by ".join(map(_together, groups)), _gaps(data, blamed)
    split = "The classes are" if kind is Separation.COMPLETE else "Some of the rows are"
    return SeparationError(
        f"No maximum-likelihood fit exists ({kind} separation). {split} told apart without error "
        f"by {culprits}, so the likelihood keeps rising as the weights grow. {gaps}"
        "Add an L2 penalty, or leave those features out.",
        kind,
        [term.name for term in blamed],
    )


def _together(terms: Sequence[Term]) -> str:
    *others, last = (term.name for term in terms)
    return f"{', '.join(others)} and {last} together" if others else last


def _gaps(data: Dataset, terms: Sequence[Term]) -> str:
    """Sentences that name the first few levels in which some class never occurs."""
    categories = {each.name for each in data.design.predictors if each.levels}
    gaps = [
        f"No row where {level} has the outcome {absent}. "
        for term in terms
        if categories.issuperset(term.predictors)
        for level, absent in _absent_classes(data, term)
    ]
    more = len(gaps) - MAX_NAMED_LEVELS
    return "".join(gaps[:MAX_NAMED_LEVELS]) + f"The like holds for {more} more. " * (more > 0)


def _absent_classes(data: Dataset, term: Term) -> list[tuple[str, object]]:
    """Each level of a category, or mix of levels in an interaction, with a class that it lacks."""
    values = data.design.values(data.X)
    cells = list(zip(*(values[name] for name in term.predictors), strict=True))
    seen = set(zip(cells, data.index.tolist(), strict=True))
    return [
        (" and ".join(map("{} is {}".format, term.predictors, cell)), label)
        for cell in sorted(set(cells))
        for c, label in enumerate(data.classes)
        if (cell, c) not in seen
    ]
