"""What each weight is called, wherever it is shown or written out."""

from logreg_ui.experiment.run_results import RunResult
from logreg_ui.experiment.runs import Experiment


def weight_names(e: Experiment, fit: RunResult, typeset: bool = False) -> list[str]:
    """In the order of the run's weights. A product is `x^2 * y`, or `x²·y` if `typeset`."""
    inputs, model = [*fit.features.names(typeset), "bias"], fit.objective.model
    if not model.linear:
        units = [f"unit {j + 1}" for j in range(model.width(1))]
        return [*(f"{name} to {unit}" for name in inputs for unit in units), *units, "bias"]
    if e.two_classes:
        return inputs
    return [f"{name} for class {c}" for name in inputs for c in e.class_names]
