"""The process that a laptop opens to its network: the rooms' routes, and a second playground.

Run with the app's script, an address and a port to try. It prints the port that it took, and ends
when its standard input does, so it cannot outlive the app, however that ends.
"""

import errno
import logging
import os
import socket
import sys
from threading import Thread

FIRST_PORT, PORTS = 8600, 100
#: Tells the app that it is this copy.
MARK = "LOGREG_LISTENER"
#: Windows also refuses the ports that it has reserved.
_TAKEN = (errno.EADDRINUSE, errno.EACCES)


def listening(address: str, wanted: int) -> socket.socket:
    for port in filter(None, [wanted, *range(FIRST_PORT, FIRST_PORT + PORTS)]):
        try:
            return socket.create_server((address, port), backlog=2048)
        except OSError as error:
            if error.errno not in _TAKEN:
                raise
    raise OSError(errno.EADDRINUSE, f"ports {FIRST_PORT} to {FIRST_PORT + PORTS - 1} are in use")


def _end_with_the_app() -> None:
    os.read(0, 1)
    os._exit(0)


def _serve(script: str, listener: socket.socket) -> None:
    """Phones that come while these are imported wait in the socket's queue."""
    import streamlit as st
    import uvicorn
    from streamlit.config import set_option

    from logreg_ui.rooms.server.phone import phone_page
    from logreg_ui.rooms.server.routes import routes

    Thread(target=_end_with_the_app, daemon=True).start()
    logging.disable(logging.INFO)  # which would list the phones' addresses
    phone_page()
    sys.setswitchinterval(0.0005)  # so that an explorer's run does not hold up each phone in turn
    app = st.App(script, routes=routes(""))
    set_option("server.baseUrlPath", "")
    config = uvicorn.Config(
        app,
        # Windows' default loop closes the listener for good if one phone's connection fails.
        loop="asyncio:SelectorEventLoop",
        proxy_headers=False,
        ws_max_size=64 * 2**20,
        ws_per_message_deflate=False,
    )
    uvicorn.Server(config).run([listener])


def main(script: str, address: str, port: str) -> None:
    try:
        listener = listening(address, int(port))
    except OSError as error:
        print(error.strerror)
        return
    print(listener.getsockname()[1], flush=True)
    os.dup2(2, 1)  # nobody reads the pipe any more
    os.environ[MARK] = "1"
    _serve(script, listener)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit()
