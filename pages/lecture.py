"""Lectures: ordered lists of saved states."""

import streamlit as st

from logreg_ui.lectures.ready import READY
from logreg_ui.settings import Settings
from logreg_ui.web import lecture_editor
from logreg_ui.web.page import open_page
from logreg_ui.web.session import visit

with open_page("lecture", Settings()):
    st.title("Lectures", anchor=False)
    st.markdown(
        "Press **P** to present. **Page Down** and **Page Up**, or a clicker, move through."
    )
    lecture_editor.offer(READY)
    st.header("My lecture", anchor=False)
    st.markdown("To add a slide, set up any picture, press its **Share** button, and add it there.")
    if (lecture := visit().lecture) and lecture.slides:
        lecture_editor.edit(lecture)
    lecture_editor.open_file()
