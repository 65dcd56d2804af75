"""Getting a table in: by upload, by pasting, or as an example. A refusal changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from logreg_core import DataError, Table, read_table, read_text
from logreg_core.errors import AmbiguityError
from logreg_ui.exports import saved
from logreg_ui.settings.site_map import PLACES
from logreg_ui.style.words import verbatim
from logreg_ui.tables.examples import EXAMPLES, Example
from logreg_ui.tables.selection import Shelf
from logreg_ui.web.session import visit


def controls() -> None:
    # Streamlit's web server would otherwise pass any upload over 1 MB through a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    types = ["csv", "tsv", "txt", "xlsx", "json"]
    st.file_uploader("A table, or a saved experiment", types, key="file", on_change=_take_file)
    with st.expander("Paste from a spreadsheet"), st.form("paste", border=False):
        st.text_area("Cells, with their header row", key="pasted")
        st.form_submit_button(
            "Read the cells", on_click=lambda: _load(partial(read_text, st.session_state["pasted"]))
        )
    with st.container(horizontal=True, gap="xsmall"):
        for example in EXAMPLES.values():
            st.button(example.title, on_click=_take_example, args=(example,))


def follow_up() -> None:
    """Go to an experiment that was just opened, or ask how an ambiguous file is meant."""
    if state := st.session_state.pop("experiment", None):
        st.switch_page(PLACES[state.page].script, query_params=state.query)
    if doubt := st.session_state.get("doubt"):
        read, error = doubt
        st.warning(verbatim(str(error)))
        with st.container(horizontal=True, vertical_alignment="center"):
            for choice in error.choices:
                again = partial(read, **{error.option: choice})
                st.button(f"Use {error.option} {verbatim(choice)}", on_click=_load, args=(again,))


def _take_file() -> None:
    file = st.session_state["file"]
    if file and file.name.lower().endswith(".json"):
        _open_experiment(file.getvalue())
    elif file:
        _load(partial(read_table, file.getvalue(), file.name))


def _take_example(example: Example) -> None:
    _load(example.table, features=example.features, label=example.label, credit=example.credit)


def _open_experiment(content: bytes) -> None:
    state = visit()
    state.touch()
    try:
        st.session_state["experiment"], upload = saved.load(content)
    except DataError as refusal:
        state.notices.append(verbatim(str(refusal)))
    else:
        if upload:
            state.take_upload(upload)


def _load(read: Callable[..., Table], **chosen: Any) -> None:
    state = visit()
    state.touch()
    st.session_state.pop("doubt", None)
    try:
        shelf = replace(Shelf.of(read()), **chosen)
        for feature in shelf.features:  # an ambiguous number is asked about now, not later
            if shelf.table.column(feature).doubtful is not None:
                shelf.dataset((feature,))
    except AmbiguityError as error:
        st.session_state["doubt"] = read, error
    except DataError as refusal:
        state.notices.append(verbatim(str(refusal)))
    else:
        state.shelf = shelf
        state.change({"own": True, "l2": 0.0})
