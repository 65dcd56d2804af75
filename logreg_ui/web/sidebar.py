"""The groups of controls that pages put in the sidebar."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import streamlit as st

from logreg_core import stable_limit
from logreg_core.losses import LOSSES
from logreg_core.synthetic.shapes import SHAPES
from logreg_ui.experiment.runs import Experiment
from logreg_ui.settings.compatibility import loss_objection, method_objection
from logreg_ui.settings.methods import METHODS, usual_rate
from logreg_ui.settings.presets import PRESETS, RACES
from logreg_ui.settings.schema import MAX_RUNS, MAX_SEED, RunSettings, Settings
from logreg_ui.settings.site_map import PLACES
from logreg_ui.style.words import counted, figure
from logreg_ui.web.controls import bound, control, folded, widget
from logreg_ui.web.page import Page
from logreg_ui.web.point_editor import edit_points
from logreg_ui.web.session import visit

TWO_CLASS_SHAPES = tuple(key for key, shape in SHAPES.items() if not shape.many_classes)


def runs(e: Experiment) -> None:
    s = e.settings
    if s.view == "threshold" and e.two_classes and s.shows("tools"):
        widget("threshold")
    if not s.shows("runs"):
        return
    with st.container(key="runs", horizontal=True, gap="xsmall", vertical_alignment="center"):
        numbers = range(1, len(s.runs) + 1)
        st.segmented_control("Run", numbers, required=True, **bound("run", s.run))
        st.button(
            "+", help="Add a run", on_click=_add_run, args=(e,), disabled=len(s.runs) == MAX_RUNS
        )
        st.button("−", help="Remove this run", on_click=_remove_run, disabled=len(s.runs) == 1)
    k, model, loss = e.sample.data.k, s.model, e.chosen.settings.loss
    with st.container(key="pair", gap="xsmall"):
        widget(f"loss{s.run}", [key for key in LOSSES if not loss_objection(key, k, model)])
        widget(f"opt{s.run}", [key for key in METHODS if not method_objection(key, loss, model)])
    rate(e)


def rate(e: Experiment) -> None:
    fit = e.chosen
    own = fit.settings
    with st.container(gap=None):
        widget(f"lr{fit.number}", disabled=own.auto or not fit.method.has_rate)
        if not fit.method.has_rate:
            st.caption(f"{fit.method.name} takes no rate.")
        elif own.opt == "gd" and (limit := stable_limit(fit.objective)):
            side = ":red[**Above** the stable limit]" if fit.rate >= limit else "Stable limit"
            st.caption(f"{side} 2/λmax = **{figure(limit)}**")
    if own.opt == "sgd":
        control(f"batch{fit.number}", f"decay{fit.number}")


def data(
    page: Page[Any], shapes: Sequence[str] = TWO_CLASS_SHAPES, elsewhere: Sequence[str] = ()
) -> None:
    """`elsewhere` names controls that the page shows itself."""
    s = page.settings
    if not s.shows("data"):
        return
    with st.container(horizontal=True, gap="xsmall"):
        seed = {"seed": (s.seed + 1) % (MAX_SEED + 1)}
        st.button("New sample", on_click=visit().change, args=(seed,), disabled=bool(page.upload))
        st.button("Reset", on_click=_reset, args=(page.defaults,))

    def fill() -> None:
        if page.upload:
            _uploaded()
        else:
            _generated(s, shapes, elsewhere)
        edit_points(page.sample, s.edits)

    folded("Data", fill)


def training(e: Experiment, models: bool = False, penalty: bool = True) -> None:
    def fill() -> None:
        s, own = e.settings, e.chosen.settings
        control("steps", *["l2"] * penalty, "std")
        if e.three_weights:
            widget(f"start{s.run}" if own.start else "start")
            st.checkbox(
                f"Run {s.run} has its own start", **bound("own-start", bool(own.start), _own_start)
            )
        if e.chosen.method.has_rate:
            widget(f"auto{s.run}")
        if models:
            model(e)

    if e.settings.shows("training"):
        folded("Training", fill)


def model(e: Experiment) -> None:
    widget("model", None if e.two_classes else ["line", "poly"])
    if e.settings.model != "line":
        widget("degree" if e.settings.model == "poly" else "units")


def display(settings: Settings, bayes: bool = True) -> None:
    def fill() -> None:
        widget("labels", draw=st.radio)
        if bayes and not settings.own:
            widget("bayes")
        if bayes and settings.far:
            widget("ghost")

    if settings.shows("tools"):
        folded("Notation and display", fill)


def lesson_link(settings: Settings, number: int, title: str) -> None:
    if settings.shows("menu"):
        label = f"Lesson {number}: {title} →"
        st.page_link(PLACES["lessons"].script, label=label, query_params={"lesson": str(number)})


def presets(settings: Settings) -> None:
    def load(name: str | None) -> None:
        if name:
            _reset(replace(PRESETS[name], edits=settings.edits))
            if edits := visit().current.edits:
                visit().notices.append(
                    f"Your {counted(len(edits), 'edit')} to the points stay; Reset clears them."
                )

    if all(map(settings.shows, ("runs", "data", "training"))):
        options = bound("preset", None, load)
        st.selectbox(
            "Preset",
            RACES if settings.own else PRESETS,
            None,
            placeholder="Load a preset",
            label_visibility="collapsed",
            **options,
        )


def _generated(s: Settings, shapes: Sequence[str], elsewhere: Sequence[str]) -> None:
    if "shape" not in elsewhere:
        widget("shape", dict.fromkeys([*shapes, s.shape]))
    control("n", "spread")
    if s.shape == "clusters":
        control("pos", "neg", "ratio")
    if not SHAPES[s.shape].many_classes:
        widget("balance")
    elif "classes" not in elsewhere:
        widget("classes")
    control("corr", "noise")
    if s.shape == "row" and s.classes > 2:
        widget("lift")
    widget("far")
    if s.far:
        control("farat", "farclass", "fartest")
    control("scale", "shift")
    widget("seed", draw=st.number_input)


def _uploaded() -> None:
    st.caption("These points are from your file.")
    st.button(
        "Back to generated points", on_click=visit().change, args=({"own": False, "edits": ()},)
    )


def _add_run(e: Experiment) -> None:
    """The first of the usual rivals that is not yet in the race."""
    s, k = visit().current, e.sample.data.k
    model, present = s.model, {(run.loss, run.opt) for run in s.runs}
    loss, opt = next(
        (loss, opt)
        for opt in METHODS
        for loss in ("ce", "ls", "brier")
        if (loss, opt) not in present
        and not (loss_objection(loss, k, model) or method_objection(opt, loss, model))
    )
    everyone = (*s.runs, RunSettings(loss, opt, usual_rate(loss, opt)))[:MAX_RUNS]
    visit().become(replace(s, runs=everyone, run=len(everyone)))


def _remove_run() -> None:
    s = visit().current
    others = s.runs[: s.run - 1] + s.runs[s.run :]
    visit().become(replace(s, runs=others or s.runs, run=max(1, s.run - 1)))


def _own_start(own: bool) -> None:
    s = visit().current
    visit().change({f"start{s.run}": s.start if own else ()})


def _reset(to: Settings) -> None:
    """The visitor keeps their notation and their own data, and stays on this part of the page."""
    state = visit()
    kept = {f.name for f in fields(to)} & {"labels", "hide", "part"}
    kept |= {"own", "std"} if state.upload_for(state.current) else set()
    state.become(replace(to, **{name: getattr(state.current, name) for name in kept}))
    state.send_player_to(0)
