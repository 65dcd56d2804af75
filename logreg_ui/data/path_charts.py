"""A table's weights, and its held-out error, against the strength of the penalty."""

import numpy as np

from logreg_core import Dataset
from logreg_core.numerics.arrays import Matrix
from logreg_ui.experiment.paths import Path, leading, penalty_name
from logreg_ui.scene.charts import Chart, Series
from logreg_ui.style.words import clipped

MAX_LINES = 100


def path_charts(
    data: Dataset, whole: Matrix, split: Path, ratio: float, strength: float
) -> tuple[Chart, Chart]:
    """`whole` has the weights on all the rows, at the strengths of the path on some of them."""
    names, x = [clipped(name, 24) for name in data.feature_names], split.strengths
    if data.k > 2:
        names = [f"{name}, for {clipped(str(c), 16)}" for name in names for c in data.classes]
    weights = whole[:, : len(names)]
    named = leading(weights)
    lines = [Series(x, w, "", "rule") for w in np.delete(weights, named, axis=1).T[:MAX_LINES]]
    lines += [Series(x, weights[:, j], names[j], f"class{i}") for i, j in enumerate(named)]
    assert split.held_out_errors is not None
    errors = np.array([split.errors, split.held_out_errors])
    curves = [
        Series(x, errors[0], "training rows", "soft", dashed=True),
        Series(x, errors[1], "validation rows", "class1", marked=True),
    ]

    def chart(up: str, series: list[Series], heights: Matrix) -> Chart:
        here = Series(
            [strength] * 2, [min(heights.min(), 0), heights.max()], "", "bad", dashed=True
        )
        across = f"λ, the {penalty_name(ratio)} penalty"
        return Chart("", across, up, series + [here] * bool(strength), log_x=True)

    return chart("standardised weight", lines, weights), chart("error rate", curves, errors)
