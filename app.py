"""The playground."""

import streamlit as st

from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.settings.schema import PLAYGROUND
from logreg_ui.views.stage import stage
from logreg_ui.web import sidebar
from logreg_ui.web.page import open_page

with open_page("", PLAYGROUND) as page:
    page.show(stage(page.experiment, "Logistic regression, step by step"), page.experiment)
    with st.sidebar:
        sidebar.presets(page.settings)
        sidebar.runs(page.experiment)
        sidebar.data(page, tuple(SHAPES))
        sidebar.training(page.experiment, models=True)
        sidebar.display(page.settings)
