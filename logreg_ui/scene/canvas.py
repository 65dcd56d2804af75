"""A small SVG drawing in the units of its data. Its colours follow the page's theme."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike

from logreg_core import Dataset
from logreg_core.numerics.arrays import Matrix, Vector

SIZE, MARGIN, MAX_DRAWN_POINTS = np.array([160, 92]), 9, 120
#: Pixels a side of the cells in which regions are tinted.
CELL = 2
#: A marker for each class, as corners round its centre, with y downwards.
_TURNS = np.linspace(0, 2 * np.pi, 10, endpoint=False)
OUTLINES = (
    np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]),
    np.array([[0, -1.3], [1.2, 0.9], [-1.2, 0.9]]),
    0.9 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]),
)


class Canvas:
    """It holds all of `x` and `y`; on one scale, if `equal`."""

    def __init__(self, x: ArrayLike, y: ArrayLike, equal: bool = False) -> None:
        low, high = (np.array([end(x), end(y)]) for end in (np.min, np.max))
        zoom = (SIZE - 2 * MARGIN) / (high - low)
        self._middle = (low + high) / 2
        self._zoom = (zoom.min() if equal else zoom) * np.array([1, -1])
        self._parts: list[str] = []

    @property
    def svg(self) -> str:
        size = " ".join(map(str, SIZE))
        return f'<svg viewBox="0 0 {size}" aria-hidden="true">{"".join(self._parts)}</svg>'

    @property
    def cells(self) -> Matrix:
        """The centre of each cell, in reading order."""
        across, down = np.meshgrid(*(np.arange(CELL / 2, side, CELL) for side in SIZE))
        pixels = np.column_stack([across.ravel(), down.ravel()])
        centres: Matrix = (pixels - SIZE / 2) / self._zoom + self._middle
        return centres

    def tint(self, inside: ArrayLike, colour: str, opacity: float) -> None:
        """`inside` says which of the `cells`. It goes under all that has been drawn."""
        edges = np.diff(1 * np.reshape(inside, SIZE[::-1] // CELL), prepend=0, append=0)
        (rows, lefts), (_, rights) = (CELL * np.array(np.nonzero(edges == way)) for way in (1, -1))
        strips = zip(rows, lefts, rights, strict=True)
        self._fill("".join(f"M{a} {y}H{b}v{CELL}H{a}z" for y, a, b in strips), colour, opacity)
        self._parts.insert(0, self._parts.pop())

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str = "ink", width: float = 2, dash: bool = False
    ) -> None:
        self._stroke(_path(self._pixels(x, y)), colour, width, dash)

    def arrow(self, tail: ArrayLike, tip: ArrayLike, colour: str = "ink") -> None:
        start, end = self._pixels(*np.array([tail, tip]).T)
        back = (start - end) / np.hypot(*(start - end))
        barbs = end + 6 * back + np.outer([3.5, -3.5], [-back[1], back[0]])
        head = np.array([barbs[0], end, barbs[1]])
        self._stroke(_path(np.array([start, end])) + _path(head), colour, 2)

    def boundary(self, weights: Vector, colour: str = "ink", width: float = 2) -> None:
        """Where the score of (w₁, w₂, bias) is zero."""
        w, length = weights[:2], np.hypot(*weights[:2])
        nearest = self._middle - (w @ self._middle + weights[2]) * w / length**2
        reach = (SIZE / np.abs(self._zoom)).max() / length
        x, y = (nearest + np.outer([-reach, reach], [-w[1], w[0]])).T
        self.line(x, y, colour, width)

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        size: float = 2,
        shape: int = 0,
        opacity: float = 1,
    ) -> None:
        outline = size * OUTLINES[shape % len(OUTLINES)]
        self._fill("".join(f"{_path(at + outline)}z" for at in self._pixels(x, y)), colour, opacity)

    def points(self, data: Dataset, size: float = 2, opacity: float = 1) -> None:
        every = 1 + data.n // (MAX_DRAWN_POINTS + 1)
        for c in range(data.k):
            x, y = data.X[data.index == c][::every].T
            self.dots(x, y, f"class{c}", size, c, opacity)

    def ring(self, x: float, y: float, radius: float, colour: str = "ink") -> None:
        """The radius is in pixels."""
        [(across, down)] = self._pixels(x, y)
        half = f"a{radius} {radius} 0 0 0 "
        loop = f"M{across - radius:.1f} {down:.1f}{half}{2 * radius} 0{half}{-2 * radius} 0"
        self._stroke(loop, colour, 1.5)

    def label(self, x: float, y: float, words: str, colour: str = "ink", size: int = 13) -> None:
        [(across, down)] = self._pixels(x, y)
        place = f'x="{across:.0f}" y="{down:.0f}" font-size="{size}"'
        self._parts.append(f'<text {place} fill="var(--lp-{colour})">{escape(words)}</text>')

    def query(self, x: float, y: float) -> None:
        """A question mark, where the answer would be."""
        self.label(x, y, "?", "run1", 26)

    def _pixels(self, x: ArrayLike, y: ArrayLike) -> Matrix:
        places = np.column_stack(np.broadcast_arrays(np.atleast_1d(x), y))
        pixels: Matrix = (places - self._middle) * self._zoom + SIZE / 2
        return pixels

    def _fill(self, path: str, colour: str, opacity: float) -> None:
        self._parts.append(f'<path d="{path}" fill="var(--lp-{colour})" opacity="{opacity}"/>')

    def _stroke(self, path: str, colour: str, width: float, dash: bool = False) -> None:
        pen = (
            f'stroke="var(--lp-{colour})" stroke-width="{width}"' + ' stroke-dasharray="3 4"' * dash
        )
        self._parts.append(f'<path d="{path}" fill="none" {pen}/>')


def _path(pixels: Matrix) -> str:
    return "M" + " ".join(f"{value:.1f}" for value in pixels.flat)
