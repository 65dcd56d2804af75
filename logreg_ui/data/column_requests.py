"""Requests about one column of the table."""

import re
from dataclasses import dataclass, replace

from logreg_core import DataError
from logreg_core.tables.cells import is_number
from logreg_ui.data.model_requests import ModelRequest, one_of
from logreg_ui.data.roles import ROLES, with_role
from logreg_ui.data.state import Rejected
from logreg_ui.state.state import State
from logreg_ui.tables.preparation import names_in
from logreg_ui.tables.selection import Selection


@dataclass(frozen=True)
class ColumnRequest(ModelRequest):
    column: str
    undo = "the change to a column"

    def rejected(self, problem: str) -> Rejected:
        return Rejected(f"column {self.column}", "", problem)

    def apply(self, state: State) -> State:
        if s := state.tables.selection:
            one_of(self.column, s.table.names)
        return super().apply(state)


@dataclass(frozen=True)
class SetRole(ColumnRequest):
    value: str = ""

    def change(self, s: Selection) -> Selection:
        return with_role(s, self.column, one_of(self.value, ROLES))


@dataclass(frozen=True)
class SetType(ColumnRequest):
    value: str = ""

    def change(self, s: Selection) -> Selection:
        name, number = self.column, one_of(self.value, ("number", "category")) == "number"
        usual = number == (name in s.table.numeric)
        numeric, categorical = (
            [x for x in names if x != name] for names in (s.numeric, s.categorical)
        )
        (numeric if number else categorical).extend([] if usual else [name])
        return s.changed(numeric=tuple(numeric), categorical=tuple(categorical))


@dataclass(frozen=True)
class SetCodes(ColumnRequest):
    """For a missing value: words between commas, or numbers between commas or spaces."""

    value: str = ""

    def change(self, s: Selection) -> Selection:
        parts = filter(None, (part.strip() for part in re.split("[,;]", self.value)))
        typed = [
            x
            for part in parts
            for x in (part.split() if all(map(is_number, part.split())) else [part])
        ]
        others = (
            (name, code) for name in s.table.names if name != self.column for code in s.codes(name)
        )
        missing = (*others, *((self.column, code) for code in dict.fromkeys(typed)))
        return _with_a_valid_positive(replace(s, missing=missing, without=()))


@dataclass(frozen=True)
class KeepSpelling(ColumnRequest):
    """Whether a spelling such as NA is a level of this column."""

    spelling: str
    value: bool = True

    def change(self, s: Selection) -> Selection:
        pairs = ((name, x) for name in s.table.names for x in s.spellings(name))
        own = (self.column, self.spelling)
        kept = (*(pair for pair in pairs if pair != own), *[own] * self.value)
        return _with_a_valid_positive(replace(s, kept=kept, keep=()))


@dataclass(frozen=True)
class MoveLevel(ColumnRequest):
    """One place earlier; or to the front, where it is the reference."""

    to_front: bool
    value: str = ""

    def change(self, s: Selection) -> Selection:
        levels = s.levels(self.column)
        place = levels.index(one_of(self.value, levels))
        levels.insert(0 if self.to_front else max(place - 1, 0), levels.pop(place))
        reference = {name: level for name, level in s.reference.items() if name != self.column}
        new = replace(s, order=s.order | {self.column: tuple(levels)}, reference=reference)
        return _with_a_valid_positive(new)


@dataclass(frozen=True)
class MergeLevel(ColumnRequest):
    """Count a level as another; or, given the level itself, stop doing so."""

    level: str
    value: str = ""

    def change(self, s: Selection) -> Selection:
        into = one_of(self.value, [self.level, *s.levels(self.column)])
        before = s.merged.get(self.column, {}) | {self.level: into}
        own = {a: into if b == self.level else b for a, b in before.items() if a != b}
        merged = {name: each for name, each in (s.merged | {self.column: own}).items() if each}
        return _with_a_valid_positive(replace(s, merged=merged).with_valid_choices())


@dataclass(frozen=True)
class RemoveColumn(ColumnRequest):
    """A derived one."""

    def change(self, s: Selection) -> Selection:
        if self.column not in dict(s.derived):
            return s
        others = tuple(each for each in s.derived if each[0] != self.column)
        for expression in (s.condition, s.test_condition, *dict(others).values()):
            if self.column in names_in(expression, s.table):
                raise DataError(f"{self.column} is used in {expression}, so remove that first.")
        s = with_role(s, self.column, "ignored")
        missing = tuple(each for each in s.missing if each[0] != self.column)
        return replace(s, derived=others, missing=missing).with_valid_choices()


def _with_a_valid_positive(s: Selection) -> Selection:
    return s if s.positive in (None, *s.classes, s.all_but_the_first) else replace(s, positive=None)
