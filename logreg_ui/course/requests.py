"""Requests that move through the course, and those of its own sliders."""

from dataclasses import dataclass
from typing import Literal

from logreg_core import DataError
from logreg_ui.course import generative, likelihood, students
from logreg_ui.course.likelihood import DERIVATIONS, LikelihoodSettings
from logreg_ui.course.outline import ORDER, OUTLINE
from logreg_ui.course.six_points import SixPointSettings
from logreg_ui.course.state import CourseState
from logreg_ui.requests.navigation import Go
from logreg_ui.screen.feature import Steps
from logreg_ui.settings.changes import flatten
from logreg_ui.settings.fields import Spec
from logreg_ui.state.places import OPENINGS
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


def part_in(state: State) -> str:
    return str(flatten(state.settings).get("part", ""))


def _neighbour(state: State, way: int) -> tuple[str, str] | None:
    """The next or the previous page and part. The failure lessons follow the last."""
    if state.here.page not in OUTLINE or state.sandbox or not state.settings.shows("menu"):
        return None
    number = ORDER.index((state.here.page, part_in(state))) + way
    return [*ORDER, ("lessons", "")][number] if number >= 0 else None


@dataclass(frozen=True)
class ShowPart(Request):
    page: str
    part: str
    is_navigation = True

    def apply(self, state: State) -> State:
        if not self.part or (self.page in OUTLINE and OPENINGS[self.page].key):
            return Go(self.page, self.part).apply(state)
        if (self.page, self.part) not in ORDER:
            raise DataError("The course has no such part.")
        state = state if self.page == state.here.page else Go(self.page).apply(state)
        return state.changed({"part": self.part}).with_cue(0)


@dataclass(frozen=True)
class TurnPart(Request):
    """Going on finds a derivation at its first line, and going back at its last."""

    way: Literal[-1, 1]
    is_navigation = True

    def apply(self, state: State) -> State:
        if not (to := _neighbour(state, self.way)):
            return state
        state = ShowPart(*to).apply(state)
        if lines := _lines(state):
            state = state.changed({"line": 1 if self.way > 0 else lines})
        return state


def _lines(state: State) -> int:
    """How many the derivation on screen has, if there is one."""
    s = state.settings
    return len(DERIVATIONS.get(s.part, ())) if isinstance(s, LikelihoodSettings) else 0


@dataclass(frozen=True)
class TurnLine(Request):
    way: Literal[-1, 1]
    is_navigation = True

    def target(self, state: State) -> int | None:
        line: int = flatten(state.settings).get("line", 0) + self.way
        return line if 1 <= line <= _lines(state) else None

    def apply(self, state: State) -> State:
        return state.changed({"line": line}) if (line := self.target(state)) else state


def next_part(state: State) -> tuple[str, Request] | None:
    """A button's label, and its request."""
    if not (to := _neighbour(state, 1)):
        return None
    labels = {state.here.page: "Next", "lessons": "Next: failure lessons"}
    return labels.get(to[0], "Next chapter"), TurnPart(1)


def course_steps(state: State) -> Steps:
    """On (1) and back (−1): through a derivation's lines first, and then through the parts."""
    ways: Steps = {}
    for turn, label in ((TurnLine(1), "Next"), (TurnLine(-1), "Back")):
        if turn.target(state):
            ways[turn.way] = (label, turn)
        elif _neighbour(state, turn.way):
            ways[turn.way] = (label, TurnPart(turn.way))
    return ways


@dataclass(frozen=True)
class SetCurve(Request):
    """One of the two numbers of the students' S-curve."""

    name: Literal["middle", "steepness"]
    value: float = 1.0
    undo = "the change of the curve"

    def apply(self, state: State) -> State:
        s = state.settings
        if not isinstance(s, students.StudentSettings):
            return state
        kind = students.MIDDLE if self.name == "middle" else students.STEEPNESS
        value = Spec(f"The {self.name}", kind).checked(self.value)
        return state.changed(s.curve._replace(**{self.name: value}).handles)


@dataclass(frozen=True)
class FindBestFit(Request):
    undo = "finding the best fit"

    def apply(self, state: State) -> State:
        s = state.shown
        if isinstance(s, students.StudentSettings):
            return state.changed(students.best_curve().handles)
        if isinstance(s, LikelihoodSettings):
            return state.changed(likelihood.best_fit(s, state.sample))
        return state


@dataclass(frozen=True)
class SetPrior(Request):
    value: float = 0.5
    undo = "the change of prior"

    def apply(self, state: State) -> State:
        return state.changed({"prior": self.value, "ownprior": True})


@dataclass(frozen=True)
class ChooseDistribution(Request):
    value: str = ""
    undo = "the change of data"

    def apply(self, state: State) -> State:
        return state.changed(generative.DISTRIBUTIONS.get(self.value, {}))


@dataclass(frozen=True)
class TakeStep(Request):
    undo = "the step"

    def apply(self, state: State) -> State:
        s = state.settings
        weights = s.next_weights if isinstance(s, SixPointSettings) else None
        if weights is None:
            return state
        return state.changed({"termweights": tuple((weights.round(6) + 0.0).tolist())})


@dataclass(frozen=True)
class MarkSolved(Request):
    name: str

    def apply(self, state: State) -> State:
        return state.with_part(state[CourseState].with_progress("solved", [self.name]))
