"""What must be asked before a table is fitted. The common case needs nothing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from logreg_core.tables import suspicions
from logreg_ui.style.words import counted, verbatim
from logreg_ui.tables.selection import Selection

MAX_OUTCOMES = 8
OR_COUNTS = "If the outcome counts events, say so under More about the model."


class TableQuestion(NamedTuple):
    name: str
    #: Markdown, as are the answers. Each answer has the changes that it makes to the selection.
    words: str
    answers: list[tuple[str, dict[str, Any]]]


def next_question(s: Selection) -> TableQuestion | None:
    def first() -> TableQuestion | None:
        return next((each for each in _questions(s) if each.name not in s.settled), None)

    return s.file.once(("question", s.recipe, s.settled), first) if s.label else _outcome(s)


def _questions(s: Selection) -> Iterator[TableQuestion]:
    if not (s.count or s.counts_events):
        yield from _events(s)
    if not s.counts_events:
        yield from _class_or_missing(s)
        yield from _frequency(s)
        yield from _strays(s)
    yield from _codes(s)


def _outcome(s: Selection) -> TableQuestion:
    names = s.table.outcomes[:MAX_OUTCOMES]
    answers = [(verbatim(name), {"label": name}) for name in names]
    return TableQuestion("outcome", "**Which column is the outcome**, the one to predict?", answers)


def _events(s: Selection) -> Iterator[TableQuestion]:
    wordings = {"trials": "Yes, out of {}", "failures": "Yes, and {} counts the rest"}
    if found := suspicions.trial_columns(s.table, s.label):
        yield TableQuestion(
            f"events {s.label}",
            f"Does {verbatim(s.label)} **count events** among several trials on each line?",
            [
                *(
                    (wordings[role].format(verbatim(name)), {str(role): name})
                    for role, name in found
                ),
                ("No, its values are classes", {}),
            ],
        )


def _frequency(s: Selection) -> Iterator[TableQuestion]:
    if not s.count and (name := suspicions.frequency_column(s.table, s.label)):
        yield TableQuestion(
            f"frequency {name}",
            f"Does {verbatim(name)} say **how many individuals** each line stands for?",
            [("Yes, it is a count", {"count": name}), ("No, each line is one", {})],
        )


def _class_or_missing(s: Selection) -> Iterator[TableQuestion]:
    for spelling, rows in suspicions.missing_looking_classes(s.table, s.label):
        yield TableQuestion(
            f"class {s.label} {spelling}",
            f"{verbatim(s.label)} is {verbatim(spelling)} in {counted(rows, 'row')}. Is that "
            "**a class, or a missing value**?",
            [("A class", {"keep": (*s.keep, spelling)}), ("Missing", {})],
        )


def _strays(s: Selection) -> Iterator[TableQuestion]:
    found = suspicions.stray_classes(s.table, s.label)
    if strays := {name: rows for name, rows in found if name not in s.without}:
        listed = ", and ".join(f"{verbatim(c)} in {counted(n, 'row')}" for c, n in strays.items())
        yield TableQuestion(
            f"strays {s.label}",
            f"{verbatim(s.label)} is {listed}. So few may be **a typo**, and as a class of their "
            "own they change the whole model. " + OR_COUNTS * (s.label in s.table.numeric),
            [("Leave those rows out", {"without": (*s.without, *strays)}), ("Keep them", {})],
        )


def _codes(s: Selection) -> Iterator[TableQuestion]:
    columns = s.features if s.counts_events else (s.label, *s.features)
    for name, code, times in suspicions.missing_codes(s.table, columns):
        if code not in s.codes(name):
            yield TableQuestion(
                f"code {name} {code}",
                f"{verbatim(name)} is {verbatim(code)} in {counted(times, 'row')}, far from its "
                "other values. Is that **a code for no answer**?",
                [
                    ("Yes, leave those rows out", {"missing": (*s.missing, (name, code))}),
                    ("No, it is a real value", {}),
                ],
            )
