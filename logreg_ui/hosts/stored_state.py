"""The state as the browser stores it, so that it can hand the state back to a new session.

It is sent in parts. A part's key is a hash of its text, so only those that change are sent again.
"""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from logreg_ui.state import record
from logreg_ui.state.state import State
from logreg_ui.tables.file import TableFile

#: A part's name, key and text. The text of a file may be left out.
Entry: TypeAlias = tuple[str, str, str | None]

#: The files of all sessions, by key, so that a reloaded tab need not send its own again.
_files: WeakValueDictionary[str, TableFile] = WeakValueDictionary()


class FilesNeededError(Exception):
    """The browser sent only the key of a file, and no session holds that file."""


@dataclass
class StoredState:
    """The parts that the browser is believed to hold: each one's value and key, by name."""

    held: dict[str, tuple[Any, str]] = field(default_factory=dict)

    def changes(self, state: State) -> tuple[dict[str, str], dict[str, str]]:
        """The key of every part, and the text of those that have not been sent."""
        known = {key for _, key in self.held.values()}
        now, texts = {}, {}
        for name, value in record.entries(state).items():
            if name in self.held and self.held[name][0] is value:
                now[name] = self.held[name]
                continue
            text = record.write_entry(name, value)
            now[name] = value, (key := _registered(value, text))
            if key not in known:
                texts[key] = text
        self.held = now
        return {name: key for name, (_, key) in now.items()}, texts

    def forget(self, keys: list[str]) -> None:
        self.held = {name: part for name, part in self.held.items() if part[1] not in keys}

    def restore(self, parts: Sequence[Entry], version: int) -> State:
        self.held = {}
        if version == 2:  # none counts as held, so the browser is sent them all in today's format
            return record.read_state({n: _from_version_2(k, text or "") for n, k, text in parts})
        known_files = {name: file for name, key, _ in parts if (file := _files.get(key))}
        if any(text is None and name not in known_files for name, _, text in parts):
            raise FilesNeededError
        texts = {name: text for name, _, text in parts if text is not None}
        state = record.read_state(texts, known_files)
        values = record.entries(state)
        if "version" not in texts:  # it was migrated, so only its files are as they were
            values = {name: file for name, file in values.items() if name.startswith("file/")}
        self.held = {
            name: (values[name], key if text is None else _registered(values[name], text))
            for name, key, text in parts
            if name in values
        }
        return state


def _registered(value: Any, text: str) -> str:
    """The part's key. Only a browser that has had the text can know it."""
    key = hashlib.sha256(text.encode()).hexdigest()[:24]
    if isinstance(value, TableFile):
        _files[key] = value
    return key


def _from_version_2(key: str, stored: str) -> str:
    """That format holds a part in base64, XORed with the SHAKE-256 output of its key."""
    content = np.frombuffer(base64.b64decode(stored), np.uint8)
    mask = np.frombuffer(hashlib.shake_256(key.encode()).digest(len(content)), np.uint8)
    return (content ^ mask).tobytes().decode()
