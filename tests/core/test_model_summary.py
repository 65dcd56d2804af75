"""The figures of a course's table, against statsmodels and its own coding of formulas."""

import copy
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.stats import chi2
from sklearn.metrics import confusion_matrix
from statsmodels.stats.outliers_influence import variance_inflation_factor

from logreg_core import DataError, Dataset, SeparationError, held_out, maximum_likelihood
from logreg_core.checkpoints import observer
from logreg_core.errors import CancelledError
from logreg_core.exact.summary import coefficient_rows, formatted, likelihood_ratio_rows, model_rows
from logreg_core.features import Design, Predictor
from logreg_core.numerics.special import chi_squared_tail

LINKS = {
    "logit": sm.families.links.Logit,
    "probit": sm.families.links.Probit,
    "cloglog": sm.families.links.CLogLog,
}
MODELS = [*LINKS, "softmax"]
FORMULA = "age + dose + sex + town + age:town + sex:town"


def people(n=600):
    random = np.random.RandomState(0)
    rows = pd.DataFrame(
        {
            "age": random.uniform(20, 70, n),
            "sex": random.choice(["f", "m"], n),
            "town": random.choice(["Ayr", "Bath", "Cork"], n),
        }
    )
    rows["dose"] = rows.age / 20 + random.randn(n)
    score = 0.03 * (rows.age - 45) * (rows.town == "Bath") + (rows.sex == "m") - 0.3 * rows.dose
    rows["y"] = 1 * (score + random.logistic(size=n) > 0)
    rows["grade"] = np.digitize(score + random.logistic(size=n), [-1, 0.5])
    return rows


def dataset(rows, formula, label="y"):
    terms = [tuple(term.split(":")) for term in formula.split(" + ")]
    predictors = tuple(
        Predictor(name, () if rows[name].dtype.kind in "fi" else tuple(sorted(set(rows[name]))))
        for name, *others in terms
        if not others
    )
    design = Design(predictors, tuple(term for term in terms if term[1:]))
    return Dataset(design.matrix(rows), rows[label], design.feature_names, design=design)


def fitted(rows, formula, **options):
    return maximum_likelihood(dataset(rows, formula), **options)


def ours(model):
    if model == "softmax":
        return maximum_likelihood(dataset(people(), FORMULA, "grade"))
    return fitted(people(), FORMULA, link=model)


@cache
def theirs(model, formula=FORMULA):
    if model == "softmax":
        return smf.mnlogit(f"grade ~ {formula}", people()).fit(disp=0)
    family = sm.families.Binomial(LINKS[model]())
    return smf.glm(f"y ~ {formula}", people(), family=family).fit(method="newton", disp=0)


@pytest.mark.parametrize("model", MODELS)
def test_the_whole_model(model):
    fit, full, null = ours(model), theirs(model), theirs(model, "1")
    assert (fit.deviance, fit.null_deviance) == pytest.approx((-2 * full.llf, -2 * null.llf))
    assert (fit.residual_df, fit.null_df) == (full.df_resid, null.df_resid)
    assert (fit.aic, fit.mcfadden) == pytest.approx((full.aic, 1 - full.llf / null.llf))
    gain = 2 * (full.llf - null.llf)
    expected = gain, full.df_model, chi2.sf(gain, full.df_model)
    assert fit.overall_test[1:] == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("model", MODELS)
def test_each_weight(model):
    fit, full = ours(model), theirs(model)
    names = [name.replace("[", "[T.").replace(" × ", ":") for name in fit.feature_names]
    order = [full.model.exog_names.index(name) for name in [*names, "Intercept"]]
    assert fit.z_values == pytest.approx(np.asarray(full.tvalues)[order])
    header, *rows = coefficient_rows(fit)
    table = pd.DataFrame(rows, columns=header)
    for name, values in {
        "estimate": full.params,
        "z": full.tvalues,
        "p-value": full.pvalues,
    }.items():
        assert table[name].tolist() == pytest.approx(np.asarray(values)[order].T.ravel())
    assert ("odds ratio" in header) == (model in ("logit", "softmax"))


@pytest.mark.parametrize("model", MODELS)
def test_a_term_is_tested_without_the_interactions_it_is_in(model):
    models = {
        "age": ("dose + sex * town", "age"),
        "dose": ("age * town + sex * town", "dose"),
        "sex": ("dose + age * town", "sex"),
        "town": ("age + dose + sex", "town"),
        "age × town": ("age + dose + sex * town", "age:town"),
        "sex × town": ("sex + dose + age * town", "sex:town"),
    }
    tests = ours(model).term_tests
    assert [test.term for test in tests] == list(models)
    for test, (rest, term) in zip(tests, models.values(), strict=True):
        small, large = theirs(model, rest), theirs(model, f"{rest} + {term}")
        gain, df = 2 * (large.llf - small.llf), large.df_model - small.df_model
        assert test[1:] == pytest.approx((gain, df, chi2.sf(gain, df)), rel=1e-6, abs=0)


def test_the_likelihood_ratio_sees_what_wald_misses():
    x = np.arange(40.0)
    y = 1 * ((x > 20) | (x == 19))
    fit, full = maximum_likelihood(Dataset(x[:, None], y)), sm.Logit(y, np.c_[x, x**0]).fit(disp=0)
    assert fit.p_values[0] > 0.1
    assert fit.term_tests[0].p == pytest.approx(full.llr_pvalue, rel=1e-6, abs=0)


@pytest.mark.parametrize("df", [1, 2, 3, 4, 7, 50, 1999])
def test_the_tail_of_chi_squared(df):
    x = np.r_[0, np.logspace(-12, 3.1, 60), df, 1.5 * df]
    assert [chi_squared_tail(each, df) for each in x] == pytest.approx(
        chi2.sf(x, df), rel=1e-10, abs=0
    )


def test_degrees_of_freedom_count_only_what_the_rows_determine():
    rows = people().assign(months=lambda r: 12 * r.age, same=3.0)
    rows["in_bath"] = 1.0 * (rows.town == "Bath")
    fit = fitted(rows, "age + months + same + in_bath + town + sex")
    plain = theirs("logit", "age + town + sex")
    assert (fit.collinear, fit.constant) == (("age", "months", "in_bath", "town"), ("same",))
    assert (fit.aic, fit.residual_df) == pytest.approx((plain.aic, plain.df_resid))
    assert [test.df for test in fit.term_tests] == [0, 0, 0, 0, 1, 1]
    assert np.isnan(fit.term_tests[0].p)
    assert fit.nearly_collinear == ()
    sex = variance_inflation_factor(plain.model.exog, plain.model.exog_names.index("sex[T.m]"))
    assert fit.inflation == pytest.approx(dict.fromkeys(fit.collinear, np.inf) | {"sex": sex})


def test_a_model_of_constants_has_a_summary():
    fit = maximum_likelihood(Dataset([[2, 5]] * 4, [0, 1, 1, 1]))
    assert (fit.inflation, fit.overall_test.df) == ({}, 0)
    assert "Constant, so given no weight: x1, x2." in fit.summary()


def test_a_penalised_fit_has_no_tests():
    fit = fitted(people(), FORMULA, l2=0.1)
    assert fit.term_tests == ()
    assert np.isnan([fit.aic, fit.overall_test.p]).all()
    assert np.isnan(fit.probability_band(fit.data.X)).all()
    assert not re.search("AIC|p-value|χ²", fit.summary())


def test_a_budget_stops_the_refits_and_they_can_be_asked_for_again():
    def refuse(work):
        if work:
            raise CancelledError

    fit = ours("logit")
    token = observer.set(refuse)
    try:
        assert model_rows(fit) and coefficient_rows(fit)
        with pytest.raises(CancelledError):
            likelihood_ratio_rows(fit)
    finally:
        observer.reset(token)
    assert len(fit.term_tests) == 6


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("level", [0.5, 0.95])
def test_the_band(link, level):
    fit, new = ours(link), people(20)
    band = fit.probability_band(fit.data.design.matrix(new), level)
    expected = theirs(link).get_prediction(new).conf_int(alpha=1 - level)
    assert np.transpose(band) == pytest.approx(expected)


def test_collinear_features_have_a_band_where_they_agree():
    fit = fitted(people().assign(months=lambda r: 12 * r.age + 6, same=0.1), "age + months + same")
    band = np.transpose(fit.probability_band([[90, 1086, 0.1], [90, 500, 0.1], [90, 1086, 0.2]]))
    expected = theirs("logit", "age").get_prediction(pd.DataFrame({"age": [90]})).conf_int()
    assert band[:1] == pytest.approx(expected)
    assert np.isnan(band[1:]).all()


def test_inflation_of_numbers_and_of_categories():
    rows = people().assign(age=lambda r: r.age + 30 * (r.town == "Cork"))
    fit = fitted(rows, "age + dose + town")
    X, inflation = fit.data.X, fit.inflation
    for j, name in enumerate(["age", "dose"]):
        assert inflation[name] == pytest.approx(
            variance_inflation_factor(sm.add_constant(X), j + 1)
        )
    R, det = np.corrcoef(X.T), np.linalg.det
    assert inflation["town"] == pytest.approx(det(R[:2, :2]) * det(R[2:, 2:]) / det(R))
    assert fit.nearly_collinear == ()


def test_a_rounded_copy_is_nearly_collinear():
    rows = people().assign(decades=lambda r: (r.age / 10).round(2))
    rows["rain"] = rows.town.map({"Ayr": 900, "Bath": 800, "Cork": 1200}) + rows.index % 7
    fit = fitted(rows, "age + decades + dose + rain + sex + town")
    assert (fit.nearly_collinear, fit.collinear) == (("age", "decades", "rain", "town"), ())
    assert "mislead: age, decades, rain, town." in fit.summary()


def test_neither_an_origin_nor_a_rare_reference_level_inflates_a_term():
    rows, formula = people(), f"{FORMULA} + age:dose"
    moved = fitted(rows.assign(age=rows.age + 2000, dose=rows.dose * 1e-9), formula)
    assert moved.inflation == pytest.approx(fitted(rows, formula).inflation)
    assert moved.nearly_collinear == ()
    rows.loc[rows.groupby("y").head(1).index, "town"] = "Aberdeen"
    assert fitted(rows, "age + town").nearly_collinear == ()


@pytest.mark.parametrize("town", ["Ayr", "Cork"])
@pytest.mark.parametrize("formula", ["age + sex + town", FORMULA])
def test_a_level_with_no_events_is_named(town, formula):
    rows = people()
    rows.loc[rows.town == town, "y"] = 0
    with pytest.raises(SeparationError, match=f"where town is {town} has the outcome 1") as caught:
        fitted(rows, formula)
    assert (caught.value.kind, caught.value.features[0]) == ("quasi", "town")
    assert all("town" in name for name in caught.value.features)


@pytest.mark.parametrize(("sex", "town"), [("f", "Ayr"), ("m", "Ayr"), ("m", "Cork")])
def test_a_cell_with_no_events_is_blamed_on_the_interaction(sex, town):
    rows = people()
    rows.loc[(rows.sex == sex) & (rows.town == town), "y"] = 0
    with pytest.raises(SeparationError, match=f"sex is {sex} and town is {town} has") as caught:
        fitted(rows, FORMULA)
    assert caught.value.features == ("sex × town",)


@pytest.mark.parametrize("rare", ["Aberdeen", "York"])
def test_a_level_may_be_absent_from_the_training_rows(rare):
    rows = people()
    plain = held_out(dataset(rows, "age + town"))
    rows.loc[plain.test_rows[0], "town"] = rare
    result = held_out(dataset(rows, "age + town"))
    assert result.l2 == 0
    assert np.abs(result.confusion - plain.confusion).sum() <= 2


@pytest.mark.parametrize("threshold", [0, 0.3, 0.5, 0.6, 1])
def test_the_confusion_at_a_threshold(threshold):
    rows = people()
    result = held_out(dataset(rows, FORMULA))
    training, test = rows.iloc[result.training_rows], rows.iloc[result.test_rows]
    p = smf.logit(f"y ~ {FORMULA}", training).fit(disp=0).predict(test)
    assert np.array_equal(result.confusion_at(threshold), confusion_matrix(test.y, p >= threshold))


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ours("softmax").probability_band([[0] * 9]), "two classes"),
        (lambda: ours("logit").probability_band([[0] * 9], 95), "level"),
        (lambda: ours("logit").probability_band([[0]]), "9 features"),
        (lambda: held_out(ours("softmax").data).confusion_at(0.5), "two classes"),
        (lambda: held_out(ours("logit").data).confusion_at(np.nan), "between 0 and 1"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(DataError, match=message):
        attempt()


@pytest.mark.parametrize(
    ("column", "value", "text"),
    [
        ("odds ratio", 1.00005665, "1.0000567"),
        ("OR CI low", 1 - 2.5e-9, "0.99999999750"),
        ("OR CI high", np.inf, "> 1e+300"),
        ("odds ratio", 0.0, "< 1e-300"),
        ("p-value", 1.2351e-12, "1.24e-12"),
        ("p-value", 0.0, "< 1e-300"),
        ("p-value", np.nan, "none"),
        ("estimate", 0.00639912, "0.006399"),
        ("value", 138.62944, "138.629"),
        ("df", 97, "97"),
    ],
)
def test_spelling(column, value, text):
    assert formatted([[column], [value]]) == [[column], [text]]


def test_the_text_and_the_html_hold_the_same_cells_and_names_stay_text():
    rows, name = people(), "<b>age</b> & co"
    labels = np.where(rows.y, "<ill>", "well")
    fit = maximum_likelihood(Dataset(rows[["age"]], labels, [name], classes=["well", "<ill>"]))
    summary = copy.deepcopy(fit.summary())
    assert repr(summary) == str(summary) == summary
    assert "The positive class is <ill>" in summary
    assert f"{theirs('logit', 'age').aic:.3f}" in summary
    page = ElementTree.fromstring(f"<div>{summary._repr_html_()}</div>")
    tables = [
        formatted(rows(fit)) for rows in (coefficient_rows, likelihood_ratio_rows, model_rows)
    ]
    lines = [re.split("  +", line) for line in summary.splitlines()]
    for element, table in zip(page.iter("table"), tables, strict=True):
        assert [[cell.text or "" for cell in row] for row in element.iter("tr")] == table
        assert all(list(filter(None, row)) in lines for row in table)
    assert len(set(map(len, summary.split("\n\n")[1].splitlines()))) == 1
