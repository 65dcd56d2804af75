"""The time of a step in train(), beside a bare numpy loop that records its loss."""

from timeit import repeat

import numpy as np

from logreg_core import Blob, CrossEntropy, GradientDescent, Objective, Source, train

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


if __name__ == "__main__":
    for n in (40, 200, 5000):
        measure(n)
