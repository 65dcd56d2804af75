"""Python, once it has started, must end where the prepared screens' links have led."""

import random
from functools import reduce

import pytest

from logreg_ui.app.render import render_or_fall_back
from logreg_ui.app.update import after_page_load
from logreg_ui.hosts.site.links import changed_places, targets
from logreg_ui.hosts.site.worker import published, site_routes
from logreg_ui.lessons.state import LessonState
from logreg_ui.requests.navigation import Go, Open
from logreg_ui.screen.hooks import address_bar
from logreg_ui.state.state import State
from logreg_ui.web.screens import picture, screen_html
from tests.app.visitor import Visitor

START = published(State(), [])


def opening(state):
    address, full = address_bar(state)
    return Open(address.page, f"{full}&at={state.ui.cue.at}", returning=True)


def shown(state):
    screen = render_or_fall_back(state)[1]
    scene = picture(screen)["scene"]
    return screen_html(screen, site_routes("./"))["main"], scene and scene["id"]


def walk(first, rng, presses):
    """The addresses that random links lead through. Each screen knows only its own address."""
    visited = [first]
    for _ in range(presses):
        links = targets(*render_or_fall_back(after_page_load(START, visited[-1])))
        _, after = rng.choice([link for link in links if not isinstance(link[0], Go)])
        visited.append(opening(after))
        assert shown(after_page_load(START, visited[-1])) == shown(after)
    return visited


@pytest.mark.parametrize(
    "first",
    [
        Open("lecture", "lecture=newton&mode=give"),
        Open("lecture", "lecture=squared-loss&mode=read"),
        Open("lessons", "lesson=2&v=3"),
        Open("score", ""),
    ],
    ids=lambda first: f"{first.page}?{first.query}",
)
def test_any_walk_ends_on_the_screen_of_its_last_address(first):
    visited = walk(first, random.Random(1), 20)
    assert len(set(visited)) > 3
    assert shown(reduce(after_page_load, visited, START)) == shown(
        after_page_load(START, visited[-1])
    )


def test_addresses_alone_keep_a_lessons_progress_and_the_other_pages_settings():
    mine = Visitor("?v=3&seed=77").do(Go("lessons"))
    lesson = Visitor("lessons?v=3&lesson=5").press("Never", "Explain", "Now add an L2 penalty")
    state = reduce(after_page_load, [opening(lesson.state), Open("score", "")], mine.state)
    assert state[LessonState].finished == ("5",)
    assert state.places["/"].settings.seed == 77
    assert [place["page"] for place in changed_places(state)] == ["", "lessons"]
