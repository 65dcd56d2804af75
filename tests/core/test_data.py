import numpy as np
import pytest
from scipy.stats import multivariate_normal

from logreg_core import Blob, DataError, Dataset, Source
from logreg_core.features import Scaling, polynomial
from logreg_core.synthetic.shapes import SHAPES, ShapeParameters
from tests.recipes import overlap


def test_the_first_point_of_the_overlapping_data():
    assert overlap().X[0].tolist() == [2.6243453636632417, 0.3882435863499246]


def test_extra_points_move_no_others():
    assert np.array_equal(overlap(extra=[Blob(1, 30, (12, 2), 0.5)]).X[:200], overlap().X)


def test_spread_correlation_balance_and_noise():
    source = Source((Blob(1, 1000, (9, 0), 2, correlation=0.7), Blob(0, 4000, (-9, 0))), 0.1)
    data = source.draw(0)
    assert np.cov(data.X[:1000].T) == pytest.approx(np.array([[4, 2.8], [2.8, 4]]), abs=0.4)
    assert data.y[1000:].mean() == pytest.approx(0.1, abs=0.02)
    assert (source.held_out(0).X[:, 0] > 0).mean() == 0.2


def test_a_blobs_density_is_the_gaussians():
    X, covariance = overlap().X, 4 * np.array([[1, -0.6], [-0.6, 1]])
    expected = multivariate_normal([1, 2], covariance).logpdf(X)
    assert Blob(0, 1, (1, 2), 2, correlation=-0.6).log_density(X) == pytest.approx(expected)


def test_a_rings_density_sums_to_one():
    axis = np.linspace(-5, 5, 501)
    X = np.stack(np.meshgrid(axis, axis), -1).reshape(-1, 2)
    mass = np.exp(Blob(0, 1, (0, 0), 0.3, radius=2.2).log_density(X)).sum() * 0.02**2
    assert mass == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_true_posterior_predicts_its_own_accuracy(shape):
    source = Source(tuple(SHAPES[shape].blobs(ShapeParameters(spread=1.5))), label_noise=0.1)
    data = source.held_out(0)
    posterior = source.posterior(data.X)
    accuracy = (posterior.argmax(axis=1) == data.index).mean()
    assert accuracy == pytest.approx(posterior.max(axis=1).mean(), abs=0.025)


def test_weights_return_to_the_original_units():
    X, w = overlap().X * [20, 0.1] + 5, np.array([1.0, -2.0, 0.5])
    scaling = Scaling.standardising(X)
    original = scaling.original_weights(w)
    assert X @ original[:2] + original[2] == pytest.approx(scaling(X) @ w[:2] + w[2])


def test_polynomial_features():
    assert polynomial(np.array([[2.0, 3.0]]), 2).tolist() == [[2, 3, 4, 6, 9]]


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1], [2]], [1, 1], "only one class"),
        ([[1], [np.nan]], [0, 1], "row 2"),
        ([[1], [2]], [0, np.nan], "missing"),
        ([[1], [2]], [0, 1, 1], "2 points"),
        ([["a"], ["b"]], [0, 1], "numbers"),
        ([1, 2], [0, 1], "a row a point"),
    ],
)
def test_bad_data_is_refused_by_name(X, y, cause):
    with pytest.raises(DataError, match=cause):
        Dataset(X, y)


def test_too_many_points_are_refused():
    with pytest.raises(DataError, match="5,000"):
        Source((Blob(1, 10**9, (0, 0)), Blob(0, 1, (0, 0)))).draw(0)
