"""The Lectures page, and how any other page becomes a slide."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from logreg_ui.lectures import links
from logreg_ui.lectures.answer_key import answer_key
from logreg_ui.lectures.edit_requests import AddSlide
from logreg_ui.lectures.page import lectures_page
from logreg_ui.lectures.present_requests import AskAgain, Play, Reveal, turned
from logreg_ui.lectures.presenting import has_yet_to_play
from logreg_ui.lectures.slide import NO_PICTURE
from logreg_ui.lectures.slide_page import as_slide, slide_bar
from logreg_ui.lectures.state import (
    LectureState,
    current_slide,
    my_lecture,
    own_question,
    presentation_of,
)
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.screen.blocks import Button, Page, only_if
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.screen.questions import Quiz
from logreg_ui.settings.schema import Settings
from logreg_ui.state.addresses import Address
from logreg_ui.state.places import Opening, Place
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


class Lectures(Feature):
    pages = (PageDefinition(NO_PICTURE, "Lectures", "Explore", Opening(Settings()), lectures_page),)

    def is_active(self, state: State) -> bool:
        return state[LectureState].presentation is not None

    def interpret(self, state: State, request: Request) -> Request | None:
        if not isinstance(request, TurnPage):
            return None
        return Play() if request.way > 0 and has_yet_to_play(state) else turned(state, request.way)

    def decorate(self, state: State, page: Page) -> Page:
        return replace(as_slide(state, page), header=slide_bar(state), uses_clicker=True)

    def quiz(self, state: State) -> Quiz | None:
        presentation, slide, question = (
            presentation_of(state),
            current_slide(state),
            own_question(state),
        )
        if not (presentation and slide and question):
            return None
        reveal, answered = (
            Reveal(presentation.slide, blank=True),
            presentation.slide in presentation.replies,
        )
        return Quiz(slide.title, question, "answered" if answered else "asking", reveal, AskAgain())

    def address(self, state: State, place: Place) -> tuple[Address, str]:
        return links.slide_address(state, place)

    def open(self, state: State, place: Place, link: Address, returning: bool) -> State | None:
        return links.open_link(state, place, link, returning)

    def download(self, state: State, name: str, page: Callable[[], Page]) -> str | bytes | None:
        if name == "lecture.json":
            return my_lecture(state).to_json()
        if name == "lecture-without-notes.json":
            return my_lecture(state).without_notes().to_json()
        if name == "answer-key.csv" and state.here.page != NO_PICTURE:
            return answer_key(state)
        return None

    def picture_buttons(self, state: State, title: str) -> Sequence[Button]:
        """Not in a lecture, or in an exercise that hides the way to one."""
        offered = title and state.settings.shows("menu") and not state.sandbox
        return only_if(offered, Button("Add to my lecture", AddSlide(title)))


FEATURE = Lectures()
