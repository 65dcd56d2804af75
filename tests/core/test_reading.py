"""Files laid out as courses hand them out. Every value here is made up."""

import datetime
import io
import re
import zipfile
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

from logreg_core import (
    AmbiguityError,
    DataError,
    Dataset,
    maximum_likelihood,
    read_table,
    read_text,
)
from logreg_core.tables.cells import number, numbers
from tests.core.test_tables import csv, with_part, xlsx

random = np.random.RandomState(0)
N = 40
A, B = (random.normal(6, 2, N).round(1).tolist() for _ in range(2))
WHOLE = random.randint(18, 80, N).tolist()
BINARY = random.randint(2, size=N).tolist()
YES = [("no", "yes")[y] for y in BINARY]
COLOUR = random.choice(["red", "green", "blue"], N).tolist()
NAMES = [f"S{i}" for i in range(N)]
ROW_NUMBERS = list(range(1, N + 1))


def rows(*columns):
    return [list(row) for row in zip(*columns, strict=True)]


def cells(table):
    return rows(*table.preview(table.n).values())


def written(body):
    return [[str(cell) for cell in row] for row in body]


def column(values, name="x", separator="\t", **options):
    body = [[value, i % 2] for i, value in enumerate(values)]
    return read_text(csv([[name, "y"], *body], separator), **options).columns[0]


HEADERLESS = {
    "numbers": rows(A, B, BINARY),
    "a word last": rows(A, B, [f"Iris-{colour}" for colour in sorted(COLOUR)]),
    "an ID and a letter first": rows(range(842302, 842302 + N), YES, A, B),
    "names": rows(NAMES, A, YES),
    "names and whole numbers": rows(NAMES, WHOLE, BINARY),
    "gaps at the top": [["?", 2.5, "?", 1], [3.5, "?", "?", 0], *rows(A, B, WHOLE, BINARY)],
    "a rare level first": [[39, "mauve", 4.5, "no"], *rows(WHOLE, COLOUR, A, YES)],
    "a rare level later": [*rows(COLOUR, YES, YES), ["mauve", "no", "maybe"]],
    "only categories": rows(COLOUR, YES[::-1], YES),
    "small counts": [[1, 2, 3], *random.randint(1, 5, (N, 3)).tolist()],
    "a year first": rows(range(1990, 1990 + N), A, BINARY),
    "dates": rows([f"2024-03-{i % 28 + 1:02}" for i in range(20)], A[:20], BINARY[:20]),
}


@pytest.mark.parametrize("kind", HEADERLESS)
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " ", "   "])
@pytest.mark.parametrize("title", ["", "Results of the second of our surveys\n\n", "% notes\n"])
def test_a_file_with_no_header_keeps_every_row(kind, separator, title):
    body = HEADERLESS[kind]
    table = read_text(title + csv(body, separator))
    assert table.names == tuple(f"column {j + 1}" for j in range(len(body[0])))
    assert cells(table) == written(body)
    assert "No header was found" in table.notes[0]


@pytest.mark.parametrize(
    ("header", "body"),
    [
        (["name", 2019, 2020, 2021, "sold"], rows(NAMES, A, B, WHOLE, YES)),
        (["name", 2019, 2020], rows(NAMES, A, BINARY)),
        ([2010, 2015, 2024], rows(A, WHOLE, BINARY)),
        ([0, 1, 2], rows(A, B, BINARY)),
        ([0, 1, "target"], rows(A, B, BINARY)),
        (["colour", "ripe"], rows(COLOUR, YES)),
        (["red", "ripe", "sold"], rows(COLOUR, YES, YES[::-1])),
        (["dose", "yes", "no"], rows(A, WHOLE, WHOLE[::-1])),
        (["2024-01-31", "2024-02-29", "sold"], rows(A, B, YES)),
        (["% fat", "# kids", "y"], rows(A, WHOLE, YES)),
    ],
)
def test_unusual_headers_are_not_data(header, body):
    table = read_text(csv([header, *body]))
    assert (table.names, cells(table)) == (tuple(map(str, header)), written(body))


@pytest.mark.parametrize(
    "first", [[2019, 2020, 2021], [0.5, 2.5, "class"], [1, 2, 3]], ids=["years", "doses", "places"]
)
def test_a_first_row_that_could_be_either_is_asked_about(first):
    years = random.randint(1990, 2030, (N, 3)).tolist()
    text = csv([first, *(years if first[0] == 2019 else rows(A, [w % 5 for w in WHOLE], BINARY))])
    with pytest.raises(AmbiguityError, match="Line 1") as caught:
        read_text(text)
    assert (caught.value.option, caught.value.choices) == ("header", ("yes", "no"))
    assert read_text(text, header="yes").names == tuple(map(str, first))
    assert cells(read_text(text, header="no"))[0] == list(map(str, first))


def aligned(body):
    return "".join("".join(f"{cell!s:>14}" for cell in row) + "  \n" for row in body)


PLAIN = [["length", "mass", "nested"], *rows(A, B, BINARY)]
SPACED = {
    "lined up": aligned(PLAIN),
    "single spaces": csv(PLAIN, " "),
    "under a title": "Nests counted along the north shore, in May\n" + aligned(PLAIN),
    "decimal commas": aligned(PLAIN).replace(".", ","),
    "numpy's comment": "# " + csv(PLAIN, " "),
    "uneven tabs": "".join(
        f"{a}\t{chr(9) * (i % 3 == 1)}{b}\t{y}\n" for i, (a, b, y) in enumerate(PLAIN)
    ),
}


@pytest.mark.parametrize("kind", SPACED)
def test_columns_between_spaces(kind):
    table = read_text(SPACED[kind])
    assert table.names == tuple(PLAIN[0])
    assert [c.numbers.tolist() for c in table.columns] == [A, B, BINARY]


def test_lined_up_cells_may_hold_single_spaces():
    towns = ["New York", "Rome", "San Jose", "Oslo"] * 10
    for first in (towns, NAMES):
        table = read_text(aligned([["home town", "body mass", "y"], *rows(first, A, YES)]))
        assert table.names == ("home town", "body mass", "y")
        assert cells(table) == written(rows(first, A, YES))


def test_an_arff_preamble_is_no_header():
    body = rows(COLOUR, A, YES)
    preamble = "% red, green, blue\n@relation r\n@attribute c {red, green, blue}\n@data\n"
    assert cells(read_text(preamble + csv(body))) == written(body)


def test_a_blank_between_spaces_does_not_shift_its_row():
    table = read_text(aligned([*PLAIN[:5], ["", 7.5, 1], *PLAIN[5:]]))
    assert (table.n, table.left_out) == (N, ((6, "fewer cells than the header's 3"),))


def test_spaces_within_cells_separate_nothing():
    body = rows([f"Student {i}" for i in range(N)], BINARY)
    for separator in ",;\t":
        assert cells(read_text(csv([["name", "y"], *body], separator))) == written(body)


def test_numbers_between_spaces_and_then_a_quoted_name_after_a_tab():
    text = "".join(
        f'{a}   {b}   {w}  {y}\t"a car {w}"\n' for a, b, w, y in rows(A, B, WHOLE, BINARY)
    )
    assert cells(read_text(text)) == written(
        rows(A, B, WHOLE, BINARY, [f"a car {w}" for w in WHOLE])
    )


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
@pytest.mark.parametrize("names", [ROW_NUMBERS, [f"Doe, Mr. {name}" for name in NAMES]])
def test_a_header_one_cell_short_leaves_the_row_names_unnamed(separator, names):
    body = rows([f'"{name}"' for name in names], WHOLE, [f'"very {c}"' for c in COLOUR], BINARY)
    table = read_text(csv([['"age"', '"eye colour"', '"y"'], *body], separator))
    assert table.names == ("column 1", "age", "eye colour", "y")
    assert cells(table) == written(rows(names, WHOLE, [f"very {c}" for c in COLOUR], BINARY))


def test_a_decimal_comma_is_not_taken_for_a_row_name():
    with pytest.raises(DataError, match="decimal commas"):
        read_text("student,hours,passed\nAda,1,5,no\nBen,2,5,yes\nCy,3,0,no\n")


@pytest.mark.parametrize(
    ("upper", "lower", "names"),
    [
        ("who,Habits,,y", ",hours,sleep,", "who,hours,sleep,y"),
        ("who,Habits,Habits,y", ",hours,sleep,", "who,hours,sleep,y"),
        ("who,Before,After,", "name,mass,mass,y", "who,Before mass,After mass,y"),
        (",hours,sleep,y", "who,,,", "who,hours,sleep,y"),
        ("who,Marks,,y", ",2023,2024,", "who,2023,2024,y"),
        (",X1,X2,Y", "who,hours,sleep,y", "who,hours,sleep,y"),
        ("who,hours,sleep,y", "name,h,h,result", "who,hours,sleep,y"),
    ],
)
@pytest.mark.parametrize("workbook", [False, True])
def test_a_header_in_two_rows(upper, lower, names, workbook):
    content = [upper.split(","), lower.split(","), *rows(NAMES, A, B, YES)]
    table = read_table(xlsx(a=content)) if workbook else read_text(csv(content))
    assert (table.names, table.lines) == (tuple(names.split(",")), tuple(range(3, N + 3)))


@pytest.mark.parametrize("line", ["sep=", 'sep="', '"sep="', "sep=\\t", "SEP=\t"])
def test_a_declaration_with_no_usable_separator(line):
    assert cells(read_text(f"{line}\n" + csv(PLAIN, "\t"))) == written(PLAIN[1:])


@pytest.mark.parametrize(
    ("spelt", "values"),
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
def test_amounts(spelt, values):
    found = column(spelt.split("|"))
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


@pytest.mark.parametrize("spelt", ["1.474 849", "1.474 0 1.250", "€1.474 €849", "-1.474 -849"])
def test_a_point_that_may_set_thousands_apart_is_doubted(spelt):
    assert column(spelt.split()).doubtful == 0


def test_rents_with_a_point_for_thousands():
    rent = random.randint(600, 1600, N)
    spelt = [f"{r:,}".replace(",", ".") for r in [1474, *rent[1:]]]
    rent[0] = 1474
    text = csv([["Miete", "Umzug"], *rows(spelt, BINARY)], "\t")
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


def summary(name, statistic):
    return [name, *(round(float(statistic(x)), 2) for x in (A, B, BINARY))]


@pytest.mark.parametrize(
    "foot",
    [
        [[], summary("Average", np.mean), summary("Min", min), summary("Max", max)],
        [summary("Max", max), summary("Min", min), summary("Std. dev.", np.std), summary("n", len)],
        [summary("Class average", np.mean)],
        [summary("Total of all", sum), ["Source: the office", "", "", ""]],
    ],
)
def test_summary_rows_are_left_out(foot):
    content = [["name", "a", "b", "y"], *rows(NAMES, A, B, BINARY), *foot]
    for table in (read_table(xlsx(a=content)), read_text(csv(content))):
        assert (table.n, len(table.left_out)) == (N, len(list(filter(None, foot))))


@pytest.mark.parametrize("name", ["Total Recall", "Max", "Min", "Mean Girls", "All About Eve"])
def test_a_row_that_is_only_named_like_a_summary_is_kept(name):
    content = [["name", "a", "b", "y"], *rows(NAMES, A, B, BINARY), [name, 2.9, 6.7, 1]]
    assert read_text(csv(content)).n == N + 1


FORMULAS = [["a", "twice", "y"], *([a, f"=2*A{i + 2}", i % 2] for i, a in enumerate(A))]


def test_a_formula_with_no_saved_value_is_named():
    book = xlsx(about=[["Made in May"]], data=FORMULAS)
    zeros = with_part(book, "sheet2", lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml))
    for content in (book, zeros):
        with pytest.raises(DataError, match="row 2, twice is a formula with no saved value"):
            read_table(content)


def test_an_unsaved_formula_outside_the_table_does_no_harm():
    assert read_table(xlsx(a=[*PLAIN, ["Total", "=SUM(B2:B41)", "=SUM(C2:C41)"]])).n == N


def test_a_sheet_that_describes_the_data_is_passed_over():
    codebook = [["name", "kind"], ["length", "real"], ["mass", "real"], ["nested", "binary"]]
    assert read_table(xlsx(codebook=codebook, data=PLAIN)).n == N


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr(name, content)
    return file.getvalue()


def test_other_zip_files_are_called_what_they_are():
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = b"purl.oclc.org/ooxml/spreadsheetml/main"
    for content, cause in [
        (with_part(xlsx(a=PLAIN), "xl/", lambda xml: xml.replace(usual, strict)), "Strict Open"),
        (archive("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument"),
        (archive("data.csv", csv(PLAIN)), "zip archive"),
    ]:
        with pytest.raises(DataError, match=cause):
            read_table(content)


def test_a_workbook_written_by_libreoffice():
    """Converted by LibreOffice 7.4 from a made-up CSV with dates, amounts and formulas."""
    table = read_table(Path(__file__).parents[1] / "tables" / "libreoffice.xlsx")
    assert table.numeric == ("income", "share", "monthly")
    assert table.column("applied").is_date
    assert table.column("share").numbers.tolist() == [0.45, 0.125, 0.8, 0.05, 0.3]
    assert table.column("monthly").numbers.tolist() == [100, 200, 0, 300, 50]
    assert table.preview()["remark"] == ["", "high", "", "high", ""]
    assert table.classes("repaid") == ("False", "True")
    assert table.left_out == ((1, "above the header"), (10, "a summary row"))


@pytest.mark.parametrize("decimal", ".,")
def test_a_column_reads_as_its_cells_do_one_by_one(decimal):
    spelt = "|NA|1|-2.5|2,5|1.234|1,234|1e3|1_0|0x1f|1d3|inf|٣|1 000|1\n2|+.5|5.|#1|1e999|1j"
    for pair in product([*spelt.split("|"), 1.234], repeat=2):
        expected = [number(cell, decimal) for cell in pair]
        np.testing.assert_array_equal(numbers(pair, decimal), expected, err_msg=str(pair))


@pytest.mark.parametrize("title", ["", "Survey, May\n", "Source: a; b\n"])
@pytest.mark.parametrize(
    ("separator", "cell"),
    [(";", "1,5"), (";", "Li, Wu"), ("\t", "a,b,c"), ("|", "Li, Wu"), (",", "a;b"), (",", "a|b")],
)
def test_a_mark_inside_every_row_is_not_the_separator(title, separator, cell):
    body = rows([cell] * N, WHOLE, BINARY)
    table = read_text(title + csv([["note", "age", "y"], *body], separator))
    assert (table.names, cells(table)) == (("note", "age", "y"), written(body))
