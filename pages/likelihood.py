"""Where losses come from."""

from logreg_ui.hosts.streamlit.page import show

show("likelihood")
