"""The request to see a term's picture."""

from dataclasses import dataclass

from logreg_core import DataError
from logreg_ui.glossary.terms import TERMS
from logreg_ui.requests.navigation import Go
from logreg_ui.state.places import OPENINGS
from logreg_ui.state.request import Request
from logreg_ui.state.state import State


@dataclass(frozen=True)
class ShowTerm(Request):
    """It chooses the lesson, the part or the view, and keeps that page's other settings."""

    term: str
    is_navigation = True

    def apply(self, state: State) -> State:
        if self.term not in TERMS:
            raise DataError(f"The glossary has no term {self.term[:40]!r}.")
        page, name, value = TERMS[self.term].picture
        if name == OPENINGS[page].key:
            return Go(page, value).apply(state)
        state = Go(page).apply(state).changed({name: value} if name else {})
        return state.with_cue(state.here.usual.at)
