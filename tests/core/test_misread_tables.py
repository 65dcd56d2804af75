"""Files that could be read wrongly with no warning are read rightly, or refused."""

import pytest

from logreg_core import AmbiguityError, DataError, read_table, read_text


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_empty_corner_heads_the_row_names(end):
    lines = ["\tDisease\tNo disease", "Never\t24\t1355", "Often\t35\t603", "Always\t30\t224"]
    table = read_text(end.join(lines))
    assert table.names == ("column 1", "Disease", "No disease")
    assert table.column("Disease").numbers.tolist() == [24, 35, 30]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_header_with_too_many_names_is_refused(separator):
    rows = "".join(f"{i}.5,{20 + i},{i % 2}\n" for i in range(12))
    content = f"study (hours, weekly),age,passed\n{rows}".replace(",", separator)
    with pytest.raises(AmbiguityError, match="header on line 1 has 4 names"):
        read_text(content)
    assert read_text(f"hours,age,passed,notes\n{rows}", header="yes").names[2] == "passed"
    assert read_text(f'"study (hours, weekly)",age,passed\n{rows}').names[2] == "passed"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("0.68 56% 0.83 62% 1 0%", [0.68, 0.56, 0.83, 0.62, 1, 0]),
        ("68 56% 83 62% 1 0%", [68, 56, 83, 62, 1, 0]),
        ("0.7 0.5% 0.8 0.6% 1 0%", [0.7, 0.5, 0.8, 0.6, 1, 0]),
        ("68% 56% 83% 62% 1% 0", [68, 56, 83, 62, 1, 0]),
    ],
)
def test_percentages_take_the_scale_of_the_plain_numbers_beside_them(cells, values):
    table = read_text("x,y\n" + "".join(f"{c},{i % 2}\n" for i, c in enumerate(cells.split())))
    assert table.column("x").numbers == pytest.approx(values)
    assert ("read as 0.45" in table.notes[0]) == (values[1] == 0.56)


@pytest.mark.parametrize(
    "content",
    [
        '[\n{"x": 1, "y": 0},\n{"x": 2, "y": 1}\n]',
        '{"x": 1, "y": 0}\n{"x": 2, "y": 1}',
        '{\n "x": [1, 2],\n "y": [0, 1]\n}',
        "[[1, 0],\n[2, 1]]",
    ],
)
def test_json_is_refused_by_name(content):
    with pytest.raises(DataError, match="JSON"):
        read_text(content)


@pytest.mark.parametrize("end", [b"\n", b"\r", b",\n"])
def test_millions_of_blank_lines_are_refused(end):
    with pytest.raises(DataError, match="lines, counting blank ones"):
        read_table(b"x,y\n" + end * 2_000_000 + b"1,0\n2,1\n")
