"""The playground: the whole main job in sliders, and the rest folded away in the sidebar."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.controls import sidebar
from logreg_ui.controls.common import expander, link
from logreg_ui.controls.regularisation import with_penalty_sliders
from logreg_ui.controls.sliders import data_controls, run_controls
from logreg_ui.home.requests import LeaveStressTest, LoadPreset
from logreg_ui.home.state import in_trial
from logreg_ui.screen.blocks import Block, Button, Group, Page, Text, only_if
from logreg_ui.settings.presets import PRESETS, QUESTIONS, RUN_PRESETS
from logreg_ui.state.state import State
from logreg_ui.views.registry import DEFINITIONS
from logreg_ui.views.stage import stage


def home_page(state: State) -> Page:
    e, s = state.experiment, state.shown
    sliders = with_penalty_sliders(state, [*data_controls(state), *run_controls(state)])
    movable = s.shape == "clusters" and not s.own and s.shows("data")
    scene = stage(e, "Logistic regression, step by step", centres=movable and not state.sandbox)
    about = scene.about or DEFINITIONS[s.view].about
    knobs = any(handle.knob for handle in scene.columns[0].panels[0].handles)
    hint = f"Press Play, then drag {'a ⊕ or ' * knobs}a slider." if sliders else "Press Play."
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
    shown = replace(scene, about=about, hint=hint)
    return Page([scene], side, scene.title, shown, e, controls=sliders, onward=onward)


def _presets(state: State) -> Sequence[Block]:
    s, offered = state.shown, RUN_PRESETS if state.shown.own else PRESETS

    def fill() -> list[Block]:
        blocks: list[Block] = []
        for question, names in QUESTIONS.items():
            buttons = [Button(name, LoadPreset(name)) for name in names if name in offered]
            blocks += only_if(buttons, Group("menu", [Text(question, "caption"), *buttons]))
        return blocks

    shown = all(map(s.shows, ("runs", "data", "training")))
    return only_if(shown, expander(state, "Presets", fill))
