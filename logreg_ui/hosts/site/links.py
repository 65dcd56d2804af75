"""The buttons that only lead to another address. The site follows them while Python is starting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from logreg_ui.app.update import update
from logreg_ui.hosts.tab import address_fields
from logreg_ui.lectures.presenting import has_yet_to_play
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.screen.blocks import Block, Button, Control, Group, Prose, Screen
from logreg_ui.screen.feature import PAGES
from logreg_ui.screen.hooks import page_steps
from logreg_ui.settings.fields import Choice
from logreg_ui.state import navigation
from logreg_ui.state.places import Place
from logreg_ui.state.record import write_request
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State


def targets(state: State, screen: Screen) -> list[tuple[Request, State]]:
    """Each such request on the screen, and its result. A clicker has already played the picture."""
    page, onward = screen.page, [request for _, request in page_steps(state).values()]
    blocks = [*screen.above, *page.main, *page.sidebar, *filter(None, [page.onward])]
    requests = [*onward, *[TurnPage(1), TurnPage(-1)] * screen.turns, *_navigating(blocks)]
    played = state.updated(Interface, cue=replace(state.ui.cue, play=True))
    return [(request, update(played, request)) for request in dict.fromkeys(requests)]


def _navigating(blocks: Sequence[Block], parts: bool = False) -> Iterator[Request]:
    for block in blocks:
        match block:
            case Group(role, inside):
                yield from _navigating(inside, role == "parts")
            case Button(request=request, disabled=False) if request.is_navigation:
                yield request
            case Prose(_, links):
                yield from _navigating(links)
            case Control(kind=Choice(labels)) if parts:
                yield from (replace(block.request, value=key) for key in labels)  # type: ignore[call-arg]


def link_table(state: State, results: Sequence[tuple[Request, State]]) -> dict[str, Any]:
    """What `js/navigation.js` needs to know of a screen, given its `targets`."""
    links = [link(state, request, after) for request, after in results]
    return destination(state) | {"links": links, "playsFirst": has_yet_to_play(state)}


def link(state: State, request: Request, after: State) -> dict[str, Any]:
    """With no cue, playback stays as it is."""
    cue = vars(after.ui.cue) if after.ui.cue.id != state.ui.cue.id else None
    return destination(after) | {"request": write_request(request), "cue": cue}


def destination(state: State) -> dict[str, Any]:
    """A slide has no place, since it changes none of the user's own settings."""
    return address_fields(state) | {"place": None if state.sandbox else state.here.name}


def changed_places(state: State) -> list[dict[str, Any]]:
    """Those that no longer open as usual, to which a prepared screen's links would be wrong."""
    state = navigation.without_sandbox(state)
    sections = {(place.page, place.section) for place in state.places.values()}
    places = (
        navigation.last_visited(state, *each) for each in sections | {(page, "") for page in PAGES}
    )
    return [
        destination(State(here=place))
        for place in sorted(places, key=lambda place: place.name)
        if place != Place.opening(place.page, place.section)
    ]
