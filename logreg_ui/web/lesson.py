"""One lesson on screen: predict, watch, explain, cure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.lesson import REPEATS, STAGES, Lesson, LessonSettings, for_playground
from logreg_ui.scene import Scene
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import flatten
from logreg_ui.settings.schema import PLAYGROUND
from logreg_ui.settings.site_map import PLACES
from logreg_ui.verdicts import Cure
from logreg_ui.views.stage import unplayed
from logreg_ui.web import frame, sidebar
from logreg_ui.web.controls import folded, widget
from logreg_ui.web.page import Page
from logreg_ui.web.session import visit

GALLERY = PLACES["lessons"].script


def show(page: Page[LessonSettings], lesson: Lesson) -> None:
    s = page.settings
    with st.container(key="beside", horizontal=True):
        words = st.container(key="words")
        page.show(_scene(page, lesson), None if s.stage == "ask" else page.experiment)
    with words:
        with st.container(key="trail", horizontal=True, vertical_alignment="center", gap="xsmall"):
            if s.shows("menu"):
                st.page_link(GALLERY, label="← Lessons")
            st.caption(
                " › ".join(
                    f"**{name}**" if key == s.stage else name for key, name in STAGES.items()
                )
            )
        if s.stage in ("ask", "play"):
            _predict(lesson, s)
        else:
            _explain(page, lesson)
        _turn_page(lesson, s)
        if s.stage in ("explain", "cure"):
            _explore(page, lesson)


def _scene(page: Page[LessonSettings], lesson: Lesson) -> Scene:
    e, title = page.experiment, f"{lesson.number}. {lesson.title}"
    if page.settings.stage == "ask":
        return unplayed(e, title)
    return lesson.picture(e, title, page.settings.stage == "play")


def _go(lesson: Lesson, stage: str, guess: int | None = None) -> None:
    state = visit()
    state.change({"stage": stage} | ({} if guess is None else {"guess": guess}))
    telling = lesson.telling_step or state.current.steps
    state.send_player_to(telling if stage == "explain" else 0, play=stage in ("play", "cure"))


def _predict(lesson: Lesson, s: LessonSettings) -> None:
    st.subheader(lesson.question, anchor=False)
    with st.container(key="choices", gap="xsmall"):
        for number, choice in enumerate(lesson.choices, 1):
            if s.stage == "ask":
                st.button(choice, on_click=_go, args=(lesson, "play", number), width="stretch")
            elif number == s.guess:
                st.markdown(f"Your prediction: **{choice}**")


def _explain(page: Page[LessonSettings], lesson: Lesson) -> None:
    s = page.settings
    holds, figures = lesson.find(page.experiment)
    values = flatten(s)
    cured = lesson.applies_to(s) and any(c.changes.items() <= values.items() for c in lesson.cures)
    if holds:
        marks = {0: "", lesson.answer: ":green[**You were right.**]"}
        mark = marks.get(s.guess, ":orange[**Not quite.**]")
        st.markdown(f"{mark} **{lesson.choices[lesson.answer - 1]}.**")
    elif cured:
        st.markdown(f":green[**The effect is gone.**] {lesson.cured}")
    else:
        st.markdown(f":orange[**With these settings it no longer holds**] that {lesson.claim}.")
        st.button("Restore the lesson", on_click=_restore, args=(lesson,))
    st.markdown(figures)
    if holds or not cured:
        frame.note(lesson.formula, lesson.why, s)
    if s.view == "threshold":
        widget("threshold")


def _restore(lesson: Lesson) -> None:
    """The visitor's place and notation stay."""
    kept = {key: getattr(visit().current, key) for key in ("stage", "guess", "labels", "hide")}
    visit().become(replace(lesson.opening, **kept))


def _apply(lesson: Lesson, cure: Cure | None, stage: str) -> None:
    """Undo whichever cure is in force, and try this one."""
    if not lesson.applies_to(visit().current):
        _restore(lesson)
    original = flatten(lesson.settings)
    undone = {key: original[key] for each in lesson.cures for key in each.changes}
    visit().change(undone | (cure.changes if cure else {}))
    _go(lesson, stage)


def _turn_page(lesson: Lesson, s: LessonSettings) -> None:
    """A clicker presses the buttons whose keys begin with lesson-next and lesson-back."""
    on = partial(st.button, key=f"lesson-next-{s.stage}", type="primary")
    back = partial(st.button, key=f"lesson-back-{s.stage}")
    cure = lesson.cures[0]
    with st.container(horizontal=True, gap="xsmall"):
        if s.stage == "ask":
            on("Just show me", on_click=_go, args=(lesson, "play", 0), type="secondary")
            _offer_lesson(lesson.number - 1, partial(back, "Previous lesson"), s)
        elif s.stage == "play":
            on("Explain", on_click=_go, args=(lesson, "explain"))
            back("Back", on_click=_go, args=(lesson, "ask", 0))
        elif s.stage == "explain":
            on(
                f"Now {cure.label[0].lower()}{cure.label[1:]}",
                on_click=_apply,
                args=(lesson, cure, "cure"),
            )
            back("Back", on_click=_go, args=(lesson, "play"))
        else:
            _offer_lesson(lesson.number + 1, partial(on, "Next lesson"), s)
            back("Back", on_click=_apply, args=(lesson, None, "explain"))


def _offer_lesson(number: int, button: Callable[[], bool], s: LessonSettings) -> None:
    """In a lecture, the lecture decides what comes next."""
    if str(number) in LESSONS and s.shows("menu") and not visit().giving and button():
        st.switch_page(GALLERY, query_params={"lesson": str(number)})


def _explore(page: Page[LessonSettings], lesson: Lesson) -> None:
    s = page.settings
    values = flatten(s)
    with st.container(key="explore", horizontal=True, gap="xsmall", vertical_alignment="center"):
        others = [(cure, "cure") for cure in lesson.cures if s.stage == "cure"]
        others += [
            (variation, "explain") for variation in lesson.variations if s.stage == "explain"
        ]
        for cure, stage in others:
            if not cure.changes.items() <= values.items():
                st.button(cure.label, on_click=_apply, args=(lesson, cure, stage))
        repeat = st.button(f"Repeat on {REPEATS} seeds", on_click=visit().touch)
        if s.shows("menu"):
            query = link.write(for_playground(s), PLAYGROUND)
            st.page_link(PLACES[""].script, label="Open in the playground", query_params=query)
    if repeat:
        _repeat(lesson, s)

    def controls() -> None:
        if s.shows("runs"):
            sidebar.rate(page.experiment)
        sidebar.data(page, [s.shape])
        sidebar.training(page.experiment)

    if s.shows("data") or s.shows("runs") or s.shows("training"):
        with st.container(key="tinker"):
            folded("Change things", controls)


def _repeat(lesson: Lesson, s: LessonSettings) -> None:
    bar, held = st.progress(0.0), 0
    seeds = range(s.seed + 1, s.seed + 1 + REPEATS)
    for done, holds in enumerate(lesson.repeat(replace(s, own=False), seeds), 1):
        held += holds
        bar.progress(done / REPEATS, f"The claim holds on **{held} of {done}** new seeds")
    st.caption(f"The claim: {lesson.claim}.")
