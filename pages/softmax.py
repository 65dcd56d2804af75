"""Softmax."""

import streamlit as st

from logreg_ui.course import softmax
from logreg_ui.course.shared import Picture
from logreg_ui.views.stage import stage
from logreg_ui.web import controls, sidebar
from logreg_ui.web.page import open_page

with open_page("softmax", softmax.DEFAULTS) as page:
    s, e = page.settings, page.experiment
    page.present(Picture(stage(e, "Softmax: a score for each class"), softmax.NOTES, e))
    with st.sidebar:
        if s.shows("data") and not page.upload:
            controls.widget("classes")
        sidebar.runs(e)
        sidebar.data(page, ["circle", "row"], elsewhere=["classes"])
        sidebar.training(e)
        sidebar.display(s)
        sidebar.lesson_link(s, 16, "Three in a row")
