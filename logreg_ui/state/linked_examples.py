"""An example needs no file: the setting `example` names it, with the choices made from it."""

from logreg_core import DataError
from logreg_ui.settings.schema import LONGEST_EXAMPLE
from logreg_ui.state import navigation
from logreg_ui.state.shared_parts import Tables
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim
from logreg_ui.tables.examples import example_code, from_example_code


def with_its_example(state: State) -> State:
    """A link that waits for an example gets it. Otherwise the link follows the table."""
    try:
        state = _fetched(state) if state.settings.example and state.needs_file else state
    except DataError as refusal:
        state = state.with_notice(verbatim(str(refusal)))
    s, shown = state.settings, state.table_on_screen
    code = example_code(shown) if shown else ""
    code = code if len(code) <= LONGEST_EXAMPLE else ""
    return state if code == s.example else state.changed({"example": code})


def _fetched(state: State) -> State:
    selection = from_example_code(state.settings.example)
    if state.here.page == "data":
        return state.updated(Tables, selection=selection)
    state = navigation.with_plotted(state, selection).changed({"columns": selection.fingerprint})
    return (
        state
        if state.tables.selection or state.sandbox
        else state.updated(Tables, selection=selection)
    )
