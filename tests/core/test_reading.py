"""Files laid out as courses hand them out. Every value here is made up."""

import numpy as np
import pytest

from logreg_core import (
    AmbiguityError,
    DataError,
    read_table,
    read_text,
)
from tests.core.test_tables import csv, xlsx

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


@pytest.mark.parametrize("title", ["", "Survey, May\n", "Source: a; b\n"])
@pytest.mark.parametrize(
    ("separator", "cell"),
    [(";", "1,5"), (";", "Li, Wu"), ("\t", "a,b,c"), ("|", "Li, Wu"), (",", "a;b"), (",", "a|b")],
)
def test_a_mark_inside_every_row_is_not_the_separator(title, separator, cell):
    body = rows([cell] * N, WHOLE, BINARY)
    table = read_text(title + csv([["note", "age", "y"], *body], separator))
    assert (table.names, cells(table)) == (("note", "age", "y"), written(body))
