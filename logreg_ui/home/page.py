"""The playground: the picture with its main controls, and the rest in the sidebar."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.controls import sidebar
from logreg_ui.controls.common import expander, link
from logreg_ui.controls.regularisation import with_view_sliders
from logreg_ui.controls.sliders import data_controls, run_controls
from logreg_ui.experiment.runs import Experiment
from logreg_ui.home.requests import LeaveStressTest, LoadPreset, ShowComparison
from logreg_ui.home.state import in_trial
from logreg_ui.home.summary import summary
from logreg_ui.scene.layout import Scene
from logreg_ui.screen.blocks import Block, Button, Group, Page, Text, only_if
from logreg_ui.settings.presets import (
    DATA_PRESETS,
    LOSS_COMPARISON,
    OPTIMIZER_COMPARISON,
    RUN_PRESETS,
)
from logreg_ui.settings.schema import VIEWS, Settings
from logreg_ui.state.state import State
from logreg_ui.style.words import clipped
from logreg_ui.views.registry import DEFINITIONS, MARKS_AND_LINES
from logreg_ui.views.run_names import run_name
from logreg_ui.views.stage import stage

TITLE = "Logistic regression"


def home_page(state: State) -> Page:
    e, s = state.experiment, state.shown
    sliders = with_view_sliders(state, [*data_controls(state), *run_controls(state)])
    movable = s.shape == "clusters" and not s.own and s.shows("data") and not state.sandbox
    scene = stage(e, TITLE, centres=movable)
    about, hint = _sentences(e, scene, movable, bool(sliders))
    side = [
        *sidebar.run_selector(state),
        *sidebar.data(state, tuple(SHAPES)),
        *_presets(state),
        *sidebar.training(state, models=True),
        *sidebar.display(state),
    ]
    onward = link("Next: the course", "score") if s.shows("menu") else None
    if in_trial(state) and s.view != "report":
        onward = Button("Back to the loss's properties", LeaveStressTest(), primary=True)
    # A slide, a trial, a notebook or an exercise is already about something in particular.
    general = not (state.sandbox or in_trial(state) or s.hide)
    scene = replace(scene, about=about, hint=hint, compact=general)
    main: list[Block] = [*only_if(general, _tabs(s)), scene]
    return Page(main, side, _slide_title(e), scene, e, controls=sliders, onward=onward)


def _sentences(e: Experiment, scene: Scene, movable: bool, has_sliders: bool) -> tuple[str, str]:
    """What the picture shows, and what to try."""
    about = scene.about or DEFINITIONS[e.settings.view].sentence(e)
    draggable = movable and any(handle.colour for handle in scene.columns[0].panels[0].handles)
    hint = (
        f"Press Play, then drag {'a ⊕ or ' * draggable}a slider." if has_sliders else "Press Play."
    )
    if e.settings.trains_many_models:  # nothing in its panels plays
        hint = ""
    found = summary(e) if about == MARKS_AND_LINES else None
    return (found[0], found[1] if draggable else hint) if found else (about, hint)


def _slide_title(e: Experiment) -> str:
    runs, view = " vs ".join(run_name(e, fit) for fit in e.fits), e.settings.view
    return clipped(runs if view == "loss" else f"{VIEWS[view]}: {runs}", 80)


def _tabs(s: Settings) -> Group:
    def kinds(settings: Settings) -> list[tuple[str, str]]:
        return [(run.loss, run.opt) for run in settings.runs]

    comparisons = [
        Button(name, ShowComparison(name), primary=kinds(s) == kinds(RUN_PRESETS[name]))
        for name in (LOSS_COMPARISON, OPTIMIZER_COMPARISON)
    ]
    ways = [*comparisons, link("Failure lessons\N{NBSP}→", "lessons")]
    return Group("tabs", [Text(TITLE, "title"), Group("row", ways)])


def _presets(state: State) -> Sequence[Block]:
    s = state.shown

    def group(caption: str, names: Iterable[str]) -> Group:
        buttons = [Button(name, LoadPreset(name)) for name in names]
        return Group("menu", [Text(caption, "caption"), *buttons])

    def fill() -> list[Block]:
        replacing = group("These replace the data", DATA_PRESETS)
        return [group("On the current data", RUN_PRESETS), *only_if(not s.own, replacing)]

    shown = all(map(s.shows, ("runs", "data", "training")))
    return only_if(shown, expander(state, "Presets", fill))
