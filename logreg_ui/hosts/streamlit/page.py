"""One run of a page's script: read the browser's post, update the state, and draw its screen.

The player lies in a fragment of its own. A slider reruns that alone, which takes half the time.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

import streamlit as st

from logreg_ui.experiment import budget
from logreg_ui.hosts.stored_state import FilesNeededError
from logreg_ui.hosts.streamlit import components
from logreg_ui.hosts.streamlit.drawing import draw_screen
from logreg_ui.hosts.streamlit.jobs import Job, keep_to_one_thread
from logreg_ui.hosts.streamlit.layout import around_the_picture
from logreg_ui.hosts.streamlit.session import Session
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.blocks import Screen
from logreg_ui.screen.feature import PAGES
from logreg_ui.state.addresses import CUT
from logreg_ui.style.theme import ICON

BROWSER_TIMEOUT = 5.0
SIDEBAR_WIDTH = 272


def show(page: str) -> None:
    # A visit that begins on the playground begins with the picture alone.
    sidebar = st.session_state.setdefault(
        "sidebar-at-start", SIDEBAR_WIDTH if page else "collapsed"
    )
    st.set_page_config(PAGES[page].title, ICON, "wide", initial_sidebar_state=sidebar)
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    if any(service.handles_address(st.query_params) for service in session.services):
        return
    post = components.listen()
    with _working(session) as job:
        session.script = page
        try:
            session.receive(post)
        except FilesNeededError:
            components.navigate({"needsFiles": True})
            _await_the_browser(job)
            return
        if session.tab is None:
            _follow_the_address(session, page, job)
        request = None if session.resuming else session.answer()
        if session.state.here.page != page:
            if any(service.is_running(session.state) for service in session.services):
                session.screen(answering=True)
            components.navigate(session.acknowledgement())
            _await_the_browser(job)
        screen = session.screen(answering=request is not None)
        with draw_screen(screen, session):
            _player(session, page, [screen])
        if session.resuming:  # what was entered meanwhile can be read only from drawn widgets
            session.resuming = False
            st.rerun()


@contextmanager
def _working(session: Session) -> Iterator[Job]:
    keep_to_one_thread()
    with session.lock, Job(st.empty()) as job, budget.with_progress(job):
        yield job


@st.fragment
def _player(session: Session, page: str, undelivered: list[Screen]) -> None:
    if undelivered:
        st.empty()  # in place of a progress bar, so that the picture keeps its position
        screen = undelivered.pop()
        session.frame = around_the_picture(screen)
        components.deliver(session.delivery(screen))
        return
    with _working(session):
        try:
            session.receive(components.latest_post())
        except FilesNeededError:
            st.rerun()
        request = session.answer()
        screen = session.screen(answering=request is not None)
        if screen.path != page or screen.page.scene is None or screen.toast:
            st.rerun()
        components.deliver(session.delivery(screen))


def _follow_the_address(session: Session, page: str, job: Job) -> None:
    """Until the browser posts, there is only the address, which is enough for most pictures."""
    query = st.query_params.to_dict()
    session.follow(Open(page, urlencode(query)))
    needs_the_tab = page in ("data", "lecture", "lessons") and "lesson" not in query
    if (needs_the_tab or query.keys() & {"own", "slide", CUT}) and st.context.url:
        _await_the_browser(job)


def _await_the_browser(job: Job) -> None:
    """Its answer ends this run. A run that ended by itself would first blank the page."""
    deadline = time.monotonic() + BROWSER_TIMEOUT
    while time.monotonic() < deadline:
        job.idle()
