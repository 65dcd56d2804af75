"""The arrangements of blobs that the playground offers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg_core.numerics.arrays import Matrix
from logreg_core.synthetic.blobs import Blob, random_square


@dataclass(frozen=True)
class ShapeParameters:
    """What a shape may be asked for. `spread` multiplies the shape's own standard deviation."""

    n: int = 100
    positive_share: float = 0.5
    spread: float = 1.0
    positive_centre: tuple[float, float] = (1.0, 1.0)
    negative_centre: tuple[float, float] = (-1.0, -1.0)
    negative_spread: float = 1.0
    classes: int = 3
    lift: float = 0.0
    seed: int = 0

    @property
    def positives(self) -> int:
        return min(max(round(2 * self.n * self.positive_share), 1), 2 * self.n - 1)

    @property
    def negatives(self) -> int:
        return 2 * self.n - self.positives


def clusters(at: ShapeParameters) -> list[Blob]:
    return [
        Blob(1, at.positives, at.positive_centre, at.spread),
        Blob(0, at.negatives, at.negative_centre, at.spread * at.negative_spread),
    ]


def xor(at: ShapeParameters) -> list[Blob]:
    corners = np.array([[1.5, 1.5], [-1.5, -1.5]])
    return _two_chains(at, corners, corners * [1, -1], sd=0.6)


def rings(at: ShapeParameters) -> list[Blob]:
    return [
        Blob(1, at.positives, (0, 0), 0.6 * at.spread),
        Blob(0, at.negatives, (0, 0), 0.3 * at.spread, radius=2.2),
    ]


def moons(at: ShapeParameters) -> list[Blob]:
    arc = 2 * _unit_circle(np.linspace(0, np.pi, 20)) - [1, 0.5]
    return _two_chains(at, arc, -arc, sd=0.3)


def spirals(at: ShapeParameters) -> list[Blob]:
    along = np.sqrt(np.linspace(0.02, 1, 50))  # the root spaces the blobs evenly along the arm
    arm = 3 * along[:, None] * _unit_circle(2.5 * np.pi * along)
    return _two_chains(at, arm, -arm, sd=0.18)


def circle(at: ShapeParameters) -> list[Blob]:
    """Any number of classes, evenly round a circle."""
    angles = np.pi / 2 + 2 * np.pi * np.arange(at.classes) / at.classes
    return _one_blob_a_class(at, 2 * _unit_circle(angles), sd=0.8)


def row(at: ShapeParameters) -> list[Blob]:
    """Any number of classes in a line, from which the inner ones can be lifted."""
    centres = np.zeros((at.classes, 2))
    centres[:, 0] = 3 * (np.arange(at.classes) - (at.classes - 1) / 2)
    centres[1:-1, 1] = at.lift
    return _one_blob_a_class(at, centres, sd=0.6)


def square(at: ShapeParameters) -> list[Blob]:
    """`n` uniform points in all, labelled by a line that changes with the seed."""
    return [random_square(at.n, at.seed)]


def _unit_circle(angles: Matrix) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _one_blob_a_class(at: ShapeParameters, centres: Matrix, sd: float) -> list[Blob]:
    return [Blob(c, at.n, (x, y), sd * at.spread) for c, (x, y) in enumerate(centres)]


def _two_chains(at: ShapeParameters, positive: Matrix, negative: Matrix, sd: float) -> list[Blob]:
    """Share each class's points evenly among its centres."""
    blobs = []
    for label, total, centres in ((1, at.positives, positive), (0, at.negatives, negative)):
        counts = np.diff(np.linspace(0, total, len(centres) + 1).round()).astype(int)
        for n, (x, y) in zip(counts.tolist(), centres, strict=True):
            blobs.append(Blob(label, n, (x, y), sd * at.spread))
    return blobs


@dataclass(frozen=True)
class Shape:
    name: str
    blobs: Callable[[ShapeParameters], list[Blob]]
    many_classes: bool = False
    #: Whether each class is Gaussian blobs, which have a number of points and a spread.
    gaussian: bool = True


SHAPES = {
    "clusters": Shape("Two clusters", clusters),
    "xor": Shape("XOR", xor),
    "rings": Shape("Rings", rings),
    "moons": Shape("Moons", moons),
    "spirals": Shape("Spirals", spirals),
    "circle": Shape("Classes in a circle", circle, many_classes=True),
    "row": Shape("Classes in a row", row, many_classes=True),
    "square": Shape("Uniform square, random line", square, gaussian=False),
}
