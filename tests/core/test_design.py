import numpy as np
import pytest

from logreg_core import DataError
from logreg_core.features import Design, Predictor

DESIGN = Design((Predictor("age"), Predictor("town", ("b", "a", "c"))), (("age", "town"),))
VALUES = {"age": [20, 30, 40], "town": ["a", "b", "c"]}


def test_a_category_has_a_dummy_for_each_level_but_its_reference():
    assert DESIGN.feature_names == ("age", "town[a]", "town[c]", "age × town[a]", "age × town[c]")
    assert DESIGN.matrix(VALUES).tolist() == [
        [20, 1, 0, 20, 0],
        [30, 0, 0, 0, 0],
        [40, 0, 1, 0, 40],
    ]
    assert [(term.name, list(term.columns)) for term in DESIGN.terms] == [
        ("age", [0]),
        ("town", [1, 2]),
        ("age × town", [3, 4]),
    ]


def test_the_values_can_be_read_back():
    values = DESIGN.values(DESIGN.matrix(VALUES))
    assert {name: list(column) for name, column in values.items()} == VALUES


def test_one_value_stands_for_every_row():
    X = DESIGN.matrix({"age": np.array([1, 2]), "town": "c"})
    assert X.tolist() == [[1, 0, 1, 0, 1], [2, 0, 1, 0, 2]]


def test_an_unknown_level_is_named():
    with pytest.raises(DataError, match="town has no level 'z'"):
        DESIGN.matrix({"age": 1, "town": "z"})
