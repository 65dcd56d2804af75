"""Python's copy of a tab's state, and its conversation with the browser.

The browser posts numbered requests, again and again until a delivery acknowledges them. With each
delivery goes what it needs to hand the state to a new session, which `js/connection.js` keeps.
"""

import base64
from collections import deque
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from cattrs import BaseValidationError, structure

from logreg_core import DataError
from logreg_ui.app.ahead import is_dear
from logreg_ui.app.downloads import download
from logreg_ui.app.render import drawable
from logreg_ui.app.update import arrived, update
from logreg_ui.hosts.kept_state import Kept, Part
from logreg_ui.lectures.edit_requests import TakeUpLecture
from logreg_ui.lectures.state import my_lecture
from logreg_ui.requests.interface import Download
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.hooks import address_bar
from logreg_ui.state import record
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim
from logreg_ui.verdicts import needs_a_cure


@dataclass(frozen=True)
class Handover:
    parts: list[Part]
    #: The last request that those parts take in, and the widgets that are drawn from them.
    acknowledged: int
    widgets: dict[str, int]
    #: From a page that has just loaded: its address, and the lecture that the browser keeps.
    address: Open | None = None
    lecture: str = ""
    #: The addresses that the tab showed before that one, while Python was starting.
    visited: list[Open] = field(default_factory=list)
    #: Of the format of the parts.
    version: int = 3
    #: The parts were copied from a tab that may still be open.
    duplicate: bool = False


@dataclass(frozen=True)
class Post:
    tab: str
    number: int
    #: Where the browser reaches the app, whatever proxy is in between.
    base: str
    requests: list[tuple[int, Any]]
    #: The keys of parts that went astray, and the last file that arrived.
    lacks: list[str]
    saved: int
    handover: Handover | None = None


@dataclass
class Conversation:
    state: State = field(default_factory=State)
    tab: str | None = None
    base: str = ""
    #: A request leaves the queue once it is applied, so a run that is stopped loses none.
    queue: deque[tuple[int, Request]] = field(default_factory=deque)
    _kept: Kept = field(default_factory=Kept)
    _post: Post | None = None
    _heard: int = 0
    _dear: bool = False
    _provisional: bool = False
    #: Only a lecture that was changed here may replace the one that all tabs share.
    _wrote_lecture: bool = False
    _files: list[tuple[int, str, str]] = field(default_factory=list)

    def hear(self, posted: dict[str, Any] | None) -> None:
        if not posted:
            return
        try:
            post = structure(posted, Post)
        except BaseValidationError:
            self.state = self.state.told("The page asked for something unknown. Reload it.")
            return
        if post.tab != self.tab and post.handover:
            self.take_over(post.tab, post.handover)
        if post.tab == self.tab and not (self._post and self._post.number >= post.number):
            self._post, self.base = replace(post, handover=None), post.base
            self._kept.forget(post.lacks)
            self._files = [file for file in self._files if file[0] > post.saved]

    def restore(self, state: State, duplicate: bool) -> State:
        """Fill in the fields that the host supplies."""
        return state

    def take_over(self, tab: str, handover: Handover) -> None:
        problems = []
        try:
            state = self._kept.take_back(handover.parts, handover.version)
        except (DataError, ValueError) as refusal:
            state, problems = self.state, [verbatim(str(refusal))]
        state = (
            self.restore(state.updated(Interface, notices=()), handover.duplicate)
            if handover.address
            else self.restore(state, False)
        )
        problems += state.ui.notices
        if handover.address:
            state = update(state, TakeUpLecture(handover.lecture)) if handover.lecture else state
            mine = my_lecture(state)
            state = reduce(arrived, [*handover.visited, handover.address], state)
            self._wrote_lecture = my_lecture(state) is not mine
        self.state, self.tab, self._heard = state.told(*problems), tab, handover.acknowledged

    def answer(self) -> Request | None:
        """Gives the last request."""
        for number, stored in self._post.requests if self._post else ():
            if number > self._heard:
                self._heard = number
                try:
                    self.queue.append((number, record.read_request(stored)))
                except DataError as refusal:
                    self.state = self.state.told(verbatim(str(refusal)))
        last = None
        while self.queue:
            self._apply(*self.queue[0])
            _, last = self.queue.popleft()
        return last

    def go_back_to(self, state: State) -> None:
        """Whatever has been asked for since counts as answered."""
        posted = self._post.requests if self._post else []
        self.state, self._heard = state, max([self._heard, *(number for number, _ in posted)])
        self.queue.clear()

    def _apply(self, number: int, request: Request) -> None:
        self.state, mine = update(self.state, request), my_lecture(self.state)
        if my_lecture(self.state) is not mine:
            theirs = request.text if isinstance(request, TakeUpLecture) else None
            self._wrote_lecture = my_lecture(self.state).to_json(None) != theirs
        if isinstance(request, Download):
            try:
                content = base64.b64encode(download(self.state, request.name)).decode()
                self._files.append((number, request.name, content))
            except DataError as refusal:
                self.state = self.state.updated(Interface, toast=verbatim(str(refusal)))

    def screen(self, answering: bool) -> Screen:
        """Cures for dear runs are slow to find, so the first answer to a change has none."""
        dragging, hurry = self.state.ui.preview, answering and self._dear
        state, screen = drawable(self.state.updated(Interface, preview=dragging or hurry))
        self.state, runs = state.updated(Interface, preview=dragging), screen.page.runs
        self._dear = is_dear(screen)
        self._provisional = bool(hurry and runs and any(map(needs_a_cure, runs.fits)))
        return screen

    def destination(self) -> dict[str, Any]:
        """The state's address; and its parts, without which a reload there would not find it."""
        keys, texts = self._kept.news(self.state) if self.tab else ({}, {})
        rewritten = self._wrote_lecture and keys.get("lectures.mine") in texts
        lecture = my_lecture(self.state).to_json(None) if rewritten else None
        return whereabouts(self.state) | {
            "tab": self.tab,
            "acknowledged": self._heard,
            "kept": {"keys": keys, "texts": texts, "lecture": lecture},
        }

    def delivery(self, screen: Screen) -> dict[str, Any]:
        self.state = self.state.updated(Interface, toast="")
        drawn = {"whole": not self._provisional, "files": self._files}
        return self.destination() | cues(screen) | drawn


def whereabouts(state: State) -> dict[str, Any]:
    address, full = address_bar(state)
    return {"page": address.page, "query": address.query, "full": full}


def cues(screen: Screen) -> dict[str, Any]:
    """What the player and the keys need to know, beside the scene."""
    return {"cue": vars(screen.cue), "undo": screen.undo, "turns": screen.turns}
