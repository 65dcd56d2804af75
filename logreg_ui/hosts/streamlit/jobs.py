"""Sharing one processor among a class: a long job shows its progress, gives way, and can stop."""

import os
import time
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from threadpoolctl import ThreadpoolController

from logreg_ui.hosts.streamlit import components
from logreg_ui.requests.interface import Stop
from logreg_ui.screen.blocks import Button
from logreg_ui.web.html import blocks_html
from logreg_ui.web.routes import RELATIVE

#: Seconds: of work, after which a job is a long one; of waiting, after which it shows a bar;
#: between moves of that bar; and the longest that a long job stands aside at a time.
SHORT, PROGRESS_DELAY, BETWEEN_REPORTS, LONGEST_PAUSE = 0.2, 0.5, 0.2, 0.2

_short_jobs: set["Job"] = set()


class Job:
    """The watcher of one run's work. See `budget.with_progress`."""

    def __init__(self, place: DeltaGenerator) -> None:
        self._slot = place
        self._began, self._next_report = time.thread_time(), time.monotonic() + PROGRESS_DELAY
        self._bar: DeltaGenerator | None = None

    def __enter__(self) -> "Job":
        _short_jobs.add(self)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        _short_jobs.discard(self)
        if self._bar and not failure:
            self._slot.empty()

    def __call__(self, done: float) -> None:
        self._stop_if_superseded()
        if time.monotonic() > self._next_report:
            self._bar = self._bar or self._new_bar()
            self._bar.progress(done, f"Computing: {done:.0%}")
            self._next_report = time.monotonic() + BETWEEN_REPORTS
        if time.thread_time() - self._began > SHORT:
            self._yield_to_short_jobs()

    def _new_bar(self) -> DeltaGenerator:
        with self._slot.container(key="progress", horizontal=True, vertical_alignment="center"):
            bar = st.empty()
            components.html("stop", blocks_html([Button("Stop", Stop())], RELATIVE))
        return bar

    def _yield_to_short_jobs(self) -> None:
        _short_jobs.discard(self)
        deadline = time.monotonic() + LONGEST_PAUSE
        while _short_jobs and time.monotonic() < deadline:
            time.sleep(0.005)

    def idle(self) -> None:
        """This run is only waiting, so nobody need give way to it."""
        _short_jobs.discard(self)
        time.sleep(0.01)
        self._stop_if_superseded()

    def _stop_if_superseded(self) -> None:
        """Reading the session's state is where Streamlit ends a run that is no longer wanted."""
        st.session_state.get("session")


def keep_to_one_thread() -> None:
    """On matrices this small, numpy's extra threads only spin, and take cores from the class.

    MKL and OpenMP keep their limit by thread, and each run has a thread of its own.
    """
    _loaded_libraries().limit(limits=1)


@cache
def _loaded_libraries() -> ThreadpoolController:
    """Those that load later read their limit from the environment."""
    for library in ("OPENBLAS", "MKL", "OMP", "BLIS"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    return ThreadpoolController()
