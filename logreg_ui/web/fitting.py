"""Choosing columns from a table, and showing their exact fit."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from logreg_core import Dataset, SeparationError, held_out, maximum_likelihood
from logreg_core.links import LINKS
from logreg_ui import link, report
from logreg_ui.course import softmax
from logreg_ui.exports.sheets import as_csv
from logreg_ui.fields import Choice, setting
from logreg_ui.sample import uploaded
from logreg_ui.settings import PLAYGROUND, Settings
from logreg_ui.shelf import Shelf
from logreg_ui.site_map import PLACES
from logreg_ui.web.controls import bound
from logreg_ui.web.session import visit
from logreg_ui.words import counted, figure, percent, verbatim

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
    st.caption(" ".join([*remarks, shelf.credit]))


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
    if len(names) < 2:
        st.caption("The playground needs two numeric features, and this table has one.")
        return
    first = list(dict.fromkeys([*shelf.features, *names]))
    left, middle, right = st.columns([1, 1, 1.2], vertical_alignment="bottom")
    pair = (left.selectbox("Across", first, 0), middle.selectbox("Up", first, 1))
    path, defaults = ("", PLAYGROUND) if classes == 2 else ("softmax", softmax.DEFAULTS)
    if right.button(
        "Open in the playground" if classes == 2 else "Open in softmax", type="primary"
    ):
        state = visit()
        sample = uploaded(shelf.dataset(pair))
        before = state.settings.get(path, defaults)
        awaited = before.own and state.upload is None  # a link has been waiting for this file
        settings = before if awaited else replace(defaults, own=True, std=True, start=(0.0,) * 3)
        state.upload = sample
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
    kind = "These weights are shrunk by L2, so they have no standard errors." if s.l2 else ""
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
