"""Requests about the interface itself: playback, forms, dialogs, files to take away, and Undo."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from logreg_core import DataError
from logreg_ui.app import history, moves
from logreg_ui.app.requests.base import Request
from logreg_ui.app.state import Form, State
from logreg_ui.settings.fields import specs


@dataclass(frozen=True)
class Seek(Request):
    """Says where playback stands, in the picture that `cue` began."""

    cue: int
    at: int
    speed: str
    quiet = True

    def apply(self, state: State) -> State:
        if self.cue != state.cue.id:
            return state
        return state.changed({"at": self.at, "speed": self.speed})


@dataclass(frozen=True)
class Fill(Request):
    name: str
    value: Any = None
    quiet = True

    def apply(self, state: State) -> State:
        if self.name not in specs(Form):
            raise DataError(f"There is no field {self.name[:40]!r}.")
        value = specs(Form)[self.name].checked(self.value)
        return replace(state, form=replace(state.form, **{self.name: value}))


@dataclass(frozen=True)
class Unfold(Request):
    name: str
    value: bool = True
    quiet = True

    def apply(self, state: State) -> State:
        others = tuple(name for name in state.unfolded if name != self.name)
        return replace(state, unfolded=others + (self.name,) * self.value)


@dataclass(frozen=True)
class ShowDialog(Request):
    name: Literal["share", "save", "repeat", "delete room", ""]

    def apply(self, state: State) -> State:
        s = state.settings
        form = replace(state.form, **moves.terms(s), run=str(s.run))
        return replace(state, dialog=self.name, form=form)


@dataclass(frozen=True)
class Download(Request):
    """The host saves the file of this name: see `downloads`. The player draws the pictures."""

    name: str
    quiet = True

    def apply(self, state: State) -> State:
        saves = self.name == "lecture.json"
        return replace(state, saved_lecture=state.lecture.digest) if saves else state


@dataclass(frozen=True)
class CopyLink(Request):
    """The host copies the link on screen."""

    quiet = True


@dataclass(frozen=True)
class LinkCopied(Request):
    quiet = True

    def apply(self, state: State) -> State:
        return replace(state, toast="Copied the link.")


@dataclass(frozen=True)
class StorageFailed(Request):
    quiet = True

    def apply(self, state: State) -> State:
        return state.told(
            "This browser is not letting the app keep your work, so a reload may lose your table "
            "or your lecture. Save them as files."
        )


@dataclass(frozen=True)
class Undo(Request):
    def apply(self, state: State) -> State:
        return history.undone(state)


@dataclass(frozen=True)
class Redo(Request):
    def apply(self, state: State) -> State:
        return history.redone(state)
