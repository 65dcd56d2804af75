"""The pages of the course that have parts, each with a picture of its own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_core import DataError
from logreg_core.special import sigmoid
from logreg_ui.app.pages import sidebar
from logreg_ui.app.pages.controls import (
    choice,
    control,
    controls,
    heading,
    note,
    notes,
    numbers,
    only_if,
)
from logreg_ui.app.requests.interface import ShowDialog
from logreg_ui.app.requests.lessons import TurnLine, ways_on
from logreg_ui.app.requests.settings import ChooseWorld, FindLikeliest
from logreg_ui.app.screen import Block, Button, Group, Page, Text
from logreg_ui.app.state import State
from logreg_ui.course import cost, generative, likelihood, score, step
from logreg_ui.course.shared import Note, Picture, need_a_line
from logreg_ui.experiment.comparison import RIVALS
from logreg_ui.scene.charts import Chart, Sheet
from logreg_ui.scene.coordinates import padded


def _pictured(state: State, picture: Picture, side: Sequence[Block], code: str = "") -> Page:
    main: list[Block] = [picture.scene, notes(state, picture.notes, code)]
    return Page(main, side, picture.scene.title, picture.scene, picture.runs)


def _charted(
    state: State, title: str, chart: Chart | Sheet, pairs: Sequence[Note], side: Sequence[Block]
) -> Page:
    head = heading(state, title, Button("Share", ShowDialog("share")))
    return Page([head, Group("fill", [chart]), notes(state, pairs)], side, title)


def score_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, score.ScoreSettings)
    need_a_line(s, state.sample)
    side = [*sidebar.parts(state)]
    if s.part in ("hand", "sheet") and s.shows("runs"):
        side += [numbers(state, "w", sliders=True), control(state, "times")]
    if s.part != "sigmoid":
        side += sidebar.data(state)
    elif s.shows("runs"):
        side.append(control(state, "score"))
    side += sidebar.display(state, bayes=s.part == "plane")
    if s.part == "sheet":
        x, y = (np.linspace(*padded(values), 60) for values in state.sample.data.X.T)
        scores = s.weights[0] * x + s.weights[1] * y[:, None] + s.weights[2]
        sheet = Sheet(state.sample.data, x, y, sigmoid(scores))
        return _charted(state, "The probability sheet", sheet, score.SHEET_NOTES, side)
    return _pictured(state, score.PICTURES[s.part](s, state.sample), side)


def likelihood_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, likelihood.LikelihoodSettings)
    need_a_line(s, state.sample)
    picture = likelihood.PICTURES[s.part](s, state.sample)
    side = [
        *sidebar.parts(state),
        *sidebar.data(state, ["clusters"]),
        *sidebar.display(state, bayes=False),
    ]
    if s.part not in likelihood.DERIVATIONS:
        return _pictured(state, picture, side)
    ways = ways_on(state)
    turns = [
        Button("Next line", TurnLine(1), primary=True, disabled=1 not in ways, repeats=True),
        Button("Back", TurnLine(-1), disabled=-1 not in ways, repeats=True),
    ]
    by_hand = [*controls(state, "slope", "bias"), Button("Find the likeliest fit", FindLikeliest())]
    words = [
        Group("row", turns),
        *(note(state, *pair) for pair in picture.notes),
        *only_if(s.shows("runs"), *by_hand),
    ]
    scene = picture.scene
    return Page([Group("beside", [Group("words", words), scene])], side, scene.title, scene)


def step_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, step.StepSettings)
    need_a_line(s, state.sample)
    side, whole = [*sidebar.parts(state)], s.part == "numbers"
    if whole:
        side += sidebar.runs(state)
    elif s.part in ("parabola", "ellipse") and s.shows("runs"):
        side += [control(state, "loss1", step.SYMMETRIC_LOSSES)]
        side += controls(state, "lr1", "safe", "start")
    elif s.part == "race" and s.shows("runs"):
        side += controls(state, "pace", "steps")
    side += sidebar.data(state) if s.part != "cost" else ()
    side += sidebar.training(state) if whole else ()
    side += sidebar.display(state, bayes=whole)
    if s.part == "cost":
        return _charted(state, "The price of a Newton step", cost.cost_chart(), cost.NOTES, side)
    code = step.source_of(state.experiment.chosen) if whole else ""
    return _pictured(state, step.PICTURES[s.part](s, state.sample), side, code)


def generative_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, generative.GenerativeSettings)
    need_a_line(s, state.sample)
    now = next(
        (n for n, each in generative.WORLDS.items() if each.items() <= vars(s).items()), None
    )
    world = choice("world", "The data", generative.WORLDS, now, ChooseWorld())
    side = [
        *sidebar.parts(state),
        *only_if(s.shows("data"), replace(world, label_hidden=True, placeholder="Other data")),
        *(_generative_controls(state, s) if s.shows("runs") else ()),
        *sidebar.data(state),
        *sidebar.display(state, bayes=s.part == "training"),
        *sidebar.lesson_link(state, 15, "Five points a class"),
    ]
    try:
        return _pictured(state, generative.PICTURES[s.part](s, state.sample), side)
    except DataError as too_few_points:
        return Page(
            [heading(state, generative.PARTS[s.part]), Text(str(too_few_points), "warning")], side
        )


def _generative_controls(state: State, s: generative.GenerativeSettings) -> list[Block]:
    blocks = [*sidebar.runs(state)] if s.part == "training" else []
    if s.part in ("rule", "samples"):
        shown = state.changed({"rival": generative.chosen_generative(s)})
        rival = control(shown, "rival", [key for key, each in RIVALS.items() if each.gaussians])
        blocks.append(replace(rival, label="Model", label_hidden=True))
    if s.part in ("fits", "rule", "samples"):
        blocks += controls(state, "ownprior", *only_if(s.ownprior, "prior"))
    if s.part == "rule":
        return blocks + controls(state, "point")
    return [*blocks, replace(control(state, "l2"), disabled=s.part == "samples")]
