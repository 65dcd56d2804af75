"""Where losses come from."""

import streamlit as st

from logreg_ui.course import likelihood
from logreg_ui.course.shared import need_a_line
from logreg_ui.web import controls, frame, sidebar
from logreg_ui.web.page import open_page
from logreg_ui.web.session import visit

with open_page("likelihood", likelihood.DEFAULTS) as page:
    s, change = page.settings, visit().change
    need_a_line(s, page.sample)
    picture = likelihood.PICTURES[s.part](s, page.sample)
    if s.part not in likelihood.DERIVATIONS:
        page.present(picture)
    else:
        with st.container(key="beside", horizontal=True):
            words = st.container(key="words")
            page.show(picture.scene)
        with words:
            with st.container(horizontal=True, gap="xsmall"):
                last = s.line == len(likelihood.DERIVATIONS[s.part])
                on, back = ({"line": s.line + 1},), ({"line": s.line - 1},)
                st.button(
                    "Next line",
                    "lesson-next",
                    on_click=change,
                    args=on,
                    type="primary",
                    disabled=last,
                )
                st.button("Back", "lesson-back", on_click=change, args=back, disabled=s.line == 1)
            for formula, sentence in picture.notes:
                frame.note(formula, sentence, s)
            if s.shows("runs"):
                controls.control("slope", "bias")
                st.button(
                    "Find the likeliest fit",
                    on_click=lambda: change(likelihood.best_fit(s, page.sample)),
                )

    controls.parts()
    with st.sidebar:
        sidebar.data(page, ["clusters"])
        sidebar.display(s, bayes=False)
