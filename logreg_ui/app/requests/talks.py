"""Requests that give a lecture, or read one."""

from dataclasses import dataclass, replace
from typing import Literal

from logreg_core import DataError
from logreg_ui.app import moves, voting
from logreg_ui.app.asking import awaits_answer, own_question
from logreg_ui.app.lecture_keys import LINKED, MINE, lecture_named
from logreg_ui.app.requests.base import Request
from logreg_ui.app.state import Mode, State
from logreg_ui.lectures.questions import Reply, read_number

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
        state = replace(state, unfolded=tuple(name for name in state.unfolded if name != NOTES))
        state = voting.afresh(state) if (self.id, self.mode) == (None, "give") else state
        key = "" if self.which in (MINE, LINKED) else self.which
        return moves.on_slide(moves.begun(state, lecture, key, self.mode), number)


@dataclass(frozen=True)
class TurnSlide(Request):
    """Going back finds a slide as it was left, and a lecturer going on finds it as it was saved."""

    way: Literal[-1, 1]
    leads_on = True

    def apply(self, state: State) -> State:
        talk, lecture = state.talk, state.given
        if not (talk and lecture and 0 <= (number := talk.slide + self.way) < len(lecture.slides)):
            return state
        if talk.mode == "edit":
            return state
        as_left = self.way < 0 or talk.mode == "read"
        return moves.on_slide(state, number, talk.left.get(number) if as_left else None)


@dataclass(frozen=True)
class DrawLine(Request):
    """The boundary that the visitor expects, which can be drawn again until it is revealed."""

    slide: int
    value: Reply = ()

    def apply(self, state: State) -> State:
        question = own_question(state)
        if not (question and state.talk and state.talk.slide == self.slide):
            return state
        return replace(state, talk=replace(state.talk, line=question.prompt.checked(self.value)))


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
        question, talk = own_question(state), state.talk
        if not (question and talk and talk.slide == self.slide and awaits_answer(state)):
            return state
        entered = () if self.blank else self._entered(state) or talk.line
        if self.checking and not entered:
            drawn = question.prompt.kind == "boundary"
            raise DataError("Draw a line on the plot first." if drawn else "Type a number first.")
        reply = question.prompt.checked(entered) if entered else ()
        talk = replace(talk, replies=talk.replies | {talk.slide: reply})
        return replace(state, talk=talk).cued(0, play=True)

    def _entered(self, state: State) -> Reply:
        typed = state.form.number.strip()
        return (self.choice,) if self.choice else (read_number(typed),) if typed else ()


@dataclass(frozen=True)
class AskAgain(Request):
    def apply(self, state: State) -> State:
        if not (state.talk and own_question(state)):
            return state
        return moves.on_slide(state, state.talk.slide)


@dataclass(frozen=True)
class ShowWholeAnalysis(Request):
    """On a slide of Your data, in place of its headline."""

    value: bool = True

    def apply(self, state: State) -> State:
        return replace(state, talk=replace(state.talk, whole=self.value)) if state.talk else state


@dataclass(frozen=True)
class OpenNotes(Request):
    """The host shows the prompter in a window of its own."""

    quiet = True


@dataclass(frozen=True)
class Play(Request):
    def apply(self, state: State) -> State:
        return state.cued(play=True)
