"""Softmax."""

from logreg_ui.hosts.streamlit.page import show

show("softmax")
