"""The table of columns, derived columns, test sets, and the code for other programs."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from logreg_ui.app.downloads import download
from logreg_ui.data.code import Listing
from logreg_ui.data.requests import LoadFile
from logreg_ui.lectures.edit_requests import AddSlide
from logreg_ui.lectures.file_requests import LoadLecture
from logreg_ui.lectures.present_requests import StartLecture
from logreg_ui.requests.interface import Expand, Undo
from logreg_ui.screen.blocks import Button, Control
from logreg_ui.state.request import Upload
from tests.app.visitor import Visitor
from tests.data.pages import (
    ADD,
    FILTER,
    TABLES,
    TEST,
    cells,
    coefficients,
    fitted,
    formula,
    loaded,
    log_likelihood,
    upload,
    with_roles,
)
from tests.data.test_cases import READ, as_the_case_says

RANDOM = np.random.RandomState(1)
FRAME = pd.DataFrame(
    {
        "dose (mg)": RANDOM.choice([0, 1, 2, 4, 8, 999], 160),
        "age": np.where(RANDOM.rand(160) < 0.05, np.nan, RANDOM.randint(20, 70, 160)),
        "class": RANDOM.choice(['"); import os #', "+", "NA", "T"], 160),
        "secret": RANDOM.rand(160),
        "cured": RANDOM.choice(["Y", "yes", "no"], 160),
    }
)


def of_frame(frame, name="t.csv"):
    return Upload(name, frame.to_csv(index=False).encode())


def prepared():
    """With a code, a merged level, derived columns and a filter."""
    visitor = with_roles(
        Visitor("data").do(LoadFile(of_frame(FRAME[:120]))), cured="label", secret="ignored"
    )
    visitor.enter("Missing-value codes of `dose (mg)`", "999").do(Expand("levels of cured"))
    visitor.enter("Level `Y` of `cured`", "yes").do(Expand("levels of class"))
    visitor.enter(f"`NA` is a level ({(FRAME['class'][:120] == 'NA').sum()} rows)", True)
    visitor.enter(ADD, "log(`dose (mg)`)").enter(ADD, "old = age > median(age) or class == 't'")
    visitor.enter(FILTER, "not age < 22")
    return with_roles(visitor, **{"dose (mg)": "ignored", "age": "ignored"})


def test_counts_of_0_1_and_2_are_said_to_be_three_classes_before_any_fit():
    visitor = loaded("cases/small_counts.csv")
    assert "has 3 classes, `0`, `1`, `2`" in visitor.words and "**count events**" in visitor.words
    assert log_likelihood(visitor) is None
    visitor.enter("Number of trials in each row (0 for classes)", 6)
    assert formula(visitor) == "cbind(leaks_of_6, 6 - leaks_of_6) ~ temperature"
    assert "**Binomial counts:**" in visitor.words


def test_with_no_outcome_the_columns_are_shown_and_fit_is_disabled():
    visitor = loaded("cases/cutoff_outcome.csv")
    [fit] = [button for button in visitor.blocks(Button) if button.label == "Fit"]
    assert fit.disabled and formula(visitor) == "? ~ gearing + weight + mpg"
    with_roles(visitor.enter(ADD, "high = mpg > median(mpg)"), high="label")
    assert formula(visitor) == "high ~ gearing + weight"
    assert formula(visitor.press("Remove `high`")) == "? ~ gearing + weight + mpg"


def test_after_fit_a_change_refits_and_another_file_waits_again():
    visitor = fitted("coded_category.csv")
    before = log_likelihood(visitor)
    assert log_likelihood(visitor.enter("Type of `campus`", "category")) > before
    assert formula(visitor.enter("Intercept", False)) == "hired ~ score + C(campus) - 1"
    assert log_likelihood(visitor.do(LoadFile(of_frame(FRAME)))) is None
    assert log_likelihood(visitor.do(Undo())) > before


def test_a_code_says_how_many_rows_it_removes():
    visitor = loaded("cases/zero_is_missing.csv").enter("Missing-value codes of `glucose`", "0")
    assert "Codes remove 9 rows." in visitor.words and "9 for a missing" in visitor.words


def test_two_spellings_of_a_class_are_merged_and_parted_again():
    visitor = loaded("cases/outcome_spellings.csv").do(Expand("levels of renewed"))
    visitor.enter("Level `Y` of `renewed`", "yes").enter("Level `N` of `renewed`", "no")
    assert log_likelihood(visitor.press("Fit")) == pytest.approx(-44.785294, abs=1e-3)
    assert "has 3 classes" in visitor.enter("Level `N` of `renewed`", "N").words


def test_a_faulty_expression_stays_in_its_box_with_the_reason_and_changes_nothing():
    visitor = fitted("coded_category.csv")
    before = log_likelihood(visitor)
    for label, text, reason in (
        (ADD, "log(scor)", "no column 'scor'"),
        (FILTER, "score > 1e9", "No row"),
    ):
        visitor.enter(label, text).reload()
        assert [each.value for each in visitor.blocks(Control) if each.label == label] == [text]
        assert reason in visitor.words and log_likelihood(visitor) == before


def test_a_column_marks_the_test_rows():
    visitor = fitted("cases/train_test_column.csv", ripe="label", split="split")
    assert formula(visitor) == "ripe ~ sugar + firmness"
    assert ["actually 1", "6 false negatives", "14 true positives"] in cells(visitor)
    [training, _] = [row for row in cells(visitor) if row[0] == "actually 0"]
    frame = pd.read_csv(TABLES / "cases/train_test_column.csv").query("split == 'train'")
    theirs = smf.logit("ripe ~ sugar + firmness", frame).fit(disp=False).pred_table()
    assert [int(cell.split()[0]) for cell in training[1:]] == theirs[0].tolist()


def test_a_second_file_is_transformed_as_the_first_was():
    visitor = (
        prepared().enter("Test set", "file").enter("Test file", of_frame(FRAME[120:], "b.csv"))
    )
    test, rows = visitor.state.tables.selection.test, FRAME[120:]
    rows = rows[(rows.age >= 22) & rows["dose (mg)"].between(1, 8)]
    old = (rows.age > FRAME.age[:120].median()) | (rows["class"] == "T")
    assert test.X[:, -1].tolist() == old.tolist()
    assert test.index.tolist() == (rows.cured != "no").tolist()
    odd = FRAME[120:].assign(**{"class": "unseen"})
    visitor.enter("Test file: `b.csv`", of_frame(odd, "b.csv"))
    assert re.search(r"In the test set: On line \d+, class is 'unseen'", visitor.words)
    assert "JSON" in visitor.enter("Test file: `b.csv`", Upload("c", b'[{"a": 1}]')).words


def test_an_experiment_and_a_slide_keep_all_of_it_and_the_slide_no_unused_column():
    author = prepared().enter("Test set", "file").enter("Test file", of_frame(FRAME[120:], "b.csv"))
    rows = cells(author.press("Fit").reload())
    saved = Upload("e.json", download(author.state, "experiment.json"))
    assert cells(Visitor("data").do(LoadFile(saved))) == rows
    lecture = download(author.do(AddSlide("Fit")).state, "lecture.json")
    reader = Visitor("lecture").do(LoadLecture(Upload("l.json", lecture)), StartLecture("mine"))
    assert cells(reader.press("The whole analysis")) == rows
    assert all("secret" not in file.table.names for file in reader.state.tables.selection.files)


def test_the_playground_never_starts_on_row_numbers():
    frame = pd.DataFrame({"id": range(1, 61), "x": RANDOM.rand(60), "y": RANDOM.randint(0, 2, 60)})
    visitor = Visitor("data").do(LoadFile(of_frame(frame))).press("Fit")
    assert "needs two numeric columns" in visitor.words
    visitor.enter(ADD, "x^2").press("Open in the playground")
    assert visitor.state.sample.data.feature_names == ("x", "x^2")


def test_a_coefficient_is_put_into_words():
    visitor = fitted("cases/level_order.csv")
    theirs = smf.logit("quit ~ stress + hours", pd.read_csv(TABLES / "cases/level_order.csv")).fit(
        disp=False
    )
    for name, term, words in (
        ("hours", "hours", "Each extra unit of `hours`"),
        ("stress[low]", "stress[T.low]", "A change of `stress` from `high` to `low`"),
    ):
        said = visitor.enter("Interpret", name).words
        pattern = rf"{words} multiplies the odds of `quit` = `1` by \*\*(\S+)\*\* "
        pattern += r"\(95% CI (\S+) to (\S+)\)"
        expected = np.exp([theirs.params[term], *theirs.conf_int().loc[term]])
        assert [*map(float, re.search(pattern, said).groups())] == pytest.approx(expected, rel=1e-3)
    assert "cannot stay fixed" in visitor.enter(ADD, "hours^2").enter("Interpret", "hours").words
    visitor.do(Expand("Interactions")).enter("Products of two predictors", ["stress × hours"])
    assert "Because of the interaction" in visitor.words


def test_a_penalty_is_given_in_other_conventions():
    words = fitted("model_summary.csv").enter("L2 penalty", 0.02).words  # of 100 rows
    assert "λ/n: λ = 2." in words and "C=0.5," in words


MODELS = {
    **{
        case["file"]: lambda case=case: as_the_case_says(case)
        for case in READ
        if "aliased" not in case["file"]
    },
    "everything": lambda: prepared().enter("Test set", "condition").enter(TEST, "secret > 0.8"),
    "no intercept": lambda: prepared().enter("Intercept", False),
    "split": lambda: with_roles(loaded("cases/train_test_column.csv"), ripe="label", split="split"),
    "multinomial": lambda: loaded("softmax_reference.csv").enter("Reference for `choice`", "car"),
    "one against the rest": lambda: loaded("softmax_reference.csv").enter(
        "Positive class", "not bike"
    ),
    "frequency": lambda: loaded("frequency_column.csv").press("Use it as the frequency"),
    "interaction": lambda: (
        loaded("coded_category.csv")
        .enter("Type of `campus`", "category")
        .do(Expand("Interactions"))
        .enter("Products of two predictors", ["score × campus"])
    ),
}


@pytest.mark.filterwarnings(
    "ignore::RuntimeWarning"
)  # pandas takes the log of 0, and drops the row
@pytest.mark.parametrize("name", MODELS)
def test_the_statsmodels_code_fits_the_same_model(name, tmp_path, monkeypatch):
    visitor = MODELS[name]().press("Fit").do(Expand("code"))
    (tmp_path / "table.csv").write_bytes(download(visitor.state, "table.csv"))
    monkeypatch.chdir(tmp_path)
    code, names = "\n".join(Listing(visitor.state.tables.selection).statsmodels()), {}
    assert code in visitor.words
    exec(code, names)
    ours = coefficients(visitor)
    assert sorted(np.ravel(names["fit"].params)) == pytest.approx(sorted(ours.estimate), abs=1e-5)
    assert sorted(np.ravel(names["fit"].bse)) == pytest.approx(sorted(ours["std. error"]), rel=1e-3)


def test_the_r_code():
    visitor = as_the_case_says(next(case for case in READ if case["file"] == "share_outcome.csv"))
    visitor.enter(FILTER, "salinity > 2").press("Fit").enter("Link", "probit").do(Expand("code"))
    assert (
        """# R
data <- read.csv("table.csv", fileEncoding = "UTF-8-BOM")
data$events <- with(data, as.numeric(round(hatched * n)))
data <- subset(data, salinity > 2)
fit <- glm(cbind(events, n - events) ~ salinity, binomial("probit"), data)
summary(fit)"""
        in visitor.words
    )


def test_the_stored_files_of_version_3_open_whole():
    author = prepared().enter("Test set", "file").enter("Test file", of_frame(FRAME[120:], "b.csv"))
    experiment, lecture = (upload(f"../stored/{kind}-3.json") for kind in ("experiment", "lecture"))
    rows = cells(author.press("Fit"))
    assert cells(Visitor("data").do(LoadFile(experiment))) == rows
    reader = Visitor("lecture").do(LoadLecture(lecture), StartLecture("mine"))
    assert cells(reader.press("The whole analysis")) == rows


def test_with_no_test_set_the_confusion_matrix_is_of_the_whole_fit():
    visitor = fitted("cases/level_order.csv").enter("Test set", "none")
    frame = pd.read_csv(TABLES / "cases/level_order.csv")
    theirs = smf.logit("quit ~ stress + hours", frame).fit(disp=False).pred_table()
    rows = [row[1:] for row in cells(visitor) if row[0].startswith("actually")]
    assert [[int(cell.split()[0]) for cell in row] for row in rows] == theirs.tolist()
    assert "test set" not in visitor.words


def test_a_proportion_is_told_how_to_become_a_count():
    frame = pd.DataFrame({"dose": [1, 2, 4, 8], "size": [10, 20, 20, 10]})
    visitor = Visitor("data").do(LoadFile(of_frame(frame.assign(dead=[0.1, 0.35, 0.6, 0.9]))))
    words = with_roles(visitor, dead="label", size="trials").words
    visitor.enter(ADD, re.search(r"add the column `(.*?)`", words)[1])
    data = with_roles(visitor, events="label", size="trials").state.tables.selection.dataset
    assert (data.n, data.index.sum(), data.feature_names) == (60, 1 + 7 + 12 + 9, ("dose",))
