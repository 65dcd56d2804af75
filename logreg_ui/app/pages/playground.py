"""The pages that are a race with all its controls: the playground, softmax, and beyond a line."""

from dataclasses import replace

from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.app.pages import sidebar
from logreg_ui.app.pages.controls import control, fold, notes, only_if
from logreg_ui.app.requests.navigation import ChooseSection
from logreg_ui.app.screen import Block, Group, Page
from logreg_ui.app.state import State
from logreg_ui.course import beyond, softmax
from logreg_ui.views.stage import stage


def playground_page(state: State) -> Page:
    scene = stage(state.experiment, "Logistic regression, step by step")
    controls = [
        *sidebar.presets(state),
        *sidebar.runs(state),
        *sidebar.data(state, tuple(SHAPES)),
        *sidebar.training(state, models=True),
        *sidebar.display(state),
    ]
    return Page([scene], controls, scene.title, scene, state.experiment)


def softmax_page(state: State) -> Page:
    scene = stage(state.experiment, "Softmax: a score for each class")
    controls = [
        *only_if(state.shown.shows("data") and not state.upload, control(state, "classes")),
        *sidebar.runs(state),
        *sidebar.data(state, ["circle", "row"], elsewhere=["classes"]),
        *sidebar.training(state),
        *sidebar.display(state),
        *sidebar.lesson_link(state, 16, "Three in a row"),
    ]
    return Page(
        [scene, notes(state, softmax.NOTES)], controls, scene.title, scene, state.experiment
    )


def beyond_page(state: State) -> Page:
    s, scene = state.shown, stage(state.experiment, "Beyond a line")
    part = replace(control(state, "part"), look="radio", label_hidden=True, request=ChooseSection())
    shape = control(state, "shape", sidebar.TWO_CLASS_SHAPES)
    problem = [
        *only_if(s.shows("data") and not state.upload, shape),
        *only_if(s.shows("training"), *sidebar.model(state), control(state, "l2")),
    ]
    controls = [
        *only_if(s.shows("menu"), Group("parts", [part])),
        *only_if(problem, Group("pair", problem)),
        *only_if(
            s.shows("runs"), fold(state, "Losses and optimizers", lambda: sidebar.runs(state))
        ),
        *sidebar.data(state, elsewhere=["shape"]),
        *sidebar.training(state, penalty=False),
        *sidebar.display(state),
        *sidebar.lesson_link(state, 17, "XOR"),
    ]
    main: list[Block] = [scene, notes(state, beyond.NOTES[s.model])]
    return Page(main, controls, scene.title, scene, state.experiment)
