"""Nonlinear models."""

from logreg_ui.hosts.streamlit.page import show

show("beyond")
