"""The parts of a scene.

Coordinates are numpy arrays. One with an extra first axis moves: it has a row for each step, and
its last row holds from there on. Colours are names from `logreg_ui.style.theme`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from logreg_core.arrays import Array, Matrix

Part: TypeAlias = dict[str, Any]
#: Words, or a list of words and `live` numbers.
Text: TypeAlias = str | Sequence[str | Part]
Range: TypeAlias = tuple[float, float]

CIRCLE: Matrix = np.c_[np.cos(_turn := np.linspace(0, 2 * np.pi, 61)), np.sin(_turn)]


@dataclass(frozen=True)
class Exact:
    """An array to send at full precision, where single precision would move a boundary."""

    array: Array


def live(values: ArrayLike, style: str = "figure") -> Part:
    """A number that follows the cursor: `figure`, `term` (with its sign), `percent` or `count`."""
    return {"values": np.asarray(values, dtype=float), "style": style}


def axis(label: str, limits: Sequence[float], scale: str = "linear", **options: Any) -> Part:
    """`scale` is `linear`, `log`, or `steps` for log(1 + step). Options: `percent`, `bare`."""
    return {"label": label, "range": [float(x) for x in limits], "scale": scale, **options}


def panel(title: Text, x: Part, y: Part, layers: Sequence[Part], **options: Any) -> Part:
    return {"title": title, "x": x, "y": y, "layers": list(layers), **options}


def column(*panels: Part, grow: float = 1) -> Part:
    return {"panels": list(panels), "grow": grow}


def tiled(panels: Sequence[Part], across: int, grow: float = 1) -> list[Part]:
    """Panels in reading order, in at most `across` columns that share the width `grow`."""
    across = min(across, len(panels))
    return [column(*panels[i::across], grow=grow / across) for i in range(across)]


def line(x: ArrayLike, y: ArrayLike, colour: str = "ink", **style: Any) -> Part:
    """A NaN breaks the line. Styles: `width`, `dash`, `opacity`, `fill`, `arrow`."""
    return _mark("line", x, y, colour, style)


def outline(corners: Array, colour: str = "ink", **style: Any) -> Part:
    """A line through rows of (x, y)."""
    return line(corners[..., 0], corners[..., 1], colour, **style)


def trace(x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> Part:
    """A line with a point for each step, drawn boldly as far as the cursor."""
    return _mark("trace", x, y, colour, style)


def dots(x: ArrayLike, y: ArrayLike, colour: str = "ink", **style: Any) -> Part:
    """Styles: `size`, `shape` (a class number), `hollow`, `opacity`."""
    return _mark("dots", np.atleast_1d(x), np.atleast_1d(y), colour, style)


def text(x: float, y: float, words: Text, colour: str = "ink", **style: Any) -> Part:
    """Styles: `size`, `align`, and `dx` or `dy` to shift it by pixels."""
    return {"kind": "text", "at": [float(x), float(y)], "text": words, "colour": colour, **style}


def rule(label: str = "", colour: str = "soft", **where: float) -> Part:
    """A line right across the panel, at `x=` or `y=`."""
    return {"kind": "rule", "label": label, "colour": colour} | {
        k: float(v) for k, v in where.items()
    }


def segments(start: Matrix, end: Matrix, colour: str = "ink", **style: Any) -> Part:
    """A separate line from each row of `start` to the same row of `end`."""
    joined = np.stack([start, end, np.full(start.shape, np.nan)], axis=1).reshape(-1, 2)
    return outline(joined, colour, **style)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str) -> Part:
    """A tint between two curves."""
    return line(np.r_[x, np.flip(x)], np.r_[low, np.flip(high)], colour, width=0, fill=0.14)


def legend(*entries: tuple[str, str, Sequence[float]]) -> list[Part]:
    """Names for lines, each with its colour and dash."""
    return [{"text": name, "colour": colour, "dash": dash} for name, colour, dash in entries]


def grid(x: Range, y: Range, size: int) -> Matrix:
    """size × size points, row by row from the bottom."""
    return np.stack(np.meshgrid(np.linspace(*x, size), np.linspace(*y, size)), -1).reshape(-1, 2)


def padded(values: ArrayLike, share: float = 0.08) -> Range:
    """A range that holds the values with room to spare, and seldom moves when they change."""
    low, high = float(np.min(values)), float(np.max(values))
    span = max(high - low, 1e-9 * abs(high)) or 1.0
    notch = 2.0 ** np.floor(np.log2(span / 10))
    return (
        float(np.floor((low - share * span) / notch) * notch),
        float(np.ceil((high + share * span) / notch) * notch),
    )


def square(x: Range, y: Range, growth: float = 1) -> tuple[Range, Range]:
    """Ranges with the same middles, both as long as the longer one times `growth`."""
    half = growth / 2 * max(x[1] - x[0], y[1] - y[0])
    return (sum(x) / 2 - half, sum(x) / 2 + half), (sum(y) / 2 - half, sum(y) / 2 + half)


def _mark(kind: str, x: ArrayLike, y: ArrayLike, colour: str, style: Part) -> Part:
    coordinates = {"x": np.asarray(x, dtype=float), "y": np.asarray(y, dtype=float)}
    return {"kind": kind, **coordinates, "colour": colour, **style}
