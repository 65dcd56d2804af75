"""The lecturer's requests about a room, and a phone's one request."""

from dataclasses import dataclass, replace

from logreg_core import DataError
from logreg_ui.lectures.present_requests import turned
from logreg_ui.lectures.state import presentation_of
from logreg_ui.requests.navigation import Go, Open
from logreg_ui.rooms import voting
from logreg_ui.rooms.state import MAX_VOTES, Room, RoomState, Vote, all_votes, own_room
from logreg_ui.screen.hooks import awaits_answer, quiz
from logreg_ui.state.addresses import Address
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


@dataclass(frozen=True)
class OpenRoom(Request):
    """One that was closed keeps its code and its answers."""

    def apply(self, state: State) -> State:
        if not state[RoomState].report:
            raise DataError("A room needs the app's own server, which this page does not have.")
        room = replace(own_room(state) or Room(), status="opening", inviting=True, lapsed=False)
        return state.updated(RoomState, room=room)


@dataclass(frozen=True)
class ResumeRoom(Request):
    """Take a room over from another tab, which has most likely been closed, and go where it was."""

    code: str

    def apply(self, state: State) -> State:
        report = state[RoomState].report
        left = report.bookmarks.get(self.code) if report else None
        if own_room(state) or not left:
            return state
        state = state.updated(RoomState, room=replace(left.room, inviting=True))
        resumed = Open(left.page, left.query).apply(state)
        if presentation_of(resumed) or "slide" not in Address(left.page, left.query).values:
            return resumed
        # Outside its lecture, a slide's picture would give its answer away.
        lost = "This browser no longer has the room's lecture as it was. Press **Show** on a slide."
        return ShowQrCode(False).apply(Go("lecture").apply(state)).with_notice(lost)


@dataclass(frozen=True)
class RoomRequest(Request):
    def apply(self, state: State) -> State:
        room = own_room(state)
        return state.updated(RoomState, room=self.changed(room)) if room else state

    def changed(self, room: Room) -> Room | None:
        return room


@dataclass(frozen=True)
class CloseRoom(RoomRequest):
    def changed(self, room: Room) -> Room:
        return replace(room, status="closed", inviting=True)


@dataclass(frozen=True)
class ForgetRoom(RoomRequest):
    def changed(self, room: Room) -> Room | None:
        return None if room.status == "closed" else room


@dataclass(frozen=True)
class ShowQrCode(RoomRequest):
    """Fill the screen with the QR code, or put it back at the side."""

    value: bool = True

    def changed(self, room: Room) -> Room:
        return replace(room, inviting=self.value)


@dataclass(frozen=True)
class UseAddress(RoomRequest):
    address: str

    def changed(self, room: Room) -> Room:
        return replace(room, address=self.address)


@dataclass(frozen=True)
class VoteRequest(Request):
    """It names its vote, so that a late or doubled press cannot hit the next."""

    vote: str

    def apply(self, state: State) -> State:
        vote = voting.vote_on_screen(state)
        return self.within(state, vote) if vote and vote.id == self.vote else state

    def within(self, state: State, vote: Vote) -> State:
        return state


@dataclass(frozen=True)
class CloseVote(VoteRequest):
    def within(self, state: State, vote: Vote) -> State:
        return voting.with_stage(state, vote, "closed")


@dataclass(frozen=True)
class ShowVotes(VoteRequest):
    """Without the right answer, for the room to argue over."""

    def within(self, state: State, vote: Vote) -> State:
        return voting.with_stage(state, vote, "shown")


@dataclass(frozen=True)
class RevealAnswer(VoteRequest):
    def within(self, state: State, vote: Vote) -> State:
        return asked.reveal.apply(state) if (asked := quiz(state)) else state


@dataclass(frozen=True)
class VoteAgain(VoteRequest):
    def within(self, state: State, vote: Vote) -> State:
        if len(all_votes(state)) >= MAX_VOTES:
            raise DataError(f"A room takes at most {MAX_VOTES} votes. Close it, and open another.")
        state = voting.with_stage(state, vote, "closed")
        if (asked := quiz(state)) and asked.stage != "asking":
            state = asked.ask_again.apply(state)
        return voting.with_new_round(state)


@dataclass(frozen=True)
class WithdrawVote(VoteRequest):
    """Paging back through a question starts another vote on it, which was not intended."""

    def within(self, state: State, vote: Vote) -> State:
        state = voting.holding(state, (each for each in all_votes(state) if each is not vote))
        return turned(state, -1).apply(state)


@dataclass(frozen=True)
class SubmitVote(Request):
    """A phone's answer, which goes to the room and changes no state. With no value: as typed."""

    value: tuple[float, ...] = ()


def clicker_request(state: State, way: int) -> Request | None:
    """What a clicker's press means, if it is the room's: close, then reveal or vote again."""
    if (room := own_room(state)) and room.inviting:
        return ShowQrCode(False)
    vote = voting.vote_on_screen(state)
    if not (vote and awaits_answer(state)):
        return None
    if vote.stage == "open":
        report = state[RoomState].report
        unused = len(voting.rounds(state)) > 1 and report and not report.answered
        return CloseVote(vote.id) if way > 0 else WithdrawVote(vote.id) if unused else None
    return RevealAnswer(vote.id) if way > 0 else VoteAgain(vote.id)
