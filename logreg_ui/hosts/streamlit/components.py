"""The browser's side of this host, as Streamlit components.

One carries all the code and never changes, so Streamlit sends it once; its value is the browser's
latest post. The others carry only data, inside a list: given a dict, Streamlit imports pandas.
"""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

from logreg_ui.player import bundle
from logreg_ui.scene import Scene
from logreg_ui.scene.packing import pack
from logreg_ui.web.menu import menu_html
from logreg_ui.web.styles import block_styles

HERE = Path(__file__).parent
STYLE_SHEETS = ("page", "sidebar", "gallery", "slides", "phones")
ROOM_SHEETS = ("../../rooms/tallies", "../../rooms/projector")
# They may load in any order.
_MEETING = """const meeting = (globalThis.logregHost ??= {});
meeting.host ??= new Promise((resolve) => (meeting.resolve = resolve));
"""
_CALL = "export default async (component) => (await meeting.host).%s(component);"


@cache
def _components() -> dict[str, ComponentRenderer]:
    styles = bundle.styles(":root", ":root[data-lp-theme=dark]")
    styles += block_styles() + "".join(
        (HERE / f"{name}.css").read_text(encoding="utf-8") for name in STYLE_SHEETS + ROOM_SHEETS
    )
    code = (HERE / "bundle.js").read_text(encoding="utf-8")
    scripts = {
        "player_code": f"{code}\nmeeting.resolve(logreg.start({json.dumps(styles)}));\n"
        + _CALL % "connect",
        "player": _CALL % "deliver",
        "menu": _CALL % "menu",
        "ahead": _CALL % "ahead",
    }
    return {
        name: component(name, js=_MEETING + js, isolate_styles=False)
        for name, js in scripts.items()
    }


def listen() -> dict[str, Any] | None:
    post: dict[str, Any] | None = _components()["player_code"](
        key="player-code", on_post_change=lambda: None
    ).get("post")
    return post


def deliver(delivery: dict[str, Any], scene: Scene | None) -> None:
    data = [delivery | {"scene": scene and pack(scene)}]
    _components()["player"](key="player", data=data, on_post_change=lambda: None)


def latest_post() -> dict[str, Any] | None:
    """For the player's fragment. Two posts made at once rerun only that, wherever each went."""
    posts = (st.session_state[key].get("post") for key in ("player", "player-code"))
    return max(filter(None, posts), key=lambda post: post.get("number", 0), default=None)


def send_ahead(now: Scene, scenes: Iterable[tuple[str, float, Scene]]) -> None:
    if packed := [[request, value, pack(scene)] for request, value, scene in scenes]:
        _components()["ahead"](key="ahead", data=[{"after": pack(now)["id"], "scenes": packed}])


def move(delivery: dict[str, Any]) -> None:
    """Beside the page that is on screen, which stays until the next replaces it."""
    _components()["player"](key="mover", data=[delivery])


def menu(here: str) -> None:
    """It is one element, because Streamlit would redraw ten links of its own at every change."""
    _components()["menu"](key="menu", data=[menu_html(here, lambda page: f"./{page}")])
