import subprocess
import sys

import numpy as np
import pytest
from scipy import special as reference

from logreg_core.numerics import special

SIZES = np.r_[0, np.logspace(-300, 150, 901), np.linspace(0, 37, 7401)]
#: exp(−z²/2) magnifies the rounding of z², in the reference too.
TOLERANCE = 4e-15 * (1 + np.minimum(SIZES, 40) ** 2 / 8)


def test_mills_ratio_to_the_last_digits():
    z = np.r_[SIZES, 1e200, 1e300]
    expected = np.sqrt(np.pi / 2) * reference.erfcx(z / np.sqrt(2))
    np.testing.assert_allclose(special.mills_ratio(z), expected, rtol=3e-15)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (special.normal_cdf, reference.ndtr),
        (special.log_normal_cdf, reference.log_ndtr),
        (special.log_normal_cdf_slope, lambda z: (2 / np.pi) ** 0.5 / reference.erfcx(-z / 2**0.5)),
        (special.log_sigmoid, reference.log_expit),
        (special.exprel, reference.exprel),
    ],
)
def test_far_into_both_tails(ours, theirs, side):
    found, expected = ours(side * SIZES), theirs(side * SIZES)
    assert np.isclose(found, expected, rtol=TOLERANCE, atol=0).all()


@pytest.mark.parametrize("scale", [1, 1e3, 1e300])
def test_softmax_of_any_scores(scale):
    s = scale * np.random.RandomState(0).randn(3, 50, 6)
    np.testing.assert_allclose(special.softmax(s), reference.softmax(s, axis=-1), rtol=1e-14)
    np.testing.assert_allclose(special.log_softmax(s), reference.log_softmax(s, -1), rtol=1e-14)


def test_the_core_trains_and_fits_without_scipy():
    code = """
import sys
sys.modules["scipy"] = None
from logreg_core import *
source = Source((Blob(0, 50, (0, 0)), Blob(1, 50, (1, 0))))
data = source.draw(1)
for link in ("logit", "probit", "cloglog"):
    assert train(Objective(data, CrossEntropy(link)), Newton(), 9).outcome == "converged"
    fit = maximum_likelihood(data, link)
    assert fit.p_values[0] < 0.01 < fit.intervals()[0, 0]
assert source.bayes_error() < 0.4 and lda(data).predict(data.X).any()"""
    subprocess.run([sys.executable, "-c", code], check=True)
