"""What the browser is given to keep, so that it can hand the state back to a new session.

Each part is sealed with its own hash as the key. A large part goes to storage that outlives the
tab, but its key does not, so the next person at that machine finds only noise.
"""

import base64
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logreg_core import DataError
from logreg_ui.app import record
from logreg_ui.app.state import State


def _key(text: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(text).digest()[:18]).decode()


def _masked(content: bytes, key: str) -> bytes:
    """Its own inverse. No two texts share a key, so no stream is used twice."""
    stream = hashlib.shake_256(key.encode()).digest(len(content))
    return (np.frombuffer(content, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()


@dataclass
class Kept:
    """The parts that the browser is believed to hold: each one's value and key, by name."""

    held: dict[str, tuple[Any, str]] = field(default_factory=dict)

    def news(self, state: State) -> tuple[dict[str, str], dict[str, str]]:
        """The key of every part, and the sealed text of those that have not been sent."""
        known = {key for _, key in self.held.values()}
        now, sealed = {}, {}
        for name, value in record.parts(state).items():
            if name in self.held and self.held[name][0] is value:
                now[name] = self.held[name]
                continue
            text = record.write_part(name, value).encode()
            now[name] = value, (key := _key(text))
            if key not in known:
                sealed[key] = base64.b64encode(_masked(text, key)).decode()
        self.held = now
        return {name: key for name, (_, key) in now.items()}, sealed

    def forget(self, keys: list[str]) -> None:
        self.held = {name: part for name, part in self.held.items() if part[1] not in keys}

    def take_back(self, parts: Iterable[tuple[str, str, str]]) -> State:
        """From each part's name, key and sealed text."""
        texts, keys = {}, {}
        for name, key, sealed in parts:
            text = _masked(base64.b64decode(sealed), key)
            if _key(text) != key:
                raise DataError("What this tab had kept is damaged.")
            texts[name], keys[name] = text.decode(), key
        state = record.read_state(texts)
        self.held = {n: (value, keys[n]) for n, value in record.parts(state).items() if n in keys}
        return state
