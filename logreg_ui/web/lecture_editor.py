"""Arranging, keeping and opening a lecture."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from logreg_core import DataError
from logreg_ui.lectures.lecture import MAX_TITLE, Lecture, Slide
from logreg_ui.settings.site_map import PLACES
from logreg_ui.style.words import verbatim
from logreg_ui.web import lectern, sharing
from logreg_ui.web.controls import bound
from logreg_ui.web.session import visit


def _keep(lecture: Lecture) -> None:
    visit().touch()
    visit().lecture = lecture


def _mine() -> Lecture:
    """As it is now: a title may have been typed in the same instant as a click."""
    return visit().lecture or Lecture()


def _splice(
    start: int, stop: int, rearrange: Callable[[tuple[Slide, ...]], Sequence[Slide]]
) -> None:
    slides = _mine().slides
    _keep(
        replace(_mine(), slides=(*slides[:start], *rearrange(slides[start:stop]), *slides[stop:]))
    )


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
        "lecture-title", lecture.title, lambda title: _keep(replace(_mine(), title=title))
    )
    st.text_input("Title", max_chars=MAX_TITLE, **retitle)
    for i in range(len(lecture.slides)):
        _edit_slide(lecture, i)
    with st.container(horizontal=True):
        if st.button("Start my lecture", type="primary"):
            lectern.start(lecture)
        state = visit()  # the file is made at the click, outside this run
        st.download_button(
            "Save as a file",
            lambda: (state.lecture or lecture).to_json(),
            "lecture.json",
            on_click="ignore",
        )
    st.caption("This link holds the whole lecture. Keep it or the file: the server stores nothing.")
    sharing.show_link(sharing.address_of("lecture", {"v": "1", "deck": lecture.to_code()}))


def _edit_slide(lecture: Lecture, i: int) -> None:
    slide, last = lecture.slides[i], len(lecture.slides) - 1

    def rename(title: str) -> None:
        _splice(i, i + 1, lambda one: [replace(one[0], title=title)])

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.text(f"{i + 1}. {PLACES[slide.page].name.lstrip('123456 ')}", width=125)
        binding = bound(f"slide-{i}", slide.title, rename)
        st.text_input(
            f"Title of slide {i + 1}", max_chars=MAX_TITLE, label_visibility="collapsed", **binding
        )
        if st.button("Show", f"show-{i}"):
            lectern.start(lecture, i)
        for name, first, stuck in (("Up", i - 1, i == 0), ("Down", i, i == last)):
            swap = (first, first + 2, lambda pair: pair[::-1])
            st.button(name, f"{name}-{i}", on_click=_splice, args=swap, disabled=stuck)
        st.button("Remove", f"remove-{i}", on_click=_splice, args=(i, i + 1, lambda _: ()))
