"""Stepping through a lecture. The lecture rides in the address, so a reload keeps it."""

from collections.abc import Mapping

import streamlit as st

from logreg_core import DataError
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.settings import query as link
from logreg_ui.settings.fields import Number
from logreg_ui.settings.site_map import PLACES
from logreg_ui.style.words import verbatim
from logreg_ui.web.session import visit


def query() -> dict[str, str]:
    """The lecture being given; or else the one being put together."""
    state = visit()
    if state.giving:
        lecture, number = state.giving
        return {"slide": str(number + 1), "deck": lecture.to_code()}
    return {"deck": state.lecture.to_code()} if state.lecture and state.lecture.slides else {}


def follow_link(address: Mapping[str, str]) -> list[str]:
    """Take up the lecture in a link, and give a message if that fails."""
    state = visit()
    state.giving = None
    if "deck" not in address:
        return []
    try:
        lecture = Lecture.from_code(address["deck"])
        if "slide" in address:
            state.giving = lecture, int(Number(1, len(lecture.slides)).read(address["slide"])) - 1
        if "slide" not in address or state.here is None:  # after a reload, this is the only copy
            state.lecture = lecture
    except DataError as refusal:
        return [verbatim(str(refusal))]
    except ValueError as expected:
        return [f"`slide` was ignored: it must be {expected}."]
    return []


def start(lecture: Lecture, number: int = 0) -> None:
    state, slide = visit(), lecture.slides[number]
    state.left = state.left | {state.giving[1]: state.address} if state.giving else {}
    going_back = state.giving and number < state.giving[1]
    settings = state.left.get(number, slide.query) if going_back else slide.query
    state.giving, state.touched = (lecture, number), False
    st.switch_page(PLACES[slide.page].script, query_params={"v": link.VERSION} | settings | query())


def bar() -> None:
    """Where the lecture stands, and the buttons that a clicker presses."""
    if not (giving := visit().giving):
        return
    lecture, number = giving
    with st.container(key="lectern", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.text(
            f"{number + 1}/{len(lecture.slides)}  {lecture.slides[number].title}", width="stretch"
        )
        if st.button("Previous slide", key="lecture-back", disabled=number == 0):
            start(lecture, number - 1)
        if st.button("Next slide", key="lecture-next", disabled=number + 1 == len(lecture.slides)):
            start(lecture, number + 1)
        st.page_link(PLACES["lecture"].script, label="End")
