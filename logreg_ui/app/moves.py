"""Going from place to place, and what goes along."""

import unicodedata
import zlib
from dataclasses import replace
from typing import Any

from logreg_ui.app.places import Place
from logreg_ui.app.state import State, Talk
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.settings.changes import differences, flatten, group_of
from logreg_ui.settings.schema import MAX_SEED, Settings
from logreg_ui.tables.selection import Selection


def seed_of(name: str) -> int:
    """The same however the name's accents, capitals and spaces are typed."""
    plain = " ".join(unicodedata.normalize("NFC", name).casefold().split())
    return zlib.crc32(plain.encode(errors="replace")) % (MAX_SEED + 1)


def own_place(state: State) -> Place:
    """Where the visitor is, slides apart."""
    return state.talk.home if state.talk else state.here


def exercise(state: State) -> Place | None:
    """The link that they came by, if it hides controls or asks for a name, and still rules."""
    link, now = state.link, own_place(state).settings
    rules = link and (link.settings.hide, link.settings.ask) == (now.hide, now.ask)
    return link if rules and (now.hide or now.ask) else None


def as_set(state: State, page: str, section: str = "") -> Place:
    """How a place opens for this visitor: as their slide or exercise has it, or else as usual."""
    place = Place.opening(page, section)
    if state.talk and state.given:
        slide = slide_place(state.given, state.talk.slide)
        if slide.page == page:
            return _personal(state, slide if slide.name == place.name else _like(slide, place))
    if task := exercise(state):
        place = task if task.name == place.name else _like(task, place)
    return _accompanied(state, place)


def as_left(state: State, page: str, section: str = "") -> Place:
    place = state.places.get(Place.opening(page, section).name)
    return _accompanied(state, place) if place else as_set(state, page, section)


def _like(task: Place, place: Place) -> Place:
    """Another section, with what the lecturer set. Lessons differ, so take only what she hid."""
    s = task.settings
    groups = [g for g in ("runs", "data", "training") if task.page != "lessons" or not s.shows(g)]
    hers = differences(s, task.usual) if task.page == place.page else {}
    shared = flatten(Settings(runs=s.runs))
    changes = {key: hers[key] for key in hers if key in shared and group_of(key) in groups}
    if "runs" in map(group_of, changes):
        place = replace(place, settings=replace(place.settings, runs=s.runs))
    seed = {"seed": s.seed} if s.seed != task.usual.seed else {}
    return place.changed(changes | seed | _manner(s))


def _manner(s: Settings) -> dict[str, Any]:
    return {"labels": s.labels, "hide": s.hide, "ask": s.ask}


def _accompanied(state: State, place: Place) -> Place:
    """Notation, hidden controls and a student's seed travel with the visitor."""
    return _personal(state, place.changed(_manner(own_place(state).settings)))


def _personal(state: State, place: Place) -> Place:
    named = state.student and place.settings.ask
    return place.changed({"seed": seed_of(state.student)}) if named else place


def slide_place(lecture: Lecture, number: int) -> Place:
    return Place.read(lecture.slides[number].page, lecture.slides[number].query)[0]


def off_stage(state: State) -> State:
    """With no lecture under way."""
    return replace(state, here=own_place(state), talk=None)


def gone_to(state: State, place: Place) -> State:
    """One of the visitor's own places. This ends any lecture."""
    left = {name: each for name, each in off_stage(state).places.items() if name != place.name}
    return replace(state, here=place, left=left, talk=None).cued()


def on_slide(state: State, lecture: Lecture, number: int, place: Place) -> State:
    talk = state.talk if lecture == state.given else None
    left = talk.left | {talk.slide: state.here} if talk else {}
    return replace(
        state, here=place, given=lecture, talk=Talk(number, own_place(state), left)
    ).cued()


def with_plotted(state: State, selection: Selection) -> State:
    """With these points as the latest that were plotted."""
    name = selection.fingerprint
    others = {key: each for key, each in state.plotted.items() if key != name}
    return replace(state, plotted=others | {name: replace(selection, chosen_pair=selection.pair)})


def with_points(state: State, columns: str) -> State:
    """With a plotted pair of columns, or with generated points, and the edits that are theirs."""
    state = state.changed({"own": bool(columns), "columns": columns})
    return state.changed({"edits": state.edits.get(state.points_name, ())})
