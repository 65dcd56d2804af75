"""Each gradient here is written as a student would write it, with none of the package's code."""

import math

import numpy as np
import pytest
from scipy.special import expit

from logreg_core import DataError, check_gradient


def sigmoid(s):
    return 1 / (1 + np.exp(-s))


def mean_gradient(w, X, y):
    return X.T @ (sigmoid(X @ w) - y) / len(y)


def signed_gradient(w, X, y):
    return -X.T @ (y * sigmoid(-y * (X @ w))) / len(y)


def in_a_loop(w, X, y):
    total = [0.0] * len(w)
    for x, label in zip(X, y, strict=True):
        error = (1 + math.tanh(sum(x * w) / 2)) / 2 - label
        total = [g + error * each / len(y) for g, each in zip(total, x, strict=True)]
    return total


def in_place(w, X, y):
    y -= expit(X @ w)
    X *= y[:, None]
    w[:] = -X.mean(axis=0)
    return w


def by_differences(w, X, y):
    def loss(w):
        return np.mean(np.logaddexp(0, X @ w) - y * (X @ w))

    return [(loss(w + 1e-5 * e) - loss(w)) / 1e-5 for e in np.eye(len(w))]


def with_math_exp(w, X, y):
    return X.T @ (np.array([1 / (1 + math.exp(-s)) for s in X @ w]) - y) / len(y)


def by_the_chain_rule(w, X, y):
    p = sigmoid(X @ w)
    return X.T @ ((-y / p + (1 - y) / (1 - p)) * p * (1 - p)) / len(y)


def of_squared_error(w, X, y, factor=2):
    p = sigmoid(X @ w)
    return X.T @ (factor * (p - (y > 0)) * p * (1 - p)) / len(y)


def column_errors(w, X, y):
    return sigmoid(X @ w.reshape(-1, 1)) - y


CORRECT = {
    "plain": mean_gradient,
    "loop": in_a_loop,
    "in place": in_place,
    "differences": by_differences,
    "column": lambda w, X, y: mean_gradient(w[:, None], X, y[:, None]),
    "row": lambda w, X, y: mean_gradient(w, X, y)[None],
    "single precision": lambda *given: mean_gradient(*(x.astype(np.float32) for x in given)),
    "clipped score": lambda w, X, y: X.T @ (sigmoid(np.clip(X @ w, -20, 20)) - y) / len(y),
    "clipped p": lambda w, X, y: X.T @ (np.clip(expit(X @ w), 1e-7, 1 - 1e-7) - y) / len(y),
    "labels as indices": lambda w, X, y: mean_gradient(w, X, np.eye(2)[y][:, 1]),
    "labels as list indices": lambda w, X, y: mean_gradient(w, X, [[0, 1][t] for t in y]),
    "converted labels": lambda w, X, y: signed_gradient(w, X, 2 * y - 1),
}
WRONG = [
    ("sign", "01", lambda w, X, y: -mean_gradient(w, X, y)),
    ("sign", "pm", lambda w, X, y: -signed_gradient(w, X, y)),
    ("sign", "01", lambda w, X, y: X.T @ (1 / (1 + np.exp(X @ w)) - y) / len(y)),
    ("sum", "01", lambda w, X, y: X.T @ (sigmoid(X @ w) - y)),
    ("sum", "pm", lambda w, X, y: len(y) * signed_gradient(w, X, y)),
    ("no_sigmoid", "01", lambda w, X, y: X.T @ (X @ w - y) / len(y)),
    ("no_sigmoid", "pm", lambda w, X, y: X.T @ (X @ w - y) / len(y)),
    ("squared_error", "01", of_squared_error),
    ("squared_error", "pm", lambda w, X, y: of_squared_error(w, X, y, factor=1)),
    ("labels", "01", signed_gradient),
    ("labels", "pm", mean_gradient),
    ("broadcast", "01", lambda w, X, y: X.T @ column_errors(w, X, y) / len(y)),
    ("broadcast", "01", lambda w, X, y: (X.T @ column_errors(w, X, y)).mean(axis=1) / len(y)),
    ("broadcast", "01", lambda w, X, y: mean_gradient(w, X, y[:, None]).mean(axis=1)),
    ("broadcast", "01", lambda w, X, y: X.T @ column_errors(w, X, y).mean(axis=0) / len(y)),
    ("broadcast", "pm", lambda w, X, y: signed_gradient(w[:, None], X, y)),
    ("overflow", "01", with_math_exp),
    ("overflow", "01", by_the_chain_rule),
    ("overflow", "01", lambda w, X, y: X.T @ (np.exp(X @ w) / (1 + np.exp(X @ w)) - y) / len(y)),
    ("overflow", "pm", lambda w, X, y: -X.T @ (y * (e := np.exp(-y * (X @ w))) / (1 + e)) / len(y)),
    ("unknown", "01", lambda w, X, y: X.T @ (sigmoid(X @ w) - y) / (len(y) - 1)),
    ("unknown", "01", lambda w, X, y: X.T @ (np.tanh(X @ w) - y) / len(y)),
    ("unknown", "01", lambda w, X, y: mean_gradient(np.clip(w, -2, 2), X, y)),
    ("unknown", "01", lambda w, X, y: np.zeros(3)),
    ("unknown", "01", lambda w, X, y: w * np.nan),
]


def spared(w, bias):
    return w * (np.arange(len(w)) != (0 if bias == "first" else len(w) - 1))


@pytest.mark.parametrize("bias", ["first", "last"])
@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_gradient_is_not_flagged(name, bias):
    check = check_gradient(CORRECT[name], bias=bias)
    assert check and check.correct and check.mistake is None
    assert check.runs[1].losses == pytest.approx(check.runs[0].losses, abs=1e-3)


@pytest.mark.parametrize("bias", ["first", "last"])
@pytest.mark.parametrize(("mistake", "labels", "gradient"), WRONG)
def test_a_mistake_is_named(mistake, labels, gradient, bias):
    check = check_gradient(gradient, labels, bias)
    assert not check and check.mistake == mistake
    assert "likelihood#eq-gradient" in check.message and repr(check) == check.message


@pytest.mark.parametrize("l2", [1e-5, 0.1, 50])
@pytest.mark.parametrize("bias", ["first", "last"])
def test_the_penalty_spares_the_bias(bias, l2):
    def check(penalty, factor=1):
        return check_gradient(
            lambda w, X, y: factor * mean_gradient(w, X, y) + l2 * penalty(w), bias=bias, l2=l2
        )

    assert check(lambda w: spared(w, bias)).correct
    assert check(lambda w: w).mistake == "penalised_bias"
    assert check(lambda w: spared(w[::-1], bias)[::-1]).mistake == "penalised_bias"
    assert check(lambda w: spared(w, bias), factor=-1).mistake == "sign"
    assert "no L2 term" in check(lambda w: 0).message


def test_the_arguments_follow_the_conventions():
    seen = []
    check_gradient(lambda w, X, y: seen.append((X, y)), labels="pm", bias="first")
    [(X, y)] = seen
    assert (X[:, 0] == 1).all() and set(y) == {-1, 1}


def test_two_mistakes_are_both_named():
    check = check_gradient(lambda w, X, y: X.T @ (y - sigmoid(X @ w)))
    assert "wrong sign" in check.message and "right up to a factor of n" in check.message


def test_a_wrong_exponent_is_explained_in_the_formula_for_these_labels():
    check = check_gradient(lambda w, X, y: -X.T @ (y * sigmoid(y * (X @ w))) / len(y), "pm")
    assert check.mistake == "sign" and "σ(−y·s)" in check.message


def test_an_unknown_mistake_shows_both_vectors():
    check = check_gradient(lambda w, X, y: [7, 8, 9])
    right = mean_gradient(check.problem.w, check.problem.X, check.problem.y)
    assert "no known mistake" in check.message and "[7, 8, 9]" in check.message
    assert f"{right[0]:.4g}, {right[1]:.4g}" in check.message


@pytest.mark.parametrize(
    ("gradient", "words"),
    [
        (lambda w, X, y: 1 / 0, "raised ZeroDivisionError"),
        (lambda w, X: w, "raised TypeError"),
        (lambda w, X, y: None, "return statement"),
        (lambda w, X, y: (0.5, w), "tuple that is not an array of numbers"),
        (lambda w, X, y: 0.5, "returned a single number"),
        (lambda w, X, y: X * (sigmoid(X @ w) - y)[:, None], "its shape is (3,)"),
    ],
)
def test_a_failure_is_reported_plainly(gradient, words):
    check = check_gradient(gradient)
    assert check.mistake == "unknown" and words in check.message and not check.runs


def test_the_runs_differ_only_in_their_gradient():
    right, yours = check_gradient(lambda w, X, y: -mean_gradient(w, X, y), bias="first").runs
    steps = [run.weights[1] - run.weights[0] for run in (right, yours)]
    assert steps[1] == pytest.approx(-steps[0])
    assert right.outcome == "converged" and (np.diff(yours.losses) > 0).all()


@pytest.mark.parametrize("bad", [{"labels": "±1"}, {"bias": 0}, {"l2": -1}, {"gradient": [1, 2]}])
def test_a_bad_argument_is_refused(bad):
    with pytest.raises(DataError):
        check_gradient(**{"gradient": mean_gradient} | bad)


@pytest.mark.parametrize(
    ("gradient", "l2", "said"),
    [
        (lambda *given: mean_gradient(*given) / 2, 0, "0.5 times the correct"),
        (lambda w, *data: w - 0.1 * mean_gradient(w, *data), 0, "a step at rate 0.1"),
        (lambda w, X, y: mean_gradient(w, X, y) + spared(w, "last") / len(y), 1, "is l2·w/n,"),
        (lambda w, X, y: mean_gradient(w, X, y) + 2 * spared(w, "last"), 1, "is 2·l2·w,"),
        (lambda w, X, y: mean_gradient(w, X, y) * len(y) / len(w), 0, "divided by 3 however"),
        (lambda w, X, y: mean_gradient(w, X, y)[:, None] + spared(w, "last"), 1, "square matrix"),
        (lambda w, X, y: mean_gradient(w, X, y) + spared(w, "first"), 1, 'bias="first"'),
        (lambda w, X, y: X.T @ ((1 - y) / expit(-X @ w) - y / expit(X @ w)) / len(y), 0, "to p"),
    ],
)
def test_other_differences_are_described(gradient, l2, said):
    assert said in check_gradient(gradient, l2=l2).diagnosis
