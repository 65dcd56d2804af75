"""Checking a student's gradient of the mean cross-entropy, and naming a known mistake in it."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from logreg_core.data import Dataset
from logreg_core.diagnosis.gradient_mistakes import (
    AT_LARGE_SCORES,
    CORRECT,
    DERIVATION,
    OVERFLOW,
    Candidate,
    Problem,
    broadcast_gradients,
    known_gradients,
)
from logreg_core.errors import DataError
from logreg_core.exact.minima import automatic_rate
from logreg_core.losses import CrossEntropy
from logreg_core.numerics.arrays import Array, Matrix, Vector
from logreg_core.numerics.caching import cached
from logreg_core.objective import Objective, check_penalties
from logreg_core.synthetic.blobs import Blob, Source
from logreg_core.training import Run, train

Gradient: TypeAlias = Callable[[Vector, Matrix, Vector], Any]

#: Relative to the gradient's norm. It admits single precision and finite differences.
TOLERANCE = 1e-3
#: The points of each class, and the weights with the bias last. No score is far from zero.
TRIALS = (((5, 8), (0.7, -0.4, 0.5)), ((4, 3), (-0.3, 0.6, -0.8)), ((20, 11), (0.2, 0.9, 1.1)))
#: Weights this many times larger give scores at which exp overflows.
LARGE = 1000
#: The runs start with most points confidently misclassified.
START, STEPS = (-1.0, -2.0, 1.0), 100


def check_gradient(
    gradient: Gradient,
    labels: Literal["01", "pm"] = "01",
    bias: Literal["last", "first"] = "last",
    l2: float = 0.0,
) -> "GradientCheck":
    """Compare `gradient(w, X, y)` with that of the mean cross-entropy plus (l2 / 2)·‖w‖².

    `w` and `y` are 1-D. `X` has a row a point, and includes the column of ones for the bias,
    which is not penalised.
    """
    if not callable(gradient):
        raise DataError("Pass the function itself, as in check_gradient(gradient), not its result.")
    if labels not in ("01", "pm"):
        raise DataError(f'labels must be "01" or "pm" (for −1 and +1), not {labels!r:.40}.')
    if bias not in ("last", "first"):
        raise DataError(f'bias must be "last" or "first", not {bias!r:.40}.')
    check_penalties(0, l2)
    problems = [
        Problem(Objective(_clusters(*sizes), CrossEntropy(), l2), np.array(w), labels, bias)
        for sizes, w in TRIALS
    ]
    first = problems[0]
    try:
        outputs = [_output(gradient, problem) for problem in problems]
    except DataError as failure:
        return GradientCheck("unknown", str(failure), None, first, gradient)
    mistake, diagnosis = _diagnose(outputs, problems)
    if mistake is None:
        return _at_large_scores(gradient, first)
    pairs = zip(outputs, problems, strict=True)
    worst = max(pairs, key=lambda pair: _distance(pair[0], pair[1].correct))
    return GradientCheck(mistake, diagnosis, *worst, gradient)


@dataclass(frozen=True, eq=False, repr=False)
class GradientCheck:
    """It is true if the gradient is correct."""

    mistake: str | None
    #: What was observed, and where to look.
    diagnosis: str
    #: What the function returned for `problem`, if that was numbers.
    output: Array | None
    problem: Problem
    gradient: Gradient

    @property
    def correct(self) -> bool:
        return self.mistake is None

    @property
    def comparison(self) -> str:
        """Both vectors, if they can be compared."""
        if self.correct or not self._is_a_vector:
            return ""
        at, yours = self.problem, np.asarray(self.output)
        return (
            f"At w = {_listed(at.w)} on {len(at.X)} points, yours is {_listed(yours)} "
            f"and the correct gradient is {_listed(at.correct)}."
        )

    @property
    def message(self) -> str:
        parts = [self.diagnosis, self.comparison, "" if self.correct else DERIVATION]
        return "\n".join(filter(None, parts))

    @cached
    def runs(self) -> tuple[Run, ...]:
        """Gradient descent with the correct gradient and with this one, if it gives a vector."""
        if not (self._is_a_vector or self.mistake == "overflow"):
            return ()
        objective = self.problem.objective.but(data=_clusters(30, 30))
        rate = float(f"{automatic_rate(objective):.1g}")

        def yours(w: Vector) -> Vector:
            problem = Problem(objective, w, self.problem.labels, self.problem.bias)
            try:
                return problem.with_bias_last(_output(self.gradient, problem).reshape(w.shape))
            except ValueError:
                return w * np.nan

        pairs = (("Correct gradient", objective.gradient), ("Your gradient", yours))
        return tuple(train(objective, _Descent(rate, *pair), STEPS, START) for pair in pairs)

    @property
    def _is_a_vector(self) -> bool:
        return self.output is not None and self.output.shape == self.problem.w.shape

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message

    def _display_(self) -> Any:
        """What a notebook shows: the two runs, with the message."""
        from logreg_ui import show

        return show(self) if self.runs else self.message

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._display_()._repr_mimebundle_(**options) if self.runs else None


@dataclass(frozen=True)
class _Descent:
    learning_rate: float
    name: str
    gradient: Callable[[Vector], Vector]

    def iterates(self, objective: Objective, w: Vector) -> Iterator[Vector]:
        while True:
            w = w - self.learning_rate * self.gradient(w)
            yield w


def _clusters(positives: int, negatives: int) -> Dataset:
    data = Source((Blob(1, positives, (1.0, 1.2)), Blob(0, negatives, (-0.8, -0.6)))).draw(seed=3)
    return Dataset(data.X, data.y, ("x₁", "x₂"))


def _output(gradient: Gradient, problem: Problem) -> Array:
    """A single row or column counts as a vector. Raises `DataError` if there are no numbers."""
    w, X, y = problem.w, problem.X, problem.y
    given = f"It was given w of shape {w.shape}, X of shape {X.shape} and y of shape {y.shape}."
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            returned = _call(gradient, w, X, y)
    except Exception as error:
        raised = f"{type(error).__name__}: {error!s:.300}".rstrip(": .")
        raise DataError(f"Your function raised {raised}. {given}") from error
    if returned is None:
        raise DataError("Your function returned None. Check that it has a return statement.")
    try:
        output = np.asarray(returned).astype(float)
    except (TypeError, ValueError):
        raise DataError(
            f"Your function returned a {type(returned).__name__} that is not an array of numbers. "
            f"Return the gradient alone, with shape {w.shape}."
        ) from None
    return output.ravel() if output.size == len(w) else output


def _call(gradient: Gradient, w: Vector, X: Matrix, y: Vector) -> Any:
    """On copies. Labels are floats, unless the function needs integers, as an index does."""
    try:
        return gradient(w.copy(), X.copy(), y.copy())
    except (IndexError, TypeError):
        return gradient(w.copy(), X.copy(), y.astype(int))


def _diagnose(outputs: Sequence[Array], problems: Sequence[Problem]) -> tuple[str | None, str]:
    """Of the candidates that match about as well as any, the one with the fewest mistakes."""
    scored: list[tuple[float, Candidate]] = []
    for source in (known_gradients, broadcast_gradients):
        for same in zip(*map(source, problems), strict=True):
            pairs = zip(outputs, same, strict=True)
            scored.append((max(_distance(output, each.value) for output, each in pairs), same[0]))
    limit = min(TOLERANCE, 10 * min(distance for distance, _ in scored) + 1e-12)
    matches = [candidate for distance, candidate in scored if distance <= limit]
    if matches:
        best = min(matches, key=lambda candidate: len(candidate.mistakes))
        if not best.mistakes:
            return None, ""
        return best.mistakes[0].name, " ".join(each.diagnosis for each in best.mistakes)
    for output, problem in zip(outputs, problems, strict=True):
        if output.shape != problem.w.shape:
            returned = f"shape {output.shape}" if output.ndim else "a single number"
            return "unknown", (
                f"Your function returned {returned} for X of shape {problem.X.shape}. "
                f"The gradient has one entry for each weight, so its shape is {problem.w.shape}."
            )
    if factor := _common_factor(outputs, problems):
        return "unknown", (
            f"Your gradient is {factor:.4g} times the correct one. Look for a constant factor, "
            "such as a learning rate."
        )
    results = list(zip(outputs, problems, strict=True))
    if factor := _common_factor([x / len(p.X) for x, p in results], problems):
        return "unknown", (
            f"Your gradient is the sum over the points, divided by {1 / factor:.4g} however many "
            "there are. Divide by n, the number of rows of X."
        )
    if factor := _common_factor([p.w - x for x, p in results], problems):
        return "unknown", (
            f"Your function returns the weights after a step at rate {factor:.4g}. "
            "Return the gradient alone."
        )
    return "unknown", "Your gradient differs from the correct one, and matches no known mistake."


@np.errstate(all="ignore")
def _common_factor(vectors: Sequence[Vector], problems: Sequence[Problem]) -> float | None:
    """The number by which every vector is a multiple of its problem's gradient, if there is one."""
    factor = float(vectors[0][0] / problems[0].correct[0])
    pairs = zip(vectors, problems, strict=True)
    return factor if all(_distance(x, factor * p.correct) <= TOLERANCE for x, p in pairs) else None


def _at_large_scores(gradient: Gradient, small: Problem) -> GradientCheck:
    problem = Problem(small.objective, LARGE * small.weights, small.labels, small.bias)
    try:
        output = _output(gradient, problem)
    except DataError as failure:
        return GradientCheck("overflow", f"{OVERFLOW} {failure}", None, problem, gradient)
    if _distance(output, problem.correct) <= TOLERANCE:
        return GradientCheck(None, CORRECT, output, problem, gradient)
    if np.isfinite(output).all():
        return GradientCheck("unknown", AT_LARGE_SCORES, output, problem, gradient)
    return GradientCheck("overflow", OVERFLOW, output, problem, gradient)


@np.errstate(all="ignore")
def _distance(output: Array, expected: Array) -> float:
    if output.shape != expected.shape or not np.isfinite(output).all():
        return np.inf
    return float(np.fmin(np.linalg.norm(output - expected) / np.linalg.norm(expected), np.inf))


def _listed(values: Vector) -> str:
    return f"[{', '.join(f'{each:.4g}' for each in values)}]"
