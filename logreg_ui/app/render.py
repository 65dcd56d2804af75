"""From a state to what the visitor sees."""

from collections.abc import Sequence
from dataclasses import replace

from logreg_core import DataError
from logreg_ui.app import history, moves
from logreg_ui.app.dials import with_dials
from logreg_ui.app.pages import dialogs, lectures, slides
from logreg_ui.app.pages.controls import link, only_if, slide_button
from logreg_ui.app.pages.formulas import with_formula
from logreg_ui.app.pages.rail import rail
from logreg_ui.app.pages.registry import PICTURE_PAGES
from logreg_ui.app.pages.votes import with_votes
from logreg_ui.app.requests.lessons import ways_on
from logreg_ui.app.requests.points import UsePoints
from logreg_ui.app.requests.settings import GiveName
from logreg_ui.app.screen import Block, Button, Control, Group, Page, Screen, Text
from logreg_ui.app.state import State
from logreg_ui.app.update import retreats
from logreg_ui.lectures.authored import harmless
from logreg_ui.settings.fields import FreeText
from logreg_ui.style.words import verbatim

PAGES = PICTURE_PAGES | {"lecture": lectures.lectures_page}
NEEDS_FILE = (
    "This link was made from an uploaded file, which links do not carry. It needs that file: "
    "load it under **Your data**."
)


def render(state: State) -> Screen:
    """Raises `DataError` if the settings cannot be drawn."""
    page, change = slides.as_slide(state, PAGES[state.here.page](state)), history.undoable(state)
    page = with_dials(with_votes(state, page), *slide_button(state, page.title))
    page = with_formula(state, page)
    return Screen(
        state.here.page,
        [*_notices(state), *slides.lectern(state), *_task(state, page), *_name_box(state, page)],
        page,
        page.menu and state.settings.shows("menu"),
        dialogs.dialog(state, page),
        state.toast,
        state.cue,
        change.label if change else "",
        bool(state.talk or ways_on(state) or (state.room and state.room.inviting)),
        rail(state),
    )


def drawable(state: State) -> tuple[State, Screen]:
    """The state and its screen; or, if it cannot be drawn, the nearest that can, and why."""
    try:
        return replace(state, drawn=state.here), render(state)
    except DataError as refusal:
        *nearer, usual = retreats(state, str(refusal))
    for back in nearer:
        try:
            return back, render(back)
        except DataError:
            continue
    return usual, render(usual)


def _notices(state: State) -> Sequence[Block]:
    if not state.needs_file or slides.lacks_its_table(state):
        return only_if(state.notices, Text("  \n".join(state.notices), "warning"))
    plotting = state.here.page != "data"
    missing = NEEDS_FILE + " Until then, the points shown are generated ones." * plotting
    ways = [link("Load the file", "data"), Button("Use generated points", UsePoints())]
    said = Text("  \n".join([*state.notices, missing]), "warning")
    return [said, *only_if(plotting, Group("row", ways))]


def _task(state: State, page: Page) -> Sequence[Block]:
    task = state.settings.task.strip()
    return [Group("task", [Text(harmless(task))])] if task and page.title else ()


def _name_box(state: State, page: Page) -> Sequence[Block]:
    s, name = state.settings, state.student
    if not (s.ask and page.title and state.here.draws_a_sample):
        return ()
    label = "Type your name to get a sample of your own"
    blocks: list[Block] = [
        Control(
            "name",
            label,
            FreeText(moves.MAX_NAME),
            name,
            GiveName(),
            label_hidden=True,
            placeholder=label,
        )
    ]
    if name:
        seed = moves.seed_of(name)
        whose = "This is" if s.seed == seed else "This is not"
        blocks.append(
            Text(f"{whose} the sample for {verbatim(name)}, which has seed {seed}.", "caption")
        )
    return [Group("bar", blocks)]
