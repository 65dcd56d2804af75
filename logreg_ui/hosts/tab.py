"""The connection to a browser tab, which stores the state and has an address bar.

Python's session may end at any time. So each delivery includes what the browser needs to hand the
state to a new one. The browser's end is `js/tab.js`.
"""

from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from cattrs import structure

from logreg_core import DataError
from logreg_ui.app.update import after_page_load, update
from logreg_ui.hosts.connection import Connection
from logreg_ui.hosts.stored_state import Entry, StoredState
from logreg_ui.lectures.file_requests import SyncLecture
from logreg_ui.lectures.state import my_lecture
from logreg_ui.requests.interface import Stop
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.hooks import address_bar
from logreg_ui.state import navigation
from logreg_ui.state.parts import PARTS
from logreg_ui.state.places import Place
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim


@dataclass(frozen=True)
class Handover:
    parts: list[Entry]
    #: The last request that those parts take in, and the widgets that are drawn from them.
    acknowledged: int
    widgets: dict[str, int]
    #: From a page that has just loaded: its address, and the lecture that the browser keeps.
    address: Open | None = None
    lecture: str = ""
    #: What has been done in any tab, as `_progress` gives it.
    progress: dict[str, list[str]] = field(default_factory=dict)
    #: The addresses that the tab showed before that one, while Python was starting.
    visited: list[Open] = field(default_factory=list)
    #: Of the encoding of the entries.
    version: int = 3
    #: The parts were copied from a tab that may still be open.
    duplicate: bool = False


@dataclass
class TabConnection(Connection):
    #: Where the browser reaches the app, whatever proxy is in between.
    base: str = ""
    _stored: StoredState = field(default_factory=StoredState)
    #: Only a lecture that was changed here may replace the one that all tabs share.
    _wrote_lecture: bool = False
    #: The last state that was delivered, and whether work has begun since and not ended.
    _delivered: State | None = None
    _working: bool = False

    def accept(self, tab: str, posted: dict[str, Any]) -> None:
        """A new tab is answered once it has handed over its state."""
        if tab != self.tab and posted.get("handover"):
            self.take_over(tab, structure(posted["handover"], Handover))

    def on_new_post(self, posted: dict[str, Any]) -> None:
        self.base = structure(posted.get("base", self.base), str)
        self._stored.forget(structure(posted.get("lacks", []), list[str]))

    def restore(self, state: State, duplicate: bool) -> State:
        """Fill in the fields that the host supplies."""
        return state

    def take_over(self, tab: str, handover: Handover) -> None:
        problems = []
        try:
            state = self._stored.restore(handover.parts, handover.version)
        except (DataError, ValueError) as refusal:
            state, problems = self.state, [verbatim(str(refusal))]
        earlier, state = state.ui.notices, self.restore(state, handover.duplicate)
        problems += state.ui.notices[len(earlier) :]
        if handover.address:
            state = _with_progress(state, handover.progress)
            state = update(state, SyncLecture(handover.lecture)) if handover.lecture else state
            mine = my_lecture(state)
            state = reduce(after_page_load, [*handover.visited, handover.address], state)
            self._wrote_lecture = my_lecture(state) is not mine
        self.state, self.tab = state.with_notice(*problems), tab
        self._received = {tab: handover.acknowledged}

    def apply(self, number: int, request: Request) -> None:
        mine = my_lecture(self.state)
        super().apply(number, request)
        if my_lecture(self.state) is not mine:
            theirs = request.text if isinstance(request, SyncLecture) else None
            self._wrote_lecture = my_lecture(self.state).to_json(None) != theirs

    def apply_queue(self) -> Request | None:
        stopped = self._working and any(isinstance(each, Stop) for _, each in self.queue)
        self._working = True
        if not stopped:
            return super().apply_queue()
        self.give_up("You stopped the computation")
        return None

    def give_up(self, cause: str) -> None:
        """Go back to the last state that was delivered. Every request since counts as answered."""
        back, shown = self._delivered, "the picture from before"
        if back and back.ui.preview:
            back, shown = back.updated(Interface, interrupted=True), "only part of the result"
        elif back is None:  # it was the link that the page opened with
            drawn = self.state.navigation.last_drawn
            before = drawn if drawn != self.state.here else None
            shown = shown if before else "the playground as it usually opens"
            back = navigation.go_to(self.state, before or Place.opening(""))
        self.state = back.updated(Interface, notices=(f"{cause}, so this is {shown}.",))
        numbers = [number for number, _ in self._post.requests] if self._post else []
        self._received[self.tab] = max([self.acknowledged, *numbers])
        self.queue.clear()

    def delivery(self, screen: Screen) -> dict[str, Any]:
        delivery = super().delivery(screen)
        preview = self.state.ui.preview or self._provisional
        self._delivered, self._working = self.state.updated(Interface, preview=preview), False
        return delivery

    def acknowledgement(self) -> dict[str, Any]:
        """With the state's address; and its entries, without which a reload would not find it."""
        keys, texts = self._stored.changes(self.state) if self.tab else ({}, {})
        rewritten = self._wrote_lecture and keys.get("lectures.mine") in texts
        lecture = my_lecture(self.state).to_json(None) if rewritten else None
        stored = {
            "keys": keys,
            "texts": texts,
            "lecture": lecture,
            "progress": _progress(self.state),
        }
        return super().acknowledgement() | address_fields(self.state) | {"stored": stored}


def _progress(state: State) -> dict[str, list[str]]:
    return {
        f"{kind.name}.{name}": list(getattr(state[kind], name))
        for kind in PARTS.values()
        for name in kind.progress
    }


def _with_progress(state: State, done: dict[str, list[str]]) -> State:
    for kind in PARTS.values():
        for name in kind.progress:
            state = state.with_part(
                state[kind].with_progress(name, done.get(f"{kind.name}.{name}", ()))
            )
    return state


def address_fields(state: State) -> dict[str, Any]:
    address, full = address_bar(state)
    return {"page": address.page, "query": address.query, "full": full}
