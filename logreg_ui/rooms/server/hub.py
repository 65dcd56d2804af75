"""One process's phones. Each has a websocket, and no Streamlit session.

A phone first says {"device": …}, and then {"vote": …, "value": …} for each answer. It is sent
each view as gzipped JSON, and {"kept": …} or {"refused": …} once the store has dealt with an
answer. The lecturer's tab first says {"secret": …}, and is sent the counts.
"""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from logreg_core import DataError
from logreg_ui.rooms.server.store import NoRoom, Store
from logreg_ui.rooms.state import MAX_DEVICES

#: Characters in a message from a phone, and the sockets that one room may have in one process.
LONGEST_MESSAGE, MAX_SOCKETS = 400, 2 * MAX_DEVICES
#: Seconds: between looks at the store, for phones and for the lecturer; between one phone's
#: answers; between signs of life; and the longest wait for a first message.
LOOK, COUNT, REST, BEAT, GREETING = 0.05, 0.25, 0.1, 15, 10


@dataclass
class _Connections:
    """Those in one room. Each phone's event is set when there is news for it."""

    phones: set[asyncio.Event] = field(default_factory=set)
    view: bytes | None = None
    open: bool = True
    follower: "asyncio.Task[None] | None" = None


class Hub:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms: dict[str, _Connections] = {}

    async def serve(self, socket: WebSocket, code: str) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):  # it has gone
            try:
                match await asyncio.wait_for(_heard(socket), GREETING):
                    case {"device": str(device)}:
                        await self._phone(socket, code, device)
                    case {"secret": str(secret)}:
                        await self._lecturer(socket, code, secret)
            except DataError as refusal:
                await socket.send_json({"ended": str(refusal)})
            await socket.close()

    async def _lecturer(self, socket: WebSocket, code: str, secret: str) -> None:
        said, stayed = None, -float(BEAT)
        while True:
            if time.monotonic() > stayed + BEAT:
                await asyncio.to_thread(self._store.stay, code, secret)
                said, stayed = None, time.monotonic()
            vote, joined, answered = await asyncio.to_thread(self._store.counts, code, secret)
            if not self._store.status(code).open:
                raise NoRoom
            if said != (counts := {"vote": vote, "joined": joined, "answered": answered}):
                await socket.send_json(said := counts)
            with suppress(TimeoutError):
                await asyncio.wait_for(_heard(socket), COUNT)
                return

    async def _phone(self, socket: WebSocket, code: str, device: str) -> None:
        await asyncio.to_thread(self._store.join, code, device)
        room = self._rooms.setdefault(code, _Connections())
        if len(room.phones) >= MAX_SOCKETS:
            raise DataError("This room has too many connections.")
        room.phones.add(changes := asyncio.Event())
        room.follower = room.follower or asyncio.create_task(self._follow(code, room))
        both = [
            asyncio.create_task(_tell(socket, room, changes)),
            asyncio.create_task(self._take_answers(socket, code, device)),
        ]
        try:
            await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        finally:
            room.phones.discard(changes)
            for task in both:
                task.cancel()
        for outcome in await asyncio.gather(*both, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _follow(self, code: str, room: _Connections) -> None:
        """One look at the store serves all of a room's phones. Should it fail, they come back."""
        version, beaten = None, time.monotonic()
        try:
            while room.phones and (now := await asyncio.to_thread(self._store.status, code)).open:
                if now.version != version:
                    room.view = await asyncio.to_thread(self._store.view, code)
                if now.version != version or time.monotonic() > beaten + BEAT:
                    version, beaten = now.version, time.monotonic()
                    _wake(room)
                await asyncio.sleep(LOOK)
        finally:
            del self._rooms[code]
            room.open = False
            _wake(room)

    async def _take_answers(self, socket: WebSocket, code: str, device: str) -> None:
        while True:
            match message := await _heard(socket):
                case {"vote": str(vote), "value": value} if _is_an_entry(value):
                    try:
                        kept = await asyncio.to_thread(
                            self._store.answer, code, device, vote, value
                        )
                        receipt = {"to": message, "kept": kept}
                    except DataError as refusal:
                        receipt = {"to": message, "refused": str(refusal)}
                    await socket.send_text(json.dumps(receipt))
                case _:
                    raise DataError("That is not an answer. Reload the page.")
            await asyncio.sleep(REST)


def _wake(room: _Connections) -> None:
    for changes in room.phones:
        changes.set()


async def _tell(socket: WebSocket, room: _Connections, changes: asyncio.Event) -> None:
    """A slow phone misses the views in between, and holds nobody up."""
    sent = None
    while room.open:
        changes.clear()
        if room.view is not sent and (sent := room.view):
            await socket.send_bytes(sent)
        else:
            await socket.send_text("{}")
        await changes.wait()
    raise NoRoom


async def _heard(socket: WebSocket) -> Any:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    if len(text := message.get("text") or "") > LONGEST_MESSAGE:
        raise DataError(f"An answer may have at most {LONGEST_MESSAGE} characters.")
    try:
        return json.loads(text)
    except ValueError:
        return None


def _is_an_entry(value: object) -> bool:
    numbers = isinstance(value, list) and all(type(each) in (int, float) for each in value)
    return numbers or isinstance(value, str)
