"""The Share dialog: a link, its QR code, and a place in a lecture."""

import io
from dataclasses import replace
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from logreg_ui.lectures.lecture import MAX_SLIDES, MAX_TITLE, Lecture, Slide
from logreg_ui.settings.schema import HIDEABLE
from logreg_ui.web.player import base_path
from logreg_ui.web.session import visit

if TYPE_CHECKING:
    from logreg_ui.web.page import Page

#: Past this, a code is too fine to scan from a seat in a room.
LONGEST_QR = 1200


@st.dialog("Share", width="medium", on_dismiss=lambda: visit().touch())
def share(page: "Page[Any]", title: str) -> None:
    settings = page.settings
    left, right = st.columns([3, 2])
    with left:
        hide = st.multiselect(
            "Hide from those who open it", HIDEABLE, settings.hide, HIDEABLE.__getitem__
        )
        ask = st.checkbox("Give each student a seed from the name they type", settings.ask)
    query = page.query(replace(settings, hide=tuple(hide), ask=ask))
    address = address_of(page.path, query)
    with left:
        show_link(address)
        if settings.own:
            st.info("The link does not hold your data: whoever opens it needs the file.")
    with right:
        show_qr(address)
    _add_to_lecture(page.path, query, title)


def address_of(path: str, query: dict[str, str]) -> str:
    """As the visitor reached this app, so that it is right behind a proxy too."""
    here = urlsplit(st.context.url or "http://localhost:8501")
    return f"{here.scheme}://{here.netloc}{base_path()}{path}?{urlencode(query)}"


def show_link(address: str) -> None:
    st.code(address, language=None, wrap_lines=True, height=110)
    if is_loopback(urlsplit(address).hostname or ""):
        st.warning(
            "Other machines cannot reach this address. Start the app with "
            "`--server.address 0.0.0.0`, and open it by this machine's network name."
        )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def show_qr(address: str) -> None:
    import segno  # not needed for a first picture

    if len(address) > LONGEST_QR:
        st.caption("This link is too long for a QR code that scans well.")
        return
    image = io.BytesIO()
    segno.make_qr(address, error="l").save(image, kind="png", scale=10, border=3)
    st.image(image.getvalue(), width="stretch", caption="QR code of the link", output_format="PNG")


def _add_to_lecture(path: str, query: dict[str, str], title: str) -> None:
    state = visit()
    lecture = state.lecture or Lecture()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = st.text_input("Title of this state as a slide", title, MAX_TITLE)
        if st.button("Add to my lecture", disabled=len(lecture.slides) >= MAX_SLIDES):
            state.lecture = replace(lecture, slides=(*lecture.slides, Slide(title, path, query)))
            state.touch()
            st.toast(f"Saved as slide {len(state.lecture.slides)}. Find it under Lectures.")
            st.rerun()
