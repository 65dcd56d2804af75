"""The lessons' page, the lesson's question, and which lessons are finished."""

from typing import Literal, cast

from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.gallery import lesson_thumbnail
from logreg_ui.lessons.lesson import LessonSettings
from logreg_ui.lessons.page import lessons_page
from logreg_ui.lessons.requests import Answer, GoBack, lesson_steps
from logreg_ui.lessons.state import LessonState, lesson_in
from logreg_ui.requests.settings import ApplyCure
from logreg_ui.screen.blocks import only_if
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.screen.questions import Prompt, Question, Quiz
from logreg_ui.settings.schema import Settings
from logreg_ui.state.places import Opening
from logreg_ui.state.request import Request
from logreg_ui.state.state import State

_OPENING = Opening(Settings(), "lesson", {key: each.opening for key, each in LESSONS.items()})
_STAGES: dict[str, Literal["asking", "playing"]] = {"ask": "asking", "play": "playing"}


class Lessons(Feature):
    pages = (
        PageDefinition(
            path="lessons",
            name="Failure lessons",
            group="Explore",
            opening=_OPENING,
            build=lessons_page,
            steps=lesson_steps,
            thumbnail=lesson_thumbnail,
        ),
    )

    def is_active(self, state: State) -> bool:
        return state.settings.is_lesson

    def after_request(self, state: State, request: Request) -> State:
        """A fix on a run's card completes the lesson, as the lesson's own does."""
        stage = cast(LessonSettings, state.settings).stage
        if isinstance(request, ApplyCure) and stage != "ask":
            state, stage = state.changed({"stage": "cure"}), "cure"
        finished = only_if(stage == "cure", state.here.section)
        return state.with_part(state[LessonState].with_progress("finished", finished))

    def quiz(self, state: State) -> Quiz | None:
        if not (lesson := lesson_in(state)):
            return None
        question = Question(Prompt("choice", lesson.question, lesson.choices), lesson.answer)
        stage = _STAGES.get(cast(LessonSettings, state.settings).stage)
        reveal, ask_again = Answer(guess=0), GoBack("ask")
        return Quiz(lesson.title, question, stage or "answered", reveal, ask_again)


FEATURE = Lessons()
