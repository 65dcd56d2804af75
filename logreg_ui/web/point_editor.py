"""Editing the points from the keyboard, and clearing edits."""

import numpy as np
import streamlit as st

from logreg_ui.experiment.samples import Sample
from logreg_ui.settings.edits import MAX_EDITS, Edit
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import counted
from logreg_ui.web.session import visit


def edit_points(sample: Sample, edits: tuple[Edit, ...]) -> None:
    data = sample.data

    def record(tool: str) -> None:
        place = np.array([[st.session_state[f"place-{j}"] for j in (0, 1)]])
        label = st.session_state["place-class"]
        distances = np.hypot(*((data.X - place) / (data.X.std(axis=0) + 1e-300)).T)
        nearest, (x, y) = int(sample.ids[distances.argmin()]), sample.as_drawn(place)[0].tolist()
        edit = {
            "Add": Edit(min([0, *(edit.id for edit in edits)]) - 1, label, (x, y)),
            "Relabel": Edit(nearest, label),
            "Delete": Edit(nearest),
        }[tool]
        visit().change({"edits": (*edits, edit)})

    with st.form("point", enter_to_submit=False):
        st.caption("Add a point here, or change the nearest one")
        for j, cell in enumerate(st.columns(2, gap="xsmall")):
            cell.number_input(("Across", "Up")[j], -1e12, 1e12, 0.0, format="%g", key=f"place-{j}")
        st.radio(
            "Class",
            range(data.k),
            format_func=MARKERS.__getitem__,
            horizontal=True,
            key="place-class",
        )
        with st.container(horizontal=True, gap="xsmall"):
            for tool in ("Add", "Relabel", "Delete"):
                st.form_submit_button(
                    tool, on_click=record, args=(tool,), disabled=len(edits) >= MAX_EDITS
                )
    if edits:
        st.button(
            f"Clear {counted(len(edits), 'edit')}", on_click=visit().change, args=({"edits": ()},)
        )
