"""Discriminative or generative."""

import streamlit as st

from logreg_core import DataError
from logreg_ui.course import generative
from logreg_ui.course.shared import need_a_line
from logreg_ui.experiment.comparison import RIVALS
from logreg_ui.web import controls, sidebar
from logreg_ui.web.page import open_page
from logreg_ui.web.session import visit

with open_page("generative", generative.DEFAULTS) as page:
    s = page.settings
    need_a_line(s, page.sample)
    try:
        page.present(generative.PICTURES[s.part](s, page.sample))
    except DataError as too_few_points:
        st.warning(str(too_few_points))

    controls.parts()
    with st.sidebar:
        if s.shows("data"):
            worlds = generative.WORLDS
            now = next(
                (name for name, world in worlds.items() if world.items() <= vars(s).items()), None
            )
            binding = controls.bound(
                "world", now, lambda name: visit().change(worlds.get(name, {}))
            )
            st.selectbox(
                "The data",
                worlds,
                None,
                placeholder="Other data",
                label_visibility="collapsed",
                **binding,
            )
        if s.shows("runs"):
            if s.part == "training":
                sidebar.runs(page.experiment)
            if s.part in ("rule", "samples"):
                shown = controls.bound(
                    "model-shown",
                    generative.chosen_generative(s),
                    lambda key: visit().change({"rival": key}),
                )
                names = {key: r.name for key, r in RIVALS.items() if r.gaussians}
                st.selectbox(
                    "Model",
                    names,
                    format_func=names.__getitem__,
                    label_visibility="collapsed",
                    **shown,
                )
            if s.part in ("fits", "rule", "samples"):
                controls.control("ownprior", *["prior"] * s.ownprior)
            controls.widget("point" if s.part == "rule" else "l2", disabled=s.part == "samples")
        sidebar.data(page)
        sidebar.display(s, bayes=s.part == "training")
        sidebar.lesson_link(s, 15, "Five points a class")
