"""Amounts, dates and other cells as people write them. Every value here is made up."""

import datetime
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm

from logreg_core import (
    AmbiguityError,
    Dataset,
    maximum_likelihood,
    read_text,
)
from logreg_core.tables.cells import number, numbers
from tests.core.test_reading import BINARY, N, rows
from tests.core.test_tables import csv


def column(values, name="x", separator="\t", **options):
    body = [[value, i % 2] for i, value in enumerate(values)]
    return read_text(csv([[name, "y"], *body], separator), **options).columns[0]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("45%|7.5 %|-3%|(2%)", [45, 7.5, -3, -2]),
        ("$1,234.50|-$5|$-6|($7.25)|$ (8)|$ -", [1234.5, -5, -6, -7.25, -8, 0]),
        ("$1,234|$849|£12,000", [1234, 849, 12000]),
        ("1.234,50 €|5\u00a0€|-2,5 EUR|1.500 €", [1234.5, 5, -2.5, 1500]),
        ("(1,200.5)|(3)|4|2.50-", [-1200.5, -3, 4, -2.5]),
        ("1.474|2.000.000|849", [1474, 2e6, 849]),
        ("1.474|0.849|2.100", [1.474, 0.849, 2.1]),
        ("1.474|849|2.5", [1.474, 849, 2.5]),
        ("1.474|1.250|12.003", [1.474, 1.25, 12.003]),
    ],
)
def test_amounts(written, values):
    found = column(written.split("|"))
    assert (found.numbers.tolist(), found.numeric, found.doubtful) == (values, True, None)


@pytest.mark.parametrize("word", ["(5", "5)", "$5%", "-(5)", "5 kg", "10-19", "$", "1_0", "5-"])
def test_what_is_no_amount(word):
    assert np.isnan(column([1, 2, word]).numbers[2])


def test_percentages_and_mixed_currencies_are_noted():
    table = read_text("rate,price,fee,y\n5%,$1,$1,a\n6%,€2,$2,b\n")
    assert [note.split(".")[0] for note in table.notes] == [
        "rate is in percent: 45% is read as 45",
        "price mixes $ and €",
    ]


@pytest.mark.parametrize("written", ["1.474 849", "1.474 0 1.250", "€1.474 €849", "-1.474 -849"])
def test_a_point_that_may_set_thousands_apart_is_doubted(written):
    assert column(written.split()).doubtful == 0


def test_rents_with_a_point_for_thousands():
    rent = np.random.RandomState(0).randint(600, 1600, N)
    written = [f"{r:,}".replace(",", ".") for r in [1474, *rent[1:]]]
    rent[0] = 1474
    text = csv([["Miete", "Umzug"], *rows(written, BINARY)], "\t")
    with pytest.raises(AmbiguityError, match=r"line 2, Miete is 1\.474.* or 1474") as caught:
        Dataset.from_table(read_text(text), ["Miete"], "Umzug")
    readings = dict(zip(caught.value.readings, caught.value.choices, strict=True))
    assert readings == {"1.474 is a decimal": ".", "1.474 means 1474": ","}
    fit = maximum_likelihood(Dataset.from_table(read_text(text, decimal=","), ["Miete"], "Umzug"))
    expected = sm.Logit(BINARY, sm.add_constant(rent, prepend=False)).fit(disp=0).params
    np.testing.assert_allclose(fit.weights, expected, rtol=1e-6)


def test_an_answer_about_one_column_spares_another_that_shows_its_mark():
    table = read_text("a\tb\ty\n1.474\t2.5\t0\n849\t2.125\t1\n", decimal=",")
    assert [c.numbers.tolist() for c in table.columns[:2]] == [[1474, 849], [2.5, 2.125]]


def test_one_odd_cell_in_a_long_column_costs_only_itself():
    values = [*range(2500), "absent", "", "inf", *range(2500)]
    expected = [*range(2500), np.nan, np.nan, np.nan, *range(2500)]
    np.testing.assert_array_equal(column(values).numbers, expected)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%d.%m.%Y",
        "%m/%d/%y",
        "%d-%b-%y",
        "%B %d, %Y",
        "%Y%m%d",
        "%Y-%m",
        "%Y-%m-%dT%H:%M:%SZ",
        "%I:%M %p",
    ],
)
def test_dates_are_not_numbers(spelling):
    days = [datetime.datetime(2024, 1, 5) + datetime.timedelta(hours=99 * i) for i in range(N)]
    found = column([day.strftime(spelling) for day in days] + ["NA"])
    assert (found.is_date, found.numeric) == (True, False)


def test_what_only_looks_like_a_date():
    assert column([45296, 45300], name="SaleDate").is_date
    assert not column([45296, 45300], name="salary").is_date
    for values in (["may", "jun"], ["10-19", "20-29"], [2019, 2020], [20240105, 20249999]):
        assert not column(values).is_date


@pytest.mark.parametrize("decimal", ".,")
def test_a_column_reads_as_its_cells_do_one_by_one(decimal):
    written = "|NA|1|-2.5|2,5|1.234|1,234|1e3|1_0|0x1f|1d3|inf|٣|1 000|1\n2|+.5|5.|#1|1e999|1j"
    for pair in product([*written.split("|"), 1.234], repeat=2):
        expected = [number(cell, decimal) for cell in pair]
        np.testing.assert_array_equal(numbers(pair, decimal), expected, err_msg=str(pair))
