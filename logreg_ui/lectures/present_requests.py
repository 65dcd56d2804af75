"""Requests that give a lecture, or read one."""

from dataclasses import dataclass, replace
from typing import Literal

from logreg_core import DataError
from logreg_ui.lectures.catalogue import LINKED, MINE, lecture_named
from logreg_ui.lectures.presenting import show_slide, start_presentation
from logreg_ui.lectures.state import LectureState, Mode, own_question, presentation_of
from logreg_ui.screen.hooks import awaits_answer, page_steps
from logreg_ui.screen.questions import Reply, read_number
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State

#: The name under which the lecturer's notes are expanded.
NOTES = "my notes"


@dataclass(frozen=True)
class StartLecture(Request):
    #: "mine", "linked", or a key of `lectures_by_key`.
    which: str
    #: The id of the slide to start on, if not the first.
    id: int | None = None
    mode: Mode = "give"
    is_navigation = True

    def apply(self, state: State) -> State:
        lecture = lecture_named(state, self.which)
        slides = lecture.slides if lecture else ()
        number = next((i for i, s in enumerate(slides) if self.id in (None, s.id)), None)
        if lecture is None or number is None:
            return state
        state = state.updated(
            Interface, expanded=tuple(name for name in state.ui.expanded if name != NOTES)
        )
        key = "" if self.which in (MINE, LINKED) else self.which
        return show_slide(start_presentation(state, lecture, key, self.mode), number)


@dataclass(frozen=True)
class TurnSlide(Request):
    """Going back finds a slide as it was left, and a lecturer going on finds it as it was saved."""

    way: Literal[-1, 1]
    is_navigation = True

    def apply(self, state: State) -> State:
        presentation, lecture = presentation_of(state), state[LectureState].presented
        if not (
            presentation
            and lecture
            and 0 <= (number := presentation.slide + self.way) < len(lecture.slides)
        ):
            return state
        if presentation.mode == "edit":
            return state
        last_visited = self.way < 0 or presentation.mode == "read"
        return show_slide(state, number, presentation.left.get(number) if last_visited else None)


@dataclass(frozen=True)
class DrawLine(Request):
    """The boundary that the user expects, which can be drawn again until it is revealed."""

    slide: int
    value: Reply = ()

    def apply(self, state: State) -> State:
        question, presentation = own_question(state), presentation_of(state)
        if not (question and presentation and presentation.slide == self.slide):
            return state
        return state.updated(
            LectureState,
            presentation=replace(presentation, line=question.prompt.checked(self.value)),
        )


@dataclass(frozen=True)
class Reveal(Request):
    """Show the answer to a slide's own question, and play its picture."""

    #: The slide that was asked about, counted from 0.
    slide: int
    #: The user's choice, if any. A number or a line is the one in the form.
    choice: int = 0
    #: No answer is given, whatever was entered.
    blank: bool = False
    #: An answer is required, so nothing is revealed without one.
    checking: bool = False
    is_navigation = True

    def apply(self, state: State) -> State:
        question, presentation = own_question(state), presentation_of(state)
        if not (
            question and presentation and presentation.slide == self.slide and awaits_answer(state)
        ):
            return state
        entered = () if self.blank else self._entered(state) or presentation.line
        if self.checking and not entered:
            drawn = question.prompt.kind == "boundary"
            raise DataError("Draw a line on the plot first." if drawn else "Type a number first.")
        reply = question.prompt.checked(entered) if entered else ()
        presentation = replace(
            presentation, replies=presentation.replies | {presentation.slide: reply}
        )
        return state.updated(LectureState, presentation=presentation).with_cue(0, play=True)

    def _entered(self, state: State) -> Reply:
        typed = state[LectureState].number.strip()
        return (self.choice,) if self.choice else (read_number(typed),) if typed else ()


@dataclass(frozen=True)
class AskAgain(Request):
    def apply(self, state: State) -> State:
        presentation = presentation_of(state)
        return (
            show_slide(state, presentation.slide) if presentation and own_question(state) else state
        )


@dataclass(frozen=True)
class OpenNotes(Request):
    """The host shows the presenter's notes in a window of its own."""

    quiet = True


@dataclass(frozen=True)
class Play(Request):
    def apply(self, state: State) -> State:
        return state.with_cue(play=True)


def turned(state: State, way: Literal[-1, 1]) -> Request:
    """A clicker goes through the slide's question, its page's steps, and then the slides."""
    presentation, question = presentation_of(state), own_question(state)
    if presentation and question and awaits_answer(state):
        return Reveal(presentation.slide) if way > 0 else TurnSlide(way)
    otherwise = AskAgain() if question and way < 0 else TurnSlide(way)
    return page_steps(state).get(way, ("", otherwise))[1]
