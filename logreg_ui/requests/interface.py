"""Requests about the interface itself: playback, forms, dialogs, files to take away, and Undo."""

from dataclasses import dataclass
from typing import Any

from logreg_core import DataError
from logreg_ui.settings.fields import specs
from logreg_ui.state import history
from logreg_ui.state.exercises import exercise_terms
from logreg_ui.state.parts import PARTS, Part
from logreg_ui.state.request import Request
from logreg_ui.state.shared_parts import Form, Interface
from logreg_ui.state.state import State


@dataclass(frozen=True)
class Seek(Request):
    """Says where playback stands, in the picture that `cue` began."""

    cue: int
    at: int
    speed: str
    quiet = True

    def apply(self, state: State) -> State:
        if self.cue != state.ui.cue.id:
            return state
        return state.changed({"at": self.at, "speed": self.speed})


@dataclass(frozen=True)
class Fill(Request):
    """A form field: one that any part of the state declares with `setting`."""

    name: str
    value: Any = None
    quiet = True

    def apply(self, state: State) -> State:
        owner = field_owner(self.name)
        return state.updated(owner, **{self.name: specs(owner)[self.name].checked(self.value)})


def field_owner(name: str) -> type[Part]:
    if not (owner := next((kind for kind in PARTS.values() if name in specs(kind)), None)):
        raise DataError(f"There is no field {name[:40]!r}.")
    return owner


@dataclass(frozen=True)
class Expand(Request):
    name: str
    value: bool = True
    quiet = True

    def apply(self, state: State) -> State:
        others = tuple(name for name in state.ui.expanded if name != self.name)
        return state.updated(Interface, expanded=others + (self.name,) * self.value)


@dataclass(frozen=True)
class ShowDialog(Request):
    #: Empty for none. "share" and "save" are on every page; a feature may have others.
    name: str

    def apply(self, state: State) -> State:
        s = state.settings
        return state.updated(Form, **exercise_terms(s), run=str(s.run)).updated(
            Interface, dialog=self.name
        )


@dataclass(frozen=True)
class Download(Request):
    """The host saves the file of this name: see `downloads`. The player draws the pictures."""

    name: str
    quiet = True


@dataclass(frozen=True)
class CopyLink(Request):
    """The host copies the link on screen."""

    quiet = True


@dataclass(frozen=True)
class LinkCopied(Request):
    quiet = True

    def apply(self, state: State) -> State:
        return state.updated(Interface, toast="Copied the link.")


@dataclass(frozen=True)
class StorageFailed(Request):
    quiet = True

    def apply(self, state: State) -> State:
        return state.with_notice(
            "This browser is not letting the app keep your work, so a reload may lose your table "
            "or your lecture. Save them as files."
        )


@dataclass(frozen=True)
class Stop(Request):
    """The connection gives up the work in progress, and the requests that led to it."""

    quiet = True


@dataclass(frozen=True)
class Resume(Request):
    """It changes nothing, but like any request that is not quiet, it ends a preview."""


@dataclass(frozen=True)
class Undo(Request):
    def apply(self, state: State) -> State:
        return history.undone(state)


@dataclass(frozen=True)
class Redo(Request):
    def apply(self, state: State) -> State:
        return history.redone(state)
