"""Requests to go somewhere."""

from dataclasses import dataclass, replace
from typing import Literal

from logreg_core import DataError
from logreg_ui.screen.feature import FEATURES
from logreg_ui.screen.hooks import page_steps
from logreg_ui.state import navigation
from logreg_ui.state.addresses import CUT, Address
from logreg_ui.state.places import OPENINGS, Place
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Navigation, Tables
from logreg_ui.state.state import State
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
        values, held = (
            Address(self.page, self.query).values,
            navigation.without_sandbox(state).tables.selection,
        )
        if self.page != "data" or values.keys() & {"slide", "lecture"} or not values.get("example"):
            return False
        return not (self.returning and held and example_code(held) in ("", values["example"]))

    def description(self, state: State) -> str:
        held = navigation.without_sandbox(state).tables.selection
        return "opening an example" if held and self._brings_a_table(state) else ""

    def apply(self, state: State) -> State:
        _check(self.page)
        values = Address(self.page, self.query).values
        place, problems = Place.read(self.page, values)
        if not self.returning:
            state = state.updated(Navigation, link=place, student="")
        if self._brings_a_table(state):
            state = navigation.without_sandbox(state).updated(Tables, selection=None)
            place = place.changed({"own": True})
        columns = place.settings.columns if place.settings.own and "slide" not in values else ""
        if self.returning and columns and columns in state.tables.edits:
            place = place.changed({"edits": state.tables.edits[columns]})
        if CUT in values:
            problems.append(
                "This link was made with more edits than a link can hold, and has none of them. "
                "Ask for the experiment file."
            )
        try:
            link = Address(self.page, self.query)
            own = (each.open(state, place, link, self.returning) for each in FEATURES.values())
            return (next(filter(None, own), None) or navigation.go_to(state, place)).with_notice(
                *problems
            )
        except DataError as refusal:
            return navigation.go_to(state, place).with_notice(verbatim(str(refusal)), *problems)


@dataclass(frozen=True)
class Go(Request):
    """To a page or a section of it, as it was left."""

    page: str
    value: str = ""
    is_navigation = True

    def apply(self, state: State) -> State:
        _check(self.page)
        state = navigation.without_sandbox(state)
        return navigation.go_to(state, navigation.last_visited(state, self.page, self.value))


@dataclass(frozen=True)
class ChooseSection(Request):
    """Another section of this page. A lecture goes on."""

    value: str = ""

    def apply(self, state: State) -> State:
        if not state.sandbox:
            return Go(state.here.page, self.value).apply(state)
        return replace(
            state, here=navigation.initial_place(state, state.here.page, self.value)
        ).with_cue()


@dataclass(frozen=True)
class TurnPage(Request):
    """A clicker's press, which goes through the page's own steps."""

    way: Literal[-1, 1]

    def resolve(self, state: State) -> Request:
        return page_steps(state).get(self.way, ("", self))[1]
