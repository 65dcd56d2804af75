"""Undo and redo: one list of changes, whichever page each was made on."""

from dataclasses import replace

from logreg_ui.app.moves import as_set, gone_to, off_stage
from logreg_ui.app.places import Place
from logreg_ui.app.state import Revision, State
from logreg_ui.settings.changes import differences

MOST_CHANGES, MOST_PAIRS, MOST_FILE_BYTES = 100, 50, 60 * 2**20
#: These choose how to look at a picture. Undo leaves them alone, unless the change itself set them.
_VIEWING = {"run", "view", "logx", "logy", "labels", "bayes", "ghost"}
#: These choose what to look at, and destroy nothing.
_LOOKS = _VIEWING | {"at", "speed", "part", "rival", "line", "stage", "guess", "example"}


def _alike(a: Place, b: Place) -> bool:
    return a is b or (a.name == b.name and differences(a.settings, b.settings).keys() <= _LOOKS)


def _replaced(before: State, after: State, label: str, gesture: str = "") -> Revision:
    if not after.talk:
        before = off_stage(before)
    was, tables = before.places, after.selection != before.selection
    places = tuple(
        old
        for name, new in after.places.items()
        if not _alike(old := was.get(name) or as_set(before, new.page, new.section), new)
        or (tables and new.page == "data")
    )
    if after.here.is_trial and before.here.name != after.here.name:
        places = (before.here,)  # a trial holds no work, so Undo only leads back
    old = next((place for place in places if place.name == after.here.name), after.here)
    return Revision(
        1 + max((change.number for change in (*before.undo, *before.redo)), default=0),
        label,
        places,
        (before.selection,) if tables else (),
        before.lecture if after.lecture != before.lecture else None,
        gesture,
        on_slide=after.talk is not None,
        viewing=tuple(sorted(_VIEWING & differences(old.settings, after.settings).keys())),
    )


def recorded(before: State, after: State, label: str, gesture: str) -> State:
    """`after`, with a way back. A setting that is put back by hand leaves nothing to undo."""
    change, last = _replaced(before, after, label, gesture), undoable(before)
    if not (change.places or change.selection or change.lecture):
        return after
    if last and last.label == label and _only_moves(last, after.here):
        return replace(after, undo=before.undo[:-1], redo=())
    return _trimmed(replace(after, undo=(*before.undo, change)[-MOST_CHANGES:], redo=()))


def _only_moves(change: Revision, place: Place) -> bool:
    plain = len(change.places) == 1 and not (change.selection or change.lecture)
    return plain and _alike(change.places[0], place)


def forgotten(state: State) -> State:
    """Without the last change, if that has come to nothing."""
    last = undoable(state)
    return replace(state, undo=state.undo[:-1]) if last and _only_moves(last, state.here) else state


def _next(state: State, changes: tuple[Revision, ...]) -> Revision | None:
    """In a lecture, only what was done on this slide is within reach."""
    return changes[-1] if changes and (changes[-1].on_slide or not state.talk) else None


def undoable(state: State) -> Revision | None:
    return _next(state, state.undo)


def redoable(state: State) -> Revision | None:
    return _next(state, state.redo)


def undone(state: State) -> State:
    if not (change := undoable(state)):
        return state
    after, back = _restored(state, change, "Undid")
    return replace(after, undo=state.undo[:-1], redo=(*state.redo, back))


def redone(state: State) -> State:
    if not (change := redoable(state)):
        return state
    after, back = _restored(state, change, "Redid")
    return replace(after, undo=(*state.undo, back), redo=state.redo[:-1])


def _restored(state: State, change: Revision, verb: str) -> tuple[State, Revision]:
    """The state with what the change replaced, and the change that would reverse that."""
    after = state
    for place in change.places:
        if place.name == after.here.name and "stage" not in differences(
            place.settings, after.settings
        ):
            unchanged = {"at", "speed"} | (_VIEWING - set(change.viewing))
            now = {name: getattr(after.settings, name) for name in unchanged}
            after = replace(after, here=place.changed(now))
        else:
            after = replace(after, here=place).cued() if after.talk else gone_to(after, place)
    after = replace(after, lecture=change.lecture or state.lecture)
    if change.selection:
        after = replace(after, selection=change.selection[0], doubt=None)
    unseen = change.lecture or change.selection or after.here.name != state.here.name
    after = replace(after, toast=f"{verb} {change.label}." if unseen else "")
    return after, _replaced(state, after, change.label)


def without(state: State, *, slide: bool = False, lecture: bool = False) -> State:
    """Without the changes to a slide that has gone, or to a lecture that another tab rewrote."""

    def rest(changes: tuple[Revision, ...]) -> tuple[Revision, ...]:
        if slide:
            changes = tuple(
                replace(c, places=(), selection=(), on_slide=False) if c.on_slide else c
                for c in changes
            )
        if lecture:
            changes = tuple(replace(c, lecture=None) if c.lecture else c for c in changes)
        return tuple(c for c in changes if c.places or c.selection or c.lecture)

    return replace(state, undo=rest(state.undo), redo=rest(state.redo))


def _trimmed(state: State) -> State:
    """Within the limits, by forgetting the oldest changes and then the oldest pairs."""

    def too_much(state: State) -> bool:
        return sum({f.digest: len(f.content) for f in state.files()}.values()) > MOST_FILE_BYTES

    while too_much(state) and len(state.undo) > 1:
        state = replace(state, undo=state.undo[1:])
    while len(state.plotted) > (1 if too_much(state) else MOST_PAIRS):
        oldest, *rest = state.plotted
        edits = {name: edits for name, edits in state.edits.items() if name != oldest}
        state = replace(state, plotted={name: state.plotted[name] for name in rest}, edits=edits)
    return state
