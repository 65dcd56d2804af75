import numpy as np
import pytest
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from logreg_core import Blob, DataError, Dataset, Source
from logreg_core.generative import lda, naive_bayes, qda

SOURCE = Source(
    (Blob(0, 30, (-1, 0), 2, correlation=0.6), Blob(1, 50, (1, 0)), Blob(2, 20, (0, 2)))
)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lda, LinearDiscriminantAnalysis()),
        (qda, QuadraticDiscriminantAnalysis()),
        (naive_bayes, GaussianNB(var_smoothing=0)),
    ],
)
def test_posteriors_agree_with_scikit_learn(ours, theirs):
    data, X = SOURCE.draw(0), SOURCE.draw(1).X
    expected = theirs.fit(data.X, data.y).predict_proba(X)
    assert np.exp(ours(data).log_posteriors(X)) == pytest.approx(expected, abs=1e-9)


def test_a_models_samples_fit_back_to_it():
    model = qda(SOURCE.draw(0))
    again = qda(model.draw(100_000, seed=0))
    assert again.priors == pytest.approx(model.priors, abs=0.01)
    assert again.means == pytest.approx(model.means, abs=0.03)
    assert again.covariances == pytest.approx(model.covariances, abs=0.1)


def test_the_bayes_error_of_two_unit_gaussians():
    source = Source((Blob(1, 1, (1, 1)), Blob(0, 1, (-1, -1))))
    assert source.bayes_error() == pytest.approx(norm.cdf(-np.sqrt(2)), abs=0.001)


@pytest.mark.parametrize(
    ("fit", "y", "cause"),
    [
        (qda, [0, 0, 1, 1, 1], "3 points"),
        (naive_bayes, [0, 1, 1, 1, 1], "has 1"),
        (lda, [0, 0, 1, 1, 1], "one line"),
    ],
)
def test_too_little_for_a_covariance_is_refused(fit, y, cause):
    with pytest.raises(DataError, match=cause):
        fit(Dataset(np.outer(range(5), [1, 2]), y))
