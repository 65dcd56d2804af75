"""What y and p stand for. Textbooks disagree, so a formula is read in the way that makes it a loss.

In log(1 + exp(−y·s)) the label is ±1. In −y·log p − (1 − y)·log(1 − p) it is 0 or 1, and p is
the probability of class 1 and not of the true class.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from logreg_core.formulas.algebra import apply, scaled
from logreg_core.formulas.functions import meaning
from logreg_core.formulas.letters import SCORES
from logreg_core.formulas.program import Program
from logreg_core.formulas.tree import MARGIN, Tree, letters, number
from logreg_core.numerics.arrays import Array


@dataclass(frozen=True)
class Convention:
    #: The letter for the label, and its value for the negative class.
    label: str = "y"
    negative: int = -1
    #: Whether p is the probability of the point's own class, or always of the positive one.
    true_class: bool = True
    #: A textbook's letter for the prediction, if any, and which of p, s and m it stands for.
    prediction: str = ""
    stands_for: str = "p"

    def by_class(self, tree: Tree, dials: Mapping[str, float]) -> tuple[Tree, Tree]:
        """The formula as a function of the margin, for a positive point and for a negative one."""

        def for_sign(sign: int) -> Tree:
            s = scaled(sign, MARGIN)
            p = apply("sigmoid", MARGIN if self.true_class else s)
            label = number(1 if sign > 0 else self.negative)
            values = {letter: number(value) for letter, value in dials.items()}
            values |= {"m": MARGIN, "s": s, "p": p, self.label: label}
            return meaning(tree, values | {self.prediction: values[self.stands_for]})

        return for_sign(1), for_sign(-1)


USUAL = Convention()
#: For each letter that may be the label, the likeliest first.
_ALTERNATIVES = {
    "y": (USUAL, Convention("y", 0, False), Convention("y", -1, False)),
    "t": (Convention("t", 0, False), USUAL),
}
_MARGINS = np.array([[-1.3], [0.2], [1.3], [20.0], [30.0]])


def convention_of(tree: Tree, dial_letters: Iterable[str], prediction: str = "") -> Convention:
    """The usual one, unless the formula has no m and is a better loss by another."""
    used = letters(tree)
    label = "y" if "y" in used else "t"
    if prediction:
        rivals = _with_prediction(prediction, used)
    elif "m" in used or label not in used:
        return USUAL
    else:
        rivals = list(_ALTERNATIVES[label])
    dials = dict.fromkeys(dial_letters, 0.6)  # a value that serves as a share or as a power
    costs = {rival: _costs(Program(*rival.by_class(tree, dials))) for rival in rivals}
    for sign in (1, -1):  # a log-likelihood is a loss that lacks only its minus sign
        merits = {rival: _plausibility(sign * each) for rival, each in costs.items()}
        if any(merits.values()):
            return max(merits, key=merits.__getitem__)
    return rivals[0] if prediction else USUAL


def _with_prediction(letter: str, used: list[str]) -> list[Convention]:
    """The readings to try, the likeliest first. With no label in it, a score is the margin."""
    by_t = (Convention("t", 0, False), Convention("t", -1, False))
    readings = [(letter, rival) for rival in _ALTERNATIVES["y"] if "y" in used]
    if letter == "t" and "y" in used:  # Bishop writes t for the label and y for the prediction
        readings = [("y", rival) for rival in by_t] + readings
    elif letter != "t" and "t" in used and "y" not in used:
        readings = [(letter, rival) for rival in (*by_t, USUAL)]
    roles = ["p", "s" if readings else "m"]
    if letter[0] in SCORES or (letter == "t" and not readings):
        roles.reverse()
    return [
        replace(rival, prediction=name, stands_for=role)
        for role in roles
        for name, rival in readings or [(letter, USUAL)]
    ]


def _costs(loss: Program) -> Array:
    return loss(_MARGINS * np.ones(2), np.array([1.0, -1.0]))


def _plausibility(costs: Array) -> int:
    """1 if it is bounded below and favours the right side in both classes; 2 if alike in both."""
    wrong, _, right, far, farther = costs
    if not (np.isfinite(costs).all() and (right < wrong).all() and (farther > far - 1e-3).all()):
        return 0
    return 2 if np.allclose(*costs[:3].T) else 1
