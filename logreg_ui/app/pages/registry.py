"""Every page that a slide can show, by its part of the address."""

from collections.abc import Callable

from logreg_ui.app.pages import course, data, home, lessons, models
from logreg_ui.app.screen import Page
from logreg_ui.app.state import State

PICTURE_PAGES: dict[str, Callable[[State], Page]] = {
    "": home.home_page,
    "lessons": lessons.lessons_page,
    "data": data.data_page,
    "score": course.score_page,
    "likelihood": course.likelihood_page,
    "step": course.step_page,
    "softmax": models.softmax_page,
    "generative": course.generative_page,
    "beyond": models.beyond_page,
}
