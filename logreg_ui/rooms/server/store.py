"""Rooms and their answers, in one SQLite file that any number of processes share."""

import hashlib
import json
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from platformdirs import user_state_path

from logreg_core import DataError
from logreg_ui.rooms.state import ALPHABET, CODE_LENGTH, MAX_DEVICES, MAX_ROOMS, ROOMS_PER_BROWSER
from logreg_ui.screen.questions import Prompt, Reply, read_number

#: Seconds without its lecturer after which a room closes, and after which it is deleted.
IDLE, KEPT = 3600, 24 * 3600

_TABLES = """
CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, secret BLOB, seen REAL, open INTEGER,
    vote TEXT DEFAULT '', prompt TEXT DEFAULT '');
CREATE TABLE IF NOT EXISTS views (room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    version INTEGER, view BLOB);
CREATE TABLE IF NOT EXISTS bookmarks (room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    browser BLOB, bookmark TEXT);
CREATE TABLE IF NOT EXISTS devices (room TEXT REFERENCES rooms ON DELETE CASCADE, device BLOB,
    PRIMARY KEY (room, device)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS answers (room TEXT REFERENCES rooms ON DELETE CASCADE, vote TEXT,
    device BLOB, reply TEXT, PRIMARY KEY (room, vote, device)) WITHOUT ROWID;
"""


class NoRoom(DataError):
    def __init__(self) -> None:
        super().__init__("No room is open with this code. Check it against the projector.")


class Status(NamedTuple):
    open: bool
    #: Of what phones are shown.
    version: int


def default_path() -> Path:
    usual = user_state_path("logreg-playground") / "rooms.sqlite"
    return Path(os.environ.get("LOGREG_ROOMS", usual)).absolute()


@cache
def shared_store() -> "Store":
    return Store(default_path())


def _hash(*words: str) -> bytes:
    return hashlib.sha256(json.dumps(words).encode()).digest()[:16]


class Store:
    """A method that takes the secret is the lecturer's, and raises `NoRoom` for anyone else."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():  # closing it a second time would drop this process's locks
            path.touch(0o600)  # SQLite gives its other files the same mode
        self._lock = Lock()
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=1"):
            self._db.execute(f"PRAGMA {pragma}")
        self._db.executescript(_TABLES)
        self.sweep()

    @contextmanager
    def _using(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield self._db

    @contextmanager
    def _as_owner(self, code: str, secret: str, writing: bool) -> Iterator[sqlite3.Connection]:
        with self._using(writing) as db:
            query = "SELECT 1 FROM rooms WHERE code=? AND secret=? AND seen>?"
            if not db.execute(query, (code, _hash(secret), time.time() - KEPT)).fetchone():
                raise NoRoom
            yield db

    def sweep(self) -> None:
        with self._using(writing=True) as db:
            db.execute("DELETE FROM rooms WHERE seen<?", (time.time() - KEPT,))

    def create(self, browser: str = "") -> tuple[str, str]:
        """A code and its secret. Rooms that are not open and hold no answers make way."""
        self.sweep()
        if len(self.bookmarks(browser)) >= ROOMS_PER_BROWSER:
            raise DataError(
                f"This browser already has {ROOMS_PER_BROWSER} rooms. "
                "Go back to one of them, and use it or delete it."
            )
        with self._using(writing=True) as db:
            if db.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MAX_ROOMS:
                unused = "(NOT open OR seen<?) AND code NOT IN (SELECT room FROM answers)"
                gone = db.execute(f"DELETE FROM rooms WHERE {unused}", (time.time() - IDLE,))
                if not gone.rowcount:
                    raise DataError(f"This server already has its {MAX_ROOMS} rooms. Try later.")
            while True:
                code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
                secret = secrets.token_urlsafe(24)
                query = "INSERT OR IGNORE INTO rooms (code, secret, seen, open) VALUES (?,?,?,1)"
                if db.execute(query, (code, _hash(secret), time.time())).rowcount:
                    db.execute("INSERT INTO views VALUES (?, 0, NULL)", (code,))
                    return code, secret

    def delete(self, code: str, secret: str) -> None:
        with self._as_owner(code, secret, writing=True) as db:
            db.execute("DELETE FROM rooms WHERE code=?", (code,))

    def mark(self, code: str, secret: str, browser: str, bookmark: str) -> None:
        """`browser` is a second secret, which outlives the lecturer's tab."""
        with self._as_owner(code, secret, writing=True) as db:
            row = (code, _hash(browser), bookmark)
            db.execute("INSERT OR REPLACE INTO bookmarks VALUES (?,?,?)", row)

    def bookmarks(self, browser: str) -> list[str]:
        """Of this browser's rooms that are open or hold answers, the latest first."""
        with self._using() as db:
            query = """SELECT bookmark FROM bookmarks JOIN rooms ON room=code WHERE browser=?
                AND seen>? AND (open AND seen>? OR code IN (SELECT room FROM answers))
                ORDER BY seen DESC"""
            rows = db.execute(query, (_hash(browser), time.time() - KEPT, time.time() - IDLE))
            return [bookmark for (bookmark,) in rows]

    def take_over(self, code: str, browser: str) -> str:
        """A new secret, so that the tab which had the room has it no more."""
        secret = secrets.token_urlsafe(24)
        with self._using(writing=True) as db:
            query = """UPDATE rooms SET secret=? WHERE code=?
                AND code IN (SELECT room FROM bookmarks WHERE browser=?)"""
            if not db.execute(query, (_hash(secret), code, _hash(browser))).rowcount:
                raise NoRoom
        return secret

    def set_open(self, code: str, secret: str, is_open: bool) -> None:
        with self._as_owner(code, secret, writing=True) as db:
            db.execute("UPDATE rooms SET open=?, seen=? WHERE code=?", (is_open, time.time(), code))

    def close(self, code: str) -> None:
        """For the server itself, when phones can no longer reach the room."""
        with self._using(writing=True) as db:
            db.execute("UPDATE rooms SET open=0 WHERE code=?", (code,))

    def stay(self, code: str, secret: str) -> None:
        """The lecturer is still there. It does not open a room that has closed meanwhile."""
        with self._as_owner(code, secret, writing=True) as db:
            now = time.time()
            db.execute("UPDATE rooms SET seen=? WHERE code=? AND seen>?", (now, code, now - IDLE))

    def set_vote(self, code: str, secret: str, vote: str, prompt: Prompt | None) -> None:
        """The vote on screen, which takes answers only if its prompt is given."""
        asked = json.dumps(asdict(prompt)) if prompt else ""
        with self._as_owner(code, secret, writing=False) as db:
            now = db.execute("SELECT vote, prompt FROM rooms WHERE code=?", (code,)).fetchone()
        if now != (vote, asked):
            with self._as_owner(code, secret, writing=True) as db:
                db.execute("UPDATE rooms SET vote=?, prompt=? WHERE code=?", (vote, asked, code))

    def show(self, code: str, secret: str, view: bytes) -> None:
        with self._as_owner(code, secret, writing=True) as db:
            query = "UPDATE views SET view=?1, version=version+1 WHERE room=?2 AND view IS NOT ?1"
            db.execute(query, (view, code))

    def counts(self, code: str, secret: str) -> tuple[str, int, int]:
        """The vote on screen, the devices that have joined, and those that have answered."""
        with self._as_owner(code, secret, writing=False) as db:
            query = """SELECT vote, (SELECT count(*) FROM devices WHERE room=code),
                (SELECT count(*) FROM answers WHERE room=code AND vote=rooms.vote)
                FROM rooms WHERE code=?"""
            vote, joined, answered = db.execute(query, (code,)).fetchone()
            return vote, joined, answered

    def replies(self, code: str, secret: str, votes: Sequence[str]) -> dict[str, dict[int, Reply]]:
        """Devices are numbered in the order of their hashes, which says nothing of who they are."""
        with self._as_owner(code, secret, writing=False) as db:
            devices = db.execute("SELECT device FROM devices WHERE room=? ORDER BY 1", (code,))
            numbers = {device: number for number, (device,) in enumerate(devices, 1)}
            query = "SELECT device, reply FROM answers WHERE room=? AND vote=?"
            rows = {vote: db.execute(query, (code, vote)).fetchall() for vote in votes}
        return {v: {numbers[who]: tuple(json.loads(r)) for who, r in rows[v]} for v in rows}

    def status(self, code: str) -> Status:
        with self._using() as db:
            query = "SELECT open AND seen>?, version FROM rooms JOIN views ON room=code AND code=?"
            row = db.execute(query, (time.time() - IDLE, code)).fetchone()
        return Status(bool(row[0]), row[1]) if row else Status(False, 0)

    def view(self, code: str) -> bytes | None:
        with self._using() as db:
            row = db.execute("SELECT view FROM views WHERE room=?", (code,)).fetchone()
        return row[0] if row else None

    def join(self, code: str, device: str) -> None:
        with self._using(writing=True) as db:
            self._open_room(db, code)
            db.execute("INSERT OR IGNORE INTO devices VALUES (?,?)", (code, _hash(code, device)))
            query = "SELECT count(*) FROM devices WHERE room=?"
            if db.execute(query, (code,)).fetchone()[0] > MAX_DEVICES:
                raise DataError(f"This room is full: it holds {MAX_DEVICES:,} devices.")

    def answer(self, code: str, device: str, vote: str, entered: str | Sequence[float]) -> Reply:
        """From a device that has joined, in place of any that it gave. A number may be as typed."""
        with self._using(writing=True) as db:
            now, prompt = self._open_room(db, code)
            if not (prompt and now == vote):
                raise DataError("The vote closed before this answer arrived.")
            numbers = [read_number(entered)] if isinstance(entered, str) else entered
            reply = Prompt(**json.loads(prompt)).checked(numbers)
            row = (code, vote, _hash(code, device), json.dumps(reply))
            db.execute("INSERT OR REPLACE INTO answers VALUES (?,?,?,?)", row)
            return reply

    @staticmethod
    def _open_room(db: sqlite3.Connection, code: str) -> tuple[str, str]:
        query = "SELECT vote, prompt FROM rooms WHERE code=? AND open AND seen>?"
        if not (row := db.execute(query, (code, time.time() - IDLE)).fetchone()):
            raise NoRoom
        return row[0], row[1]
