"""A Screen, drawn in Streamlit. `layout` decides what is native and what is HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_ui.hosts.streamlit import components
from logreg_ui.hosts.streamlit.layout import PageLayout, Segment, segments
from logreg_ui.hosts.streamlit.session import Session
from logreg_ui.hosts.streamlit.widgets import draw_control
from logreg_ui.scene.charts import Chart
from logreg_ui.screen.blocks import Block, Button, Control, Expander, Group, Screen
from logreg_ui.web.figures import plotly_figure
from logreg_ui.web.html import blocks_html
from logreg_ui.web.menu import menu_html


def draw_screen(screen: Screen, session: Session) -> DeltaGenerator:
    """Gives the place for the picture's component, which is filled last.

    That place is the same on every page, so that Streamlit never holds two such components.
    """
    place, page = st.container(key="whole-page", gap=None), _Region("page", session)
    if form := PageLayout.of(screen).form:
        with st.container(key="form"):
            for segment in form:
                if segment is None:
                    components.picture_slot()
                else:
                    page.segment(segment)
    sidebar = _Region("sidebar", session)
    if screen.menu or screen.page.sidebar:
        with st.sidebar.container(key="sidebar"):
            if screen.menu:
                components.html("menu", menu_html(screen.path, session.routes))
            sidebar.blocks(screen.page.sidebar)
    session.widgets.keep_only(page.widgets | sidebar.widgets)
    return place


@dataclass
class _Region:
    """Its HTML components are numbered in order, so that each keeps its key between runs."""

    name: str
    session: Session
    widgets: set[str] = field(default_factory=set)
    components: int = 0

    def blocks(self, blocks: Sequence[Block], stretch: bool = False) -> None:
        for segment in segments(blocks):
            self.segment(segment, stretch)

    def segment(self, segment: Segment, stretch: bool = False) -> None:
        match segment:
            case list():
                self.components += 1
                html = blocks_html(segment, self.session.routes)
                components.html(f"{self.name}-{self.components}", html)
            case Control():
                self.widgets.add(segment.name)
                draw_control(segment, self.session.widgets)
            case Expander():
                self._expander(segment)
            case Group("columns"):
                self._columns(segment)
            case Group(role, blocks):
                key = "fill" if role == "fill" else None
                gap: Any = None if role == "tight" else "xsmall"
                height: Any = "stretch" if role == "fill" else "content"
                with st.container(border=role == "form", gap=gap, height=height, key=key):
                    self.blocks(blocks, stretch=role == "fill")
            case Chart():
                height, config = "stretch" if stretch else 340, {"displaylogo": False}
                st.plotly_chart(plotly_figure(segment), height=height, config=config)

    def _columns(self, group: Group) -> None:
        cells = st.columns(
            group.widths or len(group.blocks),
            gap="small" if group.widths else "xsmall",
            vertical_alignment="bottom" if isinstance(group.blocks[-1], Button) else "top",
        )
        for cell, block in zip(cells, group.blocks, strict=True):
            with cell:
                self.blocks([block])

    def _expander(self, expander: Expander) -> None:
        self.widgets.add(name := f"fold-{expander.name}")
        key = self.session.widgets.key(name, expander.open, expander.request)
        # Streamlit would replace it, and so lose the keyboard's focus, if `expanded` changed.
        at_first = self.session.widgets.first_value(name)
        with (
            st.expander(expander.label, at_first, key=key, on_change="rerun"),
            st.container(gap="xsmall"),
        ):
            self.blocks(expander.blocks)
