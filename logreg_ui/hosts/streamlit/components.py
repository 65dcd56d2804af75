"""The browser's side of this host, as Streamlit components.

One carries all the code and never changes, so Streamlit sends it once; its value is the browser's
latest post. The others carry only data, inside a list: given a dict, Streamlit imports pandas.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, cast

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2 import component
from streamlit.components.v2.types import ComponentRenderer

from logreg_ui.web.styles import KATEX, feature_files, page_styles

HERE = Path(__file__).parent

# The components may load in any order, so each waits for a promise of the host.
_PROMISE = """const shared = (globalThis.logregHost ??= {});
shared.host ??= new Promise((resolve) => (shared.resolve = resolve));
"""
_CALL = "export default async (component) => (await shared.host).%s(component);"


@cache
def _components() -> dict[str, ComponentRenderer]:
    code, *own = (
        (HERE / name).read_text("utf-8") for name in ("bundle.js", "page.css", "markup.css")
    )
    styles = "".join([page_styles(), *own, *feature_files("server.css")])
    plugins = (
        f"(() => {{ {each} return logreg; }})()" for each in feature_files("server.bundle.js")
    )
    # Streamlit serves a version 1 component's folder as files. It is never drawn.
    katex = f"component/{declare_component('katex', KATEX).name}/"
    start = f"logreg.start({json.dumps(styles)}, {json.dumps(katex)}, [{', '.join(plugins)}])"
    scripts = {name: _CALL % name for name in ("deliver", "showHtml", "keepSlot")}
    scripts["connect"] = f"{code}\nshared.resolve({start});\n" + _CALL % "connect"
    return {
        name: component(name, js=_PROMISE + js, isolate_styles=False)
        for name, js in scripts.items()
    }


def listen() -> dict[str, Any] | None:
    result = _components()["connect"](key="code", on_post_change=lambda: None)
    return cast(dict[str, Any] | None, result.get("post"))


def deliver(delivery: dict[str, Any]) -> None:
    _components()["deliver"](key="picture", data=[delivery], on_post_change=lambda: None)


def latest_post() -> dict[str, Any] | None:
    """For the picture's fragment. Two posts made at once rerun only that, wherever each went."""
    posts = (st.session_state[key].get("post") for key in ("picture", "code"))
    return max(filter(None, posts), key=lambda post: post.get("number", 0), default=None)


def html(name: str, content: str) -> None:
    _components()["showHtml"](key=f"html-{name}", data=[{"name": name, "html": content}])


def picture_slot() -> None:
    """Among Streamlit's own elements, where the picture's component is to draw."""
    _components()["keepSlot"](key="html-picture")


def navigate(delivery: dict[str, Any]) -> None:
    """Beside the page that is on screen, which stays until the next replaces it."""
    _components()["deliver"](key="navigate", data=[delivery])
