"""The pages of the course that have parts, each with a picture of its own."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_core import DataError
from logreg_ui.controls import sidebar
from logreg_ui.controls.common import Note, control, controls, heading, note, notes, numbers
from logreg_ui.controls.sliders import slider
from logreg_ui.course import generative, likelihood, score, step
from logreg_ui.course.controls import CONTROLS, distribution_chooser
from logreg_ui.course.outline import OUTLINE
from logreg_ui.course.requests import TurnLine, next_part, part_in
from logreg_ui.course.shared import Picture, need_a_line
from logreg_ui.course.six_points import SixPointSettings
from logreg_ui.requests.settings import Reset
from logreg_ui.screen.blocks import Block, Button, Control, Group, Page, Text, only_if
from logreg_ui.state.state import State


def _next_button(state: State) -> Button | None:
    way = next_part(state)
    return Button(*way, primary=True) if way else None


def picture_page(state: State, picture: Picture, side: Sequence[Block], code: str = "") -> Page:
    """A part of the course, with its two sentences, its sliders and its way on."""
    page, key = state.here.page, part_in(state)
    part, sliders = OUTLINE[page][key], CONTROLS[page, key](state)
    about, hint = picture.scene.about or part.about, part.hint if sliders else ""
    scene = replace(picture.scene, about=about, hint=hint)
    main: list[Block] = [scene, notes(state, picture.notes, code)]
    onward = _next_button(state)
    return Page(main, side, scene.title, scene, picture.runs, controls=sliders, onward=onward)


def _heading(state: State, title: str, *buttons: Button) -> Group:
    """For a part with no player, which would have had Next."""
    onward = _next_button(state)
    return heading(state, title, *buttons, *([onward] if onward else []))


def score_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, score.ScoreSettings)
    need_a_line(s, state.sample)
    side = [*sidebar.parts(state)]
    if s.part == "hand" and s.shows("runs"):
        side.append(numbers(state, "w", sliders=True))
    if s.part == "sheet":
        side += slider(state, "times")
    if s.has_random_points:
        side += [*sidebar.data(state), *sidebar.display(state, bayes=s.part == "plane")]
    return picture_page(state, score.PICTURES[s.part](s, state.sample), side)


def likelihood_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, likelihood.LikelihoodSettings)
    need_a_line(s, state.sample)
    picture = likelihood.PICTURES[s.part](s, state.sample)
    side = [
        *sidebar.parts(state),
        *(sidebar.data(state, ["clusters"]) if s.has_random_points else ()),
        *(_six_points(state, s) if s.part == "gradient" else ()),
        *sidebar.display(state, bayes=False),
    ]
    page = picture_page(state, picture, side)
    if s.part not in likelihood.DERIVATIONS:
        return page
    words = _derivation(state, picture.notes, s.line)
    return replace(page, main=[Group("beside", [words, picture.scene])])


def _six_points(state: State, s: SixPointSettings) -> list[Block]:
    """With these, the keyboard can do all that dragging does."""
    return [
        *(controls(state, "termweights") if s.shows("runs") else ()),
        *(controls(state, f"point{s.term}") if s.shows("data") else ()),
        Button("Reset", Reset()),
    ]


def _derivation(state: State, lines: Sequence[Note], reached: int) -> Group:
    """Lines that are still to come are outlined by their sentences."""
    turns = [
        Button(label, turn, primary=turn.way > 0, disabled=not turn.target(state), repeats=True)
        for label, turn in (("Next line", TurnLine(1)), ("Back", TurnLine(-1)))
    ]
    shown = [note(state, *pair) for pair in lines[:reached]]
    to_come = [Text(words, "caption") for _, words in lines[reached:]]
    return Group("words", [Group("row", turns), *shown, *to_come])


def step_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, step.StepSettings)
    need_a_line(s, state.sample)
    side, whole = [*sidebar.parts(state)], s.part == "numbers"
    if whole:
        side += sidebar.runs(state)
    elif s.part in ("parabola", "ellipse") and s.shows("runs"):
        side += [control(state, "loss1", step.SYMMETRIC_LOSSES)]
        side += controls(state, "safe")
    elif s.part == "hessian":
        side += _six_points(state, s)
    elif s.part == "race" and s.shows("runs"):
        side += controls(state, "steps")
    side += sidebar.data(state) if s.has_random_points else ()
    side += sidebar.training(state) if whole else ()
    side += sidebar.display(state, bayes=whole)
    code = step.source_of(state.experiment.chosen) if whole else ""
    return picture_page(state, step.PICTURES[s.part](s, state.sample), side, code)


def generative_page(state: State) -> Page:
    s = state.shown
    assert isinstance(s, generative.GenerativeSettings)
    need_a_line(s, state.sample)
    side = [
        *sidebar.parts(state),
        *(replace(world, label_hidden=True) for world in distribution_chooser(state)),
        *(_generative_controls(state, s) if s.shows("runs") else ()),
        *sidebar.data(state),
        *sidebar.display(state, bayes=s.part == "training"),
        *sidebar.lesson_link(state, 15, "Five points per class"),
    ]
    try:
        return picture_page(state, generative.PICTURES[s.part](s, state.sample), side)
    except DataError as too_few_points:
        refusal: list[Block] = [
            _heading(state, generative.PARTS[s.part]),
            Text(str(too_few_points), "warning"),
        ]
        sliders = [
            each for each in CONTROLS["generative", s.part](state) if isinstance(each, Control)
        ]
        models = [each for each in sliders if each.name == "rival"]
        return Page([*refusal, *models], side)


def _generative_controls(state: State, s: generative.GenerativeSettings) -> list[Block]:
    blocks = [*sidebar.runs(state)] if s.part == "training" else []
    if s.part in ("fits", "rule", "samples"):
        blocks += controls(state, "ownprior", *only_if(s.ownprior, "prior"))
    if s.part == "rule":
        return blocks + controls(state, "point")
    return [*blocks, replace(control(state, "l2"), disabled=s.part == "samples")]
