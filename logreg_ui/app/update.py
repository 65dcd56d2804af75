"""From a state and a request to the next state."""

from collections.abc import Iterator
from dataclasses import replace

from logreg_core import DataError
from logreg_ui.experiment.samples import class_count, edits_after_redrawing
from logreg_ui.requests.navigation import Open
from logreg_ui.screen.hooks import active_features
from logreg_ui.settings.compatibility import made_compatible
from logreg_ui.state import history
from logreg_ui.state.linked_examples import with_its_example
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Cue, History, Interface, Tables
from logreg_ui.state.state import State
from logreg_ui.style.words import verbatim


def update(state: State, request: Request) -> State:
    """A request that is refused leaves a notice, and changes nothing else."""
    before = state
    if not request.quiet:
        before = state.updated(
            Interface, notices=(), toast="", dialog="", preview=request.live, interrupted=False
        )
    try:
        request = resolved(before, request)
        if request.quiet:
            return request.apply(before)
        after = _applied(before, request)
    except DataError as refusal:
        return before.with_notice(verbatim(str(refusal)))
    in_use = [
        file for s in (after.tables.selection, after.table_on_screen) if s for file in s.files
    ]
    for file in after.files():
        if not any(file is used for used in in_use):
            file.release()
    return after


def resolved(state: State, request: Request) -> Request:
    """What the request stands for in this state."""
    own = (feature.interpret(state, request) for feature in reversed(active_features(state)))
    return next(filter(None, own), request).resolve(state)


def _applied(before: State, request: Request) -> State:
    """A request that has a description is recorded for Undo."""
    last, description = history.undoable(before), request.description(before)
    if request.merge_key and last and last.gesture == request.merge_key:
        # A drag is one undo step, so each of its requests starts from the state before the drag.
        before = history.undone(before).updated(History, redo=()).updated(Interface, toast="")
    after = request.apply(before)
    if description and after.here is not before.here and after.here.name == before.here.name:
        # The settings may have changed the generated points, to which the edits refer.
        edits = edits_after_redrawing(before.settings, after.settings)
        after = after if edits == after.settings.edits else after.changed({"edits": edits})
    after = consistent(after)
    for feature in active_features(after):
        after = feature.after_request(after, request)
    if description and after.here is not before.here:
        _ = after.sample  # refuses points that cannot be drawn
    if (before.sandbox and before.sandbox.subject) != (after.sandbox and after.sandbox.subject):
        before, after = map(history.without_sandbox_changes, (before, after))
    return history.recorded(before, after, description, request.merge_key) if description else after


def consistent(state: State) -> State:
    """With compatible settings, and with the edits on screen stored under their data set."""
    state = with_its_example(state)
    s = state.settings
    if state.here.page == "data":
        return state.changed({"own": True}) if state.tables.selection and not s.own else state
    if s.own and not s.columns and state.pairs:  # a link need not say which points it means
        state = with_its_example(state.changed({"columns": list(state.pairs)[-1]}))
    if not state.needs_file:
        sensible, objections = made_compatible(state.settings, class_count(s, state.upload))
        state = state.with_settings(sensible).with_notice(*objections) if objections else state
    return _with_edits_stored(state)


def _with_edits_stored(state: State) -> State:
    name, edits = state.points_name, state.settings.edits
    if state.sandbox or state.tables.edits.get(name, ()) == edits:
        return state
    return state.updated(Tables, edits=state.tables.edits | {name: edits})


def after_page_load(kept: State, link: Open) -> State:
    """A page has loaded. Its cue is always the same, so that it is not applied twice."""
    return update(kept.updated(Interface, cue=Cue(-1)), link)


def fallbacks(state: State, reason: str) -> Iterator[State]:
    """Ways back from a state that cannot be drawn, each of which gives up more than the last."""
    here, drawn, said = state.here, state.navigation.last_drawn, verbatim(reason)
    if state.ui.dialog:
        yield state.updated(Interface, dialog="").with_notice(said)
    if drawn and drawn.name == here.name:
        back = history.forgotten(consistent(replace(state, here=drawn)))
        yield back.with_notice(f"{said} The settings are back as they were.")
    usual = replace(here.usual, labels=here.settings.labels, hide=here.settings.hide)
    yield consistent(state.with_settings(usual)).with_notice(
        f"{said} The page has its usual settings instead."
    )
