"""The role of each column in the model."""

from dataclasses import replace
from typing import Any

from logreg_core import DataError
from logreg_core.tables.levels import MAX_LEVELS
from logreg_ui.tables.selection import Selection

#: All but "predictor" and "ignored" are fields of a `Selection`, which one column holds.
ROLES = {
    "label": "Outcome",
    "predictor": "Predictor",
    "trials": "Number of trials",
    "failures": "Number of failures",
    "count": "Frequency",
    "split": "Train/test split",
    "ignored": "Ignored",
}
_HELD = ("label", "trials", "failures", "count", "split")
_NO_COUNTS: dict[str, Any] = {"count": "", "trials": "", "failures": "", "out_of": 0}


def role_of(s: Selection, name: str) -> str:
    held = (role for role in _HELD if getattr(s, role) == name)
    return next(held, "predictor" if name in s.features else "ignored")


def with_role(s: Selection, name: str, role: str) -> Selection:
    """A column that had the role before becomes a predictor, unless it is unsuitable."""
    if (before := role_of(s, name)) == role:
        return s
    if before in _HELD:
        s = _with_outcome(s, "") if before == "label" else s.changed(**{before: ""})
    if role == "label":
        return _with_outcome(s, name)
    if role == "split":
        return s.changed(split=name, test_source="column", test_level=_test_level(s, name))
    if role in _HELD:
        return with_counts(s, **{role: name})
    features = {*s.features, name} if role == "predictor" else {*s.features} - {name}
    return s.changed(features=tuple(each for each in s.table.names if each in features))


def with_counts(s: Selection, **counts: Any) -> Selection:
    """There is one way of counting at a time, and events have no classes to choose from."""
    [(role, value)] = counts.items()
    events: dict[str, Any] = {"positive": None, "without": ()} if role != "count" else {}
    return s.changed(**_NO_COUNTS | events | counts) if value else s.changed(**counts)


def _with_outcome(s: Selection, name: str) -> Selection:
    """What was said of the outcome before goes with it."""
    return replace(s, positive=None, without=(), keep=()).changed(label=name)


def _test_level(s: Selection, name: str) -> str:
    """The rarest, until the user chooses."""
    if len(levels := s.table.levels(name)) < 2:
        raise DataError(f"To mark the test rows, {name!r} needs 2 to {MAX_LEVELS} values.")
    return min(levels, key=s.table.column(name).levels.sizes.__getitem__)
