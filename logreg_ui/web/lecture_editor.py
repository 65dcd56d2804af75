"""Arranging, keeping and opening a lecture."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from logreg_core import DataError
from logreg_ui.lectures import MAX_TITLE, Lecture, Slide
from logreg_ui.site_map import PLACES
from logreg_ui.web import lectern, sharing
from logreg_ui.web.controls import bound
from logreg_ui.web.session import visit
from logreg_ui.words import verbatim


def _keep(lecture: Lecture) -> None:
    visit().touch()
    visit().lecture = lecture


def _arrange(lecture: Lecture, slides: Sequence[Slide]) -> None:
    _keep(replace(lecture, slides=tuple(slides)))


def offer(ready: Lecture) -> None:
    """Playing or copying the ready lecture never costs the visitor their own."""
    own = visit().lecture
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{ready.title}**  \nA ready lecture: {len(ready.slides)} slides, 15 minutes.",
            width="stretch",
        )
        if st.button("Start the ready lecture", type="primary"):
            lectern.start(ready)
        st.button("Add its slides to mine", on_click=_append, args=(own, ready))


def _append(own: Lecture | None, other: Lecture) -> None:
    try:
        _keep(replace(own, slides=own.slides + other.slides) if own and own.slides else other)
    except DataError as refusal:
        visit().touch()
        visit().notices.append(verbatim(str(refusal)))


def open_file() -> None:
    def load() -> None:
        visit().touch()
        try:
            if file := st.session_state["lecture-file"]:
                _append(visit().lecture, Lecture.from_json(file.getvalue()))
        except DataError as refusal:
            visit().notices.append(verbatim(str(refusal)))

    label = "Open a lecture file (its slides go after any that you have)"
    st.file_uploader(label, "json", key="lecture-file", on_change=load, max_upload_size=1)


def edit(lecture: Lecture) -> None:
    retitle = bound(
        "lecture-title", lecture.title, lambda title: _keep(replace(lecture, title=title))
    )
    st.text_input("Title", max_chars=MAX_TITLE, **retitle)
    for i in range(len(lecture.slides)):
        _edit_slide(lecture, i)
    with st.container(horizontal=True):
        if st.button("Start my lecture", type="primary"):
            lectern.start(lecture)
        st.download_button("Save as a file", lecture.to_json(), "lecture.json", on_click="ignore")
    st.caption("This link holds the whole lecture. Keep it or the file: the server stores nothing.")
    sharing.show_link(sharing.address_of("lecture", {"v": "1", "deck": lecture.to_code()}))


def _edit_slide(lecture: Lecture, i: int) -> None:
    before, slide, after = lecture.slides[:i], lecture.slides[i], lecture.slides[i + 1 :]
    rename = bound(
        f"slide-{i}",
        slide.title,
        lambda title: _arrange(lecture, (*before, replace(slide, title=title), *after)),
    )
    moves = {
        "Up": (*before[:-1], slide, *before[-1:], *after),
        "Down": (*before, *after[:1], slide, *after[1:]),
        "Remove": (*before, *after),
    }
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.text(f"{i + 1}. {PLACES[slide.page].name.lstrip('123456 ')}", width=125)
        st.text_input(
            f"Title of slide {i + 1}", max_chars=MAX_TITLE, label_visibility="collapsed", **rename
        )
        if st.button("Show", f"show-{i}"):
            lectern.start(lecture, i)
        for name, slides in moves.items():
            st.button(
                name,
                f"{name}-{i}",
                on_click=_arrange,
                args=(lecture, slides),
                disabled=slides == lecture.slides,
            )
