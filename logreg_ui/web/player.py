"""The player as a Streamlit component.

There are two components. One carries the code and never changes, so Streamlit sends it once;
the other carries each scene.
"""

import json
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

from logreg_ui import link
from logreg_ui.player import bundle
from logreg_ui.scene.marks import Part
from logreg_ui.scene.packing import pack
from logreg_ui.verdicts import steadied
from logreg_ui.web.session import visit

# The two may load in either order.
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
  mount(parentElement, data, (request) => setTriggerValue("request", request));
};
"""


@cache
def _components() -> tuple[ComponentRenderer, ComponentRenderer]:
    styles = bundle.styles() + Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    code = _MEETING + _CODE % (bundle.script(), json.dumps(styles))
    return (
        component("player_code", js=code, isolate_styles=False),
        component("player", js=_MEETING + _SCENE, isolate_styles=False),
    )


def install() -> None:
    _components()[0](key="player-code")


def show(scene: Part) -> str | None:
    """Draw the scene, and give the name of any button of the player's that was just pressed."""
    state = visit()
    # The address is there so that the player hears of every change to it, and adds the step.
    delivery = pack(scene) | {
        "cue": state.cue,
        "ack": state.request.get("seq"),
        "address": state.address,
    }
    _components()[1](key="player", data=delivery, on_request_change=_take_request)
    action: str | None = state.request.pop("action", None)
    return action


def _take_request() -> None:
    """Requests speak the language of links, and are checked in the same way."""
    state, request = visit(), st.session_state["player"].get("request")
    if request and request["seq"] != state.request.get("seq"):
        settings, problems = link.read(request["set"], state.current)
        if request.get("cure") in range(1, len(settings.runs) + 1):
            settings = steadied(settings, request["cure"], state.upload if settings.own else None)
        state.become(settings)
        state.notices += problems
        state.request = dict(request)
