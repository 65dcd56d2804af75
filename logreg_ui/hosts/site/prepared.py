"""The screens that are computed at publishing time, and the presses that lead from one to another.

They are all that a visitor can reach by the menu, by links, by Next and by making predictions. So
the course, the lessons and the lectures can be followed before Python has started, or without it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from logreg_ui.app.addresses import Address, address_bar
from logreg_ui.app.clicker import has_yet_to_play
from logreg_ui.app.places import OPENINGS
from logreg_ui.app.record import write_request
from logreg_ui.app.render import drawable
from logreg_ui.app.requests.base import Request
from logreg_ui.app.requests.course import part_in
from logreg_ui.app.requests.lessons import TurnPage, ways_on
from logreg_ui.app.requests.navigation import Go, Open
from logreg_ui.app.screen import Block, Button, Control, Group, Screen
from logreg_ui.app.state import State
from logreg_ui.app.update import arrived, update
from logreg_ui.hosts.conversation import cues, whereabouts
from logreg_ui.hosts.site.screens import as_page
from logreg_ui.lectures.questions import Reply
from logreg_ui.lectures.slide import NO_PICTURE
from logreg_ui.settings.fields import Choice
from logreg_ui.settings.query import VERSION, write
from logreg_ui.settings.site_map import SITE_MAP


class Spot(NamedTuple):
    """All that tells one prepared screen from another."""

    address: Address
    #: The answer that was given to a slide's own question.
    reply: Reply | None
    #: Whether a clicker's next press would play the picture.
    unplayed: bool

    @classmethod
    def of(cls, state: State) -> "Spot":
        talk = state.talk
        reply = talk.replies.get(talk.slide) if talk else None
        return cls(address_bar(state)[0], reply, has_yet_to_play(state))


@dataclass
class Prepared:
    """Screens are numbered as they are found. None depends on the way by which it was found."""

    start: State
    states: list[State] = field(default_factory=list)
    _numbers: dict[Spot, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for page, opening in OPENINGS.items():
            for query in ("", *(f"{opening.key}={name}&v={VERSION}" for name in opening.sections)):
                self.number(self._opened(page, query))

    def menu(self) -> list[dict[str, Any]]:
        return [self._step(self.start, Go(page)) for page in SITE_MAP]

    def pages(self) -> Iterator[dict[str, Any]]:
        """Each screen that has been found, and those that it leads to."""
        for opened in self.states:  # which grows meanwhile
            state, screen = drawable(opened)
            steps = self.steps(state, screen)
            yield as_page(screen, "./") | cues(screen) | whereabouts(state) | {"steps": steps}

    def steps(self, state: State, screen: Screen) -> list[dict[str, Any]]:
        return [self._step(state, request) for request in _ways(state, screen)]

    def links(self, page: str) -> dict[str, tuple[int, int, bool]]:
        """For a query with its names in order: its screen, the step, and whether it plays."""
        links = {}
        for (spot, number), state in zip(self._numbers.items(), self.states, strict=True):
            its_own = page == spot.address.page or (page == NO_PICTURE and state.talk)
            for query in sorted(_spellings(spot.address, state) if its_own else ()):
                opened = self._opened(page, query, returning=False)
                if Spot.of(opened) == spot:
                    links[query] = (number, opened.cue.at, opened.cue.play)
        return links

    def _opened(self, page: str, query: str, returning: bool = True) -> State:
        return arrived(self.start, Open(page, query, returning))

    def number(self, state: State) -> int:
        if (spot := Spot.of(state)) not in self._numbers:
            self._numbers[spot] = len(self.states)
            opened = self._opened(spot.address.page, address_bar(state)[1])
            if opened.talk and spot.reply is not None:
                replies = {opened.talk.slide: spot.reply}
                opened = replace(opened, talk=replace(opened.talk, replies=replies))
            self.states.append(opened if Spot.of(opened) == spot else opened.cued(play=True))
        return self._numbers[spot]

    def _step(self, state: State, request: Request) -> dict[str, Any]:
        """Its cue's id counts from the screen that it leaves."""
        after = update(state, request)
        cue = replace(after.cue, id=after.cue.id - state.cue.id)
        return {"request": write_request(request), "to": self.number(after), "cue": vars(cue)}


def _ways(state: State, screen: Screen) -> list[Request]:
    page, onward = screen.page, [request for _, request in ways_on(state).values()]
    blocks = [*screen.above, *page.main, *page.sidebar, *filter(None, [page.onward])]
    return [*onward, *[TurnPage(1), TurnPage(-1)] * screen.turns, *_leading(blocks)]


def _leading(blocks: Sequence[Block], parts: bool = False) -> Iterator[Request]:
    for block in blocks:
        match block:
            case Group(role, inside):
                yield from _leading(inside, role == "parts")
            case Button(request=request, disabled=False) if request.leads_on:
                yield request
            case Control(kind=Choice(labels)) if parts:
                yield from (replace(block.request, value=key) for key in labels)  # type: ignore[call-arg]


def _spellings(address: Address, state: State) -> set[str]:
    """In full, as the app writes a link; and with no more than it needs, as people do."""
    full = {pair for pair in address.values.items() if pair[0] != "at"}
    short = full - write(state.here.usual, state.here.usual).items()
    part = {("part", name)} if (name := part_in(state)) else set()
    versions = ((), [("v", "1")], [("v", VERSION)])
    queries = [full, full - {("slide", "1")}]
    queries += [short.union(v, named) for v in versions for named in ((), part)]
    return {"", *(urlencode(sorted(query)) for query in queries)}
