"""From a table to the model that was meant, checked against statsmodels' formulas."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from logreg_core import DataError, Dataset, maximum_likelihood, read_text
from tests.core.made_tables import N, frame, table_of


def assert_same_fit(data, theirs):
    """Their intercept is first and their terms have another order, so both sides are sorted."""
    fit = maximum_likelihood(data)
    assert np.sort(fit.weights) == pytest.approx(np.sort(theirs.params), rel=1e-5, abs=1e-8)
    assert np.sort(fit.standard_errors) == pytest.approx(np.sort(theirs.bse), rel=1e-4)


def logit(formula, rows):
    return smf.logit(formula, rows).fit(disp=0)


def passengers():
    random = np.random.RandomState(1)
    tickets = random.randint(10_000, 400_000, N)
    return pd.DataFrame(
        {
            "PassengerId": np.arange(1, N + 1),
            "Survived": random.randint(2, size=N),
            "Pclass": random.randint(1, 4, N),
            "Name": [f"Family{i}, Mr. A" for i in range(N)],
            "Sex": random.choice(["male", "female"], N),
            "Age": np.where(random.rand(N) < 0.2, np.nan, random.randint(1, 70, N)),
            "Ticket": [f"PC {t}" if t % 4 == 0 else t for t in tickets],
            "Cabin": [f"C{i}" if i % 4 == 0 else "" for i in range(N)],
            "Embarked": random.choice(["S", "C", "Q"], N),
        }
    )


def test_the_usual_model_of_a_passenger_list():
    rows = passengers()
    table = table_of(rows)
    assert list(table.unsuitable) == ["PassengerId", "Name", "Ticket", "Cabin"]
    assert table.unsuitable["Cabin"] == "it is mostly blank (75%)"
    assert table.predictors[-2:] == ("Cabin", "Embarked") and "Name" not in table.predictors
    with pytest.raises(DataError, match="could be Survived or Sex"):
        Dataset.from_table(table)
    data = Dataset.from_table(table, label="Survived")
    assert data.feature_names == ("Pclass", "Sex[male]", "Age", "Embarked[Q]", "Embarked[S]")
    assert data.lines == tuple(rows.dropna().index + 2)
    assert_same_fit(data, logit("Survived ~ Pclass + Sex + Age + Embarked", rows))


def test_marked_categories_references_and_interactions():
    rows = passengers()
    data = table_of(rows).select(
        ["Pclass", "Sex", "Age"],
        "Survived",
        categorical=["pclass"],
        reference={"Pclass": 3, "sex": "MALE"},
        interactions=[("Pclass", "Sex"), ("Sex", "Age"), ("age", "sex")],
    )
    assert data.feature_names[:3] == ("Pclass[1]", "Pclass[2]", "Sex[female]")
    sex = "C(Sex, Treatment('male'))"
    assert_same_fit(data, logit(f"Survived ~ C(Pclass, Treatment(3)) * {sex} + {sex} * Age", rows))


def test_a_level_seen_only_in_dropped_rows_gets_no_dummy():
    table = read_text("x,g,y\n,a,0\n1,b,1\n2,c,0\n3,b,0\n4,c,1\n")
    assert table.levels("g") == ("a", "b", "c")
    assert table.select(["x", "g"], "y").feature_names == ("x", "g[c]")


def test_the_reference_class_of_softmax():
    rows = frame(choice=["bike", "bus", "car"])
    data = table_of(rows).select(reference={"choice": "car"})
    assert data.classes == ("car", "bike", "bus")
    codes = rows.choice.map({"car": 0, "bike": 1, "bus": 2})
    theirs = sm.MNLogit(codes, sm.add_constant(rows[["a", "b"]], prepend=False)).fit(disp=0)
    assert maximum_likelihood(data).weights == pytest.approx(theirs.params.to_numpy(), rel=1e-5)


DOSES = pd.DataFrame({"dose": [1, 2, 4, 8, 16], "dead": [0, 4, 9, 13, 20], "n": 20})
DOSES["alive"] = DOSES.n - DOSES.dead


@pytest.mark.parametrize("given", [{"trials": "n"}, {"trials": 20}, {"failures": "alive"}])
def test_events_out_of_trials(given):
    data = table_of(DOSES).select(["dose"], **given)
    assert (data.n, data.classes, len(set(data.lines))) == (100, ("not dead", "dead"), 5)
    theirs = smf.glm("dead + alive ~ dose", DOSES, family=sm.families.Binomial()).fit()
    assert_same_fit(data, theirs)
    p = theirs.fittedvalues
    each = DOSES.dead @ np.log(p) + DOSES.alive @ np.log(1 - p)
    assert maximum_likelihood(data).log_likelihood == pytest.approx(each)


def test_a_frequency_column():
    rows = DOSES.melt("dose", ["alive", "dead"], "fate", "Freq")
    data = table_of(rows).select(count="Freq")
    assert (data.n, data.feature_names, len(set(data.lines))) == (100, ("dose",), 8)
    assert_same_fit(
        data, smf.glm("dead + alive ~ dose", DOSES, family=sm.families.Binomial()).fit()
    )


def test_counts_are_not_taken_for_predictors_or_classes_by_default():
    with pytest.raises(DataError, match="'dead' seems to count events"):
        table_of(DOSES).select()
    with pytest.raises(DataError, match="'Freq' seems to say how many"):
        table_of(DOSES.melt("dose", ["alive", "dead"], "fate", "Freq")).select()


def test_groups_named_in_words_are_a_predictor():
    table = read_text("snoring,yes,no\nnever,20,900\nsometimes,30,500\nalways,25,150\n")
    assert table.select(failures="no").feature_names == ("snoring[never]", "snoring[sometimes]")


@pytest.mark.parametrize(
    ("missing", "lines"),
    [(["999"], [2, 3, 4]), ("999", [2, 3, 4]), ([999.0, "X"], [2, 3, 4, 5]), ({"A": [999]}, [2])],
)
def test_codes_for_missing_values(missing, lines):
    table = read_text("a,b,y\n999.0,1,0\n1,999,1\n2,2,999\n3,3,x\n4,4,0\n5,5,1\n6,6,1\n")
    data = table.select(["a", "b"], "y", missing=missing)
    assert [row.line for row in data.left_out] == lines
    assert data.left_out[0].reason == "a is 999.0, a code for a missing value"


def test_a_class_can_be_left_out():
    data = read_text("x,y\n1,no\n2,yes\n3,Absent\n4,no\n").select(["x"], "y", without=["absent"])
    assert data.classes == ("no", "yes")
    assert data.left_out == ((4, "y is 'Absent', a class that is left out"),)


def test_a_class_or_a_level_named_na_can_be_kept():
    table = table_of(frame(origin=["NA", "EU"], market=["NA", "EU", "AS"]))
    data = table.select(["a", "origin"], "market", keep=["NA"])
    assert (data.n, data.classes) == (N, ("AS", "EU", "NA"))
    assert data.feature_names == ("a", "origin[NA]")
    assert table.select(["a"], "market").classes == ("AS", "EU")


def test_numbers_as_classes_are_spelt_plainly():
    table = read_text("x,y\n1,1.000000e+00\n2,-1.000000e+00\n3,1.000000e+00\n4,2.0\n5,007\n")
    assert table.classes("y") == ("-1", "1", "2", "007")


def test_a_mostly_blank_column_is_blamed_for_the_one_class():
    rows = frame(passed=["no", "yes", "yes"])
    rows["resit"] = rows.a.where(rows.passed == "no")
    assert table_of(rows).select().n == N
    with pytest.raises(DataError, match=r"only one class.*'resit' is blank in \d+ of 200"):
        table_of(rows).select(["a", "resit"])


def test_a_table_with_no_labels_says_so():
    table = table_of(frame())
    assert (table.outcomes, table.suggested_label) == ((), None)
    with pytest.raises(DataError, match="No column holds labels"):
        Dataset.from_table(table)


@pytest.mark.parametrize(
    ("cell", "options", "cause"),
    [
        ("-1", {"count": "n"}, "line 3, n is -1, but a count"),
        ("2.5", {"trials": "n"}, "line 3, n is 2.5, but a count"),
        ("0", {"trials": "n"}, "line 3, y is 1, which is more than the 0 trials"),
        ("1e308", {"count": "n"}, "more than 2,000,000"),
        ("1999999", {"failures": "n"}, "more than 2,000,000"),
        ("1", {"trials": 2.5}, "whole number"),
        ("1", {"trials": float("nan")}, "whole number"),
        ("1", {"count": "n", "trials": 3}, "only one of"),
        ("1", {"count": "g"}, "not numeric"),
        ("1", {"count": "x"}, "cannot be a feature too"),
        ("1", {"count": "y"}, "is the label"),
        ("1", {"interactions": [("x", "n")]}, "two or more of the features"),
        ("1", {"interactions": [("x", "x")]}, "two or more of the features"),
        ("1", {"reference": {"y": "7"}}, "no class '7'"),
        ("1", {"reference": {"x": "1"}}, "'x' is not a category"),
        ("1", {"categorical": ["z"]}, "no column 'z'"),
        ("1", {"without": ["7"]}, "no class '7'"),
        ("1", {"without": ["1"]}, "only one class"),
    ],
)
def test_bad_choices_are_refused_by_cause(cell, options, cause):
    table = read_text(f"x,g,n,y\n1,a,3,0\n2,b,{cell},1\n3,a,4,0\n4,b,5,1\n")
    with pytest.raises(DataError, match=cause):
        table.select(["x"], "y", **options)


def test_too_large_a_design_is_refused():
    rows = frame(y=[0, 1]).assign(n=9000, g=np.arange(N) % 50, h=np.arange(N) // 4)
    table, marked = table_of(rows.assign(k=np.arange(N) % 51)), {"categorical": ["g", "h", "k"]}
    with pytest.raises(DataError, match="a category may have up to 50"):
        table.select(["k"], "y", **marked)
    with pytest.raises(DataError, match="make 2,499 features"):
        table.select(["g", "h"], "y", interactions=[("g", "h")], **marked)
    with pytest.raises(DataError, match="1,800,000 rows of 49 features"):
        table.select(["g"], "y", count="n", **marked)


def test_a_dataframe_keeps_its_column_names():
    rows = frame(y=[0, 1])
    assert Dataset(rows[["a", "b"]], rows.y).feature_names == ("a", "b")
    assert Dataset(rows[["a", "b"]], rows.y, rows.columns[1:]).feature_names == ("b", "y")
    assert Dataset(pd.DataFrame(rows.to_numpy()), rows.y).feature_names == ("x1", "x2", "x3")
