"""A room's addresses, under the app's own: CODE is a phone's page, and CODE/live its socket."""

import sys
from functools import cache
from typing import TYPE_CHECKING

from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from logreg_ui.rooms.state import ALPHABET, CODE_LENGTH, KATEX_PATH
from logreg_ui.web.styles import KATEX

if TYPE_CHECKING:
    from logreg_ui.rooms.server.hub import Hub

from starlette.staticfiles import StaticFiles

OPEN_FILES = 8192


class _Code(StringConvertor):
    regex = f"(?i:[{ALPHABET}]{{{CODE_LENGTH}}})"


def routes(prefix: str) -> list[BaseRoute]:
    """They load nothing until they are used."""
    register_url_convertor("room", _Code())
    path = "/" + f"{prefix.strip('/')}/{{code:room}}".lstrip("/")
    katex = Mount(
        f"/{prefix.strip('/')}/{KATEX_PATH}".replace("//", "/"), StaticFiles(directory=KATEX)
    )
    return [Route(path, _page), WebSocketRoute(f"{path}/live", _live), katex]


@cache
def _hub() -> "Hub":
    from logreg_ui.rooms.server.hub import Hub
    from logreg_ui.rooms.server.store import shared_store

    if sys.platform != "win32":  # macOS starts with 256, and each phone takes one
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            most = min(hard, OPEN_FILES) if hard > 0 else OPEN_FILES
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return Hub(shared_store())


def _page(_: Request) -> Response:
    """The same for any code, so that it tells nobody which are in use."""
    from logreg_ui.rooms.server.phone import phone_page

    content, headers = phone_page()
    return Response(content, headers=headers, media_type="text/html")


async def _live(socket: WebSocket) -> None:
    await _hub().serve(socket, socket.path_params["code"].lower())
