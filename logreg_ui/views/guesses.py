"""Drawing the boundary: the points to draw on, and the lines that were drawn, under the runs.

A line is two points on it, as x₁, x₂, x₁, x₂ in the units of the plot.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logreg_core.metrics import predict
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.layout import Column, LegendEntry, Panel, Scene, Sketch
from logreg_ui.scene.marks import Boundary, Guesses, Points
from logreg_ui.views.plane import contours, data_panel, plane, points
from logreg_ui.views.stage import comparison, unplayed

_COLOURS = ("run3", "run5", "run4", "soft")


def to_draw_on(e: Experiment, title: str, sketch: Sketch) -> Scene:
    """The points and the runs' names. It holds nothing of any run."""
    panel = plane(e.sample, e.class_names, "Drag to draw a line", [points(e.sample.data)])
    cards = [
        replace(card, figures=(), progress="", choose=None, chosen=False)
        for card in unplayed(e, title).cards
    ]
    return Scene(title, [Column([replace(panel, sketch=sketch)])], cards=cards, blind=True)


def with_guesses(
    scene: Scene, e: Experiment, lines: Sequence[Sequence[float]], name: str, colour: str = ""
) -> Scene:
    """On each plot of the runs' boundaries. A scene that has none gives way to one.

    Unless they are given a colour, the lines take one that no run has. The thin contours go, since
    they would pass for guesses.
    """
    colour = colour or next(c for c in _COLOURS if c not in {fit.colour for fit in e.fits})
    contour_keys = [entry for fit in e.fits for entry in contours(e, fit).legend]

    def marked(panel: Panel) -> Panel:
        if not (_shows_boundaries(panel, e) and lines):
            return panel
        marks = [m for m in panel.marks if not isinstance(m, Boundary) or m.level is None]
        under = next(i for i, mark in enumerate(marks) if isinstance(mark, Points))
        marks.insert(under, Guesses(lines, colour))
        key = [entry for entry in panel.legend if entry not in contour_keys]
        return replace(panel, marks=marks, legend=[*key, LegendEntry(name, colour, ())])

    if not any(_shows_boundaries(panel, e) for column in scene.columns for panel in column.panels):
        scene = comparison(e, scene.title, [Column([data_panel(e)])])
    columns = [replace(each, panels=list(map(marked, each.panels))) for each in scene.columns]
    return replace(scene, columns=columns)


def _shows_boundaries(panel: Panel, e: Experiment) -> bool:
    in_place = any(isinstance(mark, Points) and not mark.placement for mark in panel.marks)
    bounded = any(isinstance(mark, Boundary) for mark in panel.marks)
    return in_place and bounded and panel.y == plane(e.sample, e.class_names, "", ()).y


def agreement(e: Experiment, fit: RunResult, line: Sequence[float]) -> int:
    """How many points the line sorts as the run does in the end, whichever side it meant."""
    X, (start, end) = e.sample.data.X, np.reshape(line, (2, 2))
    (across, up), (dx, dy) = (X - start).T, end - start
    alike = int(((dx * up > dy * across) == predict(fit.scores(X), fit.cut)).sum())
    return max(alike, len(X) - alike)
