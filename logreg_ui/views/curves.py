"""Panels that plot something against the step."""

from collections.abc import Callable, Sequence

import numpy as np

from logreg_core.arrays import Vector
from logreg_ui.experiment.runs import Experiment, Trial
from logreg_ui.scene.marks import Part, axis, column, panel, trace

#: Below this, a log axis would show only rounding error.
ROUNDING = 1e-16
HELD_OUT_KEY = [
    {"text": "training", "colour": "soft", "dash": (), "width": 4},
    {"text": "held-out", "colour": "soft", "dash": (), "width": 1.5},
]

Measure = Callable[[Trial], Vector]
FreshMeasure = Callable[[Trial], Vector | None]


def loss_view(e: Experiment) -> list[Part]:
    """A panel for each loss, since their heights cannot be compared."""
    groups = by_loss(e.fits)
    fresh = (lambda fit: fit.held_out_losses) if e.settings.model != "line" else None
    panels = []
    for i, fits in enumerate(groups):
        title = f"{fits[0].loss.name} loss" + (" with L2" if e.settings.l2 else "")
        panels.append(curve_panel(e, title, fits, lambda fit: fit.run.losses, fresh))
        panels[-1]["x"]["bare"] = i < len(groups) - 1
    return [column(*panels)]


def error_view(e: Experiment) -> list[Part]:
    errors = curve_panel(e, "Error rate", e.fits, lambda f: f.errors, lambda f: f.held_out_errors)
    errors["y"]["percent"] = True
    return [column(errors)]


def gap_view(e: Experiment) -> list[Part]:
    return [column(curve_panel(e, "Gap to each run's lowest loss", e.fits, lambda f: f.run.gaps))]


def gradient_view(e: Experiment) -> list[Part]:
    return [column(curve_panel(e, "Gradient length", e.fits, lambda f: f.run.gradient_lengths))]


def weight_view(e: Experiment) -> list[Part]:
    title = f"Weight length ‖{e.settings.notation.w}‖, without the bias"
    return [column(curve_panel(e, title, e.fits, lambda fit: fit.run.weight_lengths))]


def by_loss(fits: Sequence[Trial]) -> list[list[Trial]]:
    names = dict.fromkeys(fit.settings.loss for fit in fits)
    return [[fit for fit in fits if fit.settings.loss == name] for name in names]


def curve_panel(
    e: Experiment,
    title: str,
    fits: Sequence[Trial],
    measure: Measure,
    fresh: FreshMeasure | None = None,
) -> Part:
    layers: list[Part] = [{"kind": "cursor"}]
    shown, key = [], []
    for fit in fits:
        values, steps = measure(fit), np.arange(fit.run.steps + 1)
        jagged = fit.run.outcome in ("noisy", "oscillating")
        if fresh and (held_out := fresh(fit)) is not None:
            layers.append(trace(steps, held_out, fit.colour, width=1 if jagged else 2, head=False))
            shown.append(np.minimum(held_out, 3 * values.max()))
            key = HELD_OUT_KEY
        visible = np.maximum(values, ROUNDING)
        layers.append(trace(steps, visible, fit.colour, dash=fit.dash, width=2.5 if jagged else 4))
        shown.append(values)
    x = axis("step", (0, e.steps), "steps" if e.settings.logx else "linear", whole=True)
    return panel(title, x, height_axis(shown, e.settings.logy), layers, legend=key, timeline=True)


def height_axis(series: Sequence[Vector], log: bool) -> Part:
    values = np.concatenate(series)
    values = np.minimum(values[np.isfinite(values)], 1e36)
    high = max(values.max(initial=0), 1e3 * ROUNDING) if values.any() else 1.0
    if not log:
        return axis("", (0, 1.06 * high))
    low = max(values.min(initial=high), ROUNDING)
    room = max((high / low) ** 0.05, 1.1)
    return axis("", (low / room, high * room), "log")
