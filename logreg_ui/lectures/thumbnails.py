"""Small pictures of slides."""

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.numerics.arrays import Vector
from logreg_ui.scene.canvas import MAX_DRAWN_POINTS, Canvas
from logreg_ui.scene.layout import Axis, Panel
from logreg_ui.scene.marks import Boundary, Dots, Line, Points, Trace
from logreg_ui.scene.models import LinearModel


def miniature(panel: Panel) -> Canvas:
    """Its points, curves and straight boundaries, at the last step."""
    x, y = (_scaled(axis, axis.range) for axis in (panel.x, panel.y))
    canvas = Canvas(x, y, panel.equal)
    for mark in panel.marks:
        match mark:
            case Boundary(LinearModel(weights), colour, level=None):
                last = np.atleast_2d(weights)[-1]
                if len(last) == 3 and np.isfinite(last).all() and 0 < np.hypot(*last[:2]) < 1e100:
                    canvas.boundary(last, colour)
            case Points(placement=None) | Dots() | Line() | Trace():
                _draw(canvas, panel, mark)
    return canvas


def _draw(canvas: Canvas, panel: Panel, mark: Points | Dots | Line | Trace) -> None:
    x, y = np.broadcast_arrays(_scaled(panel.x, mark.x), _scaled(panel.y, mark.y))
    rows = np.flatnonzero((np.abs(x) < 1e12) & (np.abs(y) < 1e12))
    rows = rows[:: 1 + len(rows) // (MAX_DRAWN_POINTS + 1)]
    if isinstance(mark, Points):
        labels = np.asarray(mark.labels)[rows]
        for c in np.unique(labels):
            canvas.dots(x[rows][labels == c], y[rows][labels == c], f"class{c}", 2, c)
    elif isinstance(mark, Dots):
        canvas.dots(x[rows], y[rows], mark.colour)
    elif len(rows) and mark.width and np.isfinite(x + y).all():
        canvas.line(x[rows], y[rows], mark.colour)


def _scaled(axis: Axis, values: ArrayLike) -> Vector:
    last: Vector = np.atleast_2d(np.asarray(values, float))[-1]
    if axis.scale == "linear":
        return last
    return np.log(np.maximum(last + (axis.scale == "steps"), 1e-300))


def lines_of_text() -> Canvas:
    canvas = Canvas([0, 10], [0, 6])
    canvas.line([0, 6], [5.5, 5.5], "soft", 7)
    for height, length in ((3.6, 10), (2.2, 9), (0.8, 7)):
        canvas.line([0, length], [height, height], "rule", 4)
    return canvas


def cells_of_a_table() -> Canvas:
    canvas = Canvas([0, 4], [0, 4])
    for row in range(5):
        for column in range(4):
            canvas.line([column, column + 0.8], [row, row], "soft" if row == 4 else "rule", 6)
    return canvas
