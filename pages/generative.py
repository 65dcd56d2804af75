"""Discriminative or generative."""

from logreg_ui.hosts.streamlit.page import show

show("generative")
