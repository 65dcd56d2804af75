"""From a state to what the user sees."""

from collections.abc import Sequence

from logreg_core import DataError
from logreg_ui.app.update import fallbacks
from logreg_ui.controls import dialogs
from logreg_ui.controls.common import link
from logreg_ui.controls.in_player import with_player_controls
from logreg_ui.requests.interface import Resume
from logreg_ui.requests.points import UsePoints
from logreg_ui.requests.settings import GiveName
from logreg_ui.screen.blocks import Block, Button, Control, Group, Page, Screen, Text, only_if
from logreg_ui.screen.hooks import active_features, build_page, page_steps, picture_buttons
from logreg_ui.settings.fields import FreeText
from logreg_ui.state import history
from logreg_ui.state.exercises import MAX_NAME, seed_of
from logreg_ui.state.shared_parts import Navigation
from logreg_ui.state.state import State
from logreg_ui.style.authored import sanitised
from logreg_ui.style.words import verbatim

NEEDS_FILE = (
    "This link was made from an uploaded file, which links do not carry. It needs that file: "
    "load it under **Your data**."
)


def render(state: State) -> Screen:
    """Raises `DataError` if the settings cannot be drawn."""
    page, change = build_page(state), history.undoable(state)
    for feature in active_features(state):
        page = feature.decorate(state, page)
    page = with_player_controls(page, picture_buttons(state, page.title))
    return Screen(
        state.here.page,
        [*_notices(state), *page.header, *_task(state, page), *_name_box(state, page)],
        page,
        page.menu and state.settings.shows("menu"),
        dialogs.dialog(state, page),
        state.ui.toast,
        state.ui.cue,
        change.label if change else "",
        page.uses_clicker or bool(page_steps(state)),
    )


def render_or_fall_back(state: State) -> tuple[State, Screen]:
    """The state and its screen; or, if it cannot be drawn, the nearest that can, and why."""
    try:
        return state.updated(Navigation, last_drawn=state.here), render(state)
    except DataError as refusal:
        *nearer, usual = fallbacks(state, str(refusal))
    for back in nearer:
        try:
            return back, render(back)
        except DataError:
            continue
    return usual, render(usual)


def _notices(state: State) -> Sequence[Block]:
    if not state.needs_file or (state.sandbox and not state.sandbox.editing):  # a slide says so
        said = Text("  \n".join(state.ui.notices), "warning")
        if state.ui.interrupted:
            return [Group("bar", [said, Button("Compute the rest", Resume())])]
        return only_if(state.ui.notices, said)
    plotting = state.here.page != "data"
    missing = NEEDS_FILE + " Until then, the points shown are generated ones." * plotting
    ways = [link("Load the file", "data"), Button("Use generated points", UsePoints())]
    said = Text("  \n".join([*state.ui.notices, missing]), "warning")
    return [said, *only_if(plotting, Group("row", ways))]


def _task(state: State, page: Page) -> Sequence[Block]:
    task = state.settings.task.strip()
    return [Group("task", [Text(sanitised(task))])] if task and page.title else ()


def _name_box(state: State, page: Page) -> Sequence[Block]:
    s, name = state.settings, state.navigation.student
    if not (s.ask and page.title and state.here.draws_a_sample):
        return ()
    label = "Type your name to get a sample of your own"
    blocks: list[Block] = [
        Control(
            "name",
            label,
            FreeText(MAX_NAME),
            name,
            GiveName(),
            label_hidden=True,
            placeholder=label,
        )
    ]
    if name:
        seed = seed_of(name)
        whose = "This is" if s.seed == seed else "This is not"
        blocks.append(
            Text(f"{whose} the sample for {verbatim(name)}, which has seed {seed}.", "caption")
        )
    return [Group("bar", blocks)]
