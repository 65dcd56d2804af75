"""Requests that change the model chosen from a table."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, Literal, TypeAlias

from logreg_core import DataError
from logreg_core.tables.cells import key
from logreg_ui.data.roles import with_counts, with_role
from logreg_ui.data.state import DataState, Rejected
from logreg_ui.state.request import Request, Upload
from logreg_ui.state.shared_parts import Tables
from logreg_ui.state.state import State
from logreg_ui.style.words import clipped
from logreg_ui.tables.choices import NUMBERS
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.preparation import MAX_DERIVED, TEST_SOURCES
from logreg_ui.tables.selection import Selection

ColumnChoice: TypeAlias = Literal[
    "positive", "features", "interactions", "intercept", "out_of",
    "test_source", "test_share", "test_seed", "test_level", "split",
    "across", "up", "against", "by", "row", "compared", "interpreted",
]  # fmt: skip
Expression: TypeAlias = Literal["derived", "condition", "test_condition"]
_NAMED = re.compile(r"\s*(?:`([^`]+)`|([^\W\d][\w. ]*?))\s*=(?!=)(.*)", re.S)


def term_name(names: Sequence[str]) -> str:
    return " × ".join(names)


def one_of(value: object, offered: Collection[str]) -> str:
    if not isinstance(value, str) or value not in offered:
        raise DataError(f"The table has no {value!r:.40} to choose.")
    return value


@dataclass(frozen=True)
class ModelRequest(Request):
    """It does nothing while there is no table."""

    undo = "the change of model"

    def apply(self, state: State) -> State:
        if not (s := state.tables.selection):
            return state
        try:
            return state.updated(Tables, selection=self.change(s)).updated(DataState, rejected=None)
        except DataError as refusal:
            if not (rejected := self.rejected(str(refusal))):
                raise
            return state.updated(DataState, rejected=rejected)

    def rejected(self, problem: str) -> Rejected | None:
        """How to show a refusal beside its control. Without this it is a notice."""
        return None

    def change(self, s: Selection) -> Selection:
        return s


@dataclass(frozen=True)
class FitModel(ModelRequest):
    undo = "the fit"

    def change(self, s: Selection) -> Selection:
        return replace(s, fitted=True)


@dataclass(frozen=True)
class ChooseColumns(ModelRequest):
    """A value of the typed row is for the `column`."""

    role: ColumnChoice
    column: str = ""
    value: Any = None

    def change(self, s: Selection) -> Selection:
        if self.role == "out_of":
            return with_counts(s, out_of=NUMBERS["out_of"].checked(self.value))
        if self.role == "split":
            return with_role(s, one_of(self.value, s.table.names), "split")
        return s.changed(**self._changes(s))

    def _changes(self, s: Selection) -> dict[str, Any]:
        match self.role:
            case "positive":
                return {
                    "positive": one_of(self.value, ["", *s.classes, s.all_but_the_first]) or None
                }
            case "features" | "compared":
                return {self.role: self._some(s.predictors)}
            case "interactions":
                pairs = {term_name(p): p for p in [*combinations(s.features, 2), *s.interactions]}
                return {"interactions": tuple(pairs[name] for name in self._some([*pairs]))}
            case "intercept":
                return {"intercept": bool(self.value)}
            case "test_source":
                return {
                    "test_source": one_of(self.value, TEST_SOURCES),
                    "split": s.split * (self.value == "column"),
                }
            case "test_level":
                return {"test_level": one_of(self.value, s.table.levels(s.split))}
            case "row":
                return {"row": s.row | {self.column: str(self.value)}}
            case "against" | "by":
                return {self.role: one_of(self.value, ["", *s.features])}
            case "interpreted":
                return {"interpreted": str(self.value)}
            case "across" | "up":
                name, way = one_of(self.value, s.numbers), 1 if self.role == "across" else -1
                this, other = (s.pair * 2 or (name, name))[:2][::way]
                return {"chosen_pair": (name, this if name == other else other)[::way]}
        return {self.role: NUMBERS[self.role].checked(self.value)}

    def _some(self, offered: Sequence[str]) -> tuple[str, ...]:
        values = self.value if isinstance(self.value, list | tuple) else [self.value]
        return tuple(one_of(value, offered) for value in values)


@dataclass(frozen=True)
class TypeExpression(ModelRequest):
    """A new column, or a condition. Text that cannot be used stays in its box, with the reason."""

    name: Expression
    value: str = ""

    def rejected(self, problem: str) -> Rejected:
        return Rejected(self.name, self.value[:1000], problem)

    def change(self, s: Selection) -> Selection:
        text = self.value.strip()
        if self.name == "derived":
            return _with_derived(s, text) if text else s
        new = (
            replace(s, condition=text)
            if self.name == "condition"
            else replace(s, test_condition=text)
        )
        _ = new.rows  # refuses a condition that leaves no rows
        return new


def _with_derived(s: Selection, text: str) -> Selection:
    """It is named as in `high = mpg > 20`, or else by its expression."""
    named = _NAMED.fullmatch(text)
    name, expression = (named[1] or named[2], named[3].strip()) if named else (text, text)
    name = clipped(" ".join(name.replace("`", "").split()), 80)
    if key(name) in map(key, s.table.names):
        raise DataError(
            f"There is already a column {name!r}. Give this one another name, as in new = …"
        )
    if len(s.derived) >= MAX_DERIVED:
        raise DataError(f"A table may have {MAX_DERIVED} derived columns.")
    new = replace(s, derived=(*s.derived, (name, expression)))
    return new if name in new.restated else new.changed(features=(*s.features, name))


@dataclass(frozen=True)
class LoadTestFile(ModelRequest):
    value: Upload = field(default_factory=Upload)
    undo = "loading a test set"

    def rejected(self, problem: str) -> Rejected:
        return Rejected("test_file", "", problem)

    def change(self, s: Selection) -> Selection:
        file = TableFile(self.value.name, self.value.content)
        _ = file.table  # refuses a file that cannot be read
        return s.changed(test_file=file, test_source="file", split="")
