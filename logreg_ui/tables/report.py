"""The exact fit, as rows of a table and as charts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logreg_core.exact.evaluation import HeldOut
from logreg_core.exact.inference import Fit
from logreg_core.links import LINKS
from logreg_ui.scene.charts import Chart, Series
from logreg_ui.settings.fields import Choice, setting
from logreg_ui.settings.schema import Settings
from logreg_ui.style.words import counted, figure


@dataclass(frozen=True)
class FitSettings(Settings):
    link: str = setting("logit", "Link", Choice({name: name for name in LINKS}))


Row = Sequence[object]
MOST_CURVES, MOST_CORNERS = 6, 500
#: Below this, a p-value would underflow to 0.
TINY_P = 1e-300


def coefficients(fit: Fit) -> list[Row]:
    """A header, then a row for each weight. Only the logit's weights are log odds ratios."""
    d, rivals = len(fit.feature_names), fit.classes[1:]
    columns = {"weight": fit.weights}
    if not fit.l2:
        low, high = np.moveaxis(fit.intervals(), -1, 0)
        columns |= {
            "std. error": fit.standard_errors,
            "95% CI low": low,
            "95% CI high": high,
            "p-value": np.maximum(fit.p_values, TINY_P),
        }
    if fit.link == "logit":
        columns["odds ratio"] = fit.odds_ratios
    if fit.link == "logit" and not fit.l2:
        low, high = np.moveaxis(fit.odds_ratio_intervals(), -1, 0)
        columns |= {"OR CI low": low, "OR CI high": high}
    numbers = np.stack([values.reshape(d + 1, -1) for values in columns.values()], axis=-1)
    rows: list[Row] = [["class", "term", *columns]]
    for c, rival in enumerate(rivals):
        for j, term in enumerate([*fit.feature_names, "(bias)"]):
            rows.append([rival, term, *numbers[j, c].tolist()])
    return rows


def shown(cell: object) -> str:
    if isinstance(cell, float):
        return "none" if np.isnan(cell) else "< " * (cell == TINY_P) + figure(cell, 4)
    return str(cell)


def confusion_rows(result: HeldOut, classes: Sequence[object]) -> list[Row]:
    """For two classes, of which the second is the positive one."""
    (cleared, alarms), (missed, found) = result.confusion.astype(int).tolist()
    negative, positive = classes
    return [
        ["", f"predicted {positive}", f"predicted {negative}"],
        [
            f"actually {positive}",
            f"{counted(found, 'true positive')} (found)",
            f"{counted(missed, 'false negative')} (missed)",
        ],
        [
            f"actually {negative}",
            f"{counted(alarms, 'false positive')} (false alarms)",
            f"{counted(cleared, 'true negative')} (cleared)",
        ],
    ]


def held_out_charts(result: HeldOut) -> tuple[Chart, Chart]:
    diagonal = Series([0, 1], [0, 1], "", "rule", dashed=True)
    rocs, calibrations = [diagonal], [diagonal]
    for c, name in enumerate(list(result.roc)[:MOST_CURVES]):
        colour = f"class{c if len(result.roc) > 1 else 1}"
        roc, bands = result.roc[name], result.calibration[name]
        some = np.linspace(0, len(roc.hits) - 1, min(len(roc.hits), MOST_CORNERS)).astype(int)
        rocs.append(
            Series(roc.false_alarms[some], roc.hits[some], f"{name}: AUC {roc.area:.3f}", colour)
        )
        calibrations.append(Series(bands.promised, bands.observed, str(name), colour, marked=True))
    return (
        Chart("ROC", "false positive rate (false alarms)", "recall (share found)", rocs),
        Chart("Calibration", "predicted probability", "share observed", calibrations),
    )
