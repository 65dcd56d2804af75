"""What a Newton step costs beside a gradient step."""

from logreg_ui.controls.common import Note
from logreg_ui.course.shared import Picture
from logreg_ui.experiment.step_work import gradient_work, newton_work
from logreg_ui.scene.layout import Axis, Card, Column, Panel, Scene
from logreg_ui.scene.marks import Dots, Line, Mark
from logreg_ui.settings.fields import Number, log_scale
from logreg_ui.style.words import figure

WEIGHTS = Number(1, 1000, 1, log_scale(0, 3, (1, 2, 3, 5, 7)))
ROWS = Number(100, 100_000, 1, log_scale(2, 5))
_NOTES: list[Note] = [
    (r"\text{gradient: }2nd", "One pass over $n$ points, with $d$ weights."),
    (r"\text{Newton: }2nd+nd^2+d^3/6", "It must also build the Hessian, and solve with it."),
]


def step_costs(rows: int, weights: int) -> Picture:
    def ratio(d: float) -> float:
        return newton_work(rows, int(d)) / gradient_work(rows, int(d))

    sizes = sorted({*WEIGHTS.stops, weights})
    marks: list[Mark] = [
        Line(sizes, [*map(ratio, sizes)], "run3", width=4),
        Dots(weights, ratio(weights), "run3", size=9),
    ]
    ticks = [(10.0**power, f"{10**power:,}") for power in range(4)]
    panel = Panel(
        f"On {rows:,} points",
        Axis("number of weights d", (0.9, 1100), "log", ticks=ticks),
        Axis("Newton ÷ gradient", (1, 1500), "log", ticks=ticks),
        marks,
    )
    figures = [
        ("gradient step", figure(gradient_work(rows, weights))),
        ("Newton step", figure(newton_work(rows, weights))),
        ("ratio", figure(ratio(weights))),
    ]
    card = Card("Multiplications", f"d = {weights:,}", "run3", figures=figures)
    return Picture(Scene("The cost of a Newton step", [Column([panel])], cards=[card]), _NOTES)
