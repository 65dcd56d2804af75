"""The playground: the whole main job in dials, and the rest folded away in the sidebar."""

from dataclasses import replace

from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.app.pages import sidebar
from logreg_ui.app.pages.controls import link
from logreg_ui.app.pages.dials import data_dials, run_dials
from logreg_ui.app.pages.penalties import with_penalty_dials
from logreg_ui.app.requests.formulas import LeaveStressTest
from logreg_ui.app.screen import Button, Page
from logreg_ui.app.state import State
from logreg_ui.views.registry import DEFINITIONS
from logreg_ui.views.stage import stage


def home_page(state: State) -> Page:
    e, s = state.experiment, state.shown
    dials = with_penalty_dials(state, [*data_dials(state), *run_dials(state)])
    movable = s.shape == "clusters" and not s.own and s.shows("data")
    scene = stage(e, "Logistic regression, step by step", centres=movable and not state.talk)
    about = scene.about or DEFINITIONS[s.view].about
    knobs = any(handle.knob for handle in scene.columns[0].panels[0].handles)
    hint = f"Press Play, then drag {'a ⊕ or ' * knobs}a dial." if dials else "Press Play."
    controls = [
        *sidebar.contestants(state),
        *sidebar.data(state, tuple(SHAPES)),
        *sidebar.presets(state),
        *sidebar.training(state, models=True),
        *sidebar.display(state),
    ]
    onward = link("Next: the course", "score") if s.shows("menu") else None
    if state.here.is_trial and s.view != "report":
        onward = Button("Back to the report card", LeaveStressTest(), primary=True)
    shown = replace(scene, about=about, hint=hint)
    return Page([scene], controls, scene.title, shown, e, dials=dials, onward=onward)
