"""A room of phones: what its lecturer has decided, and what the host reports of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from logreg_ui.screen.questions import Question, Reply
from logreg_ui.state.parts import Part
from logreg_ui.state.state import State

MAX_ROOMS, MAX_DEVICES, MAX_VOTES = 200, 1000, 200
ROOMS_PER_BROWSER = 5
#: No vowels, so that a code spells no word and no page's name; and nothing that looks like another.
ALPHABET, CODE_LENGTH = "23456789bcdfghjkmnpqrstvwxz", 6

#: Where phones fetch KaTeX. Unlike the host's own route, it exists before any script has run.
KATEX_PATH = "room-katex"
#: A vote that is "shown" has its answers on screen, but not yet the right one.
Stage: TypeAlias = Literal["open", "closed", "shown"]


@dataclass(frozen=True)
class Vote:
    #: The same for each round on one question.
    topic: str
    round: int
    title: str
    question: Question
    stage: Stage = "open"
    #: From before the lecture was last started, as in a rehearsal. It is only in the CSV.
    past: bool = False
    #: A hash of the slide or lesson and its prompt, which phones do not receive. Format 2 has none.
    subject: str = ""

    @property
    def id(self) -> str:
        return f"{self.topic}-{self.round}"


@dataclass(frozen=True)
class Room:
    """It has no code until the host has made it."""

    code: str = ""
    #: Shows the host that a tab is the lecturer's.
    secret: str = field(default="", repr=False)
    #: Which of the machine's addresses phones use, and the port that was opened there.
    address: str = ""
    port: int = 0
    status: Literal["opening", "open", "closed"] = "opening"
    #: The QR code fills the screen.
    inviting: bool = True
    votes: tuple[Vote, ...] = ()
    #: It closed without being asked to.
    lapsed: bool = False


@dataclass(frozen=True)
class Bookmark:
    """A room without its secret, and the lecturer's last address, for another tab to resume."""

    room: Room
    page: str
    query: str


#: How phones get in: by a port opened for them, or by the app's own address. Or else they cannot,
#: for want of a network, of the one that the room was on, or of a name that they could use.
Reach: TypeAlias = Literal["listener", "server", "offline", "moved", "unnamed"]


@dataclass(frozen=True)
class RoomReport:
    """What a host that has rooms knows of this user's."""

    link: str = ""
    reach: Reach = "server"
    #: The machine's other addresses, each with the name of its network.
    addresses: Mapping[str, str] = field(default_factory=dict)
    joined: int = 0
    #: In the vote on screen.
    answered: int = 0
    #: By the vote's id, and then by a number that stands for a device.
    replies: Mapping[str, Mapping[int, Reply]] = field(default_factory=dict)
    #: While this tab has no room: those that other tabs of the lecturer's browser opened, by their
    #: codes.
    bookmarks: Mapping[str, Bookmark] = field(default_factory=dict)


@dataclass(frozen=True)
class RoomState(Part):
    name = "rooms"
    supplied = ("report",)

    room: Room | None = None
    #: None on a host that has no rooms.
    report: RoomReport | None = None


def own_room(state: State) -> Room | None:
    return state[RoomState].room


def all_votes(state: State) -> tuple[Vote, ...]:
    return room.votes if (room := own_room(state)) else ()
