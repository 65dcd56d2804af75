"""Derived columns, row filters and encoding a test set, against pandas and statsmodels."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from logreg_core import DataError, Dataset, SeparationError, held_out, maximum_likelihood, read_text

RANDOM = np.random.RandomState(0)
FRAME = pd.DataFrame(
    {
        "x": RANDOM.uniform(1, 9, 80).round(2),
        "body mass": RANDOM.randint(40, 90, 80),
        "kind": RANDOM.choice(["a", "b", "c"], 80),
        "y": RANDOM.randint(0, 2, 80),
    }
)
TABLE, X, MASS, KIND = read_text(FRAME.to_csv(index=False)), FRAME.x, FRAME["body mass"], FRAME.kind


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("log(x) + exp(-x) * sqrt(abs(2 - X))", np.log(X) + np.exp(-X) * np.sqrt(abs(2 - X))),
        ("-x^2 / 2^-1", -(X**2) * 2),
        ("round(x * `body mass`)", (X * MASS).round()),
        ("x > median(x)", X.gt(X.median())),
        ("x - mean(x^2)", X - (X**2).mean()),
        ("(x > 3) + (kind == 'A')", X.gt(3).astype(int) + KIND.eq("a")),
        ("x < 3 or not x <= 7 and kind != 'b'", (X < 3) | ((X > 7) & (KIND != "b"))),
        ("kind in ('a', 'c')", KIND.isin(["a", "c"])),
        ("`body mass` not in (50, '60')", ~MASS.isin([50, 60])),
    ],
)
def test_a_derived_column(expression, expected):
    table = TABLE.with_column("new", expression)
    assert table.column("new").numbers == pytest.approx(expected.to_numpy(float))
    assert table.names == (*TABLE.names, "new")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("__import__('os').getcwd()", "no meaning|no function"),
        ("x.real", "no column 'x.real'"),
        ("x[0]", "no meaning"),
        ("sin(x)", "no function 'sin'"),
        ("kind + 1", "is text"),
        ("kind == a", "Text goes in 'quotes'"),
        ("kind = 'a'", "write =="),
        ("body mass > 1", "backticks"),
        ("1 < x < 5", "Join two comparisons"),
        ("x and y", "not a condition"),
        ("x in 3", "in brackets"),
        ("kind == 'a", "not closed"),
        ("log(-x)", "undefined in every row"),
        ("9^9^9^9", "undefined in every row"),
        ("", "missing at the end"),
        ("(" * 30 + "x" + ")" * 30, "20 deep"),
        ("x+" * 200 + "x", "300 characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(expression, cause):
    with pytest.raises(DataError, match=cause):
        TABLE.with_column("new", expression)


def test_a_row_that_lacks_a_value_has_none_and_is_reported():
    table = read_text("dose,age,y\n0,20,0\n1,,1\n2,999,0\n4,30,1\n8,50,0")
    table = table.with_column("d", "log(dose)").with_column(
        "old", "age > mean(age)", missing={"age": [999]}
    )
    assert table.column("old").cells == (0, "", "", 0, 1)
    assert "d has no value in 1 of the rows, the first on line 2." in table.notes
    assert [row.line for row in Dataset.from_table(table, ["d", "old"], "y").left_out] == [2, 3, 4]
    assert table.where("not age > 25").lines == (2,)


def test_a_filter_keeps_the_lines_and_needs_a_condition_that_some_row_meets():
    assert TABLE.where("x < 3").lines == tuple(FRAME.index[X < 3] + 2)
    for condition, cause in (("x", "not a condition"), ("kind == 'z'", "No row satisfies")):
        with pytest.raises(DataError, match=cause):
            TABLE.where(condition)


def test_a_test_set_has_the_training_sets_levels_and_classes():
    data = Dataset.from_table(
        TABLE, ["x", "kind"], "y", 0, reference={"kind": "b"}, interactions=[("x", "kind")]
    )
    test = data.encode(read_text("Y;KIND;other;X\n1;C;p;2,5\n1;B;q;3,5"))
    assert test.X.tolist() == [[2.5, 0, 1, 0, 2.5], [3.5, 0, 0, 0, 0]]
    assert (test.classes, test.index.tolist()) == (("1", "0"), [0, 0])
    for rows, cause in (("1,d,2", "line 3, kind is 'd'. No training row"), ("2,a,2", "y is '2'")):
        with pytest.raises(DataError, match=cause):
            data.encode(read_text(f"y,kind,x\n0,a,1.5\n{rows}"))
    with pytest.raises(DataError, match="other features"):
        held_out(data, test=Dataset.from_table(TABLE, ["x"], "y"))


@pytest.mark.parametrize("link", ["logit", "cloglog"])
@pytest.mark.parametrize(
    ("terms", "features", "products"),
    [
        ("x", ["x"], []),
        ("x + kind", ["x", "kind"], []),
        ("x * kind", ["x", "kind"], [("x", "kind")]),
    ],
)
def test_a_model_without_an_intercept(terms, features, products, link):
    data = Dataset.from_table(TABLE, features, "y", interactions=products, intercept=False)
    links = {"logit": sm.families.links.Logit, "cloglog": sm.families.links.CLogLog}
    family = sm.families.Binomial(links[link]())
    fit, theirs = (
        maximum_likelihood(data, link),
        smf.glm(f"y ~ {terms} - 1", FRAME, family=family).fit(method="newton"),
    )
    assert sorted(fit.weights[:-1]) == pytest.approx(sorted(theirs.params), abs=1e-6)
    assert sorted(fit.standard_errors[:-1]) == pytest.approx(sorted(theirs.bse), rel=1e-4)
    assert (fit.weights[-1], fit.aic, fit.null_df) == (0, pytest.approx(theirs.aic), 80)
    p = family.link.inverse(0)
    assert fit.null_deviance == pytest.approx(-2 * np.log(np.where(FRAME.y, p, 1 - p)).sum())
    assert "(Intercept)" not in fit.summary()


def test_without_an_intercept_only_a_boundary_through_the_origin_separates():
    table = read_text("x,y\n0,0\n1,0\n2,0\n3,1\n4,1")
    assert maximum_likelihood(Dataset.from_table(table, intercept=False)).weights[0] > 0
    with pytest.raises(SeparationError, match="quasi"):
        maximum_likelihood(Dataset.from_table(table.with_column("x", "x - 2"), intercept=False))


def test_the_grouped_rows_of_the_summary_are_statsmodels():
    text = "dose,dead,n\n1,0,10\n1,2,12\n2,0,0\n3,6,11\n4,9,9"
    fit = maximum_likelihood(Dataset.from_table(read_text(text), ["dose"], "dead", trials="n"))
    frame = pd.read_csv(io.StringIO(text)).query("n > 0")
    theirs = smf.glm("dead + I(n - dead) ~ dose", frame, family=sm.families.Binomial()).fit()
    lines = [" ".join(line.split()) for line in fit.summary().splitlines()]
    assert f"residual deviance, grouped {theirs.deviance:.3f} 2" in lines
    assert f"null deviance, grouped {theirs.null_deviance:.3f} 3" in lines
    assert f"AIC, grouped {theirs.aic:.3f}" in lines
    assert f"residual deviance, ungrouped {fit.deviance:.3f} 40" in lines
