"""A loss that is typed as a formula."""

import math
from collections.abc import Iterator, Mapping
from numbers import Real

import numpy as np

from logreg_core.diagnosis.profile import LossProfile
from logreg_core.errors import DataError, FormulaError
from logreg_core.formulas.breakpoints import MAX_BREAKPOINTS, breakpoints
from logreg_core.formulas.conventions import convention_of
from logreg_core.formulas.derivatives import derivative
from logreg_core.formulas.functions import CONSTANTS
from logreg_core.formulas.letters import check_for_weights, only_in_constant_terms, prediction_in
from logreg_core.formulas.means import without_mean
from logreg_core.formulas.parser import parse
from logreg_core.formulas.printing import written
from logreg_core.formulas.program import Program
from logreg_core.formulas.tokens import VARIABLES
from logreg_core.formulas.tree import Tree, branches, letters
from logreg_core.links import LINKS, Link, ScaledLogit
from logreg_core.losses import Loss
from logreg_core.numerics.arrays import Array

MAX_PARAMETERS = 4
#: In the formula, in its slope and in its curvature.
MAX_OPERATIONS = (400, 500, 2000)
STARTING_POINTS = {
    "Exponential": "exp(-m)",
    "Focal": "-(1 - p)^g * log(p)",
    "Squared hinge": "max(0, 1 - m)^2",
    "Sigmoid": "1 - p",
}
_NAMES = {parse(text): name for name, text in STARTING_POINTS.items()}
#: A parameter starts at 1, but for focal loss's exponent, a share and a small allowance.
_FIRST_VALUES = {"g": 2.0, "γ": 2.0, "α": 0.25, "ε": 0.01}


class FormulaLoss(Loss):
    """The cost of one point, as a formula in its margin m = y·s.

    It may also use p = σ(m), the score s and the label y = ±1; see `conventions` for formulas in
    which y is 0 or 1. Any other letter is a parameter: `FormulaLoss("exp(-a*m)", a=2)`. See `roles`
    for letters such as z and θ, which have their textbook meaning unless they are given a value.
    """

    def __init__(self, text: str, /, **dials: float) -> None:
        if not isinstance(text, str):
            raise DataError(f"A formula is text, such as 'exp(-m)', not {type(text).__name__}.")
        typed = parse(text)
        check_for_weights(typed, text, dials)
        self.text, self.tree = text, without_mean(typed, text, dials)
        prediction = prediction_in(self.tree, text, dials)
        free = _parameter_letters(text, self.tree, prediction)
        c = self.convention = convention_of(self.tree, free, prediction)
        self.dials = _set({x: _FIRST_VALUES.get(x, 1.0) for x in free if x != c.label}, dials)
        #: The letters that were read as the prediction or as the number of points.
        self.reinterpreted = {
            x for x in letters(typed) if x == prediction or x not in letters(self.tree)
        }

        settings = "".join(f", with {x} = {value!r}" for x, value in self.dials.items())
        self.__doc__ = f"{written(self.tree)}{settings}, in a form that is safe at large margins."

        values = self.convention.by_class(self.tree, self.dials)
        self.programs = tuple(self._with_derivatives(*values))
        self.breakpoints = tuple(breakpoints(*values).tolist())

        profile = LossProfile(self)
        seen_whole = len(self.breakpoints) < MAX_BREAKPOINTS
        self.smooth = not profile.kinks
        self.convex = seen_whole and profile.convex
        self.always_falls = seen_whole and profile.always_falls
        self.constant_hessian = self.convex and self.smooth and profile.is_quadratic
        self.likelihood = self.convex and self.smooth and profile.likelihood
        self.default_rate, self.unit = profile.default_rate, profile.unit
        names_p = c.stands_for == "p" if prediction else "p" in letters(self.tree)
        self._link = _link(profile.odds_scale, names_p)

    def value(self, s: Array, y: Array) -> Array:
        return self.programs[0](np.multiply(y, s, dtype=float), y)

    def slope(self, s: Array, y: Array) -> Array:
        """The chain rule: m = y·s, so ∂ℓ/∂s = y·∂ℓ/∂m. In the curvature, y² = 1."""
        return y * self.programs[1](np.multiply(y, s, dtype=float), y)

    def curvature(self, s: Array, y: Array) -> Array:
        return self.programs[2](np.multiply(y, s, dtype=float), y)

    @property
    def name(self) -> str:
        dials = ", ".join(f"{letter} = {value:g}" for letter, value in self.dials.items())
        return (self.starting_point or written(self.tree)) + f" ({dials})" * bool(dials)

    @property
    def starting_point(self) -> str:
        """The name of the one that it is, if any."""
        return _NAMES.get(self.tree, "")

    @property
    def offsets(self) -> list[str]:
        """The parameters that appear only in terms that add a constant to the loss."""
        constant = only_in_constant_terms(self.tree, self.convention.prediction)
        return [x for x in constant if x in self.dials]

    @property
    def probability_link(self) -> Link | None:
        return self._link

    def _with_derivatives(self, positive: Tree, negative: Tree) -> Iterator[Program]:
        for order, most in enumerate(MAX_OPERATIONS):
            if order:
                found = {tree: derivative(tree) for tree in {positive, negative}}
                positive, negative = found[positive], found[negative]
            if max(map(_operations, (positive, negative))) > most:
                problem = "This formula's derivatives are too long. Try a simpler one."
                raise FormulaError(problem, self.text, 0, len(self.text))
            yield Program(positive, negative)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FormulaLoss):
            return NotImplemented
        return (self.tree, self.dials) == (other.tree, other.dials)

    def __deepcopy__(self, memo: object) -> "FormulaLoss":
        return self  # it never changes

    def __hash__(self) -> int:
        return hash(self.tree)

    def __repr__(self) -> str:
        dials = "".join(f", {letter}={value!r}" for letter, value in self.dials.items())
        return f"FormulaLoss({self.text!r}{dials})"


def _operations(tree: Tree) -> int:
    return sum(len(part.args) for part in branches(tree))


def _parameter_letters(text: str, tree: Tree, prediction: str) -> list[str]:
    free = [x for x in letters(tree) if x not in (*VARIABLES, *CONSTANTS, prediction)]
    if len(free) > MAX_PARAMETERS:
        extra = next(part for part in branches(tree) if part.op == free[MAX_PARAMETERS])
        raise FormulaError(f"A formula has at most {MAX_PARAMETERS} parameters.", text, *extra.span)
    return free


def _set(first: Mapping[str, float], given: Mapping[str, float]) -> dict[str, float]:
    for letter, value in given.items():
        if letter not in first:
            raise DataError(f"This formula has no parameter {letter!r}.")
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise DataError(f"The parameter {letter} must be a finite number, not {value!r:.40}.")
    return {letter: float(given.get(letter, usual)) for letter, usual in first.items()}


def _link(odds_scale: float | None, names_p: bool) -> Link | None:
    """A formula in p says itself what the probability is. Otherwise it is the one that is true."""
    if names_p or odds_scale == 1:
        return LINKS["logit"]
    return ScaledLogit(odds_scale) if odds_scale else None
