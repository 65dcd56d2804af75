"""The doors that this process has open. Each lasts while an open room uses it."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from threading import RLock, Thread

from logreg_core import DataError
from logreg_ui.rooms.server import door_process
from logreg_ui.rooms.server.store import Store, default_path

#: Seconds: between looks for rooms that have closed by themselves; and for phones to hear of it.
ROUNDS, FAREWELL = 20, 0.3


@dataclass
class _Door:
    process: "subprocess.Popen[str]"
    port: int


class Doors:
    def __init__(self, store: Store, script: Path) -> None:
        self._store, self._script = store, script
        self._lock = RLock()
        self._doors: dict[str, _Door] = {}
        #: The address that each room uses.
        self._rooms: dict[str, str] = {}
        Thread(target=self._watch, daemon=True).start()

    def open(self, code: str, address: str, port: int) -> int:
        """Gives the port, which is the one asked for if that can be had."""
        with self._lock:
            self._rooms[code] = address
            self._shut_unused()
            if address not in self._doors:
                self._doors[address] = door = self._started(address, port)
                Thread(target=self._await_exit, args=(address, door), daemon=True).start()
            return self._doors[address].port

    def leave(self, code: str) -> None:
        with self._lock:
            if self._rooms.pop(code, None):
                time.sleep(FAREWELL)
                self._shut_unused()

    def _started(self, address: str, port: int) -> _Door:
        process = subprocess.Popen(
            [sys.executable, "-m", door_process.__name__, str(self._script), address, str(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self._script.parent,
            env=os.environ | {"LOGREG_ROOMS": str(default_path())},
        )
        assert process.stdout
        if not (said := process.stdout.readline().strip()).isdigit():
            process.communicate()
            raise DataError(f"No port could be opened on {address}: {said or 'it failed'}.")
        return _Door(process, int(said))

    def _await_exit(self, address: str, door: _Door) -> None:
        """If the process dies, its rooms close, which their lecturers' screens then say."""
        door.process.wait()
        with self._lock:
            if self._doors.get(address) is door:
                for code in [code for code, used in self._rooms.items() if used == address]:
                    self._store.close(code)

    def _shut_unused(self) -> None:
        for address, each in list(self._doors.items()):
            if address not in self._rooms.values() or each.process.poll() is not None:
                each.process.kill()
                each.process.communicate()
                del self._doors[address]

    def _watch(self) -> None:
        while True:
            time.sleep(ROUNDS)
            for code in list(self._rooms):
                if not self._store.status(code).open:
                    self.leave(code)
