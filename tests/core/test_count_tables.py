"""Tables with a row for each group, and columns that are not what they seem."""

import numpy as np
import pandas as pd
import pytest

from logreg_core import DataError, Dataset
from logreg_core.tables import suspicions
from tests.core.made_tables import N, frame, table_of

DOSE = [1.2, 1.5, 1.7, 2.1, 2.2, 2.6]
TRIED, HIT = np.array([41, 38, 44, 39, 47, 40]), np.array([3, 9, 17, 25, 41, 39])
SCATTERED = 842_302 + np.arange(N) * 7919 % 100_003


def groups(**columns):
    return table_of(pd.DataFrame(columns))


@pytest.mark.parametrize(
    "extra",
    [
        TRIED - HIT,
        HIT / TRIED,
        (HIT / TRIED).round(2),
        (100 * HIT / TRIED).round(),
        [f"{share:.1%}" for share in 1 - HIT / TRIED],
        np.log(HIT / (TRIED - HIT)).round(3),
    ],
)
def test_what_the_counts_determine_is_no_predictor(extra):
    table = groups(dose=DOSE, n=TRIED, dead=HIT, extra=extra)
    assert suspicions.restated_counts(table, "dead", trials="n") == ["extra"]
    assert Dataset.from_table(table, label="dead", trials="n").feature_names == ("dose",)


def test_the_total_is_no_predictor_but_a_treatment_that_works_is():
    table = groups(treated=[0, 0, 0, 1, 1, 1], yes=HIT, no=TRIED - HIT, total=TRIED)
    assert Dataset.from_table(table, label="yes", failures="no").feature_names == ("treated",)


def test_the_rest_of_a_fixed_number_of_trials_is_no_predictor():
    table = groups(dose=DOSE, dead=HIT, left=50 - HIT)
    assert suspicions.restated_counts(table, "dead", trials=50) == ["left"]


@pytest.mark.parametrize("factor", ["sex", "shop"])
@pytest.mark.parametrize(
    ("counts", "found"),
    [
        ({"homes": 50, "redeemed": HIT}, [("trials", "homes")]),
        ({"homes": TRIED, "redeemed": HIT}, [("trials", "homes")]),
        ({"numalive": TRIED - HIT, "numdead": HIT}, [("failures", "numalive")]),
        ({"numdead": HIT}, []),
    ],
)
def test_a_factor_of_the_design_is_not_taken_for_the_outcome(factor, counts, found):
    table = groups(offer=[1, 2, 4] * 2, **{factor: list("MMMFFF")}, **counts)
    events = list(counts)[-1]
    assert table.outcomes[0] == events
    assert suspicions.trial_columns(table, events) == found


@pytest.mark.parametrize(
    ("trials", "events"),
    [("Number of flies", "Number killed"), ("flies", "killed"), ("Anzahl", "Tot"), ("u", "v")],
)
def test_counts_are_known_by_their_shape(trials, events):
    table = groups(dose=DOSE, **{trials: TRIED, events: HIT})
    assert table.outcomes == (events,)
    assert suspicions.trial_columns(table, events) == [("trials", trials)]
    assert table.labels == (trials, events)
    with pytest.raises(DataError, match="seems to count events"):
        Dataset.from_table(table)


def test_a_short_table_of_individuals_is_not_taken_for_counts():
    table = groups(height=TRIED + 130, weight=HIT + 50, sex=list("MFFMFM"))
    assert table.outcomes == ("sex",)


def test_a_nine_in_the_outcome_is_pointed_out_and_still_fitted():
    table = table_of(frame(voted=[0, 1] * 91 + [9] * 18))
    assert suspicions.missing_codes(table, ["voted"]) == [("voted", "9", 18)]
    assert Dataset.from_table(table).k == 3


@pytest.mark.parametrize(
    "name", ["Matrikelnummer", "Kundennr", "matricule", "patientid", "Numéro client"]
)
def test_compound_and_foreign_identifiers(name):
    assert name in table_of(frame(**{name: SCATTERED}, y=[0, 1])).unsuitable


@pytest.mark.parametrize("name", ["Einkommen", "prix", "amountpaid", "income"])
def test_sums_of_money_are_not_identifiers(name):
    assert not table_of(frame(**{name: SCATTERED}, y=[0, 1])).unsuitable


@pytest.mark.parametrize(
    "cells", [["0", "1", "2", "3+"], ["<5", "5", "6", "7"], ["10+"] + ["8", "9"] * 99 + ["9"]]
)
def test_grades_are_a_category_and_lose_no_rows(cells):
    data = Dataset.from_table(table_of(frame(kids=cells, y=[0, 1])), label="y")
    assert data.n == N
    assert len(data.feature_names) == 2 + len(set(cells)) - 1


def test_a_bound_among_measurements_is_left_out_with_its_reason():
    data = Dataset.from_table(table_of(frame(lead=["<5", *range(6, N + 5)][::-1], y=[0, 1])))
    assert [each.reason for each in data.left_out] == ["lead is '<5', which is not a number"]


@pytest.mark.parametrize(
    ("event", "other"),
    [("malade", "sain"), ("mort", "vivant"), ("enfermo", "sano"), ("gestorben", "überlebt")],
)
def test_the_event_in_other_languages(event, other):
    assert table_of(frame(result=[event, other])).event("result") == event
