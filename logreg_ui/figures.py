"""Still charts, drawn by Plotly so that they can be turned, zoomed and read by hovering.

Streamlit themes their axes. Their colours are ones that show on both light and dark paper.
"""

from html import escape
from typing import Any

import plotly.graph_objects as go

from logreg_core import Dataset
from logreg_core.arrays import Array
from logreg_ui.style.theme import PALETTES

BLUE, ORANGE = (PALETTES["light"][f"class{c}"] for c in (0, 1))
MAGENTA, GREY = "#D6409F", "#8590A6"


def chart(title: str, x: str, y: str, *traces: Any, **layout: Any) -> go.Figure:
    """Plotly reads some HTML in its text, so the words are escaped."""
    large = {"title_font_size": 17, "tickfont_size": 16}
    return (
        go.Figure(traces)
        .update_layout(
            title={"text": escape(title), "font_size": 20},
            xaxis={"title_text": escape(x), **large},
            yaxis={"title_text": escape(y), **large},
            legend={"font_size": 17, "x": 0.02, "y": 0.98},
            margin={"l": 10, "r": 10, "t": 45, "b": 10},
        )
        .update_layout(**layout)
    )


def curve(
    x: Any, y: Any, name: str, colour: str, dash: str = "solid", mode: str = "lines"
) -> go.Scatter:
    line = {"color": colour, "width": 3.5, "dash": dash}
    return go.Scatter(x=x, y=y, name=escape(name), mode=mode, line=line, marker_size=10)


def probability_sheet(data: Dataset, x: Array, y: Array, p: Array) -> go.Figure:
    """P(positive) over the plane, with each point at the height of its label."""
    sheet = go.Surface(
        x=x,
        y=y,
        z=p,
        cmin=0,
        cmax=1,
        opacity=0.7,
        showscale=False,
        colorscale=[[0, "#7DB8DD"], [0.5, "#F4F4F4"], [1, "#F3BC78"]],
        contours_z={
            "show": True,
            "start": 0.5,
            "end": 0.6,
            "size": 1,
            "color": "#172033",
            "width": 8,
        },
    )
    classes = [
        go.Scatter3d(
            x=data.X[data.index == c, 0],
            y=data.X[data.index == c, 1],
            z=data.index[data.index == c],
            mode="markers",
            marker={"color": colour, "size": 5, "symbol": symbol},
        )
        for c, (colour, symbol) in enumerate(((BLUE, "circle"), (ORANGE, "diamond")))
    ]
    names = zip(("xaxis", "yaxis", "zaxis"), ("x₁", "x₂", "probability"), strict=True)
    scene: dict[str, Any] = {
        k: {"title": {"text": v, "font_size": 18}, "tickfont_size": 13} for k, v in names
    }
    scene |= {
        "aspectratio": {"x": 1.5, "y": 1.5, "z": 0.7},
        "camera_eye": {"x": 0.75, "y": -2.0, "z": 0.55},
        "camera_center": {"z": -0.15},
    }
    layout = {
        "scene": scene,
        "showlegend": False,
        "uirevision": "kept",
        "margin": dict.fromkeys("lrtb", 0),
    }
    return go.Figure([sheet, *classes], layout)
