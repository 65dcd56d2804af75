"""One session's connection to the rooms' server."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from logreg_ui.lectures.state import LectureState
from logreg_ui.requests.interface import Download
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.rooms.panel import room_panel
from logreg_ui.rooms.requests import ResumeRoom
from logreg_ui.rooms.server import streamlit_server
from logreg_ui.rooms.state import RoomReport, RoomState, own_room
from logreg_ui.screen.blocks import Screen
from logreg_ui.state.request import Request
from logreg_ui.state.state import State

if TYPE_CHECKING:
    from logreg_ui.rooms.server.synchroniser import RoomSynchroniser


class RoomService:
    """See `screen.feature.Service`. What only an open room needs is imported when one opens."""

    def __init__(self) -> None:
        #: None for a user who cannot have a room.
        self._visit = streamlit_server.visit()
        #: A student who came from a room gets no notes, and no room of their own.
        self._is_student = streamlit_server.is_a_listener()
        #: A secret that the browser has once it has opened a room.
        self._browser = ""
        self._synchroniser: RoomSynchroniser | None = None

    def handles_address(self, query: Mapping[str, str]) -> bool:
        return streamlit_server.WAKE in query

    def receive(self, post: Mapping[str, Any]) -> None:
        self._browser = str(post.get("browser") or self._browser)
        self._is_student = self._is_student or bool(post.get("exploring"))

    def restore(self, state: State, duplicate: bool) -> State:
        report = RoomReport() if self._visit and not self._is_student else None
        state = state.updated(RoomState, report=report).updated(
            LectureState, published=self._is_student
        )
        if not (duplicate and own_room(state)):
            return state
        stays = "The room stays with the tab that this one was copied from."
        return state.updated(RoomState, room=None).with_notice(stays)

    def synchronise(self, state: State, base: str, request: Request | None = None) -> State:
        if request and not isinstance(request, Download | ResumeRoom | TurnPage):
            return state  # only those need the latest answers
        if self._visit and (own_room(state) or self._browser) and not self._synchroniser:
            from logreg_ui.rooms.server.synchroniser import RoomSynchroniser

            self._synchroniser = RoomSynchroniser(self._visit)
        if not self._synchroniser:
            return state
        self._synchroniser.browser = self._browser
        return self._synchroniser.synchronise(state, base, every_vote=isinstance(request, Download))

    def is_running(self, state: State) -> bool:
        return own_room(state) is not None

    def publish(self, state: State, screen: Screen) -> None:
        if self._synchroniser:
            self._synchroniser.broadcast(state, screen)

    def delivery(self, state: State) -> dict[str, Any]:
        if not (self.is_running(state) and (shown := room_panel(state))):
            return {}
        from logreg_ui.rooms.server.panel_html import panel_delivery

        return {"panel": panel_delivery(shown, state)}
