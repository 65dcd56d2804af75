"""What one feature may ask of all the others, without importing any."""

from urllib.parse import urlencode

from logreg_ui.screen.blocks import Button, Page
from logreg_ui.screen.feature import FEATURES, PAGES, Feature, Steps
from logreg_ui.screen.questions import Quiz
from logreg_ui.state.addresses import Address, shortened
from logreg_ui.state.state import State


def active_features(state: State) -> list[Feature]:
    return [feature for feature in FEATURES.values() if feature.is_active(state)]


def build_page(state: State) -> Page:
    """Before any feature has decorated it."""
    return PAGES[state.here.page].build(state)


def page_steps(state: State) -> Steps:
    return PAGES[state.here.page].steps(state)


def quiz(state: State) -> Quiz | None:
    """A slide's own question hides that of the lesson on it."""
    found = (feature.quiz(state) for feature in reversed(active_features(state)))
    return next(filter(None, found), None)


def awaits_answer(state: State) -> bool:
    return (asked := quiz(state)) is not None and asked.stage == "asking"


def has_audience(state: State) -> bool:
    return any(feature.has_audience(state) for feature in active_features(state))


def picture_buttons(state: State, title: str) -> list[Button]:
    return [each for feature in FEATURES.values() for each in feature.picture_buttons(state, title)]


def presenter_buttons(state: State) -> list[Button]:
    return [each for feature in FEATURES.values() for each in feature.presenter_buttons(state)]


def address_bar(state: State) -> tuple[Address, str]:
    """The address to show, and its query in full. The browser adds where playback stands."""
    place = state.here.changed({"at": 0, "speed": "1"})
    own = (feature.address(state, place) for feature in active_features(state))
    query = place.query
    return next(filter(None, own), None) or (shortened(place.page, query), urlencode(query))
