"""Cross-sections of the loss: along the first step, and along the extreme curvatures."""

import numpy as np

from logreg_core import optimum
from logreg_core.numerics.arrays import Vector
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel
from logreg_ui.scene.marks import (
    Dots,
    Line,
    Mark,
)
from logreg_ui.views.captions import objective_name
from logreg_ui.views.curves import curve_panel
from logreg_ui.views.registry import view


def _along(fit: RunResult, origin: Vector, direction: Vector, distances: Vector) -> Vector:
    with np.errstate(all="ignore"):
        return np.clip(fit.objective.values(origin + np.outer(distances, direction)), -1e30, 1e30)


def _over_the_loss_curve(e: Experiment, section: Panel) -> list[Column]:
    rivals = [fit for fit in e.fits if fit.objective is e.chosen.objective]
    curve = curve_panel(e, objective_name(e.chosen, " loss"), rivals, lambda fit: fit.run.losses)
    return [Column([section, curve], grow=1.4)]


def _took_a_step(e: Experiment) -> bool:
    fit = e.chosen
    return not (fit.why_no_verdict or fit.method.exact) and (
        fit.is_bounded_below or fit.run.steps > 0
    )


@view("first", applies=_took_a_step, against_step=True)
def first_step_view(e: Experiment) -> list[Column]:
    """What the chosen run expected of its first step, and what it met."""
    fit = e.chosen
    run, t = fit.run, np.linspace(-0.5, 1.5, 101)
    start, step = run.weights[0], run.weights[:2][-1] - run.weights[0]
    true, objective = _along(fit, start, step, t), fit.objective
    corners = (np.abs(start + np.outer(t, step)) - np.abs(start)) @ objective.l1_weights
    expected = run.losses[0] + t * (objective.smooth_gradient(start) @ step) + corners
    if fit.method.needs_curvature:
        expected += t**2 / 2 * (step @ fit.objective.hessian(start) @ step)
    marks: list[Mark] = [
        Line(t, true, "rule", width=6),
        Line(t, expected, fit.colour, dash=(7, 5)),
        Dots([[0], [1]], run.losses[:2, None], fit.colour, size=8),
    ]
    name = "Newton's quadratic" if fit.method.needs_curvature else "the tangent"
    name += ", plus L1" * objective.has_l1
    x = Axis("", (t[0], t[-1]), ticks=[(0, "start"), (1, "after step 1")])
    y = Axis("", padded(np.r_[true[(t > -0.25) & (t < 1.1)], np.interp(1, t, expected)], 0.15))
    key = [LegendEntry("the loss", "rule", ()), LegendEntry(name, fit.colour, (7, 5))]
    return _over_the_loss_curve(e, Panel("Along the first step", x, y, marks, legend=key))


@view(
    "valley",
    slow=True,
    applies=lambda e: e.three_weights and e.chosen.is_bounded_below and e.chosen.loss.smooth,
    against_step=True,
)
def curvature_view(e: Experiment) -> list[Column]:
    """Through the optimum, along the Hessian's steepest and flattest directions.

    The run lies off both cuts, so it has a dot at its own loss and a projection on the flat one.
    """
    fit = e.chosen
    best = optimum(fit.objective)
    directions = np.linalg.eigh(fit.objective.hessian(best))[1].T
    start = fit.run.weights[0] - best
    directions *= np.copysign(1, directions @ start)[:, None]  # the run sets out from the right
    reach = 1.1 * max(float(np.linalg.norm(start)), 1)
    t = reach * np.sinh(np.linspace(-5, 5, 121)) / np.sinh(5)  # dense near the minimum
    flat, steep = (_along(fit, best, direction, t) for direction in directions[[0, -1]])
    progress = (fit.run.weights - best) @ directions[:1].T
    marks: list[Mark] = [
        Line(t, steep, "bad"),
        Line(t, flat, "rule", width=5),
        Dots(progress, np.interp(progress, t, flat), fit.colour, size=9, hollow=True),
        Dots(progress, fit.run.losses[:, None], fit.colour, size=6),
    ]
    x = Axis("standardised " * e.settings.std + "distance from the lowest point", (-reach, reach))
    floor = min(fit.objective.value(best), 0)  # a loss of one's own may be negative
    y = Axis("", (1.1 * floor, floor + 2 * max(fit.run.losses[0] - floor, 1e-9)))
    key = [LegendEntry("across", "bad", ()), LegendEntry("along", "rule", ())]
    title = "Near the minimum: ● run, ◯ projection"
    return _over_the_loss_curve(e, Panel(title, x, y, marks, legend=key))
