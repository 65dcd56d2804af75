"""Views that show why a run does what it does: gradients, margins and rates."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logreg_core import train
from logreg_core.diagnosis.outcomes import largest_stable_rate
from logreg_core.numerics.arrays import Array, Vector
from logreg_core.synthetic.blobs import OPTIMIZER_STREAM
from logreg_core.training import sweep_rates
from logreg_ui.experiment import budget
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel, tiled
from logreg_ui.scene.marks import (
    Dots,
    Label,
    Line,
    Mark,
    OnCurve,
    Points,
    Rule,
    SizedByScore,
    band,
)
from logreg_ui.scene.values import Curve, Range
from logreg_ui.settings.schema import RATE
from logreg_ui.style.words import figure
from logreg_ui.views.colouring import colouring
from logreg_ui.views.curves import height_axis
from logreg_ui.views.overlay import ZERO_ONE_KEY, cost_axis, cost_line, margin_axis, zero_one_loss
from logreg_ui.views.plane import (
    boundaries_without_outliers,
    coloured,
    data_panel,
    drawn_rows,
    editing_of,
    model_of,
    plane,
    points,
    regions,
    run_boundary,
)
from logreg_ui.views.registry import view
from logreg_ui.views.run_names import run_name

#: Closely spaced near 0, where the losses curve, and reaching far out.
SCORE_GRID = np.sinh(np.linspace(-8, 8, 161))
#: At this area a marker is the size of an ordinary point, so that neighbours stay distinct.
TYPICAL_AREA = 0.35
SIGNS = (np.array(-1.0), np.array(1.0))


def _has_margins(e: Experiment) -> bool:
    return e.planar and e.two_classes


def _has_point_gradients(e: Experiment) -> bool:
    return _has_margins(e) and all(fit.objective.linear for fit in e.fits)


@view("pull", applies=_has_point_gradients, beside_data=False)
def point_gradient_view(e: Experiment) -> list[Column]:
    return tiled([_point_gradient_panel(e, fit) for fit in e.fits], 4)


def _point_gradient_panel(e: Experiment, fit: RunResult) -> Panel:
    """A point's term in the gradient has length |∂ℓ/∂s|·‖x‖, and its marker has that area.

    Areas are relative to a typical point on the boundary, so gradients that all vanish are seen to.
    """
    reach = np.linalg.norm(fit.objective.X, axis=1)
    on_the_boundary = np.abs(fit.loss.slope(np.zeros(1), SIGNS[1]))[0]
    typical = np.median(reach) * (on_the_boundary if 1e-9 < on_the_boundary < np.inf else 1)
    reach *= fit.objective.sample_weights[:, 0]
    before, key = boundaries_without_outliers(e, [fit])
    sides = regions(e, fit, faint=True)
    pulls = sized_points(e, fit, fit.loss.slope, TYPICAL_AREA * reach / typical)
    marks: list[Mark] = [sides, coloured(e, pulls), *before, run_boundary(e, fit)]
    key = [LegendEntry("size is gradient norm", "ink"), *key]
    name = run_name(e, fit)
    panel = plane(
        e.sample, e.class_names, name, marks, title_colour=fit.colour, legend=key, by=colouring(e)
    )
    return replace(
        panel, note=panel.note or ("Gradients for standardised weights" * e.settings.std)
    )


def sized_points(
    e: Experiment, fit: RunResult, of_score: Callable[[Array, Array], Array], times: Vector
) -> Points:
    """Points whose areas are a function of their score and label, times a factor of their own."""
    curves = [Curve(SCORE_GRID, np.nan_to_num(np.abs(of_score(SCORE_GRID, y)))) for y in SIGNS]
    pull = SizedByScore(model_of(fit), curves, times[drawn_rows(e.sample.data)])
    return points(e.sample.data, pull, editing=editing_of(e))


@view("output", applies=_has_margins)
def output_view(e: Experiment) -> list[Column]:
    return tiled([_output_panel(e, fit) for fit in e.fits], 1 if len(e.fits) < 3 else 2, 1.4)


def _output_panel(e: Experiment, fit: RunResult) -> Panel:
    limits = padded(np.r_[np.clip(fit.objective.scores(fit.run.weights[-1])[:, 0], -30, 30), -2, 2])
    scores = np.linspace(*limits, 161)
    curve = Curve(scores, fit.chance(scores))
    low, high = padded(np.r_[curve.y, -0.2, 1.2], 0)
    marks: list[Mark] = [
        band(limits, [1, 1], [high, high], "bad"),
        band(limits, [low, low], [0, 0], "bad"),
        Line(scores, curve.y, fit.colour, width=3),
        coloured(e, points(fit.features.points, OnCurve(model_of(fit), [curve, curve]))),
    ]
    key = [] if fit.link else [LegendEntry("red: outside 0 to 1", "bad")]
    x, y = Axis("score s", limits), Axis("probability" if fit.link else "(s + 1) / 2", (low, high))
    return Panel(run_name(e, fit), x, y, marks, legend=key, title_colour=fit.colour)


@view("margin", applies=_has_margins, beside_data=False)
def margin_view(e: Experiment) -> list[Column]:
    """On common axes. Three or more curves take the whole width."""
    finals = [fit.objective.margins(fit.run.weights[-1]) for fit in e.fits]
    limits = padded(np.r_[np.clip(finals, -6, 6).ravel(), -3, 3], 0.03)
    panels = [_margin_panel(e, fit, limits) for fit in e.fits]
    return tiled(panels, 4) if len(panels) > 2 else [Column([data_panel(e)]), Column(panels)]


def _margin_panel(e: Experiment, fit: RunResult, limits: Range) -> Panel:
    margins = np.linspace(*limits, 161)
    costs = [fit.loss.value(y * margins, y) for y in SIGNS]
    x, y = margin_axis(e, limits), cost_axis(margins, costs)
    curves = [Curve(margins, np.nan_to_num(cost, nan=np.inf)) for cost in costs]
    marks: list[Mark] = [
        zero_one_loss(limits),
        *(cost_line(margins, cost, y, fit.colour) for cost in costs),
        coloured(e, points(fit.features.points, OnCurve(model_of(fit), curves, margin=True))),
    ]
    key = [ZERO_ONE_KEY, LegendEntry("off scale: at the edge", "soft")]
    if len(e.fits) > 2 and (by := colouring(e)):  # no data panel stands beside these
        key += by.legend(e.sample.ids)
    return Panel(run_name(e, fit), x, y, marks, legend=key, title_colour=fit.colour)


def _can_be_swept(e: Experiment) -> bool:
    """Each run must stand on its own curve, which is for the settings' number of steps."""
    runs = [fit.run for fit in e.fits if fit.method.has_rate]
    return (
        e.has_verdicts
        and bool(runs)
        and not e.settings.tolerance
        and all(r.blew_up or r.steps == e.settings.steps for r in runs)
    )


def _step_seconds(fit: RunResult) -> float:
    """At one more rate. An epoch's many small updates are shared among a dozen rates or more."""
    subject = (fit.objective, fit.method, fit.settings)
    return budget.step_seconds(*subject) + fit.settings.shuffle * budget.step_overhead(*subject) / 6


@view("sweep", slow=True, applies=_can_be_swept)
def sweep_view(e: Experiment) -> list[Column]:
    swept = [fit for fit in e.fits if fit.method.has_rate]
    cost = sum(map(_step_seconds, swept))
    rates, steps = budget.affordable_sweep(RATE.stops, e.settings.steps, cost, e.seconds)
    panels = [_sweep_panel(e, fit, np.array(rates), steps) for fit in swept]
    return tiled(panels, 2) if len(panels) > 2 else [Column(panels)]


def _final_losses(e: Experiment, fit: RunResult, rates: Vector, steps: int) -> Vector:
    """What `fit` ends with at each of the rates. It is cached for all runs but for their rate."""
    method, start = fit.method, fit.run.weights[0]

    def arguments(rate: float) -> dict[str, object]:
        seed = e.settings.seed + OPTIMIZER_STREAM
        return method.arguments(rate, fit.settings.hyperparameters, seed)

    def compute() -> Vector:
        if method.vectorised:
            return sweep_rates(fit.run, rates, steps)
        runs = (train(fit.objective, method.build(arguments(x)), steps, start) for x in rates)
        return np.array([np.inf if run.blew_up else run.losses[-1] for run in runs])

    key = ("sweep", fit.objective, method, *arguments(1).values(), start.tobytes())
    return e.sample.memo.get((*key, len(rates), steps), compute)


def _sweep_panel(e: Experiment, fit: RunResult, rates: Vector, steps: int) -> Panel:
    run, final = fit.run, _final_losses(e, fit, rates, steps)
    reached = np.fmin(run.losses[: steps + 1][-1], 1e36).clip(-1e36)
    y = height_axis([final, run.losses[:1], np.array([reached * (not run.blew_up)])], log=True)
    top, blown = y.range[1], ~np.isfinite(final)
    marks: list[Mark] = [
        Line(rates, np.where(blown, np.nan, final), fit.colour, width=3),
        Dots(rates[blown], np.full(blown.sum(), top), "bad", shape=5, size=5),
        Dots(fit.rate, min(reached, top), fit.colour, size=8),
        Label(
            fit.rate,
            min(reached, top),
            "this run",
            fit.colour,
            dy=20 if run.blew_up else -18,
        ),
    ]
    if limit := largest_stable_rate(run):
        marks.insert(0, Rule("x", limit, f"2/λmax = {figure(limit)}", "bad"))
    x = Axis(
        "learning rate", (min(rates[0], fit.rate) / 1.3, max(rates[-1], fit.rate) * 1.3), "log"
    )
    key = [LegendEntry("✚ diverged", "bad")] if blown.any() else []
    title = f"{run_name(e, fit)} after {steps:,} steps"
    note = f"Coarser, to save time: {len(rates)} of {len(RATE.stops)} rates"
    note += f", {steps:,} of {e.settings.steps:,} steps" * (steps < e.settings.steps)
    note *= len(rates) < len(RATE.stops)
    return Panel(title, x, y, marks, legend=key, title_colour=fit.colour, note=note)
