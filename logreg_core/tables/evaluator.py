"""The value of an expression in each row. A row that lacks a column of it has no value."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logreg_core.checkpoints import checkpoint
from logreg_core.errors import DataError, FormulaError
from logreg_core.formulas.tree import Tree, branches
from logreg_core.numerics.arrays import Vector
from logreg_core.tables.chosen_column import ChosenColumn, Rows
from logreg_core.tables.columns import Column
from logreg_core.tables.expressions import COLUMN, COMPARISONS, TEXT, content, parse
from logreg_core.tables.levels import identity

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
    "log": np.log,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "round": np.rint,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
STATISTICS: dict[str, Callable[[Vector], Any]] = {"median": np.median, "mean": np.mean}
_LOGICAL = ("and", "or", "not")


def is_condition(tree: Tree) -> bool:
    return tree.op in (*COMPARISONS, *_LOGICAL, "in")


@dataclass(frozen=True)
class Evaluator:
    table: Rows
    text: str
    #: Under a column's name, its codes for a missing value.
    missing: Mapping[str, Collection[object]]
    #: Likewise, the spellings such as NA that are levels.
    keep: Mapping[str, Sequence[str]]
    #: The rows of which a median or a mean is taken.
    sample: Rows

    def values(self) -> Vector:
        """NaN where there is none. A condition is 1 or 0."""
        with np.errstate(all="ignore"):
            return self._numbers(parse(self.text))

    def truths(self) -> Vector:
        """For an expression that must be a condition."""
        with np.errstate(all="ignore"):
            return self._truths(parse(self.text))

    def _numbers(self, tree: Tree) -> Vector:
        checkpoint()
        if tree.is_number:
            return np.full(len(self.table.lines), tree.number)
        if self._is_text(tree):
            raise self._error("This is text, so it can only be compared with ==, != or in.", tree)
        if tree.op == COLUMN:
            column = self._column(tree)
            column.check_decimal(self.table.lines)
            return np.where(
                ChosenColumn(column, None, self._codes(column)).usable, column.numbers, np.nan
            )
        if tree.op in STATISTICS:
            return self._statistic(tree)
        if tree.op in ("==", "!=", "in"):
            return self._equality(tree)
        args = [(self._truths if tree.op in _LOGICAL else self._numbers)(a) for a in tree.args]
        values = _OPERATIONS[tree.op](*args)
        return np.where(np.isfinite(values) & np.isfinite(args).all(axis=0), values, np.nan)

    def _truths(self, tree: Tree) -> Vector:
        values = self._numbers(tree)
        if not np.isin(values[~np.isnan(values)], (0, 1)).all():
            raise self._error(
                "This is not a condition. Compare it, as in x > 0 or x in (1, 2).", tree
            )
        return values

    def _statistic(self, tree: Tree) -> Vector:
        values = replace(self, table=self.sample)._numbers(tree.args[0])
        known = values[~np.isnan(values)]
        return np.full(len(self.table.lines), STATISTICS[tree.op](known) if len(known) else np.nan)

    def _equality(self, tree: Tree) -> Vector:
        """Text is compared as levels are, in any letter case."""
        as_text = any(map(self._is_text, tree.args))
        texts = [content(part) for part in branches(tree) if part.op == TEXT]
        sides = [self._identities(a, texts) if as_text else self._numbers(a) for a in tree.args]
        equal = np.any([sides[0] == other for other in sides[1:]], axis=0)
        known = np.all([side == side for side in sides], axis=0)  # only NaN differs from itself
        return np.where(known, equal != (tree.op == "!="), np.nan)

    def _identities(self, tree: Tree, texts: Sequence[str]) -> Any:
        """A cell such as NA is a level, and no blank, if the expression names it."""
        if tree.op == TEXT:
            return np.full(len(self.table.lines), identity(content(tree), "."), dtype=object)
        if tree.op != COLUMN:
            return self._numbers(tree).astype(object)
        column = self._column(tree)
        levels = column.levels_keeping([*texts, *self.keep.get(column.name, ())])
        found = np.array([*map(column.identity, levels.names), np.nan], dtype=object)[levels.index]
        return np.where(ChosenColumn(column, levels, self._codes(column)).usable, found, np.nan)

    def _is_text(self, tree: Tree) -> bool:
        return tree.op == TEXT or (tree.op == COLUMN and not self._column(tree).numeric)

    def _column(self, leaf: Tree) -> Column:
        try:
            return self.table.column(content(leaf))
        except DataError as unknown:
            raise self._error(f"{str(unknown)[:300]} Text goes in 'quotes'.", leaf) from None

    def _codes(self, column: Column) -> Collection[object]:
        return self.missing.get(column.name, ())

    def _error(self, problem: str, tree: Tree) -> FormulaError:
        return FormulaError(problem, self.text, *tree.span)
