"""Going from place to place, and what goes along."""

from dataclasses import replace
from typing import Any

from logreg_ui.settings.changes import differences, flatten, group_of
from logreg_ui.settings.schema import Settings
from logreg_ui.state.exercises import exercise_terms, seed_of
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import DETAILS, Interface, Navigation, Tables
from logreg_ui.state.state import State
from logreg_ui.tables.selection import Selection


def own_place(state: State) -> Place:
    """Where the user is, outside any sandbox."""
    return state.sandbox.home if state.sandbox else state.here


def exercise(state: State) -> Place | None:
    """The link that they came by, if it sets an exercise, and still rules."""
    link, now = state.navigation.link, exercise_terms(own_place(state).settings)
    return link if link and exercise_terms(link.settings) == now and any(now.values()) else None


def initial_place(state: State, page: str, section: str = "") -> Place:
    """How a place opens for this user: as their slide or exercise has it, or else as usual."""
    place = Place.opening(page, section)
    if state.sandbox and (given := state.sandbox.opening).page == page:
        return _with_student_seed(state, given if given.name == place.name else _like(given, place))
    if task := exercise(state):
        place = task if task.name == place.name else _like(task, place)
    return _with_preferences(state, place)


def last_visited(state: State, page: str, section: str = "") -> Place:
    place = state.places.get(Place.opening(page, section).name)
    return _with_preferences(state, place) if place else initial_place(state, page, section)


def _like(task: Place, place: Place) -> Place:
    """Another section, with what the lecturer set. Lessons differ, so take only what was hidden."""
    s = task.settings
    groups = [g for g in ("runs", "data", "training") if task.page != "lessons" or not s.shows(g)]
    hers = differences(s, task.usual) if task.page == place.page else {}
    shared = flatten(Settings(runs=s.runs))
    changes = {key: hers[key] for key in hers if key in shared and group_of(key) in groups}
    if "runs" in map(group_of, changes):
        place = replace(place, settings=replace(place.settings, runs=s.runs))
    seed = {"seed": s.seed} if s.seed != task.usual.seed else {}
    return place.changed(changes | seed | _preferences(s))


def _preferences(s: Settings) -> dict[str, Any]:
    return {"labels": s.labels} | exercise_terms(s)


def _with_preferences(state: State, place: Place) -> Place:
    """Notation, an exercise's terms and a student's seed travel with the user."""
    return _with_student_seed(state, place.changed(_preferences(own_place(state).settings)))


def _with_student_seed(state: State, place: Place) -> Place:
    named = state.navigation.student and place.settings.ask
    return place.changed({"seed": seed_of(state.navigation.student)}) if named else place


def without_sandbox(state: State) -> State:
    """Back at the user's own place, with their own table."""
    if not (sandbox := state.sandbox):
        return state
    if saved := sandbox.saved_table:
        state = state.updated(Tables, selection=saved.selection, ambiguity=saved.ambiguity)
    for part in state.parts.values():
        state = state.with_part(part.without_sandbox())
    expanded = tuple(name for name in state.ui.expanded if name != DETAILS)
    return replace(state, here=sandbox.home).updated(Interface, expanded=expanded)


def go_to(state: State, place: Place) -> State:
    """One of the user's own places. This ends any lecture."""
    state = without_sandbox(state)
    left = {name: each for name, each in state.places.items() if name != place.name}
    state = replace(state, here=place).updated(Navigation, visited=left)
    return state.updated(Interface, adjusted=()).with_cue()


def with_plotted(state: State, selection: Selection) -> State:
    """With these points as the latest that were plotted."""
    name = selection.fingerprint
    others = {key: each for key, each in state.tables.plotted.items() if key != name}
    return state.updated(
        Tables,
        plotted=others | {name: replace(selection, chosen_pair=selection.pair, test_file=None)},
    )


def with_points(state: State, columns: str) -> State:
    """With a plotted pair of columns, or with generated points, and the edits that are theirs."""
    state = state.changed({"own": bool(columns), "columns": columns})
    return state.changed({"edits": state.tables.edits.get(state.points_name, ())})
