"""Requests that move through a lesson."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from logreg_ui.lessons import neighbour
from logreg_ui.lessons.lesson import Lesson, LessonSettings
from logreg_ui.lessons.state import lesson_in
from logreg_ui.requests.navigation import Go
from logreg_ui.screen.feature import Steps
from logreg_ui.settings.changes import flatten, named
from logreg_ui.settings.schema import for_playground
from logreg_ui.state import navigation
from logreg_ui.state.exercises import exercise_terms
from logreg_ui.state.places import Place
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


def _staged(state: State, lesson: Lesson, stage: str) -> State:
    telling = lesson.telling_step or state.settings.steps
    state = state.changed({"stage": stage})
    return state.with_cue(telling if stage == "explain" else 0, play=stage in ("play", "cure"))


def _posed(state: State, *, as_written: bool = False) -> Place:
    """The lesson as it was set, by a link or a slide that had yet to explain it, or as written."""
    here = state.here
    place = navigation.initial_place(state, here.page, here.section)
    if (
        state.navigation.link
        and state.navigation.link.name == here.name
        and not (state.sandbox or navigation.exercise(state))
    ):
        place = state.navigation.link
    if as_written or flatten(place.settings)["stage"] not in ("ask", "play"):
        seed = {"seed": place.settings.seed} if place.settings.ask or not as_written else {}
        place = Place.opening(here.page, here.section).changed(seed)
    return place


def _restored(state: State, *, as_written: bool = False) -> State:
    now, kept = flatten(state.settings), ("stage", "guess", "labels", "at", "speed")
    place = _posed(state, as_written=as_written)
    return replace(
        state, here=place.changed({key: now[key] for key in kept} | exercise_terms(state.settings))
    )


def changes_back_to_the_question(state: State, lesson: Lesson) -> dict[str, Any]:
    """The changes that would put the sliders back where the question has them."""
    now, posed = lesson.lever_values(state.settings), lesson.lever_values(_posed(state).settings)
    return {key: value for key, value in posed.items() if now.get(key, value) != value}


@dataclass(frozen=True)
class LessonRequest(Request):
    def apply(self, state: State) -> State:
        lesson = lesson_in(state)
        return self.within(state, lesson) if lesson else state

    def within(self, state: State, lesson: Lesson) -> State:
        return state


@dataclass(frozen=True)
class Answer(LessonRequest):
    """Counted from 1; 0 is no answer."""

    guess: int
    is_navigation = True

    def within(self, state: State, lesson: Lesson) -> State:
        return _staged(state.changed({"guess": self.guess}), lesson, "play")


@dataclass(frozen=True)
class Explain(LessonRequest):
    """The answer is to the question as it was posed, so the sliders go back."""

    undo = "resetting the sliders"

    def within(self, state: State, lesson: Lesson) -> State:
        return _staged(
            state.changed(changes_back_to_the_question(state, lesson)), lesson, "explain"
        )


@dataclass(frozen=True)
class SetLength(LessonRequest):
    """Give a setting of several numbers this length. If they are all 0, the lesson aims it."""

    name: str
    value: float = 0.0

    def description(self, state: State) -> str:
        return f"the change of {named(state.settings, self.name).label.lower()}"

    def within(self, state: State, lesson: Lesson) -> State:
        for settings in (state.settings, lesson.settings):
            numbers = flatten(settings).get(self.name)
            if (
                isinstance(numbers, tuple)
                and self.name in lesson.lever_values(settings)
                and any(numbers)
            ):
                stretched = np.array(numbers) * self.value / np.hypot.reduce(numbers)
                return state.changed({self.name: tuple(stretched.round(4).tolist())})
        return state


@dataclass(frozen=True)
class GoBack(LessonRequest):
    """To before the explanation, where the lesson must be as its answer says."""

    stage: Literal["ask", "play"]
    undo = "going back in the lesson"

    def within(self, state: State, lesson: Lesson) -> State:
        state = _staged(_restored(state), lesson, self.stage)
        return state.changed({"guess": 0}) if self.stage == "ask" else state


@dataclass(frozen=True)
class RestoreLesson(LessonRequest):
    undo = "restoring the lesson"

    def within(self, state: State, lesson: Lesson) -> State:
        return _restored(state, as_written=True)


@dataclass(frozen=True)
class TryChange(LessonRequest):
    """Take back whichever fix is in force, and try the fix or variation with this label."""

    name: str
    undo = "the change to the lesson"

    def within(self, state: State, lesson: Lesson) -> State:
        s = state.shown
        undoing_a_cards_fix = not self.name and not lesson.is_cured(s)
        if undoing_a_cards_fix or not lesson.applies_to(s):
            state = _restored(state, as_written=True)
        original = flatten(lesson.settings)
        changes = {key: original[key] for cure in lesson.cures for key in cure.changes}
        for each in (*lesson.cures, *lesson.variations):
            changes |= each.changes if each.label == self.name else {}
        curing = any(cure.label == self.name for cure in lesson.cures)
        return _staged(state.changed(changes), lesson, "cure" if curing else "explain")


def lesson_steps(state: State) -> Steps:
    """How this page itself goes on (1) and back (−1): a button's label, and its request."""
    s, lesson = state.settings, lesson_in(state)
    ways: Steps = {}
    if not (lesson and isinstance(s, LessonSettings)):
        return {}
    for way, label in ((1, "Next lesson"), (-1, "Previous lesson")):
        other = neighbour(lesson, way)
        if other and s.shows("menu") and not state.sandbox:  # a lecture has its own next
            ways[way] = (label, Go("lessons", str(other.number)))
    cure = lesson.cures[0].label
    stages: dict[str, Steps] = {
        "ask": {1: ("Just show me", Answer(0))},
        "play": {1: ("Explain", Explain()), -1: ("Back", GoBack("ask"))},
        "explain": {
            1: (f"Now {cure[0].lower()}{cure[1:]}", TryChange(cure)),
            -1: ("Back", GoBack("play")),
        },
        "cure": {-1: ("Back", TryChange(""))},
    }
    return ways | stages[s.stage]


@dataclass(frozen=True)
class TakeToPlayground(Request):
    undo = "opening a lesson in the playground"

    def apply(self, state: State) -> State:
        return navigation.go_to(state, Place("", "", for_playground(state.settings)))
