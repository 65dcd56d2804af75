"""The groups of controls that pages put in the sidebar."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.controls.common import control, controls, expander, field, link, redo_button
from logreg_ui.controls.regularisation import penalty_controls
from logreg_ui.controls.sliders import run_controls, table_controls
from logreg_ui.requests.points import ClearEdits, EditTypedPoint, UsePoints
from logreg_ui.requests.settings import (
    AddRun,
    ChooseShape,
    GiveOwnStart,
    NewSample,
    RemoveRun,
    Reset,
)
from logreg_ui.screen.blocks import Block, Button, Control, Group, Text, only_if
from logreg_ui.settings.fields import Choice, Flag, Number
from logreg_ui.settings.methods import MODELS
from logreg_ui.settings.schema import MAX_RUNS
from logreg_ui.state.state import State
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import counted

TWO_CLASS_SHAPES = tuple(
    key for key, shape in SHAPES.items() if shape.gaussian and not shape.many_classes
)


def run_selector(state: State) -> Sequence[Block]:
    """Which run the sliders are for, and more or fewer of them."""
    count, method, n = len(state.shown.runs), state.experiment.chosen.method, state.shown.run
    chooser: list[Block] = [
        replace(control(state, "run"), label="Run", kind=Number(1, count), look="segments"),
        Button("+", AddRun(), help="Add a run", disabled=count == MAX_RUNS, repeats=True),
        Button("−", RemoveRun(), help="Remove this run", disabled=count == 1),
    ]
    tuning = controls(state, *(f"{name}{n}" for name in method.hyperparameters))
    return [Group("runs", chooser), *tuning] if state.shown.shows("runs") else ()


def runs(state: State) -> Sequence[Block]:
    """All of the chosen run's controls. A page's sliders take the place of any that they repeat."""
    shown = [each for each in run_controls(state) if isinstance(each, Control)]
    pair = [each for each in shown if isinstance(each.kind, Choice)]
    rest = [each for each in shown if each not in pair]
    return [*run_selector(state), *only_if(pair, Group("pair", pair)), *rest]


def data(
    state: State, shapes: Sequence[str] = TWO_CLASS_SHAPES, elsewhere: Sequence[str] = ()
) -> Sequence[Block]:
    """`elsewhere` names controls that the page shows itself."""

    def fill() -> list[Block]:
        source = _uploaded(state) if state.upload else _generated(state, shapes, elsewhere)
        return [*source, *(_point_editor(state) if state.experiment.planar else ())]

    new = Button("New sample", NewSample(), disabled=bool(state.upload), repeats=True)
    buttons = Group("row", [new, Button("Reset", Reset()), *redo_button(state)])
    return (
        [buttons, expander(state, "More about the data", fill, "Data")]
        if state.shown.shows("data")
        else ()
    )


def training(state: State, models: bool = False, penalty: bool = True) -> Sequence[Block]:
    s, e = state.shown, state.experiment

    def fill() -> list[Block]:
        blocks, own = controls(state, "steps", "tolerance", "std"), e.chosen.settings
        blocks += penalty_controls(state, l2=penalty)
        if e.three_weights:
            label = f"Run {s.run} has its own start"
            blocks += controls(state, f"start{s.run}" if own.start else "start")
            blocks.append(Control("own-start", label, Flag(), bool(own.start), GiveOwnStart()))
        blocks += controls(state, *only_if(e.chosen.method.has_rate, f"auto{s.run}"))
        return [*blocks, *(model(state) if models else ())]

    return [expander(state, "Model and training", fill, "Training")] if s.shows("training") else ()


def model(state: State) -> Sequence[Block]:
    two, size = state.sample.data.k == 2, MODELS[state.shown.model].size
    offered = [key for key, each in MODELS.items() if two or each.many_classes]
    keys = [state.shown.key_for(size, state.shown.run)] if size else []
    return [control(state, "model", offered), *controls(state, *keys)]


def display(state: State, bayes: bool = True) -> Sequence[Block]:
    s = state.shown

    def fill() -> list[Block]:
        guides = only_if(bayes and not s.own, "bayes", "fresh", *only_if(s.far, "ghost"))
        return [replace(control(state, "labels"), look="radio"), *controls(state, *guides)]

    return [expander(state, "Notation and display", fill)] if s.shows("tools") else ()


def parts(state: State) -> Sequence[Block]:
    chooser = replace(control(state, "part"), look="radio", label_hidden=True)
    return only_if(state.shown.shows("menu"), Group("parts", [chooser]))


def lesson_link(state: State, number: int, title: str) -> Sequence[Block]:
    to_lesson = link(f"Lesson: {title} →", "lessons", str(number))
    return only_if(state.shown.shows("menu"), to_lesson)


def _generated(state: State, shapes: Sequence[str], elsewhere: Sequence[str]) -> list[Block]:
    s = state.shown
    of_blobs = [
        "spread",
        *only_if(s.shape == "clusters", "pos", "neg", "ratio"),
        "classes" if SHAPES[s.shape].many_classes else "balance",
        "corr",
    ]
    keys = [
        "n",
        *only_if(SHAPES[s.shape].gaussian, *of_blobs),
        "noise",
        *only_if(s.shape == "row" and s.classes > 2, "lift"),
        "far",
        *only_if(s.far, "farat", "farclass", "fartest"),
        "scale",
        "shift",
    ]
    shape = replace(control(state, "shape", shapes), request=ChooseShape())
    has_table = state.pairs and state.here.page in ("", "softmax")
    back = [Button("Back to my table", UsePoints(name)) for name in list(state.pairs)[-1:]]
    return [
        *(back if has_table else ()),
        *only_if("shape" not in elsewhere, shape),
        *controls(state, *(key for key in keys if key not in elsewhere)),
        replace(control(state, "seed"), look="box"),
    ]


def _uploaded(state: State) -> list[Block]:
    return [
        Text("These points are your own.", "caption"),
        *table_controls(state),
        Button("Back to generated points", UsePoints()),
    ]


def _point_editor(state: State) -> list[Block]:
    """Editing the points from the keyboard."""
    edits, k = state.shown.edits, state.sample.data.k
    place = [replace(field(state, name), look="box") for name in ("across", "up")]
    label = replace(
        field(state, "label"),
        kind=Choice({marker: marker for marker in MARKERS[:k]}),
        value=MARKERS[min(MARKERS.index(state.form.label), k - 1)],
        look="row",
    )
    tools = [Button(tool, EditTypedPoint(tool)) for tool in ("Add", "Relabel", "Delete")]
    about = Text("Add a point here, or change the nearest one", "caption")
    return [
        Group("form", [about, Group("columns", place), label, Group("row", tools)]),
        *only_if(edits, Button(f"Clear {counted(len(edits), 'edit')}", ClearEdits())),
    ]
