"""The strip above the picture in which the chosen run's loss is typed."""

import json
from collections.abc import Iterator
from dataclasses import replace

from logreg_core import FormulaLoss
from logreg_core.diagnosis.profile import LossProfile
from logreg_core.formulas.letters import FEATURES, OUTPUTS, WEIGHTS
from logreg_core.formulas.loss import STARTING_POINTS
from logreg_core.formulas.tree import letters
from logreg_ui.controls.in_player import as_player_control
from logreg_ui.home.requests import SetParameter, StartFrom, TypeLoss
from logreg_ui.home.state import PlaygroundState
from logreg_ui.requests.settings import Change
from logreg_ui.scene.controls import Caption, ErrorSpan, PlayerControl, TextBox, Typeset
from logreg_ui.scene.mathml import typeset
from logreg_ui.screen.blocks import Button, Control, Page
from logreg_ui.settings.fields import Choice
from logreg_ui.settings.typed_losses import PARAMETER, TYPED, typed_loss
from logreg_ui.state.record import write_request
from logreg_ui.state.state import State


def with_formula(state: State, page: Page) -> Page:
    """On any page whose picture has the chosen run, if its loss is typed."""
    s = state.shown
    run = s.runs[s.run - 1]
    if not (page.scene and page.runs and page.runs.chosen.settings.loss == run.loss == TYPED):
        return page
    loss = typed_loss(run.formula, run.dials)
    shown = Typeset(
        "typeset", loss.name, json.dumps(["mrow", ["mi", "ℓ"], ["mo", "="], typeset(loss.tree)])
    )
    has_report = any(tool.key == "view" for tool in page.scene.tools) and s.view != "report"
    parts = [*_editor(state, loss, shown, has_report)] if s.shows("runs") else [shown]
    return replace(page, scene=replace(page.scene, formula=parts))


def _editor(
    state: State, loss: FormulaLoss, shown: Typeset, has_report: bool
) -> Iterator[PlayerControl]:
    n, draft = state.shown.run, state[PlaygroundState].draft
    if draft and draft.where != (state.here.name, n, state.shown.runs[n - 1].formula):
        draft = None
    request = json.dumps(write_request(TypeLoss(n)))
    yield TextBox(f"formula{n}", "Loss formula", request, draft.text if draft else loss.text)
    yield shown
    for letter, value in loss.dials.items():
        yield as_player_control(
            Control(f"dial{n}-{letter}", letter, PARAMETER, value, SetParameter(n, letter))
        )
    start = "" if draft else loss.starting_point
    starts = Choice({"": "Start from…"} | {name: name for name in STARTING_POINTS})
    yield as_player_control(
        Control(f"start-from{n}", "Starting point", starts, start, StartFrom(n))
    )
    if has_report:
        yield as_player_control(Button("Properties of the loss", Change({"view": "report"})))
    if draft:
        text, a, b = draft.text, draft.start, draft.end
        yield ErrorSpan("error", draft.problem, text[:a][-40:], text[a:b][:40], text[b:][:40])
    if doubt := _warning(loss):
        yield Caption("letters", f"{doubt} {_letters(loss)}", colour="warn")
    else:
        yield Caption("letters", _letters(loss))


def _letters(loss: FormulaLoss) -> str:
    """What they stand for in this formula."""
    c = loss.convention
    label = f"{c.label}: the label, {'−1 or +1' if c.negative else '0 or 1'}"
    p = "p = σ(m): the true class's probability" if c.true_class else "p = σ(s): P(class 1)"
    read_as = f"{c.prediction} is read as {c.stands_for}" if c.prediction else ""
    margin = "m = y·s: the margin" if c.negative else ""
    counts = [
        f"{x}: the number of points" for x in loss.reinterpreted if x not in letters(loss.tree)
    ]
    margin = "" if "m" in loss.reinterpreted else margin
    parts = [read_as, *counts, margin, p, "s: the score", label, "log is natural"]
    return "; ".join(filter(None, parts)) + ". Other letters are parameters."


def _warning(loss: FormulaLoss) -> str:
    """Where the formula may well not say what was meant."""
    profile = LossProfile(loss)
    if not {*letters(loss.tree)} & {*"mps", loss.convention.prediction}:
        return "It has no m, p or s, so it is constant. For w·x + b, write s."
    if profile.constant:
        return "It is constant."
    if profile.backwards.all():
        return "It rewards wrong answers. Is a minus sign missing?"
    if doubt := _parameter_warning(loss):
        return doubt
    if not profile.symmetric:
        if profile.ignores_label:
            return "It ignores the label."
        lopsided = ", and rewards wrong answers in one" * bool(profile.backwards.any())
        return f"It treats the classes differently{lopsided}."
    return ""


def _parameter_warning(loss: FormulaLoss) -> str:
    if offsets := loss.offsets:
        return (
            f"Here {' and '.join(offsets)} can only add a constant. "
            "Parameters are not the weights; penalties are under Model and training."
        )
    for usual, resolve in ((WEIGHTS, "weights"), (FEATURES, "features"), (OUTPUTS, "prediction")):
        for letter in (x for x in loss.dials if x in usual):
            return f"Here {letter} is a parameter, not the {resolve}."
    return ""
