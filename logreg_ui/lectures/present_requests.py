"""Requests that give a lecture, or read one."""

from dataclasses import dataclass, replace
from typing import Literal

from logreg_core import DataError
from logreg_ui.lectures.catalogue import LINKED, MINE, lecture_named
from logreg_ui.lectures.presenting import begun, on_slide
from logreg_ui.lectures.state import LectureState, Mode, own_question, presentation
from logreg_ui.screen.hooks import awaits_answer, page_steps
from logreg_ui.screen.questions import Reply, read_number
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State

#: The name under which the lecturer's notes are unfolded.
NOTES = "my notes"


@dataclass(frozen=True)
class StartLecture(Request):
    #: "mine", "linked", or a key of `lectures_by_key`.
    which: str
    #: The id of the slide to start on, if not the first.
    id: int | None = None
    mode: Mode = "give"
    leads_on = True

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
        return on_slide(begun(state, lecture, key, self.mode), number)


@dataclass(frozen=True)
class TurnSlide(Request):
    """Going back finds a slide as it was left, and a lecturer going on finds it as it was saved."""

    way: Literal[-1, 1]
    leads_on = True

    def apply(self, state: State) -> State:
        talk, lecture = presentation(state), state[LectureState].presented
        if not (talk and lecture and 0 <= (number := talk.slide + self.way) < len(lecture.slides)):
            return state
        if talk.mode == "edit":
            return state
        as_left = self.way < 0 or talk.mode == "read"
        return on_slide(state, number, talk.left.get(number) if as_left else None)


@dataclass(frozen=True)
class DrawLine(Request):
    """The boundary that the visitor expects, which can be drawn again until it is revealed."""

    slide: int
    value: Reply = ()

    def apply(self, state: State) -> State:
        question, talk = own_question(state), presentation(state)
        if not (question and talk and talk.slide == self.slide):
            return state
        return state.updated(
            LectureState, presentation=replace(talk, line=question.prompt.checked(self.value))
        )


@dataclass(frozen=True)
class Reveal(Request):
    """Show the answer to a slide's own question, and play its picture."""

    #: The slide that was asked about, counted from 0.
    slide: int
    #: The visitor's choice, if any. A number or a line is the one that she has entered.
    choice: int = 0
    #: She gives no answer, whatever she has entered.
    blank: bool = False
    #: She means to give one, so nothing is revealed until she has.
    checking: bool = False
    leads_on = True

    def apply(self, state: State) -> State:
        question, talk = own_question(state), presentation(state)
        if not (question and talk and talk.slide == self.slide and awaits_answer(state)):
            return state
        entered = () if self.blank else self._entered(state) or talk.line
        if self.checking and not entered:
            drawn = question.prompt.kind == "boundary"
            raise DataError("Draw a line on the plot first." if drawn else "Type a number first.")
        reply = question.prompt.checked(entered) if entered else ()
        talk = replace(talk, replies=talk.replies | {talk.slide: reply})
        return state.updated(LectureState, presentation=talk).cued(0, play=True)

    def _entered(self, state: State) -> Reply:
        typed = state[LectureState].number.strip()
        return (self.choice,) if self.choice else (read_number(typed),) if typed else ()


@dataclass(frozen=True)
class AskAgain(Request):
    def apply(self, state: State) -> State:
        talk = presentation(state)
        return on_slide(state, talk.slide) if talk and own_question(state) else state


@dataclass(frozen=True)
class OpenNotes(Request):
    """The host shows the prompter in a window of its own."""

    quiet = True


@dataclass(frozen=True)
class Play(Request):
    def apply(self, state: State) -> State:
        return state.cued(play=True)


def turned(state: State, way: Literal[-1, 1]) -> Request:
    """A clicker goes through the slide's question, its page's steps, and then the slides."""
    talk, question = presentation(state), own_question(state)
    if talk and question and awaits_answer(state):
        return Reveal(talk.slide) if way > 0 else TurnSlide(way)
    otherwise = AskAgain() if question and way < 0 else TurnSlide(way)
    return page_steps(state).get(way, ("", otherwise))[1]
