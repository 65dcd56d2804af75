"""Why a column is not a predictor unless it is chosen."""

import re
from collections.abc import Sequence

import numpy as np

from logreg_core.checkpoints import checkpoint, interruptible
from logreg_core.tables.cells import is_number, is_word, text
from logreg_core.tables.columns import Column
from logreg_core.tables.levels import MAX_LEVELS
from logreg_core.tables.vocabulary import (
    FOREIGN_IDENTIFIER,
    IDENTIFIER,
    MEASURE,
    NUMERO,
    REGISTRATION,
    UNIT,
    only_says,
    says,
    words,
)

NAMES_THE_ROWS = "it names the rows"


def can_predict(column: Column) -> bool:
    return column.numeric or len(column.few_levels) >= 2


def objection(column: Column, columns: Sequence[Column]) -> str | None:
    checkpoint()
    if column.is_date:
        return "it holds dates"
    if (blank := column.blank_share) > 0.5:
        return "it is blank" if blank == 1 else f"it is mostly blank ({min(blank, 0.99):.0%})"
    if len(column.few_levels) == 1:
        return "it never varies"
    if column.numeric and _numbers_the_rows(column, columns):
        return "it numbers the rows"
    if _is_identifier(column, columns):
        return "it is an ID or a code"
    return _mixed_numbers(column) if column.numeric else _text_objection(column)


def _text_objection(column: Column) -> str | None:
    levels, filled = column.few_levels, len(column.cells) * (1 - column.blank_share)
    if not levels:
        return f"it is text with more than {MAX_LEVELS} different values"
    if len(levels) > max(2, 0.6 * filled):
        return NAMES_THE_ROWS
    return "it mixes numbers with text" if sum(map(is_number, levels)) > 10 else None


def _mixed_numbers(column: Column) -> str | None:
    """A word such as "absent" stands for a missing number, but "PC 17599" is part of a code."""
    others = column.non_numbers
    codes = [c for c in interruptible(others, 1000) if is_word(c) and re.search(r"\d", text(c))]
    rows = sum(others[code] for code in codes)
    if rows > 1 and (20 * rows > len(column.cells) or _like_serial_numbers(column, 10**4)):
        return f"it mixes numbers with text such as {text(codes[0])[:20]!r}"
    return None


def _numbers_the_rows(column: Column, columns: Sequence[Column]) -> bool:
    values, first = column.values, column is columns[0]
    n = len(values)
    if not column.whole or n < 3 or len(np.unique(values)) < n:
        return False
    if only_says(column.name, UNIT | {"names", "number", "no", "nr", "0"}) and says(
        column.name, UNIT
    ):
        return True
    if first and _unnamed(column) and not all(map(_unnamed, columns)):
        return True
    from_the_start = bool(values.min() <= 1 and values.max() - values.min() < 1.1 * n)
    in_order = bool((np.diff(values) == 1).all())
    if says(column.name, IDENTIFIER) or (
        first and column.name.lower() in ("#", "no.", "nr", "nr.")
    ):
        return from_the_start or in_order
    if len(columns) < 3 or column.name == "x" or says(column.name, MEASURE):
        return False
    return (n >= 20 and from_the_start and (first or in_order)) or (n >= 100 and in_order)


def _is_identifier(column: Column, columns: Sequence[Column]) -> bool:
    if len(column.few_levels) == 2 or (column.numeric and not column.whole):
        return False
    name = words(column.name)
    if IDENTIFIER.intersection(name[-1:]) or name[:1] == ["id"]:
        return True
    if column.numeric and _is_registration_number(column):
        return True
    nameless_first = column is columns[0] and _unnamed(column)
    numbered = name[-1:] in (["number"], ["no"], ["nr"]) and len(name) > 1
    suspect = nameless_first or numbered or only_says(column.name, UNIT)
    return column.numeric and suspect and _like_serial_numbers(column, 10**5)


def _is_registration_number(column: Column) -> bool:
    """It differs in every row, under a name such as Matrikelnummer, matricule or patientid."""
    values, name = column.values, "".join(words(column.name))
    if len(np.unique(values)) < 0.95 * len(values) or (len(values) < 20 and values.min() < 1000):
        return False
    if REGISTRATION.fullmatch(name) or says(column.name, FOREIGN_IDENTIFIER):
        return True
    one_width = len(text(column.extent[0])) == len(text(column.extent[1]))
    return says(column.name, NUMERO) and one_width and _like_serial_numbers(column, 1000)


def _like_serial_numbers(column: Column, least: int) -> bool:
    """Long whole numbers that rarely recur, and are not rounded as prices are."""
    values = column.values
    return bool(
        column.whole
        and np.median(values) >= least
        and len(np.unique(values)) > 0.8 * len(values)
        and np.mean(values % 10 == 0) < 0.5
    )


def _unnamed(column: Column) -> bool:
    return bool(re.fullmatch(r"column \d+", column.name))
