"""The sentence above the picture, for the playground's two comparisons."""

import numpy as np

from logreg_core import CrossEntropy, LeastSquares, Outcome, optimum
from logreg_core.metrics import error_rates
from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment
from logreg_ui.experiment.samples import FAR_IDS
from logreg_ui.style.penalty_labels import additions
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import counted, figure
from logreg_ui.verdicts.sentences import convergence_step

#: A smaller difference in the error rate is not attributed to the loss.
CLEAR_DIFFERENCE = 0.025


def summary(e: Experiment) -> tuple[str, str] | None:
    """What the runs show at the end of training, and what to try; or None for other runs."""
    if len(e.fits) != 2 or not e.has_verdicts:
        return None
    first, second = e.fits
    if first.objective is second.objective:
        return _of_optimizers(first, second)
    plain = not any(additions(fit.objective) or fit.cut for fit in e.fits) and e.three_weights
    if plain and (first.loss, second.loss) == (CrossEntropy(), LeastSquares()):
        return _of_losses(e, first, second)
    return None


def _of_optimizers(descent: RunResult, newton: RunResult) -> tuple[str, str] | None:
    few, many = convergence_step(newton), convergence_step(descent)
    if (descent.settings.opt, newton.settings.opt) != ("gd", "newton") or not few:
        return None
    if (many or descent.run.steps) <= few:
        return None
    other = (
        f"needs {many:,}"
        if many
        else f"has not converged after {counted(descent.run.steps, 'step')}"
    )
    return (
        "Newton's method uses the curvature of the loss to choose each step, and converges in "
        f"{counted(few, 'step')}. At rate {figure(descent.rate)}, gradient descent {other}.",
        "Press Play, then try other rates.",
    )


def _of_losses(e: Experiment, entropy: RunResult, squares: RunResult) -> tuple[str, str] | None:
    s, finished = e.settings, (Outcome.CONVERGED, Outcome.SEPARABLE, Outcome.STEP_LIMIT)
    if s.own or not s.far or any(fit.run.outcome not in finished for fit in e.fits):
        return None
    more, fewer = (round(fit.errors[-1] * e.sample.data.n) for fit in (squares, entropy))
    counts = f"ends with {counted(more, 'error')}, cross-entropy with {fewer:,}."
    margins = entropy.objective.margins(entropy.run.weights[-1])[e.sample.ids >= FAR_IDS]
    if 2 * (margins <= 0).sum() > len(margins):
        about = "Here the outliers are on the wrong side, as if mislabelled. Least squares "
        about += counts
        return about, f"Drag them to the {MARKERS[s.farclass == 'pos']} side."
    if _outliers_explain(e, entropy, squares):
        return (
            "Least squares penalises points far on the correct side, so correctly labelled "
            f"outliers tilt it: it {counts}",
            "Drag the outliers closer.",
        )
    if abs(squares.errors[-1] - entropy.errors[-1]) < CLEAR_DIFFERENCE:
        about = f"With the outliers here, least squares does about as well: it {counts}"
        return about, "Drag the outliers further out."
    return (
        f"With the outliers here, least squares gives another boundary: it {counts}",
        "Drag the outliers.",
    )


def _outliers_explain(e: Experiment, entropy: RunResult, squares: RunResult) -> bool:
    """They are on the correct side, and least squares is clearly better without them."""
    data, errors = squares.objective.data, squares.errors[-1]
    outliers = e.sample.ids >= FAR_IDS
    if errors - entropy.errors[-1] < CLEAR_DIFFERENCE or not outliers.any():
        return False
    if (entropy.objective.margins(entropy.run.weights[-1])[outliers] <= 0).any():
        return False
    X, y = squares.objective.X, squares.objective.y[:, 0]
    best = [optimum(squares.objective), np.linalg.lstsq(X[~outliers], y[~outliers])[0]]
    with_them, without = error_rates(data, np.array(best))
    return bool(abs(errors - with_them) < CLEAR_DIFFERENCE <= with_them - without)
