"""What every page does first and last: read the link, draw the frame, and write the link."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, cast

import streamlit as st

from logreg_core import DataError
from logreg_core.caching import cached
from logreg_ui.course.shared import Picture
from logreg_ui.experiment import budget
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import Sample, class_count, sample_for
from logreg_ui.scene import Scene
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import S
from logreg_ui.settings.compatibility import made_sensible
from logreg_ui.settings.site_map import PLACES
from logreg_ui.style.words import verbatim
from logreg_ui.web import frame, lectern, player, sharing
from logreg_ui.web.session import Visit, visit

NEEDS_FILE = (
    "This link was made from an uploaded file, which links do not carry. It needs that file: "
    "load it under **Your data**. Until then, any points shown are generated ones."
)


@dataclass
class Page(Generic[S]):
    path: str
    settings: S
    defaults: S
    #: Parts of the address that are not settings.
    fixed: Mapping[str, str]

    @property
    def upload(self) -> Sample | None:
        return visit().upload_for(self.settings)

    @cached
    def sample(self) -> Sample:
        return sample_for(self.settings, self.upload)

    @cached
    def experiment(self) -> Experiment:
        return Experiment(self.settings, self.sample)

    def query(self, settings: S) -> dict[str, str]:
        return {**self.fixed, **link.write(settings, self.defaults)}

    def present(self, picture: Picture) -> None:
        """A scene, with its formulas under it."""
        self.show(picture.scene, picture.runs)
        frame.notes(self.settings, *picture.notes)

    def chart(self, title: str, figure: object) -> None:
        """A Plotly figure in the player's place. Its own toolbar saves a picture."""
        with st.container(key="chart-head", horizontal=True):
            st.title(title, anchor=False, width="stretch")
            if st.button("Share", on_click=visit().touch):
                sharing.share(self, title)
        with st.container(key="fill"):
            st.plotly_chart(figure, height="stretch", config={"displaylogo": False})

    def show(self, scene: Scene, runs: Experiment | None = None) -> None:
        """Draw a scene, and answer its Share and Save buttons. `runs` can then be exported."""
        action = player.show(scene)
        if action == "Share":
            sharing.share(self, scene.title)
        elif action == "Save":
            from logreg_ui.web import saving  # the exports are not needed for a first picture

            saving.save(self, scene, runs)


@contextmanager
def open_page(
    path: str, defaults: S, fixed: Mapping[str, str] | None = None, sidebar: bool = True
) -> Iterator[Page[S]]:
    """Run a page's body. If that refuses the settings, say why and go back to ones that work."""
    state, fixed = visit(), fixed or {}
    identity = path + "".join(fixed.values())
    frame.begin(PLACES[path].name)
    query = st.query_params.to_dict()
    if state.here != identity or not (state.touched or query == state.address):
        _follow_link(state, identity, query, defaults, bare=query.keys() <= fixed.keys())
    upload = state.upload_for(state.current)
    settings, objections = made_sensible(state.current, class_count(state.current, upload))
    state.settings[identity] = settings
    state.notices += objections
    above = st.container(key="above")
    page = Page(path, cast(S, settings), defaults, fixed)

    address = page.query(replace(page.settings, at=0)) | lectern.query()
    if not state.request.get("live"):  # a drag leaves one entry in the history, not hundreds
        if address != query:
            st.query_params.from_dict(address)
        state.address = address
    state.touched = False
    with above:
        missing = settings.own and not (state.shelf if path == "data" else upload)
        frame.notices(state.notices + [NEEDS_FILE] * missing)
        frame.ask_for_name(settings)
        lectern.bar()
    if sidebar and settings.shows("menu"):
        player.menu(path)
    try:
        report = frame.progress_bar(above)
        with budget.watching(report):
            yield page
        report(1)
    except DataError as refusal:
        _fall_back(state, state.working.get(identity, defaults), str(refusal))
    else:
        state.working[identity] = settings


def _follow_link(
    state: Visit, identity: str, query: dict[str, str], defaults: S, bare: bool
) -> None:
    """A bare address finds the page as it was left. Notation and hiding travel with the visitor."""
    base = state.settings.get(identity, defaults) if bare else defaults
    if state.here not in (None, identity):
        base = replace(base, labels=state.current.labels, hide=state.current.hide)
    state.settings[identity], state.notices = link.read(query, base)
    state.notices += lectern.follow_link(query)
    state.here, state.request = identity, {}
    state.send_player_to(state.current.at)


def _fall_back(state: Visit, working: S, reason: str) -> None:
    if working == state.current:
        st.error(verbatim(reason))
        return
    state.become(working)
    state.notices = [f"{verbatim(reason)} The settings are back as they were."]
    st.rerun()
