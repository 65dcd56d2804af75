"""The losses against the margin, in one panel."""

from collections.abc import Sequence

import numpy as np

from logreg_core.diagnosis.profile import by_class
from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Array, Vector
from logreg_ui.experiment.runs import Experiment
from logreg_ui.scene.coordinates import padded
from logreg_ui.scene.layout import Axis, Column, LegendEntry, Panel
from logreg_ui.scene.marks import Label, Line, Mark
from logreg_ui.scene.values import Dash, Range
from logreg_ui.settings.catalogue import loss_name
from logreg_ui.style.theme import MARKERS
from logreg_ui.views.registry import view

MARGINS = np.arange(-120, 121) / 40
#: At this one of them, a class's marker tells its line from the other's.
LABELLED = 100
USUAL_COSTS = (-0.25, 4.5)
ZERO_ONE_KEY = LegendEntry("0/1 loss", "soft", (5, 4), width=2)


@view("overlay", applies=lambda e: e.two_classes)
def overlay_view(e: Experiment) -> list[Column]:
    first = {fit.name: fit for fit in reversed(e.fits)}
    drawn = [(fit.loss, fit.colour, fit.dash) for fit in e.fits if first[fit.name] is fit]
    return [Column([overlay(e, drawn)], grow=1.3)]


def overlay(e: Experiment, losses: Sequence[tuple[Loss, str, Dash]]) -> Panel:
    """Each with its colour and dash. One that treats the classes differently has a line each."""
    limits, key = (float(MARGINS[0]), float(MARGINS[-1])), []
    marks: list[Mark] = [zero_one_loss(limits)]
    costs = [by_class(loss.value, MARGINS) for loss, _, _ in losses]
    y = cost_axis(MARGINS, costs)
    for (loss, colour, dash), (positive, negative) in zip(losses, costs, strict=True):
        key.append(LegendEntry(loss_name(loss), colour, dash))
        marks.append(cost_line(MARGINS, positive, y, colour, dash))
        if not np.allclose(positive, negative, equal_nan=True):
            marks.append(cost_line(MARGINS, negative, y, colour, dash))
            heights = zip(MARKERS, (negative[LABELLED], positive[LABELLED]), strict=False)
            inside = [(marker, h) for marker, h in heights if y.range[0] < h < y.range[1]]
            marks += [
                Label(MARGINS[LABELLED], h, marker, colour, dx=12, dy=-10) for marker, h in inside
            ]
    return Panel(
        "Loss against margin", margin_axis(e, limits), y, marks, legend=[*key, ZERO_ONE_KEY]
    )


def zero_one_loss(limits: Range) -> Line:
    return Line([limits[0], 0, 0, limits[1]], [1, 1, 0, 0], "soft", width=2, dash=(5, 4))


def margin_axis(e: Experiment, limits: Range) -> Axis:
    return Axis(f"margin {e.settings.notation.sign.replace('-', '−')}·s", limits)


def cost_axis(margins: Vector, costs: Sequence[Array]) -> Axis:
    """The usual heights, widened for any loss that would be out of sight near the boundary."""
    low, high = USUAL_COSTS
    wanted = []
    for cost in costs:
        near = cost[..., np.abs(margins) <= 2]
        if len(near := np.clip(near[np.isfinite(near)], -1e30, 1e30)):
            least, middle, most = np.quantile(near, [0.05, 0.5, 0.8])
            wanted += [least, most] if least < low or middle > high else []
    return Axis("", padded([*wanted, 0, 3]) if wanted else USUAL_COSTS)


def cost_line(margins: Vector, cost: Vector, y: Axis, colour: str, dash: Dash = ()) -> Line:
    """Broken where the loss has no value, and held within reach of the panel."""
    reach = 100 * (y.range[1] - y.range[0])
    held = np.clip(cost, y.range[0] - reach, y.range[1] + reach)
    return Line(margins, np.where(np.isfinite(cost), held, np.nan), colour, width=3, dash=dash)
