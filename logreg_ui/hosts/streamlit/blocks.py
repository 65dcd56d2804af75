"""A Screen, drawn with Streamlit's elements."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, assert_never

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_ui.hosts.streamlit import components
from logreg_ui.hosts.streamlit.session import Session
from logreg_ui.hosts.streamlit.widgets import draw_control
from logreg_ui.scene import Scene
from logreg_ui.scene.charts import Chart, Sheet
from logreg_ui.screen.blocks import (
    Block,
    Button,
    Control,
    Dialog,
    Drawing,
    Fold,
    Grid,
    Group,
    Permalink,
    Role,
    Screen,
    Text,
)
from logreg_ui.state.record import write_request
from logreg_ui.web import permalinks
from logreg_ui.web.figures import plotly_figure
from logreg_ui.web.grids import grid_html

_ROW: dict[str, Any] = {"horizontal": True, "gap": "xsmall", "vertical_alignment": "center"}
#: A role that `page.css` styles has its name as a key, and so comes at most once on a page.
_LAYOUTS: dict[Role, dict[str, Any]] = {
    "row": _ROW,
    "bar": _ROW | {"gap": "small"},
    "slide": _ROW,
    "card": _ROW | {"gap": "small", "border": True},
    "form": {"border": True},
    "tight": {"gap": None},
    "stack": {},
    "masthead": _ROW | {"key": "masthead", "gap": "small"},
    "menu": {"gap": "xxsmall"},
    **{role: {"key": role} for role in ("words", "tinker", "parts", "fill", "inset")},
    **{role: {"key": role} for role in ("prose", "task", "prompter", "private")},
    **{role: {"key": role, "gap": "xsmall"} for role in ("choices", "pair")},
    **{role: {"key": role, "horizontal": True} for role in ("beside", "notes", "gallery")},
    **{role: _ROW | {"key": role} for role in ("trail", "explore", "runs", "lectern", "heading")},
}


class Painter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._buttons: Counter[str] = Counter()
        self._widgets: set[str] = set()
        #: Where the player goes. It is filled last, as it carries news of all the rest.
        self.stage: DeltaGenerator | None = None

    def screen(self, screen: Screen) -> None:
        self._session.link = ""
        with st.container(key="above"):
            self._blocks(screen.above)
        with st.container(key="main"):
            self._blocks(screen.page.main)
        if screen.menu or screen.page.sidebar:
            with st.sidebar:
                if screen.menu:
                    components.menu(screen.path)
                self._blocks(screen.page.sidebar)
        if screen.dialog:
            self._dialog(screen.dialog)
        if screen.toast:
            st.toast(screen.toast)
        self._session.widgets.keep_only(self._widgets)

    def _dialog(self, dialog: Dialog) -> None:
        unused = [dialog.blocks]

        def close() -> None:
            self._session.queue.append((0, dialog.close))

        @st.dialog(dialog.title, width="medium", on_dismiss=close)
        def body() -> None:
            if not unused:  # Streamlit reruns a dialog alone, but its widgets change the state
                st.rerun()
            self._blocks(unused.pop())

        body()

    def _blocks(self, blocks: Sequence[Block], role: Role = "stack") -> None:
        for block in blocks:
            match block:
                case Text():
                    _text(block, role)
                case Button():
                    self._button(block, role)
                case Control():
                    self._widgets.add(block.name)
                    draw_control(block, self._session.widgets)
                case Group():
                    self._group(block)
                case Fold():
                    self._fold(block)
                case Scene():
                    self.stage = st.container(key="inset-stage" if role == "inset" else "stage")
                case Grid():
                    st.html(grid_html(block))
                case Drawing():
                    drawing = f'<div class="lp-drawing">{block.svg}</div>'
                    width: Any = 112 if role == "slide" else "stretch"
                    st.markdown(drawing, unsafe_allow_html=True, width=width)
                case Permalink():
                    self._session.link = _permalink(block, self._session.base)
                case Chart() | Sheet():
                    st.plotly_chart(
                        plotly_figure(block),
                        height="stretch" if role == "fill" else 340,
                        config={"displaylogo": False},
                    )
                case _:
                    assert_never(block)

    def _group(self, group: Group) -> None:
        if group.role != "columns":
            with st.container(**_LAYOUTS[group.role]):
                self._blocks(group.blocks, group.role)
            return
        level = isinstance(group.blocks[-1], Button)
        cells = st.columns(
            group.widths or len(group.blocks),
            gap="small" if group.widths else "xsmall",
            vertical_alignment="bottom" if level else "top",
        )
        for cell, block in zip(cells, group.blocks, strict=True):
            with cell:
                self._blocks([block])

    def _fold(self, fold: Fold) -> None:
        name = f"fold-{fold.name}"
        self._widgets.add(name)
        key = self._session.widgets.key(name, fold.open, fold.request)
        with st.expander(fold.label, fold.open, key=key, on_change="rerun"):
            self._blocks(fold.blocks)

    def _button(self, button: Button, role: Role) -> None:
        """The key spells the request, which `js/buttons.js` sends with the player's own."""
        request = json.dumps(write_request(button.request), separators=(",", ":")).encode().hex()
        self._buttons[request] += 1
        key = f"do-{request}-{self._buttons[request]}{'-repeats' * button.repeats}"
        if button.address:
            script, query = (
                f"pages/{button.address.page}.py" if button.address.page else "app.py",
                button.address.values,
            )
            st.container(key=key, width="content").page_link(
                script, label=button.label, query_params=query
            )
            return
        st.button(
            button.label,
            key,
            button.help,
            type="primary" if button.primary else "secondary",
            disabled=button.disabled,
            width="stretch" if role in ("choices", "menu") else "content",
        )


def _text(text: Text, role: Role) -> None:
    words = text.words
    match text.style:
        case "body":
            st.markdown(words, width="stretch" if role in ("bar", "card") else "auto")
        case "caption":
            st.caption(words, width="content" if role == "lectern" else "stretch")
        case "title":
            st.title(words, anchor=False, width="stretch")
        case "heading":
            st.header(words, anchor=False)
        case "question":
            st.subheader(words, anchor=False)
        case "warning":
            st.warning(words)
        case "plain":
            st.text(words, width=20 if role == "slide" else "stretch")
        case "code":
            st.code(words)
        case "formula":
            st.latex(words)


def _permalink(permalink: Permalink, base: str) -> str:
    link = f"{base}{permalink.address.page}?{permalink.address.query}"
    if permalink.qr and len(link) > permalinks.LONGEST_QR:
        st.caption(permalinks.TOO_LONG)
    elif permalink.qr:
        code = permalinks.qr_code(link)
        st.image(code, width="stretch", caption="QR code of the link", output_format="PNG")
    else:
        st.code(link, language=None, wrap_lines=True, height=110)
        if permalinks.is_loopback(link):
            st.warning(
                "Other machines cannot reach this address. Start the app with "
                "`--server.address 0.0.0.0`, and open it by this machine's network name."
            )
    return link
