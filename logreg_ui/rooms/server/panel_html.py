"""A Screen's panel as HTML, which `js/panel.js` keeps in sight, and whose counts it moves."""

import base64
import io
from functools import lru_cache
from html import escape
from typing import Any

import segno

from logreg_ui.rooms import voting
from logreg_ui.rooms.panel import RoomPanel
from logreg_ui.rooms.requests import ShowQrCode
from logreg_ui.rooms.state import own_room
from logreg_ui.state.state import State
from logreg_ui.web.html import blocks_html
from logreg_ui.web.permalinks import QR_BORDER
from logreg_ui.web.tags import as_json, tag


def panel_delivery(room_panel: RoomPanel, state: State) -> dict[str, Any]:
    room, vote = own_room(state), voting.vote_on_screen(state)
    live = room and room.status == "open" and {"code": room.code, "secret": room.secret}
    return {
        "html": _joining(room_panel)
        + tag("div", blocks_html(room_panel.blocks), data_role="stack"),
        "size": room_panel.size,
        "live": live or None,
        "counts": {
            "vote": vote.id if vote else "",
            "joined": room_panel.joined,
            "answered": room_panel.answered,
        },
    }


def _joining(room_panel: RoomPanel) -> str:
    if not room_panel.link:
        return ""
    site, _, code = room_panel.link.removeprefix("http://").rpartition("/")
    image = tag("img", src=_qr_code(room_panel.link), alt="QR code of the room")
    toggle = as_json(ShowQrCode(room_panel.size != "full"))
    joined, answered = (tag("b", data_count=name) for name in ("joined", "answered"))
    count = (
        f"{joined} joined" if room_panel.answered is None else f"{answered} of {joined} answered"
    )
    address = tag("span", escape(site + "/")), tag("b", escape(code))
    return "".join(
        [
            tag("button", image, class_="lp-code", data_request=toggle),
            tag("h1", "Join on your phone") * (room_panel.size == "full"),
            tag("a", *address, class_="lp-address", href=room_panel.link, target="_blank"),
            tag("p", count, class_="lp-present", data_testid="room-count"),
        ]
    )


@lru_cache(64)
def _qr_code(link: str) -> str:
    """With the fewest squares that will do, since large ones scan from furthest."""
    image = io.BytesIO()
    code = segno.make_qr(link, error="l")
    code.save(image, kind="svg", border=QR_BORDER, light="#fff", omitsize=True, svgclass=None)
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
