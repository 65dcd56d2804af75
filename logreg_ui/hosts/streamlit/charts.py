"""Still charts, drawn by Plotly.

Streamlit themes their axes. Their colours are ones that show on both light and dark paper.
"""

from collections.abc import Iterator
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from logreg_ui.scene.charts import Chart, Series, Sheet
from logreg_ui.style.theme import PALETTES
from logreg_ui.style.words import printable

COLOURS = PALETTES["light"]


def draw(chart: Chart | Sheet, fills: bool) -> None:
    figure = _sheet(chart) if isinstance(chart, Sheet) else _chart(chart)
    st.plotly_chart(figure, height="stretch" if fills else 340, config={"displaylogo": False})


def _text(words: str) -> str:
    """Plotly reads some HTML in its text."""
    return escape(printable(words), quote=False)


def _chart(chart: Chart) -> go.Figure:
    axis: dict[str, Any] = {"title_font_size": 17, "tickfont_size": 16}
    across = axis | ({"type": "category"} if chart.levels else {})
    traces = [trace for curve in chart.curves for trace in _traces(curve, bool(chart.levels))]
    inside = {"x": 1, "xanchor": "right", "y": 0.03}
    return go.Figure(traces).update_layout(
        title={"text": _text(chart.title), "font_size": 20},
        xaxis={"title_text": _text(chart.x), **across},
        yaxis={"title_text": _text(chart.y), **axis},
        legend={"font_size": 17} | (inside if chart.title else {"orientation": "h", "y": 1.15}),
        margin={"l": 10, "r": 10, "t": 45, "b": 10},
        showlegend=True,
        scattermode="group" if chart.levels else "overlay",
        scattergap=0.6,
        modebar_orientation="v",
    )


def _traces(curve: Series, levels: bool) -> Iterator[go.Scatter]:
    """Nothing lies between a category's levels, so there a curve is marks and its band is bars."""
    colour, y = COLOURS[curve.colour], np.asarray(curve.y)
    x = np.array([*map(_text, np.asarray(curve.x))]) if levels else np.asarray(curve.x)
    trace = go.Scatter(x=x, y=y, name=_text(curve.name), showlegend=bool(curve.name))
    trace.offsetgroup = curve.colour
    if curve.dots is not None:
        dots = {"color": colour, "size": curve.dots, "opacity": 0.9 if curve.name else 0.45}
        yield trace.update(mode="markers", marker=dots | {"line_width": 0})
    elif levels:
        bars = curve.band and {"arrayminus": y - curve.band[0], "array": curve.band[1] - y}
        marks = {"color": colour, "size": 12, "symbol": "diamond"}
        yield trace.update(mode="markers", marker=marks, error_y=bars)
    else:
        if curve.band:
            outline = {"x": np.r_[x, x[::-1]], "y": np.r_[curve.band[0], curve.band[1][::-1]]}
            tint = {"fill": "toself", "fillcolor": colour, "opacity": 0.18, "line_width": 0}
            yield go.Scatter(**outline, **tint, showlegend=False, hoverinfo="skip")
        line = {"color": colour, "width": 3.5 if curve.name else 1.5}
        line |= {"dash": "dash" if curve.dashed else "solid"}
        mode = "lines+markers" if curve.marked else "lines"
        yield trace.update(mode=mode, line=line, marker_size=10)


def _sheet(sheet: Sheet) -> go.Figure:
    half = {"show": True, "start": 0.5, "end": 0.6, "size": 1, "color": COLOURS["ink"], "width": 8}
    surface = go.Surface(
        x=sheet.x,
        y=sheet.y,
        z=sheet.p,
        cmin=0,
        cmax=1,
        opacity=0.7,
        showscale=False,
        colorscale=[[0, "#7DB8DD"], [0.5, "#F4F4F4"], [1, "#F3BC78"]],
        contours_z=half,
    )
    X, index = sheet.data.X, sheet.data.index
    classes = [
        go.Scatter3d(
            x=X[index == c, 0],
            y=X[index == c, 1],
            z=index[index == c],
            mode="markers",
            marker={"color": COLOURS[f"class{c}"], "size": 5, "symbol": symbol},
        )
        for c, symbol in enumerate(("circle", "diamond"))
    ]
    names = {"xaxis": "x₁", "yaxis": "x₂", "zaxis": "probability"}
    scene: dict[str, Any] = {
        k: {"title": {"text": v, "font_size": 18}, "tickfont_size": 13} for k, v in names.items()
    }
    scene |= {
        "aspectratio": {"x": 1.5, "y": 1.5, "z": 0.7},
        "camera_eye": {"x": 0.85, "y": -2.3, "z": 0.6},
        "camera_center": {"z": -0.15},
    }
    return go.Figure([surface, *classes]).update_layout(
        scene=scene, showlegend=False, uirevision="kept", margin=dict.fromkeys("lrtb", 0)
    )
