"""The Save dialog. Each file is made only when its button is pressed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st

from logreg_ui.experiment.runs import Experiment
from logreg_ui.exports import code, replay, saved, sheets
from logreg_ui.lectures.lecture import Slide
from logreg_ui.scene import Scene
from logreg_ui.web.session import visit

if TYPE_CHECKING:
    from logreg_ui.web.page import Page


@st.dialog("Take it away", width="medium", on_dismiss=lambda: visit().touch())
def save(page: "Page[Any]", scene: Scene, e: Experiment | None) -> None:
    st.markdown("**The picture**")
    with st.container(horizontal=True):
        # The player draws these two itself, when it sees a click on a button with these keys.
        st.button("PNG", "save-png")
        st.button("SVG", "save-svg")
        _offer("HTML replay, for slides", "replay.html", lambda: replay.replay(scene))
    if e is not None:
        names = [f"{fit.number}: {fit.loss.name}, {fit.recipe}" for fit in e.fits]
        st.markdown("**Code that repeats a run**")
        number = st.selectbox(
            "Run",
            range(len(names)),
            e.settings.run - 1,
            names.__getitem__,
            label_visibility="collapsed",
        )
        with st.container(horizontal=True):
            _offer("Python script", "run.py", lambda: code.script(e, e.fits[number]))
            _offer("Notebook", "run.ipynb", lambda: code.notebook(e, e.fits[number]))
    st.markdown("**The numbers**")
    state, sample = (
        Slide(scene.title, page.path, page.query(page.settings)),
        page.upload or page.sample,
    )
    with st.container(horizontal=True):
        if e is not None:
            _offer("Data as CSV", "data.csv", lambda: sheets.points_csv(e))
            _offer("Steps as CSV", "steps.csv", lambda: sheets.steps_csv(e))
        _offer("Experiment file", "experiment.json", lambda: saved.save(state, sample))
    st.caption("An experiment file holds the settings, edits and data. Open it under Your data.")


def _offer(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    st.download_button(label, make, name, "application/octet-stream", on_click="ignore")
