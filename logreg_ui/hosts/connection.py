"""The protocol of all three hosts. The browser's end is `js/connection.js`.

A client posts numbered requests, and repeats them until a delivery acknowledges them. Python
applies each once, and answers with a delivery: the whole screen, and any files to be saved.
"""

import base64
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from cattrs import BaseValidationError, structure

from logreg_core import DataError
from logreg_ui.app.downloads import download
from logreg_ui.app.render import render_or_fall_back
from logreg_ui.app.update import update
from logreg_ui.experiment.runs import Experiment
from logreg_ui.requests.interface import Download
from logreg_ui.screen.blocks import Screen
from logreg_ui.state import record
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim
from logreg_ui.verdicts.cures import needs_a_cure
from logreg_ui.web.routes import RELATIVE, Routes
from logreg_ui.web.screens import link_on, picture, screen_html

CHEAP_SECONDS = 0.03


@dataclass(frozen=True)
class Post:
    #: Names the client: a browser tab, or one view of a notebook's widget.
    tab: str
    number: int
    requests: list[tuple[int, Any]]
    #: The request whose file was the last to arrive.
    saved: int = 0


def is_expensive(screen: Screen) -> bool:
    """Whether its runs are slow to train, or to fix, as those of a curved boundary are."""
    if (runs := screen.page.runs) is None:
        return False
    many = runs.settings.trains_many_models
    return many or runs.seconds > CHEAP_SECONDS or not runs.architecture.straight


def _preview_omits_something(e: Experiment) -> bool:
    return e.settings.trains_many_models or any(map(needs_a_cure, e.fits))


@dataclass
class Connection:
    state: State = field(default_factory=State)
    #: The client that is being answered.
    tab: str | None = None
    #: A request leaves the queue once it is applied, so work that is cancelled loses none.
    queue: deque[tuple[int, Request]] = field(default_factory=deque)
    _post: Post | None = None
    #: The number of each client's last request.
    _received: dict[str | None, int] = field(default_factory=dict)
    _files: list[tuple[int, str, str]] = field(default_factory=list)
    _expensive: bool = False
    _provisional: bool = False

    @property
    def routes(self) -> Routes:
        return RELATIVE

    def receive(self, posted: dict[str, Any] | None) -> None:
        if not posted:
            return
        try:
            post = structure(posted, Post)
            self.accept(post.tab, posted)
        except BaseValidationError:
            self.state = self.state.with_notice("The page asked for something unknown. Reload it.")
            return
        last = self._post if self._post and self._post.tab == post.tab else None
        if post.tab == self.tab and not (last and last.number >= post.number):
            self._files = [file for file in self._files if last and file[0] > post.saved]
            self._post = post
            self.on_new_post(posted)

    def accept(self, tab: str, posted: dict[str, Any]) -> None:
        """Decide whether to answer this client, by setting `self.tab`."""
        self.tab = tab

    def on_new_post(self, posted: dict[str, Any]) -> None:
        """For a host whose posts have further fields."""

    def answer(self) -> Request | None:
        """Apply the requests that are new, and give the last."""
        for number, stored in self._post.requests if self._post else ():
            if number > self._received.get(self.tab, 0):
                self._received[self.tab] = number
                try:
                    self.queue.append((number, record.read_request(stored)))
                except DataError as refusal:
                    self.state = self.state.with_notice(verbatim(str(refusal)))
        return self.apply_queue()

    def apply_queue(self) -> Request | None:
        last = None
        while self.queue:
            self.apply(*self.queue[0])
            _, last = self.queue.popleft()
        return last

    def apply(self, number: int, request: Request) -> None:
        self.state = update(self.state, request)
        if isinstance(request, Download):
            try:
                self.attach(number, request.name, download(self.state, request.name))
            except DataError as refusal:
                self.state = self.state.updated(Interface, toast=verbatim(str(refusal)))

    def attach(self, number: int, name: str, content: bytes) -> None:
        """Deliver a file, until the client says that it has arrived."""
        self._files.append((number, name, base64.b64encode(content).decode()))

    @property
    def acknowledged(self) -> int:
        return self._received.get(self.tab, 0)

    def screen(self, answering: bool) -> Screen:
        """If the last screen was expensive, the first answer to a change is a preview."""
        dragging = self.state.ui.preview
        deferring = answering and self._expensive and not dragging
        state, screen = render_or_fall_back(
            self.state.updated(Interface, preview=dragging or deferring)
        )
        self.state, runs = state.updated(Interface, preview=dragging), screen.page.runs
        self._expensive = is_expensive(screen)
        self._provisional = bool(deferring and runs and _preview_omits_something(runs))
        return screen

    def acknowledgement(self) -> dict[str, Any]:
        return {"tab": self.tab, "acknowledged": self.acknowledged}

    def html(self, screen: Screen) -> dict[str, str]:
        return screen_html(screen, self.routes)

    def delivery(self, screen: Screen) -> dict[str, Any]:
        """If it is not `whole`, the client posts again to get the rest."""
        self.state = self.state.updated(Interface, toast="")
        own = {"html": self.html(screen), "whole": not self._provisional, "files": self._files}
        own["link"] = link_on(screen, self.routes)
        return self.acknowledgement() | picture(screen) | own
