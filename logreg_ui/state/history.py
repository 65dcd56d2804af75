"""Undo and redo: one list of changes, whichever page each was made on."""

from collections.abc import Callable
from dataclasses import replace

from logreg_ui.settings.changes import differences
from logreg_ui.state.navigation import go_to, initial_place, without_sandbox
from logreg_ui.state.parts import PARTS, Part
from logreg_ui.state.places import Place
from logreg_ui.state.shared_parts import History, Interface, Revision, Tables
from logreg_ui.state.state import State

MAX_CHANGES, MAX_PAIRS, MAX_FILE_BYTES = 100, 50, 60 * 2**20
#: These choose how to look at a picture. Undo leaves them alone, unless the change itself set them.
_VIEWING = {"run", "view", "logx", "logy", "labels", "bayes", "ghost"}
#: These choose what to look at, and destroy nothing.
_LOOKS = _VIEWING | {"at", "speed", "part", "rival", "line", "stage", "guess", "example"}


def _alike(a: Place, b: Place) -> bool:
    return a is b or (a.name == b.name and differences(a.settings, b.settings).keys() <= _LOOKS)


def _undoable(part: Part) -> Part:
    """With only the fields that Undo restores."""
    return type(part)(**{name: getattr(part, name) for name in part.undoable})


def _replaced(before: State, after: State, label: str, gesture: str = "") -> Revision:
    if not after.sandbox:
        before = without_sandbox(before)
    was = before.places
    parts = tuple(
        part
        for kind in PARTS.values()
        if kind.undoable and (part := _undoable(before[kind])) != _undoable(after[kind])
    )
    tables = any(isinstance(each, Tables) for each in parts)
    places = tuple(
        old
        for name, new in after.places.items()
        if not _alike(old := was.get(name) or initial_place(before, new.page, new.section), new)
        or (tables and new.page == "data")
    )
    if after.here.is_temporary and before.here.name != after.here.name:
        places = (before.here,)  # a trial holds no work, so Undo only leads back
    old = next((place for place in places if place.name == after.here.name), after.here)
    numbers = (change.number for change in (*before.history.undo, *before.history.redo))
    return Revision(
        1 + max(numbers, default=0),
        label,
        places,
        parts,
        gesture,
        in_sandbox=after.sandbox is not None,
        viewing=tuple(sorted(_VIEWING & differences(old.settings, after.settings).keys())),
    )


def recorded(before: State, after: State, label: str, gesture: str) -> State:
    """`after`, with a way back. A setting that is put back by hand leaves nothing to undo."""
    change, last = _replaced(before, after, label, gesture), undoable(before)
    if not (change.places or change.parts):
        return after
    if last and last.label == label and _only_moves(last, after.here):
        return after.updated(History, undo=before.history.undo[:-1], redo=())
    return _trimmed(
        after.updated(History, undo=(*before.history.undo, change)[-MAX_CHANGES:], redo=())
    )


def _only_moves(change: Revision, place: Place) -> bool:
    plain = len(change.places) == 1 and not change.parts
    return plain and _alike(change.places[0], place)


def forgotten(state: State) -> State:
    """Without the last change, if that has come to nothing."""
    last = undoable(state)
    return (
        state.updated(History, undo=state.history.undo[:-1])
        if last and _only_moves(last, state.here)
        else state
    )


def _next(state: State, changes: tuple[Revision, ...]) -> Revision | None:
    """In a sandbox, only what was done there can be undone."""
    return changes[-1] if changes and (changes[-1].in_sandbox or not state.sandbox) else None


def undoable(state: State) -> Revision | None:
    return _next(state, state.history.undo)


def redoable(state: State) -> Revision | None:
    return _next(state, state.history.redo)


def undone(state: State) -> State:
    if not (change := undoable(state)):
        return state
    after, back = _restored(state, change, "Undid")
    return after.updated(History, undo=state.history.undo[:-1], redo=(*state.history.redo, back))


def redone(state: State) -> State:
    if not (change := redoable(state)):
        return state
    after, back = _restored(state, change, "Redid")
    return after.updated(History, undo=(*state.history.undo, back), redo=state.history.redo[:-1])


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
            after = replace(after, here=place).with_cue() if after.sandbox else go_to(after, place)
    for part in change.parts:
        after = after.updated(type(part), **{name: getattr(part, name) for name in part.undoable})
        if isinstance(part, Tables):
            after = after.updated(Tables, ambiguity=None)
    unseen = change.parts or after.here.name != state.here.name
    after = after.updated(Interface, toast=f"{verb} {change.label}." if unseen else "")
    return after, _replaced(state, after, change.label)


def without_sandbox_changes(state: State) -> State:
    """For when a sandbox ends. What they did to its picture and its table no longer exists."""

    def rest(change: Revision) -> Revision:
        return replace(_without_part(change, Tables), places=(), in_sandbox=False)

    return _mapped(state, lambda change: rest(change) if change.in_sandbox else change)


def without_changes_to(state: State, kind: type[Part]) -> State:
    """For when that part has been replaced from outside, as by another tab."""
    return _mapped(state, lambda change: _without_part(change, kind))


def _without_part(change: Revision, kind: type[Part]) -> Revision:
    others = tuple(part for part in change.parts if not isinstance(part, kind))
    return change if len(others) == len(change.parts) else replace(change, parts=others)


def _mapped(state: State, rewrite: Callable[[Revision], Revision]) -> State:
    undo, redo = (
        tuple(change for change in map(rewrite, changes) if change.places or change.parts)
        for changes in (state.history.undo, state.history.redo)
    )
    return state.with_part(History(undo, redo))


def _trimmed(state: State) -> State:
    """Within the limits, by forgetting the oldest changes and then the oldest pairs."""

    def too_much(state: State) -> bool:
        return sum({f.digest: len(f.content) for f in state.files()}.values()) > MAX_FILE_BYTES

    while too_much(state) and len(state.history.undo) > 1:
        state = state.updated(History, undo=state.history.undo[1:])
    while len(state.tables.plotted) > (1 if too_much(state) else MAX_PAIRS):
        oldest, *rest = state.tables.plotted
        edits = {name: edits for name, edits in state.tables.edits.items() if name != oldest}
        state = state.updated(
            Tables, plotted={name: state.tables.plotted[name] for name in rest}, edits=edits
        )
    return state
