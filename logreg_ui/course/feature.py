"""The course's chapters, in the order of the menu."""

from collections.abc import Callable

from logreg_ui.course import beyond, generative, likelihood, score, softmax, step
from logreg_ui.course.model_pages import beyond_page, softmax_page
from logreg_ui.course.pages import generative_page, likelihood_page, score_page, step_page
from logreg_ui.course.requests import course_steps
from logreg_ui.screen.blocks import Page
from logreg_ui.screen.feature import Feature, PageDefinition
from logreg_ui.state.places import Opening
from logreg_ui.state.state import State


def _chapter(
    path: str, name: str, opening: Opening, build: Callable[[State], Page]
) -> PageDefinition:
    return PageDefinition(path, name, "The course", opening, build, course_steps)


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


FEATURE = Course()
