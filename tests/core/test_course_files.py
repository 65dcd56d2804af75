"""Made-up files of the kinds that courses use. The log-likelihoods are from statsmodels."""

from pathlib import Path

import pytest

from logreg_core import DataError, Dataset, maximum_likelihood, read_table

TABLES = Path(__file__).parents[1] / "tables"
#: The file, all that must be said about it, its event, and the log-likelihood.
CASES = [
    ("no_header.txt", {}, "1", -36.495929),
    ("spaces.txt", {}, "1", -30.770756),
    ("short_header.txt", {}, "1", -40.32832),
    ("extension.data", {}, "1", -30.543947),
    ("text_predictor.csv", {"label": "cough"}, "Yes", -93.92862),
    ("coded_category.csv", {"categorical": ["campus"]}, "1", -104.413725),
    ("coded_category.csv", {}, "1", -129.282748),
    ("label_guess.csv", {"label": "Survived"}, "1", -78.124835),
    ("label_typo.csv", {"label": "Purchased", "without": ["11"]}, "1", -51.248322),
    ("id_column.csv", {}, "Yes", -62.50354),
    ("part_numeric_code.csv", {}, "1", -77.391171),
    ("positive_class.csv", {}, "case", -61.734592),
    ("frequency_column.csv", {"count": "count"}, "1", -273.294292),
    ("events_trials.csv", {"trials": "trials"}, None, -36.710188),
    ("missing_code.csv", {"missing": ["999"]}, "1", -85.924144),
    ("rounded_odds.csv", {}, "1", -108.479044),
    ("label_spelling.csv", {}, "1", -32.199262),
    ("wald.csv", {}, "1", -2.511092),
    ("rare_events.csv", {}, "1", -53.864819),
    ("softmax_reference.csv", {}, None, -152.696792),
    ("model_summary.csv", {}, "1", -57.193307),
]


@pytest.mark.parametrize(("file", "answers", "event", "log_likelihood"), CASES)
def test_the_usual_model(file, answers, event, log_likelihood):
    table = read_table(TABLES / file)
    assert table.suggested_label == (None if "label" in answers else table.outcomes[0])
    assert table.event(table.outcomes[0]) == event
    fit = maximum_likelihood(Dataset.from_table(table, **answers))
    assert fit.log_likelihood == pytest.approx(log_likelihood, abs=1e-6)


def test_a_file_whose_labels_are_elsewhere():
    with pytest.raises(DataError, match="No column holds labels"):
        Dataset.from_table(read_table(TABLES / "labels_elsewhere.txt"))
