"""A chapter as one article. The part that the settings name is its live figure."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_ui.controls.common import link
from logreg_ui.course.chapters import Chapter, Exercise, Figure, chapter, prose
from logreg_ui.course.outline import OUTLINE
from logreg_ui.course.requests import MarkSolved, ShowPart, part_in
from logreg_ui.course.state import CourseState
from logreg_ui.screen.blocks import Block, Button, Group, Page, Text, only_if
from logreg_ui.settings.changes import differences
from logreg_ui.state.exercises import exercise_terms
from logreg_ui.state.places import Place
from logreg_ui.state.state import State
from logreg_ui.style.words import slug

#: The anchor that a page opens at.
LANDING = "landing"


def is_article(state: State) -> bool:
    """A slide, an exercise and the user's own points have the figure alone."""
    own_purpose = (
        state.sandbox or state.settings.own or any(exercise_terms(state.settings).values())
    )
    return state.here.page in OUTLINE and not own_purpose


def as_article(state: State, page: Page) -> Page:
    if not is_article(state):
        return page
    path, s = state.here.page, state.settings
    text = chapter(path, s.labels)
    at_the_top = differences(s, Place.opening(path).settings).keys() <= {"labels"}
    blocks: list[Block] = []
    exercises = 0
    for each in text.body:
        if isinstance(each, Figure) and each.part == part_in(state):
            blocks.append(Group("figure", page.main, anchor="" if at_the_top else LANDING))
        elif isinstance(each, Figure):
            show = Button(f"Show: {OUTLINE[path][each.part].name}", ShowPart(path, each.part))
            blocks.append(Group("figure", [Group("waiting", [show])]))
        elif isinstance(each, Exercise):
            exercises += 1
            blocks.append(_exercise(state, each, f"{path}/{exercises}"))
        else:
            blocks.append(each)
    opening, *rest = blocks
    whole = [Text(text.title, "title"), opening, _contents(state, text), *rest, *_onward(path)]
    return replace(page, main=[Group("article", whole, anchor=LANDING if at_the_top else "")])


def _contents(state: State, text: Chapter) -> Group:
    items = (f"1. [{each}]({state.here.page}#{slug(each)})" for each in text.headings)
    return Group("contents", [prose("\n".join(items), state.settings.notation)])


def _exercise(state: State, exercise: Exercise, name: str) -> Group:
    solved = name in state[CourseState].solved
    mark = Button("✓ Solved" if solved else "Mark as solved", MarkSolved(name), disabled=solved)
    return Group("exercise", [exercise.question, exercise.solution, Group("row", [mark])])


def _onward(path: str) -> Sequence[Block]:
    later = list(OUTLINE)[list(OUTLINE).index(path) + 1 :]
    ways = [link(f"Continue: {chapter(each, 'pm').title} →", each) for each in later[:1]]
    return [Group("row", [*ways, *only_if(not later, link("The failure lessons →", "lessons"))])]
