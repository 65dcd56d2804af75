"""One point's derivative, as the student types it: its diagnosis, and training with it."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal, cast

import numpy as np

from logreg_core import GradientCheck, check_gradient
from logreg_core.errors import FormulaError
from logreg_core.formulas.algebra import apply, scaled
from logreg_core.formulas.functions import CONSTANTS, meaning
from logreg_core.formulas.parser import parse
from logreg_core.formulas.program import Program
from logreg_core.formulas.tokens import HAT, SUMS
from logreg_core.formulas.tree import MARGIN, Tree, branches, number
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_ui.course.shared import Picture
from logreg_ui.experiment.recorded import Recorded, Recording, recording
from logreg_ui.requests.settings import Enter
from logreg_ui.scene.controls import Caption, ErrorSpan, PlayerControl, TextBox
from logreg_ui.scene.layout import Card, Column, Scene
from logreg_ui.scene.values import Live
from logreg_ui.state.record import write_request
from logreg_ui.style.words import figure
from logreg_ui.views.curves import curve_panel
from logreg_ui.views.plane import data_panel

CORRECT = "p - t"
PROMPT = "Type dℓ/ds for one point. Use its score s, p = σ(s) and its label y; t is y as 0 or 1."
LEFT_SIDE = re.compile(r"^\s*[d∂]\w+\s*/\s*[d∂][sz]\s*=")
#: Textbooks' other letters for the probability and the score.
ALIASES = {HAT: "p", "h": "p", "a": "p", "z": "s"}
GRADIENT = (
    r"g=\frac1n\sum\frac{d\ell}{ds}\,x",
    "Your derivative is multiplied by the features, and averaged.",
)


def _program(text: str, labels: str) -> Program:
    if not text.strip():
        raise FormulaError("Type the derivative, in p, s and y.", text, 0, 0)
    tree = parse(LEFT_SIDE.sub(lambda side: " " * len(side[0]), text))  # errors keep their places
    for part in branches(tree):
        known = part.args or part.is_number or part.op in (*"psmyt", *ALIASES, *CONSTANTS)
        if part.op in SUMS:
            problem = "Type the derivative for one point. The mean is taken for you."
        elif part.op in ("x", "X"):
            problem = "Leave out x. This is the derivative in the score, and it is multiplied by x."
        elif not known:
            problem = f"{part.op} has no meaning here. Use p, s, y, t, or the margin m."
        else:
            continue
        raise FormulaError(problem, text, *part.span)

    def for_class(t: int) -> Tree:
        s, y = scaled(2 * t - 1, MARGIN), number(2 * t - 1 if labels == "pm" else t)
        values = {"m": MARGIN, "s": s, "p": apply("sigmoid", s), "y": y, "t": number(t)}
        return meaning(tree, values | {alias: values[x] for alias, x in ALIASES.items()})

    return Program(for_class(1), for_class(0))


@lru_cache(maxsize=32)
def checked(text: str, labels: str) -> tuple[GradientCheck, Recording]:
    """Raises a `FormulaError` if the text is not a formula in the score and the label."""
    derivative = _program(text, labels)

    def gradient(w: Vector, X: Matrix, y: Vector) -> Vector:
        signs = 2.0 * (y > 0) - 1
        return X.T @ derivative(signs * (X @ w), signs) / len(y)

    check = check_gradient(gradient, cast(Literal["01", "pm"], labels))
    return check, recording(check.runs)


def typed_derivative(text: str, labels: str, title: str, editable: bool) -> Picture:
    """While the text is not a formula, the picture has only the correct run."""
    request = json.dumps(write_request(Enter("derivative")))
    strip: list[PlayerControl] = [
        Caption("prompt", PROMPT, colour="ink"),
        TextBox("derivative", "Formula for the derivative", request, text),
    ]
    if not editable:
        strip = [Caption("prompt", f"dℓ/ds = {text}", colour="ink")]
    try:
        check, runs = checked(text, labels)
        strip.append(_finding(check, text, labels))
    except FormulaError as error:
        runs, a, b = recording(checked(CORRECT, labels)[0].runs[:1]), error.start, error.end
        strip.append(
            ErrorSpan("error", error.problem, text[:a][-40:], text[a:b][:40], text[b:][:40])
        )
        strip.append(Caption("diagnosis", ""))
    fits = [replace(fit, colour=f"run{i}") for i, fit in enumerate(runs.fits)]
    settings = replace(runs.settings, run=len(fits), labels=labels, logy=True)
    e = Recorded(settings, runs._replace(fits=fits))
    cards = [
        Card(
            fit.method.name.partition(" (")[0],
            f"Gradient descent, {fit.rate_label}",
            fit.colour,
            fit.dash,
            figures=[
                ("loss", [Live(fit.run.losses)]),
                ("accuracy", [Live(1 - fit.errors, "percent")]),
            ],
        )
        for fit in e.fits
    ]
    curves = curve_panel(e, "Cross-entropy loss", e.fits, lambda fit: fit.run.losses)
    columns = [Column([data_panel(e)]), Column([curves])]
    scene = Scene(title, columns, cards=cards, steps=e.steps, formula=strip)
    return Picture(scene, [GRADIENT])


def _finding(check: GradientCheck, text: str, labels: str) -> Caption:
    colour = "good" if check.correct else "bad"
    unmatched = _first_difference(text, labels) if check.mistake == "unknown" else ""
    switch = "Or change the choice “In the formula, y is”." * (check.mistake == "labels")
    return Caption("diagnosis", f"{check.diagnosis} {unmatched}{switch}".strip(), colour=colour)


@np.errstate(all="ignore")
def _first_difference(text: str, labels: str) -> str:
    """Both derivatives, at the first of a few points where they differ."""
    scores, signs = np.array([(s, sign) for s in (1, -1, 30, -30) for sign in (1.0, -1.0)]).T
    yours, correct = (
        np.broadcast_to(_program(each, labels)(signs * scores, signs), scores.shape)
        for each in (text, CORRECT)
    )
    if (agree := np.isclose(yours, correct, atol=1e-3)).all():
        return ""
    i = agree.argmin()
    y = signs[i] if labels == "pm" else signs[i] > 0
    typed = "undefined" if np.isnan(yours[i]) else figure(yours[i])
    return (
        f"At s = {figure(scores[i])} and y = {figure(float(y))}, yours is {typed} and the correct "
        f"derivative is {figure(correct[i])}."
    )
