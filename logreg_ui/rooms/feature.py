"""How a room attaches to the other features' pages."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.requests.navigation import TurnPage
from logreg_ui.rooms import voting
from logreg_ui.rooms.answers import answers_csv
from logreg_ui.rooms.panel import room_button
from logreg_ui.rooms.requests import clicker_request
from logreg_ui.rooms.results import with_votes
from logreg_ui.rooms.state import RoomState, own_room
from logreg_ui.screen.blocks import Button, Page
from logreg_ui.screen.feature import Feature, Service
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


class Rooms(Feature):
    def is_active(self, state: State) -> bool:
        return state[RoomState].room is not None

    def interpret(self, state: State, request: Request) -> Request | None:
        return clicker_request(state, request.way) if isinstance(request, TurnPage) else None

    def after_request(self, state: State, request: Request) -> State:
        if isinstance(request, StartLecture) and (request.id, request.mode) == (None, "give"):
            state = voting.with_votes_archived(state) if state.sandbox else state
        return voting.with_vote(state)

    def decorate(self, state: State, page: Page) -> Page:
        room = own_room(state)
        inviting = room is not None and room.inviting
        return replace(with_votes(state, page), uses_clicker=page.uses_clicker or inviting)

    def has_audience(self, state: State) -> bool:
        return voting.is_followed(state)

    def download(self, state: State, name: str, page: Callable[[], Page]) -> bytes | None:
        room, report = own_room(state), state[RoomState].report
        wanted = name == "answers.csv"
        return answers_csv(room.votes, report.replies) if wanted and room and report else None

    def presenter_buttons(self, state: State) -> Sequence[Button]:
        return room_button(state)

    def service(self) -> Service:
        from logreg_ui.rooms.server.service import RoomService  # it needs Streamlit

        return RoomService()


FEATURE = Rooms()
