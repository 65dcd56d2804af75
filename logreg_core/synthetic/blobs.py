"""Made-up data: a mixture of Gaussian blobs, drawn from a seed."""

from dataclasses import dataclass, replace

import numpy as np

from logreg_core.checkpoints import interruptible
from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Matrix, Vector
from logreg_core.numerics.special import softmax

MAX_POINTS = 5_000
HELD_OUT_PER_CLASS = 1_000

# Each use of chance has a stream of its own, so that changing one never disturbs another.
HELD_OUT_STREAM, OPTIMIZER_STREAM, NETWORK_STREAM, NOISE_STREAM = 1000, 2000, 3000, 4000
POSTERIOR_STREAM = 5000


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
        clean: Matrix = softmax(joint.T) @ np.eye(self.k)[[blob.label for blob in blobs]]
        return clean + self.label_noise * ((1 - clean) / (self.k - 1) - clean)

    def bayes_error(self) -> float:
        """The lowest error rate that any classifier can have: ∫ (1 − max P(class | x)) p(x) dx."""
        fresh = self.resized(40_000)._draw(0)
        return float(1 - self.posterior(fresh.X).max(axis=1).mean())

    def _draw(self, seed: int) -> Dataset:
        random = np.random.RandomState(seed)
        X = np.concatenate([blob.draw(random) for blob in self.blobs])
        y = np.concatenate([np.full(blob.n, blob.label) for blob in self.blobs])
        whether, where = np.random.RandomState(seed + NOISE_STREAM).rand(len(y), 2).T
        other = (y + 1 + (where * (self.k - 1)).astype(int)) % self.k
        return Dataset(X, np.where(whether < self.label_noise, other, y), classes=range(self.k))
