"""Panels that plot something against the step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from logreg_core.diagnosis.dynamics import arrival
from logreg_core.numerics.arrays import Vector
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel, tiled
from logreg_ui.scene.marks import (
    Cursor,
    Line,
    Mark,
    Milestone,
    Trace,
)
from logreg_ui.scene.values import Words
from logreg_ui.settings.schema import MAX_RUNS
from logreg_ui.style.words import counted
from logreg_ui.verdicts.sentences import convergence_step
from logreg_ui.views.captions import objective_name, units_note
from logreg_ui.views.registry import view

#: Below this, a log axis would show only rounding error.
ROUNDING = 1e-16
#: Below this a value is truly negative, as only a loss of one's own can be.
NEGATIVE = -1e-9
HELD_OUT_KEY = [
    LegendEntry("training", "soft", (), width=4),
    LegendEntry("test", "soft", (), width=1.5),
]

PLAIN_HELD_OUT_KEY = [replace(HELD_OUT_KEY[1], text="test, loss alone")]
Measure = Callable[[RunResult], Vector]
HeldOutMeasure = Callable[[RunResult], Vector | None]


@view("loss", against_step=True)
def loss_view(e: Experiment) -> list[Column]:
    """A panel for each loss and penalty, since their heights cannot be compared."""
    names = dict.fromkeys(map(objective_name, e.fits))
    groups = [[fit for fit in e.fits if objective_name(fit) == name] for name in names]
    wanted = e.sample.unsplit or not e.architecture.straight
    held_out = (lambda fit: fit.held_out_curve) if wanted else None
    stacked = len(groups) <= MAX_RUNS
    panels = [
        curve_panel(
            e,
            objective_name(fits[0], " loss"),
            fits,
            lambda fit: fit.run.losses,
            held_out,
            bare=stacked and fits is not groups[-1],
        )
        for fits in groups
    ]
    for i, fits in enumerate(groups):
        if panels[i].legend and objective_name(fits[0]) != fits[0].name:
            panels[i] = replace(panels[i], legend=PLAIN_HELD_OUT_KEY)
    return tiled(panels, 1 if stacked else 2)


@view("error", against_step=True)
def error_view(e: Experiment) -> list[Column]:
    errors = curve_panel(
        e, "Error rate", e.fits, lambda f: f.errors, lambda f: f.held_out_errors, percent=True
    )
    return [Column([errors])]


@view(
    "gap",
    applies=lambda e: e.has_verdicts and any(f.is_bounded_below for f in e.fits),
    against_step=True,
)
def gap_view(e: Experiment) -> list[Column]:
    fits = [fit for fit in e.fits if fit.is_bounded_below]
    panel = curve_panel(e, "Suboptimality, L − L*", fits, lambda fit: fit.run.gaps)
    return [
        Column([replace(panel, note="Runs with no lowest loss are left out" * (fits != e.fits))])
    ]


@view("gradient", against_step=True)
def gradient_view(e: Experiment) -> list[Column]:
    panel = curve_panel(e, "Gradient norm", e.fits, lambda fit: fit.run.gradient_lengths)
    return [Column([replace(panel, note=units_note(e))])]


@view("weight", against_step=True)
def weight_view(e: Experiment) -> list[Column]:
    title = f"Weight norm ‖{e.settings.notation.w}‖, without the bias"
    panel = curve_panel(e, title, e.fits, lambda fit: fit.run.weight_lengths)
    return [Column([replace(panel, note=units_note(e))])]


def curve_panel(
    e: Experiment,
    title: Words,
    fits: Sequence[RunResult],
    measure: Measure,
    held_out_measure: HeldOutMeasure | None = None,
    *,
    bare: bool = False,
    percent: bool = False,
) -> Panel:
    """A curve for each run. A measure gives a value for the start, and one for each step."""
    marks: list[Mark] = [Cursor()]
    shown, key, milestones = [], [], []
    for fit in fits:
        values, steps = measure(fit), np.arange(fit.run.steps + 1)
        if len(values) != len(steps):
            raise ValueError(f"{len(values)} values for the start and {fit.run.steps} steps.")
        jagged = not fit.why_no_verdict and fit.run.outcome in ("noisy", "oscillating")
        if held_out_measure and (held_out := held_out_measure(fit)) is not None:
            marks.append(Trace(steps, held_out, fit.colour, width=1 if jagged else 2, head=False))
            shown.append(np.minimum(held_out, 3 * values.max()))
            key = HELD_OUT_KEY
        visible = np.where(values < NEGATIVE, values, np.maximum(values, ROUNDING))
        drawn, width = slice(_last_step(fit) + 1), 2.5 if jagged else 4
        marks.append(Trace(steps[drawn], visible[drawn], fit.colour, dash=fit.dash, width=width))
        if count := convergence_step(fit):
            taken = counted(count, fit.step_name)
            label = f"converged in {taken}"
            milestones.append(Milestone(count, float(visible[count]), label, taken, fit.colour))
        if fit.method.exact:  # a level for the others to reach
            level = [visible[-1]] * 2
            marks.append(Line([steps[-1], e.steps], level, fit.colour, dash=fit.dash, width=2.5))
        shown.append(values)
    unit = "epoch" if e.counts_epochs else "step"
    x = Axis(unit, (0, e.steps), "steps" if e.settings.logx else "linear", whole=True, bare=bare)
    y = height_axis(shown, e.settings.logy, percent)
    return Panel(title, x, y, [*marks, *milestones], legend=key, timeline=True)


def _last_step(fit: RunResult) -> int:
    """A converged Newton run goes on only to repeat its loss, to rounding error."""
    if not (fit.method.needs_curvature and (count := convergence_step(fit))):
        return fit.run.steps
    losses = fit.run.losses
    return max(count, arrival(np.abs(losses - losses[-1]) > 10 * ROUNDING))


def height_axis(series: Sequence[Vector], log: bool, percent: bool = False) -> Axis:
    values = np.concatenate(series)
    values = np.clip(values[np.isfinite(values)], -1e36, 1e36)
    if values.min(initial=0) < NEGATIVE:
        return Axis("", padded(values))
    high = max(values.max(initial=0), 1e3 * ROUNDING) if values.any() else 1.0
    if not log:
        return Axis("", (0, 1.06 * high), percent=percent)
    low = max(values.min(initial=high), ROUNDING)
    room = max((high / low) ** 0.05, 1.1)
    return Axis("", (low / room, high * room), "log", percent=percent)
