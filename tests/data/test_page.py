"""From a course's own file to its textbook's table, through the page alone."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from logreg_ui.app.downloads import download
from logreg_ui.data.requests import LoadFile
from logreg_ui.requests.interface import Undo
from logreg_ui.requests.navigation import Go
from logreg_ui.scene.charts import Chart
from logreg_ui.screen.blocks import Button, Control
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor
from tests.data.pages import TABLES, cells, coefficients, fitted, loaded, log_likelihood


def estimates(visitor):
    return coefficients(visitor).estimate


def theirs(formula, name):
    return smf.logit(formula, pd.read_csv(TABLES / name)).fit(disp=False)


@pytest.mark.parametrize(
    ("name", "answers", "expected"),
    [
        ("id_column.csv", [], -62.50354),
        ("label_guess.csv", ["Make `Survived` the outcome"], -78.12484),
        ("label_typo.csv", ["Make `Purchased` the outcome", "Leave those rows out"], -51.24832),
        ("frequency_column.csv", ["Use it as the frequency"], -273.29429),
        ("events_trials.csv", ["Out of `trials`"], -36.71019),
        ("missing_code.csv", ["Treat `999` as missing"], -85.92414),
        ("missing_code.csv", [], -103.0528),
    ],
)
def test_nothing_is_fitted_until_fit_is_pressed(name, answers, expected):
    visitor = loaded(name)
    for answer in [*answers, "Fit"]:
        assert log_likelihood(visitor) is None
        visitor.press(answer).reload()
    assert log_likelihood(visitor) == pytest.approx(expected, abs=1e-3)


def test_a_doubtful_point_is_asked_about_with_both_readings():
    visitor = loaded("thousands_point.txt")
    decimal, thousands = (b.label for b in visitor.blocks(Button) if b.label.startswith("`1."))
    assert ("is a decimal" in decimal, log_likelihood(visitor)) == (True, None)
    assert estimates(visitor.press(thousands, "Fit"))["Miete"] == pytest.approx(0.006399, abs=1e-6)


def test_the_former_outcome_becomes_a_predictor():
    visitor = (
        loaded("label_guess.csv")
        .press("Make `Sex` the outcome")
        .enter("Role of `Survived`", "label")
    )
    assert visitor.state.tables.selection.features == ("Sex", "fare", "deck")


@pytest.mark.parametrize(
    ("name", "event"), [("positive_class.csv", "case"), ("plus_minus.csv", "+")]
)
def test_the_event_is_positive_and_is_said(name, event):
    assert f"is `{event}`, rather than" in fitted(name).words


def test_a_class_named_na_can_be_kept():
    assert (
        "NA"
        in loaded("class_named_na.csv")
        .press("Keep `NA` as a level")
        .state.tables.selection.dataset.classes
    )


def test_what_is_left_out_is_said():
    assert "Ignored, because it numbers the rows" in loaded("id_column.csv").words


def test_codes_as_categories_with_a_reference_and_an_interaction():
    visitor = fitted("coded_category.csv").enter("Interactions", True)
    visitor.enter("Type of `campus`", "category").enter("Reference for `campus`", "3")
    assert log_likelihood(visitor) == pytest.approx(-104.413725, abs=1e-3)
    visitor.enter("Products of two predictors", ["score × campus"])
    fit = theirs("hired ~ score * C(campus, Treatment(3))", "coded_category.csv")
    assert sorted(estimates(visitor)) == pytest.approx(sorted(fit.params))
    visitor.enter("Products of two predictors", []).enter("Type of `campus`", "number")
    assert log_likelihood(visitor) == pytest.approx(-129.28275, abs=1e-3)
    visitor.enter("Products of two predictors", ["score × campus"])
    assert visitor.enter("Role of `score`", "ignored").state.tables.selection.interactions == ()


def test_softmax_takes_the_reference_class_that_is_chosen():
    visitor = fitted("softmax_reference.csv")
    assert "reference class, `car`" in visitor.enter("Reference for `choice`", "car").words


@pytest.mark.parametrize(("name", "twin"), [("collinear", "minutes"), ("nearly_collinear", "days")])
def test_a_button_drops_a_collinear_column(name, twin):
    visitor, warning = (
        fitted(f"{name}.csv"),
        "(aliased)" if name == "collinear" else "Nearly collinear",
    )
    assert warning in visitor.words
    assert warning not in visitor.press(f"Drop `{twin}`").words


def test_the_tables_hold_what_a_course_expects():
    shown = {row[0]: row[1:] for row in cells(fitted("model_summary.csv"))}
    assert (shown["null deviance"][0], shown["AIC"][0]) == ("138.629", "120.387")
    [test] = [row for row in cells(fitted("wald.csv")) if row[0] == "level" and len(row) == 4]
    assert float(test[3]) == pytest.approx(theirs("alarm ~ level", "wald.csv").llr_pvalue, rel=0.01)
    assert any("1.0000567" in row for row in cells(fitted("rounded_odds.csv")))


def test_the_curve_its_band_and_a_typed_row_are_statsmodels():
    visitor = fitted("label_guess.csv", Survived="label").enter("`fare`", 12.5)
    visitor.enter("`deck`", 2).enter("`Sex`", "male")
    fit = theirs("Survived ~ Sex + fare + deck", "label_guess.csv")

    def predicted(fare):
        row = pd.DataFrame({"fare": np.atleast_1d(fare), "deck": 2, "Sex": "male"})
        return fit.get_prediction(row).summary_frame()[["predicted", "ci_lower", "ci_upper"]]

    p, low, high = (f"{x:.3g}" for x in predicted(12.5).iloc[0])
    assert f"**{p}** (95% CI {low} to {high})" in visitor.words
    [men] = [c for c in visitor.blocks(Chart)[0].curves if c.name == "Sex: male"]
    assert np.c_[men.y, *men.band] == pytest.approx(predicted(men.x).to_numpy())


def test_confounding_shows_as_a_sign_that_flips():
    visitor = Visitor("data").press("Berkeley admissions")
    assert "**The sign flips** for `gender[male]`" in visitor.words
    assert ["gender[male]", "0.6104", "-0.09987", "0.06389", "0.08085"] in cells(visitor)
    visitor.enter("Compare with a model on only these", ["department"])
    assert "The sign flips** for `gender" not in visitor.words


def test_a_lower_threshold_finds_more_of_a_rare_class():
    def found(visitor):
        return int(re.search(r"\((\d+) of 4 positives", visitor.words)[1])

    visitor = fitted("rare_events.csv")
    assert found(visitor) < found(visitor.enter("Threshold", 0.01)) == 4


def test_the_playground_gets_the_rows_classes_and_penalty_of_the_fit():
    visitor = fitted("third_class_in_dropped_rows.csv")
    data = visitor.enter("L2 penalty", 0.1).state.tables.selection.dataset
    e = visitor.press("Open in the playground").state.experiment
    assert np.array_equal(e.sample.data.X, data.X[:, :2])
    assert (e.class_names, e.settings.l2, e.settings.std) == (data.classes, 0.1, True)


def test_a_link_made_from_an_example_opens_with_no_file():
    author = Visitor("data").press("Palmer penguins").enter("Role of `sex`", "label")
    assert Visitor(author.link).words == author.words
    author.enter("Up", "body_mass_g").press("Open in the playground")
    reader = Visitor(author.link)
    assert "needs that file" not in reader.words
    assert np.array_equal(reader.state.sample.data.X, author.state.sample.data.X)
    assert reader.do(Go("data")).state.tables.selection.label == "sex"


def test_an_example_never_costs_the_user_their_own_table():
    visitor = Visitor("data").press("Iris")
    link, upload = visitor.link, Upload("mine.csv", (TABLES / "wald.csv").read_bytes())
    assert "example" not in visitor.do(LoadFile(upload)).link
    assert visitor.open(link, returning=True).state.tables.selection.file.name == "mine.csv"
    assert visitor.open(link).state.tables.selection.file.name == "Iris"
    assert visitor.do(Undo()).state.tables.selection.file.name == "mine.csv"


@pytest.mark.parametrize("code", ["nothing", "iris.%%%%A", "iris.W10", "iris.eyJsYWJlbCI6IngifQ"])
def test_a_damaged_example_in_a_link_is_named(code):
    visitor = Visitor(f"data?v=2&example={code}")
    assert re.search("no example|damaged|no column", visitor.words)
    assert visitor.state.tables.selection is None


def test_an_experiment_file_keeps_the_whole_model():
    author = (
        loaded("missing_code.csv")
        .press("Treat `999` as missing", "Fit")
        .enter("Interactions", True)
    )
    author.enter("Products of two predictors", ["age × income"]).press("Open in the playground")
    file = Upload("e.json", download(author.state, "experiment.json"))
    reader = Visitor("data").do(LoadFile(file), Go("data"))
    assert reader.state.tables.selection == author.state.tables.selection


def test_any_file_may_be_uploaded():
    [box] = [each for each in Visitor("data").blocks(Control) if each.name == "file"]
    assert not box.kind.endings


def test_the_page_itself_can_be_saved():
    author = fitted("rare_events.csv").enter("Threshold", 0.2).enter("Link", "probit")
    file = Upload("e.json", download(author.state, "experiment.json"))
    assert Visitor("data").do(LoadFile(file)).words == author.words


def test_a_first_row_that_could_be_names_or_data_is_asked_about():
    rows = [f"{i % 7},{i * 3 % 5},{int(i % 3 == 0)}" for i in range(30)]
    file = Upload("t.csv", "\n".join(["1,2,3", *rows]).encode())
    visitor = Visitor("data").do(LoadFile(file))
    assert visitor.state.tables.selection is None
    names, _ = visitor.state.tables.ambiguity.readings
    assert visitor.press(f"`{names}`").state.tables.selection.label == "3"


def pasted(header, rows):
    text = "\n".join([header, *(",".join(map(str, row)) for row in rows)])
    return Visitor("data").do(LoadFile(Upload("t.csv", text.encode())))


def test_a_column_that_restates_the_counts_is_no_predictor():
    rows = [(dose, dead, 20 - dead, 20) for dose, dead in enumerate([1, 4, 9, 13, 18, 19])]
    visitor = pasted("dose,dead,alive,n", rows).enter("Role of `dead`", "label").press("Out of `n`")
    assert visitor.state.tables.selection.features == ("dose",)
    assert "Ignored, because it gives the outcome away" in visitor.words


def test_events_out_of_a_typed_number_of_trials():
    table = pd.read_csv(TABLES / "events_trials.csv")[["temperature", "failed"]]
    visitor = pasted("temperature,failed", table.to_numpy())
    visitor.enter("Number of trials in each row (0 for classes)", 4)
    assert log_likelihood(visitor.press("Fit")) == pytest.approx(-36.7102)


def test_every_class_but_the_first_can_be_positive():
    visitor = fitted("softmax_reference.csv").enter("Positive class", "not bike")
    fit = theirs("I(1 * (choice != 'bike')) ~ x + z", "softmax_reference.csv")
    assert estimates(visitor)["x"] == pytest.approx(fit.params["x"])


def test_blanks_that_cost_many_rows_are_named_and_a_mistyped_level_can_be_left_out():
    rows = [
        (i * 7 % 13, i * 5 % 17 if i % 5 > 1 else "", "red" if i % 4 else "blue", int(i % 3 == 0))
        for i in range(90)
    ]
    visitor = (
        pasted("x,gappy,shade,y", [*rows, (1, 1, "bleu", 1)])
        .enter("Role of `y`", "label")
        .press("Fit")
    )
    assert "leaves out 36 of the 91 rows. Often blank: `gappy` (40%)" in visitor.words
    assert "on 90 rows" in visitor.press("Drop `gappy`", "Leave out `bleu`").words


def test_a_code_in_the_outcome_gets_a_hint():
    visitor = pasted("x,y", [(i * 7 % 23 / 2, 9 if i % 8 == 0 else i % 3 % 2) for i in range(150)])
    assert visitor.press("Treat `9` as missing").state.tables.selection.dataset.classes == (
        "0",
        "1",
    )
