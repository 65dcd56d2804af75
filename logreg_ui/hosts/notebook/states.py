"""What each of the two widgets holds and shows: the application's own parts, less its site."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from logreg_core import Run
from logreg_core.numerics.caching import cached
from logreg_ui.app.update import update
from logreg_ui.controls.in_player import with_player_controls
from logreg_ui.controls.sliders import threshold_slider
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.recorded import Recorded, Recording
from logreg_ui.experiment.samples import Sample
from logreg_ui.glossary.definitions import with_definitions
from logreg_ui.home.formula_editor import with_formula
from logreg_ui.home.page import home_page
from logreg_ui.requests.points import UsePoints
from logreg_ui.screen.blocks import Block, Button, Expander, Group, Page
from logreg_ui.settings.schema import MAX_CLASSES, Settings
from logreg_ui.state.places import Place
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Interface, Navigation
from logreg_ui.state.state import State
from logreg_ui.style.words import counted
from logreg_ui.views.stage import stage


@dataclass(frozen=True)
class LivePlayground(State):
    """The playground, on generated points or on the ones `given`."""

    given_points: Sample | None = None

    @classmethod
    def opening(cls, settings: Settings, points: Sample | None) -> "LivePlayground":
        """It is set like an exercise, so that Reset comes back to it."""
        here = Place("", "", replace(settings, hide=(*settings.hide, "menu")))
        return cls(here, given_points=points).updated(Navigation, link=here)

    @property
    def upload(self) -> Sample | None:
        return self.given_points if self.settings.own else None

    @property
    def needs_file(self) -> bool:
        return False

    @property
    def runs(self) -> list[Run]:
        """Copies, since other widgets may be showing the same ones."""
        return deepcopy([fit.run for fit in self.experiment.fits])

    def after(self, request: Request) -> State:
        return update(self, request)

    def page(self) -> Page:
        page = with_formula(self, with_player_controls(with_definitions(home_page(self))))
        assert page.scene is not None
        findings = page.scene.about * self.settings.trains_many_models
        scene = replace(page.scene, about=_no_plane(self.experiment) or findings, hint="")
        return replace(page, scene=scene, sidebar=_pruned(page.sidebar))


@dataclass(frozen=True, kw_only=True)
class FinishedRuns(State):
    """Runs from `train`. Requests change only how they are looked at, so nothing is undone."""

    runs: list[Run]
    recording: Recording

    @cached
    def experiment(self) -> Experiment:
        return Recorded(self.settings, self.recording)

    @cached
    def sample(self) -> Sample:
        return self.experiment.sample

    def after(self, request: Request) -> State:
        return request.apply(
            self if request.quiet else self.updated(Interface, notices=(), dialog="")
        )

    def page(self) -> Page:
        e = self.experiment
        scene = replace(stage(e, "Training, step by step"), about=_no_plane(e))
        page = Page([], scene=scene, controls=threshold_slider(self))
        return with_player_controls(with_definitions(page))


def _no_plane(e: Experiment) -> str:
    if any(part.planar for part in e.parts or [e]):
        return ""
    data = e.sample.data
    if data.d != 2:
        return f"With {counted(data.d, 'feature')} there is no plane to draw a boundary on."
    if data.k > MAX_CLASSES:
        return f"A boundary is drawn for up to {MAX_CLASSES} classes, and these are {data.k}."
    return "No boundary is drawn for a model of your own."


def _pruned(blocks: Sequence[Block]) -> list[Block]:
    """A widget keeps to the points that it was given."""
    return [
        replace(block, blocks=_pruned(block.blocks))
        if isinstance(block, Group | Expander)
        else block
        for block in blocks
        if not (isinstance(block, Button) and block.request == UsePoints())
    ]
