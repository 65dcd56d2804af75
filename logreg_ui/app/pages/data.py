"""Your data: a table, the columns chosen from it, and their exact fit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from logreg_core import DataError, Dataset, Fit, SeparationError, held_out, maximum_likelihood
from logreg_core.exact.evaluation import HeldOut
from logreg_ui.app.pages.controls import choice, control, field, fold, heading, only_if
from logreg_ui.app.requests.interface import Download
from logreg_ui.app.requests.settings import Change
from logreg_ui.app.requests.tables import (
    ChooseColumns,
    LoadExample,
    LoadFile,
    PlotPair,
    ReadPasted,
    SettleDoubt,
)
from logreg_ui.app.screen import Block, Button, Control, Files, Grid, Group, Page, Text
from logreg_ui.app.state import Doubt, State
from logreg_ui.experiment import budget
from logreg_ui.settings.fields import Choice, Several
from logreg_ui.settings.schema import MAX_CLASSES
from logreg_ui.style.words import counted, figure, percent, recall_and_precision, verbatim
from logreg_ui.tables import report
from logreg_ui.tables.examples import EXAMPLES
from logreg_ui.tables.selection import Selection

MOST_LISTED = 200
_WELCOME = (
    "In the sidebar (» on a phone), upload a **CSV, TSV or xlsx** file, paste cells, or pick an "
    "example. The table needs a header row, a column of class labels, and columns of numbers.\n\n"
    "Your table lasts as long as this tab. It is not written to the server's disk, put in a link "
    "or shown to anyone else."
)


def data_page(state: State) -> Page:
    main: list[Block] = [heading(state, "Your data"), *_question(state.doubt)]
    side, selection = _ways_in(state), state.selection
    if selection is None:
        return Page([*main, Text(_WELCOME)], side)
    try:
        main += [*_preview(selection), _columns(selection)]
        data = selection.dataset()
        side += [replace(control(state, "link"), disabled=data.k > 2), control(state, "l2")]
        main += _left_out(state, data)
        _refuse_lone_classes(data)
        main.append(_to_the_playground(selection, data.k))
        main += [Text("The exact fit", "heading"), *_coefficients(state, selection)]
        main += _held_out(state, selection)
    except SeparationError as separated:
        remedy = Button("Add an L2 penalty", Change({"l2": "0.01"}))
        main += [Text(verbatim(str(separated)), "warning"), remedy]
    except DataError as refusal:
        main.append(Text(verbatim(str(refusal)), "warning"))
    return Page(main, side)


def _ways_in(state: State) -> list[Block]:
    endings = Files(["csv", "tsv", "txt", "xlsx", "json"])
    paste: list[Block] = [
        replace(field(state, "pasted"), look="lines"),
        Button("Read the cells", ReadPasted()),
    ]
    return [
        Control("file", "A table of up to 20 MB, or a saved experiment", endings, None, LoadFile()),
        fold(state, "Paste from a spreadsheet", lambda: paste),
        Group("row", [Button(each.title, LoadExample(key)) for key, each in EXAMPLES.items()]),
    ]


def _question(doubt: Doubt | None) -> Sequence[Block]:
    if doubt is None:
        return ()
    answers = [
        Button(f"Use {doubt.option} {verbatim(answer)}", SettleDoubt(i))
        for i, answer in enumerate(doubt.choices)
    ]
    return Text(verbatim(doubt.question), "warning"), Group("row", answers)


def _grid(rows: Iterable[report.Row]) -> Grid:
    return Grid([[report.shown(cell) for cell in row] for row in rows])


def _preview(selection: Selection) -> list[Block]:
    table, credit = selection.file.table, selection.file.credit
    cells, ours = table.preview(3), any(credit == each.credit for each in EXAMPLES.values())
    remarks = [f"{verbatim(table.name)}: {counted(table.n, 'row')}.", *map(verbatim, table.notes)]
    if words := [name for name in table.names if name not in (*table.numeric, selection.label)]:
        remarks.append(
            f"Not plain numbers, so not offered as features: {', '.join(map(verbatim, words))}."
        )
    return [
        _grid([list(cells), *zip(*cells.values(), strict=True)]),
        Text(" ".join([*remarks, *only_if(ours, credit)]), "caption"),
    ]


def _columns(s: Selection) -> Group:
    usual = s.classes[-1] if len(s.classes) == 2 else ""
    classes = Choice(
        {name: name or f"all {len(s.classes)} (softmax)" for name in [usual, *s.classes]}
    )
    features = Several({name: name for name in s.predictors})
    labels = dict.fromkeys([*s.file.table.labels, s.label])
    chosen = [
        choice("label", "Label", labels, s.label, ChooseColumns("label")),
        Control(
            "positive", "Positive class", classes, s.positive or usual, ChooseColumns("positive")
        ),
        Control("features", "Features", features, s.features, ChooseColumns("features")),
    ]
    return Group("columns", chosen, (1, 1, 2.4))


def _refuse_lone_classes(data: Dataset) -> None:
    """A class of one row is usually a typing slip, and would turn the fit into another model."""
    sizes = zip(data.classes, np.bincount(data.index), strict=True)
    if data.k > 2 and (lone := [name for name, size in sizes if size == 1]):
        raise DataError(
            f"Only one row has the label {' or '.join(map(repr, lone))}, which is too few to fit. "
            "Correct it in the file, or choose a positive class to set against the rest."
        )


def left_out_rows(data: Dataset) -> list[report.Row]:
    return [("line", "why it was left out"), *data.left_out]


def _left_out(state: State, data: Dataset) -> Sequence[Block]:
    def fill() -> list[Block]:
        whole = Button("The whole list as CSV", Download("left-out.csv"))
        return [_grid(left_out_rows(data)[: MOST_LISTED + 1]), whole]

    label = f"{counted(len(data.left_out), 'line')} left out; {counted(data.n, 'row')} used"
    return only_if(data.left_out, fold(state, label, fill, name="left out"))


def _to_the_playground(s: Selection, classes: int) -> Block:
    if len(s.pair) < 2 or classes > MAX_CLASSES:
        needs = f"The playground needs two numeric columns, and at most {MAX_CLASSES} classes."
        return Text(needs, "caption")
    across, up = s.pair
    others = [name for name in s.predictors if name != across]
    blocks: list[Block] = [
        choice("across", "Across", s.predictors, across, ChooseColumns("across")),
        choice("up", "Up", others, up, ChooseColumns("up")),
        Button(f"Open in {'the playground' if classes == 2 else 'softmax'}", PlotPair(), True),
    ]
    return Group("columns", blocks, (1, 1, 1.2))


def _recipe(state: State, selection: Selection) -> tuple[Dataset, str, float]:
    s, data = state.settings, selection.dataset()
    return data, s.link if isinstance(s, report.FitSettings) and data.k == 2 else "logit", s.l2


def exact_fit(state: State, selection: Selection) -> Fit:
    recipe = data, _, l2 = _recipe(state, selection)
    budget.check_exact_fit(data, l2)

    def attempt() -> Fit | SeparationError:
        """Finding the features to blame is slow, so that answer is kept too."""
        try:
            return maximum_likelihood(*recipe)
        except SeparationError as separated:
            return SeparationError(str(separated))

    found = selection.file.memo.get(("fit", recipe), attempt)
    if isinstance(found, SeparationError):
        raise SeparationError(str(found))
    return found


def _coefficients(state: State, selection: Selection) -> list[Block]:
    fit = exact_fit(state, selection)
    faults = (
        (fit.constant, "Constant, so given weight 0 and no standard error"),
        (
            fit.collinear,
            "Collinear, so their weights are one choice of many, with no standard error",
        ),
    )
    errors = "L2 shrinks these weights, so they have no standard errors."
    intervals = "A 95% CI (confidence interval) holds the plausible values"
    intervals += "; OR is the odds ratio." if fit.link == "logit" else "."
    summary = (
        f"Log-likelihood **{figure(fit.log_likelihood, 6)}** on "
        f"{counted(selection.dataset().n, 'row')}, in the table's own units. Each class is set "
        f"against {verbatim(str(fit.classes[0]))}. "
        f"{errors if fit.l2 else intervals}"
    )
    return [
        _grid(report.coefficients(fit)),
        *(
            Text(f"{fault}: {', '.join(map(verbatim, names))}.", "warning")
            for names, fault in faults
            if names
        ),
        Group("bar", [Text(summary), Button("The fit as CSV", Download("fit.csv"))]),
    ]


def _held_out(state: State, selection: Selection) -> list[Block]:
    recipe = _recipe(state, selection)
    result = selection.file.memo.get(("held out", recipe), lambda: held_out(*recipe))
    penalty = f" The other rows are separated, so that refit has L2 = {figure(result.l2)}."
    summary = (
        f"Refitted without {counted(len(result.test_rows), 'row')}, it gets "
        f"**{percent(result.accuracy)}** of them right (its accuracy); always naming the commonest "
        f"class gets {percent(result.baseline)}.{penalty if result.l2 > state.settings.l2 else ''}"
    )
    charts = Group("columns", report.held_out_charts(result))
    confusion = _confusion(result, recipe[0]) if recipe[0].k == 2 else []
    return [Text("On held-out rows", "heading"), Text(summary), *confusion, charts]


def _confusion(result: HeldOut, data: Dataset) -> list[Block]:
    (_, alarms), (missed, found) = result.confusion.astype(int).tolist()
    return [
        _grid(report.confusion_rows(result, list(data.classes))),
        Text(f"The threshold is 0.5. {recall_and_precision(found, missed, alarms)}"),
    ]
