"""What each weight is called, wherever it is written out."""

from logreg_core.features import powers
from logreg_ui.experiment.runs import Experiment


def weight_names(e: Experiment) -> list[str]:
    """In the order of `Trial.weights`."""
    inputs = [*_monomials(e), "bias"]
    if not e.architecture.linear:
        units = [f"unit {j + 1}" for j in range(e.settings.units)]
        return [*(f"{name} to {unit}" for name in inputs for unit in units), *units, "bias"]
    if e.two_classes:
        return inputs
    return [f"{name} for class {c}" for name in inputs for c in e.class_names]


def _monomials(e: Experiment) -> list[str]:
    names = e.sample.data.feature_names
    if e.features.degree == 1:
        return list(names)
    return [
        " * ".join(x if n == 1 else f"{x}^{n}" for x, n in zip(names, row, strict=True) if n)
        for row in powers(e.features.degree)
    ]
