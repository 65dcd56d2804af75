"""Epochs, the tolerance, and many runs at once."""

import numpy as np
import pytest

from logreg_core import (
    Adam,
    Blob,
    Brier,
    CrossEntropy,
    DataError,
    GradientDescent,
    LeastSquares,
    Momentum,
    Network,
    Newton,
    Objective,
    Source,
    StochasticDescent,
    random_square,
    train,
    train_many,
)
from logreg_core.losses import Loss


def clusters(seed, k=2):
    return Source(tuple(Blob(c, 6 + c, (c, c % 2)) for c in range(k))).draw(seed)


OBJECTIVE = Objective(clusters(0), CrossEntropy())


def test_shuffled_sgd_is_the_textbooks_loop():
    X, y, random = OBJECTIVE.X, OBJECTIVE.y[:, 0], np.random.RandomState(5)
    w, epochs, moved = np.zeros(3), 0, np.inf
    while moved >= 0.02:
        before, epochs = w, epochs + 1
        for i in random.permutation(len(y)):
            w = w + 0.1 * y[i] * X[i] / (1 + np.exp(y[i] * X[i] @ w))
        moved = np.linalg.norm(w - before)
    run = train(OBJECTIVE, StochasticDescent(0.1, seed=5, shuffle=True), 999, tolerance=0.02)
    assert run.weights[-1] == pytest.approx(w)
    assert run.epochs == run.steps == epochs and run.met_tolerance


def test_an_epoch_visits_every_row_once_in_batches():
    batches = []

    class Watched(Objective):
        def smooth_gradient(self, w, rows=None):
            batches.append(rows.tolist())
            return super().smooth_gradient(w, rows)

    train(Watched(clusters(0), CrossEntropy()), StochasticDescent(0.1, 5, shuffle=True), 2)
    assert [len(rows) for rows in batches] == [5, 5, 3] * 2
    first, second = (np.concatenate(epoch).tolist() for epoch in (batches[:3], batches[3:]))
    assert first != second and sorted(first) == sorted(second) == list(range(13))


def test_epochs_count_passes_over_the_data():
    assert train(OBJECTIVE, StochasticDescent(0.1, batch=2), 26).epochs == 4
    assert train(OBJECTIVE, GradientDescent(0.1), 26).epochs == 26


@pytest.mark.parametrize("optimizer", [GradientDescent(1), Adam(0.1), Newton()])
def test_the_tolerance_stops_at_the_first_short_step(optimizer):
    whole = train(OBJECTIVE, optimizer, 200)
    first = 1 + np.argmax(np.linalg.norm(np.diff(whole.weights, axis=0), axis=1) < 1e-3)
    run = train(OBJECTIVE, optimizer, 200, tolerance=1e-3)
    assert (run.weights == whole.weights[: first + 1]).all() and not whole.met_tolerance


def test_a_run_that_the_tolerance_stops_is_named_for_that_unless_it_converged():
    assert train(OBJECTIVE, GradientDescent(0.01), tolerance=0.1).outcome == "stopped"
    assert train(OBJECTIVE, GradientDescent(1), tolerance=1e-4).outcome == "converged"


@pytest.mark.parametrize("tolerance", [-1, np.nan, np.inf])
def test_a_bad_tolerance_is_refused(tolerance):
    with pytest.raises(DataError, match="tolerance"):
        train(OBJECTIVE, GradientDescent(1), tolerance=tolerance)


def test_a_loss_is_only_ever_given_a_row_a_point():
    class ByRows(Loss):
        name = "By rows"

        def value(self, s, y):
            return np.array([[(a - b) ** 2] for [a], [b] in zip(s, y, strict=True)])

        slope, curvature = LeastSquares.slope, LeastSquares.curvature

    own, usual = (train(OBJECTIVE.but(loss=x), Adam(0.1), 9) for x in (ByRows(), LeastSquares()))
    assert own.losses == pytest.approx(usual.losses)


OPTIMIZERS = [
    lambda i: GradientDescent(0.3 + 0.1 * i),
    lambda i: GradientDescent(10.0 ** (3 * i)),
    lambda i: Momentum(0.1, beta=0.5 + i / 10),
    lambda i: Adam(0.1),
    lambda i: StochasticDescent(0.2, 3, decay=True, seed=i),
    lambda i: StochasticDescent(0.05, 4, seed=i, shuffle=True),
]
PROBLEMS = [
    lambda i: Objective(clusters(i), CrossEntropy()),
    lambda i: Objective(clusters(i, k=3), CrossEntropy(), l2=0.1),
    lambda i: Objective(clusters(i), LeastSquares(), l1=0.05, class_weight={0: 1 + i}),
    lambda i: Objective(clusters(i), Brier(), model=Network(3, seed=i)),
    lambda i: Objective(clusters(i, k=2 + i % 2), CrossEntropy()),
]


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_runs_side_by_side_are_the_runs_one_at_a_time(problem, optimizer):
    objectives, optimizers = ([make(i) for i in range(3)] for make in (problem, optimizer))
    for run in train_many(objectives, optimizers, 60, tolerance=0.01):
        alone = train(objectives.pop(0), optimizers.pop(0), 60, tolerance=0.01)
        assert (run.objective, run.optimizer) == (alone.objective, alone.optimizer)
        assert (run.steps, run.blew_up) == (alone.steps, alone.blew_up)
        assert run.losses == pytest.approx(alone.losses)
    assert not objectives


def test_the_square_is_uniform_and_split_by_its_line():
    for seed in range(30):
        square = random_square(3, seed)
        data = Source((square,)).draw(seed)
        assert set(data.y) == {0, 1}
        assert ((np.c_[data.X, np.ones(3)] @ square.line > 0) == data.y).all()
    source = Source((square,), label_noise=0.1)
    test = source.held_out(0)
    assert np.abs(test.X).max() <= 1 and test.X.var(axis=0) == pytest.approx(1 / 3, abs=0.03)
    assert source.bayes_error() == pytest.approx(0.1)
