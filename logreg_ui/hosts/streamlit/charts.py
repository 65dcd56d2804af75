"""Still charts, drawn by Plotly.

Streamlit themes their axes. Their colours are ones that show on both light and dark paper.
"""

from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from logreg_ui.scene.charts import Chart, Series, Sheet
from logreg_ui.style.theme import PALETTES

COLOURS = PALETTES["light"]


def draw(chart: Chart | Sheet, fills: bool) -> None:
    figure = _sheet(chart) if isinstance(chart, Sheet) else _chart(chart)
    st.plotly_chart(figure, height="stretch" if fills else 340, config={"displaylogo": False})


def _text(words: str) -> str:
    """Plotly reads some HTML in its text."""
    return escape(words, quote=False)


def _chart(chart: Chart) -> go.Figure:
    axis: dict[str, Any] = {"title_font_size": 17, "tickfont_size": 16}
    return go.Figure([*map(_curve, chart.curves)]).update_layout(
        title={"text": _text(chart.title), "font_size": 20},
        xaxis={"title_text": _text(chart.x), **axis},
        yaxis={"title_text": _text(chart.y), **axis},
        legend={"font_size": 17, "x": 1, "xanchor": "right", "y": 0.03},
        margin={"l": 10, "r": 10, "t": 45, "b": 10},
        showlegend=True,
    )


def _curve(curve: Series) -> go.Scatter:
    line = {"color": COLOURS[curve.colour], "width": 3.5 if curve.name else 1.5}
    return go.Scatter(
        x=curve.x,
        y=curve.y,
        name=_text(curve.name),
        showlegend=bool(curve.name),
        mode="lines+markers" if curve.marked else "lines",
        line=line | {"dash": "dash" if curve.dashed else "solid"},
        marker_size=10,
    )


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
