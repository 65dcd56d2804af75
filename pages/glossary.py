"""The glossary."""

from logreg_ui.hosts.streamlit.page import show

show("glossary")
