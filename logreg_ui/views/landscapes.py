"""The loss over (w1, w2), as a map or a surface, with each run's path on it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from logreg_core import Separation, optimum
from logreg_core.diagnosis.landscape import Slice, best_slice
from logreg_core.exact.minima import separation_of
from logreg_core.numerics.arrays import Array, Matrix
from logreg_core.synthetic.blobs import MAX_POINTS
from logreg_ui.experiment import budget
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import grid, padded, square
from logreg_ui.scene.layout import Axis, Column, Handle, LegendEntry, Panel, tiled
from logreg_ui.scene.marks import (
    Dots,
    HeightMap,
    Label,
    Mark,
    Trace,
)
from logreg_ui.scene.values import Range
from logreg_ui.settings.schema import WEIGHT
from logreg_ui.style.words import figure
from logreg_ui.views.captions import objective_name
from logreg_ui.views.plane import data_panel
from logreg_ui.views.registry import view

SIZE, COARSE = 61, 17
#: A map has equal scales, and is measured this much taller than wide to fill a tall panel.
TALLEST = 1.6
#: A height, in heights of the surface, at which a path has long left the panel.
OUT_OF_SIGHT = 100


@view(
    "landscape", slow=True, applies=lambda e: e.three_weights and e.has_verdicts, beside_data=False
)
def landscape_view(e: Experiment) -> list[Column]:
    return _side_by_side(e, solid=False)


@view("surface", slow=True, applies=lambda e: e.three_weights and e.has_verdicts, beside_data=False)
def surface_view(e: Experiment) -> list[Column]:
    return _side_by_side(e, solid=True)


def _side_by_side(e: Experiment, solid: bool) -> list[Column]:
    objectives = dict.fromkeys(fit.objective for fit in e.fits)
    groups = [[fit for fit in e.fits if fit.objective is each] for each in objectives]
    panels = [landscape(e, fits, solid) for fits in groups]
    trapped = [fit for fit in e.fits if fit.run.outcome == "local_minimum"]
    if trapped and len(panels) < 4 and not solid:
        panels.append(_close_up(e, trapped[0]))
    if len(panels) > 2:
        return tiled(panels, 4)
    return [Column([data_panel(e)]), *tiled(panels, 2, grow=0.95 * len(panels))]


def _close_up(e: Experiment, fit: RunResult) -> Panel:
    """A trap is often too small to see on a map that also shows the way to it."""
    half = 0.9 / np.sqrt((fit.objective.data.X**2).mean())
    x, y = ((centre - half, centre + half) for centre in fit.run.weights[-1, :2])
    close = landscape(e, [fit], window=(x, y))
    return replace(close, title=f"Close-up: run {fit.number}'s end", handles=())


def landscape(
    e: Experiment,
    fits: Sequence[RunResult],
    solid: bool = False,
    window: tuple[Range, Range] | None = None,
) -> Panel:
    objective, w = fits[0].objective, e.settings.notation.w
    best = _optimum(fits[0])
    x, y = window or _window(fits, best)
    best = best if best is not None and _inside(best[None], x, y)[0] else None
    paths = [fit.run.weights[_inside(fit.run.weights, x, y)] for fit in fits]
    cut = best_slice(objective, paths, bias=(paths[0][-1] if best is None else best)[2])

    extra = 0 if solid else (TALLEST - 1) * (y[1] - y[0]) / 2
    mapped = (y[0] - extra, y[1] + extra)

    size = SIZE if objective.data.n <= MAX_POINTS else COARSE

    def measure() -> Array:
        budget.expect(size**2 * budget.Costs.of(objective).value)
        heights = cut.heights(objective, grid(x, mapped, size)).reshape(size, size)
        defined = np.isfinite(heights)  # where the loss is not, the map is at its highest
        return np.where(defined, heights, heights.max(where=defined, initial=0))

    flat = (objective, x, mapped, cut.plane.tobytes())
    losses = e.sample.memo.get(flat, measure) if cut.through is None else measure()
    floor = max(min(losses.min(), 0), -1e30)  # a loss of one's own may be negative
    low, high = _height(np.array([losses.min(), losses.max()]), floor, solid)

    def relief(values: Array) -> Array:
        heights: Array = (_height(values, floor, solid) - low) / max(high - low, 1e-12)
        return np.clip(heights, -OUT_OF_SIGHT, OUT_OF_SIGHT)

    # A trap can be too shallow for the regular contours, so it gets one of its own.
    traps = np.array([fit.run.losses[-1] for fit in fits if fit.run.outcome == "local_minimum"])
    rings = relief(np.outer(traps, [1.004, 1.01]).ravel()).tolist() if window else []
    marks: list[Mark] = [HeightMap(relief(losses), x, mapped, rings)]
    marks += [mark for fit in fits for mark in _path(fit, relief(fit.run.losses))]
    key = [LegendEntry("height is loss" if solid else "contours on a log scale", "soft")]
    if best is not None:
        z = relief(objective.values(best[None]))
        marks.append(Dots(best[0], best[1], "bad", size=6, shape=5, z=z))
        key += [LegendEntry("✚ optimum" if objective.convex else "✚ best found", "bad")]
    key += [LegendEntry("standardised weights", "ink")] * e.settings.std
    movable = e.changeable and e.settings.shows("tools")
    return Panel(
        objective_name(fits[0]),
        Axis(f"{w}₁", x),
        Axis(f"{w}₂", y),
        marks,
        legend=key,
        title_colour=fits[0].colour,
        note=_describe(cut, w) + ". Coarser, for so many rows" * (size < SIZE),
        look="solid" if solid else "grid",
        equal=not solid,
        tallest=None if solid else TALLEST,
        handles=[*map(_start_handle, fits)] if movable and not solid else (),
    )


def _path(fit: RunResult, heights: Array) -> list[Mark]:
    x, y, _ = fit.run.weights.T
    return [
        Trace(x, y, fit.colour, dash=fit.dash, width=3, z=heights),
        Dots(x[0], y[0], fit.colour, size=7, hollow=True, z=heights[0]),
        Label(x[0], y[0], "start", fit.colour, dy=20, z=heights[0]),
    ]


def _height(loss: Array, floor: float, solid: bool) -> Array:
    """On a map, logarithms show detail near the minimum. In 3D they distort the shape."""
    finite: Array = np.clip(np.nan_to_num(loss, nan=1e30), -1e30, 1e30)
    return finite if solid else np.log(np.maximum(finite - floor, 0) + 1e-3)


def _optimum(fit: RunResult) -> Array | None:
    if not fit.is_bounded_below:
        return None
    best = optimum(fit.objective)
    endless = separation_of(fit.objective, best) is not Separation.NONE
    return None if endless or fit.loss.scale_free else best


def _window(fits: Sequence[RunResult], best: Array | None) -> tuple[Range, Range]:
    """A square round the starts, the origin and the optimum, and paths that stay near them."""
    anchors = np.vstack([np.zeros(3), *(fit.run.weights[0] for fit in fits)])
    reach = 4 * max(np.abs(anchors[:, :2]).max(), 2)
    if best is not None and (fits[0].objective.convex or np.abs(best[:2]).max() < reach / 1.6):
        anchors = np.vstack([anchors, best])
    visited = np.vstack([fit.run.weights[: 3 if fit.run.blew_up else None] for fit in fits])
    inside = np.vstack([anchors, visited[np.abs(visited[:, :2]).max(axis=1) < reach]])
    x, y = (padded(values, 0.2) for values in inside.T[:2])
    return square(x, y)


def _inside(path: Matrix, x: Range, y: Range) -> NDArray[np.bool_]:
    return np.asarray(((path[:, :2] >= [x[0], y[0]]) & (path[:, :2] <= [x[1], y[1]])).all(axis=1))


def _start_handle(fit: RunResult) -> Handle:
    """A click moves the nearest start, and keeps its bias."""
    key = f"start{fit.number}" if fit.settings.start else "start"
    return Handle(key, fit.run.weights[0].tolist(), WEIGHT.high)


def _describe(cut: Slice, w: str) -> str:
    if cut.through is not None:
        return "Curved slice: the bias follows the path"
    a, b, c = cut.plane
    if a == b == 0:
        return f"Slice at bias {figure(round(c, 6) + 0.0, 2)}"
    terms = f"{c:.2f} {a:+.2f}{w}₁ {b:+.2f}{w}₂".replace("-", "−")
    return f"Slice: bias = {terms}"
