"""The mathematics of logistic regression, written to be read.

Start with `losses`, then `objective`, `optimizers` and `training`.
"""

from logreg_core.data import Dataset
from logreg_core.errors import DataError
from logreg_core.generator import Blob, Source
from logreg_core.losses import Brier, CrossEntropy, Hinge, LeastSquares, PerceptronLoss
from logreg_core.minima import optimum
from logreg_core.models import Linear, Network
from logreg_core.objective import Objective
from logreg_core.optimizers import (
    Adam,
    GradientDescent,
    Momentum,
    Newton,
    Perceptron,
    StochasticDescent,
)
from logreg_core.outcomes import Outcome, stable_limit
from logreg_core.separability import Separation, separation
from logreg_core.training import Run, train

__all__ = [
    "Adam",
    "Blob",
    "Brier",
    "CrossEntropy",
    "DataError",
    "Dataset",
    "GradientDescent",
    "Hinge",
    "LeastSquares",
    "Linear",
    "Momentum",
    "Network",
    "Newton",
    "Objective",
    "Outcome",
    "Perceptron",
    "PerceptronLoss",
    "Run",
    "Separation",
    "Source",
    "StochasticDescent",
    "optimum",
    "separation",
    "stable_limit",
    "train",
]
