"""The pages of the course that compare larger models: softmax, and beyond a line."""

from dataclasses import replace

from logreg_ui.controls import sidebar
from logreg_ui.controls.common import control, expander
from logreg_ui.controls.regularisation import with_view_sliders
from logreg_ui.controls.sliders import table_controls
from logreg_ui.course import beyond, softmax
from logreg_ui.course.outline import OUTLINE
from logreg_ui.course.pages import picture_page
from logreg_ui.course.shared import Picture
from logreg_ui.requests.navigation import ChooseSection
from logreg_ui.screen.blocks import Group, Page, only_if
from logreg_ui.state.state import State
from logreg_ui.views.stage import stage


def softmax_page(state: State) -> Page:
    e = state.experiment
    scene = stage(e, OUTLINE["softmax"][""].name)
    controls = [
        *sidebar.runs(state),
        *sidebar.data(state, ["circle", "row"]),
        *sidebar.training(state),
        *sidebar.display(state),
        *sidebar.lesson_link(state, 16, "Three in a row"),
    ]
    page = picture_page(state, Picture(scene, softmax.NOTES, e), controls)
    if state.upload and page.scene and page.scene.hint:  # a table's classes cannot be added to
        page = replace(page, scene=replace(page.scene, hint="Press Play, then move a slider."))
    return replace(
        page, controls=with_view_sliders(state, [*page.controls, *table_controls(state)])
    )


def beyond_page(state: State) -> Page:
    s, scene = state.shown, stage(state.experiment, "Nonlinear models")
    part = replace(control(state, "part"), look="radio", label_hidden=True, request=ChooseSection())
    shape = control(state, "shape", sidebar.TWO_CLASS_SHAPES)
    problem = [
        *only_if(s.shows("data") and not state.upload, shape),
        *only_if(
            s.shows("training"), *sidebar.model(state), control(state, s.key_for("l2", s.run))
        ),
    ]
    controls = [
        *only_if(s.shows("menu"), Group("parts", [part])),
        *only_if(problem, Group("pair", problem)),
        *only_if(
            s.shows("runs"), expander(state, "Losses and optimizers", lambda: sidebar.runs(state))
        ),
        *sidebar.data(state, elsewhere=["shape"]),
        *sidebar.training(state, penalty=False),
        *sidebar.display(state),
        *sidebar.lesson_link(state, 17, "XOR"),
    ]
    page = picture_page(state, Picture(scene, beyond.NOTES[s.model], state.experiment), controls)
    return replace(page, controls=with_view_sliders(state, page.controls))
