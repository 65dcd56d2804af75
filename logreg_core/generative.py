"""Classifiers that model each class as a Gaussian, and then apply Bayes' rule."""

from dataclasses import dataclass

import numpy as np

from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.numerics.arrays import Array, Indices, Matrix, Vector
from logreg_core.numerics.special import log_softmax


@dataclass(frozen=True, eq=False)
class Gaussians:
    """p(x, class) = prior · N(x; mean, covariance), with one of each for every class."""

    priors: Vector
    means: Matrix
    covariances: Array

    def log_likelihoods(self, X: Matrix) -> Matrix:
        """log p(x | class), with a row a point and a column a class."""
        roots = np.linalg.cholesky(self.covariances)
        z = (X - self.means[:, None]) @ np.linalg.inv(roots).swapaxes(1, 2)
        volumes = np.linalg.slogdet(2 * np.pi * self.covariances)[1]
        logs: Matrix = -0.5 * ((z**2).sum(axis=2).T + volumes)
        return logs

    def log_posteriors(self, X: Matrix) -> Matrix:
        """Bayes' rule: prior times likelihood, scaled to sum to 1."""
        return log_softmax(np.log(self.priors) + self.log_likelihoods(X))

    def predict(self, X: Matrix) -> Indices:
        classes: Indices = self.log_posteriors(X).argmax(axis=1)
        return classes

    def draw(self, n: int, seed: int) -> Dataset:
        """New points: what a model of p(x, class) can make, and one of p(class | x) cannot."""
        random, (k, d) = np.random.RandomState(seed), self.means.shape
        y = random.choice(k, size=n, p=self.priors)
        noise = np.linalg.cholesky(self.covariances)[y] @ random.randn(n, d, 1)
        return Dataset(self.means[y] + noise[..., 0], y, classes=range(k))


def lda(data: Dataset) -> Gaussians:
    """One covariance for all classes, which makes the boundary straight."""
    groups = _classes(data, least=1, model="LDA")
    if data.n < data.k + data.d:
        raise DataError(f"LDA needs {data.k + data.d} points for its covariance, not {data.n}.")
    pooled = sum(_scatter(group) for group in groups) / data.n
    return _fitted(groups, np.array([pooled] * data.k), "LDA")


def qda(data: Dataset) -> Gaussians:
    """A covariance for each class, which makes the boundary a conic."""
    groups = _classes(data, least=data.d + 1, model="QDA")
    return _fitted(groups, np.array([_scatter(group) / len(group) for group in groups]), "QDA")


def naive_bayes(data: Dataset) -> Gaussians:
    """A variance for each class and feature, and no correlations."""
    groups = _classes(data, least=2, model="Naive Bayes")
    return _fitted(
        groups, np.array([np.diag(group.var(axis=0)) for group in groups]), "Naive Bayes"
    )


def _classes(data: Dataset, least: int, model: str) -> list[Matrix]:
    groups = [data.X[data.index == c] for c in range(data.k)]
    if (fewest := min(map(len, groups))) < least:
        raise DataError(
            f"{model} needs {least} points in each class for a covariance; one class has {fewest}."
        )
    return groups


def _scatter(points: Matrix) -> Matrix:
    centred = points - points.mean(axis=0)
    scatter: Matrix = centred.T @ centred
    return scatter


def _fitted(groups: list[Matrix], covariances: Array, model: str) -> Gaussians:
    deviations = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2).clip(1e-300))
    correlations = covariances / deviations[:, :, None] / deviations[:, None, :]
    if np.linalg.eigvalsh(correlations).min() <= 1e-12:
        where = (
            "lie on one line"
            if covariances.shape[1] == 2
            else "have a constant or collinear feature"
        )
        raise DataError(f"{model} finds no covariance: the points of a class {where}.")
    sizes = np.array([len(group) for group in groups])
    return Gaussians(sizes / sizes.sum(), np.array([g.mean(axis=0) for g in groups]), covariances)
