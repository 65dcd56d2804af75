"""The front page: a card for each lesson, in the order that we suggest."""

from functools import cache

from logreg_ui.controls.common import link
from logreg_ui.experiment import Experiment
from logreg_ui.lessons import LESSONS, in_order
from logreg_ui.lessons.lesson import CAUSES, Lesson
from logreg_ui.lessons.state import LessonState
from logreg_ui.screen.blocks import Block, Drawing, Group, Page, Text, only_if
from logreg_ui.state.state import State


def gallery_page(state: State) -> Page:
    waiting = [
        lesson for lesson in in_order() if str(lesson.number) not in state[LessonState].finished
    ]
    marks = {lesson.number: "" for lesson in waiting}
    if waiting:
        marks[waiting[0].number] = (
            f":blue[{'Up next' if state[LessonState].finished else 'Start here'}]"
        )
    shelves: list[Block] = []
    for cause, heading in CAUSES.items():
        lessons = [lesson for lesson in in_order() if lesson.cause == cause]
        shelves.append(Text(heading, "heading"))
        shelves += [_card(each, marks.get(each.number, ":green[✓ Finished]")) for each in lessons]
    about = "Predict what will happen, watch it, see the cause, and then undo it."
    count = f" **{len(LESSONS) - len(waiting)} of {len(LESSONS)}** finished."
    top = [
        Text("Failure lessons", "title"),
        Text(about + count * bool(state[LessonState].finished)),
    ]
    return Page([Group("page-header", top), Group("gallery", shelves)])


def _card(lesson: Lesson, mark: str) -> Group:
    key = str(lesson.number)
    blocks: list[Block] = [
        Drawing(lesson_thumbnail(key)),
        link(lesson.title, "lessons", key),
        Text(lesson.teaser or lesson.question),
        *only_if(mark, Text(mark, "caption")),
    ]
    return Group("tight", blocks)


@cache
def lesson_thumbnail(key: str) -> str:
    lesson = LESSONS[key]
    canvas = lesson.thumbnail(Experiment(lesson.settings))
    if lesson.emblem:
        x, y = canvas.cells.mean(axis=0)
        canvas.label(x, y, lesson.emblem, size=24)
    return canvas.svg
