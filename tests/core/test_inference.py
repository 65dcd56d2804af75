from decimal import Decimal, localcontext

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import roc_auc_score

from logreg_core import (
    CrossEntropy,
    DataError,
    Dataset,
    Objective,
    SeparationError,
    held_out,
    maximum_likelihood,
    optimum,
)
from logreg_core.features import Scaling
from tests.recipes import HARD_CASES, classic, overlap, three_classes

LINKS = ["logit", "probit", "cloglog"]


def close(expected, rel=1e-6):
    return pytest.approx(np.asarray(expected), rel=rel, abs=0)


def hard(name):
    case = next(c for c in HARD_CASES if c["name"] == name)
    return np.array(case["X"], dtype=float), np.array(case["y"])


def to_sixty_digits(X, y, start):
    """The logit weights and standard errors, by bare Newton steps in decimal arithmetic."""
    exact = np.vectorize(lambda x: Decimal(float(x)), otypes=[object])
    Z, w, size = exact(np.c_[X, np.ones(len(X))]), exact(start), len(start)
    with localcontext(prec=60):
        for _ in range(8):
            p = np.array([1 / (1 + min(-s, Decimal(9999)).exp()) for s in Z @ w])
            both = np.c_[(Z.T * (p * (1 - p))) @ Z, exact(np.eye(size))]
            for j in range(size):
                pivot = both[j] / both[j, j]
                both -= np.outer(both[:, j], pivot)
                both[j] = pivot
            w = w - both[:, size:] @ (Z.T @ (p - exact(y)))
    return w.astype(float), np.diag(both[:, size:]).astype(float) ** 0.5


def assert_exact(X, y):
    fit = maximum_likelihood(Dataset(X, y))
    weights, errors = to_sixty_digits(X, y, fit.weights)
    assert fit.weights == close(weights)
    assert fit.standard_errors == close(errors)


@pytest.mark.parametrize("case", [c for c in HARD_CASES if "at" not in c], ids=lambda c: c["name"])
def test_hard_cases(case):
    expect = dict(case["expect"])
    if "error" in expect:
        with pytest.raises(DataError, match="only one class"):
            maximum_likelihood(Dataset(case["X"], case["y"]))
    elif (kind := expect.pop("separation")) != "none":
        with pytest.raises(SeparationError, match=kind):
            maximum_likelihood(Dataset(case["X"], case["y"]), case["link"])
    else:
        fit = maximum_likelihood(Dataset(case["X"], case["y"]), case["link"])
        assert fit.probabilities == pytest.approx(np.array(expect.pop("probabilities")), abs=1e-6)
        for name, value in expect.items():
            assert getattr(fit, name) == close(value)


def shipped(name):
    table = getattr(sm.datasets, name).load_pandas()
    y = table.endog.to_numpy()
    return table.exog.to_numpy(), 1.0 * (y > 0) if name in ("fair", "randhie") else y


def assert_agrees(fit, theirs):
    assert fit.weights == close(theirs.params)
    assert fit.standard_errors == close(theirs.bse)
    assert fit.log_likelihood == close(theirs.llf)
    assert fit.probabilities == close(theirs.predict())
    assert fit.p_values == pytest.approx(theirs.pvalues, abs=1e-6)


@pytest.mark.parametrize("name", ["spector", "fair", "randhie"])
@pytest.mark.parametrize("link", LINKS)
def test_agrees_with_statsmodels(name, link):
    X, y = shipped(name)
    Z = sm.add_constant(X, prepend=False)
    if link == "cloglog":  # its Newton, unlike its default, uses the observed information
        model = sm.GLM(y, Z, sm.families.Binomial(sm.families.links.CLogLog()))
    else:
        model = {"logit": sm.Logit, "probit": sm.Probit}[link](y, Z)
    theirs, fit = model.fit(method="newton", disp=0), maximum_likelihood(Dataset(X, y), link)
    assert_agrees(fit, theirs)
    assert fit.intervals(0.9) == close(theirs.conf_int(0.1))
    if link == "logit":
        assert fit.odds_ratios == close(np.exp(theirs.params))
        assert fit.odds_ratio_intervals() == close(np.exp(theirs.conf_int()))
    else:
        assert np.isnan(fit.odds_ratios).all()


def test_seven_classes_agree_with_statsmodels():
    X, y = shipped("anes96")
    theirs = sm.MNLogit(y, sm.add_constant(X, prepend=False)).fit(disp=0)
    assert_agrees(maximum_likelihood(Dataset(X, y)), theirs)


def test_twenty_classes_agree_with_statsmodels():
    random = np.random.RandomState(0)
    X = random.randn(1500, 2)
    y = (X @ random.randn(2, 20) / 3 + random.gumbel(size=(1500, 20))).argmax(axis=1)
    theirs = sm.MNLogit(y, sm.add_constant(X, prepend=False)).fit(disp=0)
    assert_agrees(maximum_likelihood(Dataset(X, y)), theirs)


@pytest.mark.parametrize("far", [1e6, 1e9, 1e15, 1e40])
@pytest.mark.parametrize(
    ("link", "recipe"), [*((x, overlap) for x in LINKS), ("logit", three_classes)]
)
def test_a_far_point_on_its_own_side_changes_nothing(far, link, recipe):
    data, point = recipe(), [far, 0.3 * far]
    near = maximum_likelihood(data, link)
    fit = maximum_likelihood(Dataset([*data.X, point], [*data.y, 1]), link)
    assert fit.weights == close(near.weights)
    assert fit.standard_errors == close(near.standard_errors)


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9, 1e12])
@pytest.mark.parametrize("direction", [(1, 0), (1, 0.3)])
def test_a_far_point_on_the_wrong_side(far, direction):
    data = overlap()
    assert_exact(np.vstack([data.X, np.multiply(far, direction)]), np.append(data.y, 0))


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9])
@pytest.mark.parametrize(
    ("link", "recipe"), [*((x, overlap) for x in LINKS), ("logit", three_classes)]
)
def test_with_a_far_mistake_the_fit_does_not_depend_on_the_axes(far, link, recipe):
    data = recipe()
    X, y = np.vstack([data.X, [far, 0]]), np.append(data.y, 0)
    straight = maximum_likelihood(Dataset(X, y), link)
    turned = maximum_likelihood(Dataset(X @ [[1, 1], [-1, 1]], y), link)
    assert turned.probabilities == pytest.approx(straight.probabilities, abs=1e-6)


@pytest.mark.parametrize("size", [1e-4, 1e-6, 1e-8])
def test_a_tiny_overlap(size):
    X, y = hard("near_separation")
    X[4:6, 0] = 5 + size, 5 - size
    assert_exact(X, y)
    assert_exact(np.r_[X, X + 1e-7, [[-40], [-50], [-60]]], np.r_[y, y, 0, 0, 0])


@pytest.mark.parametrize("units", [(1e-9, 1e9), (1e200, 1e-200)])
@pytest.mark.parametrize("l2", [0, 0.1])
def test_units_change_only_the_units(units, l2):
    data = overlap()
    plain = maximum_likelihood(data, l2=l2)
    fit = maximum_likelihood(Dataset(data.X * units, data.y), l2=l2)
    assert fit.weights * (*units, 1) == close(plain.weights)
    np.testing.assert_allclose(fit.standard_errors * (*units, 1), plain.standard_errors, 1e-6)


def test_nanosecond_timestamps():
    X, y = hard("timestamp_feature")
    assert_exact(X * 1e9, y)


def test_constant_and_collinear_columns_are_named_and_cost_the_others_nothing():
    data, extra = overlap(), np.random.RandomState(0).randn(200)
    plain = maximum_likelihood(Dataset(np.c_[data.X, extra], data.y))
    X = np.c_[data.X, extra, 1.8 * extra + 32, np.full(200, 0.1)]
    fit = maximum_likelihood(Dataset(X, data.y, ["a", "b", "celsius", "fahrenheit", "same"]))
    assert (fit.collinear, fit.constant) == (("celsius", "fahrenheit"), ("same",))
    assert fit.aliased == ("fahrenheit",) and not fit.weights[3:5].any()
    assert fit.standard_errors[[0, 1, 2, 5]] == close(plain.standard_errors)
    assert np.isnan(fit.intervals()[3:5]).all()
    assert X @ fit.weights[:-1] + fit.weights[-1] == close(fit.scores(X)[:, 0])
    assert fit.probabilities == close(plain.probabilities)


def test_the_bias_keeps_its_error_when_the_collinearity_spares_it():
    X, y = hard("collinear_columns")
    fit, plain = maximum_likelihood(Dataset(X, y)), maximum_likelihood(Dataset(X[:, :2], y))
    assert fit.standard_errors[-1] == close(plain.standard_errors[-1])


def test_only_a_constant_feature_gives_the_base_rate():
    fit = maximum_likelihood(Dataset([[3]] * 4, [0, 1, 1, 1]))
    assert fit.weights == close([0, np.log(3)])


@pytest.mark.parametrize(
    ("name", "features"),
    [
        ("complete_separation", ("x1", "x2")),
        ("quasi_separation_dummy", ("x2",)),
        ("quasi_separation_oblique_ties", ("x1", "x2")),
        ("softmax_one_class_separable", ("x1",)),
    ],
)
def test_the_separating_features_are_named(name, features):
    with pytest.raises(SeparationError, match=f"{features[-1]}.*L2") as caught:
        maximum_likelihood(Dataset(*hard(name)))
    assert caught.value.features == features


def test_each_of_two_separating_dummies_is_named():
    data, rows = overlap(), np.arange(200)
    with pytest.raises(SeparationError) as caught:
        maximum_likelihood(Dataset(np.c_[rows < 3, data.X, rows > 197], data.y), "probit")
    assert (caught.value.kind, caught.value.features) == ("quasi", ("x1", "x4"))


@pytest.mark.parametrize("l2", [1e-4, 0.3])
@pytest.mark.parametrize(
    ("link", "recipe"), [*((x, classic) for x in LINKS), ("logit", three_classes)]
)
def test_the_penalty_is_the_playgrounds_on_standardised_features(l2, link, recipe):
    data = recipe()
    data = data.with_features(np.c_[data.X * [30, 0.1], data.X.sum(axis=1), np.ones(data.n)])
    scaled = data.with_features(Scaling.standardising(data.X)(data.X))
    objective = Objective(scaled, CrossEntropy(link), l2)
    expected = objective.loss.probability(objective.scores(optimum(objective))).squeeze()
    fit = maximum_likelihood(data, link, l2)
    assert fit.probabilities == pytest.approx(expected, abs=1e-7)
    assert fit.predict_probabilities(data.X[:5]) == pytest.approx(expected[:5], abs=1e-7)
    assert np.isnan(fit.standard_errors).all()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: maximum_likelihood(overlap(), "tobit"), "no link"),
        (lambda: maximum_likelihood(three_classes(), "probit"), "two classes"),
        (lambda: maximum_likelihood(overlap(), l2=-1), "penalty"),
        (lambda: maximum_likelihood(overlap().take(range(5))), "no rows"),
        (lambda: maximum_likelihood(Dataset([[0], [1], [2], [1e300]], [0, 1, 0, 1])), "Row 4"),
        (lambda: maximum_likelihood(Dataset(np.eye(60), range(60))), "limit"),
        (lambda: maximum_likelihood(overlap()).scores([[1, 2, 3]]), "2 features"),
        (lambda: maximum_likelihood(overlap()).intervals(95), "level"),
        (lambda: held_out(Dataset([[0], [1]], [0, 1])), "held out"),
        (lambda: held_out(overlap(), share=1), "share"),
    ],
)
def test_refusals_name_their_cause(attempt, cause):
    with pytest.raises(DataError, match=cause):
        attempt()


def test_held_out_figures_come_from_rows_that_the_fit_has_not_seen():
    data = overlap().take(range(40, 200))
    result = held_out(data, seed=3)
    training, test = data.take(result.training_rows), data.take(result.test_rows)
    assert sorted([*result.training_rows, *result.test_rows]) == list(range(160))
    assert np.bincount(test.index).tolist() == [25, 15]
    theirs = sm.Logit(training.y, sm.add_constant(training.X)).fit(disp=0)
    p = theirs.predict(sm.add_constant(test.X))
    assert (result.accuracy, result.baseline) == (((p > 0.5) == test.y).mean(), 25 / 40)
    assert result.roc[1].area == close(roc_auc_score(test.y, p))
    assert result.calibration[1].predicted @ result.calibration[1].counts == close(p.sum())
    assert np.array_equal(held_out(data, seed=3).test_rows, result.test_rows)
    assert not np.array_equal(held_out(data, seed=4).test_rows, result.test_rows)


def test_a_separable_training_part_gets_a_stated_penalty():
    result = held_out(classic())
    assert (result.l2, result.accuracy) == (1 / 30, 1)


def test_a_class_of_one_row_is_trained_on_and_not_tested():
    result = held_out(Dataset([[0], [1], [5], [6], [9]], list("aabbc")))
    assert 4 in result.training_rows
    assert list(result.roc) == ["a", "b"]
