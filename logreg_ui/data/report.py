"""Two fits side by side, and a held-out result, as rows of a table and as charts."""

from collections.abc import Sequence

import numpy as np

from logreg_core import Fit
from logreg_core.exact.evaluation import HeldOut
from logreg_core.exact.summary import formatted, weight_names
from logreg_core.numerics.arrays import Array
from logreg_ui.scene.charts import Chart, Series
from logreg_ui.style.words import counted, figure

MAX_CURVES, MAX_CORNERS = 6, 500


def chance(p: float) -> str:
    """A fitted probability is never 0 or 1, so it is not shown as either."""
    return "over 0.999" if p >= 0.9995 else "under 10⁻¹²" if p < 1e-12 else figure(p)


def _estimates(fit: Fit) -> dict[str, tuple[float, float]]:
    """Each weight and its standard error, by name."""
    pairs = np.stack([fit.weights, fit.standard_errors], -1).reshape(fit.data.d + 1, -1, 2)
    return {
        name if fit.data.k == 2 else f"{name}, for {rival}": tuple(pairs[j, c].tolist())
        for c, rival in enumerate(fit.classes[1:])
        for j, name in enumerate(weight_names(fit))
    }


def side_by_side(smaller: Fit, whole: Fit) -> list[list[str]]:
    fewer = _estimates(smaller)
    rows: list[Sequence[object]] = [
        ["term", "smaller model", "whole model", "std. error, smaller", "std. error, whole"]
    ]
    for name, (weight, error) in _estimates(whole).items():
        other_weight, other_error = fewer.get(name, ("", ""))
        rows.append([name, other_weight, weight, other_error, error])
    rows += [
        ["residual deviance", smaller.deviance, whole.deviance, "", ""],
        ["AIC", smaller.aic, whole.aic, "", ""],
    ]
    return formatted(rows)


def flipped(smaller: Fit, whole: Fit) -> list[str]:
    """The features whose weight changes sign. In an interaction, a weight means something else."""
    design = whole.data.design
    unlike = {name for names in design.interactions for name in names}
    unlike |= {*whole.collinear, *smaller.collinear}
    plain = [term for term in design.terms if not unlike & {*term.predictors}]
    before = dict(zip(smaller.feature_names, smaller.weights, strict=False))
    names = ((j, whole.feature_names[j]) for term in plain for j in term.columns)
    return [name for j, name in names if np.any(before.get(name, 0) * whole.weights[j] < 0)]


def confusion_rows(confusion: Array, classes: Sequence[object]) -> list[list[str]]:
    """A row for each actual class. Of two, the second is the positive one."""
    nouns = [["true negative", "false positive"], ["false negative", "true positive"]]
    rows = [["", *(f"predicted {name}" for name in classes)]]
    for i, counts in enumerate(confusion.astype(int).tolist()):
        cells = map(counted, counts, nouns[i]) if len(classes) == 2 else map(str, counts)
        rows.append([f"actually {classes[i]}", *cells])
    return rows


def held_out_charts(result: HeldOut, confusion: Array | None) -> tuple[Chart, Chart]:
    """The confusion matrix of two classes is a point on their ROC curve."""
    diagonal = Series([0, 1], [0, 1], "", "rule", dashed=True)
    rocs, calibrations = [diagonal], [diagonal]
    for c, name in enumerate(list(result.roc)[:MAX_CURVES]):
        colour = f"class{c if len(result.roc) > 1 else 1}"
        roc, bands = result.roc[name], result.calibration[name]
        some = np.linspace(
            0, len(roc.true_positive_rate) - 1, min(len(roc.true_positive_rate), MAX_CORNERS)
        ).astype(int)
        rocs.append(
            Series(
                roc.false_positive_rate[some],
                roc.true_positive_rate[some],
                f"{name}: AUC {roc.area:.3f}",
                colour,
            )
        )
        calibrations.append(Series(bands.predicted, bands.observed, str(name), colour, marked=True))
    if confusion is not None and confusion.sum(axis=1).all():
        rates = confusion[:, 1] / confusion.sum(axis=1)
        rocs.append(Series(rates[:1], rates[1:], "this threshold", "bad", dots=[14]))
    return (
        Chart("ROC", "false positive rate", "recall (true positive rate)", rocs),
        Chart("Calibration", "predicted probability", "share observed", calibrations),
    )
