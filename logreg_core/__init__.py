"""The mathematics of logistic regression, written to be read.

Start with `losses`, then `objective`, `optimizers` and `training`.
"""

from logreg_core.data import Dataset, LeftOut
from logreg_core.diagnosis.minima import optimum
from logreg_core.diagnosis.outcomes import Outcome, stable_limit
from logreg_core.diagnosis.report_card import report_card
from logreg_core.errors import AmbiguityError, DataError, SeparationError
from logreg_core.exact.evaluation import HeldOut, held_out
from logreg_core.exact.inference import Fit, maximum_likelihood
from logreg_core.exact.separation import Separation, separation
from logreg_core.exact_optimum import Exact, penalty_path
from logreg_core.formulas.loss import FormulaLoss
from logreg_core.generative import lda, naive_bayes, qda
from logreg_core.laplace import plausible_weights
from logreg_core.losses import Brier, CrossEntropy, Hinge, LeastSquares, PerceptronLoss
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
from logreg_core.synthetic.blobs import Blob, Source
from logreg_core.tables.reading import read_table, read_text
from logreg_core.tables.table import Table
from logreg_core.training import Run, train

__all__ = [
    "Adam",
    "AmbiguityError",
    "Blob",
    "Brier",
    "CrossEntropy",
    "DataError",
    "Dataset",
    "Exact",
    "Fit",
    "FormulaLoss",
    "GradientDescent",
    "HeldOut",
    "Hinge",
    "LeastSquares",
    "LeftOut",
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
    "SeparationError",
    "Source",
    "StochasticDescent",
    "Table",
    "held_out",
    "lda",
    "maximum_likelihood",
    "naive_bayes",
    "optimum",
    "penalty_path",
    "plausible_weights",
    "qda",
    "read_table",
    "read_text",
    "report_card",
    "separation",
    "stable_limit",
    "train",
]
