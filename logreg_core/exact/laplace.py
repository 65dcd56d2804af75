"""The Laplace approximation: the weights that the data leave plausible, as a Gaussian.

n times the objective is −log of the posterior, if the loss is −log of a likelihood and L2 is read
as a Gaussian prior. Its quadratic approximation at the optimum is that of a Gaussian with
covariance (n·H)⁻¹.
"""

import numpy as np

from logreg_core.errors import DataError
from logreg_core.exact.minima import optimum, separation_of
from logreg_core.exact.separation import Separation
from logreg_core.numerics.arrays import Matrix
from logreg_core.objective import Objective


def plausible_weights(objective: Objective, count: int = 30, seed: int = 0) -> Matrix:
    """`count` draws, a row each. Raises `DataError` where the approximation does not hold."""
    _check(objective)
    best = optimum(objective)
    quadratic = objective.quadratic_model(best)
    axes = quadratic.directions / np.sqrt(objective.data.n * quadratic.curvatures.clip(1e-12))
    # The triangular root has no arbitrary signs, so a seed's draws move smoothly with the data.
    root = np.linalg.qr(axes.T, mode="r")
    root *= np.copysign(1, np.diag(root))[:, None]
    draws: Matrix = best + np.random.RandomState(seed).randn(count, len(root)) @ root
    return draws


def _check(objective: Objective) -> None:
    if not objective.loss.likelihood:
        raise DataError("This loss is not known to be a likelihood, as cross-entropy is.")
    if not objective.linear:
        raise DataError("A network has many local minima, and one Gaussian cannot cover them.")
    if objective.has_l1:
        raise DataError("L1 has kinks, which no Gaussian fits.")
    if objective.weighted:
        raise DataError("With class weights the loss is not the data's likelihood.")
    if separation_of(objective, objective.start()) is not Separation.NONE:
        raise DataError("Separable classes have no optimum to vary about. Add L2.")
    if objective.whitened[0].shape != objective.X.shape:
        raise DataError("These points do not determine every weight. Add L2.")
