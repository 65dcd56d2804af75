"""The pages of the course that race larger models: softmax, and beyond a line."""

from dataclasses import replace

from logreg_ui.app.pages import sidebar
from logreg_ui.app.pages.controls import control, fold, notes, only_if
from logreg_ui.app.requests.navigation import ChooseSection
from logreg_ui.app.screen import Block, Group, Page
from logreg_ui.app.state import State
from logreg_ui.course import beyond, softmax
from logreg_ui.views.stage import stage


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
