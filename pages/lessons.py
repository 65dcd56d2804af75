"""The failure lab: a gallery, or the lesson that the link names."""

import streamlit as st

from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.thumbnail import thumbnail
from logreg_ui.settings import Settings
from logreg_ui.style.words import verbatim
from logreg_ui.web import lesson
from logreg_ui.web.page import open_page

number = st.query_params.get("lesson")
if number in LESSONS:
    with open_page("lessons", LESSONS[number].opening, {"lesson": number}, sidebar=False) as page:
        lesson.show(page, LESSONS[number])
else:
    with open_page("lessons", Settings()):
        st.title("The failure lab", anchor=False)
        if number is not None:
            st.warning(f"{verbatim(f'lesson={number[:20]}')} was ignored: there is no such lesson.")
        st.markdown("Predict what will happen, watch it, see the cause, and then undo it.")
        with st.container(key="gallery", horizontal=True):
            for key, each in LESSONS.items():
                with st.container(gap=None):
                    st.image(thumbnail(key), width="stretch")
                    label = f"**{key}.** {each.title}"
                    st.page_link(lesson.GALLERY, label=label, query_params={"lesson": key})
