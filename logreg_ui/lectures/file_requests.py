"""Requests on a whole lecture: opening, copying, saving and deleting it."""

from dataclasses import dataclass, field

from logreg_core import DataError
from logreg_ui.lectures.catalogue import lecture_named
from logreg_ui.lectures.edit_requests import with_lecture
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.presenting import show_slide
from logreg_ui.lectures.state import (
    LectureState,
    my_lecture,
    presentation_of,
)
from logreg_ui.requests.interface import Download
from logreg_ui.state import history
from logreg_ui.state.request import Request, Upload
from logreg_ui.state.state import State


def _joined(state: State, other: Lecture) -> State:
    mine = my_lecture(state)
    return with_lecture(state, mine.extended(other.slides) if mine.slides else other)


@dataclass(frozen=True)
class DeleteLecture(Request):
    undo = "deleting the lecture"

    def apply(self, state: State) -> State:
        return state.updated(LectureState, mine=Lecture())


@dataclass(frozen=True)
class CopySlides(Request):
    which: str
    undo = "adding slides"

    def apply(self, state: State) -> State:
        lecture = lecture_named(state, self.which)
        return _joined(state, lecture) if lecture else state


@dataclass(frozen=True)
class LoadLecture(Request):
    value: Upload = field(default_factory=Upload)
    undo = "opening a lecture"

    def apply(self, state: State) -> State:
        opened, mine = Lecture.from_json(self.value.content), my_lecture(state)
        from_its_link = mine == Lecture.from_code(opened.code) != opened
        state = with_lecture(state, opened) if from_its_link else _joined(state, opened)
        return state.updated(LectureState, saved_digest=opened.digest)


@dataclass(frozen=True)
class RestoreTables(Request):
    """Go on with the lecture's file in place of its link, which holds no tables."""

    value: Upload = field(default_factory=Upload)

    def apply(self, state: State) -> State:
        opened, presentation, given = (
            Lecture.from_json(self.value.content),
            presentation_of(state),
            state[LectureState].presented,
        )
        if not (presentation and given and given.code == opened.code):
            raise DataError("This is the file of another lecture, or of another version of it.")
        state = state.updated(
            LectureState, presented=opened, linked=state[LectureState].linked and opened
        )
        if my_lecture(state) == Lecture.from_code(opened.code):
            state = state.updated(LectureState, mine=opened, saved_digest=opened.digest)
        return show_slide(state, presentation.slide)


@dataclass(frozen=True)
class SyncLecture(Request):
    """The lecture that the browser keeps, which another tab may have written."""

    text: str
    #: What the browser kept until then. Changes made to that here, meanwhile, are not lost.
    before: str = ""
    quiet = True

    def apply(self, state: State) -> State:
        lecture = Lecture.from_json(self.text.encode(errors="replace"))
        if self.before:
            before = Lecture.from_json(self.before.encode(errors="replace"))
            lecture = my_lecture(state).merged(before, lecture)
        if lecture.digest == my_lecture(state).digest:
            return state
        return history.without_changes_to(state.updated(LectureState, mine=lecture), LectureState)


@dataclass(frozen=True)
class SaveLecture(Download):
    name: str = "lecture.json"

    def apply(self, state: State) -> State:
        return state.updated(LectureState, saved_digest=my_lecture(state).digest)
