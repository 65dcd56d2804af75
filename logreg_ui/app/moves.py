"""Going from place to place, and what goes along."""

import unicodedata
import zlib
from dataclasses import replace
from typing import Any

from logreg_core import DataError
from logreg_ui.app.places import Place
from logreg_ui.app.state import Form, Mode, SetAside, State, Talk
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.slide import Slide
from logreg_ui.lessons.lesson import for_playground
from logreg_ui.settings.changes import differences, flatten, group_of
from logreg_ui.settings.schema import MAX_SEED, Settings
from logreg_ui.style.words import verbatim
from logreg_ui.tables.choices import checked
from logreg_ui.tables.selection import Selection

MAX_NAME = 80
#: Phones and word processors replace these as they are typed, and copied text has invisible ones.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‛ʼʻ′`´", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


def seed_of(name: str) -> int:
    """The same however the name's accents, capitals, spaces, apostrophes and hyphens are typed."""
    plain = " ".join(unicodedata.normalize("NFC", name.translate(_PLAIN_MARKS)).casefold().split())
    return zlib.crc32(plain.encode(errors="replace")) % (MAX_SEED + 1)


def own_place(state: State) -> Place:
    """Where the visitor is, slides apart."""
    return state.talk.home if state.talk else state.here


def exercise(state: State) -> Place | None:
    """The link that they came by, if it sets an exercise, and still rules."""
    link, now = state.link, terms(own_place(state).settings)
    return link if link and terms(link.settings) == now and any(now.values()) else None


def terms(s: Settings | Form) -> dict[str, Any]:
    """What makes a link an exercise."""
    return {"hide": s.hide, "ask": s.ask, "task": s.task}


def as_set(state: State, page: str, section: str = "") -> Place:
    """How a place opens for this visitor: as their slide or exercise has it, or else as usual."""
    place = Place.opening(page, section)
    if state.talk and state.slide:
        slide = slide_place(state.slide, state.talk.mode)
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
    return {"labels": s.labels} | terms(s)


def _accompanied(state: State, place: Place) -> Place:
    """Notation, an exercise's terms and a student's seed travel with the visitor."""
    return _personal(state, place.changed(_manner(own_place(state).settings)))


def _personal(state: State, place: Place) -> Place:
    named = state.student and place.settings.ask
    return place.changed({"seed": seed_of(state.student)}) if named else place


def slide_place(slide: Slide, mode: Mode = "give") -> Place:
    """A lesson whose slide asks a question of its own is only a picture."""
    if mode == "edit" and not slide.has_picture:
        return Place.opening("")
    place = Place.read(slide.page, slide.query)[0]
    if slide.question and place.page == "lessons" and place.section:
        return Place("", "", for_playground(place.settings))
    return place


def off_stage(state: State) -> State:
    """With no lecture under way."""
    if aside := state.talk and state.talk.aside:
        state = replace(state, selection=aside.selection, doubt=aside.doubt)
    return replace(state, here=own_place(state), talk=None)


def gone_to(state: State, place: Place) -> State:
    """One of the visitor's own places. This ends any lecture."""
    state = off_stage(state)
    left = {name: each for name, each in state.places.items() if name != place.name}
    return replace(state, here=place, left=left).cued()


def begun(state: State, lecture: Lecture, key: str, mode: Mode) -> State:
    """With this lecture under way, and about to be put `on_slide`."""
    state = off_stage(state)
    return replace(state, given=lecture, talk=Talk(-1, state.here, key, mode))


def on_slide(state: State, number: int, as_left: Place | None = None) -> State:
    """A slide of the lecture that is under way, on its own data. For a reader it plays at once."""
    talk, lecture = state.talk, state.given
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
        talk = replace(talk, aside=SetAside(state.selection, state.doubt))
        state = replace(state, selection=table, doubt=None)
    plays = talk.mode == "read" and not (slide.question or place.settings.at)
    state = replace(state, here=place, form=replace(state.form, number="")).cued(play=plays)
    return replace(state, talk=replace(talk, cue=state.cue.id))


def with_plotted(state: State, selection: Selection) -> State:
    """With these points as the latest that were plotted."""
    name = selection.fingerprint
    others = {key: each for key, each in state.plotted.items() if key != name}
    return replace(state, plotted=others | {name: replace(selection, chosen_pair=selection.pair)})


def with_points(state: State, columns: str) -> State:
    """With a plotted pair of columns, or with generated points, and the edits that are theirs."""
    state = state.changed({"own": bool(columns), "columns": columns})
    return state.changed({"edits": state.edits.get(state.points_name, ())})
