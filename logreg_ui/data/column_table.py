"""The table of columns: a row for each, with its type, its role, its levels and its codes."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from logreg_core import DataError
from logreg_core.tables.cells import text
from logreg_core.tables.chosen_column import ChosenColumn
from logreg_core.tables.columns import Column
from logreg_core.tables.levels import MAX_LEVELS
from logreg_core.tables.rows import Cell
from logreg_core.tables.vocabulary import event_of
from logreg_ui.controls.common import choice, expander
from logreg_ui.data.column_requests import (
    KeepSpelling,
    MergeLevel,
    MoveLevel,
    RemoveColumn,
    SetCodes,
    SetRole,
    SetType,
)
from logreg_ui.data.hints import Hint, hints
from logreg_ui.data.model_requests import ChooseColumns
from logreg_ui.data.roles import ROLES, role_of
from logreg_ui.data.state import DataState
from logreg_ui.screen.blocks import Block, Button, Control, Group, Text, only_if
from logreg_ui.settings.fields import Choice, Flag, FreeText
from logreg_ui.state.request import Request
from logreg_ui.state.state import State
from logreg_ui.style.words import clipped, counted, verbatim
from logreg_ui.tables.choices import NUMBERS
from logreg_ui.tables.selection import TRIALS, Selection

_HEADER = ("Column and first values", "Type", "Role", "Missing-value codes")
_TYPES = Choice({"number": "Number", "category": "Category"})
FIRST_VALUES, MAX_LISTED_LEVELS = 4, 8


def column_table(state: State, s: Selection) -> Group:
    beside: dict[str, list[Hint]] = {}
    for hint in hints(s):
        beside.setdefault(hint.column, []).append(hint)
    if rejected := state[DataState].rejected:
        name = rejected.name.removeprefix("column ") * rejected.name.startswith("column ")
        beside.setdefault(name, []).append(Hint(name, verbatim(rejected.problem)))
    header = Group("column", [Text(words, "caption") for words in _HEADER])
    rows = (
        _row(state, s, i, column, beside.get(column.name, []))
        for i, column in enumerate(s.table.columns)
    )
    return Group("column-table", [header, *rows])


def _row(state: State, s: Selection, i: int, column: Column, own: Sequence[Hint]) -> Group:
    name, role = column.name, role_of(s, column.name)
    counts = role in ("trials", "failures", "count")
    number = (
        s.counts_events if role == "label" else counts or (role != "split" and s.is_number(name))
    )

    def cell(what: str, kind: Choice | FreeText, value: str, request: Request) -> Control:
        return Control(
            f"{what}-{i}".replace(" ", "-"),
            f"{what} of {verbatim(name)}",
            kind,
            value,
            request,
            label_hidden=True,
        )

    kind = cell("Type", _TYPES, "number" if number else "category", SetType(name))
    codes = cell("Missing-value codes", FreeText(500), ", ".join(s.codes(name)), SetCodes(name))
    details = [
        *_role_controls(s, column, role, number),
        *(Group("hint", [Text(hint.words), *hint.buttons]) for hint in own),
        *(_levels(state, s, i, column) if not number and role in ("label", "predictor") else ()),
    ]
    cells: list[Block] = [
        Group("tight", [Text(verbatim(name)), Text(_description(s, column, number), "plain")]),
        replace(kind, disabled=role not in ("predictor", "ignored")),
        cell("Role", Choice(ROLES), role, SetRole(name)),
        Group(
            "tight",
            [replace(codes, placeholder="Missing codes"), *_rows_removed(s, column, number)],
        ),
    ]
    return Group("column", [*cells, *only_if(details, Group("row", details))])


def _description(s: Selection, column: Column, number: bool) -> str:
    first = ", ".join(
        clipped(_shown(cell), 20) or "(blank)" for cell in column.cells[:FIRST_VALUES]
    )
    extent = (
        " (from {:.7g} to {:.7g})".format(*column.extent) if number and len(column.values) else ""
    )
    expression = dict(s.derived).get(column.name, column.name)
    return f"= {expression}: " * (expression != column.name) + f"{first}, …{extent}"


def _shown(cell: Cell) -> str:
    """A stored number may have digits that are only rounding error."""
    return f"{cell:.10g}" if isinstance(cell, float) else text(cell)


def _rows_removed(s: Selection, column: Column, number: bool) -> Sequence[Text]:
    if not (number or column.has_few_values):
        return ()
    levels = None if number else column.levels_keeping(s.spellings(column.name))
    blank, lost = (
        int((~ChosenColumn(column, levels, codes).usable).sum())
        for codes in ((), s.codes(column.name))
    )
    said = [
        *only_if(s.codes(column.name), f"Codes remove {counted(lost - blank, 'row')}."),
        *only_if(blank, f"No value in {counted(blank, 'row')}."),
    ]
    return only_if(said, Text(" ".join(said), "caption"))


def _role_controls(s: Selection, column: Column, role: str, number: bool) -> list[Block]:
    name, blocks = column.name, list[Block]()
    if role == "label" and not number and 2 <= len(s.classes) <= MAX_LEVELS:
        blocks.append(_positive(s))
    if (
        role == "label"
        and column.numeric
        and not (s.trials or s.failures)
        and (s.out_of or len(s.classes) != 2)
    ):
        spec = NUMBERS["out_of"]
        blocks.append(
            Control(
                "out_of",
                f"{spec.label} (0 for classes)",
                TRIALS,
                s.out_of,
                ChooseColumns("out_of"),
                "box",
            )
        )
    if role == "split":
        blocks.append(
            choice(
                "test_level",
                "Value in the test rows",
                column.few_levels,
                s.test_level,
                ChooseColumns("test_level"),
            )
        )
    if name in dict(s.derived):
        blocks.append(Button(f"Remove {verbatim(name)}", RemoveColumn(name)))
    return blocks


def _positive(s: Selection) -> Control:
    classes, usual = s.classes, ""
    with suppress(DataError):  # the page says why, under the table
        if s.positive is None and s.dataset.k == 2:
            usual = s.dataset.classes[1]
    if len(classes) == 2:
        usual = usual or event_of(classes)
    names = [*only_if(not usual, ""), *classes, *only_if(s.all_but_the_first, s.all_but_the_first)]
    options = Choice({name: name or "Each class (multinomial)" for name in names})
    return Control(
        "positive", "Positive class", options, s.positive or usual, ChooseColumns("positive")
    )


def _levels(state: State, s: Selection, i: int, column: Column) -> list[Block]:
    name, levels = column.name, s.levels(column.name)
    if not 0 < len(levels) <= MAX_LEVELS:
        return []
    listed = ", ".join(verbatim(clipped(x, 20)) for x in levels[:MAX_LISTED_LEVELS])
    label = f"{counted(len(levels), 'level')}: {listed}" + ", …" * (len(levels) > MAX_LISTED_LEVELS)
    reference = choice(
        f"reference-{i}",
        f"Reference for {verbatim(name)}",
        sorted(levels),
        levels[0],
        MoveLevel(name, True),
    )
    binary = name == s.label and (s.positive or len(levels) < 3)
    editor = expander(state, label, lambda: _level_editor(s, i, name, levels), f"levels of {name}")
    return [*only_if(not binary, reference), editor]


def _level_editor(s: Selection, i: int, name: str, levels: list[str]) -> list[Block]:
    """Only a file's own columns can be merged. A derived one is merged in its expression."""
    own = name in s.file.table.names
    column, merged = (s.file.table if own else s.table).column(name), s.merged.get(name, {})
    sizes = column.levels_keeping(s.spellings(name)).sizes
    rows: list[Block] = []
    for j, level in enumerate([*levels, *merged]):
        options = Choice(
            {level: "Its own level"} | {x: f"Merge into {x}" for x in levels if x != level}
        )
        merge = Control(
            f"merge-{i}-{j}",
            f"Level {verbatim(level)} of {verbatim(name)}",
            options,
            merged.get(level, level),
            MergeLevel(name, level),
            label_hidden=True,
        )
        up = Button(
            "Move up", MoveLevel(name, False, level), disabled=not 0 < j < len(levels), repeats=True
        )
        size = Text(f"{verbatim(level)}: {counted(sizes.get(level, 0), 'row')}")
        rows.append(Group("bar", [size, *only_if(own, merge), up]))
    blanks = Counter(text(column.cells[k]) for k in np.flatnonzero(column.levels.index < 0))
    return rows + [
        Control(
            f"keep-{i}-{j}",
            f"{verbatim(spelling)} is a level ({counted(n, 'row')})",
            Flag(),
            spelling in s.spellings(name),
            KeepSpelling(name, spelling),
        )
        for j, (spelling, n) in enumerate(blanks.items())
        if spelling
    ]
