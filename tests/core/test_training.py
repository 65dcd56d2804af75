import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from logreg_core import (
    Adam,
    Brier,
    CrossEntropy,
    DataError,
    Dataset,
    GradientDescent,
    Hinge,
    LeastSquares,
    Momentum,
    Newton,
    Objective,
    StochasticDescent,
    optimum,
    train,
)
from logreg_core.training import sweep_rates
from tests.recipes import classic, heavy, overlap, three_classes

START = np.array([1.0, -2.0, 1.0])


def test_the_classic_listing():
    run = train(Objective(classic(), CrossEntropy()), GradientDescent(0.5), steps=200)
    final = [2.2450702977082835, 1.66740677897848, -0.22976666675933022]
    np.testing.assert_allclose(run.losses[1], 0.17648875407206432, rtol=1e-12)
    np.testing.assert_allclose(run.losses[200], 0.003423507113518156, rtol=1e-12)
    np.testing.assert_allclose(run.weights[200], final, rtol=1e-12)


@pytest.mark.parametrize("data", [overlap(), three_classes()], ids=["binary", "softmax"])
@pytest.mark.parametrize("l2", [0, 0.1])
def test_newton_agrees_with_scikit_learn(data, l2):
    objective = Objective(data, CrossEntropy(), l2)
    w = train(objective, Newton(), steps=25).weights[-1]
    model = LogisticRegression(C=1 / (l2 * data.n) if l2 else np.inf, tol=1e-12, max_iter=9999)
    expected = model.fit(data.X, data.y).predict_proba(data.X)
    found = objective.loss.probability(objective.scores(w))
    assert found == pytest.approx(expected[:, -found.shape[1] :], abs=1e-6)


def test_softmax_newton_takes_any_number_of_classes_and_features():
    random = np.random.RandomState(0)
    data = Dataset(random.randn(400, 7), random.randint(8, size=400))
    run = train(Objective(data, CrossEntropy()), Newton(), steps=12)
    assert run.gradient_lengths[-1] < 1e-12
    assert run.outcome == "converged"


def test_one_newton_step_solves_least_squares():
    objective = Objective(overlap(), LeastSquares())
    closed_form = np.linalg.lstsq(objective.X, objective.y[:, 0])[0]
    assert train(objective, Newton(), 1, START).weights[1] == pytest.approx(closed_form, rel=1e-12)


@pytest.mark.parametrize("l2", [0.01, 0.3])
def test_the_hinge_optimum_is_the_support_vector_machine(l2):
    data = overlap()
    svm = SVC(kernel="linear", C=1 / (l2 * data.n), tol=1e-10).fit(data.X, data.y)
    objective, theirs = Objective(data, Hinge(), l2), np.r_[svm.coef_[0], svm.intercept_]
    assert optimum(objective)[:2] == pytest.approx(theirs[:2], abs=1e-5)
    assert objective.value(optimum(objective)) == pytest.approx(objective.value(theirs), abs=1e-7)


@pytest.mark.parametrize("loss", [CrossEntropy(), LeastSquares(), Brier()], ids=str)
@pytest.mark.parametrize(("scale", "shift"), [([1e6, 1e-7], [0, 0]), ([20, 1], [1e3, -5])])
def test_newtons_path_ignores_units(loss, scale, shift):
    data = overlap()
    moved = Dataset(data.X * scale + shift, data.y)
    same_start = np.r_[START[:2] / scale, START[2] - START[:2] / scale @ shift]
    expected = train(Objective(data, loss), Newton(), 12, START).losses
    found = train(Objective(moved, loss), Newton(), 12, same_start).losses
    assert found == pytest.approx(expected, rel=1e-7)


def test_newton_is_untroubled_by_constant_and_repeated_columns():
    data = overlap()
    padded = Dataset(np.c_[data.X, np.full(data.n, 0.1), data.X @ [2, -1]], data.y)
    expected, found = (train(Objective(d, CrossEntropy()), Newton(), 12) for d in (data, padded))
    assert found.losses == pytest.approx(expected.losses)


@pytest.mark.parametrize("labels", [(-1, 1), (1, 2), ("no", "yes"), ("9", "10"), (False, True)])
def test_any_two_labels_give_the_same_fit(labels):
    data = overlap()
    renamed = Dataset(data.X, np.array(labels)[data.index])
    a, b = (train(Objective(d, Brier()), GradientDescent(1), 20) for d in (data, renamed))
    assert np.array_equal(a.weights, b.weights)


@pytest.mark.parametrize(
    "optimizer", [Momentum(0.5), Adam(0.1), StochasticDescent(1, batch=50, decay=True)], ids=str
)
def test_gradient_methods_find_the_optimum(optimizer):
    objective = Objective(heavy(), CrossEntropy())
    assert train(objective, optimizer, 600).gaps[-1] < 0.001


def test_adams_first_step_is_its_rate_in_every_weight():
    run = train(Objective(overlap(), CrossEntropy()), Adam(0.1), 1, START)
    assert np.abs(run.weights[1] - START) == pytest.approx([0.1] * 3)


def test_a_run_that_overflows_ends_at_its_last_finite_step():
    run = train(Objective(overlap(), LeastSquares()), GradientDescent(1e200), 10)
    assert (run.steps, run.outcome) == (0, "diverged")


def test_a_sweep_is_many_separate_runs():
    objective, rates = Objective(heavy(), LeastSquares()), np.array([0.01, 0.3, 5])
    runs = [train(objective, GradientDescent(rate), 40, START) for rate in rates]
    expected = [runs[0].losses[-1], runs[1].losses[-1], np.inf]
    assert sweep_rates(runs[0], rates, 40) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: GradientDescent(0), "learning rate"),
        (lambda: GradientDescent(float("nan")), "learning rate"),
        (lambda: train(Objective(overlap(), Hinge()), Newton()), "curvature"),
        (lambda: train(Objective(overlap(), Brier()), Newton(), start=[1, 2]), "3 numbers"),
        (lambda: train(Objective(overlap(), Brier()), Newton(), steps=-1), "steps"),
    ],
)
def test_nonsense_is_refused_by_name(attempt, cause):
    with pytest.raises(DataError, match=cause):
        attempt()
