"""The plainest of servers: under a path, with no compression and no idea of most MIME types."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

PREFIX = "/~lecturer/week%203/"


@contextmanager
def static_host(folder, also_knows=()):
    """`asked` lists the paths asked for. Those that start with one in `lost` are not found.

    While it is `offline`, it closes each connection without an answer.
    """
    space = SimpleNamespace(asked=[], lost=(), offline=False)

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not space.offline:
                super().do_GET()

        def translate_path(self, path):
            space.asked.append(inside := path.removeprefix(PREFIX))
            found = path.startswith(PREFIX) and not inside.startswith(space.lost)
            return super().translate_path(inside if found else "missing")

        def guess_type(self, path):
            known = path.endswith((".html", ".css", *also_knows))
            return super().guess_type(path) if known else "text/plain"

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), lambda *request: Handler(*request, directory=folder)
    ) as server:
        space.address = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield space
        finally:
            server.shutdown()
