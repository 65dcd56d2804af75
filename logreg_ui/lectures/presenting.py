"""Starting a lecture, and showing one of its slides."""

from dataclasses import replace

from logreg_core import DataError
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.state import LectureState, Mode, Talk, presentation, slide_place
from logreg_ui.screen.hooks import awaits_answer, build_page
from logreg_ui.state.navigation import off_stage
from logreg_ui.state.parts import SavedTable
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Interface, Tables
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim
from logreg_ui.tables.choices import checked


def begun(state: State, lecture: Lecture, key: str, mode: Mode) -> State:
    """With this lecture started, and about to be put `on_slide`."""
    state = off_stage(state)
    return state.updated(
        LectureState, presented=lecture, presentation=Talk(-1, state.here, key, mode)
    )


def on_slide(state: State, number: int, as_left: Place | None = None) -> State:
    """A slide of the lecture that has been started, on its own data. For a reader it plays."""
    talk, lecture = presentation(state), state[LectureState].presented
    assert talk and lecture
    slide, left = lecture.slides[number], {talk.slide: state.here} if talk.slide >= 0 else {}
    replies = {n: reply for n, reply in talk.replies.items() if n != number or as_left}
    talk = Talk(number, talk.home, talk.key, talk.mode, talk.left | left, replies)
    place, state = as_left or slide_place(slide, talk.mode), off_stage(state)
    table = None
    try:
        table = slide.table and checked(slide.table)
        if table and place.page != "data":
            talk = replace(talk, plotted={table.fingerprint: table})
            if place.settings.own and not as_left:
                place = place.changed({"columns": table.fingerprint})
    except DataError as refusal:
        state = state.told(f"This slide's table cannot be used. {verbatim(str(refusal))}")
    if place.page == "data":
        talk = replace(talk, saved_table=SavedTable(state.tables.selection, state.tables.ambiguity))
        state = state.updated(Tables, selection=table, ambiguity=None)
    plays = talk.mode == "read" and not (slide.question or place.settings.at)
    state = replace(state, here=place).cued(play=plays)
    return state.updated(LectureState, presentation=replace(talk, cue=state.ui.cue.id), number="")


def has_yet_to_play(state: State) -> bool:
    """Whether the slide's picture has not been played since it opened, and is short of its end."""
    talk = presentation(state)
    if not (talk and talk.cue == state.ui.cue.id) or state.ui.cue.play or awaits_answer(state):
        return False
    try:
        scene = build_page(state.updated(Interface, preview=True)).scene
    except DataError:  # it must not stop the lecture
        return False
    return scene is not None and state.settings.at < scene.steps
