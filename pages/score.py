"""One score, three classifiers."""

import numpy as np
import streamlit as st

from logreg_core.links import Logit
from logreg_ui.course import score
from logreg_ui.course.shared import need_a_line
from logreg_ui.figures import probability_sheet
from logreg_ui.scene.coordinates import padded
from logreg_ui.web import controls, frame, sidebar
from logreg_ui.web.page import open_page

with open_page("score", score.DEFAULTS) as page:
    s = page.settings
    need_a_line(s, page.sample)
    if s.part == "sheet":
        x, y = (np.linspace(*padded(values), 60) for values in page.sample.data.X.T)
        scores = s.weights[0] * x + s.weights[1] * y[:, None] + s.weights[2]
        page.chart(
            "The probability sheet",
            probability_sheet(page.sample.data, x, y, Logit().probability(scores)),
        )
        frame.notes(s, *score.SHEET_NOTES)
    else:
        page.present(score.PICTURES[s.part](s, page.sample))

    controls.parts()
    with st.sidebar:
        if s.part in ("hand", "sheet") and s.shows("runs"):
            controls.widget("w", draw=st.slider)
            controls.widget("times")
        if s.part != "sigmoid":
            sidebar.data(page)
        elif s.shows("runs"):
            controls.widget("score")
        sidebar.display(s, bayes=s.part == "plane")
