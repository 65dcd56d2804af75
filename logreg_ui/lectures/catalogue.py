"""The lectures that a user can start: their own, one from a link, and those that have a key."""

import re
from dataclasses import replace
from itertools import count

from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.ready import READY
from logreg_ui.lectures.state import LectureState, my_lecture
from logreg_ui.settings.schema import Settings
from logreg_ui.state.navigation import own_place
from logreg_ui.state.state import State

MINE, LINKED = "mine", "linked"
LONGEST_KEY = 40


def lectures_by_key(state: State) -> dict[str, Lecture]:
    """The host's lectures and then the ready ones, each by the key that names it in an address."""
    offered: dict[str, Lecture] = {}
    for lecture in state[LectureState].hosted:
        stem = "-".join(re.findall(r"\w+", lecture.title.casefold()))[:LONGEST_KEY] or "lecture"
        keys = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        offered[next(k for k in keys if k not in {*offered, *READY, MINE, LINKED})] = lecture
    return offered | {key: _as_offered(state, lecture) for key, lecture in READY.items()}


def _as_offered(state: State, ready: Lecture) -> Lecture:
    """A ready lecture takes the lecturer's notation."""
    labels = own_place(state).settings.labels
    if labels != Settings().labels:
        own = {"labels": labels}
        slides = (replace(s, query=s.query | own) if s.has_picture else s for s in ready.slides)
        ready = replace(ready, slides=tuple(slides))
    return ready.without_notes() if state[LectureState].published else ready


def lecture_named(state: State, which: str) -> Lecture | None:
    return (
        {MINE: my_lecture(state), LINKED: state[LectureState].linked} | lectures_by_key(state)
    ).get(which)
