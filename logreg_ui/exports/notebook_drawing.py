"""The drawing code of an exported notebook, which gets a copy of all below this sentence."""

from collections.abc import Callable
from html import escape

import numpy as np

SIDE, MARGIN, CELLS = 280, 60, 140
COLOURS = ["#0072B2", "#E07B00", "#009E73", "#CC79A7", "#56B4E9", "#8C6D1F"]
MARKERS = "●▲■◆▼✚"


def text(x: float, y: float, words: str, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def axes(title: str, names: list[str], low: np.ndarray, high: np.ndarray) -> str:
    parts = [f'<rect width="{SIDE}" height="{SIDE}" fill="none" stroke="#9AA4B8"/>']
    for share in (0, 0.5, 1):
        x, y = low + share * (high - low)
        parts.append(text(share * SIDE, SIDE + 16, f"{x:.4g}"))
        parts.append(text(-4, (1 - share) * SIDE + 4, f"{y:.3g}", "end"))
    parts.append(text(SIDE / 2, -30, title, style='font-weight="bold"'))
    parts.append(text(SIDE / 2, SIDE + 36, names[0]))
    parts.append(text(-SIDE / 2, -44, names[1], style='transform="rotate(-90)"'))
    return "".join(parts)


def pixels(xy: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    x, y = ((xy - low) / (high - low)).T
    return np.column_stack([SIDE * x, SIDE * (1 - y)])


def plane(
    xy: np.ndarray,
    labels: np.ndarray,
    classes_at: Callable[[np.ndarray], np.ndarray],
    features: list[str],
    classes: list[str],
) -> str:
    """The points, over the regions in which each class is predicted."""
    room = 0.08 * np.where(np.ptp(xy, axis=0) > 0, np.ptp(xy, axis=0), 1)
    low, high, cell = xy.min(axis=0) - room, xy.max(axis=0) + room, SIDE // CELLS
    xs, ys = np.linspace(low, high, 2 * CELLS + 1)[1::2].T
    parts = ['<g opacity="0.2" shape-rendering="crispEdges">']
    for row, y in enumerate(ys[::-1]):
        found = classes_at(np.column_stack([xs, np.full(CELLS, y)]))
        starts = np.flatnonzero(np.diff(found, prepend=-1))
        for start, length in zip(starts, np.diff(starts, append=CELLS), strict=True):
            strip = f"M{start * cell} {row * cell}h{length * cell}v{cell}h{-length * cell}z"
            parts.append(f'<path d="{strip}" fill="{COLOURS[found[start]]}"/>')
    parts.append("</g>")
    some = slice(None, None, 1 + (len(xy) - 1) // 5000)  # an even sample of a long table
    for (x, y), c in zip(pixels(xy[some], low, high), labels[some], strict=True):
        parts.append(text(x, y + 4, MARKERS[c], style=f'fill="{COLOURS[c]}"'))
    for c, name in enumerate(classes):
        x = SIDE * (c + 0.5) / len(classes)
        parts.append(text(x, -8, f"{MARKERS[c]} {name}", style=f'fill="{COLOURS[c]}"'))
    return "".join(parts) + axes("What the last weights predict", features, low, high)


def loss_curve(losses: list[float]) -> str:
    xy = np.column_stack([np.arange(len(losses)), losses])
    low, high = np.minimum(xy.min(axis=0), 0), np.maximum(xy.max(axis=0), [1, 1e-9])
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in pixels(xy, low, high))
    curve = f'<polyline points="{line}" fill="none" stroke="#172033" stroke-width="3"/>'
    return axes("Loss at each step", ["step", "loss"], low, high) + curve


def side_by_side(panels: list[str]) -> str:
    whole = SIDE + 2 * MARGIN
    placed = "".join(
        f'<g transform="translate({MARGIN + i * whole} {MARGIN})">{panel}</g>'
        for i, panel in enumerate(panels)
    )
    size = f'width="{len(panels) * whole}" height="{whole}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
        f'<rect {size} fill="white"/>{placed}</svg>'
    )
