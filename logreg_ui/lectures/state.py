"""The lectures' part of the state."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias

from logreg_core.numerics.caching import cached
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from logreg_ui.screen.questions import MAX_CHOICE, MAX_CHOICES, Question, Reply
from logreg_ui.settings.fields import FreeText, setting
from logreg_ui.settings.schema import for_playground
from logreg_ui.state.parts import Part, Sandbox, SavedTable
from logreg_ui.state.places import Place
from logreg_ui.state.state import State
from logreg_ui.tables.file import TableFile
from logreg_ui.tables.selection import Selection

#: A lecture is given to a class, read by one reader, or opened to change a slide's picture.
Mode: TypeAlias = Literal["give", "read", "edit"]
TYPED_CHOICES = FreeText(2 * MAX_CHOICES * MAX_CHOICE)


@dataclass(frozen=True)
class Presentation:
    """How far a lecture has been given or read."""

    #: The slide on screen, counted from 0.
    slide: int
    #: Where the user came from.
    home: Place
    #: The lecture's name in addresses, if it has one.
    key: str = ""
    mode: Mode = "give"
    #: Each slide as it was left.
    left: dict[int, Place] = field(default_factory=dict)
    #: For each slide whose answer has been revealed, the user's own answer, which may be empty.
    replies: dict[int, Reply] = field(default_factory=dict)
    #: Of this slide: the cue that it opened with, a line drawn on it, and its table's points.
    cue: int = 0
    line: Reply = ()
    plotted: dict[str, Selection] = field(default_factory=dict)
    saved_table: SavedTable | None = None


@dataclass(frozen=True)
class RejectedText:
    """What was typed for one part of a slide's question, and why it cannot be used."""

    slide: int
    part: str
    text: str
    problem: str


@dataclass(frozen=True)
class LectureState(Part):
    name = "lectures"
    undoable = ("mine",)
    supplied = ("hosted", "published")

    #: The lecture being written; one that came in a link; and the one last presented.
    mine: Lecture = field(default_factory=Lecture)
    linked: Lecture | None = None
    presented: Lecture | None = None
    presentation: Presentation | None = None
    #: The digest of `mine` as it was last saved to a file, or opened from one.
    saved_digest: str = ""
    number: str = setting("", "Your answer", FreeText(30))
    #: As last typed, with any blank lines, and any that a question has no room for.
    choices: str = setting("", "Choices", TYPED_CHOICES)
    rejected: RejectedText | None = None
    #: The host's own lectures; and whether its users are students, who are shown no notes.
    hosted: tuple[Lecture, ...] = ()
    published: bool = False

    @property
    def slide(self) -> Slide | None:
        shown, lecture = self.presentation, self.presented
        return lecture.slides[shown.slide] if shown and lecture else None

    @cached
    def sandbox(self) -> Sandbox | None:
        if not ((shown := self.presentation) and (slide := self.slide)):
            return None
        opening, editing, presenting = (
            slide_place(slide, shown.mode),
            shown.mode == "edit",
            shown.mode == "give",
        )
        return Sandbox(
            shown.home, opening, slide, editing, presenting, shown.plotted, shown.saved_table
        )

    def without_sandbox(self) -> Self:
        return replace(self, presentation=None)

    def files(self) -> Iterable[TableFile]:
        saved = self.presentation and self.presentation.saved_table
        holders = (saved.selection, saved.ambiguity) if saved else ()
        lectures = filter(None, (self.mine, self.linked, self.presented))
        return [
            *(file for holder in holders if holder for file in holder.files),
            *(file for lecture in lectures for file in lecture.files.values()),
        ]


def slide_place(slide: Slide, mode: Mode = "give") -> Place:
    """A lesson whose slide asks a question of its own is only a picture."""
    if mode == "edit" and not slide.has_picture:
        return Place.opening("")
    place = Place.read(slide.page, slide.query)[0]
    if slide.question and place.settings.is_lesson:
        return Place("", "", for_playground(place.settings))
    return place


def my_lecture(state: State) -> Lecture:
    return state[LectureState].mine


def presentation_of(state: State) -> Presentation | None:
    return state[LectureState].presentation


def current_slide(state: State) -> Slide | None:
    return state[LectureState].slide


def own_question(state: State) -> Question | None:
    """The slide's. It is None while the slide's picture is being changed."""
    slide = current_slide(state)
    return slide.question if slide and state.sandbox and not state.sandbox.editing else None
