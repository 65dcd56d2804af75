"""The multiplications that one step of an optimizer takes."""

from logreg_ui.experiment.run_results import RunResult


def gradient_work(rows: int, weights: int) -> float:
    """Multiplications for X·w, and as many again for Xᵀ·slope."""
    return 2.0 * rows * weights


def newton_work(rows: int, weights: int) -> float:
    """A gradient, the Hessian XᵀDX, and solving with it by Cholesky. No line search is counted."""
    return gradient_work(rows, weights) + rows * weights**2 + weights**3 / 6


def step_work(fit: RunResult) -> float:
    """For a model that is linear in its weights."""
    n, weights = fit.objective.data.n, fit.run.weights[0].size
    rows = min(fit.settings.batch, n) if fit.method.stochastic and not fit.counts_epochs else n
    return (newton_work if fit.method.needs_curvature else gradient_work)(rows, weights)
