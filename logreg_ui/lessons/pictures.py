"""Scenes that are made for the lessons: what is shown beside a question, and beside its answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_core.generative import lda
from logreg_ui.experiment.comparison import CLASSIFIERS
from logreg_ui.experiment.runs import Experiment
from logreg_ui.lessons.measures import DONE, NEAR, first_step
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel, Scene
from logreg_ui.scene.marks import Boundary, Dots, Label, Line, Mark, Rule
from logreg_ui.style.words import figure
from logreg_ui.views.learning import learning_panel
from logreg_ui.views.plane import (
    boundaries_without_outliers,
    data_panel,
    editing_of,
    gaussian_model,
    plane,
    points,
)
from logreg_ui.views.run_names import run_name
from logreg_ui.views.stage import comparison, stage, unplayed

_MILESTONES = [Rule("y", NEAR, "0.001", below=True), Rule("y", DONE, "10⁻¹²")]


def before_training(e: Experiment, title: str) -> Scene:
    """The start. Zero weights have no line and no informative figures, so then only the points."""
    scene = unplayed(e, title)
    if any(fit.run.weights[0].any() for fit in e.fits):
        return scene
    lines, key = boundaries_without_outliers(e, e.fits)
    marks = [points(e.sample.data, editing=editing_of(e)), *lines]
    panel = plane(e.sample, e.class_names, "The points, before training", marks, legend=key)
    cards = [replace(card, figures=(), progress="") for card in scene.cards]
    return replace(scene, columns=[Column([panel])], cards=cards)


def nearly_there(e: Experiment, title: str) -> Scene:
    """The run, stopped where its gradient is first under `NEAR`."""
    fit = e.fits[0]
    step = first_step(fit.run.gradient_lengths < NEAR)
    if step is None:
        return before_training(e, title)
    there = replace(fit.settings, start=tuple(fit.run.weights[step].tolist()))
    scene = unplayed(Experiment(replace(e.settings, runs=(there,)), e.sample), title)
    steps, lengths = np.arange(step + 1), fit.run.gradient_lengths[: step + 1]
    marks: list[Mark] = [
        *_MILESTONES,
        Line(steps, lengths, fit.colour, width=4),
        Dots(steps, lengths, fit.colour, size=5),
        Label(step + 1.5, np.sqrt(NEAR * DONE), "?", fit.colour, size=40),
    ]
    x, y = Axis("step", (0, 2 * step + 4), whole=True), Axis("", (DONE / 100, 10), "log")
    so_far = Panel(f"Gradient norm: {figure(lengths[-1], 2)} at step {step}", x, y, marks)
    return replace(scene, columns=[*scene.columns, Column([so_far])])


def with_milestones(e: Experiment, title: str, blind: bool) -> Scene:
    """With the two lengths of the question on the plot of the gradient."""
    scene = stage(e, title, blind)
    if e.settings.view != "gradient":
        return scene
    data, curve = scene.columns
    return replace(scene, columns=[data, Column([_marked(curve.panels[0], _MILESTONES)])])


def with_each_runs_bars(e: Experiment, title: str, blind: bool) -> Scene:
    """Each run's weights beside its own boundary, where the bars' view has one plane for all."""
    scene = stage(e, title, blind)
    if e.settings.view != "bars" or len(e.fits) != 2:
        return scene
    bars = [panel for column in scene.columns[1:] for panel in column.panels]
    planes = [replace(data_panel(e, fit), title=run_name(e, fit), legend=()) for fit in e.fits]
    return replace(scene, columns=[Column(bars), Column(planes)])


def with_learning_curves(e: Experiment, title: str, blind: bool) -> Scene:
    one_draw, rival = data_panel(e), CLASSIFIERS["lda"]
    if not (e.two_classes and e.sample.source):
        return comparison(e, title, [Column([one_draw])], blind=blind)
    model = gaussian_model(e.sample, lda(e.sample.data))
    one_draw = replace(
        _marked(one_draw, [Boundary(model, rival.colour, dash=rival.dash)]),
        legend=[*one_draw.legend, LegendEntry(rival.name, rival.colour, rival.dash)],
    )
    curves = learning_panel(e.sample, e.settings, ("lr", "lda"))
    curves = _marked(curves, [Rule("x", e.settings.n)])
    return comparison(e, title, [Column([one_draw]), Column([curves])], blind=blind)


def _marked(panel: Panel, marks: Sequence[Mark]) -> Panel:
    return replace(panel, marks=[*panel.marks, *marks])
