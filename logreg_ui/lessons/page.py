"""One lesson, to predict, watch, explain and fix."""

import math
from collections.abc import Sequence
from dataclasses import replace

from logreg_ui.controls import sidebar
from logreg_ui.controls.common import expander, link, note
from logreg_ui.controls.sliders import distance_slider, rate_slider, slider, threshold_slider
from logreg_ui.lessons.gallery import gallery_page
from logreg_ui.lessons.lesson import APART, REPEATS, STAGES, Lesson, LessonSettings, Lever
from logreg_ui.lessons.pictures import before_training
from logreg_ui.lessons.requests import (
    Answer,
    GoBack,
    RestoreLesson,
    SetLength,
    TakeToPlayground,
    TryChange,
    changes_back_to_the_question,
    lesson_steps,
)
from logreg_ui.lessons.state import lesson_in
from logreg_ui.requests.interface import ShowDialog
from logreg_ui.screen.blocks import Block, Button, Control, Group, Page, Text, only_if
from logreg_ui.screen.hooks import has_audience, presenter_buttons
from logreg_ui.settings.changes import flatten, group_of
from logreg_ui.settings.fields import Number
from logreg_ui.settings.schema import for_playground
from logreg_ui.state.addresses import shortened
from logreg_ui.state.places import Place
from logreg_ui.state.state import State

#: The most that can be typed for a length, which every setting of several numbers can hold.
LONGEST = 20


def lessons_page(state: State) -> Page:
    lesson, s = lesson_in(state), state.shown
    if lesson is None:
        return gallery_page(state)
    assert isinstance(s, LessonSettings)
    e, title = state.experiment, lesson.title
    asking, explained = s.stage == "ask", s.stage in ("explain", "cure")
    posing = lesson.posing if lesson.applies_to(s) else before_training
    scene = posing(e, title) if asking else lesson.picture(e, title, not explained)
    trail = " › ".join(f"**{name}**" if key == s.stage else name for key, name in STAGES.items())
    ways = sorted(lesson_steps(state).items(), reverse=True)
    turns = [Button(*move, primary=way > 0 and not asking) for way, move in ways]
    again = only_if(s.stage == "cure", Button("Start again", GoBack("ask")))
    words = [
        Group(
            "breadcrumb",
            [*only_if(s.shows("menu"), link("← Lessons", "lessons")), Text(trail, "caption")],
        ),
        *(_explain(state, lesson, s) if explained else _predict(state, lesson, s)),
        Group(
            "row",
            [*turns, *again, *(presenter_buttons(state) if asking and not state.sandbox else ())],
        ),
        *(_explore(state, lesson, s) if explained else ()),
    ]
    main = [Group("beside", [Group("words", words), scene])]
    sliders = threshold_slider(state) if asking else _sliders(state, lesson)
    return Page(main, (), title, scene, None if asking else e, menu=False, controls=sliders)


def _sliders(state: State, lesson: Lesson) -> list[Control]:
    levers = (each for lever in lesson.levers for each in _slider(state, lever))
    return list({each.name: each for each in (*levers, *threshold_slider(state))}.values())


def _slider(state: State, lever: Lever) -> Sequence[Control]:
    if lever == APART:
        return distance_slider(state)
    value = flatten(state.settings).get(lever.key)
    if not isinstance(value, tuple) or lever.index is not None:
        return slider(state, lever.key, lever.label, lever.index, lever.stops)
    lengths = Number(0, LONGEST, 0.1, tuple(lever.stops))
    length = round(math.hypot(*value), 2)
    made = Control(f"{lever.key}-length", lever.label, lengths, length, SetLength(lever.key))
    return only_if(state.shown.shows(group_of(lever.key)), made)


def _predict(state: State, lesson: Lesson, s: LessonSettings) -> list[Block]:
    question, choices = Text(lesson.question, "question"), list(enumerate(lesson.choices, 1))
    if s.stage == "ask":
        return [question, Group("choices", [Button(words, Answer(n)) for n, words in choices])]
    guessed = [Text(f"Your prediction: **{words}**") for n, words in choices if n == s.guess]
    hint = "" if has_audience(state) else "Watch it run, then try the sliders."  # phones have none
    if changes_back_to_the_question(state, lesson):
        hint = "You have moved a slider away from this question. **Explain** puts it back."
    return [question, *guessed, *only_if(hint and _sliders(state, lesson), Text(hint, "caption"))]


def _explain(state: State, lesson: Lesson, s: LessonSettings) -> list[Block]:
    (holds, figures), cured = lesson.find(state.experiment), lesson.is_cured(s)
    blocks: list[Block]
    if holds:
        marks = {0: "", lesson.answer: ":green[**You were right.**]"}
        mark = marks.get(s.guess, ":orange[**Not quite.**]")
        blocks = [Text(f"{mark} **{lesson.choices[lesson.answer - 1]}.**")]
    elif cured:
        blocks = [Text(f":green[**The result has changed.**] {lesson.cured}")]
    elif s.stage == "cure":  # by a card's suggested fix, or by a slider since
        return [Text(":green[**The result has changed.**] Each card says how its run now ends.")]
    else:
        blocks = [
            Text(f":orange[**The lesson's claim no longer holds**] in full: {lesson.claim}."),
            Button("Restore the lesson", RestoreLesson()),
        ]
    return [
        *blocks,
        Text(figures),
        *only_if(holds or not cured, note(state, lesson.formula, lesson.why)),
        *_derivation(state, lesson),
    ]


def _derivation(state: State, lesson: Lesson) -> Sequence[Block]:
    if not lesson.equation or state.sandbox or not state.settings.shows("menu"):
        return ()
    page, label = lesson.equation
    return [link("The equation behind this →", page, anchor=f"eq-{label}")]


def _explore(state: State, lesson: Lesson, s: LessonSettings) -> list[Block]:
    values, others = flatten(s), lesson.cures if s.stage == "cure" else lesson.variations
    playground = shortened("", Place("", "", for_playground(s)).query)
    onward = Button("Open in the playground", TakeToPlayground(), address=playground)
    buttons = [
        *(
            Button(c.label, TryChange(c.label))
            for c in others
            if not c.changes.items() <= values.items()
        ),
        Button(f"Repeat on {REPEATS} seeds", ShowDialog("repeat")),
        *only_if(s.shows("menu"), onward),
    ]

    def settings_controls() -> list[Block]:
        rate = [each for each in rate_slider(state) if isinstance(each, Control)]
        return [*rate, *sidebar.data(state, [s.shape]), *sidebar.training(state)]

    has_settings = s.shows("data") or s.shows("runs") or s.shows("training")
    return [
        Group("lesson-actions", buttons),
        *(_repeated(lesson, s) if state.ui.dialog == "repeat" else ()),
        *only_if(
            has_settings,
            Group("lesson-settings", [expander(state, "Change things", settings_controls)]),
        ),
    ]


def _repeated(lesson: Lesson, s: LessonSettings) -> list[Block]:
    generated = replace(s, own=False, edits=()) if s.own else s
    held = sum(lesson.repeat(generated, range(s.seed + 1, s.seed + 1 + REPEATS)))
    return [
        Text(f"The claim holds on **{held} of {REPEATS}** new seeds."),
        Text(f"The claim: {lesson.claim}.", "caption"),
    ]
