"""The arguments of `Dataset.from_table`, checked, and with their columns found."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from logreg_core.checkpoints import interruptible
from logreg_core.data import Encoding
from logreg_core.errors import DataError
from logreg_core.tables.chosen_column import ChosenColumn, Rows
from logreg_core.tables.columns import Column

MAX_INDIVIDUALS = 2_000_000


@dataclass(frozen=True)
class Specification:
    """The arguments of `Dataset.from_table`, with their columns found."""

    lines: Sequence[int]
    features: Sequence[ChosenColumn]
    label: ChosenColumn
    count: ChosenColumn | None
    trials: ChosenColumn | float | None
    failures: ChosenColumn | None
    positive: object = None
    interactions: tuple[tuple[str, ...], ...] = ()
    reference: Mapping[str, object] = field(default_factory=dict)
    #: Under a column's name, the levels that come first, after any `reference`.
    order: Mapping[str, Sequence[object]] = field(default_factory=dict)
    intercept: bool = True

    def __post_init__(self) -> None:
        for each in self.features:
            if each.name in {*self.reference, *self.order} and each.levels is None:
                raise DataError(f"{each.name!r} is not a category, so it has no reference level.")
        trials = self.trials
        if isinstance(trials, ChosenColumn | None):
            return
        if not isinstance(trials, Real) or not 1 <= trials <= MAX_INDIVIDUALS or trials % 1:
            raise DataError(
                f"The trials must be a column, or a whole number from 1 to {MAX_INDIVIDUALS:,}."
            )

    @property
    def chosen(self) -> list[ChosenColumn]:
        every = [*self.features, self.label, self.count, self.trials, self.failures]
        return [each for each in every if isinstance(each, ChosenColumn)]


def specification(
    table: Rows,
    features: Sequence[str],
    levelled: Collection[str],
    how: Encoding,
    without: Collection[object] = (),
) -> Specification:
    def choice(
        name: str, as_levels: bool = False, without: Collection[object] = ()
    ) -> ChosenColumn:
        column, own = table.column(name), how.missing.get(name, ())
        if as_levels:
            levels = column.levels_keeping(keep := [str(x) for x in how.keep.get(name, ())])
            unwanted = [column.class_named(each, levels.names) for each in without]
            return ChosenColumn(column, levels, own, unwanted, keep)
        if not len(column.values):
            raise DataError(f"{column.name!r} is not numeric: none of its cells is a number.")
        column.check_decimal(table.lines)
        return ChosenColumn(column, None, own)

    return Specification(
        table.lines,
        [choice(name, name in levelled) for name in interruptible(features)],
        choice(how.label, how.trials is None and how.failures is None, without),
        None if how.count is None else choice(how.count),
        choice(how.trials) if isinstance(how.trials, str) else how.trials,
        None if how.failures is None else choice(how.failures),
    )


def by_column(table: Rows, given: Any, usual: Sequence[Column]) -> dict[str, list[Any]]:
    """Values under each column's name; or one list of them for all the `usual` columns."""
    if isinstance(given, Mapping):
        return {table.column(name).name: listed(each) for name, each in given.items()}
    return {column.name: listed(given) for column in usual}


def interaction_terms(
    table: Rows, asked: Sequence[Sequence[str]], features: Sequence[Column]
) -> tuple[tuple[str, ...], ...]:
    terms: dict[frozenset[Column], tuple[str, ...]] = {}
    for names in asked:
        factors = [table.column(name) for name in listed(names)]
        if len(set(factors)) < max(len(factors), 2) or not set(factors) <= set(features):
            raise DataError(f"An interaction needs two or more of the features, not {names!r}.")
        terms.setdefault(frozenset(factors), tuple(factor.name for factor in factors))
    return tuple(terms.values())


def listed(items: Any) -> list[Any]:
    """One name or code may stand for a list of one."""
    return [items] if isinstance(items, str | Real) else list(items)


def check_roles(features: Sequence[Column], label: Column, counts: Sequence[Column]) -> None:
    if not features:
        raise DataError("Choose at least one feature.")
    if label in counts:
        raise DataError(f"{label.name!r} is the label, so it cannot hold the counts too.")
    for column in features:
        if column is label:
            raise DataError(f"{column.name!r} is the label, so it cannot be a feature too.")
        if column in counts:
            raise DataError(f"{column.name!r} holds the counts, so it cannot be a feature too.")
        if features.count(column) > 1:
            raise DataError(f"The feature {column.name!r} is chosen twice.")
