"""The exact fit, as rows of a table and as charts."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go

from logreg_core.exact.evaluation import HeldOut
from logreg_core.exact.inference import Fit
from logreg_ui.figures import GREY, chart, curve
from logreg_ui.style.theme import PALETTES
from logreg_ui.style.words import figure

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
            "low": low,
            "high": high,
            "p": np.maximum(fit.p_values, TINY_P),
        }
    if fit.link == "logit":
        columns["odds ratio"] = fit.odds_ratios
    if fit.link == "logit" and not fit.l2:
        low, high = np.moveaxis(fit.odds_ratio_intervals(), -1, 0)
        columns |= {"ratio low": low, "ratio high": high}
    numbers = np.stack([values.reshape(d + 1, -1) for values in columns.values()], axis=-1)
    rows: list[Row] = [["class", "term", *columns]]
    for c, rival in enumerate(rivals):
        for j, term in enumerate([*fit.feature_names, "(bias)"]):
            rows.append([rival, term, *numbers[j, c].tolist()])
    return rows


def html_table(rows: Iterable[Row]) -> str:
    """The first row is the header. Every cell is escaped."""

    def cell(value: object, tag: str) -> str:
        if isinstance(value, float):
            value = "none" if np.isnan(value) else "< " * (value == TINY_P) + figure(value, 4)
        return f"<{tag}>{escape(str(value))}</{tag}>"

    lines = (
        "".join(cell(value, "td" if i else "th") for value in row) for i, row in enumerate(rows)
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div class="lp-table" tabindex="0"><table>{body}</table></div>'


def held_out_charts(result: HeldOut) -> tuple[go.Figure, go.Figure]:
    diagonal = curve([0, 1], [0, 1], "", GREY, "dash").update(showlegend=False, line_width=1.5)
    rocs, calibrations = [diagonal], [diagonal]
    for c, name in enumerate(list(result.roc)[:MOST_CURVES]):
        colour = PALETTES["light"][f"class{c if len(result.roc) > 1 else 1}"]
        roc, bands = result.roc[name], result.calibration[name]
        some = np.linspace(0, len(roc.hits) - 1, min(len(roc.hits), MOST_CORNERS)).astype(int)
        rocs.append(
            curve(roc.false_alarms[some], roc.hits[some], f"{name}: area {roc.area:.3f}", colour)
        )
        calibrations.append(
            curve(bands.promised, bands.observed, str(name), colour, mode="lines+markers")
        )
    corner = {"height": 340, "showlegend": True, "legend": {"x": 1, "xanchor": "right", "y": 0.03}}
    return (
        chart("ROC", "false alarms", "found", *rocs, **corner),
        chart("Calibration", "probability promised", "share observed", *calibrations, **corner),
    )
