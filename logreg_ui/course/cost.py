"""What a Newton step costs beside a gradient step."""

from logreg_core.complexity import gradient_work, newton_work
from logreg_ui.course.shared import Note
from logreg_ui.scene.charts import Chart, Series

ROWS, WEIGHTS = 2000, (2, 5, 10, 20, 50, 100, 200)
NOTES: list[Note] = [
    (r"\text{gradient: }2nd", "One pass over the data, however it curves."),
    (r"\text{Newton: }2nd+nd^2+d^3/6", "It must also build the Hessian, and solve with it."),
]


def cost_chart() -> Chart:
    ratios = [newton_work(ROWS, d) / gradient_work(ROWS, d) for d in WEIGHTS]
    return Chart(
        f"Gradient steps for the price of one Newton step, on {ROWS:,} points",
        "number of weights d",
        "Newton ÷ gradient",
        [Series(WEIGHTS, ratios, "multiplications counted", "class0", marked=True)],
        log_ticks=(1, *WEIGHTS),
    )
