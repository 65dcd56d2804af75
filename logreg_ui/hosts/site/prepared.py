"""The screens that are computed at publishing time: one for each address that links lead to.

So the course, the lessons and the lectures can be followed without Python.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from logreg_ui.app.render import render_or_fall_back
from logreg_ui.app.update import after_page_load, update
from logreg_ui.course.requests import part_in
from logreg_ui.hosts.site.links import link, link_table, targets
from logreg_ui.hosts.site.worker import site_routes
from logreg_ui.lectures.slide import NO_PICTURE
from logreg_ui.requests.navigation import Go, Open
from logreg_ui.screen.feature import PAGES
from logreg_ui.screen.hooks import address_bar
from logreg_ui.settings.query import VERSION, write
from logreg_ui.state.addresses import Address
from logreg_ui.state.places import OPENINGS
from logreg_ui.state.state import State
from logreg_ui.web.screens import picture, screen_html


@dataclass
class Prepared:
    """Screens are numbered as they are found. Each is what its address opens in a new tab."""

    start: State
    states: list[State] = field(default_factory=list)
    _numbers: dict[Address, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for page, opening in OPENINGS.items():
            for query in ("", *(f"{opening.key}={name}&v={VERSION}" for name in opening.sections)):
                self._add(self._opened(page, query))

    def menu(self) -> list[dict[str, Any]]:
        return [link(self.start, Go(page), update(self.start, Go(page))) for page in PAGES]

    def pages(self) -> Iterator[dict[str, Any]]:
        """Each screen that has been found, and those that it leads to."""
        for opened in self.states:  # which grows meanwhile
            state, screen = render_or_fall_back(opened)
            results = targets(state, screen)
            for _, after in results:
                self._add(after)
            html = {"html": screen_html(screen, site_routes("./"))}
            yield picture(screen) | html | link_table(state, results)

    def index(self, page: str) -> dict[str, tuple[int, int, bool]]:
        """For a query with its names in order: its screen, the step, and whether it plays."""
        index = {}
        for (address, number), state in zip(self._numbers.items(), self.states, strict=True):
            its_own = page == address.page or (page == NO_PICTURE and state.sandbox)
            for query in sorted(_spellings(address, state) if its_own else ()):
                opened = self._opened(page, query, returning=False)
                if address_bar(opened)[0] == address:
                    index[query] = (number, opened.ui.cue.at, opened.ui.cue.play)
        return index

    def _opened(self, page: str, query: str, returning: bool = True) -> State:
        return after_page_load(self.start, Open(page, query, returning))

    def _add(self, state: State) -> None:
        address, full = address_bar(state)
        if address not in self._numbers:
            self._numbers[address] = len(self.states)
            self.states.append(self._opened(address.page, full))


def _spellings(address: Address, state: State) -> set[str]:
    """In full, as the app writes a link; and with no more than it needs, as people do."""
    full = {pair for pair in address.values.items() if pair[0] != "at"}
    short = full - write(state.here.usual, state.here.usual).items()
    part = {("part", name)} if (name := part_in(state)) else set()
    versions = ((), *([("v", str(number + 1))] for number in range(int(VERSION))))
    queries = [full, full - {("slide", "1")}, short - {("slide", "1")}]
    queries += [short.union(v, named) for v in versions for named in ((), part)]
    return {"", *(urlencode(sorted(query)) for query in queries)}
