"""Inside a step."""

import streamlit as st

from logreg_ui.course import step
from logreg_ui.course.shared import need_a_line
from logreg_ui.web import controls, frame, sidebar
from logreg_ui.web.page import open_page

with open_page("step", step.DEFAULTS) as page:
    s = page.settings
    need_a_line(s, page.sample)
    if s.part == "cost":
        from logreg_ui.course import cost  # brings in Plotly, which the other parts do without

        timed = [cost.timed_ratio(d) for d in cost.FEATURES]
        page.chart("The price of a Newton step", cost.cost_chart(timed))
        frame.notes(s, *cost.NOTES)
    else:
        picture = step.PICTURES[s.part](s, page.sample)
        page.show(picture.scene, picture.runs)
        code = step.source_of(page.experiment.chosen) if s.part == "numbers" else None
        frame.notes(s, *picture.notes, code=code)

    controls.parts()
    with st.sidebar:
        if s.part == "numbers":
            sidebar.runs(page.experiment)
        elif s.part in ("parabola", "ellipse") and s.shows("runs"):
            controls.widget("loss1", dict.fromkeys([*step.SYMMETRIC_LOSSES, s.runs[0].loss]))
            controls.control("lr1", "safe", "start")
        elif s.part == "race" and s.shows("runs"):
            controls.control("pace", "steps")
        if s.part != "cost":
            sidebar.data(page)
        if s.part == "numbers":
            sidebar.training(page.experiment)
        sidebar.display(s, bayes=s.part == "numbers")
