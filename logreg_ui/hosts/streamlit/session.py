"""One Streamlit session's side of the conversation, in which widgets make requests too."""

from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from logreg_ui.app.update import after_page_load
from logreg_ui.hosts.streamlit.layout import PageLayout, around_the_picture
from logreg_ui.hosts.streamlit.widgets import Widgets
from logreg_ui.hosts.tab import Handover, TabConnection
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.feature import FEATURES, PAGES
from logreg_ui.state.request import Request
from logreg_ui.state.state import State
from logreg_ui.web.html import blocks_html, dialog_html
from logreg_ui.web.routes import Routes

_HOW_TO_SHARE = (
    "Start the app with `--server.address 0.0.0.0`, and open it by this machine's network name."
)


@dataclass
class Session(TabConnection):
    base: str = "./"
    #: A superseded run may still be on its way out when the next begins.
    lock: Lock = field(default_factory=Lock)
    #: The page whose script is running.
    script: str = ""
    resuming: bool = False
    widgets: Widgets = field(default_factory=Widgets)
    #: See `around_the_picture`. It is as Streamlit last drew it.
    frame: object = None
    _followed: Open | None = None

    def __post_init__(self) -> None:
        self.services = [service for feature in FEATURES.values() if (service := feature.service())]
        self.state = self.restore(self.state, duplicate=False)

    @property
    def routes(self) -> Routes:
        return Routes(self.base, how_to_share=_HOW_TO_SHARE)

    def restore(self, state: State, duplicate: bool) -> State:
        for service in self.services:
            state = service.restore(state, duplicate)
        return state

    def receive(self, posted: dict[str, Any] | None) -> None:
        for service in self.services:
            service.receive(posted or {})
        super().receive(posted)

    def follow(self, address: Open) -> None:
        if address != self._followed:
            self.state, self._followed = after_page_load(self.state, address), address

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

    def apply(self, number: int, request: Request) -> None:
        for service in self.services:
            self.state = service.synchronise(self.state, self.base, request)
        super().apply(number, request)

    def screen(self, answering: bool) -> Screen:
        for service in self.services:
            self.state = service.synchronise(self.state, self.base)
        screen = super().screen(answering)
        for service in self.services:
            service.publish(self.state, screen)
        return screen

    def acknowledgement(self) -> dict[str, Any]:
        return super().acknowledgement() | {
            "script": self.script,
            "uploader": self.widgets.uploader,
        }

    def html(self, screen: Screen) -> dict[str, str]:
        """Only what the picture's component draws."""
        layout = PageLayout.of(screen)
        return {
            "above": blocks_html(layout.above, self.routes),
            "main": blocks_html(layout.main, self.routes),
            "dialog": dialog_html(screen.dialog, self.routes),
        }

    def delivery(self, screen: Screen) -> dict[str, Any]:
        delivery = super().delivery(screen)
        for service in self.services:
            delivery |= service.delivery(self.state)
        whole = delivery["whole"] and around_the_picture(screen) == self.frame
        return delivery | {
            "whole": whole,
            "widgets": self.widgets.generations if whole else {},
            "form": bool(PageLayout.of(screen).form),
            "sidebar": bool(screen.menu or screen.page.sidebar),
        }
