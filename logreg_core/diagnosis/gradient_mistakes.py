"""Known wrong gradients of the mean cross-entropy, and what to say about each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from logreg_core.numerics.arrays import Array, Matrix, Vector
from logreg_core.numerics.special import sigmoid
from logreg_core.objective import Objective


class Mistake(NamedTuple):
    name: str
    diagnosis: str


SIGN = Mistake(
    "sign",
    "Your gradient has the wrong sign, so a step against it raises the loss. Look at the order of "
    "the subtraction, or for a missing minus: the loss is the negative log-likelihood.",
)
SIGMOID_SIGN = {
    "01": Mistake(
        "sign",
        "Your gradient is what a wrong sign inside the sigmoid gives. Look at the exponent: "
        "σ(s) = 1 / (1 + exp(−s)).",
    ),
    "pm": Mistake(
        "sign",
        "Your gradient is what a wrong sign inside the sigmoid gives. Look at the exponent: the "
        "formula has σ(−y·s), which is 1 / (1 + exp(+y·s)).",
    ),
}
SUM = Mistake(
    "sum",
    "Your gradient sums over the points, so it is right up to a factor of n. The loss is their "
    "mean: divide by n, the number of points.",
)
NO_SIGMOID = Mistake(
    "no_sigmoid",
    "Your gradient uses the score s itself, as linear regression does. Look for a missing sigmoid: "
    "the probability is p = σ(s).",
)
SQUARED_ERROR = Mistake(
    "squared_error",
    "Your gradient has an extra factor p(1 − p), as that of the squared error has. For "
    "cross-entropy that factor cancels in the chain rule.",
)
LABELS = {
    "01": Mistake(
        "labels",
        "Your gradient is the formula for labels ±1, −y·σ(−y·s), but here y is 0 or 1. Convert "
        "the labels with 2y − 1, or use the formula for these labels.",
    ),
    "pm": Mistake(
        "labels",
        "Your gradient is the formula for labels 0 and 1, p − y, but here y is −1 or +1. Convert "
        "the labels with (y + 1) / 2, or use the formula for these labels.",
    ),
}
BROADCAST = Mistake(
    "broadcast",
    "Your result is what numpy gives when it broadcasts a column of shape (n, 1) against a vector "
    "of shape (n,), which makes an (n, n) matrix. Print the shapes of the terms that you combine, "
    "and flatten the column with .ravel().",
)
BROADCAST_PENALTY = Mistake(
    "broadcast",
    "Your result is a square matrix, which numpy's broadcasting gives when it adds a column to a "
    "1-D array. Flatten the gradient with .ravel() before you add the L2 term.",
)
PENALISED_BIAS = Mistake(
    "penalised_bias",
    "Your gradient penalises the bias too. Look at the L2 term: the weight of the column of ones "
    "must be left out of it.",
)
NO_PENALTY = Mistake(
    "unknown", "Your gradient has no L2 term. Add l2·w for every weight but the bias."
)
PENALTY_SCALE = (
    "Your L2 term is {}, as some courses define it. Here the penalty is (l2/2)·‖w‖², whose "
    "gradient is l2·w."
)
WRONG_END = Mistake(
    "penalised_bias",
    "Your L2 term leaves out the weight at the other end of w, and so penalises the bias. Tell "
    'check_gradient where your column of ones is, with bias="first" or bias="last".',
)
DERIVATIVE_IN_P = Mistake(
    "unknown",
    "You have the derivative with respect to p. By the chain rule, multiply it by "
    "dp/ds = p(1 − p).",
)
CORRECT = "Your gradient is correct on every test, at small and at large scores."
OVERFLOW = (
    "Your gradient is correct at small scores, but fails at large ones, where exp overflows and p "
    "rounds to 0 or 1. Look for exp(s) / (1 + exp(s)), math.exp, or a division by p or 1 − p. "
    "Use scipy.special.expit, or clip s to ±500 before exp, and cancel any division."
)
AT_LARGE_SCORES = (
    "Your gradient is correct at small scores, but differs at large ones. Look for anything that "
    "clips or limits a value, or a small constant that is added to a denominator."
)
DERIVATION = (
    "Chapter 2 of the course derives the gradient. While the app is running, it is at "
    "http://localhost:8501/likelihood#eq-gradient"
)


@dataclass(frozen=True)
class Problem:
    """An objective and weights, with the arguments `w`, `X` and `y` in a student's conventions."""

    objective: Objective
    #: With the bias last.
    weights: Vector
    labels: str
    bias: str

    @property
    def w(self) -> Vector:
        return self.in_own_order(self.weights)

    @property
    def X(self) -> Matrix:
        return self.in_own_order(self.objective.X)

    @property
    def y(self) -> Vector:
        signs = self.objective.y[:, 0]
        return signs if self.labels == "pm" else (signs + 1) / 2

    @property
    def correct(self) -> Vector:
        return self.in_own_order(self.objective.gradient(self.weights))

    @property
    def penalty(self) -> Vector:
        return self.in_own_order(self.objective.l2 * self.objective.penalised * self.weights)

    def in_own_order(self, array: Array) -> Array:
        return np.roll(array, int(self.bias == "first"), axis=-1)

    def with_bias_last(self, vector: Vector) -> Vector:
        return np.roll(vector, -int(self.bias == "first"))


class Candidate(NamedTuple):
    value: Array
    #: The most serious first. The correct gradient has none.
    mistakes: tuple[Mistake, ...]


def known_gradients(problem: Problem) -> Iterator[Candidate]:
    """Every combination of a derivative, a sign, a scale and a penalty."""
    X, n = problem.X, len(problem.X)
    signs = [(1, ()), (-1, (SIGN,))]
    scales = [(1, ()), (n, (SUM,))]
    choices = product(_derivatives(problem), signs, scales, _penalties(problem))
    for (slope, a), (sign, b), (scale, c), (penalty, d) in choices:
        for factor in dict.fromkeys((1, sign, scale, sign * scale)):  # of the penalty
            yield Candidate(sign * scale * X.T @ slope / n + factor * penalty, (*a, *b, *c, *d))


def broadcast_gradients(problem: Problem) -> Iterator[Candidate]:
    """Each score paired with every label: as a matrix, or summed or averaged to a vector."""
    X, n, penalty = problem.X, len(problem.X), problem.penalty
    pairs = _correct_derivative((X @ problem.w)[:, None], problem.y, problem.labels)
    for errors, scale in product((pairs, pairs.T), (1, 1 / n, 1 / n**2)):
        matrix = scale * X.T @ errors
        values = (matrix, matrix.T, matrix + penalty[:, None], matrix.sum(axis=1) + penalty)
        yield from (Candidate(value, (BROADCAST,)) for value in values)
    square = (problem.correct - penalty)[:, None] + penalty  # a column plus a flat penalty
    yield from (Candidate(value, (BROADCAST_PENALTY,)) for value in (square, square.T))


def _correct_derivative(s: Array, y: Array, labels: str) -> Array:
    """∂ℓ/∂s of one point."""
    return sigmoid(s) - y if labels == "01" else -y * sigmoid(-y * s)


def _derivatives(problem: Problem) -> Iterator[tuple[Vector, tuple[Mistake, ...]]]:
    s, y, labels = problem.X @ problem.w, problem.y, problem.labels
    p, t = sigmoid(s), 1.0 * (y > 0)
    yield _correct_derivative(s, y, labels), ()
    yield _correct_derivative(s, y, "pm" if labels == "01" else "01"), (LABELS[labels],)
    yield _correct_derivative(-s, y, labels), (SIGMOID_SIGN[labels],)
    yield (p - t) / (p * (1 - p)), (DERIVATIVE_IN_P,)
    yield s, (NO_SIGMOID,)  # −y·(−y·s), for labels ±1
    for factor in (1, 2):
        yield from ((factor * (s - label), (NO_SIGMOID,)) for label in (y, t))
        yield from ((factor * (p - label) * p * (1 - p), (SQUARED_ERROR,)) for label in (y, t))


def _penalties(problem: Problem) -> Iterator[tuple[Vector, tuple[Mistake, ...]]]:
    yield problem.penalty, ()
    if l2 := problem.objective.l2:
        yield l2 * problem.w, (PENALISED_BIAS,)
        spares_the_other_end = problem.in_own_order(problem.objective.penalised)[::-1]
        yield l2 * problem.w * spares_the_other_end, (WRONG_END,)
        for factor, term in ((2, "2·l2·w"), (1 / len(problem.X), "l2·w/n")):
            yield factor * problem.penalty, (Mistake("unknown", PENALTY_SCALE.format(term)),)
        yield 0 * problem.w, (NO_PENALTY,)
