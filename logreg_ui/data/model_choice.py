"""The controls that choose a model from a table."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from logreg_core import DataError
from logreg_core.tables.columns import Column
from logreg_ui.controls.common import choice
from logreg_ui.data.model_requests import ChooseColumns, ColumnChoice, term_name
from logreg_ui.screen.blocks import Block, Button, Control, Group, Text, only_if
from logreg_ui.settings.fields import Choice, FreeText, Several
from logreg_ui.style.words import verbatim
from logreg_ui.tables.selection import ANY_COLUMN, TRIALS, Selection

#: Interactions are offered among this many of the predictors, and reference levels for as many.
MAX_OFFERED = 20
ACROSS = 3


def several(role: ColumnChoice, label: str, names: Iterable[str], chosen: Sequence[str]) -> Control:
    options = Several({name: name for name in [*names, *chosen]})
    return Control(role, label, options, tuple(chosen), ChooseColumns(role), placeholder="None")


def optional(role: ColumnChoice, label: str, names: Iterable[str], chosen: str) -> Control:
    options = Choice({name: name or "(none)" for name in ["", *names, chosen]})
    return Control(role, label, options, chosen, ChooseColumns(role))


def in_rows(controls: Sequence[Block], across: int = ACROSS) -> list[Block]:
    padded = [*controls, *[Text("")] * (-len(controls) % across)]
    return [Group("columns", padded[i : i + across]) for i in range(0, len(padded), across)]


def main_choices(s: Selection) -> Block:
    labels = dict.fromkeys([*s.table.labels, *only_if(s.label, s.label)])
    outcome = choice("label", "Outcome", labels, s.label, ChooseColumns("label"))
    if not s.label:
        return Group("columns", [outcome, Text("")], (1, 2))
    features = several("features", "Predictors", s.predictors, s.features)
    if s.counts_events or not s.classes:
        return Group("columns", [outcome, features], (1, 3.4))
    return Group("columns", [outcome, _positive(s), features], (1, 1, 2.4))


def _positive(s: Selection) -> Control:
    classes, usual = s.classes, ""
    try:
        if s.positive is None and s.dataset.k == 2:
            usual = s.dataset.classes[1]
    except DataError:
        pass  # the page says why, under these controls
    softmax = only_if(len(classes) > 2 and not usual, "")
    names = [*softmax, *classes, *only_if(s.all_but_the_first, s.all_but_the_first)]
    options = Choice({name: name or "each class (softmax)" for name in names})
    return Control(
        "positive", "Positive class", options, s.positive or usual, ChooseColumns("positive")
    )


def remarks(s: Selection) -> list[Block]:
    """What is not used, and why; and numbers that may stand for categories."""
    used = {*s.features, *s.taken}
    unused = s.table.unsuitable | dict.fromkeys(s.restated, "it follows from the counts")
    reasons = [f"{verbatim(name)}: {why}" for name, why in unused.items() if name not in used]
    offers = [
        Button(verbatim(name), ChooseColumns("categorical", value=[*s.categorical, name]))
        for name in s.features
        if name in s.numbers and s.has_few_values(name) and _looks_coded(s.table.column(name))
    ]
    hint = Text("Fitted as numbers. If they are codes, treat as categories:", "caption")
    return [
        *only_if(reasons, Text(f"Not used as predictors. {'; '.join(reasons)}.", "caption")),
        *only_if(offers, Group("row", [hint, *offers[:MAX_OFFERED]])),
    ]


def _looks_coded(column: Column) -> bool:
    """Two values give the same fit either way."""
    return len(column.few_levels) > 2 and bool(np.ptp(column.values) < 10)


def more_choices(s: Selection) -> list[Block]:
    table = s.table
    codable = [name for name in s.features if name in table.numeric and table.levels(name)]
    pairs = map(term_name, combinations(s.features[:MAX_OFFERED], 2))
    counts = [name for name in table.numeric if name != s.label]
    codes = " ".join(code for name, code in s.missing if name == ANY_COLUMN)
    own_codes = [f"{name}: {code}" for name, code in s.missing if name != ANY_COLUMN]
    classes = [] if s.counts_events else table.classes(s.label)
    return in_rows(
        [
            several("categorical", "Numbers that are categories", codable, s.categorical),
            several("interactions", "Interactions", pairs, [*map(term_name, s.interactions)]),
            several("without", "Classes to leave out", classes, s.without),
            optional("count", "Each line stands for this many", counts, s.count),
            optional("trials", "The outcome counts events out of", counts, s.trials),
            Control("out_of", "Number of trials", TRIALS, s.out_of, ChooseColumns("out_of"), "box"),
            optional("failures", "Or the non-events are counted in", counts, s.failures),
            Control(
                "codes",
                "Codes for no answer",
                FreeText(200),
                codes,
                ChooseColumns("codes"),
                placeholder="such as 999 -1",
            ),
            *only_if(own_codes, several("missing", "Codes in one column", (), own_codes)),
            *only_if(s.keep, several("keep", "Classes, though they look missing", (), s.keep)),
            *_references(s),
        ]
    )


def _references(s: Selection) -> list[Block]:
    """While there is no dataset, those that were chosen stay, in case one is the cause."""
    try:
        data = s.dataset
        levels = {s.label: data.classes} if data.k > 2 else {}
        levels |= {each.name: each.levels for each in data.design.predictors if each.levels}
    except DataError:
        chosen = [name for name in (s.label, *s.features) if name in s.reference]
        levels = {name: (s.reference[name], *s.table.levels(name)) for name in chosen}
    return [
        choice(
            f"reference-{i}",
            f"Reference for {verbatim(name)}",
            sorted(each),
            each[0],
            ChooseColumns("reference", name),
        )
        for i, (name, each) in enumerate(list(levels.items())[:MAX_OFFERED])
    ]
