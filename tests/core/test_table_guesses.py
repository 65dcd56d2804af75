"""What a table suggests and suspects, and where it keeps quiet."""

import numpy as np
import pytest

from logreg_core import read_text
from logreg_core.tables import suspicions
from tests.core.made_tables import N, frame, table_of

BITS, YES_NO, ROWS = [0, 1], ["No", "Yes"], np.arange(N)
SCATTERED = 842_302 + ROWS * 7919 % 100_003


def with_typos(values, *typos):
    return [*typos, *np.resize(values, N - len(typos))]


@pytest.mark.parametrize(
    ("columns", "outcomes"),
    [
        ({"default": YES_NO, "student": YES_NO}, "default student"),
        ({"smoker": YES_NO, "cough": YES_NO}, "cough smoker"),
        ({"member": BITS, "bought": with_typos(BITS, 11)}, "bought member"),
        ({"member": BITS, "voted": [0, 1, 9], "age": range(20, 60)}, "member voted"),
        ({"market": ["NA", "EU"]}, "market"),
        ({"liking": list("abc"), "contact": ["High", "Low"], "n": range(60)}, "contact liking"),
        ({"campus": [1, 2, 3], "hired": BITS}, "hired"),
        ({"admit": BITS, "rank": [1, 2, 3, 4]}, "admit"),
        ({"region": list("NESW"), "bought": BITS}, "bought"),
        ({"Year": range(2001, 2006), "Direction": ["Up", "Down"]}, "Direction"),
        ({"age": range(20, 60), "kind": list("abc")}, "kind"),
        ({"member": BITS, "travel": ["bus", "car", "bike"]}, "member travel"),
        ({"species": list("ACG"), "island": list("BDT"), "sex": list("fm")}, "species island sex"),
        ({"age": range(20, 60)}, ""),
    ],
)
def test_the_outcome_is_never_guessed_between_several(columns, outcomes):
    table = table_of(frame(**columns))
    assert table.outcomes == tuple(outcomes.split())
    assert table.suggested_label == (outcomes if len(table.outcomes) == 1 else None)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("", ROWS * 37 % 1009, "numbers the rows"),
        ("row.names", ROWS + (ROWS > 99), "numbers the rows"),
        ("crab", ROWS + 1, "numbers the rows"),
        ("Serial No.", ROWS + 501, "numbers the rows"),
        ("User ID", SCATTERED, "an ID"),
        ("patient_id", ROWS // 4, "an ID"),
        ("Sample code number", SCATTERED, "an ID"),
        ("booking", with_typos(SCATTERED, "QX 1", "QX 2", "QX 3"), "mixes numbers with text"),
        ("children", with_typos([0, 1, 2], *["3+"] * 20), None),
        ("visits", with_typos(range(30), *["30+"] * 20), "mixes numbers with text"),
        ("when", [f"2024-03-{1 + i % 9:02}" for i in ROWS], "dates"),
        ("wave", [7] * N, "never varies"),
        ("day", ROWS + 1, None),
        ("salary", SCATTERED, None),
        ("paid", ROWS % 7, None),
        ("mark", with_typos(ROWS % 60, *["absent"] * 30), None),
        ("pain", with_typos(["mild", "severe"], *["none"] * 150), None),
    ],
)
def test_columns_that_are_not_predictors_by_default(name, values, reason):
    rows = frame(y=BITS)
    rows.insert(0, name, values)
    found = list(table_of(rows).unsuitable.values())
    assert [reason in each for each in found] == [True] * bool(reason)


def test_ids_in_a_file_with_no_header():
    rows = frame(y=["M", "B"])
    rows.insert(0, "id", SCATTERED)
    table = table_of(rows, header=False)
    assert (list(table.unsuitable), table.suggested_label) == (["column 1"], "column 4")


@pytest.mark.parametrize(
    "classes",
    [
        "+/-",
        "ja/nein",
        "case/control",
        "fraud/legit",
        "Died/Survived",
        "M/B",
        "cured/not cured",
        "paid/unpaid",
        "Admitted/Rejected",
        "disease/no disease",
        "diabetic/non-diabetic",
        "abnormal/normal",
        "1/-1",
        "1/0",
        "y/n",
        "pear/apple",
    ],
)
def test_the_event(classes):
    event, other = classes.split("/")
    assert table_of(frame(y=[event, other])).event("y") == event


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("dose,killed,n\n1,2,20\n2,7,19\n3,12,21\n4,18,20", "killed", [("trials", "n")]),
        ("years,agree,disagree\n8,40,12\n10,31,30\n13,9,44", "agree", [("failures", "disagree")]),
        ("dose,r,n\n1,2,20\n2,7,19\n4,12,21\n8,18,20", "r", [("trials", "n")]),
        ("score,yes,no\n0,24,900\n2,35,600\n4,21,190\n5,30,220", "yes", [("failures", "no")]),
        ("age,ncases,ncontrols\n30,1,60\n40,9,50\n50,22,41", "ncases", [("failures", "ncontrols")]),
        (
            "heat,broke,rings\n53,2,6\n57,1,6\n66,0,6\n70,1,6\n75,0,6",
            "broke",
            [("trials", "rings")],
        ),
    ],
)
def test_events_are_noticed(text, label, expected):
    table = read_text(text)
    assert table.suggested_label == label and label in table.labels
    assert suspicions.trial_columns(table, label) == expected


@pytest.mark.parametrize("name", ["Freq", "n", "households"])
def test_frequencies_are_noticed(name):
    table = read_text(f"x,ill,{name}\n0,no,30\n0,yes,4\n2,no,21\n2,yes,12\n5,no,8\n5,yes,25\n")
    assert table.suggested_label == "ill"
    assert suspicions.frequency_column(table, "ill") == name


@pytest.mark.parametrize(
    ("values", "code"),
    [(range(18, 90), 999), (range(18, 70), 99), (range(1, 6), 9), (range(300), -99), (BITS, -9)],
)
def test_codes_are_noticed(values, code):
    table = table_of(frame(x=with_typos(values, *[code] * 5)))
    assert suspicions.missing_codes(table, table.names) == [("x", str(code), 5)]


def test_strays_and_a_class_named_na_are_noticed():
    table = table_of(frame(y=with_typos(YES_NO, "absent", "absent", "yse"), z=["NA", "EU", "AS"]))
    assert suspicions.stray_classes(table, "y") == [("absent", 2), ("yse", 1)]
    assert table.event("y") == "Yes"
    assert suspicions.missing_looking_classes(table, "z") == [
        ("NA", N - table.select(["a"], "z").n)
    ]


def test_an_ordinary_table_raises_no_question():
    rows = frame(
        score=range(40, 101),
        total=range(100, 200),
        weight=range(50, 100),
        change=range(-3, 4),
        visits=[0, 0, 0, 1, 1, 2, 3, 5, 9],
        grade=with_typos([2, 3, 3, 4], *[1] * 12),
        y=with_typos(YES_NO, "NA", "NA"),
    )
    table = table_of(rows)
    assert (table.suggested_label, table.unsuitable) == ("y", {})
    assert not suspicions.missing_codes(table, table.names)
    for label in ("y", "grade"):
        assert not suspicions.frequency_column(table, label)
        assert not suspicions.trial_columns(table, label)
        assert not suspicions.stray_classes(table, label)
        assert not suspicions.missing_looking_classes(table, label)
