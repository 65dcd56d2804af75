"""From a file's table to the rows of a fit: merged levels, derived columns, a filter, a split."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from logreg_core import DataError, Table
from logreg_core.tables.cells import key
from logreg_core.tables.expressions import column_names, parse

#: Pairs of a column's name and its expression. Each may use those before it.
Derived = Sequence[tuple[str, str]]
#: For "missing" and for "keep", the codes or spellings under each column's name.
Blanks = Mapping[str, Mapping[str, Sequence[str]]]
TEST_SOURCES = {
    "random": "A random share",
    "condition": "Rows that satisfy a condition",
    "column": "Rows marked in a column",
    "file": "A second file",
    "none": "None",
}
MAX_DERIVED = 50


def prepared(
    table: Table,
    merged: Mapping[str, Mapping[str, str]],
    derived: Derived,
    blanks: Blanks,
    sample: Table | None = None,
) -> Table:
    """A test table takes its medians and means from the training `sample`."""
    for name in _present(merged, table):
        table = table.with_merged_levels(name, merged[name])
    for name, expression in derived:
        table = table.with_column(name, expression, sample=sample, **_own(blanks, table))
    return table


def filtered(table: Table, condition: str, blanks: Blanks) -> Table:
    return table.where(condition, **_own(blanks, table)) if condition else table


def split_by_condition(table: Table, condition: str, blanks: Blanks) -> tuple[Table, Table]:
    """The training rows, and the test rows. A row that cannot be judged is in neither."""
    return _split(table, table.truths(condition, **_own(blanks, table)), condition)


def split_by_level(table: Table, name: str, level: str) -> tuple[Table, Table]:
    levels = table.column(name).levels
    tested = np.array([*(each == level for each in levels.names), np.nan])[levels.index]
    return _split(table, tested, f"{name} == {level!r}")


def _split(table: Table, tested: np.ndarray, condition: str) -> tuple[Table, Table]:
    training, test = (np.flatnonzero(tested == side) for side in (0, 1))
    if not len(test):
        raise DataError(f"There are no test rows: none of the rows in use has {condition}.")
    if not len(training):
        raise DataError(f"There are no training rows: every row in use has {condition}.")
    return table.take(training), table.take(test)


def names_in(expression: str, table: Table) -> list[str]:
    """The columns that it uses, as the table spells them."""
    return [table.column(x).name for x in column_names(parse(expression))] if expression else []


def with_sources(names: Iterable[str], derived: Derived, table: Table) -> set[str]:
    """These columns, and all that they are computed from."""
    found = set(names)
    for name, expression in reversed(derived):
        found |= {*names_in(expression, table)} if name in found else set()
    return found


def _present(names: Iterable[str], table: Table) -> list[str]:
    known = set(map(key, table.names))
    return [name for name in names if key(name) in known]


def _own(blanks: Blanks, table: Table) -> Blanks:
    """For the columns that it has."""
    return {
        kind: {name: each[name] for name in _present(each, table)} for kind, each in blanks.items()
    }
