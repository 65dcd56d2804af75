"""How long a loss takes to evaluate, for the estimates in `budget`."""

from logreg_core import Brier, CrossEntropy, FormulaLoss, Hinge, LeastSquares
from logreg_core.formulas.program import Program
from logreg_core.losses import Loss, Softmax
from logreg_core.numerics.caching import weak_cache

#: Nanoseconds per element, for numpy's functions that take more than one.
_FUNCTIONS = {"log1p": 6, "power": 25, "sin": 20, "cos": 20, "arctan": 15, "tanh": 10}
_FUNCTIONS |= {"exp": 6, "expm1": 10, "log": 6, "where": 4, "sqrt": 2, "divide": 2}


def loss_nanoseconds(loss: Loss) -> float:
    """For one value and one slope. A loss that is not listed counts as cross-entropy does."""
    match loss:
        case FormulaLoss():
            return _formula_nanoseconds(loss)
        case LeastSquares() | Hinge():
            return 3
        case Brier() | Softmax():
            return 10
        case CrossEntropy(link="probit"):
            return 60
    return 30


@weak_cache
def _program_nanoseconds(program: Program) -> float:
    return sum(_FUNCTIONS.get(call.op, 1) for call in program.calls)


def _formula_nanoseconds(loss: FormulaLoss) -> float:
    """Newton's method is estimated from this too, so an expensive curvature raises it."""
    value, slope, curvature = map(_program_nanoseconds, loss.programs)
    return 2 + max(1.4 * value, value + slope, 2.5 * slope, curvature / 2)
