import io
import zipfile

import numpy as np
import pytest
from openpyxl import Workbook

from logreg_core import AmbiguityError, DataError, Dataset, read_table, read_text

ROWS = [
    ["plant", "höhe", "water", "grew"],
    ["Rosé", 8.5, 1.25, "yes"],
    ["Iris", 6.0, 2.5, "no"],
    ["Günsel", 7.25, 0.5, "yes"],
    ["Fern", -1.5, 3.0, "no"],
    ["Ivy", 4.5, 1.75, "no"],
    ["Moss", 3.0, 2.25, "yes"],
    ["Reed", 9.5, 0.75, "yes"],
]
HEADER, BODY = ROWS[0], ROWS[1:]


def csv(rows=ROWS, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def xlsx(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def with_part(content, name, edit):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for part in old.namelist():
            new.writestr(part, edit(old.read(part)) if name in part else old.read(part))
    return file.getvalue()


def chosen(table, **options):
    return Dataset.from_table(table, features=["höhe", "water"], label="grew", **options)


def assert_clean(table, left_out=()):
    data = chosen(table)
    assert data.X.tolist() == [row[1:3] for row in BODY]
    assert data.index.tolist() == [row[3] == "yes" for row in BODY]
    assert [row.line for row in data.left_out] == list(left_out)


LAYOUTS = {
    "clean": (ROWS, []),
    "titles": ([["Garden, spring; plot 2"], [], ["Year", 2024], *ROWS], [1, 3]),
    "group names": ([["What", "Measures", "", ""], *ROWS], [1]),
    "units": ([HEADER, ["", "cm", "l", ""], *BODY], [2]),
    "blank rows": ([[], *ROWS[:3], [""] * 4, [" "], *ROWS[3:], []], []),
    "blank columns": ([["", *row[:2], "", *row[2:], ""] for row in ROWS], []),
    "padding": ([[f" {cell}\u00a0" for cell in row] for row in ROWS], []),
    "capitals": ([[str(cell).upper() for cell in row] for row in ROWS[:3]] + ROWS[3:], []),
    "named totals": ([*ROWS, ["Total of all", 37.25, 12, 4], ["Mean", 5.3, 1.7, 0.6]], [9, 10]),
    "unnamed totals": ([*ROWS, ["", 37.25, 12, "all"], [], ["From the shed"]], [9, 11]),
    "header again": ([*ROWS[:4], HEADER, *ROWS[4:]], [5]),
    "no names": ([row[1:] for row in ROWS], []),
    "a year as a name": ([[*HEADER, 2024], *([*row, i] for i, row in enumerate(BODY))], []),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", [",", ";", "\t", "|", ";,", "\t,", "xlsx"])
def test_layouts_and_dialects_give_the_clean_data(layout, form):
    rows, left_out = LAYOUTS[layout]
    if form == "xlsx":
        assert_clean(read_table(xlsx(data=rows)), left_out)
    else:
        assert_clean(read_text(csv(rows, form[0]).replace(".", form[1:] or ".")), left_out)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end, tmp_path):
    (path := tmp_path / "plants.CSV").write_bytes(csv().replace("\n", end).encode(encoding))
    table = read_table(path)
    assert_clean(table)
    assert (table.name, table.preview(1)["plant"]) == ("plants.CSV", ["Rosé"])
    assert bool(table.notes) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("tamaño", "cp1252"),
        ("вес", "cp1251"),
        ("µm °C", "cp1252"),
        ("prix €", "cp1252"),
        ("высота роста", "cp1251"),
    ],
)
def test_names_in_windows_encodings(name, encoding):
    text = f"plant;{name};water;grew\n" + "Fern;1;2;yes\nMoss;3;4;no\n"
    assert read_table(text.encode(encoding)).names[1] == name


def test_an_encoding_judged_from_one_letter_is_reported_and_costs_no_numbers():
    table = read_table("año;y\n1;a\n2;b\n".encode("cp1252"))
    assert "If letters look wrong" in table.notes[0]
    assert table.columns[0].numbers.tolist() == [1, 2]


def test_a_stated_encoding_is_used():
    assert read_table("długość,y\n1,a\n".encode("cp1250"), encoding="cp1250").numeric == (
        "długość",
    )


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + csv(separator=";"),
        "\ufeffsep=:\r\n" + csv(separator=":"),
        csv([[f'"{cell}"'.replace(".", ",") for cell in row] for row in ROWS], ", "),
        csv().replace("ö", "o\u0308").replace("Ivy", "Ivy\0"),
        csv().replace("-1.5", "−1.5").replace("8.5", "８．５").replace("9.5", "0.95E+01"),
        csv().replace("Ivy", '"Ivy,\n""the climber"""'),
    ],
)
def test_spellings(text):
    assert_clean(read_text(text))


def test_rows_left_out_have_their_line_and_reason():
    extra = '\n"two\nlines",,1,no\nx,tall,1,no\nx,1,inf,no\nx,1,#DIV/0!,no\nx,1,1,NA\nx,1,5,2,no\n'
    data = chosen(read_text("sep=,\n" + csv() + extra))
    assert data.n == 7
    assert data.left_out == (
        (11, "höhe is missing"),
        (13, "höhe is 'tall', which is not a number"),
        (14, "water is 'inf', which is not a number"),
        (15, "water is missing"),
        (16, "grew is missing"),
        (17, "more cells than the header's 4"),
    )


def test_what_a_table_offers():
    table = read_text(csv())
    assert (table.n, table.numeric, table.labels) == (7, ("höhe", "water"), ("grew",))
    assert table.classes("grew") == ("no", "yes")
    assert table.preview(2)["water"] == ["1.25", "2.5"]


def test_twin_and_unnamed_columns_are_told_apart():
    table = read_text("x,x,,y\n1,2,3,a\n4,5,6,b\n")
    assert table.names == ("x (column 1)", "x (column 2)", "column 3", "y")


def labelled(labels, **options):
    table = read_text("x\ty\n" + "".join(f"{i}\t{y}\n" for i, y in enumerate(labels.split())))
    return Dataset.from_table(table, ["x"], "y", **options)


@pytest.mark.parametrize(
    "labels",
    [
        "no Yes NO yes",
        "No YES no YES",
        "9 10 9.0 10",
        "FALSE true false True",
        "none some None some",
    ],
)
def test_the_positive_class_does_not_depend_on_the_spelling(labels):
    assert labelled(labels).index.tolist() == [0, 1, 0, 1]


def test_choosing_the_positive_class():
    assert labelled("no yes no", positive="NO").index.tolist() == [1, 0, 1]
    assert labelled("0 1 1", positive=0).classes == ("1", "0")
    data = labelled("a b c a", positive="a")
    assert (data.classes, data.index.tolist()) == (("not a", "a"), [1, 0, 0, 1])


def test_a_class_named_like_a_summary_is_kept():
    assert read_text("y,x\naverage,1\ngood,2\ngood,3\naverage,4\n").n == 4


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x;y\n1.234;a\n2,5;b", [1234, 2.5]),
        ("x;y\n1.234;a\n2.5;b", [1.234, 2.5]),
        ("x;z;y\n1,234;0,5;a\n2;1;b", [1.234, 2]),
        ("x;y\n1.234,5;a\n1\u00a0000;b", [1234.5, 1000]),
        ('x,z,y\n"1,234",0.5,a\n"2,000,000",1,b', [1234, 2e6]),
        ("x,y\n1.234,a\n2,b", [1.234, 2]),
    ],
)
def test_marks_are_settled_by_the_other_cells(text, values):
    assert Dataset.from_table(read_text(text), ["x"], "y").X[:, 0].tolist() == values


@pytest.mark.parametrize("mark", ".,")
def test_a_mark_that_nothing_settles_is_asked_about(mark):
    text = f"x;y\n7;a\n1{mark}234;b\n"
    with pytest.raises(AmbiguityError, match=f"line 3, x is 1{mark}234") as caught:
        Dataset.from_table(read_text(text), ["x"], "y")
    assert caught.value.option == "decimal"
    for decimal in caught.value.choices:
        data = Dataset.from_table(read_text(text, decimal=decimal), ["x"], "y")
        assert data.X[1, 0] == (1.234 if decimal == mark else 1234)


def test_sheets():
    assert_clean(read_table(xlsx(notes=[["About"], ["Measured in May"]], data=ROWS)))
    both = xlsx(old=ROWS[:5], new=ROWS)
    with pytest.raises(AmbiguityError, match="Several sheets") as caught:
        read_table(both)
    assert (caught.value.option, caught.value.choices) == ("sheet", ("old", "new"))
    assert_clean(read_table(both, sheet="new"))


def test_a_workbook_that_understates_its_size_is_read_whole():
    assert_clean(read_table(with_part(xlsx(a=ROWS), "sheet1", lambda x: x.replace(b":D8", b":B2"))))


def sheet_with(xml):
    end = b"</sheetData>"
    return with_part(xlsx(a=ROWS), "sheet1", lambda old: old.replace(end, xml + end))


REFUSALS = {
    "empty": lambda: b" \n,,\n",
    "file is empty": lambda: b"",
    "only one row": lambda: b"x,y\n",
    "only one column": lambda: b"a:b\nx:y\nz:w\n",
    "Line 2 has 6 cells": lambda: csv().replace(".", ",").encode(),
    "Line 6 opens a quotation": lambda: csv().replace("Ivy", '"Ivy').encode(),
    "binary": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "old xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
    "damaged": lambda: xlsx(a=ROWS)[:900],
    "20 MB": lambda: b"1,2\n" * 6_000_000,
    "100,000 rows": lambda: b"x,y\n" + b"1,a\n" * 100_001,
    "more than 100,000": lambda: sheet_with(b"<row><c><v>1</v></c></row>" * 100_001),
    "200 columns": lambda: csv([[f"x{j}" for j in range(201)], range(201)]).encode(),
    "more than 200": lambda: sheet_with(b'<row r="99"><c r="XFD99"><v>1</v></c></row>'),
    "unpacks": lambda: sheet_with(b" " * (201 * 2**20)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_files_are_refused_by_cause(cause):
    with pytest.raises(DataError, match=cause):
        read_table(REFUSALS[cause]())


def test_files_at_the_limits_are_read():
    assert read_table(b"x,y\n" + b"1,a\n2,b\n" * 50_000).n == 100_000
    assert len(read_text(csv([[f"x{j}" for j in range(200)], range(200)])).names) == 200


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: labelled("yes Yes YES"), "only one class"),
        (lambda: labelled("a b c d"), "different value in each row"),
        (lambda: labelled(" ".join(map(str, [0, *range(60)]))), "60 different"),
        (lambda: labelled("a b a", positive="c"), "no class 'c'"),
        (lambda: labelled("NA NA"), "No row"),
        (lambda: read_text(csv()).select(["age"], "grew"), "no column 'age'"),
        (lambda: read_text(csv()).select(["plant"], "grew"), "cannot be a category"),
        (lambda: read_text(csv()).select(["water"], "water"), "is the label"),
        (lambda: read_text(csv()).select(["water", "WATER"], "grew"), "twice"),
        (lambda: read_text(csv()).select([], "grew"), "at least one"),
        (lambda: read_table("no such file.csv"), "no readable file"),
        (lambda: read_table(xlsx(a=ROWS), sheet="b"), "no sheet"),
    ],
)
def test_choices_are_refused_by_cause(attempt, cause):
    with pytest.raises(DataError, match=cause):
        attempt()


@pytest.mark.parametrize(("separator", "decimal"), [",.", ";.", ";,", "\t.", "\t,"])
def test_random_tables_read_back(separator, decimal):
    random = np.random.RandomState(0)
    for _ in range(60):
        n, d = random.randint(3, 50), random.randint(1, 6)
        X = (random.randn(n, d) * 10.0 ** random.randint(0, 4, d)).round(random.randint(1, 3))
        names = [random.choice(["x", "size (cm) ", "it's ", "a/b "]) + str(j) for j in range(d)]
        classes, place = [("0", "1"), ("no", "yes")][random.randint(2)], random.randint(d + 1)
        rows = [[*names], *([str(x).replace(".", decimal) for x in row] for row in X)]
        for i, row in enumerate(rows):
            row.insert(place, classes[i % 2] if i else "y")
        title = ["", "Results; first try, 2024\n\n"][random.randint(2)]
        data = Dataset.from_table(read_text(title + csv(rows, separator)), names, "y")
        assert np.array_equal(data.X, X)


def test_scrambled_files_never_give_a_traceback():
    random, read = np.random.RandomState(0), 0
    pieces = [*"\"',;\t\n\r\0\\ .-1e", "", "\n\n", "Total", "é"]
    for _ in range(500):
        text = list(csv()[: random.randint(1, 200)])
        for at in random.randint(len(text), size=random.randint(8)):
            text[at] = pieces[random.randint(len(pieces))]
        try:
            table = read_table("".join(text).encode())
            read += table.select(table.numeric[:1], (table.labels or table.names)[-1]).n > 0
        except DataError:
            pass
    assert 0 < read < 500


@pytest.mark.parametrize(
    ("labels", "classes", "left_out"),
    [
        ("yes no - no yes", ("no", "yes"), 1),
        ("+ - + - -", ("+", "-"), 0),
        ("x - x - x", ("-", "x"), 0),
    ],
)
def test_a_dash_is_a_class_only_where_it_can_be_one(labels, classes, left_out):
    rows = (f"{i},{label}" for i, label in enumerate(labels.split()))
    data = Dataset.from_table(read_text("\n".join(["a,y", *rows])), ["a"], "y")
    assert (data.classes, len(data.left_out)) == (classes, left_out)
