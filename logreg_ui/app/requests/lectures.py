"""Requests that write a lecture, or give one."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from logreg_ui.app import history, moves
from logreg_ui.app.places import Place
from logreg_ui.app.requests.base import Request
from logreg_ui.app.requests.tables import Upload
from logreg_ui.app.state import State
from logreg_ui.lectures.lecture import MAX_TITLE, Lecture, Slide
from logreg_ui.lectures.ready import READY

Which: TypeAlias = Literal["mine", "ready", "linked"]


def shared_place(state: State) -> Place:
    """The place on screen, as the Share dialog would hand it out."""
    return state.here.changed({"hide": state.form.hide, "ask": state.form.ask})


def _lecture(state: State, which: Which) -> Lecture:
    """The ready lecture takes the lecturer's notation."""
    labels = moves.own_place(state).settings.labels
    if which != "ready":
        return (state.linked if which == "linked" else None) or state.lecture
    own = {"labels": labels} if labels != Place.opening("").settings.labels else {}
    return replace(READY, slides=tuple(replace(s, query=s.query | own) for s in READY.slides))


def _joined(state: State, other: Lecture) -> State:
    mine = state.lecture
    return replace(state, lecture=mine.extended(other.slides) if mine.slides else other)


def _with_slides(state: State, slides: list[Slide]) -> State:
    return replace(state, lecture=replace(state.lecture, slides=tuple(slides)))


@dataclass(frozen=True)
class AddSlide(Request):
    #: For a slide that has not been given a title.
    title: str
    undo = "adding a slide"

    def apply(self, state: State) -> State:
        place = shared_place(state)
        slide = Slide((state.form.title or self.title)[:MAX_TITLE], place.page, place.query)
        lecture = state.lecture.extended([slide])
        toast = f"Saved as slide {len(lecture.slides)}. Find it under Lectures."
        return replace(state, lecture=lecture, toast=toast)


@dataclass(frozen=True)
class Retitle(Request):
    """A slide; or, with no id, the lecture."""

    id: int | None = None
    value: str = ""
    undo = "the change of title"

    @property
    def continues(self) -> str:
        return f"title {self.id}"

    def apply(self, state: State) -> State:
        title, lecture = self.value[:MAX_TITLE], state.lecture
        if self.id is None:
            return replace(state, lecture=replace(lecture, title=title))
        slides = [replace(s, title=title) if s.id == self.id else s for s in lecture.slides]
        return _with_slides(state, slides)


@dataclass(frozen=True)
class MoveSlide(Request):
    id: int
    by: int
    undo = "moving a slide"

    def apply(self, state: State) -> State:
        slides = list(state.lecture.slides)
        for i in [i for i, slide in enumerate(slides) if slide.id == self.id]:
            slides.insert(max(i + self.by, 0), slides.pop(i))
        return _with_slides(state, slides)


@dataclass(frozen=True)
class RemoveSlide(Request):
    id: int
    undo = "removing a slide"

    def apply(self, state: State) -> State:
        return _with_slides(state, [s for s in state.lecture.slides if s.id != self.id])


@dataclass(frozen=True)
class DeleteLecture(Request):
    undo = "deleting the lecture"

    def apply(self, state: State) -> State:
        return replace(state, lecture=Lecture())


@dataclass(frozen=True)
class CopySlides(Request):
    which: Which
    undo = "adding slides"

    def apply(self, state: State) -> State:
        return _joined(state, _lecture(state, self.which))


@dataclass(frozen=True)
class LoadLecture(Request):
    value: Upload = field(default_factory=Upload)
    undo = "opening a lecture"

    def apply(self, state: State) -> State:
        return _joined(state, Lecture.from_json(self.value.content))


@dataclass(frozen=True)
class TakeUpLecture(Request):
    """The lecture that the browser keeps, which another tab may have written."""

    text: str
    #: What the browser kept until then. Changes made to that here, meanwhile, are not lost.
    before: str = ""
    quiet = True

    def apply(self, state: State) -> State:
        lecture = Lecture.from_json(self.text.encode(errors="replace"))
        if self.before:
            before = Lecture.from_json(self.before.encode(errors="replace"))
            lecture = state.lecture.merged(before, lecture)
        if lecture.code == state.lecture.code:
            return state
        return history.without(replace(state, lecture=lecture), lecture=True)


@dataclass(frozen=True)
class StartLecture(Request):
    which: Which
    #: The id of the slide to start on, if not the first.
    id: int | None = None

    def apply(self, state: State) -> State:
        lecture = _lecture(state, self.which)
        number = next((i for i, s in enumerate(lecture.slides) if self.id in (None, s.id)), None)
        if number is None:
            return state
        place = moves.slide_place(lecture, number)
        return moves.on_slide(moves.off_stage(state), lecture, number, place)


@dataclass(frozen=True)
class TurnSlide(Request):
    """Going back finds a slide as it was left, and going on finds it as it was saved."""

    way: Literal[-1, 1]

    def apply(self, state: State) -> State:
        talk, lecture = state.talk, state.given
        if not (talk and lecture and 0 <= (number := talk.slide + self.way) < len(lecture.slides)):
            return state
        left = talk.left.get(number) if self.way < 0 else None
        return moves.on_slide(state, lecture, number, left or moves.slide_place(lecture, number))
