"""One score, three classifiers."""

from logreg_ui.hosts.streamlit.page import show

show("score")
