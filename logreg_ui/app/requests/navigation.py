"""Requests to go somewhere."""

from dataclasses import dataclass, replace

from logreg_core import DataError
from logreg_ui.app import moves
from logreg_ui.app.addresses import CUT, Address
from logreg_ui.app.places import OPENINGS, Place
from logreg_ui.app.requests.base import Request
from logreg_ui.app.state import State
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lessons.lesson import for_playground
from logreg_ui.settings.fields import Number
from logreg_ui.style.words import verbatim


def _check(page: str) -> None:
    if page not in OPENINGS:
        raise DataError(f"There is no page {page[:40]!r}.")


@dataclass(frozen=True)
class Open(Request):
    """Follow an address: a new link, or one that they are `returning` to by Back or a reload."""

    page: str
    query: str
    returning: bool = False

    @property
    def _brings_a_table(self) -> bool:
        values = Address(self.page, self.query).values
        return self.page == "data" and not self.returning and bool(values.get("example"))

    def description(self, state: State) -> str:
        return "opening an example" if self._brings_a_table and state.selection else ""

    def apply(self, state: State) -> State:
        _check(self.page)
        values = Address(self.page, self.query).values
        place, problems = Place.read(self.page, values)
        if not self.returning:
            state = replace(state, link=place, student="")
        if self._brings_a_table:
            state, place = replace(state, selection=None), place.changed({"own": True})
        if CUT in values:
            problems.append(
                "This link was made with more edits than a link can hold, and has none of them. "
                "Ask for the experiment file."
            )
        return _with_lecture(state, place, values).told(*problems)


def _with_lecture(state: State, place: Place, values: dict[str, str]) -> State:
    """A lecture in a link becomes the visitor's own only if they have none."""
    plain = moves.gone_to(state, place)
    try:
        lecture = Lecture.from_code(values["deck"]) if "deck" in values else state.given
    except DataError as refusal:
        return plain.told(verbatim(str(refusal)))
    if "slide" not in values:
        if "deck" not in values or lecture is None:
            return plain
        mine = state.lecture if state.lecture.slides else lecture
        return replace(plain, lecture=mine, linked=None if mine is lecture else lecture)
    if lecture is None:
        return plain.told("This slide's lecture is too long for a link. Ask for its file.")
    if state.given and lecture.code == state.given.code:
        lecture = state.given
    else:
        state = replace(state, linked=lecture)
    try:
        number = int(Number(1, len(lecture.slides)).read(values["slide"])) - 1
    except ValueError as expected:
        return plain.told(f"`slide` was ignored: it must be {expected}.")
    return moves.on_slide(replace(state, link=None), lecture, number, place)


@dataclass(frozen=True)
class Go(Request):
    """To a page or a section of it, as it was left."""

    page: str
    value: str = ""

    def apply(self, state: State) -> State:
        _check(self.page)
        state = moves.off_stage(state)
        return moves.gone_to(state, moves.as_left(state, self.page, self.value))


@dataclass(frozen=True)
class ChooseSection(Request):
    """Another section of this page. A lecture goes on."""

    value: str = ""

    def apply(self, state: State) -> State:
        if not state.talk:
            return Go(state.here.page, self.value).apply(state)
        return replace(state, here=moves.as_set(state, state.here.page, self.value)).cued()


@dataclass(frozen=True)
class TakeToPlayground(Request):
    undo = "opening a lesson in the playground"

    def apply(self, state: State) -> State:
        return moves.gone_to(state, Place("", "", for_playground(state.settings)))
