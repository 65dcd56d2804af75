"""Your data."""

from logreg_ui.hosts.streamlit.page import show

show("data")
