"""Inside a step."""

from logreg_ui.hosts.streamlit.page import show

show("step")
