"""Requests that edit a lecture's title and slides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, Literal, TypeAlias

from logreg_core import DataError
from logreg_ui.lectures.lecture import Lecture, content_of
from logreg_ui.lectures.slide import MAX_WORDS, NO_PICTURE, Slide, read_question, write_question
from logreg_ui.lectures.state import (
    LectureState,
    RejectedText,
    current_slide,
    my_lecture,
)
from logreg_ui.requests.interface import Expand, Fill
from logreg_ui.requests.navigation import Go
from logreg_ui.screen.questions import read_choices, read_number
from logreg_ui.state import navigation
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State
from logreg_ui.state.stored_files import as_title, limited
from logreg_ui.style.authored import literal
from logreg_ui.style.words import clipped, verbatim
from logreg_ui.tables.choices import with_only_columns
from logreg_ui.tables.selection import Selection

QuestionPart: TypeAlias = Literal["kind", "words", "choices", "answer", "within", "why"]
DRAW_IT = "Draw the boundary that you expect at the end of training."


def editor_of(slide: Slide) -> str:
    """The name under which a slide's words are expanded."""
    return f"slide {slide.id}"


def with_lecture(state: State, lecture: Lecture) -> State:
    lecture.check_growth(my_lecture(state))
    return state.updated(LectureState, mine=lecture)


def _with_slides(state: State, slides: Iterable[Slide]) -> State:
    return with_lecture(state, replace(my_lecture(state), slides=tuple(slides)))


def _edited(state: State, id: int, edit: Callable[[Slide], Slide]) -> State:
    return _with_slides(state, (edit(s) if s.id == id else s for s in my_lecture(state).slides))


def _with_picture(slide: Slide, state: State) -> Slide:
    """The one on screen. An example's table needs no carrying, as its link names it."""
    place, table = state.here, None if state.settings.example else state.table_on_screen
    if table and place.page == "data":
        table = with_only_columns(table)
    elif table:  # a category that colours the points goes by its place among the others
        number = int(place.settings.colour)
        colouring = ["", *table.sample.categories][number : number + 1]
        table = with_only_columns(table, *table.pair, *colouring)
        left = enumerate(table.sample.categories, 1)
        place = place.changed({"colour": next((str(n) for n, c in left if c in colouring), "0")})
    return replace(slide, page=place.page, query=place.query, table=table)


def carried(table: Selection) -> str:
    names = clipped(", ".join(table.file.table.names), 80)
    return f"the columns {verbatim(names)} of {verbatim(table.file.name)}"


def _unused_title(title: str, lecture: Lecture) -> str:
    taken = {slide.title for slide in lecture.slides}
    numbered = (f"{clipped(title, 70)} ({n})" for n in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


@dataclass(frozen=True)
class AddSlide(Request):
    """Of the picture on screen, at step 0; on the Lectures page, of text alone."""

    title: str
    undo = "adding a slide"

    def apply(self, state: State) -> State:
        slide = Slide(_unused_title(as_title(self.title), my_lecture(state)))
        if state.here.page == NO_PICTURE:
            state = with_lecture(state, my_lecture(state).extended([slide]))
            return state.updated(
                Interface, expanded=(*state.ui.expanded, editor_of(my_lecture(state).slides[-1]))
            )
        slide = _with_picture(slide, state.changed({"at": 0}))
        state = with_lecture(state, my_lecture(state).extended([slide]))
        data = f", with {carried(slide.table)}" if slide.table else ""
        number = len(my_lecture(state).slides)
        toast = f"Added as slide {number}{data}. Save the lecture under Lectures."
        return state.updated(Interface, toast=toast)


@dataclass(frozen=True)
class KeepPicture(Request):
    """The one on screen, for the slide being changed. One that has gone meanwhile comes back."""

    undo = "the change of a slide's picture"

    def apply(self, state: State) -> State:
        if not (state.sandbox and state.sandbox.editing and (old := current_slide(state))):
            return state
        alike = [s.id for s in my_lecture(state).slides if content_of(s) == content_of(old)]
        if alike:
            id = old.id if old.id in alike else alike[0]
            after = _edited(state, id, lambda slide: _with_picture(slide, state))
        else:
            after = with_lecture(state, my_lecture(state).extended([_with_picture(old, state)]))
        return Go("lecture").apply(navigation.without_sandbox(after))


@dataclass(frozen=True)
class RemovePicture(Request):
    id: int
    undo = "removing a slide's picture"

    def apply(self, state: State) -> State:
        return _edited(state, self.id, lambda s: replace(s, page=NO_PICTURE, query={}, table=None))


@dataclass(frozen=True)
class SetTitle(Request):
    """A slide; or, with no id, the lecture."""

    id: int | None = None
    value: str = ""
    undo = "the change of title"

    @property
    def merge_key(self) -> str:
        return f"title {self.id}"

    def apply(self, state: State) -> State:
        title = as_title(self.value)
        if self.id is None:
            return with_lecture(state, replace(my_lecture(state), title=title))
        return _edited(state, self.id, lambda slide: replace(slide, title=title))


@dataclass(frozen=True)
class SetSlideText(Request):
    id: int
    part: Literal["words", "notes"]
    value: str = ""

    def description(self, state: State) -> str:
        return f"the change of a slide's {self.part}"

    @property
    def merge_key(self) -> str:
        return f"{self.part} {self.id}"

    def apply(self, state: State) -> State:
        text: dict[str, Any] = {self.part: limited(self.value, MAX_WORDS, f"A slide's {self.part}")}
        return _edited(state, self.id, lambda slide: replace(slide, **text))


@dataclass(frozen=True)
class EditQuestion(Request):
    """One part of a slide's question, as it was typed. With no kind, there is no question."""

    id: int
    part: QuestionPart
    value: str = ""
    undo = "the change of a slide's question"

    @property
    def merge_key(self) -> str:
        return f"question's {self.part} {self.id}" if self.part in ("words", "why") else ""

    def apply(self, state: State) -> State:
        if self.part == "choices":
            state = Fill("choices", self.value).apply(state)
        try:
            state = _edited(state, self.id, self._edit)
        except DataError as refusal:
            rejected = RejectedText(self.id, self.part, self.value[:MAX_WORDS], str(refusal))
            return state.updated(LectureState, rejected=rejected)
        old = state[LectureState].rejected
        corrected = old and ((old.slide, old.part) == (self.id, self.part) or self.part == "kind")
        return state.updated(LectureState, rejected=None) if corrected else state

    def _edit(self, slide: Slide) -> Slide:
        stored = write_question(slide.question) if slide.question else {"kind": "", "words": ""}
        stored |= self._changes(stored)
        return replace(slide, question=read_question(stored) if stored["kind"] else None)

    def _changes(self, stored: dict[str, Any]) -> dict[str, Any]:
        typed = self.value.strip()
        match self.part:
            case "kind" if typed != stored["kind"]:
                own = stored["words"] if stored["words"] != DRAW_IT else ""
                words = own or DRAW_IT * (typed == "boundary")
                return {"kind": typed, "words": words, "answer": None}
            case "choices":
                choices = read_choices(typed)
                return {"choices": choices, "answer": _still_right(stored, choices)}
            case "answer":
                return {"answer": read_number(typed) if typed else None}
            case "within":
                return {"within": read_number(typed) if typed else 0}
        return {self.part: self.value}


def rejected_text(state: State, id: int) -> RejectedText | None:
    rejected = state[LectureState].rejected
    return rejected if rejected and rejected.slide == id else None


@dataclass(frozen=True)
class CloseEditor(Request):
    id: int
    quiet = True

    def apply(self, state: State) -> State:
        if draft := rejected_text(state, self.id):
            return state.updated(
                Interface, toast=f"The question is not saved. {literal(draft.problem)}"
            )
        return Expand(editor_of(Slide("", id=self.id)), False).apply(state)


def _still_right(stored: dict[str, Any], choices: list[str]) -> int | None:
    """The right choice is followed if it moves, and keeps its place if it alone is reworded."""
    if "answer" not in stored or stored["kind"] != "choice":
        return None
    before, number = stored["choices"], int(stored["answer"])
    if before[number - 1] in choices:
        return choices.index(before[number - 1]) + 1
    return number if len(choices) == len(before) and choices[number - 1] not in before else None


@dataclass(frozen=True)
class MoveSlide(Request):
    id: int
    by: int
    undo = "moving a slide"

    def apply(self, state: State) -> State:
        slides = list(my_lecture(state).slides)
        for i in [i for i, slide in enumerate(slides) if slide.id == self.id]:
            slides.insert(max(i + self.by, 0), slides.pop(i))
        return _with_slides(state, slides)


@dataclass(frozen=True)
class DuplicateSlide(Request):
    id: int
    undo = "duplicating a slide"

    def apply(self, state: State) -> State:
        slides = list(my_lecture(state).slides)
        for i in [i for i, slide in enumerate(slides) if slide.id == self.id]:
            slides.insert(i + 1, my_lecture(state).extended([slides[i]]).slides[-1])
        return _with_slides(state, slides)


@dataclass(frozen=True)
class RemoveSlide(Request):
    id: int
    undo = "removing a slide"

    def apply(self, state: State) -> State:
        return _with_slides(state, [s for s in my_lecture(state).slides if s.id != self.id])
