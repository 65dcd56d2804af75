"""From a state and a request to the next state."""

from collections.abc import Iterator
from dataclasses import replace

from logreg_core import DataError
from logreg_ui.app import history
from logreg_ui.app.clicker import has_yet_to_play
from logreg_ui.app.linked_examples import with_its_example
from logreg_ui.app.requests.base import Request
from logreg_ui.app.requests.lessons import TurnPage
from logreg_ui.app.requests.navigation import Open
from logreg_ui.app.requests.rooms import clicked_in_room
from logreg_ui.app.requests.talks import Play
from logreg_ui.app.state import Cue, State
from logreg_ui.app.voting import with_vote
from logreg_ui.experiment.samples import class_count, edits_after_redrawing
from logreg_ui.lessons.lesson import LessonSettings
from logreg_ui.settings.compatibility import made_sensible
from logreg_ui.style.words import verbatim


def update(state: State, request: Request) -> State:
    """A request that is refused leaves a notice, and changes nothing else."""
    before = state
    if not request.quiet:
        before = replace(state, notices=(), toast="", dialog="", hurried=request.live)
    try:
        if isinstance(request, TurnPage):
            request = clicked_in_room(before, request.way) or request
        plays = isinstance(request, TurnPage) and request.way > 0 and has_yet_to_play(before)
        request = Play() if plays else request.meaning(before)
        if request.quiet:
            return request.apply(before)
        after = _applied(before, request)
    except DataError as refusal:
        return before.told(verbatim(str(refusal)))
    in_use = [s.file for s in (after.selection, after.table_on_screen) if s]
    for file in after.files():
        if not any(file is used for used in in_use):
            file.release()
    return after


def _applied(before: State, request: Request) -> State:
    last, description = history.undoable(before), request.description(before)
    if request.continues and last and last.gesture == request.continues:
        before = replace(history.undone(before), redo=(), toast="")
    after = request.apply(before)
    if description and after.here is not before.here and after.here.name == before.here.name:
        edits = edits_after_redrawing(before.settings, after.settings)
        after = after if edits == after.settings.edits else after.changed({"edits": edits})
    after = with_vote(consistent(after))
    if description and after.here is not before.here:
        _ = after.sample  # refuses points that cannot be drawn
    if before.slide != after.slide:
        before, after = (history.without(each, slide=True) for each in (before, after))
    return history.recorded(before, after, description, request.continues) if description else after


def consistent(state: State) -> State:
    """With settings that make sense, and with the edits on screen filed under their points."""
    state = with_its_example(state)
    s, section = state.settings, state.here.section
    if isinstance(s, LessonSettings) and s.stage == "cure" and section not in state.finished:
        state = replace(state, finished=(*state.finished, section))
    if state.here.page == "data":
        return state.changed({"own": True}) if state.selection and not s.own else state
    if s.own and not s.columns and state.pairs:  # a link need not say which points it means
        state = with_its_example(state.changed({"columns": list(state.pairs)[-1]}))
    if not state.needs_file:
        sensible, objections = made_sensible(state.settings, class_count(s, state.upload))
        state = state.become(sensible).told(*objections) if objections else state
    return _filed(state)


def _filed(state: State) -> State:
    name, edits = state.points_name, state.settings.edits
    if state.talk or state.edits.get(name, ()) == edits:
        return state
    return replace(state, edits=state.edits | {name: edits})


def arrived(kept: State, link: Open) -> State:
    """A page has loaded. Its cue is always the same, so that loading is not obeyed twice."""
    return update(replace(kept, cue=Cue(-1)), link)


def retreats(state: State, reason: str) -> Iterator[State]:
    """Ways back from a state that cannot be drawn, each of which gives up more than the last."""
    here, drawn, said = state.here, state.drawn, verbatim(reason)
    if state.dialog:
        yield replace(state, dialog="").told(said)
    if drawn and drawn.name == here.name:
        back = history.forgotten(consistent(replace(state, here=drawn)))
        yield back.told(f"{said} The settings are back as they were.")
    usual = replace(here.usual, labels=here.settings.labels, hide=here.settings.hide)
    yield consistent(state.become(usual)).told(f"{said} The page has its usual settings instead.")
