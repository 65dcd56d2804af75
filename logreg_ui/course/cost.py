"""What a Newton step costs beside a gradient step, counted and timed."""

from functools import cache
from time import perf_counter

import numpy as np
import plotly.graph_objects as go

from logreg_core import CrossEntropy, Dataset, GradientDescent, Newton, Objective
from logreg_core.checkpoints import checkpoint
from logreg_core.complexity import gradient_work, newton_work
from logreg_core.optimizers import Optimizer
from logreg_ui.course.shared import Note
from logreg_ui.experiment import budget
from logreg_ui.figures import GREY, MAGENTA, chart, curve

ROWS, FEATURES = 2000, (2, 5, 10, 20, 50, 100, 200)
NOTES: list[Note] = [
    (r"\text{gradient: }2nd", "One pass over the data, however it curves."),
    (r"\text{Newton: }2nd+nd^2+d^3/6", "It must also build the Hessian, and solve with it."),
    (
        "",
        "The clock differs from the count, as hardware is quicker at matrix products than at "
        "waiting for memory.",
    ),
]


@cache
def timed_ratio(d: int) -> float:
    random = np.random.RandomState(0)
    objective = Objective(
        Dataset(random.randn(ROWS, d), random.randint(2, size=ROWS)), CrossEntropy()
    )

    def seconds(optimizer: Optimizer) -> float:
        checkpoint()
        with budget.watching(lambda _: None):  # the host's watcher may sleep
            start = perf_counter()
            next(optimizer.iterates(objective, objective.start()))
            return perf_counter() - start

    def best(optimizer: Optimizer) -> float:
        return min(seconds(optimizer) for _ in range(5))

    return best(Newton(line_search=False)) / best(GradientDescent(1))


def cost_chart(timed: list[float]) -> go.Figure:
    counted = [newton_work(ROWS, d + 1) / gradient_work(ROWS, d + 1) for d in FEATURES]
    return chart(
        f"Gradient steps for the price of one Newton step, on {ROWS:,} points",
        "number of features d",
        "Newton ÷ gradient",
        curve(FEATURES, counted, "multiplications counted", GREY, "dash"),
        curve(FEATURES, timed, "timed on this server", MAGENTA, mode="lines+markers"),
        xaxis={"type": "log", "tickvals": FEATURES},
        yaxis={"type": "log", "tickvals": [1, 2, 5, 10, 20, 50, 100, 200]},
    )
