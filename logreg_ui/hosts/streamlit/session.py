"""One Streamlit session's side of the conversation, in which widgets make requests too."""

from dataclasses import dataclass, field, replace
from threading import Lock
from typing import TYPE_CHECKING, Any

from logreg_ui.app.requests.base import Request
from logreg_ui.app.requests.interface import Download
from logreg_ui.app.requests.lessons import TurnPage
from logreg_ui.app.requests.navigation import Open
from logreg_ui.app.requests.rooms import ResumeRoom
from logreg_ui.app.screen import Rail, Screen
from logreg_ui.app.update import arrived
from logreg_ui.hosts.conversation import Conversation, Handover
from logreg_ui.hosts.streamlit.rooms.server import Visit, is_a_door
from logreg_ui.hosts.streamlit.widgets import Widgets
from logreg_ui.lectures.room import RoomReport
from logreg_ui.settings.site_map import SITE_MAP

if TYPE_CHECKING:
    from logreg_ui.hosts.streamlit.rooms.keeper import Keeper

#: Someone who has wandered off from a room gets no notes, and no room of their own.
_STUDENT = {"room_report": None, "published": True}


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
    #: None for a visitor who cannot have a room.
    visit: Visit | None = None
    _keeper: "Keeper | None" = None
    #: A secret that her browser has once it has opened a room.
    _browser: str = ""
    _followed: Open | None = None

    def __post_init__(self) -> None:
        """Behind a door there are only students."""
        self.supplied = _STUDENT if is_a_door() else {"room_report": self.visit and RoomReport()}
        self.state = replace(self.state, **self.supplied)

    def hear(self, posted: dict[str, Any] | None) -> None:
        if posted:
            self._browser = str(posted.get("browser") or self._browser)
            self.supplied = _STUDENT if posted.get("wandering") else self.supplied
        super().hear(posted)

    def follow(self, address: Open) -> None:
        if address != self._followed:
            self.state, self._followed = arrived(self.state, address), address

    def take_over(self, tab: str, handover: Handover) -> None:
        if not handover.address:
            self.resuming, self.widgets = True, Widgets(inherited=handover.widgets)
        elif handover.address.page not in SITE_MAP:  # Streamlit runs the home page for any other
            handover = replace(handover, address=replace(handover.address, page=self.script))
        super().take_over(tab, handover)

    def answer(self) -> Request | None:
        """What was entered in a widget comes before any button."""
        self.queue.extend((0, request) for request in self.widgets.entered())
        return super().answer()

    def _apply(self, number: int, request: Request) -> None:
        if isinstance(request, Download | ResumeRoom | TurnPage):  # these need the latest answers
            self._attend(all_votes=isinstance(request, Download))
        super()._apply(number, request)

    def _attend(self, all_votes: bool = False) -> None:
        if self.visit and (self.state.room or self._browser) and not self._keeper:
            from logreg_ui.hosts.streamlit.rooms.keeper import Keeper  # only a room needs it

            self._keeper = Keeper(self.visit)
        if self._keeper:
            self._keeper.browser = self._browser
            self.state = self._keeper.attend(self.state, self.base, all_votes)

    def screen(self, answering: bool) -> Screen:
        self._attend()
        screen = super().screen(answering)
        if self._keeper:
            self._keeper.broadcast(self.state, screen)
        return screen

    def destination(self) -> dict[str, Any]:
        return super().destination() | {"script": self.script, "uploader": self.widgets.uploader}

    def delivery(self, screen: Screen) -> dict[str, Any]:
        delivery = super().delivery(screen)
        whole = delivery["whole"] and screen.frame == self.frame
        return delivery | {
            "whole": whole,
            "widgets": self.widgets.generations if whole else {},
            "dialog": screen.dialog is not None,
            "link": self.link,
            "rail": screen.rail and self._drawn(screen.rail),
        }

    def _drawn(self, rail: Rail) -> dict[str, Any]:
        from logreg_ui.hosts.streamlit.rooms.projector import rail_delivery

        return rail_delivery(rail, self.state)
