"""The buttons that only lead to another address. The site follows them while Python is starting."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from logreg_ui.app import moves
from logreg_ui.app.clicker import has_yet_to_play
from logreg_ui.app.places import Place
from logreg_ui.app.record import write_request
from logreg_ui.app.requests.base import Request
from logreg_ui.app.requests.lessons import TurnPage, ways_on
from logreg_ui.app.screen import Block, Button, Control, Group, Screen
from logreg_ui.app.state import State
from logreg_ui.app.update import update
from logreg_ui.hosts.conversation import whereabouts
from logreg_ui.settings.fields import Choice
from logreg_ui.settings.site_map import SITE_MAP


def targets(state: State, screen: Screen) -> list[tuple[Request, State]]:
    """Each such request on the screen, and its result. A clicker has already played the picture."""
    page, onward = screen.page, [request for _, request in ways_on(state).values()]
    blocks = [*screen.above, *page.main, *page.sidebar, *filter(None, [page.onward])]
    requests = [*onward, *[TurnPage(1), TurnPage(-1)] * screen.turns, *_navigating(blocks)]
    played = replace(state, cue=replace(state.cue, play=True))
    return [(request, update(played, request)) for request in dict.fromkeys(requests)]


def _navigating(blocks: Sequence[Block], parts: bool = False) -> Iterator[Request]:
    for block in blocks:
        match block:
            case Group(role, inside):
                yield from _navigating(inside, role == "parts")
            case Button(request=request, disabled=False) if request.leads_on:
                yield request
            case Control(kind=Choice(labels)) if parts:
                yield from (replace(block.request, value=key) for key in labels)  # type: ignore[call-arg]


def navigation(state: State, results: Sequence[tuple[Request, State]]) -> dict[str, Any]:
    """What `js/navigation.js` needs to know of a screen, given its `targets`."""
    links = [link(state, request, after) for request, after in results]
    return destination(state) | {"links": links, "playsFirst": has_yet_to_play(state)}


def link(state: State, request: Request, after: State) -> dict[str, Any]:
    """With no cue, playback stays as it is."""
    cue = vars(after.cue) if after.cue.id != state.cue.id else None
    return destination(after) | {"request": write_request(request), "cue": cue}


def destination(state: State) -> dict[str, Any]:
    """A slide has no place, since it changes none of the user's own settings."""
    return whereabouts(state) | {"place": None if state.talk else state.here.name}


def changed_places(state: State) -> list[dict[str, Any]]:
    """Those that no longer open as usual, to which a prepared screen's links would be wrong."""
    state = moves.off_stage(state)
    sections = {(place.page, place.section) for place in state.places.values()}
    places = (moves.as_left(state, *each) for each in sections | {(page, "") for page in SITE_MAP})
    return [
        destination(State(here=place))
        for place in sorted(places, key=lambda place: place.name)
        if place != Place.opening(place.page, place.section)
    ]
