"""Any page as a slide: under its title, beside its words, and with its question."""

import json
from collections.abc import Sequence
from dataclasses import replace

from logreg_ui.controls.common import field, link
from logreg_ui.experiment import Experiment
from logreg_ui.lectures.edit_requests import KeepPicture
from logreg_ui.lectures.file_requests import RestoreTables
from logreg_ui.lectures.present_requests import (
    NOTES,
    AskAgain,
    DrawLine,
    OpenNotes,
    Reveal,
    TurnSlide,
)
from logreg_ui.lectures.slide import Slide
from logreg_ui.lectures.state import (
    LectureState,
    Presentation,
    current_slide,
    own_question,
    presentation_of,
    slide_place,
)
from logreg_ui.requests.interface import Expand
from logreg_ui.scene import Scene
from logreg_ui.scene.layout import Sketch
from logreg_ui.screen.blocks import Block, Button, Control, Files, Group, Page, Text, only_if
from logreg_ui.screen.hooks import awaits_answer, presenter_buttons, quiz
from logreg_ui.screen.questions import Question, Reply
from logreg_ui.settings.changes import flatten
from logreg_ui.settings.fields import write_number
from logreg_ui.state.state import State
from logreg_ui.style.authored import literal, sanitised, sanitised_line
from logreg_ui.style.words import counted
from logreg_ui.views.guesses import agreement, to_draw_on, with_guesses

_NO_TABLE = (
    "This slide shows the lecturer's own table, which a link does not hold. "
    "Ask for the lecture's file, and open it here."
)


def slide_bar(state: State) -> Sequence[Block]:
    """The slide's title and the ways to the others; and, for a lecturer, the notes."""
    presentation, slide, lecture = (
        presentation_of(state),
        current_slide(state),
        state[LectureState].presented,
    )
    if not (presentation and slide and lecture):
        return ()
    if presentation.mode == "edit":
        about = Text(
            f"Changing the picture of slide {presentation.slide + 1}: **{literal(slide.title)}**"
        )
        keep = Button("Keep this picture", KeepPicture(), primary=True)
        return [Group("bar", [about, keep, link("Cancel", "lecture")])]
    noted = presentation.mode == "give" and any(each.notes for each in lecture.slides)
    unfolded, last = NOTES in state.ui.expanded, presentation.slide + 1 == len(lecture.slides)
    ways = [
        *presenter_buttons(state),
        *only_if(noted, Button("Hide notes" if unfolded else "Notes", Expand(NOTES, not unfolded))),
        Button("Previous slide", TurnSlide(-1), disabled=presentation.slide == 0),
        Button("Next slide", TurnSlide(1), primary=presentation.mode == "read", disabled=last),
        link("End", "lecture"),
    ]
    count = Text(f"{presentation.slide + 1}/{len(lecture.slides)}", "caption")
    bar = Group("slide-bar", [Text(literal(slide.title), "title"), Group("row", ways), count])
    if not noted:
        return [bar]
    notes = Group("presenter-notes", _presenter_notes(state, presentation.slide, lecture.slides))
    window = Button("Open in a window for my own screen", OpenNotes())
    return [bar, Group("private", [notes, window]) if unfolded else notes]


def _presenter_notes(state: State, number: int, slides: Sequence[Slide]) -> list[Block]:
    asked, slide = quiz(state), slides[number]
    answer = _answer(asked.question) if asked else ""
    following = [f"Next: {literal(each.title)}" for each in slides[number + 1 : number + 2]]
    return [
        Text(f"Notes on slide {number + 1}", "heading"),
        Text(sanitised(slide.notes) or "This slide has none."),
        *only_if(answer, Text(f"The answer: **{answer}**")),
        Text(following[0] if following else "This is the last slide.", "caption"),
    ]


def as_slide(state: State, page: Page) -> Page:
    presentation, slide = presentation_of(state), current_slide(state)
    if not (presentation and slide) or presentation.mode == "edit":
        return page
    words: list[Block] = list(only_if(_shows_words(state, slide), Text(sanitised(slide.words))))
    if lacks_its_table(state):
        box = Control("lecture-file", "The lecture's file", Files(["json"]), None, RestoreTables())
        return Page([Group("prose", [*words, Text(_NO_TABLE, "warning")]), box], menu=False)
    if question := own_question(state):
        page, asked = _asked(state, presentation, question, page)
        words += asked
    scene = page.scene and replace(page.scene, title=slide.title, slide=True, hint="")
    if scene and words:
        scene = replace(scene, about="")
    page = replace(page, main=_laid_out(page.main, words), scene=scene, onward=None)
    alone = presentation.mode == "read" or not slide.has_picture
    return replace(page, sidebar=(), menu=False) if alone else page


def lacks_its_table(state: State) -> bool:
    """Any other points, or another model of them, would pass for the slide's."""
    return bool(state.sandbox and not state.sandbox.editing and state.needs_file)


def _shows_words(state: State, slide: Slide) -> bool:
    """A lesson's later stages need all the room for their own words."""
    if not (slide.words and state.settings.is_lesson):
        return bool(slide.words)
    stages = {flatten(s).get("stage") for s in (state.settings, slide_place(slide).settings)}
    return len(stages) == 1


def _laid_out(main: Sequence[Block], words: Sequence[Block]) -> Sequence[Block]:
    """The author's words take the place of the page's own remarks, but not of its code."""
    match main:
        case [Group("beside", [Group("words", own), scene])]:
            own = [
                each for each in own if not (isinstance(each, Group) and each.role == "breadcrumb")
            ]
            return [Group("beside", [Group("words", [*words, *own]), scene])]
        case [Scene() as scene, *under] if words:
            listings = [each for each in under if _has_code(each)]
            return [Group("beside", [Group("words", words), scene]), *listings]
    rest = [each for each in main if not (isinstance(each, Group) and each.role == "heading")]
    return [*only_if(words, Group("prose", words)), *rest]


def _has_code(block: Block) -> bool:
    inside = block.blocks if isinstance(block, Group) else ()
    return any(isinstance(each, Text) and each.style == "code" for each in inside)


def _asked(
    state: State, presentation: Presentation, question: Question, page: Page
) -> tuple[Page, list[Block]]:
    """The picture, with no more than the question may show; and the words that go with it."""
    prompt, scene = question.prompt, page.scene
    drawn_on = page.runs if prompt.kind == "boundary" and can_be_drawn_on(page) else None
    blocks: list[Block] = [Text(sanitised_line(prompt.words), "question")]
    if not awaits_answer(state):
        reply = presentation.replies[presentation.slide]
        if drawn_on and scene:
            lines = only_if(reply, reply)
            page = replace(page, scene=with_guesses(scene, drawn_on, lines, "your line"))
        said = _compared(drawn_on, reply) if drawn_on else _marked(question, reply)
        feedback = [Text(words) for words in (said, sanitised(question.why)) if words]
        return page, [*blocks, *feedback, Group("row", [Button("Ask again", AskAgain())])]

    if drawn_on:
        request = json.dumps({"kind": DrawLine.__name__, "slide": presentation.slide})
        scene = to_draw_on(drawn_on, page.title, Sketch(request, presentation.line))
    elif scene and state.here.page != "data":
        scene = _frozen_at_the_start(scene)
    else:  # it is all figures, which would answer
        scene = None
    page = Page([scene] if scene else [], (), page.title, scene, menu=False)
    return page, [*blocks, *_ways_to_answer(state, presentation, question)]


def can_be_drawn_on(page: Page) -> bool:
    return bool(page.scene and page.runs and page.runs.two_classes)


def _frozen_at_the_start(scene: Scene) -> Scene:
    """At its first step, with nothing to play or change."""
    cards = [replace(card, ending=None, cure=None) for card in scene.cards]
    return replace(scene, cards=cards, tools=(), steps=0, blind=True, about="", hint="", formula=())


def _ways_to_answer(state: State, presentation: Presentation, question: Question) -> list[Block]:
    prompt, show = question.prompt, Button("Just show me", Reveal(presentation.slide, blank=True))
    check = Button("Check", Reveal(presentation.slide, checking=True), primary=True)
    if prompt.kind == "number":
        return [replace(field(state, "number"), look="live"), Group("row", [check, show])]
    if prompt.kind == "boundary":
        return [Group("row", [check, show])]
    choices = [
        Button(sanitised_line(words), Reveal(presentation.slide, number))
        for number, words in enumerate(prompt.choices, 1)
    ]
    return [*only_if(choices, Group("choices", choices)), Group("row", [show])]


def _worded(question: Question, reply: float) -> str:
    if question.prompt.kind == "choice":
        return sanitised_line(question.prompt.choices[int(reply) - 1])
    return write_number(reply).replace("-", "−")


def _answer(question: Question) -> str:
    return "" if question.answer is None else _worded(question, question.answer)


def _marked(question: Question, reply: Reply) -> str:
    marks = {True: ":green[**You were right.**] ", False: ":orange[**Not quite.**] ", None: ""}
    yours = f"Your answer: {_worded(question, reply[0])}" if len(reply) == 1 else ""
    right, answer = question.is_right(reply), _answer(question)
    margin = f" (give or take {write_number(question.within)})" * bool(question.within)
    lines = [
        *only_if(answer, f"{marks[right]}The answer: **{answer}**{margin}"),
        *only_if(yours and reply[0] != question.answer, yours),
    ]
    return "  \n".join(lines)


def _compared(e: Experiment, line: Reply) -> str:
    if not line:
        return ""
    whose = f"run {e.chosen.number}" if len(e.fits) > 1 else "the run"
    alike, points = agreement(e, e.chosen, line), counted(e.sample.data.n, "point")
    return f"Your line sorts **{alike:,}** of the {points} as {whose} does in the end."
