"""The listeners that this process has open. Each lasts while an open room uses it."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from threading import RLock, Thread

from logreg_core import DataError
from logreg_ui.rooms.server import listener_process
from logreg_ui.rooms.server.store import Store, default_path

#: Seconds: between looks for rooms that have closed by themselves; and for phones to be notified.
POLL_INTERVAL, CLOSING_DELAY = 20, 0.3


@dataclass
class _Listener:
    process: "subprocess.Popen[str]"
    port: int


class Listeners:
    def __init__(self, store: Store, script: Path) -> None:
        self._store, self._script = store, script
        self._lock = RLock()
        self._listeners: dict[str, _Listener] = {}
        #: The address that each room uses.
        self._rooms: dict[str, str] = {}
        Thread(target=self._watch, daemon=True).start()

    def open(self, code: str, address: str, port: int) -> int:
        """Gives the port, which is the one asked for if that can be had."""
        with self._lock:
            self._rooms[code] = address
            self._close_unused()
            if address not in self._listeners:
                self._listeners[address] = listener = self._started(address, port)
                Thread(target=self._await_exit, args=(address, listener), daemon=True).start()
            return self._listeners[address].port

    def leave(self, code: str) -> None:
        with self._lock:
            if self._rooms.pop(code, None):
                time.sleep(CLOSING_DELAY)
                self._close_unused()

    def _started(self, address: str, port: int) -> _Listener:
        process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                listener_process.__name__,
                str(self._script),
                address,
                str(port),
            ],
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
        return _Listener(process, int(said))

    def _await_exit(self, address: str, listener: _Listener) -> None:
        """If the process dies, its rooms close, which their lecturers' screens then say."""
        listener.process.wait()
        with self._lock:
            if self._listeners.get(address) is listener:
                for code in [code for code, used in self._rooms.items() if used == address]:
                    self._store.close(code)

    def _close_unused(self) -> None:
        for address, each in list(self._listeners.items()):
            if address not in self._rooms.values() or each.process.poll() is not None:
                each.process.kill()
                each.process.communicate()
                del self._listeners[address]

    def _watch(self) -> None:
        while True:
            time.sleep(POLL_INTERVAL)
            for code in list(self._rooms):
                if not self._store.status(code).open:
                    self.leave(code)
