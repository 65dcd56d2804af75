"""Made-up data: a mixture of blobs, drawn from a seed."""

from dataclasses import dataclass, replace

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Indices, Matrix, Vector, with_ones
from logreg_core.numerics.special import softmax

MAX_POINTS = 5_000
HELD_OUT_PER_CLASS = 1_000

# Each use of chance has a stream of its own, so that changing one never disturbs another.
HELD_OUT_STREAM, OPTIMIZER_STREAM, NETWORK_STREAM, NOISE_STREAM = 1000, 2000, 3000, 4000
POSTERIOR_STREAM, LINE_STREAM = 5000, 6000


@dataclass(frozen=True)
class Blob:
    """`n` points of class number `label`: a Gaussian cloud, or a ring if it has a radius."""

    label: int
    n: int
    centre: tuple[float, float]
    sd: float = 1.0
    radius: float = 0.0
    correlation: float = 0.0

    @property
    def shear(self) -> Matrix:
        """The matrix that gives two independent unit variables this blob's correlation."""
        return np.array([[1, 0], [self.correlation, np.sqrt(1 - self.correlation**2)]])

    def draw(self, random: np.random.RandomState) -> Matrix:
        z = random.randn(self.n, 2)
        offset = self.sd * z + self.radius * z / np.linalg.norm(z, axis=1, keepdims=True)
        points: Matrix = np.array(self.centre) + offset @ self.shear.T
        return points

    def labels(self, X: Matrix) -> Indices:
        """The class that it gives to points at these places."""
        return np.full(len(X), self.label)

    def log_density(self, X: Matrix) -> Vector:
        distance = np.linalg.norm(np.linalg.solve(self.shear, (X - self.centre).T), axis=0)
        beyond = distance - self.radius
        area = 2 * np.pi * self.sd**2 * np.linalg.det(self.shear)
        gaussian: Vector = -0.5 * (beyond / self.sd) ** 2 - np.log(area)
        if self.radius == 0:
            return gaussian
        # Pushing a point outwards spreads its circle over a longer one, and leaves a hole.
        with np.errstate(divide="ignore"):
            thinning: Vector = np.log(np.maximum(beyond, 0) / np.maximum(distance, self.radius))
        return gaussian + thinning


@dataclass(frozen=True)
class Square(Blob):
    """Uniform points on [−1, 1]², of class 1 on one side of a line and class 0 on the other."""

    #: w₁, w₂ and the bias.
    line: tuple[float, ...] = (1.0, 0.0, 0.0)

    def draw(self, random: np.random.RandomState) -> Matrix:
        return random.uniform(-1, 1, (self.n, 2))

    def labels(self, X: Matrix) -> Indices:
        return (with_ones(X) @ self.line > 0).astype(np.intp)

    def log_density(self, X: Matrix) -> Vector:
        """Outside it is tiny and not zero, so that the line still classifies points there."""
        return np.where(np.abs(X).max(axis=1) <= 1, np.log(1 / 4), -1e3)


def random_square(n: int, seed: int) -> Square:
    """With a line through two random points, drawn again until this seed's points are split."""
    square, random = Square(1, max(n, 2), (0, 0)), np.random.RandomState(seed + LINE_STREAM)
    points = square.draw(np.random.RandomState(seed))
    while True:
        a, b = with_ones(random.uniform(-1, 1, (2, 2)))
        square = replace(square, line=tuple(np.cross(a, b).tolist()))
        if np.ptp(square.labels(points)):
            return square


@dataclass(frozen=True)
class Source:
    """Blobs, and the probability that a point's label is swapped for another class."""

    blobs: tuple[Blob, ...]
    label_noise: float = 0.0

    @property
    def k(self) -> int:
        return 1 + max(blob.label for blob in self.blobs)

    @property
    def n(self) -> int:
        return sum(blob.n for blob in self.blobs)

    def draw(self, seed: int) -> Dataset:
        """Draw the blobs in order, so that adding one at the end moves no other point."""
        if self.n > MAX_POINTS:
            raise DataError(f"That makes {self.n:,} points; the limit is {MAX_POINTS:,}.")
        return self._draw(seed)

    def held_out(self, seed: int) -> Dataset:
        """A large new sample in the same proportions, to test the fit to `draw(seed)`."""
        return self.resized(HELD_OUT_PER_CLASS * self.k)._draw(seed + HELD_OUT_STREAM)

    def resized(self, n: int) -> "Source":
        """The same blobs in the same proportions, with `n` points in all."""
        ends = np.cumsum([0] + [blob.n for blob in self.blobs]) * n / self.n
        sizes = np.diff(ends.round()).astype(int).tolist()
        blobs = (replace(blob, n=size) for blob, size in zip(self.blobs, sizes, strict=True))
        return replace(self, blobs=tuple(blobs))

    def posterior(self, X: Matrix) -> Matrix:
        """The true P(class | x), a row a point. Its largest entry is the Bayes classifier."""
        blobs = [blob for blob in self.blobs if blob.n]
        joint = np.array([np.log(blob.n) + blob.log_density(X) for blob in interruptible(blobs)])
        clean = np.zeros((len(X), self.k))
        for blob, share in zip(blobs, softmax(joint.T).T, strict=True):
            clean[np.arange(len(X)), blob.labels(X)] += share
        return clean + self.label_noise * ((1 - clean) / (self.k - 1) - clean)

    def bayes_error(self) -> float:
        """The lowest error rate that any classifier can have: ∫ (1 − max P(class | x)) p(x) dx."""
        fresh = self.resized(40_000)._draw(0)
        return float(1 - self.posterior(fresh.X).max(axis=1).mean())

    def _draw(self, seed: int) -> Dataset:
        random = np.random.RandomState(seed)
        drawn = [(blob, blob.draw(random)) for blob in self.blobs]
        X = np.concatenate([points for _, points in drawn])
        y = np.concatenate([blob.labels(points) for blob, points in drawn])
        if self.label_noise:
            whether, where = np.random.RandomState(seed + NOISE_STREAM).rand(len(y), 2).T
            other = (y + 1 + (where * (self.k - 1)).astype(int)) % self.k
            y = np.where(whether < self.label_noise, other, y)
        return Dataset(X, y, classes=range(self.k))
