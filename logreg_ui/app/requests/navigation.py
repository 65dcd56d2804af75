"""Requests to go somewhere."""

from dataclasses import dataclass, replace
from typing import get_args

from logreg_core import DataError
from logreg_ui.app import moves
from logreg_ui.app.addresses import CUT, OF, REPLY, Address
from logreg_ui.app.asking import own_question
from logreg_ui.app.lecture_keys import lectures_by_key
from logreg_ui.app.places import OPENINGS, Place
from logreg_ui.app.requests.base import Request
from logreg_ui.app.state import Mode, State
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lectures.questions import read_number
from logreg_ui.lessons.lesson import for_playground
from logreg_ui.settings.fields import Number
from logreg_ui.style.words import verbatim
from logreg_ui.tables.examples import example_code


def _check(page: str) -> None:
    if page not in OPENINGS:
        raise DataError(f"There is no page {page[:40]!r}.")


@dataclass(frozen=True)
class Open(Request):
    """Follow an address: a new link, or one that they are `returning` to by Back or a reload.

    The way back to Your data leads through earlier pictures, so it leaves a table's edits alone.
    """

    page: str
    query: str
    returning: bool = False

    def _brings_a_table(self, state: State) -> bool:
        """Going back replaces only another example, which its own address holds whole."""
        values, held = Address(self.page, self.query).values, moves.off_stage(state).selection
        if self.page != "data" or values.keys() & {"slide", "lecture"} or not values.get("example"):
            return False
        return not (self.returning and held and example_code(held) in ("", values["example"]))

    def description(self, state: State) -> str:
        held = moves.off_stage(state).selection
        return "opening an example" if held and self._brings_a_table(state) else ""

    def apply(self, state: State) -> State:
        _check(self.page)
        values = Address(self.page, self.query).values
        place, problems = Place.read(self.page, values)
        if not self.returning:
            state = replace(state, link=place, student="")
        if self._brings_a_table(state):
            state = replace(moves.off_stage(state), selection=None)
            place = place.changed({"own": True})
        columns = place.settings.columns if place.settings.own and "slide" not in values else ""
        if self.returning and columns and columns in state.edits:
            place = place.changed({"edits": state.edits[columns]})
        if CUT in values:
            problems.append(
                "This link was made with more edits than a link can hold, and has none of them. "
                "Ask for the experiment file."
            )
        try:
            return self._with_lecture(state, place, values).told(*problems)
        except DataError as refusal:
            return moves.gone_to(state, place).told(verbatim(str(refusal)), *problems)

    def _with_lecture(self, state: State, place: Place, values: dict[str, str]) -> State:
        """A lecture in a link becomes the visitor's own only if they have none."""
        if not values.keys() & {"lecture", "slide", "deck"}:
            return moves.gone_to(state, place)
        lecture, key = _lecture_in(state, values), values.get("lecture", "")
        if not (key or "slide" in values):
            mine = state.lecture if state.lecture.slides else lecture
            linked = None if mine is lecture else lecture
            return replace(moves.gone_to(state, place), lecture=mine, linked=linked)
        try:
            number = int(Number(1, len(lecture.slides)).read(values.get("slide", "1"))) - 1
        except ValueError as expected:
            raise DataError(f"The link's slide was ignored: it must be {expected}.") from None
        mode: Mode = next((each for each in get_args(Mode) if each == values.get("mode")), "give")
        problems: list[str] = []
        if key:
            slide = moves.slide_place(lecture.slides[number])
            slide = slide.changed({"at": 0, "speed": "1"}) if self.returning else slide
            place, problems = Place.read_on_slide(self.page, values, slide)
        if not (key or lecture in (state.given, state.lecture)):
            state = replace(state, linked=lecture)
        state, talk = replace(state, link=None), state.talk
        if not (self.returning and talk and (state.given, talk.mode) == (lecture, mode)):
            state = moves.begun(state, lecture, key, mode)
        elif (talk.slide, state.here.page) == (number, place.page):
            state = replace(state, here=place).cued()
            return _with_reply(replace(state, talk=replace(talk, cue=state.cue.id)), values)
        return _with_reply(moves.on_slide(state, number, place), values).told(*problems)


def _with_reply(state: State, values: dict[str, str]) -> State:
    """The slide's question is answered if the address says so, and open if not."""
    talk, question = state.talk, own_question(state)
    if not (talk and question):
        return state
    replies = {number: each for number, each in talk.replies.items() if number != talk.slide}
    try:
        if REPLY in values:
            numbers = [read_number(each) for each in values[REPLY].split("_") if each]
            replies[talk.slide] = question.prompt.checked(numbers) if numbers else ()
    except DataError as refusal:
        state = state.told(f"The link's answer was ignored. {verbatim(str(refusal))}")
    return replace(state, talk=replace(talk, replies=replies))


def _lecture_in(state: State, values: dict[str, str]) -> Lecture:
    """One that is already held is preferred to its link, which lacks its notes and tables."""
    if key := values.get("lecture"):
        if key not in (lectures := lectures_by_key(state)):
            raise DataError(f"There is no lecture {key[:40]!r} here.")
        return lectures[key]
    if "deck" in values:
        linked = Lecture.from_code(values["deck"])
        held = (state.given, state.lecture) if "slide" in values else ()
        return next((each for each in held if each and each.code == linked.code), linked)
    for own in filter(None, (state.given, state.lecture if OF in values else None)):
        if values.get(OF, own.fingerprint) == own.fingerprint:
            return own
    raise DataError("This slide's lecture is too long for a link. Ask for its file.")


@dataclass(frozen=True)
class Go(Request):
    """To a page or a section of it, as it was left."""

    page: str
    value: str = ""
    leads_on = True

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
