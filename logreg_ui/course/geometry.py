"""What each optimizer sees of the loss from where it stands: a tangent, or a quadratic."""

from dataclasses import replace

import numpy as np

from logreg_core import optimum
from logreg_core.numerics.arrays import Array, Matrix, Vector
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import CIRCLE, outline, padded
from logreg_ui.scene.layout import Axis, Panel
from logreg_ui.scene.marks import (
    Dots,
    HeightMap,
    Line,
    Mark,
    Trace,
)
from logreg_ui.views.landscapes import landscape


def _derivatives(fit: RunResult) -> tuple[Matrix, Array]:
    w = fit.run.weights
    return fit.objective.gradient(w), np.array([*map(fit.objective.hessian, w)])


def one_weight_panel(e: Experiment, fit: RunResult) -> Panel:
    w, losses = fit.run.weights[:, :1], fit.run.losses[:, None]
    best = np.clip(optimum(fit.objective)[0], -10, 10)
    limits = padded([w[0, 0] - 0.5, w[0, 0] + 0.5, best - 1, best + 1.5], 0.1)
    x = np.linspace(*limits, 81)
    curve = fit.objective.values(np.outer(x, [1, 0, 0]))
    g, H = _derivatives(fit)
    seen = losses + g[:, :1] * (x - w)
    if fit.method.needs_curvature:
        seen = seen + H[:, 0, :1] * (x - w) ** 2 / 2
    following = np.r_[w[1:], w[-1:]]
    marks: list[Mark] = [
        Line(x, curve, "rule", width=5),
        Line(x, seen, fit.colour, width=2.5),
        Line(np.c_[following, following], [-1e3, 1e3], fit.colour, width=1.5, dash=(4, 4)),
        Line(np.c_[w, following], np.c_[losses, losses], fit.colour, arrow=True),
        Dots(w, losses, fit.colour, size=8),
    ]
    name = "Newton's quadratic" if fit.method.needs_curvature else "Gradient descent's tangent"
    up = Axis("loss", (max(0, curve.min() - 0.25 * np.ptp(curve)), curve.max() + 1e-6))
    return Panel(name, Axis(e.settings.notation.w, limits), up, marks, title_colour=fit.colour)


def two_weight_panel(e: Experiment, fit: RunResult) -> Panel:
    picture = landscape(e, e.fits)
    w, (g, H) = fit.run.weights[:, :2], _derivatives(fit)
    reach = np.ptp(picture.x.range) / 4
    if fit.method.needs_curvature:
        name, seen = "Newton's ellipse", [*map(_ellipse, w, g[:, :2], H[:, :2, :2])]
    else:
        name, seen = (
            "Gradient descent's tangent",
            [_tangent(a, b, reach) for a, b in zip(w, g[:, :2], strict=True)],
        )
    arrows = np.stack([w, np.r_[w[1:], w[-1:]]], axis=1)
    marks: list[Mark] = [
        *(mark for mark in picture.marks if isinstance(mark, HeightMap)),
        Trace(w[:, 0], w[:, 1], fit.colour, width=2),
        Line(*outline(np.array(seen)), "run1", width=3),
        Line(*outline(arrows), fit.colour, width=4, arrow=True),
    ]
    return replace(picture, title=name, title_colour=fit.colour, marks=marks, legend=(), note="")


def _tangent(w: Vector, g: Vector, reach: float) -> Matrix:
    return w + np.outer([-reach, reach], [-g[1], g[0]]) / max(np.hypot(*g), 1e-300)


def _ellipse(w: Vector, g: Vector, H: Matrix) -> Matrix:
    """The contour through w of the quadratic that fits there.

    There is none unless that is convex.
    """
    curvatures, axes = np.linalg.eigh(H)
    if curvatures[0] < 1e-12:
        return np.full(CIRCLE.shape, np.nan)
    step: Vector = np.linalg.solve(H, g)
    radii = np.sqrt(max(g @ step, 0) / curvatures)
    root: Matrix = (
        axes * radii @ axes.T
    )  # symmetric, so that its points do not jump round between steps
    return w - step + CIRCLE @ root
