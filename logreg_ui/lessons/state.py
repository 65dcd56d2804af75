"""The lessons' part of the state."""

from dataclasses import dataclass

from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.lesson import Lesson
from logreg_ui.state.parts import Part
from logreg_ui.state.state import State


@dataclass(frozen=True)
class LessonState(Part):
    name = "lessons"
    progress = ("finished",)

    #: The numbers of the lessons that have been followed to their fix.
    finished: tuple[str, ...] = ()


def lesson_in(state: State) -> Lesson | None:
    return LESSONS.get(state.here.section) if state.here.page == "lessons" else None
