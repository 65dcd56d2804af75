"""The room's panel: how to join, how many have answered, and the lecturer's buttons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from logreg_ui.lectures.state import presentation_of
from logreg_ui.requests.interface import Download, ShowDialog
from logreg_ui.rooms import voting
from logreg_ui.rooms.requests import (
    CloseRoom,
    CloseVote,
    ForgetRoom,
    OpenRoom,
    ResumeRoom,
    RevealAnswer,
    ShowQrCode,
    ShowVotes,
    UseAddress,
    VoteAgain,
)
from logreg_ui.rooms.state import MAX_VOTES, Reach, Room, RoomReport, RoomState, Vote, own_room
from logreg_ui.rooms.tallies import round_name
from logreg_ui.screen.blocks import Block, Button, Group, Text, only_if
from logreg_ui.screen.hooks import awaits_answer
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim

_SAVE = Button("Save answers as CSV", Download("answers.csv"))
_SHOWN = (
    "Whoever has this code sees the slide or picture that you are on, and can answer. Your notes "
    "and your own tables stay with you, except for the points of a slide that asks for a line."
)
_REACH_MESSAGES: dict[Reach, str] = {
    "listener": "**This machine is now open to its network,** at this one address, with no login "
    "or encryption. Anyone there can use a second copy of the playground, which holds none of your "
    "work. **Close the room** stops that, and so does stopping the app.",
    "server": "The room is at the app's own address, so nothing more has been opened.",
    "offline": "**Phones cannot reach this machine, which is on no network.** Join the room's "
    "Wi-Fi or a phone's hotspot, and look again. Until then, the address works only here.",
    "moved": "**This machine has left the network that the room was on,** and nothing is open to "
    "the one that it is on now. Go back and look again, or choose another address.",
    "unnamed": "**Phones cannot reach this address.** Open the app by the server's network name, "
    "and then open a room.",
}
_REACHABLE = ("listener", "server")


@dataclass(frozen=True)
class RoomPanel:
    """A room's address and QR code, which stay in sight, over its counts and its blocks."""

    size: Literal["full", "wide", "narrow"]
    link: str
    blocks: Sequence[Block]
    joined: int = 0
    #: If there is a vote on screen.
    answered: int | None = None


def room_button(state: State) -> tuple[Button, ...]:
    """Only where the host has rooms."""
    report, presentation = state[RoomState].report, presentation_of(state)
    if not (report and state.settings.shows("menu")) or (
        presentation and presentation.mode != "give"
    ):
        return ()
    if room := own_room(state):
        return only_if(room.status == "closed", Button("Room", ShowQrCode()))
    about = "Phones join by a QR code. On your own machine, this opens a port to its network."
    back = (Button(f"Back to room {code}", ResumeRoom(code)) for code in report.bookmarks)
    return (*back, Button("Open a room", OpenRoom(), help=about))


def room_panel(state: State) -> RoomPanel | None:
    room, report = own_room(state), state[RoomState].report
    if not (room and report):
        return None
    if room.status == "closed":
        return (
            RoomPanel("full", "", _closed(room, state.ui.dialog == "delete room"))
            if room.inviting
            else None
        )
    if room.inviting:
        return RoomPanel("full", report.link, _invitation(room, report), report.joined)
    vote, asking = voting.vote_on_screen(state), awaits_answer(state)
    unreachable = Text("Phones cannot reach the room.", "warning")
    full = Text(f"This room has had its {MAX_VOTES} votes.", "warning")
    blocks = [
        *only_if(report.reach not in _REACHABLE, unreachable),
        *only_if(asking and not vote and voting.can_be_voted_on(state), full),
        *(_vote_buttons(vote, len(voting.rounds(state)), asking) if vote else ()),
        Group("tight", [*_remarks(state, report), Button("Room…", ShowQrCode())]),
    ]
    answered = report.answered if vote else None
    link, joined = report.link, report.joined
    return RoomPanel("wide" if vote and asking else "narrow", link, blocks, joined, answered)


def _remarks(state: State, report: RoomReport) -> list[Block]:
    private, sent = voting.has_private_data(state), voting.sends_points(state)
    remarks = {
        "Phones are not shown this page.": not voting.is_followed(state),
        "Your table stays off the phones.": private and not sent,
        "Phones have these points.": private and sent,
        "Open to this network.": report.reach == "listener",
    }
    return [Text(words, "caption") for words, holds in remarks.items() if holds]


def _vote_buttons(vote: Vote, number: int, asking: bool) -> Sequence[Block]:
    again = Button("Vote again", VoteAgain(vote.id))
    if not asking:
        return [again, _SAVE]
    name = round_name(number) if number > 1 else "vote"
    if vote.stage == "open":
        return [
            Text(f"The {name} is **open**." if number < 3 else f"Vote {number} is open."),
            Button("Close the vote", CloseVote(vote.id), primary=True),
            Text("Page Down closes it.", "caption"),
        ]
    show = Button("Show votes", ShowVotes(vote.id), help="Without the right answer")
    return [
        Text("The vote is **closed**."),
        Button("Reveal", RevealAnswer(vote.id), primary=True),
        Group("row", [*only_if(vote.stage == "closed", show), again]),
        Text("Page Down reveals.  \nPage Up votes again.", "caption"),
    ]


def _invitation(room: Room, report: RoomReport) -> list[Block]:
    reachable = report.reach in _REACHABLE
    others = [
        Button(f"Use {verbatim(address)} on {verbatim(name)}", UseAddress(address))
        for address, name in report.addresses.items()
    ]
    severity = "If phones cannot connect, put them on this network, and let Python through any "
    severity += "firewall." + " This machine has other addresses too:" * bool(others)
    ways = [
        Button("Carry on", ShowQrCode(False), primary=True),
        *only_if(report.reach in ("offline", "moved"), Button("Look again", ShowQrCode())),
        *only_if(room.votes, _SAVE),
        Button("Close the room", CloseRoom()),
    ]
    return [
        Group("row", ways),
        Text(_REACH_MESSAGES[report.reach], "caption" if reachable else "warning"),
        Text(_SHOWN, "caption"),
        *only_if(report.reach == "listener", Text(severity, "caption")),
        *only_if(others, Group("row", others)),
    ]


def _closed(room: Room, deleting: bool) -> list[Block]:
    if deleting:
        keep = Button("Keep the room", ShowDialog(""), primary=True)
        return [
            Text("Delete the room and its answers?", "title"),
            Text("This cannot be undone. The next room has a new code."),
            Group("row", [keep, *only_if(room.votes, _SAVE), Button("Delete it", ForgetRoom())]),
        ]
    ways = [
        Button("Carry on", ShowQrCode(False), primary=not room.lapsed),
        *only_if(room.votes, _SAVE),
        Button("Open it again", OpenRoom(), primary=room.lapsed),
        Button("Delete the room", ShowDialog("delete room")),
    ]
    lapsed = "It closed by itself: its server stopped, or it had no lecturer for an hour."
    return [
        Text("The room is closed", "title"),
        *only_if(room.lapsed, Text(lapsed, "warning")),
        Text("Phones can no longer join or answer. Its answers are kept for a day."),
        Group("row", ways),
    ]
