"""One Streamlit session's side of the conversation, in which widgets make requests too."""

from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from logreg_ui.app.requests.base import Request
from logreg_ui.app.requests.navigation import Open
from logreg_ui.app.screen import Screen
from logreg_ui.app.update import arrived
from logreg_ui.hosts.conversation import Conversation, Handover
from logreg_ui.hosts.streamlit.widgets import Widgets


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

    def follow(self, address: Open) -> None:
        if address != self._followed:
            self.state, self._followed = arrived(self.state, address), address

    def take_over(self, tab: str, handover: Handover) -> None:
        if handover.address:
            handover = replace(handover, address=replace(handover.address, page=self.script))
        else:
            self.resuming, self.widgets = True, Widgets(inherited=handover.widgets)
        super().take_over(tab, handover)

    def answer(self) -> Request | None:
        """What was entered in a widget comes before any button."""
        self.queue.extend((0, request) for request in self.widgets.entered())
        return super().answer()

    def destination(self) -> dict[str, Any]:
        return super().destination() | {"script": self.script}

    def delivery(self, screen: Screen) -> dict[str, Any]:
        delivery = super().delivery(screen)
        whole = delivery["whole"] and screen.frame == self.frame
        return delivery | {
            "whole": whole,
            "widgets": self.widgets.generations if whole else {},
            "dialog": screen.dialog is not None,
            "link": self.link,
        }
