"""What surrounds every page: styles, the menu and messages."""

import time
import zlib
from collections.abc import Sequence
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from threadpoolctl import threadpool_limits

from logreg_ui.experiment.budget import Watcher
from logreg_ui.settings.schema import MAX_SEED, Settings
from logreg_ui.web import player
from logreg_ui.web.session import visit

# Not an emoji: Streamlit would load its table of them before the first picture.
ICON = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><path "
    "d='M0 14C11 14 5 2 16 2' fill='none' stroke='darkorange' stroke-width='3'/></svg>"
)


def begin(name: str) -> None:
    st.set_page_config(f"{name} · Logistic regression", ICON, "wide", initial_sidebar_state=272)
    player.install()
    _one_thread_a_visitor()


@cache
def _one_thread_a_visitor() -> None:
    """On matrices this small, numpy's extra threads only spin, and take cores from the class."""
    threadpool_limits(1)


def notices(messages: Sequence[str]) -> None:
    if messages:
        st.warning("  \n".join(dict.fromkeys(messages)))


def progress_bar(place: DeltaGenerator) -> Watcher:
    """A bar that appears once a job has kept the visitor waiting, and goes when it is done."""
    slot, patience = cache(place.empty), time.monotonic() + 0.3

    def report(done: float) -> None:
        if time.monotonic() < patience:
            return
        if done < 1:
            slot().progress(done, f"Computing: {done:.0%}")
        else:
            slot().empty()

    return report


def ask_for_name(settings: Settings) -> None:
    """The same name always gives the same seed. The name itself goes nowhere."""

    def take_seed() -> None:
        if name := " ".join(st.session_state["name"].casefold().split()):
            visit().change({"seed": zlib.crc32(name.encode()) % (MAX_SEED + 1), "ask": False})

    if settings.ask:
        st.text_input("Type your name to get a sample of your own", key="name", on_change=take_seed)


def note(formula: str, words: str, settings: Settings) -> None:
    """A formula in the visitor's notation, and a sentence about it."""
    with st.container(gap=None):
        if formula:
            st.latex(settings.notation.formula(formula))
        st.markdown(settings.notation.formula(words) + settings.notation.gloss(formula + words))


def notes(settings: Settings, *pairs: tuple[str, str], code: str | None = None) -> None:
    """Formulas and their sentences, in a strip under the picture."""
    with st.container(key="notes", horizontal=True):
        if code:
            st.code(code)
        for formula, words in pairs:
            note(formula, words, settings)
