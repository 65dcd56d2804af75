"""The failure lessons."""

from logreg_ui.hosts.streamlit.page import show

show("lessons")
