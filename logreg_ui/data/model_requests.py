"""Requests that change the model chosen from a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Literal, TypeAlias

from logreg_core import DataError
from logreg_ui.data.questions import next_question
from logreg_ui.settings.fields import Spec
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Tables
from logreg_ui.state.state import State
from logreg_ui.tables.selection import ANY_COLUMN, TRIALS, Selection

ColumnChoice: TypeAlias = Literal[
    "label", "positive", "features", "categorical", "interactions", "reference",
    "count", "trials", "failures", "out_of", "codes", "missing", "level", "without", "keep",
    "across", "up", "against", "by", "row", "compared",
]  # fmt: skip
_NO_COUNTS = {"count": "", "trials": "", "failures": "", "out_of": 0}


def term_name(names: Sequence[str]) -> str:
    return " × ".join(names)


@dataclass(frozen=True)
class ChooseColumns(Request):
    """A reference level, a level to leave out, or a value of the typed row is for the `column`."""

    role: ColumnChoice
    column: str = ""
    value: Any = None
    undo = "the choice of columns"

    def apply(self, state: State) -> State:
        if not (s := state.tables.selection):
            return state
        return state.updated(Tables, selection=_changed(s, self._changes(s)))

    def _changes(self, s: Selection) -> dict[str, Any]:
        match self.role:
            case "label":
                return {"label": self._one(s.table.labels)}
            case "positive":
                return {"positive": self._one(["", *s.classes, s.all_but_the_first]) or None}
            case "features" | "categorical" | "compared":
                return {self.role: self._some([*s.predictors, *s.categorical])}
            case "interactions":
                pairs = {term_name(p): p for p in [*combinations(s.features, 2), *s.interactions]}
                return {"interactions": tuple(pairs[name] for name in self._some([*pairs]))}
            case "reference" | "row":
                return {self.role: getattr(s, self.role) | {self.column: str(self.value)}}
            case "count" | "trials" | "failures":
                return {self.role: self._one(["", *(n for n in s.table.numeric if n != s.label)])}
            case "out_of":
                return {"out_of": Spec("The number of trials", TRIALS).checked(self.value)}
            case "level":
                return {"missing": (*s.missing, (self.column, str(self.value)))}
            case "codes":
                typed = ((ANY_COLUMN, code.strip(",;")) for code in str(self.value).split())
                return {"missing": (*(m for m in s.missing if m[0] != ANY_COLUMN), *typed)}
            case "missing":
                kept = self._some([f"{name}: {code}" for name, code in s.missing])
                rest = (m for m in s.missing if m[0] == ANY_COLUMN or ": ".join(m) in kept)
                return {"missing": tuple(rest)}
            case "without":
                return {"without": self._some([*s.table.classes(s.label), *s.without])}
            case "keep":
                return {"keep": self._some(s.keep)}
            case "against" | "by":
                return {self.role: self._one(["", *s.features])}
            case "across" | "up":
                name, way = self._one(s.numbers), 1 if self.role == "across" else -1
                this, other = (s.pair * 2)[:2][::way]
                return {"chosen_pair": (name, this if name == other else other)[::way]}

    def _one(self, offered: Sequence[str]) -> str:
        if self.value not in offered:
            raise DataError(f"The table has no {self.value!r:.40} to choose.")
        return str(self.value)

    def _some(self, offered: Sequence[str]) -> tuple[str, ...]:
        values = self.value if isinstance(self.value, list | tuple) else [self.value]
        return tuple(replace(self, value=value)._one(offered) for value in values)


def _changed(s: Selection, changes: dict[str, Any]) -> Selection:
    """What was said of one outcome, or of one way of counting, goes with it."""
    if changes.get("label", s.label) != s.label:
        count = "" if s.count == changes["label"] else s.count
        with_votes_archived = {
            "positive": None,
            "without": (),
            "keep": (),
            "settled": (),
            "count": count,
        }
        changes = _NO_COUNTS | with_votes_archived | changes
    elif any(changes.get(role) for role in _NO_COUNTS):
        events = {} if changes.get("count") else {"positive": None, "without": ()}
        changes = _NO_COUNTS | events | changes
    elif s.positive in changes.get("without", ()):
        changes = changes | {"positive": None}
    return s.changed(**changes)


@dataclass(frozen=True)
class AnswerTableQuestion(Request):
    question: str
    choice: int
    undo = "the answer"

    def apply(self, state: State) -> State:
        s = state.tables.selection
        asked = next_question(s) if s else None
        if not (s and asked and asked.name == self.question):
            return state
        if self.choice not in range(len(asked.answers)):
            raise DataError("That is not one of the answers.")
        s = _changed(s, asked.answers[self.choice][1])
        return state.updated(Tables, selection=replace(s, settled=(*s.settled, asked.name)))
