"""The mathematics of logistic regression, written to be read.

A first course is in the modules at the top. Read `losses`, `objective`, `optimizers` and `training`
first; then `data`, `features`, `links`, `models`, `penalties`, `metrics` and `generative`.
The subpackages go further, and all but `numerics` are imported only when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from logreg_core.data import Dataset, LeftOut
from logreg_core.errors import AmbiguityError, DataError, SeparationError
from logreg_core.generative import lda, naive_bayes, qda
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
from logreg_core.training import Run, train
from logreg_core.traits import hyperparameter, proximal, vectorised

if TYPE_CHECKING:
    from logreg_core.diagnosis.gradient_check import GradientCheck, check_gradient
    from logreg_core.diagnosis.outcomes import Outcome, stable_limit
    from logreg_core.diagnosis.report_card import report_card
    from logreg_core.exact.evaluation import HeldOut, held_out
    from logreg_core.exact.inference import Fit, maximum_likelihood
    from logreg_core.exact.laplace import plausible_weights
    from logreg_core.exact.minima import optimum
    from logreg_core.exact.path import Exact, penalty_path
    from logreg_core.exact.separation import Separation, separation
    from logreg_core.formulas.loss import FormulaLoss
    from logreg_core.side_by_side import train_many
    from logreg_core.synthetic.blobs import Blob, Source, random_square
    from logreg_core.tables.reading import read_table, read_text
    from logreg_core.tables.table import Table

_LAZY = {
    "diagnosis.gradient_check": ["GradientCheck", "check_gradient"],
    "diagnosis.outcomes": ["Outcome", "stable_limit"],
    "diagnosis.report_card": ["report_card"],
    "exact.evaluation": ["HeldOut", "held_out"],
    "exact.inference": ["Fit", "maximum_likelihood"],
    "exact.laplace": ["plausible_weights"],
    "exact.minima": ["optimum"],
    "exact.path": ["Exact", "penalty_path"],
    "exact.separation": ["Separation", "separation"],
    "formulas.loss": ["FormulaLoss"],
    "side_by_side": ["train_many"],
    "synthetic.blobs": ["Blob", "Source", "random_square"],
    "tables.reading": ["read_table", "read_text"],
    "tables.table": ["Table"],
}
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
    "GradientCheck",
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
    "check_gradient",
    "held_out",
    "hyperparameter",
    "lda",
    "maximum_likelihood",
    "naive_bayes",
    "optimum",
    "penalty_path",
    "plausible_weights",
    "proximal",
    "qda",
    "random_square",
    "read_table",
    "read_text",
    "report_card",
    "separation",
    "stable_limit",
    "train",
    "train_many",
    "vectorised",
]


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
