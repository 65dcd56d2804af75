from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris

from logreg_core import DataError, Dataset, SeparationError, maximum_likelihood
from logreg_core.errors import CancelledError
from logreg_ui.tables.examples import EXAMPLES, example_selection


def fitted(key, **changes):
    return maximum_likelihood(example_selection(key).changed(**changes).dataset)


def test_iris_is_fishers():
    table, fishers = example_selection("iris").table, load_iris()
    data = Dataset.from_table(table, table.numeric, "species")
    assert np.array_equal(data.X, fishers.data)
    assert np.array_equal(data.y, fishers.target_names[fishers.target])


def test_setosa_splits_off_by_either_petal_measure():
    with pytest.raises(SeparationError, match=r"quasi.*petal_length, and also by petal_width"):
        fitted("iris")


def test_the_penguins_have_their_published_counts_and_means():
    data = example_selection("penguins").dataset
    assert np.bincount(data.index).tolist() == [151, 68, 123]
    assert data.X.mean(axis=0) == pytest.approx([43.92193, 200.9152], abs=1e-4)
    assert [row.line for row in data.left_out] == [5, 273]


def test_berkeley_favours_men_until_the_department_is_known():
    alone, both = fitted("admissions", features=("gender",)), fitted("admissions")
    assert (both.data.n, both.feature_names[0], both.classes[1]) == (4526, "gender[male]", "yes")
    assert alone.odds_ratios[0] == pytest.approx((1198 / 1493) / (557 / 1278))
    assert both.weights[0] == pytest.approx(-0.09987, abs=1e-5)


def test_the_o_rings_give_the_published_fit():
    assert fitted("o-rings").weights == pytest.approx([-0.1156, 5.085], abs=5e-4)


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_names_its_source_or_says_that_it_is_made_up(key):
    assert "(19" in EXAMPLES[key].credit or "2014" in EXAMPLES[key].credit or key == "exam"
    assert EXAMPLES[key].credit.startswith("Made up") == (key == "exam")


@pytest.mark.parametrize(("error", "attempts"), [(DataError, 1), (CancelledError, 3)])
def test_a_refusal_is_remembered_unless_it_is_for_want_of_time(error, attempts, monkeypatch):
    selection, calls = example_selection("exam"), []
    selection = replace(selection, file=replace(selection.file))

    def refuse(*arguments, **options):
        calls.append(arguments)
        raise error("No.")

    monkeypatch.setattr(Dataset, "from_table", refuse)
    for _ in range(3):
        with pytest.raises(error, match="No"):
            _ = selection.dataset
    assert len(calls) == attempts
