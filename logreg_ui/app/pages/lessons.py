"""The failure lab: a gallery, or one lesson: predict, watch, explain, cure."""

from dataclasses import replace

from logreg_ui.app.addresses import shortened
from logreg_ui.app.pages import sidebar
from logreg_ui.app.pages.controls import control, fold, link, note, only_if
from logreg_ui.app.pages.dials import rate_dial
from logreg_ui.app.places import Place
from logreg_ui.app.requests.interface import ShowDialog
from logreg_ui.app.requests.lessons import (
    Answer,
    GoBack,
    RestoreLesson,
    TryChange,
    lesson_in,
    ways_on,
)
from logreg_ui.app.requests.navigation import TakeToPlayground
from logreg_ui.app.screen import Block, Button, Control, Drawing, Group, Page, Text
from logreg_ui.app.state import State
from logreg_ui.lessons import LESSONS
from logreg_ui.lessons.lesson import REPEATS, STAGES, Lesson, LessonSettings, for_playground
from logreg_ui.lessons.thumbnail import thumbnail
from logreg_ui.settings.changes import flatten
from logreg_ui.views.stage import unplayed


def lessons_page(state: State) -> Page:
    lesson, s = lesson_in(state), state.shown
    if lesson is None:
        return _gallery()
    assert isinstance(s, LessonSettings)
    e, title = state.experiment, f"{lesson.number}. {lesson.title}"
    asking, explained = s.stage == "ask", s.stage in ("explain", "cure")
    scene = unplayed(e, title) if asking else lesson.picture(e, title, not explained)
    trail = " › ".join(f"**{name}**" if key == s.stage else name for key, name in STAGES.items())
    ways = sorted(ways_on(state).items(), reverse=True)
    turns = [Button(*move, primary=way > 0 and not asking) for way, move in ways]
    again = only_if(s.stage == "cure", Button("Start again", GoBack("ask")))
    words = [
        Group(
            "trail",
            [*only_if(s.shows("menu"), link("← Lessons", "lessons")), Text(trail, "caption")],
        ),
        *(_explain(state, lesson, s) if explained else _predict(lesson, s)),
        Group("row", [*turns, *again]),
        *(_explore(state, lesson, s) if explained else ()),
    ]
    main = [Group("beside", [Group("words", words), scene])]
    return Page(main, (), title, scene, None if asking else e, menu=False)


def _gallery() -> Page:
    cards = [
        Group("tight", [Drawing(thumbnail(key)), link(f"**{key}.** {each.title}", "lessons", key)])
        for key, each in LESSONS.items()
    ]
    about = Text("Predict what will happen, watch it, see the cause, and then undo it.")
    return Page([Text("The failure lab", "title"), about, Group("gallery", cards)])


def _predict(lesson: Lesson, s: LessonSettings) -> list[Block]:
    choices = list(enumerate(lesson.choices, 1))
    answers: list[Block] = [Button(words, Answer(number)) for number, words in choices]
    if s.stage != "ask":
        answers = [Text(f"Your prediction: **{words}**") for n, words in choices if n == s.guess]
    return [Text(lesson.question, "question"), Group("choices", answers)]


def _explain(state: State, lesson: Lesson, s: LessonSettings) -> list[Block]:
    (holds, figures), values = lesson.find(state.experiment), flatten(s)
    cured = lesson.applies_to(s) and any(c.changes.items() <= values.items() for c in lesson.cures)
    blocks: list[Block]
    if holds:
        marks = {0: "", lesson.answer: ":green[**You were right.**]"}
        mark = marks.get(s.guess, ":orange[**Not quite.**]")
        blocks = [Text(f"{mark} **{lesson.choices[lesson.answer - 1]}.**")]
    elif cured:
        blocks = [Text(f":green[**The effect is gone.**] {lesson.cured}")]
    else:
        blocks = [
            Text(f":orange[**With these settings it no longer holds**] that {lesson.claim}."),
            Button("Restore the lesson", RestoreLesson()),
        ]
    return [
        *blocks,
        Text(figures),
        *only_if(holds or not cured, note(state, lesson.formula, lesson.why)),
        *only_if(s.view == "threshold", control(state, "threshold")),
    ]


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

    def tinker() -> list[Block]:
        rate = [each for each in rate_dial(state) if isinstance(each, Control)]
        return [*rate, *sidebar.data(state, [s.shape]), *sidebar.training(state)]

    can_tinker = s.shows("data") or s.shows("runs") or s.shows("training")
    return [
        Group("explore", buttons),
        *(_repeated(lesson, s) if state.dialog == "repeat" else ()),
        *only_if(can_tinker, Group("tinker", [fold(state, "Change things", tinker)])),
    ]


def _repeated(lesson: Lesson, s: LessonSettings) -> list[Block]:
    generated = replace(s, own=False, edits=()) if s.own else s
    held = sum(lesson.repeat(generated, range(s.seed + 1, s.seed + 1 + REPEATS)))
    return [
        Text(f"The claim holds on **{held} of {REPEATS}** new seeds."),
        Text(f"The claim: {lesson.claim}.", "caption"),
    ]
