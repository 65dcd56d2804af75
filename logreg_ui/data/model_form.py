"""Under the table of columns: derived columns, the rows to use, and the model that results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from logreg_core.tables.expressions import quoted
from logreg_ui.controls.common import choice, control, controls, expander
from logreg_ui.data.formula import model_formula
from logreg_ui.data.model_requests import (
    ChooseColumns,
    ColumnChoice,
    Expression,
    FitModel,
    LoadTestFile,
    TypeExpression,
    term_name,
)
from logreg_ui.data.state import DataState
from logreg_ui.screen.blocks import Block, Button, Control, Files, Group, Text, only_if
from logreg_ui.settings.fields import Choice, Flag, FreeText, Number, Several
from logreg_ui.state.state import State
from logreg_ui.style.penalty_labels import other_conventions
from logreg_ui.style.words import counted, verbatim
from logreg_ui.tables.choices import NUMBERS
from logreg_ui.tables.preparation import TEST_SOURCES
from logreg_ui.tables.selection import TEST_SEED, TEST_SHARE, Selection

#: Interactions are offered among this many of the predictors.
MAX_OFFERED = 20
NO_OUTCOME = (
    "Give one column the role **Outcome**. It needs a few classes, or counts of events. To cut a "
    "measurement in two, add a column such as `high = x > median(x)`. If the labels are in "
    "another file, add them to this one as a column."
)


def several(role: ColumnChoice, label: str, names: Sequence[str], chosen: Sequence[str]) -> Control:
    options = Several({name: name for name in [*names, *chosen]})
    return Control(role, label, options, tuple(chosen), ChooseColumns(role), placeholder="None")


def preparation(state: State, s: Selection) -> Group:
    """The page's own HTML on every host, so that a refusal lies under its box."""
    example = quoted(next(iter(s.pair), "x"))
    none = Button(
        "Ignore all predictors", ChooseColumns("features", value=()), disabled=not s.features
    )
    intercept = Control("intercept", "Intercept", Flag(), s.intercept, ChooseColumns("intercept"))
    cells: list[Block] = [
        _expression(
            state,
            "derived",
            "Add a column, and press Enter",
            "",
            f"such as high = {example} > median({example})",
        ),
        _expression(
            state, "condition", "Use only the rows where", s.condition, f"such as {example} > 0"
        ),
        *_test_set(state, s, example),
    ]
    options = [none, intercept, *_interactions(state, s)]
    return Group("model-form", [Group("row", options), *cells])


def _expression(state: State, name: Expression, label: str, value: str, example: str) -> Group:
    box = Control(name, label, FreeText(1000), value, TypeExpression(name), placeholder=example)
    return _with_refusal(state, box)


def _with_refusal(state: State, box: Control) -> Group:
    rejected = state[DataState].rejected
    if not (rejected and rejected.name == box.name):
        return Group("tight", [box])
    typed = replace(box, value=rejected.text) if isinstance(box.kind, FreeText) else box
    return Group("tight", [typed, Text(verbatim(rejected.problem), "warning")])


def _test_set(state: State, s: Selection, example: str) -> list[Block]:
    source = Control(
        "test_source", "Test set", Choice(TEST_SOURCES), s.test_source, ChooseColumns("test_source")
    )
    if s.test_source == "none":
        return [source]
    if s.test_source == "condition":
        return [
            source,
            _expression(
                state,
                "test_condition",
                "Test on the rows where",
                s.test_condition,
                f"such as {example} >= 2005",
            ),
        ]
    if s.test_source == "column":
        marks = [name for name in s.table.names if len(s.table.levels(name)) > 1]
        return [
            source,
            choice("split", "Column that marks them", marks, s.split, ChooseColumns("split")),
        ]
    if s.test_source == "file":
        label = f"Test file: {verbatim(s.test_file.name)}" if s.test_file else "Test file"
        return [
            source,
            _with_refusal(state, Control("test_file", label, Files(), None, LoadTestFile())),
        ]
    boxes = [
        Control(name, NUMBERS[name].label, kind, getattr(s, name), ChooseColumns(name), "box")
        for name, kind in _RANDOM_SHARE
    ]
    return [source, Group("columns", boxes)]


_RANDOM_SHARE: tuple[tuple[ColumnChoice, Number], ...] = (
    ("test_share", TEST_SHARE),
    ("test_seed", TEST_SEED),
)


def _interactions(state: State, s: Selection) -> Sequence[Block]:
    def fill() -> list[Block]:
        pairs = [*map(term_name, combinations(s.features[:MAX_OFFERED], 2))]
        chosen = [*map(term_name, s.interactions)]
        return [several("interactions", "Products of two predictors", pairs, chosen)]

    return only_if(len(s.features) > 1, expander(state, "Interactions", fill))


def model_summary(s: Selection, facts: Sequence[Block], ready: bool) -> Group:
    """The formula, with `facts` about it; and the Fit button, until it has been pressed."""
    fit = Button("Fit", FitModel(), primary=True, disabled=not ready)
    formula = Text(model_formula(s), "model-formula")
    return Group("model", [formula, *facts, *only_if(not s.fitted, Group("row", [fit]))])


def rows_used(s: Selection) -> str:
    """Markdown. Raises `DataError` if the model cannot be set up."""
    data, test = s.dataset, s.test
    training, apart = s.rows
    used = len(set(data.lines))
    each = "trial" if s.counts_events else "individual"
    said = f"It uses **{counted(used, 'row')}**" + f" ({counted(data.n, each)})" * bool(
        s.count or s.counts_events
    )
    said += f", and **{len(set(test.lines)):,}** more to test on." if test else "."
    lacking = sum(
        len(d.left_out) - len(t.left_out) for d, t in ((data, training), (test, apart)) if d and t
    )
    filtered = s.table.n - training.n - (apart.n if apart else 0)
    dropped = [
        *only_if(lacking, f"{lacking:,} for a missing or undefined value"),
        *only_if(filtered, f"{filtered:,} that fail a condition or lack its columns"),
    ]
    return f"{said} Dropped: {', and '.join(dropped) or 'none'}."


def penalties(state: State, s: Selection) -> list[Block]:
    """With the penalty as other courses and libraries write it."""
    data, l1, l2 = s.dataset, state.settings.l1, state.settings.l2
    link = replace(control(state, "link"), disabled=data.k > 2)
    words = only_if(
        l1 + l2,
        Text(other_conventions(l1, l2, data.n, link.value == "logit" or data.k > 2), "caption"),
    )
    return [Group("row", [*controls(state, "l2", "l1"), link]), *words]
