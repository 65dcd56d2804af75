"""The course's chapters, in the order of the menu."""

from collections.abc import Callable
from dataclasses import replace

from logreg_ui.course import beyond, generative, likelihood, score, softmax, step
from logreg_ui.course.article import as_article, is_article
from logreg_ui.course.model_pages import beyond_page, softmax_page
from logreg_ui.course.outline import ORDER, OUTLINE
from logreg_ui.course.pages import generative_page, likelihood_page, score_page, step_page
from logreg_ui.course.requests import ShowPart, course_steps, part_in
from logreg_ui.course.state import CourseState
from logreg_ui.requests.navigation import Go
from logreg_ui.screen.blocks import Button, Page, only_if
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.state.places import Opening
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


def _chapter(
    path: str, name: str, opening: Opening, build: Callable[[State], Page]
) -> PageDefinition:
    return PageDefinition(
        path, name, "The course", opening, lambda at: as_article(at, build(at)), course_steps
    )


class Course(Feature):
    pages = (
        _chapter("score", "1 The sigmoid", Opening(score.DEFAULTS), score_page),
        _chapter("likelihood", "2 The losses", Opening(likelihood.DEFAULTS), likelihood_page),
        _chapter("step", "3 Training", Opening(step.DEFAULTS), step_page),
        _chapter("softmax", "4 Softmax", Opening(softmax.DEFAULTS), softmax_page),
        _chapter("generative", "5 Generative", Opening(generative.DEFAULTS), generative_page),
        _chapter(
            "beyond",
            "6 Nonlinear",
            Opening(beyond.DEFAULTS, "part", beyond.OPENINGS),
            beyond_page,
        ),
    )

    def is_active(self, state: State) -> bool:
        return state.here.page in OUTLINE or (
            state.here.page == "" and bool(state[CourseState].read)
        )

    def after_request(self, state: State, request: Request) -> State:
        reached = only_if(is_article(state), f"{state.here.page}/{part_in(state)}")
        return state.with_part(state[CourseState].with_progress("read", reached))

    def decorate(self, state: State, page: Page) -> Page:
        """The playground's way into the course leads to the furthest figure that was reached."""
        read = [each for each in ORDER if "/".join(each) in state[CourseState].read]
        if not (read and page.onward and page.onward.request == Go(ORDER[0][0])):
            return page
        chapter = list(OUTLINE).index(read[-1][0]) + 1
        return replace(page, onward=Button(f"Continue chapter {chapter}", ShowPart(*read[-1])))


FEATURE = Course()
