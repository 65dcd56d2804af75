"""An expression over a table's columns, written for pandas or for R."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from logreg_core import Table
from logreg_core.formulas.tree import Tree
from logreg_core.tables.evaluator import is_condition
from logreg_core.tables.expressions import COLUMN, FUNCTIONS, TEXT, content, parse
from logreg_ui.settings.fields import write_number


class Language(NamedTuple):
    """Templates for `str.format`."""

    column: str
    among: str
    #: Which rows have all of some columns; and a statement that blanks some values of a column.
    complete: str
    blank: str
    #: Where they differ from `log({})` and `{} + {}`.
    operations: Mapping[str, str]


_COMMON = {"and": "{} & {}", "or": "{} | {}", "negative": "-{}"}
_IN_NUMPY = {name: f"np.{name}({{}})" for name in ("log", "exp", "sqrt", "abs", "round")}
PYTHON = Language(
    'data["{}"]',
    "{}.isin([{}])",
    "data[[{}]].notna().all(axis=1)",
    'data["{0}"] = data["{0}"].mask(data["{0}"].isin([{1}]))',
    _COMMON
    | _IN_NUMPY
    | {"^": "{} ** {}", "not": "~{}", "median": "np.nanmedian({})", "mean": "np.nanmean({})"},
)
R = Language(
    "{}",
    "{} %in% c({})",
    "complete.cases(data[c({})])",
    "data${0}[data${0} %in% c({1})] <- NA",
    _COMMON
    | {"not": "!{}", "median": "median({}, na.rm = TRUE)", "mean": "mean({}, na.rm = TRUE)"},
)


@dataclass(frozen=True)
class Translation:
    language: Language
    table: Table
    #: Each column's identifier; and how to write a value of a column.
    names: Mapping[str, str]
    literal: Callable[[str, object], str]

    def of(self, expression: str) -> str:
        return self._written(parse(expression))

    def _written(self, tree: Tree) -> str:
        if tree.is_number:
            return write_number(tree.number)
        if tree.op == COLUMN:
            return self.language.column.format(self.names[self._name(tree)])
        if tree.op == TEXT:
            return json.dumps(content(tree), ensure_ascii=False)
        if tree.op in ("==", "!=", "in"):
            return self._equality(tree)
        usual = f"{tree.op}({{}})" if tree.op in FUNCTIONS else f"{{}} {tree.op} {{}}"
        args = (self._operand(each, tree.op) for each in tree.args)
        return self.language.operations.get(tree.op, usual).format(*args)

    def _operand(self, tree: Tree, of: str) -> str:
        """pandas does not mix conditions and numbers, so each becomes what the operation needs."""
        written, logical = self._written(tree), of in ("and", "or", "not")
        if is_condition(tree):
            return f"({written})" if logical else f"(1 * ({written}))"
        if tree.args and tree.op not in (COLUMN, TEXT, *FUNCTIONS) and of not in FUNCTIONS:
            written = f"({written})"
        return f"({written} == 1)" if logical else written

    def _equality(self, tree: Tree) -> str:
        """A literal beside a column is spelt as the column has it."""
        column = next((self._name(each) for each in tree.args if each.op == COLUMN), None)

        def side(each: Tree) -> str:
            if column and _is_literal(each):
                return self.literal(column, each.number if each.is_number else content(each))
            return self._operand(each, tree.op)

        left, *others = map(side, tree.args)
        if tree.op != "in":
            return f"{left} {tree.op} {others[0]}"
        if tree.args[0].op == COLUMN and all(map(_is_literal, tree.args[1:])):
            return self.language.among.format(left, ", ".join(others))
        return " | ".join(f"({left} == {other})" for other in others)

    def _name(self, leaf: Tree) -> str:
        return self.table.column(content(leaf)).name


def _is_literal(tree: Tree) -> bool:
    return tree.is_number or tree.op == TEXT
