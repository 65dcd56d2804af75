"""A run's penalties and class weights, in words."""

import numpy as np

from logreg_core import Objective
from logreg_core.penalties import Equivalent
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
