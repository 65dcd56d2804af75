"""A run's penalties and class weights, in words."""

import numpy as np

from logreg_core import Objective
from logreg_core.penalties import Equivalent, in_scikit_learn
from logreg_ui.style.theme import MARKERS
from logreg_ui.style.words import figure


def additions(objective: Objective) -> list[str]:
    """What sets it apart from the plain mean of its loss."""
    strengths = {"L1": objective.l1, "L2": objective.l2}
    parts = [f"{name}\N{NBSP}{figure(x)}" for name, x in strengths.items() if x]
    times = objective.class_weights / objective.class_weights.min()
    heavier = np.flatnonzero(times > 1)
    if len(heavier) == 1 and heavier[0] < len(MARKERS):
        return [*parts, f"{MARKERS[heavier[0]]}\N{NBSP}weighted\N{NBSP}×{figure(times.max())}"]
    return parts + ["class weights"] * objective.weighted


def equivalent_words(equivalent: Equivalent) -> str:
    """As arguments that can be copied."""
    return f"C={equivalent.C:.6g}, l1_ratio={equivalent.l1_ratio:.6g}"


def summed_strength(l1: float, l2: float, points: float) -> str:
    """Many courses divide λ by n, or add the penalty to the summed loss, which is the same."""
    named = (("L1", l1), ("L2", l2))
    values = " and ".join(
        f"{figure(points * x, 6)}" + f" for {name}" * bool(l1 and l2) for name, x in named if x
    )
    return f"Written with λ/n: λ = {values}"


def other_conventions(l1: float, l2: float, points: int, logistic: bool) -> str:
    """Markdown. scikit-learn has only the `logistic` link."""
    same = equivalent_words(in_scikit_learn(l1, l2, points))
    return (
        "The penalty is added to the mean loss, on standardised features. "
        f"{summed_strength(l1, l2, points)}." + f" In scikit-learn: `{same}`." * logistic
    )
