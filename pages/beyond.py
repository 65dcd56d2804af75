"""Beyond a line."""

import streamlit as st

from logreg_ui.course import beyond
from logreg_ui.course.shared import Picture
from logreg_ui.views.stage import stage
from logreg_ui.web import controls, sidebar
from logreg_ui.web.page import open_page

opening = beyond.OPENINGS.get(st.query_params.get("part", ""), beyond.DEFAULTS)
with open_page("beyond", opening, {"part": opening.part}) as page:
    s, e = page.settings, page.experiment
    page.present(Picture(stage(e, "Beyond a line"), beyond.NOTES[s.model], e))
    controls.parts(lambda part: st.query_params.from_dict({"part": part}))
    with st.sidebar:
        with st.container(key="pair-model", gap="xsmall"):
            if s.shows("data") and not page.upload:
                controls.widget("shape", dict.fromkeys([*sidebar.TWO_CLASS_SHAPES, s.shape]))
            if s.shows("training"):
                sidebar.model(e)
                controls.widget("l2")
        if s.shows("runs"):
            controls.folded("Losses and optimizers", lambda: sidebar.runs(e))
        sidebar.data(page, elsewhere=["shape"])
        sidebar.training(e, penalty=False)
        sidebar.display(s)
        sidebar.lesson_link(s, 17, "XOR")
