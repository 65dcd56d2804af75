"""What a column may mean other than what the table says. A hint changes nothing by itself."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logreg_core.tables import suspicions
from logreg_core.tables.expressions import quoted
from logreg_ui.data.column_requests import KeepSpelling, SetCodes, SetRole
from logreg_ui.screen.blocks import Button, only_if
from logreg_ui.style.words import counted, verbatim
from logreg_ui.tables.selection import Selection

MAX_OUTCOMES, MAX_PARTNERS = 8, 3


class Hint(NamedTuple):
    column: str
    #: Markdown.
    words: str
    buttons: tuple[Button, ...] = ()


def hints(s: Selection) -> list[Hint]:
    return s.file.once(("hints", s.recipe), lambda: [*_of_the_outcome(s), *_of_the_others(s)])


def _of_the_outcome(s: Selection) -> Iterator[Hint]:
    if not s.label:
        for name in s.table.outcomes[:MAX_OUTCOMES]:
            use = Button(f"Make {verbatim(name)} the outcome", SetRole(name, "label"))
            yield Hint(name, "This may be the outcome.", (use,))
    elif not s.counts_events:
        yield from _counts(s) if not s.count else ()
        yield from _strays(s)
    if s.label:
        yield from _proportion(s)


def _proportion(s: Selection) -> Iterator[Hint]:
    column = s.table.column(s.label)
    if column.numeric and not column.whole and 0 <= column.extent[0] <= column.extent[1] <= 1:
        events = f"events = round({quoted(s.label)} * {quoted(s.trials or 'n')})"
        words = f"If it is a **proportion**, add the column {verbatim(events)}. Make that the "
        yield Hint(s.label, words + "outcome, and give the totals the role Number of trials.")


def _counts(s: Selection) -> Iterator[Hint]:
    wordings = {"trials": "Out of {}", "failures": "With the failures in {}"}
    found = suspicions.trial_columns(s.table, s.label)[:MAX_PARTNERS]
    ways = tuple(Button(wordings[role].format(verbatim(x)), SetRole(x, role)) for role, x in found)
    column = s.table.column(s.label)
    if ways or (column.numeric and len(s.classes) > 2 and column.whole and column.extent[0] >= 0):
        words = "Its values are taken as **classes**. If they **count events**, give the trials."
        yield Hint(s.label, words, ways)
    if name := suspicions.frequency_column(s.table, s.label):
        use = Button("Use it as the frequency", SetRole(name, "count"))
        yield Hint(name, "This may say **how many individuals** each row stands for.", (use,))


def _strays(s: Selection) -> Iterator[Hint]:
    found = suspicions.stray_classes(s.table, s.label) if s.classes else ()
    if strays := {name: rows for name, rows in found if name in s.classes}:
        listed = ", and ".join(f"{verbatim(c)} in {counted(n, 'row')}" for c, n in strays.items())
        drop = Button("Leave those rows out", more_codes(s, s.label, *strays))
        yield Hint(s.label, f"It is {listed}. So few may be **a typo**.", (drop,))


def _of_the_others(s: Selection) -> Iterator[Hint]:
    used = [*only_if(s.label and not s.counts_events, s.label), *s.features]
    for name, code, times in suspicions.missing_codes(s.table, used):
        if code not in s.codes(name):
            words = f"It is {verbatim(code)} in {counted(times, 'row')}, far from its other values."
            drop = Button(f"Treat {verbatim(code)} as missing", more_codes(s, name, code))
            yield Hint(name, words, (drop,))
    for name in used:
        yield from _of_levels(s, name)
    unused = s.table.unsuitable | dict.fromkeys(s.restated, "it gives the outcome away")
    for name, why in unused.items():
        if name not in s.features and name not in s.taken:
            yield Hint(name, f"Ignored, because {why}.")


def _of_levels(s: Selection, name: str) -> Iterator[Hint]:
    column = s.table.column(name)
    for spelling, rows in suspicions.missing_looking_classes(s.table, name):
        if spelling not in s.spellings(name):
            words = (
                f"It is {verbatim(spelling)} in {counted(rows, 'row')}, which is read as missing."
            )
            yield Hint(
                name,
                words,
                (Button(f"Keep {verbatim(spelling)} as a level", KeepSpelling(name, spelling)),),
            )
    numbers = name != s.label and s.is_number(name) and name in s.table.numeric
    few = numbers and s.has_few_values(name) and len(column.few_levels) > 2  # two fit alike
    if few and np.ptp(column.values) < 10:
        yield Hint(name, "If these numbers are codes, make its type Category.")


def more_codes(s: Selection, name: str, *codes: str) -> SetCodes:
    return SetCodes(name, ", ".join([*s.codes(name), *codes]))
