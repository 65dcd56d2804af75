"""The question on screen: a slide's own, or else a lesson's prediction."""

from logreg_ui.app.state import State
from logreg_ui.lectures.questions import Question, prediction
from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.lesson import Lesson, LessonSettings


def lesson_in(state: State) -> Lesson | None:
    return LESSONS.get(state.here.section) if state.here.page == "lessons" else None


def own_question(state: State) -> Question | None:
    """None while the slide's picture is being changed."""
    shown = state.slide and state.talk and state.talk.mode != "edit"
    return state.slide.question if state.slide and shown else None


def question_on_screen(state: State) -> Question | None:
    """Its `prompt` is the part that may be handed out."""
    lesson = lesson_in(state)
    return own_question(state) or (prediction(lesson) if lesson else None)


def awaits_answer(state: State) -> bool:
    """Whether there is a question on screen, and nothing there has given its answer away yet."""
    if own_question(state) and state.talk:
        return state.talk.slide not in state.talk.replies
    return isinstance(state.settings, LessonSettings) and state.settings.stage == "ask"
