"""L1, the elastic net and class weights, against scikit-learn and linear programming."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, linprog
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.metrics import average_precision_score
from statsmodels.api import Logit

from logreg_core import (
    Adam,
    Brier,
    CrossEntropy,
    DataError,
    Dataset,
    Exact,
    GradientDescent,
    Hinge,
    LeastSquares,
    Momentum,
    Network,
    Newton,
    Objective,
    Perceptron,
    StochasticDescent,
    optimum,
    penalty_path,
    plausible_weights,
    stable_limit,
    train,
)
from logreg_core.features import polynomial
from logreg_core.metrics import precision_recall
from logreg_core.training import sweep_rates

CE = CrossEntropy()


def made(k=2, n=200, d=8, seed=0):
    """Only the first three features matter, and the first class is the commonest."""
    random = np.random.RandomState(seed)
    X, W = random.randn(n, d), np.zeros((d, k))
    W[:3] = 1.5 * random.randn(3, k)
    return Dataset(X, (X @ W + np.eye(k)[0] + random.gumbel(size=(n, k))).argmax(axis=1))


def lowest_subgradient(objective, w):
    """The optimality condition, from the objective that has no L1."""
    g, size = objective.but(l1=0).gradient(w), objective.l1 * objective.penalised
    return np.where(w == 0, np.maximum(np.abs(g) - size, 0), np.abs(g + size * np.sign(w))).max()


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize(("l1", "l2"), [(0.04, 0), (0.03, 0.1), (0, 0.05)])
@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 4}])
def test_the_optimum_is_scikit_learns_at_the_equivalent_c(k, l1, l2, class_weight):
    data = made(k)
    objective = Objective(data, CE, l2, l1=l1, class_weight=class_weight)
    theirs = LogisticRegression(
        **objective.scikit_learn._asdict(),
        class_weight=class_weight,
        solver="saga",
        tol=1e-10,
        max_iter=5000,
        random_state=0,
    ).fit(data.X, data.y)
    ours = optimum(objective).reshape(data.d + 1, -1)
    assert ours == pytest.approx(np.vstack([theirs.coef_.T, theirs.intercept_]), abs=1e-6)
    assert np.array_equal(ours[:-1] == 0, theirs.coef_.T == 0)
    assert (ours == 0).any() == bool(l1)


def test_least_squares_with_l1_is_the_lasso():
    data = made()
    theirs = Lasso(alpha=0.1 / 2, tol=1e-12).fit(data.X, data.targets[:, 0])
    ours = optimum(Objective(data, LeastSquares(), l1=0.1))
    assert ours == pytest.approx(np.append(theirs.coef_, theirs.intercept_), abs=1e-9)


def test_the_hinge_with_l1_is_a_linear_program():
    objective = Objective(made(n=60), Hinge(), l1=0.08)
    signed, costs = objective.y * objective.X, objective.l1_weights
    best = linprog(
        np.r_[costs, costs, np.full(60, 1 / 60)], -np.c_[signed, -signed, np.eye(60)], -np.ones(60)
    )
    assert objective.value(optimum(objective)) == pytest.approx(best.fun, abs=1e-7)
    assert np.array_equal(optimum(objective) == 0, best.x[:9] == best.x[9:18])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["wide", "copies", "powers", "far", "four classes"])
def test_awkward_features_have_their_optimum_too(kind, seed):
    data = made(4 if kind == "four classes" else 2, 20 if kind == "wide" else 80, 40, seed)
    X = data.X[:, :4]
    columns = {
        "copies": np.c_[X, X[:, 0], 2 * X[:, 1], np.full(data.n, 7)],
        "powers": polynomial(2 * X[:, :2], 6),
        "far": X * [1e3, 1, 1e-3, 1] + [0, 100, 0, 5],
    }
    objective = Objective(data.with_features(columns.get(kind, data.X)), CE, l1=0.01)
    assert lowest_subgradient(objective, optimum(objective)) < 1e-6


OPTIMIZERS = [GradientDescent(1), Momentum(0.3), Adam(0.05), Newton(), Newton(False), Exact()]


@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("optimizer", OPTIMIZERS, ids=repr)
def test_each_optimizer_converges_on_the_same_zeros(optimizer, k):
    objective = Objective(made(k), CE, 0.01, l1=0.04, class_weight="balanced")
    start = objective.start() + 0.1 * objective.penalised
    run = train(objective, optimizer, 15 if isinstance(optimizer, Newton) else 500, start)
    assert run.outcome == "converged"
    assert run.gradient_lengths[-1] < 1e-4
    assert -1e-12 < run.gaps[-1] < 1e-7
    assert np.array_equal(run.weights[-1] == 0, optimum(objective) == 0)


@pytest.mark.parametrize("batch", [1, 20])
def test_stochastic_descent_keeps_its_zeros(batch):
    objective = Objective(made(), CE, l1=0.08)
    run = train(objective, StochasticDescent(0.03, batch), 2000)
    assert (optimum(objective)[3:8] == 0).all()
    assert (run.weights[-200:, 3:8] == 0).all()
    assert run.gaps[-1] < 0.02


class Own(GradientDescent):
    def iterates(self, objective, w):
        while True:
            w = w - objective.gradient(w) / 2
            yield w


@pytest.mark.parametrize("optimizer", [Own(1), Perceptron()], ids=repr)
def test_an_optimizer_with_no_proximal_step_is_refused_only_for_l1(optimizer):
    assert train(Objective(made(), CE, 0.1), optimizer, 3).steps == 3
    with pytest.raises(DataError, match=f"{type(optimizer).__name__} has no proximal step"):
        train(Objective(made(), CE, l1=0.1), optimizer)


@pytest.mark.parametrize("model", [None, Network(3)])
def test_derivatives_match_finite_differences(model):
    objective = Objective(made(n=30, d=3), Brier(), 0.2, model, l1=0.3, class_weight={0: 5})
    w = np.random.RandomState(1).randn(len(objective.start()))
    assert objective.gradient(w) == pytest.approx(approx_fprime(w, objective.value), abs=1e-6)
    assert objective.hessian(w) == pytest.approx(approx_fprime(w, objective.gradient), abs=1e-6)


def test_a_class_weight_is_as_many_copies():
    data, w = made(n=30), np.linspace(-1, 1, 9)
    copied = data.take(np.repeat(np.arange(30), 1 + 2 * data.index))
    weighted = Objective(data, CE, class_weight={1: 3})
    assert weighted.value(w) == pytest.approx(Objective(copied, CE).value(w))
    halves = [weighted.gradient(w, rows) for rows in np.arange(30).reshape(2, 15)]
    assert np.mean(halves, axis=0) == pytest.approx(weighted.gradient(w))


@pytest.mark.parametrize(("loss", "model"), [(Brier(), None), (CE, Network(3))])
def test_a_run_that_l1_has_brought_to_rest_among_minima_has_converged(loss, model):
    run = train(Objective(made(n=80, d=4), loss, model=model, l1=0.04), Momentum(0.3), 2000)
    assert run.outcome == "converged"
    assert (run.weights[-1] == 0).any()
    assert lowest_subgradient(run.objective, run.weights[-1]) < 1e-5


def test_l1_gives_separable_data_an_optimum():
    objective = Objective(Dataset([[-1], [1]], [0, 1]), CE, l1=0.1)
    assert optimum(objective) == pytest.approx([np.log(9), 0])
    assert train(objective, GradientDescent(1)).outcome == "converged"


def test_the_stable_limit_ignores_the_weights_that_stay_at_zero():
    data = made(d=4)
    objective = Objective(data.with_features(data.X * [1, 1, 1, 3]), LeastSquares(), l1=0.5)
    limit, near = stable_limit(objective), 1.001 * optimum(objective)
    assert limit > 2 * stable_limit(objective.but(l1=0))
    assert train(objective, GradientDescent(0.97 * limit), start=near).outcome == "converged"
    assert train(objective, GradientDescent(1.05 * limit), start=near).outcome != "converged"


@pytest.mark.parametrize("kind", [GradientDescent, StochasticDescent, Momentum, Adam])
def test_a_sweep_takes_the_proximal_steps(kind):
    runs = [train(Objective(made(), CE, l1=0.05), kind(rate), 20) for rate in (0.1, 0.3)]
    swept = sweep_rates(runs[0], np.array([0.1, 0.3]), 20)
    assert swept == pytest.approx([run.losses[-1] for run in runs])


@pytest.mark.parametrize("ratio", [0, 0.3, 1])
def test_a_path_holds_each_optimum_in_the_order_asked(ratio):
    objective, strengths = Objective(made(3), CE, class_weight="balanced"), [0.01, 5, 0.1]
    for strength, w in zip(strengths, penalty_path(objective, strengths, ratio), strict=True):
        alone = objective.but(l1=strength * ratio, l2=strength * (1 - ratio))
        assert w == pytest.approx(optimum(alone), abs=1e-7)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"l1": -1}, "L1 penalty"),
        ({"l1": np.nan}, "L1 penalty"),
        ({"class_weight": {7: 1}}, "not one of the classes"),
        ({"class_weight": {1: 0}}, "above 0"),
        ({"class_weight": [1, 2]}, "balanced"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(DataError, match=cause):
        Objective(made(), CE, **arguments)


def test_plausible_weights_have_statsmodels_covariance():
    objective = Objective(made(d=3), CE)
    theirs = Logit(objective.data.index, objective.X).fit(disp=False)
    draws = plausible_weights(objective, 40_000)
    assert draws.mean(axis=0) == pytest.approx(theirs.params, abs=0.01)
    assert np.cov(draws.T) == pytest.approx(theirs.cov_params(), abs=0.003)
    assert np.array_equal(plausible_weights(objective, 5), draws[:5])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"loss": LeastSquares()}, "likelihood"),
        ({"model": Network()}, "network"),
        ({"l1": 0.1}, "kinks"),
        ({"class_weight": "balanced"}, "class weights"),
        ({"data": Dataset([[-1], [1]], [0, 1])}, "Separable"),
        ({"data": Dataset([[0, 0], [1, 1], [2, 2]], [0, 1, 0])}, "determine"),
    ],
)
def test_the_laplace_approximation_says_where_it_does_not_hold(changes, cause):
    with pytest.raises(DataError, match=cause):
        plausible_weights(Objective(made(), CE).but(**changes))


def test_average_precision_with_ties():
    data = made()
    scores = data.X[:, 0].round(1)
    expected = average_precision_score(data.index, scores)
    assert precision_recall(scores, data.index).average == pytest.approx(expected)
