"""Still charts, as the plain data that Plotly draws.

A host themes their axes. Their colours are ones that show on both light and dark paper.
"""

from collections.abc import Iterator
from html import escape
from typing import Any, TypeAlias

import numpy as np

from logreg_ui.scene.charts import Chart, Series
from logreg_ui.style.theme import PALETTES
from logreg_ui.style.words import printable

COLOURS = PALETTES["light"]
_ZOOMING = ["zoom", "pan", "select", "lasso", "zoomin", "zoomout", "autoscale", "resetscale"]
Figure: TypeAlias = dict[str, Any]


def _text(words: str) -> str:
    """Plotly reads some HTML in its text."""
    return escape(printable(words), quote=False)


def _title(words: str, size: int) -> Figure:
    return {"text": _text(words), "font": {"size": size}}


def _axis(title: str, size: int, ticks: int) -> Figure:
    return {"title": _title(title, size), "tickfont": {"size": ticks}}


def plotly_figure(chart: Chart) -> Figure:
    inside = {"x": 1, "xanchor": "right", "y": 0.03}
    legend = inside if chart.title else {"orientation": "h", "y": 1.15}
    layout = {
        "title": _title(chart.title, 20),
        "xaxis": _axis(chart.x, 17, 16) | ({"type": "category"} if chart.levels else {}),
        "yaxis": _axis(chart.y, 17, 16),
        "legend": {"font": {"size": 17}, **legend},
        "margin": {"l": 10, "r": 10, "t": 45, "b": 10},
        "showlegend": True,
        "scattermode": "group" if chart.levels else "overlay",
        "scattergap": 0.6,
        "dragmode": False,  # so that a finger scrolls the page
        "modebar": {"orientation": "v", "remove": _ZOOMING},
    }
    if chart.log_x:
        layout["xaxis"] = _axis(chart.x, 17, 16) | {
            "type": "log",
            "dtick": 1,
            "exponentformat": "power",
        }
        layout["legend"] = {"font": {"size": 15}, "orientation": "h", "yref": "container", "y": 0}
    traces = [trace for curve in chart.curves for trace in _traces(curve, bool(chart.levels))]
    return {"data": traces, "layout": layout}


def _traces(curve: Series, levels: bool) -> Iterator[Figure]:
    """Nothing lies between a category's levels, so there a curve is marks and its band is bars."""
    colour, y = COLOURS[curve.colour], np.asarray(curve.y)
    x = np.array([*map(_text, np.asarray(curve.x))]) if levels else np.asarray(curve.x)
    trace = {"x": x, "y": y, "name": _text(curve.name), "showlegend": bool(curve.name)}
    trace |= {"offsetgroup": curve.colour, "mode": "markers"}
    if curve.dots is not None:
        dots = {"color": colour, "size": curve.dots, "opacity": 0.9 if curve.name else 0.45}
        yield trace | {"marker": dots | {"line": {"width": 0}}}
    elif levels:
        bars = curve.band and {"arrayminus": y - curve.band[0], "array": curve.band[1] - y}
        marks = {"color": colour, "size": 12, "symbol": "diamond"}
        yield trace | {"marker": marks, "error_y": bars or {}}
    else:
        if curve.band:
            outline = {"x": np.r_[x, x[::-1]], "y": np.r_[curve.band[0], curve.band[1][::-1]]}
            tint = {"fill": "toself", "fillcolor": colour, "opacity": 0.18, "line": {"width": 0}}
            yield outline | tint | {"mode": "lines", "showlegend": False, "hoverinfo": "skip"}
        line = {"color": colour, "width": 3.5 if curve.name else 1.5}
        line |= {"dash": "dash" if curve.dashed else "solid"}
        mode = "lines+markers" if curve.marked else "lines"
        yield trace | {"mode": mode, "line": line, "marker": {"size": 10}}
