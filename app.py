"""The playground."""

from logreg_ui.hosts.streamlit.page import show

show("")
