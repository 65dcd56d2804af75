"""Lectures."""

from logreg_ui.hosts.streamlit.page import show

show("lecture")
