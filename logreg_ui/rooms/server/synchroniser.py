"""A lecturer's room: the store is updated from the state, and reports back."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from threading import Lock, Timer
from urllib.parse import urlsplit

from cattrs import structure

from logreg_core import DataError
from logreg_ui.lectures.state import current_slide
from logreg_ui.rooms import voting
from logreg_ui.rooms.handout import Handout, handout
from logreg_ui.rooms.server.listeners import Listeners
from logreg_ui.rooms.server.network import own_addresses
from logreg_ui.rooms.server.phone import view
from logreg_ui.rooms.server.store import NoRoom, default_path, shared_store
from logreg_ui.rooms.server.streamlit_server import Visit
from logreg_ui.rooms.state import Bookmark, Room, RoomReport, RoomState, own_room
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.hooks import address_bar, awaits_answer
from logreg_ui.screen.questions import Reply
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim
from logreg_ui.web.permalinks import is_loopback

#: Seconds: that a change of a slider waits before it goes to phones, so that the projector is
#: first, and a drag sends few; and for which the machine's addresses are taken as known.
DEBOUNCE, ADDRESSES_VALID = 0.7, 5


@cache
def _listeners(script: Path) -> Listeners:
    return Listeners(shared_store(), script)


class RoomSynchroniser:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        #: What all the tabs of the lecturer's browser know, if it can keep anything.
        self.browser = ""
        self._marked: object = None
        #: The room as it was last attended to, and the answers in its closed votes.
        self._room: Room | None = None
        self._closed: dict[str, dict[int, Reply]] = {}
        self._addresses: dict[str, str] = {}
        self._looked = -float(ADDRESSES_VALID)
        self._lock = Lock()
        self._pending: tuple[Room, Handout] | None = None
        self._subject: object = None

    def synchronise(self, state: State, base: str, every_vote: bool = False) -> State:
        """With the room made, opened or closed as requested, and with its `RoomReport`."""
        try:
            return self._synchronised(state, base, every_vote)
        except NoRoom:
            self._room = None
            lost = "That room has expired, or another tab has taken it over."
            return self.synchronise(state.updated(RoomState, room=None), base).with_notice(lost)
        except DataError as refusal:
            room, problem = self._room, verbatim(str(refusal))
            if room:
                room = replace(room, status="closed", inviting=False)
                shared_store().set_open(room.code, room.secret, False)
        except (sqlite3.Error, OSError) as error:
            room = asked if (asked := own_room(state)) and asked.code else None
            problem = f"The rooms' file cannot be used: {verbatim(str(error))}."
            problem += f" It is {verbatim(str(default_path()))}." * self._visit.at_the_machine
        self._room = room
        report = state[RoomState].report if room else RoomReport()
        return state.updated(RoomState, room=room, report=report).with_notice(problem)

    def _synchronised(self, state: State, base: str, every_vote: bool) -> State:
        store, before, room = shared_store(), self._room, own_room(state)
        if before and before.code != (room and room.code):
            self._room, self._closed = None, {}
            _listeners(self._visit.script).leave(before.code)
            with suppress(NoRoom):
                store.delete(before.code, before.secret)
        if not room:
            left = (structure(json.loads(each), Bookmark) for each in store.bookmarks(self.browser))
            bookmarks = {each.room.code: each for each in left}
            return state.updated(RoomState, report=RoomReport(bookmarks=bookmarks))
        room = self._room = self._with_requested_status(room)
        state = state.updated(RoomState, room=room)
        vote = voting.vote_on_screen(state)
        asked = vote.question.prompt if vote and vote.stage == "open" else None
        store.set_vote(room.code, room.secret, vote.id if vote else "", asked)
        _, joined, answered = store.counts(room.code, room.secret)
        if every_vote:
            replies = store.replies(room.code, room.secret, [each.id for each in room.votes])
        else:
            closed = {each.id for each in voting.rounds(state) if each.stage != "open"}
            if unread := closed - self._closed.keys():
                self._closed |= store.replies(room.code, room.secret, list(unread))
            replies = self._closed
        self._room, report = self._with_address(room, base)
        if room.port not in (0, self._room.port):
            state = state.with_notice("The room's port was taken, so it has a new address.")
        report = replace(report, joined=joined, answered=answered, replies=replies)
        self._mark(self._room, state)
        return state.updated(RoomState, room=self._room, report=report)

    def _mark(self, room: Room, state: State) -> None:
        """Not for each turn of a slider."""
        where = (room, state.here.name, current_slide(state), awaits_answer(state))
        if self.browser and where != self._marked:
            address, _ = address_bar(state)
            bookmark = Bookmark(replace(room, secret=""), address.page, address.query)
            shared_store().mark(room.code, room.secret, self.browser, json.dumps(asdict(bookmark)))
            self._marked = where

    def _with_requested_status(self, room: Room) -> Room:
        store = shared_store()
        if not room.code:
            code, secret = store.create(self.browser)
            return replace(room, code=code, secret=secret, status="open")
        if not room.secret:
            room = replace(room, secret=store.take_over(room.code, self.browser))
        is_open = store.status(room.code).open
        if room.status == "opening" or (room.status == "closed" and is_open):
            store.set_open(room.code, room.secret, room.status == "opening")
            return replace(room, status="open") if room.status == "opening" else room
        lapsed = room.status == "open" and not is_open
        return replace(room, status="closed", inviting=True, lapsed=True) if lapsed else room

    def _with_address(self, room: Room, base: str) -> tuple[Room, RoomReport]:
        """A port is opened only on the address that the lecturer has been shown."""
        visit, here = self._visit, base + room.code
        if not visit.at_the_machine:
            return room, RoomReport(here, "unnamed" if is_loopback(base) else "server")
        if room.inviting or time.monotonic() > self._looked + ADDRESSES_VALID:
            self._addresses, self._looked = own_addresses(), time.monotonic()
        if room.inviting and not room.address:
            room = replace(room, address=next(iter(self._addresses), ""))
        others = {each: name for each, name in self._addresses.items() if each != room.address}
        if room.status == "closed" or room.address not in self._addresses:
            _listeners(visit.script).leave(room.code)
            return room, RoomReport(here, "moved" if others and room.address else "offline", others)
        if visit.listens_widely:
            link = urlsplit(here)._replace(netloc=f"{room.address}:{urlsplit(here).port}")
            return room, RoomReport(link.geturl(), "server", others)
        port = _listeners(visit.script).open(room.code, room.address, room.port)
        link_through = f"http://{room.address}:{port}/{room.code}"
        return replace(room, port=port), RoomReport(link_through, "listener", others)

    def broadcast(self, state: State, screen: Screen) -> None:
        """Another slide, or another stage of a vote, goes at once."""
        if not (room := own_room(state)) or room.status != "open":
            return
        made = handout(state, screen)
        subject = (room.code, made.title, made.vote, made.open, made.right, state.ui.cue.id)
        subject_and_stage = subject, voting.vote_on_screen(state)
        with self._lock:
            waiting, self._pending = self._pending, (room, made)
        if subject_and_stage != self._subject:
            self._subject = subject_and_stage
            self._send()
        elif not waiting:
            timer = Timer(DEBOUNCE, self._send)
            timer.daemon = True
            timer.start()

    def _send(self) -> None:
        """If the store fails, the next rerun reports it."""
        with self._lock, suppress(NoRoom, sqlite3.Error):
            if self._pending:
                (room, made), self._pending = self._pending, None
                shared_store().show(room.code, room.secret, view(made))
