"""Choosing columns from a table, and showing their exact fit."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from logreg_core import DataError, Dataset, SeparationError, held_out, maximum_likelihood
from logreg_core.links import LINKS
from logreg_ui.course import softmax
from logreg_ui.experiment.samples import uploaded
from logreg_ui.exports.sheets import as_csv
from logreg_ui.settings import query as link
from logreg_ui.settings.fields import Choice, setting
from logreg_ui.settings.schema import MAX_CLASSES, PLAYGROUND, Settings
from logreg_ui.settings.site_map import PLACES
from logreg_ui.style.words import counted, figure, percent, verbatim
from logreg_ui.tables import report
from logreg_ui.tables.selection import Shelf
from logreg_ui.web.controls import bound
from logreg_ui.web.session import visit

MOST_LISTED = 200
AS_THEY_ARE = ""


@dataclass(frozen=True)
class FitSettings(Settings):
    link: str = setting("logit", "Link", Choice({name: name for name in LINKS}))


def _choose(shelf: Shelf, **choices: Any) -> None:
    visit().touch()
    visit().shelf = replace(shelf, **choices)


def columns(shelf: Shelf) -> None:
    table, classes = shelf.table, shelf.table.classes(shelf.label)

    def relabel(label: str) -> None:
        _choose(
            shelf,
            label=label,
            positive=None,
            features=tuple(f for f in shelf.features if f != label),
        )

    left, middle, right = st.columns([1, 1, 2.4])
    left.selectbox("Label", table.labels, **bound("label", shelf.label, relabel))
    usual = classes[-1] if len(classes) == 2 else AS_THEY_ARE
    middle.selectbox(
        "Positive class",
        dict.fromkeys([usual, *classes]),
        format_func=lambda name: name or f"all {len(classes)} (softmax)",
        **bound(
            "positive", shelf.positive or usual, lambda name: _choose(shelf, positive=name or None)
        ),
    )
    right.multiselect(
        "Features",
        [name for name in table.numeric if name != shelf.label],
        **bound(
            "features", list(shelf.features), lambda names: _choose(shelf, features=tuple(names))
        ),
    )


def preview(shelf: Shelf) -> None:
    table, cells = shelf.table, shelf.table.preview(3)
    st.html(report.html_table([list(cells), *zip(*cells.values(), strict=True)]))
    remarks = [f"{verbatim(table.name)}: {counted(table.n, 'row')}.", *map(verbatim, table.notes)]
    if words := [name for name in table.names if name not in (*table.numeric, shelf.label)]:
        remarks.append(
            f"Not plain numbers, so not offered as features: {', '.join(map(verbatim, words))}."
        )
    st.caption(" ".join([*remarks, shelf.credit]))


def lone_classes(data: Dataset) -> None:
    """A class of one row is usually a typing slip, and would turn the fit into another model."""
    lone = [
        name for name, size in zip(data.classes, np.bincount(data.index), strict=True) if size == 1
    ]
    if lone and data.k > 2:
        raise DataError(
            f"Only one row has the label {' or '.join(map(repr, lone))}, which is too few to fit. "
            "Correct it in the file, or choose a positive class to set against the rest."
        )


def rows_left_out(data: Dataset) -> None:
    if not data.left_out:
        return
    rows = [("line", "why it was left out"), *data.left_out]
    with st.expander(
        f"{counted(len(data.left_out), 'line')} left out; {counted(data.n, 'row')} used"
    ):
        st.html(report.html_table(rows[: MOST_LISTED + 1]))
        st.download_button(
            "The whole list as CSV", lambda: as_csv(rows), "left-out.csv", on_click="ignore"
        )


def to_the_playground(shelf: Shelf, classes: int) -> None:
    names = [name for name in shelf.table.numeric if name != shelf.label]
    if len(names) < 2 or classes > MAX_CLASSES:
        st.caption(f"The playground needs two numeric columns, and at most {MAX_CLASSES} classes.")
        return
    first = [
        name for name in dict.fromkeys([*shelf.pair, *shelf.features, *names]) if name in names
    ]
    across, up = first[:2]
    left, middle, right = st.columns([1, 1, 1.2], vertical_alignment="bottom")
    swap_or_keep = bound(
        "across", across, lambda new: _choose(shelf, pair=(new, across if new == up else up))
    )
    left.selectbox("Across", names, **swap_or_keep)
    middle.selectbox(
        "Up",
        [name for name in names if name != across],
        **bound("up", up, lambda new: _choose(shelf, pair=(across, new))),
    )
    path, defaults = ("", PLAYGROUND) if classes == 2 else ("softmax", softmax.DEFAULTS)
    if right.button(
        "Open in the playground" if classes == 2 else "Open in softmax", type="primary"
    ):
        state = visit()
        state.take_upload(uploaded(shelf.dataset((across, up))))
        before = state.settings.get(path, defaults)
        settings = before if before.own else replace(defaults, own=True, std=True, start=(0.0,) * 3)
        st.switch_page(PLACES[path].script, query_params=link.write(settings, defaults))


def exact_fit(shelf: Shelf, data: Dataset, s: FitSettings) -> None:
    recipe = (data, s.link if data.k == 2 else "logit", s.l2)
    st.header("The exact fit", anchor=False)
    try:
        fit = shelf.memo.get(("fit", recipe), lambda: maximum_likelihood(*recipe))
    except SeparationError as separated:
        st.warning(verbatim(str(separated)))
        st.button("Add an L2 penalty", on_click=visit().change, args=({"l2": 0.01},))
        return
    rows = report.coefficients(fit)
    st.html(report.html_table(rows))
    for names, fault in (
        (fit.constant, "Constant, so given weight 0 and no standard error"),
        (
            fit.collinear,
            "Collinear, so their weights are one choice of many, with no standard error",
        ),
    ):
        if names:
            st.warning(f"{fault}: {', '.join(map(verbatim, names))}.")
    kind = f"Each class is set against {verbatim(str(fit.classes[0]))}. " + (
        "L2 shrinks these weights, so they have no standard errors."
        if s.l2
        else "Low and high bound 95% intervals."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"Log-likelihood **{figure(fit.log_likelihood, 6)}** on {counted(data.n, 'row')}, in "
            f"the table's own units. {kind}",
            width="stretch",
        )
        st.download_button("The fit as CSV", lambda: as_csv(rows), "fit.csv", on_click="ignore")

    result = shelf.memo.get(("held out", recipe), lambda: held_out(*recipe))
    st.header("On held-out rows", anchor=False)
    penalty = f" The other rows are separated, so that refit has L2 = {figure(result.l2)}." * (
        result.l2 > s.l2
    )
    st.markdown(
        f"Refitted without {counted(len(result.test_rows), 'row')}, it gets "
        f"**{percent(result.accuracy)}** of them right; "
        f"always naming the commonest class gets {percent(result.baseline)}.{penalty}"
    )
    for place, chart in zip(st.columns(2), report.held_out_charts(result), strict=True):
        place.plotly_chart(chart, config={"displaylogo": False})
