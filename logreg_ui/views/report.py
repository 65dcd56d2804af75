"""The chosen run's loss on its report card, and in the stress tests."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logreg_core import CrossEntropy, report_card
from logreg_core.diagnosis.report_card import LINEAR, ReportCard
from logreg_core.numerics.special import sigmoid
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.stress_tests import STRESS_TESTS
from logreg_ui.scene.layout import Cell, Column, Opener
from logreg_ui.style.words import clipped, figure
from logreg_ui.views.overlay import overlay
from logreg_ui.views.registry import view

RIVAL = CrossEntropy()


def _margin(m: float) -> str:
    return f"m\N{NBSP}=\N{NBSP}{figure(round(m, 3) + 0.0, 2)}"


def _convex(card: ReportCard) -> Cell:
    if card.undefined_at is not None:
        return Cell("No", f"it is undefined near {_margin(card.undefined_at)}", "bad")
    if card.bends_down_at is not None:
        return Cell("No", f"its curvature is negative at {_margin(card.bends_down_at)}", "warn")
    return Cell("Yes", "its curvature is never negative", "good")


def _bounded_gradient(card: ReportCard) -> Cell:
    if not card.largest_slope:
        return Cell("Yes", "but it is always zero", "bad")
    if card.bounded_pull:
        return Cell("Yes", f"at most {figure(card.largest_slope, 2)}", "good")
    return Cell("No", "one point can dominate the gradient", "warn")


def _too_right(card: ReportCard) -> Cell:
    if card.rises_from is None:
        return Cell("No", "", "good")
    return Cell("Yes", f"it rises after {_margin(card.rises_from)}", "warn")


def _probability(card: ReportCard) -> Cell:
    if card.probability == LINEAR:
        return Cell("Yes", f"by {LINEAR}, which may fall outside 0 to 1", "warn")
    if card.probability:
        return Cell("Yes", f"by {card.probability}", "good")
    if card.gives_probability:
        read = sigmoid(np.array(card.best_scores[-1]))
        return Cell("Once recalibrated", f"σ(s) says {read:.0%} when it is 90%", "warn")
    if np.isnan(card.best_scores).any():
        return Cell("No", "it has no one best score", "warn")
    return Cell("No", "different probabilities share a score", "warn")


_QUESTIONS: list[tuple[Cell, Callable[[ReportCard], Cell]]] = [
    (Cell("Convex?"), _convex),
    (Cell("Bounded gradient?"), _bounded_gradient),
    (Cell("Penalises confident correct predictions?"), _too_right),
    (Cell("Gives a true probability?"), _probability),
]


@view(
    "report",
    slow=True,
    applies=lambda e: e.two_classes and not e.chosen.why_no_verdict,
    beside_data=False,
    about=(
        "Four questions and three stress tests for the chosen run's loss; a result opens its "
        "picture."
    ),
)
def report_view(e: Experiment) -> list[Column]:
    fit = e.chosen
    drawn = [(fit.loss, fit.colour, fit.dash)]
    if fit.loss != RIVAL:
        drawn.append((RIVAL, "rule", ()))
    cards = [report_card(loss) for loss, _, _ in drawn]
    names = [Cell(fit.name, colour=fit.colour), Cell(RIVAL.name)]
    rows = [[Cell("Properties of the loss"), *names[: len(cards)]]]
    rows += [[question, *map(answer, cards)] for question, answer in _QUESTIONS]
    rows += [_stress_row(e, key)[: 1 + len(cards)] for key in STRESS_TESTS]
    costs = overlay(e, drawn)
    key = [replace(entry, text=clipped(entry.text, 14)) for entry in costs.legend]
    return [Column([replace(costs, legend=key)]), Column([], grow=2.5, table=rows)]


def _stress_row(e: Experiment, key: str) -> list[Cell]:
    test, s = STRESS_TESTS[key], e.settings
    opens = e.changeable and all(map(s.shows, ("runs", "data", "training")))
    tried, row = Experiment(test.settings(s, e.chosen.settings)), [Cell(test.title)]
    for fit in tried.fits:
        words, tone = test.result(tried, fit)
        row.append(Cell(words, "", tone, Opener(key, fit.number) if opens else None))
    return row
