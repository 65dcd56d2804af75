"""The player, and the menu, as Streamlit components.

One component carries all the code and never changes, so Streamlit sends it once. The others
carry only data, inside a list: given a dict, Streamlit imports pandas to look for data frames.
"""

import json
from functools import cache
from itertools import groupby
from pathlib import Path

import streamlit as st
from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

from logreg_ui.player import bundle
from logreg_ui.scene import Scene
from logreg_ui.scene.packing import pack
from logreg_ui.settings import query as link
from logreg_ui.settings.site_map import PLACES
from logreg_ui.verdicts.sentences import steadied
from logreg_ui.web.session import visit

# They may load in any order.
_MEETING = "const meeting = (globalThis.logregPlayer ??= Promise.withResolvers());\n"

_CODE = """
const main = %s;
document.head.appendChild(document.createElement("style")).textContent = %s;
main.joinStreamlit();
meeting.resolve(main);
export default ({ parentElement }) => {
  const paper = getComputedStyle(parentElement).getPropertyValue("--st-background-color");
  main.setTheme(parseInt(paper.slice(1, 3), 16) < 128);
};
"""

_SCENE = """
export default async ({ data, parentElement, setTriggerValue }) => {
  const { mount } = await meeting.promise;
  mount(parentElement, data[0], (request) => setTriggerValue("request", request));
};
"""

_MENU = """
export default async ({ data, parentElement, setTriggerValue }) => {
  const { menu } = await meeting.promise;
  menu(parentElement, data[0], (path) => setTriggerValue("go", { path }));
};
"""


@cache
def _components() -> dict[str, ComponentRenderer]:
    styles = bundle.styles() + Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    scripts = {
        "player_code": _CODE % (bundle.script(), json.dumps(styles)),
        "player": _SCENE,
        "menu": _MENU,
    }
    return {
        name: component(name, js=_MEETING + js, isolate_styles=False)
        for name, js in scripts.items()
    }


def install() -> None:
    _components()["player_code"](key="player-code")


def base_path() -> str:
    """Where the app is served, with a slash at each end."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def menu(here: str) -> None:
    groups = [
        [group, [[place.path, place.name] for place in places]]
        for group, places in groupby(PLACES.values(), lambda place: place.group)
    ]
    site = {"base": base_path(), "here": here, "groups": groups}
    with st.sidebar:
        chosen = _components()["menu"](key="menu", data=[site], on_go_change=lambda: None).get("go")
    if chosen and chosen["path"] in PLACES:
        st.switch_page(PLACES[chosen["path"]].script)


def show(scene: Scene) -> str | None:
    """Draw the scene, and give the name of any button of the player's that was just pressed."""
    state = visit()
    # The address is there so that the player hears of every change to it, and adds the step.
    delivery = {
        **pack(scene),
        "cue": state.cue,
        "ack": state.request.get("seq"),
        "address": state.address,
    }
    _components()["player"](key="player", data=[delivery], on_request_change=_take_request)
    action: str | None = state.request.pop("action", None)
    return action


def _take_request() -> None:
    """Requests speak the language of links, and are checked in the same way."""
    state, request = visit(), st.session_state["player"].get("request")
    if request and request["seq"] != state.request.get("seq"):
        settings, problems = link.read(request["set"], state.current)
        if request.get("cure") in range(1, len(settings.runs) + 1):
            settings = steadied(settings, request["cure"], state.upload_for(settings))
        state.become(settings)
        state.notices += problems
        state.request = dict(request)
