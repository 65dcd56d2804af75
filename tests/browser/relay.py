"""A network between the browser and the server, on loopback, which a test can cut."""

import socket
import threading
from contextlib import suppress


class Relay:
    """With a `prefix` it serves the app under that path, as JupyterHub's proxy does."""

    def __init__(self, address, prefix=""):
        self.server, self.prefix = ("127.0.0.1", int(address.rpartition(":")[2])), prefix
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self.listener.getsockname()[1]}{prefix}"
        self.passing, self.sockets = True, []
        #: Set when something has been lost in a silent connection.
        self.lost = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.listener.close()
        self.cut()

    def go_silent(self):
        """As a sleeping phone's network does: nothing gets through, and nobody is told."""
        self.lost.clear()
        self.passing = False

    def cut(self):
        self.passing = False
        while self.sockets:
            with suppress(OSError), self.sockets.pop() as each:
                each.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.cut()
        self.passing = True

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                if not self.passing:
                    browser.close()
                    continue
                server = socket.create_connection(self.server)
                self.sockets += [browser, server]
                for ends in ((browser, server), (server, browser)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                if self.passing:
                    sink.sendall(data.replace(f"GET {self.prefix}/".encode(), b"GET /", 1))
                else:
                    self.lost.set()
            sink.shutdown(socket.SHUT_RDWR)
