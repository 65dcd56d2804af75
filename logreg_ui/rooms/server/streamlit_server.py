"""Streamlit's own server, as rooms need it.

`streamlit run` offers no way to add a route, short of an `st.App` that opens no browser. So they
are added from inside, through the user's websocket. Streamlit's version is pinned.
"""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.applications import Starlette
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_websocket import StarletteSessionClient

from logreg_ui.rooms.server import listener_process
from logreg_ui.rooms.server.network import is_at_the_machine
from logreg_ui.rooms.server.routes import routes

#: The query with which a phone runs the script of a process that nobody has visited yet.
WAKE = "wake"


@dataclass(frozen=True)
class Visit:
    script: Path
    #: Only someone who is may see this machine's addresses, or open a port.
    at_the_machine: bool
    #: Whether the server already listens on all of its addresses.
    listens_widely: bool


def is_a_listener() -> bool:
    return listener_process.MARK in os.environ


def visit() -> Visit | None:
    """The user whose script is running, if they may have a room. It adds the routes."""
    context = get_script_run_ctx()
    client = context and runtime.exists() and runtime.get_instance().get_client(context.session_id)
    if is_a_listener() or not (context and isinstance(client, StarletteSessionClient)):
        return None
    socket, address = client._websocket, st.get_option("server.address") or "0.0.0.0"
    _add_routes(socket.app)
    peer, port = socket.client.host if socket.client else "", st.get_option("server.port")
    return Visit(
        Path(context.main_script_path).absolute(),
        is_at_the_machine(peer, port, socket.headers),
        address in ("0.0.0.0", "::"),
    )


@cache
def _add_routes(app: Starlette) -> None:
    app.router.routes = [*routes(st.get_option("server.baseUrlPath")), *app.router.routes]
