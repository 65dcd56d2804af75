"""One Streamlit session's side of the conversation, in which widgets make requests too."""

from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from logreg_ui.app.update import arrived
from logreg_ui.hosts.conversation import Conversation, Handover
from logreg_ui.hosts.streamlit.widgets import Widgets
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.feature import FEATURES, PAGES
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


@dataclass
class Session(Conversation):
    base: str = "http://localhost:8501/"
    #: A superseded run may still be on its way out when the next begins.
    lock: Lock = field(default_factory=Lock)
    #: The page whose script is running.
    script: str = ""
    resuming: bool = False
    widgets: Widgets = field(default_factory=Widgets)
    #: The link on screen, for its Copy button.
    link: str = ""
    #: What surrounds the player, as Streamlit last drew it.
    frame: object = None
    _followed: Open | None = None

    def __post_init__(self) -> None:
        self.services = [service for feature in FEATURES.values() if (service := feature.service())]
        self.state = self.restore(self.state, duplicate=False)

    def restore(self, state: State, duplicate: bool) -> State:
        for service in self.services:
            state = service.restore(state, duplicate)
        return state

    def hear(self, posted: dict[str, Any] | None) -> None:
        for service in self.services:
            service.receive(posted or {})
        super().hear(posted)

    def follow(self, address: Open) -> None:
        if address != self._followed:
            self.state, self._followed = arrived(self.state, address), address

    def take_over(self, tab: str, handover: Handover) -> None:
        if not handover.address:
            self.resuming, self.widgets = True, Widgets(inherited=handover.widgets)
        elif handover.address.page not in PAGES:  # Streamlit runs the home page for any other
            handover = replace(handover, address=replace(handover.address, page=self.script))
        super().take_over(tab, handover)

    def answer(self) -> Request | None:
        """What was entered in a widget comes before any button."""
        self.queue.extend((0, request) for request in self.widgets.entered())
        return super().answer()

    def _apply(self, number: int, request: Request) -> None:
        for service in self.services:
            self.state = service.synchronise(self.state, self.base, request)
        super()._apply(number, request)

    def screen(self, answering: bool) -> Screen:
        for service in self.services:
            self.state = service.synchronise(self.state, self.base)
        screen = super().screen(answering)
        for service in self.services:
            service.publish(self.state, screen)
        return screen

    def destination(self) -> dict[str, Any]:
        return super().destination() | {"script": self.script, "uploader": self.widgets.uploader}

    def delivery(self, screen: Screen) -> dict[str, Any]:
        delivery = super().delivery(screen)
        for service in self.services:
            delivery |= service.delivery(self.state)
        whole = delivery["whole"] and screen.frame == self.frame
        return delivery | {
            "whole": whole,
            "widgets": self.widgets.generations if whole else {},
            "dialog": screen.dialog is not None,
            "link": self.link,
        }
