"""The time of a step in train(), beside a bare numpy loop that records its loss."""

from functools import partial
from timeit import repeat, timeit

import numpy as np

from logreg_core import Blob, CrossEntropy, FormulaLoss, GradientDescent, Objective, Source, train
from logreg_core.formulas.loss import STARTING_POINTS

STEPS = 300


def bare_loop(X, y):
    w, losses = np.zeros(3), []
    for _ in range(STEPS):
        margins = y * (X @ w)
        losses.append(np.mean(np.logaddexp(0, -margins)))
        w = w + X.T @ (y / (1 + np.exp(margins))) / len(y)
    return losses


def measure(n):
    data = Source((Blob(1, n // 2, (1, 1)), Blob(0, n // 2, (-1, -1)))).draw(1)
    objective = Objective(data, CrossEntropy())
    ours, bare = (
        1e6 * min(repeat(job, number=1, repeat=15)) / STEPS
        for job in (
            lambda: train(objective, GradientDescent(1.0), STEPS),
            lambda: bare_loop(objective.X, objective.y[:, 0]),
        )
    )
    print(f"{n:>5} points: {ours:.1f} µs a step, bare loop {bare:.1f} µs, ratio {ours / bare:.2f}")


def measure_typed(n):
    """Each starting point, and cross-entropy typed out, against the built-in cross-entropy."""
    data = Source((Blob(1, n // 2, (1, 1)), Blob(0, n // 2, (-1, -1)))).draw(1)
    texts = ["log(1 + exp(-m))", *STARTING_POINTS.values()]
    objectives = [Objective(data, loss) for loss in (CrossEntropy(), *map(FormulaLoss, texts))]
    jobs = [partial(train, each, GradientDescent(0.1), 50) for each in objectives]
    built_in, *typed = np.min([[timeit(job, number=1) for job in jobs] for _ in range(99)], axis=0)
    for text, seconds in zip(texts, typed, strict=True):
        print(f"      typed {text}: {seconds / built_in:.2f} times as long")


if __name__ == "__main__":
    for n in (40, 200, 5000):
        measure(n)
        measure_typed(n)
