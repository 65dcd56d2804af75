"""Starting a lecture, and showing one of its slides."""

from dataclasses import replace

from logreg_core import DataError
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.state import LectureState, Mode, Presentation, presentation_of, slide_place
from logreg_ui.screen.hooks import awaits_answer, build_page
from logreg_ui.state.navigation import without_sandbox
from logreg_ui.state.parts import SavedTable
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import Interface, Tables
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim
from logreg_ui.tables.choices import checked


def start_presentation(state: State, lecture: Lecture, key: str, mode: Mode) -> State:
    """With this lecture started, and about to be put `show_slide`."""
    state = without_sandbox(state)
    return state.updated(
        LectureState, presented=lecture, presentation=Presentation(-1, state.here, key, mode)
    )


def show_slide(state: State, number: int, last_visited: Place | None = None) -> State:
    """A slide of the lecture that has been started, on its own data. For a reader it plays."""
    presentation, lecture = presentation_of(state), state[LectureState].presented
    assert presentation and lecture
    slide, left = (
        lecture.slides[number],
        {presentation.slide: state.here} if presentation.slide >= 0 else {},
    )
    replies = {n: reply for n, reply in presentation.replies.items() if n != number or last_visited}
    presentation = Presentation(
        number,
        presentation.home,
        presentation.key,
        presentation.mode,
        presentation.left | left,
        replies,
    )
    place, state = last_visited or slide_place(slide, presentation.mode), without_sandbox(state)
    table = None
    try:
        table = slide.table and checked(slide.table)
        if table and place.page != "data":
            presentation = replace(presentation, plotted={table.fingerprint: table})
            if place.settings.own and not last_visited:
                place = place.changed({"columns": table.fingerprint})
    except DataError as refusal:
        state = state.with_notice(f"This slide's table cannot be used. {verbatim(str(refusal))}")
    if place.page == "data":
        presentation = replace(
            presentation, saved_table=SavedTable(state.tables.selection, state.tables.ambiguity)
        )
        state = state.updated(Tables, selection=table, ambiguity=None)
    plays = presentation.mode == "read" and not (slide.question or place.settings.at)
    state = replace(state, here=place).with_cue(play=plays)
    return state.updated(
        LectureState, presentation=replace(presentation, cue=state.ui.cue.id), number=""
    )


def has_yet_to_play(state: State) -> bool:
    """Whether the slide's picture has not been played since it opened, and is short of its end."""
    presentation = presentation_of(state)
    if (
        not (presentation and presentation.cue == state.ui.cue.id)
        or state.ui.cue.play
        or awaits_answer(state)
    ):
        return False
    try:
        scene = build_page(state.updated(Interface, preview=True)).scene
    except DataError:  # it must not stop the lecture
        return False
    return scene is not None and state.settings.at < scene.steps
