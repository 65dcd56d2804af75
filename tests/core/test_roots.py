import numpy as np
import pytest

from logreg_core import Dataset, maximum_likelihood
from logreg_core.exact import roots


def correlations(size, flattest):
    axes = np.linalg.qr(np.random.RandomState(0).randn(size, size))[0]
    H = axes * np.geomspace(flattest, 1, size) @ axes.T
    return H / np.sqrt(np.outer(np.diag(H), np.diag(H)))


@pytest.mark.parametrize("size", [20, 601])
@pytest.mark.parametrize("flattest", [1e-2, 1e-7])
def test_the_root_and_the_conditioning_match_eigenvalues(size, flattest):
    H = correlations(size, flattest)
    R, conditioning = roots.inverse_root(H)
    np.testing.assert_allclose(R.T @ H @ R, np.eye(size), atol=1e-8)
    assert conditioning == pytest.approx(1 / np.linalg.cond(H), rel=0.2)
    assert roots.is_flat(H, 2 * conditioning) and not roots.is_flat(H, conditioning / 2)


def test_a_large_singular_hessian_has_a_finite_root_and_is_called_flat():
    R, conditioning = roots.inverse_root(np.ones((300, 300)))
    assert np.isfinite(R).all() and conditioning < 1e-12


def test_a_tall_matrix_is_reduced_in_pieces():
    A = np.random.RandomState(0).randn(50_000, 50)
    R = roots.triangular_root(A)
    np.testing.assert_allclose(R.T @ R, A.T @ A, atol=1e-8)


@pytest.mark.parametrize("l2", [0, 0.01])
def test_many_weights_get_the_fit_that_eigenvalues_give(monkeypatch, l2):
    random = np.random.RandomState(0)
    data = Dataset(random.randn(1500, 20), random.randint(15, size=1500))
    quick = maximum_likelihood(data, l2=l2)
    monkeypatch.setattr(roots, "SMALL", 10_000)
    slow = maximum_likelihood(data, l2=l2)
    np.testing.assert_allclose(quick.weights, slow.weights, atol=1e-12)
    np.testing.assert_allclose(quick.standard_errors, slow.standard_errors, rtol=1e-10)
